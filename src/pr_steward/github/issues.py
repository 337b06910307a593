"""Reads and writes the issues that we open."""

from collections.abc import Sequence
from itertools import count, islice

from pr_steward.ci.needs import OurIssues
from pr_steward.domain.errors import NotFound
from pr_steward.domain.issues import Issue
from pr_steward.domain.pulls import OUR_MARKS
from pr_steward.github import parse
from pr_steward.github.client import Client
from pr_steward.github.errors import Json
from pr_steward.github.graphql import dig

_WRITE = "issues: write"
_MAX_PAGES = 10
_MAX_UNLISTED = 30


def ours(client: Client, need: OurIssues, *, state: str = "all", pages: int = _MAX_PAGES) -> tuple[Issue, ...]:
    """The list also has pull requests. It is filtered by author, since people may remove our label."""
    items = []
    for author in need.authors:
        listed = client.pages("/issues", "list our issues", "issues: read", creator=author, state=state, sort="updated")
        for page in islice(listed, pages):
            items += page
    return _marked(items, need.authors)


def newest(client: Client, authors: Sequence[str]) -> tuple[Issue, ...]:
    """Return ours among the newest issues. GitHub's list lags by seconds, so later ones are read by number."""
    items = client.get("/issues", "list the newest issues", "issues: read", state="all").body
    for number in islice(count(max((item["number"] for item in items), default=0) + 1), _MAX_UNLISTED):
        try:
            items.append(_item(client, number))
        except NotFound:
            break
    return _marked(items, authors)


def one(client: Client, number: int) -> Issue:
    return _issue(_item(client, number))


def create(client: Client, title: str, body: str, label: str) -> Issue:
    fields = {"title": title, "body": body, "labels": [label]}
    return _issue(client.create("/issues", "open an issue", _WRITE, fields))


def edit(client: Client, number: int, **fields: str) -> None:
    client.write("PATCH", f"/issues/{number}", f"edit issue #{number}", _WRITE, fields)


def assign(client: Client, number: int, login: str) -> bool:
    """Return whether the issue has an assignee now. Unlike creating one, this passes over an unassignable person."""
    url = f"/issues/{number}/assignees"
    issue = client.write("POST", url, f"assign issue #{number}", _WRITE, {"assignees": [login]})
    return bool(issue.get("assignees") != [])


def _item(client: Client, number: int) -> Json:
    return client.get(f"/issues/{number}", f"read issue #{number}", "issues: read").body


def _marked(items: list[Json], authors: Sequence[str]) -> tuple[Issue, ...]:
    trusted = {author.casefold() for author in authors}
    issues = (_issue(item) for item in items if not item.get("pull_request"))
    return tuple(issue for issue in issues if OUR_MARKS in issue.body and issue.author.casefold() in trusted)


def _issue(item: Json) -> Issue:
    closed_at = item.get("closed_at") or item["updated_at"]
    return Issue(
        number=item["number"],
        node_id=item["node_id"],
        url=item["html_url"],
        author=dig(item, "user", "login") or "ghost",
        body=item.get("body") or "",
        labels=tuple(label["name"] for label in item["labels"]),
        created_at=parse.moment(item["created_at"]),
        closed_at=parse.moment(closed_at) if item["state"] == "closed" else None,
        is_not_planned=item.get("state_reason") in ("not_planned", "duplicate"),
    )
