"""The last notice tells how things stand, and a chat message that never left is sent later."""

import pytest

from tests.sandbox.gateway import Fault
from tests.support.stage import TYPE_ERROR, status


def test_an_approval_that_github_keeps_after_a_fix_leads_to_ready(stage):
    pull = stage.requested({"unit": TYPE_ERROR}, review_decision="APPROVED")
    pull.review("maintainer")
    assert stage.notices_of_a_sweep() == ["approved", "failed"]
    pull.push()
    pull.ci({"unit": "success"})
    assert (stage.notices_of_a_sweep(), stage.notices_of_a_sweep()) == (["ready"], [])


def test_an_approval_that_comes_before_the_last_hold_clears_is_followed_by_ready(stage):
    pull = stage.requested(False)
    run = pull.ci({"unit": "in_progress"})
    pull.labels.append("do-not-merge")
    pull.review("maintainer")
    assert stage.notices_of_a_sweep() == ["approved"]
    run.report({"unit": "success"}, minutes=6)
    assert stage.notices_of_a_sweep() == []
    pull.labels.remove("do-not-merge")
    assert (stage.notices_of_a_sweep(), stage.notices_of_a_sweep()) == (["ready"], [])


@pytest.mark.parametrize(("notify_on", "expected"), [("all", "approved"), ("ready", "ready")])
def test_an_approval_that_comes_last_is_one_notice(stage, notify_on, expected):
    stage.configure(f"notify-on: {notify_on}")
    stage.requested().review("maintainer")
    assert (stage.notices_of_a_sweep(), stage.notices_of_a_sweep()) == ([expected], [])


def test_a_release_from_develop_is_no_parent_of_what_goes_into_develop(stage):
    develop = stage.open_pull(branch="develop", draft=True)
    stage.requested(base=develop)
    assert stage.notices_of_a_sweep() == ["ready"]


def test_a_force_push_back_to_an_earlier_commit_is_told_again(stage):
    pull = stage.requested({"unit": TYPE_ERROR})
    red = pull.head
    assert stage.notices_of_a_sweep() == ["failed"]
    pull.push()
    pull.ci({"unit": "success"})
    assert stage.notices_of_a_sweep() == ["ready"]
    back = pull.push(force=True)
    back.sha, back.suites = red.sha, red.suites
    assert (stage.notices_of_a_sweep(), stage.notices_of_a_sweep()) == (["failed"], [])


@pytest.mark.parametrize("has_a_comment", [False, True])
@pytest.mark.parametrize("served", range(2, 11))
def test_wherever_the_quota_ends_a_chat_notice_is_sent_once_and_shown_as_sent_only_then(stage, served, has_a_comment):
    pull = stage.requested({"unit": "in_progress"})
    if has_a_comment:
        stage.sweep()
    pull.head.suites[0].report({"unit": "success"}, minutes=6)
    stage.connect("webhook")
    first = len(stage.gateway.requests)

    def runs_out(request):
        is_over = len(stage.gateway.requests) - first > served and not request.path.startswith("/hooks/")
        return Fault.RATE_LIMITED if is_over else None

    stage.gateway.intercept = runs_out
    stage.round(pull)
    sent = stage.take_notices()
    assert sent or not pull.comments or "`ready`" not in status(pull)
    stage.heal()
    stage.clock.advance(minutes=20)
    assert sent + stage.notices_of_a_sweep() == ["ready"]


@pytest.mark.parametrize(
    ("branch", "number", "effects"),
    [
        ("fix/404-page", 404, []),
        ("fix/2-typos", 2, []),
        ("64-bit-builds", 64, []),
        ("2027-roadmap", 2027, []),
        ("fix/issue-404-page", 404, ["comment on #404"]),
        ("fix/90-crash", 90, ["comment on #90"]),
    ],
)
def test_a_number_that_means_something_else_in_a_branchs_name_is_no_issue(stage, branch, number, effects):
    stage.open_issue(number)
    stage.requested(branch=branch).close()
    stage.notices_of_a_sweep()
    assert stage.take_effects() == effects
