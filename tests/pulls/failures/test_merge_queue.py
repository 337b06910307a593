"""A failure in the merge queue is traced to its pull request, and never rerun."""

import pytest

from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, status


def fail_in_the_queue(stage, pull, results):
    """Returns the event that the queue's run raises."""
    run = stage.enqueue(pull).ci(results, event="merge_group")
    named = {"event": run.event, "head_sha": run.sha, "head_branch": run.branch, "pull_requests": []}
    return "workflow_run", {"workflow_run": named}


@pytest.mark.parametrize(
    ("results", "why", "words"),
    [
        ({"unit": INFRA}, "infra", "safe to queue again"),
        ({"unit": TYPE_ERROR}, "clash", "look for a clash"),
        ({"e2e": TYPE_ERROR}, "queue-only", "runs only in the queue"),
        ({"unit": UNRELATED_TEST}, "base", "once that is fixed"),
    ],
)
def test_the_job_its_cause_and_what_to_do_are_told_at_once_and_once(stage, results, why, words):
    stage.connect("webhook")
    stage.main.ci({"unit": UNRELATED_TEST}, event="push")
    pull = stage.requested()
    decision = stage.event(*fail_in_the_queue(stage, pull, results)).decision("merge.queue-failed")
    assert (decision["facts"]["why"], stage.take_notices()) == (why, ["locked merge-queue"])
    assert words in stage.last_notice and words in status(pull)
    assert (stage.take_effects(), "@maintainer" in pull.comments[-1].body) == (["notice"], True)
    pull.leave_merge_queue("failed_checks")
    result = stage.round(pull)
    assert (result.ids()[:2], stage.take_notices()) == (["merge.queue-failed", "merge.dequeued"], [])
    assert "All checks have passed" not in status(pull) and not any("/logs" in str(each) for each in result.requests)


def test_each_time_in_the_queue_is_judged_by_itself(stage):
    pull = stage.requested()
    for _ in range(2):
        fail_in_the_queue(stage, pull, {"unit": INFRA})
        pull.leave_merge_queue("failed_checks")
        assert stage.notices_of_a_sweep() == ["locked merge-queue"] and "Connection reset" in stage.last_notice
        pull.in_merge_queue = True
        assert (stage.notices_of_a_sweep(), stage.sweep().ids()[0]) == ([], "merge.queued")
    assert stage.take_effects() == ["notice", "notice", "minimize"]


def test_a_failure_that_the_queue_does_not_require_is_no_news(stage):
    stage.main.required_by_ruleset = ["unit"]
    pull = stage.requested()
    result = stage.event(*fail_in_the_queue(stage, pull, {"unit": "success", "docs": TYPE_ERROR}))
    assert result.ids() == ["merge.queued", "checks.passed"]


def test_an_outside_cis_failure_is_found_from_the_removal(stage):
    pull = stage.open_pull()
    pull.set_status("ci/build", "success")
    queue = stage.enqueue(pull)
    queue.set_status("ci/build", "failure", "Connection reset by peer")
    pull.leave_merge_queue("failed_checks")
    result = stage.event("status", {"sha": queue.head.sha, "branches": [{"name": queue.name}]})
    assert result.decision("merge.queue-failed")["facts"]["requeue"]
    assert stage.take_effects() == ["notice"]


def test_a_pull_request_that_is_not_requested_gets_the_comment(stage):
    pull = stage.open_pull()
    pull.ci({"unit": "success"})
    fail_in_the_queue(stage, pull, {"unit": INFRA})
    pull.leave_merge_queue("failed_checks")
    stage.round(pull)
    assert ("out of the merge queue" in status(pull), stage.take_effects()) == (True, ["notice"])


def test_a_failure_of_the_rebuilt_group_is_told_too(stage):
    pull = stage.requested()
    for result in (INFRA, TYPE_ERROR):
        fail_in_the_queue(stage, pull, {"unit": result})
        assert stage.notices_of_a_sweep() == ["locked merge-queue"]
    assert stage.take_effects() == ["notice", "notice", "minimize"]


def test_a_lost_runner_is_named(stage):
    pull = stage.open_pull()
    event = fail_in_the_queue(stage, pull, {"unit": "cancelled"})
    job = pull.queue_commit.suites[0].jobs["unit"]
    job.log, job.annotations = None, ["The self-hosted runner lost communication with the server."]
    assert stage.event(*event).decision("merge.queue-failed")["facts"]["why"] == "infra"
    assert stage.take_effects() == ["notice"]


def test_a_sweep_finds_the_failure_of_a_green_pull_request_with_no_state(stage):
    (pull := stage.open_pull()).ci({"unit": "success"})
    fail_in_the_queue(stage, pull, {"unit": INFRA})
    pull.leave_merge_queue("failed_checks")
    assert ("merge.queue-failed" in stage.sweep().ids(), stage.take_effects()) == (True, ["notice"])
