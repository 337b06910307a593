"""Which checks count: each case is one in which a name, or the newest result, misleads."""

import pytest

from tests.support.stage import INFRA, TYPE_ERROR


@pytest.fixture(params=[False, True], ids=["last attempt listed", "all attempts listed"], autouse=True)
def listing(request, stage):
    stage.quirks.lists_earlier_attempts = request.param


def two_legs(stage, first):
    pull = stage.open_pull()
    run = pull.ci({"linux": first}, shared_name="test")
    run.report({"macos": "success"}, minutes=2)
    return pull, run


def test_a_leg_that_fails_does_not_vanish_behind_its_namesake(stage):
    pull, _ = two_legs(stage, TYPE_ERROR)
    assert "Incompatible return" in stage.round(pull).decision("check.failed")["facts"]["cause"]


@pytest.mark.parametrize(("again", "expected"), [("success", "checks.passed"), (INFRA, "rerun.spent")])
def test_it_gets_its_one_rerun(stage, again, expected):
    pull, run = two_legs(stage, INFRA)
    stage.round(pull)
    run.report({"linux": again}, minutes=3)
    assert (stage.round(pull).ids(), stage.take_effects()) == ([expected], ["rerun CI"])


def test_namesakes_that_run_in_turn_in_a_rerun_both_count(stage):
    pull = stage.open_pull()
    run = pull.ci({"linux": TYPE_ERROR, "macos": TYPE_ERROR}, shared_name="test")
    run.rerun_failed("maintainer")
    run.report({"linux": TYPE_ERROR}, minutes=3)
    run.report({"macos": "success"}, minutes=3)
    assert stage.round(pull).ids() == ["check.failed"]


def test_a_job_that_a_rerun_only_carried_over_keeps_its_own_rerun(stage):
    pull = stage.open_pull()
    run = pull.ci({"lint": TYPE_ERROR, "unit": INFRA})
    run.rerun_failed("maintainer", only="lint")
    run.report({"lint": "success"}, minutes=1)
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize(
    ("name", "skipped_as"), [("unit", "unit"), ("unit (3.12)", "unit"), ("unit on mac", "unit on ${{ matrix.os }}")]
)
def test_a_skip_replaces_neither_a_running_job_nor_its_failure(stage, name, skipped_as):
    pull = stage.requested(False)
    first = pull.ci({name: "in_progress"})
    pull.ci({skipped_as: "skipped"}, minutes=0)
    assert (stage.notices_of_a_sweep(), stage.sweep().ids()) == ([], ["checks.running"])
    first.report({name: TYPE_ERROR}, minutes=1)
    assert stage.notices_of_a_sweep() == ["failed"]
    pull.ci({name: "success"})
    assert stage.notices_of_a_sweep() == ["ready"]


@pytest.mark.parametrize(("ending", "expected"), [("cancelled", "checks.passed"), (TYPE_ERROR, "check.failed")])
def test_an_older_run_counts_while_it_runs_and_if_it_then_fails(stage, ending, expected):
    pull = stage.open_pull()
    first = pull.ci({"unit": "in_progress"})
    pull.ci({"unit": "success"})
    assert stage.round(pull).ids() == ["checks.running"]
    first.report({"unit": ending}, minutes=1)
    assert stage.round(pull).ids() == [expected]


@pytest.mark.parametrize(("hidden", "expected"), [(True, "checks.passed"), (False, "check.failed")])
def test_a_run_that_github_starts_counts_only_if_github_shows_it(stage, hidden, expected):
    pull = stage.open_pull()
    pull.ci({"unit": "success"})
    pull.ci({"agent": TYPE_ERROR}, "Copilot code review", "dynamic", hidden=hidden)
    assert stage.sweep().ids() == [expected]


@pytest.mark.parametrize("same_branch", [False, True])
@pytest.mark.parametrize(("ours", "theirs"), [(TYPE_ERROR, "success"), ("success", TYPE_ERROR)])
def test_a_run_for_another_pull_request_of_the_commit_is_not_this_ones(stage, same_branch, ours, theirs):
    pull = stage.open_pull()
    other = stage.open_pull(branch=pull.name if same_branch else "backport", base=stage.add_branch("release"))
    other.commits = pull.commits
    pull.ci({"unit": ours}, pull_numbers=[1])
    other.ci({"unit": theirs}, pull_numbers=[2])
    assert stage.round(pull).ids() == ["checks.passed" if ours == "success" else "check.failed"]


def test_where_nothing_tells_whose_a_run_is_neither_hides_the_other(stage):
    pull = stage.open_pull()
    stage.open_pull(branch=pull.name, base=stage.add_branch("release"))
    for result in (TYPE_ERROR, "success"):
        pull.ci({"unit": result}, pull_numbers=[1, 2])
    assert stage.round(pull).ids() == ["check.failed"]


@pytest.mark.parametrize(("ending", "expected"), [("success", "checks.passed"), ("cancelled", "checks.cancelled")])
def test_a_run_that_has_ended_outranks_its_job(stage, ending, expected):
    pull = stage.open_pull()
    pull.ci({"lint": "success", "unit": "in_progress"}).held = ending
    assert stage.round(pull).ids() == [expected]


def test_coverage_is_not_announced_while_the_tests_run(stage):
    pull = stage.requested({"unit (1)": "success", "unit (2)": "in_progress"})
    pull.set_status("codecov/project", "failure", "41% (-39%) compared to 1a2b3c4")
    assert stage.notices_of_a_sweep() == []
    pull.head.suites[0].report({"unit (2)": "success"}, minutes=2)
    assert stage.notices_of_a_sweep() == ["failed"]


def test_but_it_is_once_another_status_has_been_pending_for_an_hour(stage):
    pull = stage.open_pull()
    pull.set_status("sign-off", "pending")
    pull.set_status("codecov/project", "failure")
    stage.clock.advance(hours=1)
    assert stage.round(pull).subjects("check.failed") == ["codecov/project"]
