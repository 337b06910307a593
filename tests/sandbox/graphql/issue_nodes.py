"""Issues, and what links pull requests to them, as GraphQL nodes."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tests.sandbox.clock import iso
from tests.sandbox.graphql.node_parts import GraphNode, actor, connection, error
from tests.sandbox.issues import Issue
from tests.sandbox.pulls import PostedComment
from tests.sandbox.repo import Repo

if TYPE_CHECKING:
    from tests.sandbox.graphql.nodes import Nodes

_KEYWORD = r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? "


def of_repository(nodes: "Nodes") -> GraphNode:
    def by_number(_: Any, number: int) -> GraphNode:
        if number not in nodes.repo.issues:
            raise error("NOT_FOUND", f"Could not resolve to an Issue with the number of {number}.")
        return _issue(nodes, nodes.repo.issues[number])

    return {"issue": nodes.needing("issues", by_number)}


def _issue(nodes: "Nodes", issue: Issue) -> GraphNode:
    repo = nodes.repo
    url = f"{repo.web_url}/issues/{issue.number}"

    def role(login: str) -> str:
        return issue.roles.get(login, "MEMBER" if login in repo.writers else "NONE")

    def comment(each: PostedComment) -> GraphNode:
        return nodes.comment(each) | {"authorAssociation": role(each.author), "url": f"{url}#issuecomment-{each.id}"}

    mentions = list(_mentions(nodes, issue))
    closing = [event["source"] for event in mentions if event["willCloseTarget"]]
    assignments = [
        {"__typename": "AssignedEvent", "createdAt": iso(at), "assignee": actor(login)}
        for login, at in issue.assignees.items()
    ]
    return {
        "__typename": "Issue",
        "number": issue.number,
        "title": issue.title,
        "body": issue.body,
        "url": url,
        "state": issue.state.upper(),
        "stateReason": None if issue.state == "open" else issue.state_reason.upper(),
        "locked": issue.locked,
        "createdAt": iso(issue.created_at or repo.clock.now),
        "author": actor(issue.author),
        "authorAssociation": role(issue.author),
        "labels": connection(issue.labels, lambda name: {"name": name}),
        "assignees": connection(list(issue.assignees), lambda login: {"login": login}),
        "comments": connection(issue.comments, comment),
        "closedByPullRequestsReferences": connection([*closing, *map(nodes.pull, issue.linked_by_hand)], dict),
        "timelineItems": connection(sorted([*assignments, *mentions], key=lambda event: event["createdAt"]), dict),
    }


def _mentions(nodes: "Nodes", issue: Issue) -> Iterator[GraphNode]:
    """Yield the cross-references. A closing keyword counts only in a pull request into the default branch."""
    for home in (nodes.repo, *nodes.repo.neighbours):
        reference = _reference(nodes.repo, issue, from_home=home is nodes.repo)
        there = nodes if home is nodes.repo else type(nodes)(home, nodes.token)
        for pull in home.pulls.values():
            if re.search(reference, f"{pull.title}\n{pull.body}", re.IGNORECASE):
                closes = pull.base is home.main and re.search(_KEYWORD + reference, pull.body, re.IGNORECASE)
                event = {"__typename": "CrossReferencedEvent", "createdAt": iso(pull.created_at)}
                yield event | {"willCloseTarget": bool(closes), "source": there.pull(pull)}


def _reference(repo: Repo, issue: Issue, *, from_home: bool) -> str:
    name = f"(?:{re.escape(repo.full_name)}){'?' if from_home else ''}"
    return rf"(?:(?<![\w/]){name}#|{re.escape(repo.web_url)}/issues/){issue.number}\b"
