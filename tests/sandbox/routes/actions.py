"""Workflow runs, jobs, their logs, and other apps' checks."""

from datetime import datetime, timedelta
from urllib.parse import urljoin

import yaml

from tests.sandbox import bodies
from tests.sandbox.ci import Job, WorkflowRun
from tests.sandbox.messages import Refusal, Request, Response
from tests.sandbox.repo import Repo
from tests.sandbox.rest import Call, found, paged, route

LOG_STORAGE = "/log-storage/"
MAX_FILTERED = 1000
MOST_JOBS_A_PAGE = 90


def _run(call: Call, run_id: str) -> WorkflowRun:
    return found(run for run in (*call.repo.runs(), *call.repo.artifacts.runs.values()) if str(run.id) == run_id)


def _job(repo: Repo, job_id: str) -> tuple[WorkflowRun, Job]:
    return found((run, job) for run in repo.runs() for job in run.history if str(job.id) == job_id)


@route("POST", "/actions/runs/{run_id}/rerun-failed-jobs", "actions=write")
def _rerun_failed_jobs(call: Call, run_id: str) -> Response:
    return _rerun(call, _run(call, run_id))


@route("POST", "/actions/jobs/{job_id}/rerun", "actions=write")
def _rerun_job(call: Call, job_id: str) -> Response:
    run, job = _job(call.repo, job_id)
    if run.jobs[job.key] is not job:
        raise Refusal(403, "Only jobs from the current attempt can be re-run")
    return _rerun(call, run, job.key)


@route("POST", "/actions/runs/{run_id}/cancel", "actions=write")
def _cancel(call: Call, run_id: str) -> Response:
    run = _run(call, run_id)
    if run.status == "completed":
        raise Refusal(409, "Cannot cancel a workflow run that is completed.")
    run.cancel_lands_at = call.repo.clock.now + call.repo.quirks.cancel_takes
    call.repo.effects.append(f"cancel {run.workflow}")
    return Response(202, {})


def _rerun(call: Call, run: WorkflowRun, only: str | None = None) -> Response:
    if run.status != "completed":
        raise Refusal(403, "This workflow is already running")
    if call.repo.clock.now - run.created_at > timedelta(days=30):
        raise Refusal(403, "Unable to retry this workflow run because it was created over a month ago")
    if run.held or run.conclusion == "success":
        raise Refusal(403, "This workflow run cannot be retried")
    run.rerun_failed(call.token.login, only)
    call.repo.effects.append(f"rerun {run.workflow}" + (f" / {only}" if only else ""))
    return Response(201, {})


@route("POST", "/actions/workflows/{workflow_id}/dispatches", "actions=write")
def _dispatch(call: Call, workflow_id: str) -> Response:
    path, inputs = f".github/workflows/{workflow_id}", call.request.body.get("inputs", {})
    triggers = yaml.load(found([call.repo.files.get(path)]), yaml.BaseLoader)["on"]
    if "workflow_dispatch" not in triggers:
        raise Refusal(422, "Workflow does not have 'workflow_dispatch' trigger")
    declared = (triggers["workflow_dispatch"] or {}).get("inputs", {}) if isinstance(triggers, dict) else {}
    if unexpected := sorted(set(inputs) - set(declared)):
        raise Refusal(422, f"Unexpected inputs provided: {unexpected}")
    found([call.repo.branches.get(call.request.body["ref"])])
    call.repo.dispatches.append(inputs)
    return Response(204)


@route("POST", "/check-runs/{check_run_id}/rerequest", "checks=write")
def _rerequest(call: Call, check_run_id: str) -> Response:
    suite, job = found((s, job) for s in call.repo.suites() for job in s.history if str(job.id) == check_run_id)
    if call.token.login != f"{suite.app}[bot]":
        raise Refusal(403, "This check run does not belong to the authenticated GitHub App")
    suite.reset = True
    call.repo.effects.append(f"rerequest {job.name}")
    return Response(201, {})


@route("GET", "/actions/runs", "actions=read")
@route("GET", "/actions/workflows/{workflow_id}/runs", "actions=read")
def _list_runs(call: Call, workflow_id: str = "") -> Response:
    ours = call.repo.artifacts.runs.values() if workflow_id else ()
    runs = [run for run in (*call.repo.runs(), *ours) if call.request.query.get("head_sha") in (None, run.sha)]
    runs = [run for run in runs if call.request.query.get("status") in (None, run.status, run.conclusion)]
    runs = [run for run in runs if call.request.query.get("event") in (None, run.event)]
    runs = [run for run in runs if call.request.query.get("branch") in (None, run.branch)]
    runs = [run for run in runs if workflow_id in ("", run.path.rpartition("/")[2])]
    if created := call.request.query.get("created"):
        first, last = map(datetime.fromisoformat, created.split(".."))
        runs = [run for run in runs if first <= run.created_at.replace(microsecond=0) <= last]
    runs.sort(key=lambda run: (run.created_at, run.id), reverse=True)
    is_filtered = call.request.query.keys() & {"branch", "created", "event", "head_sha", "status"}
    if is_filtered and call.repo.quirks.empty_filtered_pages:
        call.repo.quirks.empty_filtered_pages -= 1
        runs = []
    response = paged(call, runs[:MAX_FILTERED] if is_filtered else runs, "workflow_runs")
    response.body["workflow_runs"] = [bodies.run(call.repo, run, run.attempt) for run in response.body["workflow_runs"]]
    return response


@route("GET", "/actions/runs/{run_id}/attempts/{attempt_number}", "actions=read")
def _get_attempt(call: Call, run_id: str, attempt_number: str) -> Response:
    return Response(200, bodies.run(call.repo, _run(call, run_id), int(attempt_number)))


@route("GET", "/actions/runs/{run_id}/jobs", "actions=read")
def _list_jobs(call: Call, run_id: str) -> Response:
    run = _run(call, run_id)
    jobs = run.history if call.request.query.get("filter") == "all" else run.jobs.values()
    if min(len(jobs), int(call.request.query.get("per_page", 30))) >= MOST_JOBS_A_PAGE:
        raise Refusal(502, "Server Error")
    return paged(call, [bodies.job(call.repo, run, job) for job in jobs], "jobs")


@route("GET", "/actions/jobs/{job_id}", "actions=read")
def _get_job(call: Call, job_id: str) -> Response:
    return Response(200, bodies.job(call.repo, *_job(call.repo, job_id)))


@route("GET", "/actions/jobs/{job_id}/logs", "actions=read")
def _get_log(call: Call, job_id: str) -> Response:
    found([_job(call.repo, job_id)[1].log])
    return Response(302, headers={"location": urljoin(call.request.url, f"{LOG_STORAGE}{job_id}?sig=signed")})


def download_log(repo: Repo, request: Request) -> Response:
    """Serve a log as the storage host does, which refuses a request with a token."""
    if request.authorization:
        raise Refusal(401, "InvalidAuthenticationInfo")
    return Response(200, found([_job(repo, request.path.removeprefix(LOG_STORAGE))[1].log]).encode())


@route("GET", "/check-runs/{check_run_id}/annotations", "checks=read")
def _list_annotations(call: Call, check_run_id: str) -> Response:
    _, job = _job(call.repo, check_run_id)
    return paged(
        call, [*map(bodies.annotation, job.annotations), *(bodies.annotation(n, "notice") for n in job.notices)]
    )
