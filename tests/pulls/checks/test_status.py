import pytest

from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support.stage import status, status_comments


def test_a_head_with_no_checks_yet_is_waiting(stage):
    pull = stage.open_pull()
    stage.clock.advance(seconds=5)
    result = stage.round(pull)
    assert (result.code, result.ids(), result.writes) == (0, ["checks.none"], [])


@pytest.mark.parametrize("sweeping", [False, True])
@pytest.mark.parametrize(("results", "expected"), [(None, "checks.none"), ({"unit": "queued"}, "checks.running")])
def test_only_the_head_commit_is_judged_while_the_commit_list_lags(stage, sweeping, results, expected):
    pull = stage.open_pull()
    pull.ci({"unit": "success"})
    pull.push()
    pull.commit_list_lags = True
    if results:
        pull.ci(results)
    assert (stage.sweep() if sweeping else stage.round(pull)).ids() == [expected]


def test_every_page_of_checks_and_suites_is_read(stage):
    pull = stage.open_pull()
    for index in range(120):
        pull.ci({"a": "success", "b": "success"}, workflow=f"W{index}", minutes=0)
    pull.ci({}, workflow="Last").held = "action_required"
    pull.set_status("ci/last", "failure")
    result = stage.round(pull)
    assert (result.subjects("check.failed"), result.subjects("checks.awaiting-person")) == (["ci/last"], ["Last"])


def test_only_the_newest_of_each_check_counts(stage):
    pull = stage.open_pull()
    pull.ci({"test (${{ matrix.os }})": "cancelled", "lint": "failure"})
    run = pull.ci({"test (linux)": "failure", "lint": "success"})
    run.rerun_failed("maintainer")
    run.report({"test (linux)": "success"})
    assert stage.sweep().ids() == ["checks.passed"]


@pytest.mark.parametrize("other", [{"workflow": "Nightly"}, {"event": "push"}])
def test_a_job_of_the_same_name_elsewhere_is_another_check(stage, other):
    pull = stage.open_pull()
    pull.ci({"test": "failure"}, minutes=1)
    pull.ci({"test": "success"}, **other)
    assert stage.round(pull).subjects("check.failed") == ["CI / test"]


def test_a_manual_run_on_the_head_is_not_one_of_its_checks(stage):
    stage.configure("flaky-checks: e2e*")
    pull = stage.open_pull()
    pull.ci({"unit": "success"})
    pull.ci({"e2e-staging": "failure"}, workflow="Deploy", event="workflow_dispatch")
    assert stage.sweep().ids() == ["checks.passed"]


def test_our_own_check_alone_is_not_green(stage):
    stage.open_pull().ci({"steward": "success"}, workflow="PR Steward")
    assert stage.sweep().ids() == ["checks.none"]


def test_our_own_checks_are_left_out_by_path_not_by_name(stage):
    own = {"GITHUB_WORKFLOW_REF": f"{stage.full_name}/.github/workflows/bot.yml@refs/pull/1/merge"}
    stage.main.required_by_ruleset = ["steward"]
    pull = stage.open_pull()
    pull.ci({"steward": "in_progress"}, workflow="Bot", minutes=20)
    pull.ci({"unit": "success"})
    assert stage.round(pull, **own).ids() == ["checks.passed"]
    pull.ci({"steward": "failure"}, workflow="Theirs", minutes=0)
    assert stage.round(pull, **own).subjects("check.failed") == ["Theirs / steward"]
    stage.go_local()
    assert stage.round(pull).writes == []


@pytest.mark.parametrize("source", ["required_by_ruleset", "required_by_protection"])
def test_a_required_check_is_missing_once_the_grace_time_is_over(stage, source):
    setattr(stage.main, source, ["lint", "e2e"])
    pull = stage.open_pull()
    pull.ci({"lint": "success"}, minutes=9)
    assert stage.sweep().ids() == ["checks.expected"]
    assert status_comments(pull) == []
    stage.clock.advance(minutes=1)
    assert stage.sweep().ids() == ["checks.missing"]
    assert "has not reported** since the push at 2026-12-01 09:00 UTC." in status(pull)


def test_a_required_check_is_not_missing_while_a_workflow_may_still_report_it(stage):
    stage.main.required_by_ruleset = ["gate"]
    pull = stage.open_pull()
    pull.ci({"matrix": "in_progress"}, minutes=40)
    assert stage.round(pull).ids() == ["checks.running"]
    pull.head.suites[0].report({"matrix": "success"})
    assert stage.round(pull).ids() == ["checks.missing"]


