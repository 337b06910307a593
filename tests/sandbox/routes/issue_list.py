"""The list of a repository's issues, which includes its pull requests."""

from tests.sandbox import bodies
from tests.sandbox.issues import Issue
from tests.sandbox.messages import Response
from tests.sandbox.rest import Call, paged, route
from tests.sandbox.routes.issues import _body


@route("GET", "/issues", "issues=read")
def _list_issues(call: Call) -> Response:
    repo, query = call.repo, call.request.query
    listed = [_body(repo, issue) for issue in repo.issues.values()]
    for pull in repo.pulls.values():
        state = "open" if pull.state == "OPEN" else "closed"
        twin = Issue(pull.number, state, title=pull.title, body=pull.body, author=pull.author, labels=list(pull.labels))
        links = dict.fromkeys(("url", "html_url", "diff_url", "patch_url"), f"{repo.web_url}/pull/{pull.number}")
        listed.append(_body(repo, twin) | {"pull_request": links})
    wanted = [issue for issue in listed if _fits(issue, query)]
    return paged(call, sorted(wanted, key=lambda issue: issue["number"], reverse=query.get("direction") != "asc"))


def _fits(issue: bodies.Body, query: dict[str, str]) -> bool:
    author, labels = issue["user"]["login"], {label["name"] for label in issue["labels"]}
    return (
        query.get("state", "open") in ("all", issue["state"])
        and query.get("creator", author).casefold() == author.casefold()
        and labels.issuperset(filter(None, query.get("labels", "").split(",")))
    )
