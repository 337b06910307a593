from datetime import timedelta

import pytest

from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.settings.rules import TRIGGERS
from tests.sandbox.gateway import Fault, Killed
from tests.support.stage import INFRA, bring_about, status, status_comments

RETEST = "comment /retest"


def prow(stage, rule="", checks=("ci/prow/unit",), **facts):
    stage.configure(f"rules: {{on: failed, match: ci/prow/*, act: comment(/retest), {rule}}}")
    pull = stage.open_pull(**facts)
    fail(pull, *checks)
    return pull


def fail(pull, *names, description=None):
    pull.clock.advance(minutes=7)
    for name in names or ("ci/prow/unit",):
        pull.set_status(name, "failure", description)


@pytest.mark.parametrize("trigger", TRIGGERS)
def test_each_trigger_comments_once_its_condition_has_held(stage, trigger):
    stage.configure(f"rules: {{on: {trigger}, act: comment(/retest), after: 15m}}")
    pull = bring_about(trigger, stage)
    stage.sweep()
    stage.clock.advance(minutes=14)
    assert "2026-12-01 09:15 UTC, rule 1 posts '/retest'" in stage.cli("sweep").out
    assert bool(status_comments(pull)) == (trigger != "stale-pending")
    stage.clock.advance(minutes=1)
    stage.sweep()
    assert stage.take_effects() == [RETEST]
    assert stage.sweep().writes == []
    assert "Posted `/retest`" in status(pull)
    stage.clock.advance(hours=3)
    assert ("rule.unheeded" if trigger == "failed" else "rule.spent") in stage.sweep().ids()


def test_a_comment_that_the_ci_ignores_is_not_waited_on_for_good(stage):
    pull = prow(stage, "max-per-head: 2")
    pull.labels.append("steward")
    stage.environ["STEWARD_NOTIFY_ON"] = "locked"
    assert (stage.notices_of_a_sweep(), stage.take_effects()) == ([], [RETEST])
    stage.clock.advance(minutes=119)
    assert stage.notices_of_a_sweep() == []
    assert "Waiting for the result" in status(pull)
    stage.clock.advance(minutes=1)
    assert [stage.notices_of_a_sweep(), stage.notices_of_a_sweep()] == [["locked rule-budget"], []]
    assert "in the 2 hours since rule 1 posted `/retest`" in status(pull)


@pytest.mark.parametrize("state_lost", [False, True])
@pytest.mark.parametrize("trigger", TRIGGERS[1:])
def test_a_repeat_needs_another_after(stage, trigger, state_lost):
    stage.configure(f"rules: {{on: {trigger}, act: comment(/retest), after: 20m, max-per-head: 2}}")
    pull = bring_about(trigger, stage)
    posted = []
    for minute in range(0, 120, 11):
        stage.sweep()
        if stage.take_effects():
            posted.append(minute)
            if state_lost:
                pull.comments.remove(status_comments(pull)[0])
        stage.clock.advance(minutes=11)
    assert posted == ([22, 55] if state_lost and trigger in ("conflict", "behind") else [22, 44])


@pytest.mark.parametrize("state_lost", [False, True])
def test_a_repeat_needs_a_new_failure_and_a_new_push_grants_a_new_budget(stage, state_lost):
    pull = prow(stage, "maxPerHead: 2")
    for expected in ([RETEST], [RETEST], []):
        stage.round(pull)
        stage.clock.advance(hours=1)
        if state_lost:
            pull.comments.remove(status_comments(pull)[0])
        stage.round(pull)
        assert stage.take_effects() == expected
        fail(pull)
    assert "rule 1 did not help" in status(pull)
    pull.push()
    fail(pull)
    stage.round(pull)
    assert stage.take_effects() == [RETEST]


