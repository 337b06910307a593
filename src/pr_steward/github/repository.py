"""Reads the repository's default branch, its parent, and the settings file of that branch."""

from msgspec import Struct

from pr_steward.domain.errors import BadInput, NoAnswer, Refused, RunStopped
from pr_steward.github.client import Client
from pr_steward.github.errors import graphql_failure
from pr_steward.github.files import text_of
from pr_steward.github.graphql import GraphQL, QueryResult, dig
from pr_steward.settings.sources import FILE_NAMES, SettingsFile
from pr_steward.settings.yaml_nodes import MAX_BYTES, too_large
from pr_steward.text.encoding import not_text

_PATHS = {path.rpartition(".")[2]: path for path in FILE_NAMES}
_NOTES = {"trackerNotes": "docs/agents/tracker.md", "reviewerNotes": "docs/agents/reviewer.md"}


class RepositoryInfo(Struct, frozen=True):
    """The repository's basics. `default_branch` is empty if it has no commits."""

    default_branch: str
    settings_file: SettingsFile | None


def read_repository(graph: GraphQL) -> RepositoryInfo:
    """Read the repository. The same query sets `graph.viewer`."""
    answer = graph.ask("Home", f"read {graph.client.repository}")
    default_branch = dig(answer.data, "repository", "defaultBranchRef", "name") or ""
    return RepositoryInfo(default_branch, settings_file(answer, graph.client))


def parent_of(client: Client) -> str:
    """Return the repository that this one was forked from, or an empty string."""
    reply = client.get("", f"read {client.repository}", "metadata: read")
    return dig(reply.body, "parent", "full_name") or ""


def read_settings_file(graph: GraphQL) -> SettingsFile | None:
    return settings_file(graph.ask("Settings", "read the settings file"), graph.client)


def settings_file(answer: QueryResult, client: Client) -> SettingsFile | None:
    for error in answer.errors:
        if any(ending in (error.get("path") or ()) for ending in _PATHS):
            # Going on with the defaults could do what the file forbids.
            raise RunStopped(str(graphql_failure(error, "read the settings file")))
    repository = answer.data["repository"]
    found = {path: repository[ending] for ending, path in _PATHS.items() if repository[ending]}
    notes = [text_of(client, repository.get(alias), path) for alias, path in _NOTES.items()]
    others = [(text or "")[:MAX_BYTES] for text in (*notes, dig(repository, "ownWorkflow", "text"))]
    if len(found) > 1:
        raise BadInput(f"both {' and '.join(found)} exist. Keep one.")
    for path, blob in found.items():
        if blob["byteSize"] > MAX_BYTES:
            raise too_large(path)
        if (text := text_of(client, blob, path)) is None:
            raise not_text(path)
        return SettingsFile(path, text, *others)
    return SettingsFile("", "", *others) if any(others) else None


def share_of_quota_left(client: Client) -> float:
    """Return the smaller of the REST and the GraphQL share. A server without rate limits answers with 404."""
    try:
        reply = client.get_once(f"{client.hosts.rest}/rate_limit", "read the rate limit", "no permission")
    except (Refused, NoAnswer):
        return 1
    quotas = filter(None, (dig(reply.body, "resources", name) for name in ("core", "graphql")))
    return float(min((quota["remaining"] / quota["limit"] for quota in quotas if quota["limit"]), default=1))
