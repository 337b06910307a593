"""Comments on a pull request, and their edit history."""

from msgspec import Struct

from pr_steward.domain.errors import Forbidden, NoAnswer, NotFound
from pr_steward.domain.pulls import Comment
from pr_steward.github import parse
from pr_steward.github.client import Client
from pr_steward.github.errors import Json
from pr_steward.github.graphql import GraphQL, dig, document, nodes_of

_PERMISSION = "pull-requests: write"


class EditHistory(Struct, frozen=True):
    """A comment's revisions as whole bodies, newest first. A deleted revision is an empty string."""

    body: str
    revisions: tuple[str, ...]


def read(graph: GraphQL, number: int, first_page: Json = None) -> tuple[Comment, ...]:
    path = ("repository", "pullRequest", "comments")
    nodes = graph.nodes(first_page, "Comments", path, f"read the comments of #{number}", number=number)
    return tuple(map(parse.comment, nodes))


def history(graph: GraphQL, comment: Comment, count: int) -> EditHistory:
    node = graph.ask("Revisions", "read the status comment back", id=comment.node_id, count=count).data["node"]
    return EditHistory(node["body"], tuple(edit["diff"] or "" for edit in nodes_of(dig(node, "userContentEdits"))))


def post(client: Client, number: int, body: str, permission: str = _PERMISSION) -> Comment:
    purpose = f"comment on #{number}"
    posted = client.write("POST", client.url(f"/issues/{number}/comments"), purpose, permission, {"body": body})
    if not isinstance(posted, dict):
        raise NoAnswer(f"Could not {purpose}: GitHub's reply was cut short.")
    return Comment(
        id=posted["id"],
        node_id=posted["node_id"],
        author=dig(posted, "user", "login") or "",
        ours=True,
        body=body,
        created_at=parse.moment(posted["created_at"]),
    )


def edit(client: Client, comment: Comment, body: str) -> None:
    url = client.url(f"/issues/comments/{comment.id}")
    client.write("PATCH", url, "edit the status comment", _PERMISSION, {"body": body})


def minimize(client: Client, node_id: str) -> None:
    client.mutate(document("Minimize"), {"id": node_id}, "minimise an outdated notice", _PERMISSION)


def delete(client: Client, comment: Comment) -> None:
    try:
        url = client.url(f"/issues/comments/{comment.id}")
        client.write("DELETE", url, "delete a duplicate status comment", _PERMISSION)
    except NotFound:
        return  # another run was tidying up too


def thumbs_up(client: Client, comment_id: int) -> bool:
    """React to a comment, and return whether the token may."""
    try:
        url = client.url(f"/issues/comments/{comment_id}/reactions")
        client.write("POST", url, "react to a command", "issues: write", {"content": "+1"})
    except Forbidden:
        return False
    return True
