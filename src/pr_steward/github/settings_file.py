"""The settings file of the default branch, which rides along with the first query of a run."""

import base64

from pr_steward.domain.errors import BadInput, RunStopped
from pr_steward.github.client import Client
from pr_steward.github.graph import Answer, Graph
from pr_steward.github.replies import graphql_failure
from pr_steward.settings.document import MAX_BYTES, decode, too_large
from pr_steward.settings.sources import FILE_NAMES, SettingsFile

_PATHS = {path.rpartition(".")[2]: path for path in FILE_NAMES}


def read_settings_file(graph: Graph) -> SettingsFile | None:
    return settings_file(graph.ask("Settings", "read the settings file"), graph.client)


def settings_file(answer: Answer, client: Client) -> SettingsFile | None:
    for error in answer.errors:
        if any(ending in (error.get("path") or ()) for ending in _PATHS):
            # Going on with the defaults could do what the file forbids.
            raise RunStopped(str(graphql_failure(error, "read the settings file")))
    repository = answer.data["repository"]
    found = {path: repository[ending] for ending, path in _PATHS.items() if repository[ending]}
    if len(found) > 1:
        raise BadInput(f"both {' and '.join(found)} exist. Keep one.")
    for path, blob in found.items():
        if blob["byteSize"] > MAX_BYTES:
            raise too_large(path)
        readable = blob["text"] is not None and "\ufffd" not in blob["text"] and "\0" not in blob["text"]
        return SettingsFile(path, blob["text"] if readable else _from_bytes(path, client))
    return None


def _from_bytes(path: str, client: Client) -> str:
    """GraphQL serves only UTF-8 as text."""
    reply = client.get(client.url(f"/contents/{path}"), "read the settings file", "contents: read")
    return decode(base64.b64decode(reply.body["content"]), path)