@pytest.mark.parametrize(
    "edited",
    [
        "[{on: failed, act: comment(/b)}, {on: failed, match: ci/*, act: comment(/a)}]",
        "[{on: failed, match: '*unit', act: comment(/new), after: 1m}]",
        "[{on: conflict, act: comment(/c)}, {on: failed, match: ci/*, act: comment(/a)}]",
    ],
)
def test_editing_or_reordering_rules_grants_no_fresh_budget(stage, edited):
    pull = prow(stage)
    stage.configure("rules: [{on: failed, match: ci/*, act: comment(/a)}, {on: failed, act: comment(/b)}]")
    stage.round(pull)
    fail(pull)
    stage.configure(f"rules: {edited}")
    assert stage.round(pull).ids() == ["rule.spent"]
    assert stage.take_effects() == ["comment /a"]


def test_rules_for_different_summaries_have_a_budget_each(stage):
    pull = prow(stage, checks=["other"])
    stage.configure(
        "rules: [{on: failed, summary: Evicted, act: comment(/a)}, {on: failed, summary: /^quota/, act: comment(/b)}]"
    )
    for description in ("1 test failed", "Pod was evicted.", "Quota exceeded", "evicted"):
        fail(pull, description=description)
        stage.round(pull)
    assert stage.take_effects() == ["comment /a", "comment /b"]


def test_checks_that_want_the_same_body_get_one_comment_and_a_later_one_gets_its_own(stage):
    pull = prow(stage, checks=["ci/prow/a", "ci/prow/b"])
    stage.round(pull)
    assert "Posted `/retest` for `ci/prow/a` and `ci/prow/b`, by rule 1." in status(pull)
    fail(pull, "ci/prow/a", "ci/prow/b")
    assert stage.round(pull).subjects("rule.spent") == ["ci/prow/a", "ci/prow/b"]
    assert stage.take_effects() == [RETEST]
    fail(pull, "ci/prow/c")
    stage.round(pull)
    assert stage.take_effects() == [RETEST]


@pytest.mark.parametrize("author", ["maintainer", WORKFLOW_BOT])
def test_a_writers_or_an_older_watchs_comment_counts_as_done_and_spends(stage, author):
    stage.sign_in("new-app[bot]")
    pull = prow(stage)
    pull.comment(author, "/retest\r\n")
    assert stage.round(pull).ids() == ["rule.done"]
    fail(pull)
    assert stage.round(pull).ids() == ["rule.spent"]


@pytest.mark.parametrize(
    ("author", "body"), [("stranger", "/retest"), ("x[bot]", "/retest"), ("maintainer", "> /retest")]
)
def test_a_strangers_comment_or_a_quote_does_not_count(stage, author, body):
    pull = prow(stage)
    pull.comment(author, body)
    stage.round(pull)
    assert stage.take_effects() == [RETEST]


def test_a_comment_from_before_the_failure_does_not_count(stage):
    pull = prow(stage)
    pull.comment("maintainer", "/retest")
    fail(pull)
    stage.round(pull)
    assert stage.take_effects() == [RETEST]


def test_a_comment_that_a_writer_posts_during_our_claim_counts(stage):
    pull = prow(stage)
    stage.meanwhile("query Comments", lambda: pull.comment("maintainer", "/retest"))
    assert stage.round(pull).ids() == ["rule.done"]


def test_a_permission_that_cannot_be_read_holds_the_comment_back(stage):
    pull = prow(stage)
    pull.comment("maintainer", "/retest")
    stage.when("/permission", Fault.REFUSED)
    assert stage.round(pull).ids() == ["rule.unverified"]


@pytest.mark.parametrize(
    ("rule", "facts"),
    [
        ("labels: [ci-retry]", {"labels": ["CI-Retry"]}),
        ("authors: renovate", {"author": "renovate[bot]"}),
        ("base: rel/*", {}),
    ],
)
def test_filters_on_the_pull_request(stage, rule, facts):
    assert stage.round(prow(stage, rule)).ids() == ["check.failed"]
    stage.round(prow(stage, rule, base=stage.add_branch("rel/2"), **facts))
    assert stage.take_effects() == [RETEST]


