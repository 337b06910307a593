"""The GitHub requests of `init` and `doctor`: the token's access, and recent pull requests."""

from msgspec import Struct

from pr_steward.domain.checks import Job
from pr_steward.github import parse
from pr_steward.github.client import Client
from pr_steward.github.errors import Json
from pr_steward.github.graphql import GraphQL, dig, nodes_of
from pr_steward.setup.doctor.recent import RecentPull

_PURPOSE = "read the checks of recent pull requests"
_PAGE_OF_CHECKS = ("repository", "object", "statusCheckRollup", "contexts")


class Access(Struct, frozen=True):
    """What GitHub says of the repository and the token; None where it says nothing. Only classic tokens have scopes."""

    private: bool | None = None
    may_push: bool | None = None
    scopes: frozenset[str] | None = None


def read_access(client: Client) -> Access:
    """Read the repository once, with no retries, so that someone who is offline does not wait."""
    reply = client.get_once(client.url(""), f"read {client.repository}", "metadata: read")
    listed = reply.headers.get("x-oauth-scopes")
    scopes = None if listed is None else frozenset(listed.replace(",", " ").split())
    body = reply.body if isinstance(reply.body, dict) else None
    return Access(dig(body, "private"), dig(body, "permissions", "push"), scopes)


def read_recent_pulls(graph: GraphQL) -> tuple[RecentPull, ...]:
    data = graph.query_strict("Recent", "read the recent pull requests")
    return tuple(
        RecentPull(
            parse.pull_request(node),
            node["body"],
            tuple(map(parse.comment, nodes_of(node["comments"]))),
            parse.reviews(node["reviews"]),
        )
        for node in nodes_of(dig(data, "repository", "pullRequests"))
    )


def read_recent_checks(graph: GraphQL) -> tuple[Job, ...]:
    nodes = nodes_of(dig(graph.query_strict("RecentChecks", _PURPOSE), "repository", "pullRequests"))
    heads = [each["commit"] for node in nodes for each in nodes_of(node["commits"])]
    return tuple(check for head in heads for check in _checks(graph, head))


def _checks(graph: GraphQL, commit: Json) -> tuple[Job, ...]:
    if not (first := dig(commit, "statusCheckRollup", "contexts")):
        return ()
    contexts = list(graph.nodes(first, "Checks", _PAGE_OF_CHECKS, _PURPOSE, head=commit["oid"]))
    return parse.checks(contexts, parse.runs([dig(context, "checkSuite") for context in contexts], {}))
