"""Runs that flake, and jobs of the Action that keep and use the history."""

from tests.support.stage import UNRELATED_TEST
from tests.support.uploads import job


def flake(stage, result=UNRELATED_TEST, name="unit", on=None, then="success", **facts):
    """A job fails, a person reruns it, and it passes 4 minutes later. Returns the run."""
    branch = on or stage.open_pull(**facts)
    run = branch.ci({name: result}, event="push" if on is stage.main else "pull_request")
    run.rerun_failed("maintainer")
    run.report({name: then}, minutes=4)
    return run


def green_runs(stage, count):
    for _ in range(count):
        stage.main.ci({"docs": "success"}, "Docs", "push", minutes=0.1)


def event(stage, pull):
    payload = {"workflow_run": {"pull_requests": [{"number": pull.number}]}}
    return job(stage, "workflow_run", payload, STEWARD_WAIT_FOR_RERUN="off")


def logs_read(*results):
    return [str(request) for result in results for request in result.requests if str(request).endswith("/logs")]
