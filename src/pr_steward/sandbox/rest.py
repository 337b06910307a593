"""The REST routes, each with the permission that GitHub asks for."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar
from urllib.parse import unquote, urljoin

from pr_steward.sandbox import bodies
from pr_steward.sandbox.ci import Job, Run
from pr_steward.sandbox.messages import Refusal, Request, Response
from pr_steward.sandbox.pulls import Comment, Pull
from pr_steward.sandbox.repo import Repo, Token

T = TypeVar("T")

MAX_COMMENT = 65_536
LOG_STORAGE = "/log-storage/"


@dataclass
class Call:
    repo: Repo
    token: Token
    request: Request


Handler = Callable[..., Response]
ROUTES: list[tuple[str, str, str, Handler]] = []


def _route(method: str, template: str, permission: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        ROUTES.append((method, template, permission, handler))
        return handler

    return register


def match(request: Request) -> tuple[str, str, Handler, dict[str, str]] | None:
    """The route's path as the OpenAPI description has it, its permission, its handler and its arguments."""
    for method, template, permission, handler in ROUTES:
        template = "/repos/{owner}/{repo}" + template
        pattern = re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", template.replace("{path}", "(?P<path>.+)"))
        if method == request.method and (found := re.fullmatch(pattern, request.path)):
            return template, permission, handler, {name: unquote(value) for name, value in found.groupdict().items()}
    return None


def answer(call: Call) -> Response:
    _, permission, handler, arguments = _found([match(call.request)])
    if f"{arguments.pop('owner')}/{arguments.pop('repo')}".casefold() != call.repo.full_name.casefold():
        raise Refusal(404, "Not Found")
    _require(call, permission)
    return handler(call, **arguments)


def _require(call: Call, permission: str) -> None:
    if not call.token.allows(permission):
        raise Refusal(403, "Resource not accessible by integration", x_accepted_github_permissions=permission)


def _found(candidates: Iterable[T | None]) -> T:
    for candidate in candidates:
        if candidate is not None:
            return candidate
    raise Refusal(404, "Not Found")


def _paged(call: Call, items: list[Any], key: str = "") -> Response:
    size, page = min(int(call.request.query.get("per_page", 30)), 100), int(call.request.query.get("page", 1))
    shown = items[(page - 1) * size : page * size]
    link = {"link": f'<{call.request.path}?page={page + 1}>; rel="next"'} if page * size < len(items) else {}
    return Response(200, {"total_count": len(items), key: shown} if key else shown, link)


def _run(call: Call, run_id: str) -> Run:
    return _found(run for run in call.repo.runs() if str(run.id) == run_id)


def _job(repo: Repo, job_id: str) -> tuple[Run, Job]:
    return _found((run, job) for run in repo.runs() for job in run.history if str(job.id) == job_id)


def _comment(call: Call, comment_id: str) -> tuple[Pull, Comment]:
    return _found((pull, c) for pull in call.repo.pulls.values() for c in pull.comments if str(c.id) == comment_id)


def _comment_body(call: Call, pull: Pull) -> str:
    if pull.locked and call.token.login.endswith("[bot]"):
        raise Refusal(403, "Unable to create comment because issue is locked.")
    if len(call.request.body["body"]) > MAX_COMMENT:
        raise Refusal(422, f"Body is too long (maximum is {MAX_COMMENT} characters)")
    return str(call.request.body["body"])


@_route("GET", "/issues/{issue_number}", "issues=read")
def _get_issue(call: Call, issue_number: str) -> Response:
    return Response(200, bodies.issue(call.repo, _found([call.repo.issues.get(int(issue_number))])))


@_route("PATCH", "/issues/{issue_number}", "issues=write")
def _edit_issue(call: Call, issue_number: str) -> Response:
    issue = _found([call.repo.issues.get(int(issue_number))])
    issue.state = call.request.body["state"]
    call.repo.effects.append(f"set #{issue.number} {issue.state}")
    return Response(200, bodies.issue(call.repo, issue))


