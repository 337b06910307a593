import pytest

from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support.stage import UNRELATED_TEST, status, status_comments

RERUN = "rerun-failed-jobs"


@pytest.mark.parametrize("required", [[], ["e2e", "all-green"]])
def test_the_comment_holds_still_while_the_rerun_gets_going(stage, required):
    stage.configure("flaky-checks: e2e")
    stage.main.required_by_ruleset = required
    pull = stage.open_pull()
    run = pull.ci({"e2e": "failure", "unit": "cancelled", "deploy": "skipped", "all-green": "failure"})
    stage.round(pull)
    assert stage.round(pull).writes == []
    run.report({"e2e": "in_progress"})
    assert stage.round(pull).writes == []
    assert stage.take_effects() == ["rerun CI"]


def test_a_rerun_that_passes_is_reported_by_the_next_sweep(stage):
    pull, run = stage.flaky_failure()
    stage.sweep()
    run.report({"e2e": "success"}, minutes=5)
    stage.sweep()
    assert "**Passed on a rerun.**" in status(pull)
    assert stage.take_effects() == ["rerun CI"]


def test_a_second_failure_on_the_same_commit_gets_no_second_rerun(stage):
    pull, run = stage.flaky_failure()
    stage.round(pull)
    run.report({"e2e": UNRELATED_TEST}, minutes=5)
    assert stage.round(pull).ids() == ["rerun.spent"]
    assert stage.take_effects() == ["rerun CI"]


def test_a_new_commit_has_a_new_budget(stage):
    pull, _ = stage.flaky_failure()
    stage.round(pull)
    pull.push()
    pull.ci({"e2e": "failure"})
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI", "rerun CI"]


def test_a_persons_rerun_spends_the_budget(stage):
    pull, run = stage.flaky_failure()
    run.rerun_failed("maintainer")
    run.report({"e2e": UNRELATED_TEST}, minutes=5)
    assert stage.round(pull).ids() == ["rerun.spent"]


@pytest.mark.parametrize("state_lost", [False, True])
def test_a_fresh_run_of_the_same_commit_has_no_new_budget(stage, state_lost):
    pull, run = stage.flaky_failure()
    stage.round(pull)
    run.report({"e2e": UNRELATED_TEST}, minutes=5)
    pull.ci({"e2e": UNRELATED_TEST})
    if state_lost:
        pull.comments.clear()
    assert stage.round(pull).ids() == ["rerun.spent"]
    assert stage.take_effects() == ["rerun CI"]


def test_a_job_that_was_skipped_behind_the_first_failure_keeps_its_own_rerun(stage):
    stage.configure("flaky-checks: [build, e2e]")
    pull = stage.open_pull()
    run = pull.ci({"build": "failure", "e2e": "skipped"})
    stage.round(pull)
    run.report({"build": "success", "e2e": UNRELATED_TEST}, minutes=5)
    stage.round(pull)
    run.report({"e2e": UNRELATED_TEST}, minutes=5)
    assert stage.round(pull).ids() == ["rerun.spent"]
    assert stage.take_effects() == ["rerun CI", "rerun CI"]


def test_a_matrix_job_that_first_exists_in_the_second_attempt_keeps_its_rerun(stage):
    stage.configure("flaky-checks: e2e*")
    pull = stage.open_pull()
    run = pull.ci({"build": "failure"})
    run.rerun_failed("maintainer")
    run.report({"build": "success", "e2e (chrome)": "failure"}, minutes=5)
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI"]


def test_approving_a_run_is_no_rerun(stage):
    stage.configure("flaky-checks: e2e")
    pull = stage.open_pull()
    (run := pull.ci({})).held = "action_required"
    run.rerun_failed("maintainer")
    run.report({"e2e": "failure"}, minutes=5)
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI"]


def test_a_run_cancelled_by_a_newer_head_is_not_rerun(stage):
    stage.configure("flaky-checks: e2e")
    pull = stage.open_pull()
    pull.ci({"e2e": "failure", "unit": "cancelled"})
    pull.push()
    pull.ci({"e2e": "in_progress"})
    result = stage.round(pull)
    assert (result.ids(), result.writes) == (["checks.running"], [])


def test_the_head_is_checked_again_just_before_the_rerun(stage):
    pull, _ = stage.flaky_failure()
    stage.meanwhile("query Comments", pull.push)
    result = stage.round(pull)
    assert (result.code, result.ids()) == (0, ["checks.none"])


def test_a_replaced_run_is_not_rerun(stage):
    pull, _ = stage.flaky_failure()
    pull.ci({"lint": "queued"})
    assert stage.round(pull).ids() == ["checks.running"]


def test_a_rerun_waits_for_the_whole_run_and_keeps_its_budget(stage):
    stage.configure("flaky-checks: x")
    pull = stage.open_pull()
    run = pull.ci({"x": "failure", "y": "in_progress"})
    result = stage.round(pull)
    assert (result.ids(), result.writes) == (["rerun.waiting", "checks.running"], [])
    run.report({"y": "success"})
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI"]


