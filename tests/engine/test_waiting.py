"""A rerun that the workflow's own token asked for raises no event, so the Action waits for it."""

from datetime import timedelta

import pytest

from tests.sandbox.gateway import Fault
from tests.support.stage import INFRA, TYPE_ERROR, status, stored
from tests.support.tools import ROOT
from tests.support.uploads import job

PATH = ".github/workflows/pr-steward.yml"
STARTER = (ROOT / "templates/workflows/pr-steward.yml").read_text("utf-8")
INPUTS = STARTER[STARTER.index("    inputs:") : STARTER.index("\npermissions:")]
RELEASED = STARTER.replace(INPUTS, "")


@pytest.fixture
def flaky(stage):
    stage.files[PATH] = STARTER.encode()
    stage.configure("handoff-on: none")
    pull = stage.open_pull()
    yield pull, pull.ci({"unit": INFRA})
    assert set(stage.take_effects()) <= {"rerun CI"}


def ci_event(stage, pull, **environ):
    return job(stage, "workflow_run", {"workflow_run": {"pull_requests": [{"number": pull.number}]}}, **environ)


def with_its_dispatches(stage, first_job):
    """Run the job, and then each run that it starts. Return the minutes that each took."""
    minutes, next_job = [], first_job
    while next_job:
        began = stage.clock.now
        assert next_job().code == 0
        minutes.append((stage.clock.now - began) / timedelta(minutes=1))
        inputs = stage.dispatches.pop() if stage.dispatches else None
        next_job = inputs is not None and (lambda inputs=inputs: job(stage, "workflow_dispatch", {"inputs": inputs}))
    return minutes


@pytest.mark.parametrize("workflow", [STARTER, RELEASED], ids=["starter", "released"])
@pytest.mark.parametrize("lasts", [0.2, 7, 12.6, 55])
def test_the_result_is_acted_on_within_two_minutes_with_no_event(stage, flaky, workflow, lasts):
    pull, run = flaky
    stage.files[PATH] = workflow.encode()
    stage.clock.later(lambda: run.report({"unit": "success"}), minutes=lasts)
    minutes = with_its_dispatches(stage, lambda: ci_event(stage, pull))
    assert "Passed on a rerun" in status(pull)
    assert (sum(minutes) < lasts + 2, max(minutes) < 13) == (True, True)


def test_waiting_uses_no_quota_and_the_report_has_all_rounds(stage, flaky):
    pull, run = flaky
    stage.clock.later(lambda: run.report({"unit": TYPE_ERROR}), minutes=11)
    result = ci_event(stage, pull)
    polls = sum(response.status == 304 for _, response in stage.gateway.served)
    assert (polls >= 25, stage.gateway.quota.used["core"] < 15) == (True, True)
    assert (result.ids(), result.outputs["actions"], len(result.pull()["actions"])) == (["check.failed"], "1", 1)


def test_everything_is_stored_before_the_wait(stage, flaky):
    pull, run = flaky
    seen = []
    stage.clock.later(lambda: (seen.append(stored(pull).ledger[0].outcome), run.report({"unit": "success"})), minutes=1)
    ci_event(stage, pull)
    assert seen == ["done"]


@pytest.mark.parametrize("ends_it", [lambda pull: pull.push(), lambda pull: pull.close()], ids=["push", "close"])
def test_the_wait_stops_when_the_head_moves(stage, flaky, ends_it):
    stage.clock.later(lambda: ends_it(flaky[0]), minutes=3)
    (minutes,) = with_its_dispatches(stage, lambda: ci_event(stage, flaky[0]))
    assert minutes < 5


def test_it_gives_up_after_its_limit_and_says_that_the_rerun_never_started(stage, flaky):
    minutes = with_its_dispatches(stage, lambda: ci_event(stage, flaky[0]))
    assert (60 <= sum(minutes) < 62, "still waits for a runner" in status(flaky[0])) == (True, True)


def test_another_workflows_failure_is_not_held_up_by_the_wait(stage, flaky):
    pull, _ = flaky
    lint = pull.ci({"lint": "in_progress"}, "Lint", minutes=0)
    seen = []
    stage.clock.later(lambda: lint.report({"lint": TYPE_ERROR}), minutes=2)
    stage.clock.later(lambda: (seen.append("Lint / lint" in status(pull)), pull.close()), minutes=3.1)
    ci_event(stage, pull)
    assert seen == [True]