@pytest.mark.parametrize("activity_readable", [True, False])
def test_the_grace_time_runs_from_the_push_when_no_check_dates_it(stage, activity_readable):
    stage.main.required_by_ruleset = ["e2e"]
    pull = stage.open_pull()
    stage.clock.advance(days=1)
    pull.push()
    if not activity_readable:
        stage.when("/activity", Fault.REFUSED, times=9)
    assert stage.round(pull).ids() == ["checks.expected"]
    stage.clock.advance(minutes=10)
    assert stage.round(pull).ids() == ["checks.missing"]
    assert stage.round(pull).writes == []


def test_a_force_push_to_an_old_commit_starts_the_grace_time_anew(stage):
    stage.main.required_by_ruleset = ["e2e"]
    pull = stage.open_pull()
    pull.ci({"lint": "success"}, minutes=60)
    pull.head.forced, pull.head.pushed_at = True, stage.clock.now
    assert stage.round(pull).ids() == ["checks.expected"]


@pytest.mark.parametrize("conclusion", ["skipped", "neutral"])
def test_a_skipped_required_check_is_satisfied_and_listed(stage, conclusion):
    stage.main.required_by_ruleset = ["e2e"]
    pull = stage.open_pull(review_decision="REVIEW_REQUIRED")
    pull.ci({"e2e": conclusion}, minutes=20)
    result = stage.round(pull)
    assert result.ids() == ["merge.blocked", "checks.passed", "checks.skipped"]
    assert (result.subjects("checks.skipped"), result.writes) == (["CI / e2e"], [])


@pytest.mark.parametrize("unreadable", ["branches/main", "rules/branches", "widgets/branches"])
def test_required_checks_that_cannot_be_read_are_unknown_not_none(stage, unreadable):
    pull = stage.open_pull(mergeable="UNKNOWN")
    pull.ci({"lint": "success"})
    stage.when(unreadable, Fault.REFUSED, times=2)
    result = stage.round(pull)
    assert (result.code, result.ids()) == (0, ["checks.required-unknown"])


def test_a_plan_without_rulesets_has_none(stage):
    pull = stage.open_pull(mergeable="UNKNOWN")
    pull.ci({"lint": "success"})
    stage.when("rules/", Response(403, {"message": "Upgrade to GitHub Pro to enable this feature."}))
    assert stage.round(pull).ids() == ["checks.passed"]


def test_a_check_from_the_wrong_app_does_not_meet_a_requirement(stage):
    pull = stage.open_pull(mergeable="UNKNOWN")
    pull.ci({"scan": "success"}, minutes=20)
    parameters = {"required_status_checks": [{"context": "scan", "integration_id": 7}]}
    stage.when("rules/", Response(200, [{"type": "required_status_checks", "parameters": parameters}]))
    assert stage.round(pull).subjects("checks.missing") == ["scan"]


def test_a_run_awaiting_approval_waits_for_a_person(stage):
    stage.configure("flaky-checks: '*'")
    pull = stage.open_pull()
    pull.set_status("license/cla", "success")
    pull.ci({}, minutes=30).held = "action_required"
    assert stage.sweep().ids() == ["checks.awaiting-person"]


def test_a_workflow_that_failed_to_start_is_named(stage):
    pull = stage.open_pull()
    pull.ci({}).held = "startup_failure"
    assert stage.round(pull).ids() == ["run.failed"]


def test_unknown_mergeability_is_no_news(stage):
    pull = stage.open_pull(mergeable="CONFLICTING")
    stage.round(pull)
    assert "This branch conflicts with `main`" in status(pull)
    pull.mergeable = "UNKNOWN"
    assert stage.round(pull).writes == []
    pull.mergeable = "MERGEABLE"
    stage.round(pull)
    assert "conflicts" not in status(pull)


def test_a_pull_request_that_stays_unknown_does_not_hold_up_the_next(stage):
    unknown, conflicting = stage.open_pull(mergeable="UNKNOWN"), stage.open_pull(mergeable="CONFLICTING")
    assert stage.sweep().ids(conflicting.number)[0] == "merge.conflict"
    assert (len(unknown.comments), len(conflicting.comments)) == (0, 1)


def test_behind_base_is_seen_but_starts_no_comment(stage):
    pull = stage.open_pull(behind=True)
    pull.ci({"lint": "success"})
    result = stage.sweep()
    assert (result.ids(), result.writes) == (["merge.behind", "checks.passed"], [])
