import pytest

from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support.stage import INFRA, TYPE_ERROR, status, status_comments


@pytest.fixture(autouse=True)
def without_clocks(stage):
    stage.environ |= {"STEWARD_BLOCKED_AFTER": "off", "STEWARD_SILENCE_AFTER": "off"}


def test_ready_goes_out_once_per_commit_as_a_comment_that_mentions_the_author(stage):
    pull = stage.requested(body="Closes #90")
    stage.sweep()
    assert stage.sweep().writes == []
    assert pull.comments[-1].body.rpartition("<!--")[0] == "🤖 Automated: @octocat **Ready to merge.**\n\n"
    pull.push()
    pull.ci({"unit": "success"})
    stage.sweep()
    assert stage.take_effects() == ["notice", "notice", "minimize"]


def test_a_notice_comment_outlives_lost_state(stage):
    pull = stage.requested()
    stage.sweep()
    pull.comments.remove(status_comments(pull)[0])
    stage.sweep()
    assert stage.take_effects() == ["notice"]


@pytest.mark.parametrize(
    "facts",
    [
        {"review_decision": "REVIEW_REQUIRED"},
        {"draft": True},
        {"behind": True},
        {"mergeable": "UNKNOWN"},
        {"in_merge_queue": True},
    ],
)
def test_not_ready(stage, facts):
    stage.requested(**facts)
    assert stage.notices_of_a_sweep() == []


def test_never_ready_with_no_checks_or_a_missing_one(stage):
    stage.requested(results=False)
    stage.requested(base=stage.add_branch("strict", required_by_ruleset=["e2e"]))
    stage.clock.advance(minutes=20)
    assert stage.notices_of_a_sweep() == []


def test_failed_goes_out_once_per_commit_and_not_for_a_rerun(stage):
    pull = stage.requested({"unit": INFRA})
    assert stage.notices_of_a_sweep() == []
    pull.head.suites[0].report({"unit": TYPE_ERROR}, minutes=3)
    assert stage.notices_of_a_sweep() == ["failed"]
    assert "Incompatible return value" in stage.last_notice
    pull.ci({"docs": TYPE_ERROR}, workflow="Docs")
    assert (stage.notices_of_a_sweep(), stage.take_effects()) == ([], ["rerun CI"])


@pytest.mark.parametrize("decision", ["APPROVED", None])
def test_approved_goes_out_once_per_review_of_the_current_head(stage, decision):
    pull = stage.requested(review_decision=decision)
    pull.review("maintainer")
    pull.review("maintainer", "COMMENTED")
    assert [stage.notices_of_a_sweep() for _ in range(2)] == [["approved"], []]
    pull.push()
    pull.ci({"unit": "in_progress"})
    assert stage.notices_of_a_sweep() == []
    pull.review("maintainer")
    assert stage.notices_of_a_sweep() == ["approved"]
    pull.review("maintainer", "CHANGES_REQUESTED")
    pull.head.suites[0].report({"unit": "success"})
    assert stage.notices_of_a_sweep() == []


@pytest.mark.parametrize(
    ("wanted", "reviewers", "decision", "approved"),
    [
        ("any", ["stranger"], "REVIEW_REQUIRED", False),
        ("any", ["reviewer"], "REVIEW_REQUIRED", False),
        ("any", ["other[bot]"], "REVIEW_REQUIRED", False),
        ("any", ["reviewer[bot]"], "REVIEW_REQUIRED", True),
        ("people", ["maintainer"], "REVIEW_REQUIRED", False),
        ("people", ["reviewer[bot]"], None, False),
        ("bot", ["maintainer"], None, False),
        ("bot", ["reviewer[bot]"], None, True),
        ("both", ["reviewer[bot]"], None, False),
        ("both", ["reviewer[bot]", "maintainer"], None, True),
    ],
)
def test_whose_approval_counts(stage, wanted, reviewers, decision, approved):
    stage.configure(f"approval-from: {wanted}\nreview-bots: reviewer")
    pull = stage.requested(review_decision=decision)
    for reviewer in reviewers:
        pull.review(reviewer)
    assert stage.notices_of_a_sweep() == ["approved"] * approved


