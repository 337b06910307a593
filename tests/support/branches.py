"""Runs on a branch, and the Action's jobs that follow them."""

from tests.support.uploads import job


def push(stage, results, *titles, workflow="CI", branch=None):
    """Merge pull requests, or else push a commit, and run the workflow. A bare result is that of the job `unit`."""
    branch = branch or stage.main
    for title in titles:
        stage.land(stage.open_pull(title))
    if not titles:
        branch.push()
    return branch.ci(results if isinstance(results, dict) else {"unit": results}, workflow, "push")


def night(stage, result):
    stage.clock.advance(hours=24)
    return stage.main.ci({"unit": result}, "Nightly", "schedule")


def event_of(stage, run):
    about = {"id": stage.id + bool(run.fork), "full_name": run.fork or stage.full_name}
    ended = {"path": run.path, "event": run.event, "conclusion": run.conclusion, "pull_requests": []}
    ended |= {"head_branch": run.branch, "head_sha": run.sha, "head_repository": about}
    return {
        "workflow_run": ended,
        "repository": {"id": stage.id, "full_name": stage.full_name, "default_branch": "main"},
    }


def heard(stage, run):
    return job(stage, "workflow_run", event_of(stage, run))


def swept(stage, _run=None):
    return job(stage)


def visible(issue):
    return issue.body.partition("-->\n")[2].partition("<!--")[0]
