import pytest

from tests.support.stage import TYPE_ERROR, status


@pytest.fixture(autouse=True)
def short_clocks(stage):
    stage.environ |= {"STEWARD_BLOCKED_AFTER": "10m", "STEWARD_SILENCE_AFTER": "30m"}


def after(stage, minutes, *flags):
    stage.clock.advance(minutes=minutes)
    return stage.notices_of_a_sweep(*flags)


def test_blocked_names_the_blocker_once_after_its_time(stage):
    stage.environ["STEWARD_SILENCE_AFTER"] = "off"
    pull = stage.requested(review_decision="REVIEW_REQUIRED")
    assert [after(stage, 3), after(stage, 1)] == [[], ["locked blocked"]]
    assert "This needs a review" in stage.last_notice
    pull.push()
    pull.ci({"unit": "success"})
    assert after(stage, 60) == []


def test_a_push_or_a_fresh_request_for_changes_starts_the_blocked_clock_anew(stage):
    pull = stage.requested(review_decision="REVIEW_REQUIRED")
    pull.push()
    pull.ci({"unit": "success"})
    assert after(stage, 3) == []
    pull.review("maintainer", "CHANGES_REQUESTED")
    pull.review_decision = "CHANGES_REQUESTED"
    assert [after(stage, 9), after(stage, 1)] == [[], ["locked blocked"]]


def test_checks_that_run_normally_are_no_lock_and_no_silence(stage):
    stage.main.required_by_ruleset = ["unit"]
    stage.requested({"unit": "in_progress"})
    assert after(stage, 120) == []


def test_a_check_that_stays_queued_is_a_lock_after_ten_minutes(stage):
    stage.main.required_by_ruleset = ["unit"]
    stage.requested(results=False).ci({"unit": "queued"}, minutes=0)
    assert [after(stage, 9, "--blocked-after=1m"), after(stage, 1, "--blocked-after=1m")] == [[], ["locked blocked"]]
    assert "Waiting for 'CI / unit'" in stage.last_notice.replace("`", "'")


def test_a_pull_request_that_was_not_requested_has_no_clocks(stage):
    stage.open_pull(review_decision="REVIEW_REQUIRED").ci({"unit": "success"})
    assert after(stage, 120, "--notify-for=all") == []


@pytest.mark.parametrize("shown_as", ["check", "request"])
def test_a_review_bot_that_hangs(stage, shown_as):
    stage.environ |= {"STEWARD_REVIEW_BOTS": "reviewer[bot]", "STEWARD_BLOCKED_AFTER": "off"}
    pull = stage.requested(review_decision="REVIEW_REQUIRED")
    if shown_as == "check":
        pull.outside_ci("reviewer", {"Code review": "in_progress"}, minutes=0)
    else:
        pull.asked_to_review = ["reviewer[bot]", "maintainer"]
    assert [after(stage, minutes) for minutes in (0, 14, 1, 1)] == [[], [], ["locked reviewer"], []]


def test_locked_and_silence_both_fire_in_one_idle_stretch_and_our_writes_reset_nothing(stage):
    pull = stage.requested(review_decision="REVIEW_REQUIRED")
    stage.environ["STEWARD_NOTIFY_COMMENT"] = "true"
    assert [after(stage, minutes) for minutes in (10, 19, 1)] == [["locked blocked"], [], ["silence"]]
    assert "It is a reviewer's turn." in stage.last_notice
    assert "Nothing has happened since 2026-12-01 09:06 UTC." in status(pull)
    assert (after(stage, 600), stage.take_effects()) == ([], ["notice", "notice", "minimize"])


@pytest.mark.parametrize(
    "event",
    [
        lambda pull: pull.push(),
        lambda pull: pull.review("stranger", "COMMENTED"),
        lambda pull: pull.comment("other[bot]", "Coverage: 93%"),
        lambda pull: pull.ci({"docs": "success"}, workflow="Docs", minutes=0),
        lambda pull: pull.set_status("cla", "failure"),
    ],
)
def test_an_outside_event_wakes_the_watch_and_starts_a_new_silence(stage, event):
    stage.configure("notify-on: silence")
    pull = stage.requested({"unit": TYPE_ERROR})
    pull.set_status("cla", "success")
    assert after(stage, 30) == ["silence"]
    assert "It is the author's turn." in stage.last_notice
    event(pull)
    assert [after(stage, minutes) for minutes in (0, 29, 1)] == [[], [], ["silence"]]


def test_a_status_that_is_posted_again_unchanged_resets_nothing(stage):
    stage.configure("notify-on: silence")
    pull = stage.requested()
    told = []
    for _ in range(3):
        pull.set_status("cla", "success")
        told.append(after(stage, 10))
    assert told == [[], [], ["silence"]]


def test_a_burst_of_events_is_noted_once(stage):
    pull = stage.requested(review_decision="REVIEW_REQUIRED")
    for count in (8, 10, 11, 12):
        stage.clock.advance(seconds=5)
        for _ in range(count):
            pull.comment("octocat", "Another thought")
        assert stage.cli("sweep").out.count("new events came at once") == (count == 11)