@_route("GET", "/issues/{issue_number}/comments", "issues=read")
def _list_issue_comments(call: Call, issue_number: str) -> Response:
    comments = _found([call.repo.issues.get(int(issue_number))]).comments
    return _paged(call, [bodies.comment(call.repo, comment) for comment in comments])


@_route("POST", "/issues/{issue_number}/comments", "metadata=read")
def _post_comment(call: Call, issue_number: str) -> Response:
    """One route serves issues and pull requests, each under its own permission."""
    if issue := call.repo.issues.get(int(issue_number)):
        _require(call, "issues=write")
        clock = call.repo.clock
        issue.comments.append(Comment(clock.next_id(), call.token.login, clock.now, [call.request.body["body"]]))
        call.repo.effects.append(f"comment on #{issue.number}")
        return Response(201, bodies.comment(call.repo, issue.comments[-1]))
    _require(call, "pull-requests=write")
    pull = _found([call.repo.pulls.get(int(issue_number))])
    comment = pull.comment(call.token.login, _comment_body(call, pull))
    if not comment.body.startswith("<!--"):
        mark = re.search(r"<!-- pr-steward:(\w+)", comment.body)
        call.repo.effects.append(mark[1] if mark else f"comment {comment.body}")
    return Response(201, bodies.comment(call.repo, comment))


@_route("PATCH", "/issues/comments/{comment_id}", "pull-requests=write")
def _edit_comment(call: Call, comment_id: str) -> Response:
    pull, comment = _comment(call, comment_id)
    if (body := _comment_body(call, pull)) != comment.body:
        comment.bodies.append(body)
    return Response(200, bodies.comment(call.repo, comment))


@_route("DELETE", "/issues/comments/{comment_id}", "pull-requests=write")
def _delete_comment(call: Call, comment_id: str) -> Response:
    pull, comment = _comment(call, comment_id)
    pull.comments.remove(comment)
    return Response(204)


@_route("POST", "/actions/runs/{run_id}/rerun-failed-jobs", "actions=write")
def _rerun_failed_jobs(call: Call, run_id: str) -> Response:
    return _rerun(call, _run(call, run_id))


@_route("POST", "/actions/jobs/{job_id}/rerun", "actions=write")
def _rerun_job(call: Call, job_id: str) -> Response:
    run, job = _job(call.repo, job_id)
    if run.jobs[job.name] is not job:
        raise Refusal(403, "Only jobs from the current attempt can be re-run")
    return _rerun(call, run, job.name)


@_route("POST", "/actions/runs/{run_id}/cancel", "actions=write")
def _cancel(call: Call, run_id: str) -> Response:
    run = _run(call, run_id)
    if run.status == "completed":
        raise Refusal(409, "Cannot cancel a workflow run that is completed.")
    run.cancel_lands_at = call.repo.clock.now + call.repo.quirks.cancel_takes
    call.repo.effects.append(f"cancel {run.workflow}")
    return Response(202, {})


def _rerun(call: Call, run: Run, only: str | None = None) -> Response:
    if run.status != "completed":
        raise Refusal(403, "This workflow is already running")
    if call.repo.clock.now - run.created_at > timedelta(days=30):
        raise Refusal(403, "Unable to retry this workflow run because it was created over a month ago")
    if run.held or run.conclusion == "success":
        raise Refusal(403, "This workflow run cannot be retried")
    run.rerun_failed(call.token.login, only)
    call.repo.effects.append(f"rerun {run.workflow}" + (f" / {only}" if only else ""))
    return Response(201, {})


@_route("POST", "/check-runs/{check_run_id}/rerequest", "checks=write")
def _rerequest(call: Call, check_run_id: str) -> Response:
    suite, job = _found((s, job) for s in call.repo.suites() for job in s.history if str(job.id) == check_run_id)
    if call.token.login != f"{suite.app}[bot]":
        raise Refusal(403, "This check run does not belong to the authenticated GitHub App")
    suite.reset = True
    call.repo.effects.append(f"rerequest {job.name}")
    return Response(201, {})


