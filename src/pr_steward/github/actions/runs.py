"""Reads workflow runs and their jobs, across commits and branches."""

from collections.abc import Collection
from typing import Any
from urllib.parse import quote

from pr_steward.ci.needs import BranchRuns, LatestRuns, RunAttempt, RunJobs
from pr_steward.domain.checks import Job, Run
from pr_steward.domain.errors import NotFound
from pr_steward.github import parse
from pr_steward.github.client import Client
from pr_steward.github.errors import Json
from pr_steward.pulls.needs import QueueRuns, RunPulls

PAGE_SIZE = 100
_JOBS_PER_PAGE = 50  # GitHub can answer 502 to a page of about 90 or more


def page(client: Client, path: str = "/actions/runs", **filters: Any) -> tuple[Run, ...]:
    """Return one page of runs, newest first.

    With a filter, GitHub serves only the first 10 pages, from a search index. That can be wrongly empty, and right on
    the next call.
    """
    given = {"per_page": PAGE_SIZE, "exclude_pull_requests": "true", **filters}
    for _ in range(2 if filters else 1):
        if listed := client.get(path, "list recent runs", "actions: read", **given).body["workflow_runs"]:
            break
    return tuple(map(parse.rest_run, listed))


def one(client: Client, run_id: int) -> Run | None:
    try:
        return parse.rest_run(_read(client, run_id))
    except NotFound:
        return None


def _read(client: Client, run_id: int) -> Json:
    return client.get(f"/actions/runs/{run_id}", "read a workflow run", "actions: read").body


def of_workflow(client: Client, need: LatestRuns) -> tuple[Run, ...]:
    return _of_workflow(client, need.workflow)


def on_branch(client: Client, need: BranchRuns) -> tuple[Run, ...]:
    return _of_workflow(client, need.workflow, branch=need.branch)


def dispatched(client: Client, workflow: str) -> tuple[Run, ...]:
    return _of_workflow(client, workflow, event="workflow_dispatch")


def _of_workflow(client: Client, path: str, **filters: Any) -> tuple[Run, ...]:
    try:
        return page(client, f"/actions/workflows/{quote(path.rpartition('/')[2], safe='')}/runs", **filters)
    except NotFound:
        return ()  # workflows that GitHub itself starts have no file


def of_the_queue(client: Client, need: QueueRuns) -> tuple[Run, ...]:
    return page(client, event="merge_group")


def attempt(client: Client, need: RunAttempt) -> Run:
    url = f"/actions/runs/{need.run_id}/attempts/{need.attempt}"
    return parse.rest_run(client.get(url, "read a workflow run", "actions: read").body)


def jobs(client: Client, need: RunJobs) -> tuple[Job, ...]:
    url = f"/actions/runs/{need.run.id}/jobs"
    pages = client.pages(url, "list the jobs of a run", "actions: read", _JOBS_PER_PAGE, filter="all")
    return tuple(parse.rest_job(job, need.run) for page in pages for job in page["jobs"])


def has_ended(client: Client, run_id: int, attempt: int) -> bool:
    """Whether this attempt of the run, or a later one, has ended."""
    run = client.poll(f"/actions/runs/{run_id}", "read a workflow run", "actions: read")
    return bool(run.get("run_attempt", attempt) >= attempt and parse.rest_progress(run).finished)


def attempts(client: Client, head: str, run_ids: Collection[int]) -> dict[int, int]:
    return {run["id"]: run["run_attempt"] for run in _runs_of(client, head, run_ids)}


def run_pulls(client: Client, need: RunPulls) -> dict[int, frozenset[int]]:
    """Map each run to its pull requests in this repository. GitHub also lists those in others."""
    return {
        run["id"]: frozenset(
            pull["number"]
            for pull in run["pull_requests"] or ()
            if pull["base"]["repo"]["id"] == run["repository"]["id"]
        )
        for run in _runs_of(client, need.commit, need.run_ids)
    }


def _runs_of(client: Client, commit: str, run_ids: Collection[int]) -> list[Json]:
    """Return the commit's runs. A filtered list can lack some, so those of `run_ids` are then read one by one."""
    pages = client.pages("/actions/runs", "list the workflow runs", "actions: read", head_sha=commit)
    listed = [run for page in pages for run in page["workflow_runs"]]
    lacking = sorted(set(run_ids) - {run["id"] for run in listed})
    return [*listed, *(_read(client, run_id) for run_id in lacking)]