def test_a_rule_decides_ahead_of_the_built_in_rerun_and_reads_no_log(stage):
    stage.configure("flaky-checks: e2e\nrules: {on: failed, match: CI / e2e, act: comment(/retest)}")
    pull, run = stage.flaky_failure()
    requests = stage.round(pull).requests
    run.report({"e2e": "failure"}, minutes=5)
    requests += stage.round(pull).requests
    assert stage.take_effects() == [RETEST]
    assert not any("/logs" in str(request) for request in requests)


@pytest.mark.parametrize("state_lost", [False, True])
def test_a_rule_reruns_a_failed_job_as_often_as_it_says(stage, state_lost):
    stage.configure("rules: {on: failed, match: e2e, act: rerun, max-per-head: 2, after: 2m}")
    pull, run = stage.flaky_failure()
    for _ in range(2):
        assert stage.round(pull).ids() == ["rule.waiting"]
        stage.clock.advance(minutes=2)
        stage.round(pull)
        assert stage.round(pull).writes == []
        run.report({"e2e": "failure"}, minutes=5)
        if state_lost:
            pull.comments.clear()
    assert stage.round(pull).ids() == ["rule.spent"]
    assert stage.take_effects() == ["rerun CI", "rerun CI"]


def test_a_rule_reruns_its_own_job_alone_beside_a_real_failure(stage):
    stage.configure("rules: {on: failed, match: e2e, act: rerun}")
    pull = stage.open_pull()
    pull.ci({"e2e": "failure", "unit": "failure"}, minutes=2)
    assert stage.round(pull).ids() == ["check.failed", "rerun.running"]
    assert stage.take_effects() == ["rerun CI / e2e"]


def hanging(stage, rule=""):
    stage.configure(f"rules: {{on: stale-pending, act: rerun, after: 30m, {rule}}}")
    pull = stage.open_pull()
    return pull, pull.ci({"lint": "success", "unit": "queued"}, minutes=0)


def test_a_hanging_run_is_cancelled_and_rerun_as_one_action(stage):
    pull, _ = hanging(stage, "max-per-head: 2")
    for expected in (["cancel CI", "rerun CI"], ["cancel CI", "rerun CI"], []):
        stage.clock.advance(minutes=29)
        stage.round(pull)
        assert stage.take_effects() == []
        stage.clock.advance(minutes=1)
        stage.round(pull, "--max-actions-per-run=1")
        assert stage.take_effects() == expected
    assert "Cancelled the run of `CI / unit`, by rule 1." in status(pull)


@pytest.mark.parametrize("crash", [False, True])
def test_the_rerun_follows_a_slow_cancel_even_after_a_crash_and_without_its_rule(stage, crash):
    pull, _ = hanging(stage)
    stage.quirks.cancel_takes = timedelta(minutes=2)
    stage.clock.advance(minutes=30)
    if crash:
        stage.when("/cancel", Fault.KILLED_AFTER)
        with pytest.raises(Killed):
            stage.round(pull)
    assert stage.round(pull).ids() == ["rerun.cancelling"]
    stage.configure("")
    stage.clock.advance(minutes=2)
    stage.sweep()
    assert stage.take_effects() == ["cancel CI", "rerun CI"]


@pytest.mark.parametrize("moment", ["query Comments", "/cancel"])
def test_a_run_that_ends_by_itself_in_time_is_neither_cancelled_nor_rerun(stage, moment):
    pull, run = hanging(stage)
    stage.clock.advance(minutes=30)
    stage.meanwhile(moment, lambda: run.report({"unit": "success"}))
    result = stage.round(pull)
    assert (result.code, result.ids()) == (0, ["checks.passed"])


def test_a_rerun_for_a_failure_does_not_spend_the_rule_for_hanging(stage):
    pull, run = hanging(stage)
    run.report({"unit": INFRA})
    stage.round(pull)
    stage.clock.advance(minutes=31)
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI", "cancel CI", "rerun CI"]


