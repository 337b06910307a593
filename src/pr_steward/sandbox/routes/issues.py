"""Issues."""

from pr_steward.sandbox import bodies
from pr_steward.sandbox.clock import iso
from pr_steward.sandbox.issues import Issue
from pr_steward.sandbox.messages import Response
from pr_steward.sandbox.repo import Repo
from pr_steward.sandbox.rest import Call, found, paged, route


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
    comments = found([call.repo.issues.get(int(issue_number))]).comments
    return paged(call, [bodies.comment(call.repo, comment) for comment in comments])


def _body(repo: Repo, issue: Issue) -> bodies.Body:
    return {
        **bodies.identified(issue.number, "I"),
        **bodies.linked(f"/repos/{repo.full_name}/issues/{issue.number}", "comments events labels repository"),
        **dict.fromkeys(("assignee", "closed_at", "milestone")),
        **dict.fromkeys(("created_at", "updated_at"), iso(repo.clock.now)),
        "html_url": f"{repo.web_url}/issues/{issue.number}",
        "number": issue.number,
        "state": issue.state,
        "title": "An issue",
        "user": bodies.user("octocat"),
        "labels": [],
        "locked": False,
        "comments": len(issue.comments),
    }
