import pytest

from tests.support.stage import status


def failing_workflows(stage, pull, *names):
    stage.configure("flaky-checks: e2e")
    return [pull.ci({"e2e": "failure"}, workflow=name, minutes=1) for name in names]


@pytest.mark.parametrize("cap", ["head", "hour"])
@pytest.mark.parametrize("state_lost", [False, True])
def test_a_cap_holds_from_round_to_round(stage, cap, state_lost):
    pull = stage.open_pull()
    failing_workflows(stage, pull, "A", "B", "C")
    stage.round(pull, f"--max-actions-per-{cap}=2")
    if state_lost:
        pull.comments.clear()
    assert stage.round(pull, f"--max-actions-per-{cap}=2").subjects(f"hold.cap-{cap}") == ["C / e2e"]
    assert stage.take_effects() == ["rerun A", "rerun B"]


def test_the_hourly_cap_spans_commits_and_lifts_after_an_hour(stage):
    pull = stage.open_pull()
    failing_workflows(stage, pull, "A")
    stage.round(pull, "--max-actions-per-hour=1")
    pull.push()
    failing_workflows(stage, pull, "B")
    stage.round(pull, "--max-actions-per-hour=1")
    assert "reached `max-actions-per-hour`" in status(pull)
    assert stage.take_effects() == ["rerun A"]
    stage.clock.advance(hours=1)
    stage.round(pull, "--max-actions-per-hour=1")
    assert stage.take_effects() == ["rerun B"]


def test_other_peoples_reruns_do_not_count_against_our_caps(stage):
    pull = stage.open_pull()
    theirs, _ = failing_workflows(stage, pull, "A", "B")
    theirs.rerun_failed("maintainer")
    stage.round(pull, "--max-actions-per-head=1")
    assert stage.take_effects() == ["rerun B"]


@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
def test_the_cap_per_run_spans_pull_requests(stage, flags):
    for _ in range(3):
        stage.flaky_failure()
    result = stage.sweep("--max-actions-per-run=2", *flags)
    assert [len(pull["actions"]) for pull in result.json["pull_requests"]] == [1, 1, 0]
    assert result.ids(3) == ["hold.cap-run"]
    stage.sweep()
    assert stage.take_effects() == ["rerun CI"] * 3


def test_a_racing_run_sees_what_the_other_has_spent(stage):
    pull = stage.open_pull(mergeable="CONFLICTING")
    stage.round(pull)
    failing_workflows(stage, pull, "A", "B")
    stage.meanwhile("PATCH", lambda: stage.round(pull, "--max-actions-per-head=1", "--flaky-checks=B / e2e"))
    stage.round(pull, "--max-actions-per-head=1")
    assert stage.take_effects() == ["rerun B"]
