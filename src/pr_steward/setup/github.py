"""The GitHub requests of `init` and `doctor`: the token's access, and recent pull requests."""

from msgspec import Struct

from pr_steward.domain.checks import Job
from pr_steward.github import parse
from pr_steward.github.client import Client
from pr_steward.github.commits import checks_of
from pr_steward.github.graphql import GraphQL, dig, nodes_of
from pr_steward.setup.doctor.recent import RecentPull


class Access(Struct, frozen=True):
    """What GitHub says of the repository and the token; None where it says nothing. Only classic tokens have scopes."""

    private: bool | None = None
    may_push: bool | None = None
    scopes: frozenset[str] | None = None


def read_access(client: Client) -> Access:
    """Read the repository once, with no retries, so that someone who is offline does not wait."""
    reply = client.get_once("", f"read {client.repository}", "metadata: read")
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
    data = graph.query_strict("RecentChecks", "read the checks of recent pull requests")
    nodes = nodes_of(dig(data, "repository", "pullRequests"))
    heads = [each["commit"] for node in nodes for each in nodes_of(node["commits"])]
    return tuple(check for head in heads for check in checks_of(graph, head))
