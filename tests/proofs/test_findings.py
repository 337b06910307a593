"""What the random histories have found, each as a plain scenario."""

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
    assert "Waiting for the rerun" in status(pull)
    assert (stage.take_effects(), stage.round(pull).writes) == (["rerun CI"], [])