def test_a_403_for_a_run_that_is_already_running_is_no_error(stage):
    pull, run = stage.flaky_failure()
    stage.meanwhile(RERUN, lambda: run.rerun_failed("maintainer"))
    result = stage.round(pull)
    assert (result.code, result.err, result.ids()) == (0, "", ["checks.running"])


def test_a_run_that_github_will_never_rerun_is_asked_for_once(stage):
    pull, _ = stage.flaky_failure()
    stage.when(RERUN, Response(403, {"message": "This workflow run cannot be retried"}))
    assert stage.round(pull).code == 0
    assert stage.round(pull).writes == []
    assert "GitHub refused the rerun:** This workflow run cannot be retried." in status(pull)


def test_a_35_day_old_run_needs_a_fresh_one_and_the_sweep_goes_on(stage):
    old, _ = stage.flaky_failure()
    stage.clock.advance(days=35)
    old.comment("octocat", "Any news?")
    stage.flaky_failure()
    result = stage.sweep()
    assert (result.code, result.ids(old.number)) == (0, ["rerun.too-old"])
    assert "older than 30 days" in status(old)
    assert stage.take_effects() == ["rerun CI"]


def test_flaky_jobs_of_one_run_share_one_rerun_and_each_spends_its_own(stage):
    stage.configure("flaky-checks: e2e*")
    pull = stage.open_pull()
    run = pull.ci({"e2e (1)": "failure", "e2e (2)": "timed_out", "e2e (3)": "cancelled"})
    stage.round(pull)
    run.report({"e2e (1)": "success", "e2e (2)": "success", "e2e (3)": UNRELATED_TEST}, minutes=5)
    assert stage.round(pull).subjects("rerun.spent") == ["CI / e2e (3)"]
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize("gate", ["all-green", "CI result", "ci_ok", "merge-ready"])
def test_a_gate_job_rides_along(stage, gate):
    pull, run = stage.flaky_failure()
    run.report({gate: "failure"}, minutes=0.1)
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI"]


def test_a_long_job_with_a_gates_word_in_its_name_does_not(stage):
    pull, run = stage.flaky_failure()
    run.report({"test (status-service)": "failure"}, minutes=17)
    assert "rerun.other-failure" in stage.round(pull).ids()


def test_a_real_failure_in_the_same_run_holds_the_rerun_back(stage):
    stage.configure("flaky-checks: e2e")
    pull = stage.open_pull()
    pull.ci({"e2e": "failure", "unit": "failure"}, minutes=3)
    assert stage.round(pull).decision("rerun.other-failure")["facts"]["others"] == ["CI / unit"]


def test_a_real_failure_in_another_run_does_not(stage):
    pull, _ = stage.flaky_failure()
    pull.ci({"docs": "failure"}, workflow="Docs", minutes=1)
    stage.sweep("--flaky-checks", "ci / E2E")
    assert stage.take_effects() == ["rerun CI"]


def test_a_run_that_a_person_cancelled_is_left_alone(stage):
    stage.configure("flaky-checks: e2e")
    pull = stage.open_pull()
    pull.ci({"e2e": "cancelled"})
    assert stage.round(pull).ids() == ["checks.cancelled"]
    assert status_comments(pull) == []


@pytest.mark.parametrize("state_lost", [False, True])
def test_an_app_re_requests_its_own_check_once(stage, state_lost):
    stage.configure("flaky-checks: build")
    stage.sign_in("acme-ci[bot]")
    pull = stage.open_pull()
    suite = pull.outside_ci("acme-ci", {"build": "failure"})
    assert stage.round(pull).ids() == ["rerun.running"]
    assert stage.round(pull).writes == []
    suite.report({"build": "failure"}, minutes=5)
    if state_lost:
        pull.comments.clear()
    assert stage.round(pull).decision("check.failed")["facts"]["used"] == 1
    assert stage.take_effects() == ["rerequest build"]


def test_an_unconfirmed_re_request_is_found_when_the_app_reuses_its_check_run(stage):
    stage.configure("flaky-checks: build")
    stage.sign_in("acme-ci[bot]")
    pull = stage.open_pull()
    suite = pull.outside_ci("acme-ci", {"build": "failure"})
    stage.when("/rerequest", Fault.ERROR_AFTER)
    stage.round(pull)
    suite.jobs["build"].status = "in_progress"
    suite.report({"build": "failure"}, minutes=6)
    stage.round(pull)
    assert (len(suite.history), stage.take_effects()) == (1, ["rerequest build"])


@pytest.mark.parametrize(("login", "asked"), [("github-actions[bot]", 0), ("other-app[bot]", 1)])
def test_a_token_that_may_not_re_request_says_so(stage, login, asked):
    stage.configure("flaky-checks: build")
    stage.sign_in(login)
    pull = stage.open_pull()
    pull.outside_ci("acme-ci", {"build": "failure"})
    results = [stage.round(pull), stage.round(pull)]
    assert [result.code for result in results] == [0, 0]
    assert sum("rerequest" in write for result in results for write in result.writes) == asked
    assert "only the app" in status(pull)


def test_a_commit_status_has_no_rerun_call(stage):
    stage.configure("flaky-checks: ci/*")
    pull = stage.open_pull()
    pull.set_status("ci/jenkins", "error")
    stage.round(pull)
    assert "a commit status has no rerun" in status(pull)