def test_a_writers_comment_from_long_before_a_conflict_does_not_count(stage):
    stage.configure("rules: {on: conflict, act: comment(/retest)}")
    pull = bring_about("conflict", stage)
    pull.comment("maintainer", "/retest")
    stage.clock.advance(hours=20)
    stage.round(pull)
    assert stage.take_effects() == [RETEST]


def test_a_run_too_old_to_rerun_is_not_cancelled(stage):
    pull, _ = hanging(stage)
    stage.clock.advance(days=31)
    assert stage.round(pull).ids()[0] == "rerun.too-old"


@pytest.mark.parametrize(("act", "effects"), [("comment(/retest)", [RETEST]), ("rerun", [])])
def test_a_status_pending_for_three_hours(stage, act, effects):
    stage.configure(f"rules: {{on: stale-pending, after: 1h, act: {act}}}")
    pull = stage.open_pull()
    pull.set_status("ci/jenkins", "pending")
    for _ in range(3):
        stage.clock.advance(hours=3)
        assert stage.sweep().code == 0
    assert stage.take_effects() == effects
    assert ("add a rule with `act: comment(...)`" in status(pull)) == (act == "rerun")


def test_no_rule_fires_for_a_gate_whose_matrix_is_still_running(stage):
    stage.configure("rules: {on: missing, act: comment(/test gate)}")
    stage.main.required_by_ruleset = ["gate"]
    stage.open_pull().ci({"matrix": "in_progress"}, minutes=40)
    assert stage.sweep().writes == []


def test_a_remembered_conflict_is_not_acted_on_while_github_is_unsure(stage):
    stage.configure("rules: {on: conflict, act: comment(/rebase), after: 5m}")
    pull = bring_about("conflict", stage)
    stage.sweep()
    pull.mergeable = "UNKNOWN"
    stage.clock.advance(minutes=6)
    assert stage.sweep().writes == []


@pytest.mark.parametrize(
    ("facts", "flags", "reason"),
    [
        ({"locked": True}, [], "hold.locked"),
        ({"locked": True}, ["--state=file"], "hold.locked"),
        ({"fork": True}, ["--forks=skip"], "skip.fork"),
        ({}, ["--max-actions-per-head=0"], "hold.cap-head"),
    ],
)
def test_the_limits_apply_to_rules(stage, facts, flags, reason):
    assert stage.round(prow(stage, **facts), *flags).ids() == [reason]


def test_lost_state_does_not_lift_the_caps(stage):
    pull = prow(stage, "max-per-head: 5")
    stage.round(pull)
    pull.comments.remove(status_comments(pull)[0])
    fail(pull)
    assert stage.round(pull, "--max-actions-per-head=1").ids() == ["hold.cap-head"]
    assert stage.take_effects() == [RETEST]


def test_a_failed_post_stops_the_rest(stage):
    pull = prow(stage, mergeable="CONFLICTING")
    stage.configure("rules: [{on: failed, act: comment(/a)}, {on: conflict, act: comment(/b)}]")
    stage.when("POST /repos/octo-org/widgets/issues", Fault.REFUSED, skip=1)
    assert (stage.round(pull).code, stage.take_effects()) == (1, [])


@pytest.mark.parametrize("from_a_file", [False, True])
def test_rules_for_one_watch_replace_those_of_the_file(stage, from_a_file):
    pull = prow(stage)
    stage.go_local()
    rules = "- on: failed\r\n  act: comment\r\n  body: |\r\n    /test a\r\n\r\n      /test b\r\n"
    (path := stage.folder / "rules.yml").write_bytes(rules.encode("utf-8-sig"))
    stage.cli("watch", pull.number, "--once", "--rules", path if from_a_file else rules)
    assert stage.take_effects() == ["comment /test a\n\n  /test b\n"]
