"""Bugs that the random histories and the work on them brought to light, each as a plain scenario."""

from tests.support.fixing import pull_with_files, suggestion, workflow
from tests.support.stage import INFRA, status, status_comments


def test_a_rule_for_hanging_does_not_edit_the_comment_when_our_rerun_is_queued(stage):
    stage.configure("rules: {on: stale-pending, act: rerun}")
    (pull := stage.open_pull()).ci({"unit": INFRA})
    stage.round(pull)
    assert (stage.take_effects(), stage.round(pull).writes) == (["rerun CI"], [])


def test_what_comes_back_from_the_edit_history_is_shown_in_the_same_round(stage):
    pull, _ = stage.flaky_failure()
    stage.round(pull)
    (comment,) = status_comments(pull)
    comment.bodies.append(comment.bodies[0])
    stage.round(pull)
    assert "Rerunning it" in status(pull)
    assert (stage.take_effects(), stage.round(pull).writes) == (["rerun CI"], [])


def test_no_fix_round_starts_while_a_cap_would_hold_its_commit_back(stage):
    pull = pull_with_files(stage, settings="max-actions-per-hour: 1")
    pull.ci({"unit": INFRA})
    pull.review_comment("maintainer", suggestion("    return total"))
    assert (workflow(stage).code, stage.take_effects()) == (0, ["rerun CI"])
    assert "No fix round is started yet: this hour has reached `max-actions-per-hour`" in status(pull)
    assert workflow(stage).writes == []
    stage.clock.advance(hours=1)
    assert (workflow(stage).code, stage.take_effects()) == (0, ["commit", "answer"])


def test_a_crowd_of_strangers_in_the_threads_does_not_hold_a_fix_back(stage):
    pull = pull_with_files(stage)
    for index in range(70):
        pull.review_comment(f"stranger-{index}", "Change this")
    pull.review_comment("maintainer", suggestion("    return total"))
    assert (workflow(stage).code, stage.take_effects()) == (0, ["commit", "answer"])