@_route("GET", "/actions/runs", "actions=read")
@_route("GET", "/actions/workflows/{workflow_id}/runs", "actions=read")
def _list_runs(call: Call, workflow_id: str = "") -> Response:
    runs = [run for run in call.repo.runs() if call.request.query.get("head_sha") in (None, run.sha)]
    runs = [run for run in runs if call.request.query.get("status") in (None, run.status, run.conclusion)]
    runs = [run for run in runs if workflow_id in ("", run.path.rpartition("/")[2])]
    runs.sort(key=lambda run: run.id, reverse=True)
    return _paged(call, [bodies.run(call.repo, run, run.attempt) for run in runs], "workflow_runs")


@_route("GET", "/actions/runs/{run_id}/attempts/{attempt_number}", "actions=read")
def _get_attempt(call: Call, run_id: str, attempt_number: str) -> Response:
    return Response(200, bodies.run(call.repo, _run(call, run_id), int(attempt_number)))


@_route("GET", "/actions/runs/{run_id}/jobs", "actions=read")
def _list_jobs(call: Call, run_id: str) -> Response:
    run = _run(call, run_id)
    jobs = run.history if call.request.query.get("filter") == "all" else run.jobs.values()
    return _paged(call, [bodies.job(call.repo, run, job) for job in jobs], "jobs")


@_route("GET", "/actions/jobs/{job_id}", "actions=read")
def _get_job(call: Call, job_id: str) -> Response:
    return Response(200, bodies.job(call.repo, *_job(call.repo, job_id)))


@_route("GET", "/actions/jobs/{job_id}/logs", "actions=read")
def _get_log(call: Call, job_id: str) -> Response:
    _found([_job(call.repo, job_id)[1].log])
    return Response(302, headers={"location": urljoin(call.request.url, f"{LOG_STORAGE}{job_id}?sig=signed")})


def download_log(repo: Repo, request: Request) -> Response:
    """Stands for the storage host, which refuses a token."""
    if request.authorization:
        raise Refusal(401, "InvalidAuthenticationInfo")
    return Response(200, _found([_job(repo, request.path.removeprefix(LOG_STORAGE))[1].log]).encode())


@_route("GET", "/check-runs/{check_run_id}/annotations", "checks=read")
def _list_annotations(call: Call, check_run_id: str) -> Response:
    return _paged(call, [bodies.annotation(message) for message in _job(call.repo, check_run_id)[1].annotations])


@_route("GET", "/pulls/{pull_number}/files", "pull-requests=read")
def _list_files(call: Call, pull_number: str) -> Response:
    return _paged(call, [bodies.changed_file(path) for path in _found([call.repo.pulls.get(int(pull_number))]).files])


@_route("GET", "/collaborators/{username}/permission", "metadata=read")
def _get_permission(call: Call, username: str) -> Response:
    level = "write" if username in call.repo.writers else "read"
    return Response(
        200, {"permission": level, "role_name": level, "user": bodies.user(username) | {"role_name": level}}
    )


@_route("GET", "/rules/branches/{branch}", "metadata=read")
def _get_rules(call: Call, branch: str) -> Response:
    return _paged(call, bodies.rules(_found([call.repo.branches.get(branch)])))


@_route("GET", "/branches/{branch}", "contents=read")
def _get_branch(call: Call, branch: str) -> Response:
    return Response(200, bodies.branch(call.repo, _found([call.repo.branches.get(branch)])))


@_route("GET", "/activity", "contents=read")
def _list_activity(call: Call) -> Response:
    pulls = [pull for pull in call.repo.pulls.values() if call.request.query["ref"] == f"refs/heads/{pull.name}"]
    return Response(200, [bodies.activity(pull, commit) for pull in pulls for commit in reversed(pull.commits)])


@_route("GET", "/contents/{path}", "contents=read")
def _get_file(call: Call, path: str) -> Response:
    return Response(200, bodies.file(call.repo, path, _found([call.repo.files.get(path)])))
