"""Issues."""

from tests.sandbox import bodies
from tests.sandbox.clock import iso
from tests.sandbox.issues import Issue, Reaction
from tests.sandbox.messages import Response
from tests.sandbox.repo import Repo
from tests.sandbox.rest import Call, found, paged, route


@route("GET", "/issues/{issue_number}", "issues=read")
def _get_issue(call: Call, issue_number: str) -> Response:
    return Response(200, _body(call.repo, found([call.repo.issues.get(int(issue_number))])))


@route("PATCH", "/issues/{issue_number}", "issues=write")
def _edit_issue(call: Call, issue_number: str) -> Response:
    issue = found([call.repo.issues.get(int(issue_number))])
    issue.state = call.request.body["state"]
    call.repo.effects.append(f"set #{issue.number} {issue.state}")
    return Response(200, _body(call.repo, issue))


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
    if issue is call.repo:
        call.repo.effects.append("react")
    wanted = (int(comment_id), call.token.login, call.request.body["content"])
    earlier = next((each for each in issue.reactions if (each.comment_id, each.author, each.content) == wanted), None)
    reaction = earlier or Reaction(call.repo.clock.next_id(), *wanted, call.repo.clock.now)
    issue.reactions += [] if earlier else [reaction]
    made = {"user": bodies.user(reaction.author), "content": reaction.content, "created_at": iso(reaction.created_at)}
    return Response(200 if earlier else 201, bodies.identified(reaction.id, "REA") | made)


def _body(repo: Repo, issue: Issue) -> bodies.Body:
    return {
        **bodies.identified(issue.number, "I"),
        **bodies.linked(f"/repos/{repo.full_name}/issues/{issue.number}", "comments events labels repository"),
        **dict.fromkeys(("assignee", "closed_at", "milestone")),
        "created_at": iso(issue.created_at or repo.clock.now),
        "updated_at": iso(repo.clock.now),
        "html_url": f"{repo.web_url}/issues/{issue.number}",
        "number": issue.number,
        "state": issue.state,
        "title": issue.title,
        "body": issue.body or None,
        "user": bodies.user(issue.author),
        "labels": [{"name": name} for name in issue.labels],
        "locked": issue.locked,
        "comments": len(issue.comments),
    }
