"""Issues."""

from tests.sandbox import bodies
from tests.sandbox.clock import iso
from tests.sandbox.issues import Issue, Reaction
from tests.sandbox.messages import Refusal, Response
from tests.sandbox.repo import Repo
from tests.sandbox.rest import Call, found, paged, route


@route("GET", "/issues/{issue_number}", "issues=read")
def _get_issue(call: Call, issue_number: str) -> Response:
    return Response(200, found(body for body in _bodies(call.repo) if body["number"] == int(issue_number)))


@route("GET", "/issues", "issues=read")
def _list_issues(call: Call) -> Response:
    repo, query = call.repo, call.request.query
    shown_until = iso(repo.clock.now - repo.quirks.issue_list_lags)
    wanted = [issue for issue in _bodies(repo) if _fits(issue, query) and issue["created_at"] <= shown_until]
    return paged(call, sorted(wanted, key=lambda issue: issue["number"], reverse=query.get("direction") != "asc"))


@route("POST", "/issues", "issues=write")
def _create_issue(call: Call) -> Response:
    repo, given = call.repo, call.request.body
    if not repo.quirks.has_issues:
        raise Refusal(410, "Issues are disabled for this repo")
    if len(given["title"]) > 256 or len(given["body"]) > 65_536:
        raise Refusal(422, "Validation Failed")
    number = max([*repo.issues, *repo.pulls], default=0) + 1
    issue = repo.open_issue(number, **given, author=call.token.login, created_at=repo.clock.now)
    repo.effects.append(f"open #{number}")
    return Response(201, _body(repo, issue))


@route("PATCH", "/issues/{issue_number}", "issues=write")
def _edit_issue(call: Call, issue_number: str) -> Response:
    issue, given = found([call.repo.issues.get(int(issue_number))]), call.request.body
    if given.get("body", issue.body) != issue.body:
        issue.edit(given["body"])
    if "state" in given:
        issue.state, issue.closed_at = "open", None
        if given["state"] == "closed":
            issue.close(call.repo.clock, given.get("state_reason", "completed"))
        call.repo.effects.append(f"set #{issue.number} {issue.state}")
    return Response(200, _body(call.repo, issue))


@route("POST", "/issues/{issue_number}/assignees", "issues=write")
def _assign(call: Call, issue_number: str) -> Response:
    issue = found([call.repo.issues.get(int(issue_number))])
    issue.assignees |= dict.fromkeys(
        call.repo.writers.intersection(call.request.body["assignees"]), call.repo.clock.now
    )
    return Response(201, _body(call.repo, issue))


@route("GET", "/issues/{issue_number}/comments", "issues=read")
def _list_issue_comments(call: Call, issue_number: str) -> Response:
    comments = found([call.repo.issues.get(int(issue_number)) or call.repo.pulls.get(int(issue_number))]).comments
    return paged(call, [bodies.comment(call.repo, comment) for comment in comments])


@route("POST", "/issues/comments/{comment_id}/reactions", "issues=write")
def _react(call: Call, comment_id: str) -> Response:
    """Add a reaction. The status is 200 in place of 201 if this identity had already added it."""
    subjects = (*call.repo.issues.values(), *call.repo.pulls.values())
    subject = found(each for each in subjects if any(str(c.id) == comment_id for c in each.comments))
    issue = subject if isinstance(subject, Issue) else call.repo
    wanted = (int(comment_id), call.token.login, call.request.body["content"])
    earlier = next((each for each in issue.reactions if (each.comment_id, each.author, each.content) == wanted), None)
    if issue is call.repo and not earlier:
        call.repo.effects.append("react")
    reaction = earlier or Reaction(call.repo.clock.next_id(), *wanted, call.repo.clock.now)
    issue.reactions += [] if earlier else [reaction]
    made = {"user": bodies.user(reaction.author), "content": reaction.content, "created_at": iso(reaction.created_at)}
    return Response(200 if earlier else 201, bodies.identified(reaction.id, "REA") | made)


def _bodies(repo: Repo) -> list[bodies.Body]:
    """The REST API takes every pull request for an issue too."""
    listed = [_body(repo, issue) for issue in repo.issues.values()]
    for pull in repo.pulls.values():
        state = "open" if pull.state == "OPEN" else "closed"
        twin = Issue(pull.number, state, title=pull.title, body=pull.body, author=pull.author, labels=list(pull.labels))
        twin.created_at = pull.created_at
        links = dict.fromkeys(("url", "html_url", "diff_url", "patch_url"), f"{repo.web_url}/pull/{pull.number}")
        listed.append(_body(repo, twin) | {"pull_request": links})
    return listed


def _fits(issue: bodies.Body, query: dict[str, str]) -> bool:
    author, labels = issue["user"]["login"], {label["name"] for label in issue["labels"]}
    return (
        query.get("state", "open") in ("all", issue["state"])
        and query.get("creator", author).casefold() == author.casefold()
        and labels.issuperset(filter(None, query.get("labels", "").split(",")))
    )


def _body(repo: Repo, issue: Issue) -> bodies.Body:
    return {
        **bodies.identified(issue.number, "I"),
        **bodies.linked(f"/repos/{repo.full_name}/issues/{issue.number}", "comments events labels repository"),
        **dict.fromkeys(("assignee", "milestone")),
        "closed_at": iso(issue.closed_at),
        "state_reason": issue.state_reason if issue.state == "closed" else None,
        "created_at": iso(issue.created_at or repo.clock.now),
        "updated_at": iso(repo.clock.now),
        "html_url": f"{repo.web_url}/issues/{issue.number}",
        "number": issue.number,
        "state": issue.state,
        "title": issue.title,
        "body": issue.body or None,
        "user": bodies.user(issue.author),
        "labels": [{"name": name} for name in issue.labels],
        "assignees": list(map(bodies.user, issue.assignees)),
        "locked": issue.locked,
        "comments": len(issue.comments),
    }