def test_a_log_that_comes_late_and_a_server_error_are_waited_out(stage, flaky):
    pull, run = flaky

    def fail_without_a_log():
        run.report({"unit": TYPE_ERROR})
        run.jobs["unit"].log = None
        stage.when(f"/actions/runs/{run.id}", Fault.ERROR_BEFORE)

    stage.clock.later(fail_without_a_log, minutes=2)
    stage.clock.later(lambda: setattr(run.jobs["unit"], "log", TYPE_ERROR.log), minutes=3.5)
    assert ci_event(stage, pull).decision("check.failed")["facts"]["why"] == "deterministic"


@pytest.mark.parametrize("event", ["pull_request", "schedule"])
def test_a_job_that_shows_as_a_check_or_sweeps_hands_the_wait_on_at_once(stage, flaky, event):
    pull, run = flaky
    stage.clock.later(lambda: run.report({"unit": "success"}), minutes=5)
    minutes = with_its_dispatches(stage, lambda: job(stage, event, {"pull_request": {"number": pull.number}}))
    assert (len(minutes), minutes[0] < 0.5, "Passed on a rerun" in status(pull)) == (2, True, True)


def test_work_for_a_later_job_is_not_kept_waiting(stage, flaky):
    pull, _ = flaky
    pull.ci({"lint": TYPE_ERROR}, "Lint")
    pull.labels.append("steward")
    began = stage.clock.now
    assert ci_event(stage, pull, STEWARD_HANDOFF_ON="failure").outputs["needs-attention"] == "true"
    assert (stage.clock.now - began < timedelta(minutes=1), stage.dispatches) == (True, [{"follow": "1"}])
    stage.take_effects()


ONE_GROUP = (
    STARTER[: STARTER.index("      group: >-")] + "      group: all\n" + STARTER[STARTER.index("    permissions:") :]
)


@pytest.mark.parametrize(
    ("workflow", "environ"),
    [
        (STARTER, {"STEWARD_WAIT_FOR_RERUN": "off"}),
        (STARTER, {"STEWARD_STATE": "artifact"}),
        (STARTER, {"STEWARD_DRY_RUN": "true"}),
        (STARTER, {"app": "steward[bot]"}),
        (ONE_GROUP, {}),
    ],
    ids=["off", "artifact", "dry run", "app", "one group"],
)
def test_nobody_waits(stage, flaky, workflow, environ):
    stage.files[PATH] = workflow.encode()
    if "app" in environ:
        stage.sign_in(environ["app"])
    (minutes,) = with_its_dispatches(stage, lambda: ci_event(stage, flaky[0], **environ))
    assert minutes < 0.5


@pytest.mark.parametrize(
    "workflow",
    [RELEASED.replace("  workflow_dispatch:\n", ""), f"{STARTER}  deploy:\n    steps: [run: ./deploy.sh]\n"],
    ids=["no trigger", "a job of the user's"],
)
def test_a_workflow_is_not_started_if_it_cannot_be_or_would_do_more(stage, flaky, workflow):
    stage.files[PATH] = workflow.encode()
    assert len(with_its_dispatches(stage, lambda: ci_event(stage, flaky[0]))) == 1


def test_a_shorter_timeout_is_kept(stage, flaky):
    stage.files[PATH] = STARTER.replace("timeout-minutes: 15", "timeout-minutes: 8").encode()
    assert max(with_its_dispatches(stage, lambda: ci_event(stage, flaky[0]))) < 6


def test_of_two_dispatched_sweeps_only_the_later_one_goes_on(stage, flaky):
    stage.files[PATH] = RELEASED.encode()
    stage.sweep()
    earlier = stage.artifacts.run("workflow_dispatch")
    stage.artifacts.run("workflow_dispatch").report({"steward": "in_progress"})
    job(stage, "workflow_dispatch", run=earlier)
    assert stage.dispatches == []


def test_an_event_that_only_finds_a_rerun_under_way_does_not_wait_too(stage, flaky):
    stage.sweep()
    (minutes,) = with_its_dispatches(stage, lambda: ci_event(stage, flaky[0]))
    assert minutes < 0.5
