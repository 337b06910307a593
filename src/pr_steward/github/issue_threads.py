"""An issue with its comments and the pull requests around it, in one request."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from pr_steward.direction.case import Assignee, Case, RelatedPull, Remark
from pr_steward.domain.errors import Forbidden, NotFound
from pr_steward.domain.pulls import Comment
from pr_steward.github import shapes
from pr_steward.github.client import Client
from pr_steward.github.graph import Answer, Graph, dig, nodes_of
from pr_steward.github.policies import require_whole
from pr_steward.github.replies import Json

_PERMISSIONS = "issues: read, pull-requests: read and contents: read"


class IssueThread(Struct, frozen=True, kw_only=True):
    """`answer` also holds the settings file and the folders that may hold a policy."""

    case: Case
    comments: tuple[Comment, ...]
    unread_comments: int
    requests_before: int
    answer: Answer


def read_issue(graph: Graph, number: int) -> IssueThread:
    purpose = f"read issue #{number}"
    requests_before = graph.client.requests
    answer = graph.ask("Issue", purpose, number=number)
    _require_the_issue(answer, purpose)
    repository = answer.data["repository"]
    issue = repository["issue"]
    comments = nodes_of(issue["comments"])
    case = Case(
        repository=repository["nameWithOwner"],
        number=number,
        title=issue["title"],
        body=issue["body"] or "",
        author=shapes.login(issue["author"]),
        author_role=issue["authorAssociation"],
        now=graph.client.now,
        user=graph.viewer,
        created_at=shapes.moment(issue["createdAt"]),
        closed_as="" if issue["state"] == "OPEN" else (issue["stateReason"] or "completed").lower().replace("_", " "),
        labels=tuple(label["name"] for label in nodes_of(issue["labels"])),
        assignees=_assignees(issue),
        remarks=tuple(map(_remark, comments)),
        pulls=_pulls(repository),
    )
    return IssueThread(
        case=case,
        comments=tuple(map(shapes.comment, comments)),
        unread_comments=issue["comments"]["totalCount"] - len(comments),
        requests_before=requests_before,
        answer=answer,
    )


def acknowledge(client: Client, comment_id: int) -> datetime | None:
    """Reacts to a comment. None if the reaction is new; else when this identity had added it."""
    url = client.url(f"/issues/comments/{comment_id}/reactions")
    reply = client.write_for_reply("POST", url, "react to the command", "issues: write", {"content": "eyes"})
    return None if reply.status == 201 else shapes.moment(reply.body["created_at"])


def _require_the_issue(answer: Answer, purpose: str) -> None:
    """A pull request in a repository that the token may not see is left out, and costs no verdict."""
    errors = [error for error in answer.errors if "source" not in (error.get("path") or ())]
    try:
        require_whole(Answer(answer.data, errors), purpose)
    except Forbidden:
        raise Forbidden(f"Could not {purpose}. The token needs {_PERMISSIONS}.") from None
    except NotFound:
        pass
    if not dig(answer.data, "repository", "issue"):
        raise NotFound(
            f"Could not {purpose}. Check that it is an issue, not a pull request, and that the token sees it."
        )
    answer.errors.clear()


def _remark(node: Json) -> Remark:
    author, at = shapes.login(node["author"]), shapes.moment(node["createdAt"])
    return Remark(author=author, role=node["authorAssociation"], body=node["body"], at=at, url=node["url"] or "")


def _events(issue: Json, kind: str) -> Iterator[Json]:
    return (event for event in nodes_of(issue["timelineItems"]) if event["__typename"] == kind)


def _assignees(issue: Json) -> tuple[Assignee, ...]:
    since = {dig(e, "assignee", "login"): shapes.moment(e["createdAt"]) for e in _events(issue, "AssignedEvent")}
    return tuple(Assignee(user["login"], since.get(user["login"])) for user in nodes_of(issue["assignees"]))


def _pulls(repository: Json) -> tuple[RelatedPull, ...]:
    issue = repository["issue"]
    mentions = [event for event in _events(issue, "CrossReferencedEvent") if dig(event, "source", "number")]
    closing = nodes_of(issue["closedByPullRequestsReferences"])
    closing += [event["source"] for event in mentions if event["willCloseTarget"]]
    linked = {node["url"] for node in closing}
    nodes = [*closing, *(event["source"] for event in mentions), *nodes_of(repository["pullRequests"])]
    unique = {node["url"]: node for node in nodes}
    return tuple(_pull(node, repository["nameWithOwner"], linked=url in linked) for url, node in unique.items())


def _pull(node: Json, here: str, *, linked: bool) -> RelatedPull:
    home = "/".join(node["url"].split("/")[-4:-2])
    return RelatedPull(
        number=node["number"],
        author=shapes.login(node["author"]),
        title=node["title"],
        body=node["body"] or "",
        state=node["state"].lower(),
        repository="" if home.casefold() == here.casefold() else home,
        url=node["url"],
        linked=linked,
    )