@pytest.mark.parametrize(("result", "required", "first"), [(INFRA, [], []), (TYPE_ERROR, ["unit"], ["failed"])])
def test_approved_waits_for_what_is_pending_on_our_side(stage, result, required, first):
    stage.main.required_by_ruleset = required
    pull = stage.requested({"unit": result})
    pull.review("maintainer")
    assert stage.notices_of_a_sweep() == first
    pull.head.suites[0].report({"unit": "success"}, minutes=3)
    assert stage.notices_of_a_sweep() == ["approved"]
    assert stage.take_effects() == ["rerun CI"] * (result is INFRA)


def test_a_bots_request_for_changes_on_an_old_commit_does_not_stand(stage):
    pull = stage.requested(review_decision="APPROVED")
    pull.review("reviewer[bot]", "CHANGES_REQUESTED")
    pull.push()
    pull.review("maintainer")
    assert stage.notices_of_a_sweep("--review-bots=reviewer") == ["approved"]


def test_a_failure_that_is_not_required_does_not_hold_an_approval_back(stage):
    stage.requested({"optional": TYPE_ERROR}).review("maintainer")
    assert sorted(stage.notices_of_a_sweep()) == ["approved", "failed"]


def test_a_conflict_is_told_once_until_it_has_really_cleared(stage):
    pull = stage.requested(results=False, mergeable="CONFLICTING")
    told = []
    for mergeable in ("CONFLICTING", "UNKNOWN", "CONFLICTING", "UNKNOWN", "CONFLICTING"):
        stage.main.push()
        pull.mergeable = mergeable
        if mergeable == "UNKNOWN":
            pull.push()
        stage.clock.advance(hours=2)
        told += stage.notices_of_a_sweep()
    assert told == ["locked conflict"]
    for mergeable in ("MERGEABLE", "CONFLICTING"):
        pull.mergeable = mergeable
        told += stage.notices_of_a_sweep()
    assert told == ["locked conflict"] * 2


def test_a_persistent_failure_says_what_was_tried_and_what_to_do(stage):
    pull = stage.requested({"unit": INFRA})
    for expected in (["locked persistent-failure"], []):
        stage.notices_of_a_sweep()
        pull.head.suites[0].report({"unit": INFRA}, minutes=3)
        assert stage.notices_of_a_sweep() == expected
        assert not expected or all(words in stage.last_notice for words in ("Tried: 2026", "/steward rerun"))
        pull.push()
        stage.notices_of_a_sweep()
        pull.ci({"unit": INFRA})
    assert stage.take_effects() == ["rerun CI"] * 2


def test_a_spent_rule_budget(stage):
    stage.configure("rules: {on: failed, act: comment(/retest)}")
    pull = stage.requested({"unit": "failure"})
    assert stage.notices_of_a_sweep() == []
    pull.head.suites[0].report({"unit": "failure"}, minutes=3)
    assert (stage.notices_of_a_sweep(), stage.take_effects()) == (["locked rule-budget"], ["comment /retest"])


def test_a_newcomers_run_gets_one_notice_that_a_maintainer_must_approve(stage):
    stage.requested(results=False, fork=True).ci({}).held = "action_required"
    assert stage.notices_of_a_sweep("--forks=watch") == ["locked approval"]
    assert "approved by a maintainer" in stage.last_notice
    assert stage.notices_of_a_sweep("--forks=watch") == []


def test_one_notice_per_removal_from_the_merge_queue_and_none_for_the_merge(stage):
    pull = stage.requested(in_merge_queue=True)
    for _ in range(2):
        assert stage.notices_of_a_sweep() == []
        stage.clock.advance(minutes=1)
        pull.leave_merge_queue("failed_checks")
        assert stage.notices_of_a_sweep() == ["locked merge-queue"]
        assert ": failed checks." in stage.last_notice
        assert stage.notices_of_a_sweep() == []
        pull.in_merge_queue = True
    pull.leave_merge_queue("merged")
    assert stage.notices_of_a_sweep("--notify-on=locked") == []
    assert stage.take_effects() == ["notice", "notice", "minimize"]


