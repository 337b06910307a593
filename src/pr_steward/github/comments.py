"""Comments on a pull request, and their edit history."""

from contextlib import suppress
from datetime import datetime

from msgspec import Struct

from pr_steward.domain.errors import Forbidden, NotFound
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
    posted = client.create(f"/issues/{number}/comments", f"comment on #{number}", permission, {"body": body})
    return Comment(
        id=posted["id"],
        node_id=posted["node_id"],
        author=dig(posted, "user", "login") or "",
        ours=True,
        body=body,
        created_at=parse.moment(posted["created_at"]),
    )


def edit(client: Client, comment: Comment, body: str) -> None:
    client.write("PATCH", f"/issues/comments/{comment.id}", "edit the status comment", _PERMISSION, {"body": body})


def minimize(client: Client, node_id: str) -> None:
    client.mutate(document("Minimize"), {"id": node_id}, "minimise an outdated notice", _PERMISSION)


def delete(client: Client, comment: Comment) -> None:
    with suppress(NotFound):  # another run was tidying up too
        client.write("DELETE", f"/issues/comments/{comment.id}", "delete a duplicate status comment", _PERMISSION)


def react(client: Client, comment_id: int, content: str) -> datetime | None:
    """Add a reaction to a comment. Return None if it is new, and otherwise when this identity had added it."""
    url = f"/issues/comments/{comment_id}/reactions"
    reply = client.write_for_reply("POST", url, "react to a command", "issues: write", {"content": content})
    if reply.status == 201:
        return None
    return parse.optional_moment(dig(reply.body, "created_at")) or client.now


def thumbs_up(client: Client, comment_id: int) -> bool:
    """React to a comment, and return whether the token may."""
    try:
        react(client, comment_id, "+1")
    except Forbidden:
        return False
    return True