@pytest.mark.parametrize("failing", ["rerun-failed-jobs", "query Checks"])
def test_a_watch_that_is_stuck_says_so_at_once(stage, failing):
    stage.connect("webhook")
    stage.requested({"unit": INFRA} | {f"job {index}": "success" for index in range(101 * (failing == "query Checks"))})
    stage.when(failing, Fault.REFUSED if failing.startswith("rerun") else Response(400, {"message": "No."}), times=99)
    told = [(stage.sweep("--max-retries=2").code, stage.take_notices()) for _ in range(3)]
    assert told == [(1, []), (1, ["locked stuck"]), (0, [])]


def test_only_requested_pull_requests_get_notices_unless_asked_for_all(stage):
    stage.open_pull().ci({"unit": "success"})
    assert stage.notices_of_a_sweep() == []
    assert stage.notices_of_a_sweep("--notify-for=all", "--notify-on=failed,merged") == []
    assert stage.notices_of_a_sweep("--notify-for=all") == ["ready"]


def test_installing_sends_no_flood(stage):
    stage.configure("notify-for: all")
    conflicting, green = stage.open_pull(mergeable="CONFLICTING"), stage.open_pull()
    green.ci({"unit": "success"})
    stage.open_pull().close(merged=True)
    stage.clock.advance(days=2)
    assert stage.notices_of_a_sweep() == []
    assert (len(conflicting.comments), green.comments) == (1, [])
    for pull in (conflicting, green):
        pull.comment("octocat", "Ping")
    assert stage.notices_of_a_sweep() == []
    green.mergeable = "CONFLICTING"
    assert stage.notices_of_a_sweep() == ["locked conflict"]


def test_every_channel_gets_it_and_a_title_pings_nobody(stage):
    stage.connect("slack", "discord", "teams", "webhook")
    stage.requested(title="<!channel> @everyone <at>all</at>")
    stage.sweep()
    assert sorted(stage.take_effects()) == ["notify discord", "notify slack", "notify teams", "notify webhook"]
    assert list(dict(stage.chat)["webhook"]) == ["event", "reason", "repository", "number", "url", "text"]
    for _, body in stage.chat:
        assert "🤖 Automated" in str(body)
        assert not any(ping in str(body) for ping in ("<!channel>", "@everyone"))


@pytest.mark.parametrize(
    ("failure", "shown", "resent"),
    [(Response(404), "could not be sent", True), (Fault.DROPPED_BEFORE, "may not have been sent", False)],
)
def test_one_failing_channel_neither_stops_nor_repeats_the_others(stage, failure, shown, resent):
    stage.connect("slack", "discord")
    pull = stage.requested()
    stage.when("/hooks/slack", failure)
    result = stage.sweep("--verbose")
    assert (result.code, stage.take_effects(), shown in status(pull)) == (1, ["notify discord"], True)
    assert "s3cret" not in result.out + result.err + pull.comments[0].body
    stage.clock.advance(minutes=10)
    assert (stage.sweep().code, stage.take_effects()) == (0, ["notify slack"] * resent)


def test_a_channel_that_always_refuses_is_given_up(stage):
    stage.connect("slack")
    stage.requested()
    stage.when("/hooks/slack", Response(410), times=99)
    assert [stage.sweep().code for _ in range(7)] == [1] * 5 + [0] * 2


@pytest.mark.parametrize("position", range(1, 8))
def test_two_runs_at_once_send_one_notice(stage, position):
    stage.requested()
    stage.connect("webhook")
    stage.meanwhile("", lambda: (stage.heal(), stage.sweep()), skip=position)
    assert stage.notices_of_a_sweep() == ["ready"]
