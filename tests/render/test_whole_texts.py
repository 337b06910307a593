"""The whole of what people read in each common situation."""

import pytest

from tests.sandbox.ci import Fails
from tests.support.history import flake
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, status
from tests.support.texts import compare, without_ids

THREE_TESTS = Fails(
    *(f"FAILED tests/test_cart.py::test_{name} - assert 2 == 1" for name in ("adds", "empties", "sums")),
    "=== 3 failed, 30 passed in 4.20s ===",
)
SITUATIONS = []


def situation(play):
    SITUATIONS.append(play)
    return play


def on_main(stage, result):
    stage.main.push()
    return stage.main.ci({"unit": result}, event="push", minutes=1)


def failing(stage, result, **facts):
    pull = stage.open_pull(**facts)
    run = pull.ci({"lint": "success", "unit": result})
    stage.round(pull)
    return pull, run


@situation
def a_known_flake_is_rerun(stage):
    flake(stage)
    return failing(stage, UNRELATED_TEST, fork=True)[0]


@situation
def the_rerun_passes(stage):
    flake(stage)
    pull, run = failing(stage, UNRELATED_TEST)
    run.report({"unit": "success"}, minutes=4)
    return pull


@situation
def the_rerun_fails_again(stage):
    flake(stage)
    pull, run = failing(stage, UNRELATED_TEST)
    run.report({"unit": UNRELATED_TEST}, minutes=4)
    return pull


@situation
def an_infrastructure_fault(stage):
    return failing(stage, INFRA)[0]


@situation
def the_change_broke_a_test(stage):
    return failing(stage, UNRELATED_TEST, files=["src/search.py"], labels=["steward"])[0]


@situation
def three_tests_fail(stage):
    on_main(stage, "success")
    return failing(stage, THREE_TESTS)[0]


@situation
def a_type_error(stage):
    return failing(stage, TYPE_ERROR)[0]


@situation
def no_evidence(stage):
    return failing(stage, UNRELATED_TEST)[0]


@situation
def legs_that_fail_fast_cancelled(stage):
    stage.connect("slack")
    pull = stage.requested(False)
    pull.ci({"lint": "success", "unit (1)": UNRELATED_TEST, "unit (2)": "cancelled", "unit (3)": "cancelled"})
    return pull


@situation
def the_base_is_broken(stage):
    on_main(stage, UNRELATED_TEST)
    return failing(stage, UNRELATED_TEST)[0]


@situation
def the_base_is_fixed(stage):
    pull = the_base_is_broken(stage)
    on_main(stage, "success")
    stage.round(pull)
    return pull


@situation
def just_pushed(stage):
    stage.main.required_by_ruleset = ["unit"]
    return stage.requested({"lint": "in_progress"})


@situation
def a_conflict(stage):
    return stage.requested(mergeable="CONFLICTING")


@situation
def changes_requested(stage):
    pull = stage.requested()
    pull.review_comment("maintainer", "Please rename this.")
    pull.review("maintainer", "CHANGES_REQUESTED")
    pull.review_decision = "CHANGES_REQUESTED"
    stage.clock.advance(hours=5)
    return pull


@situation
def approved(stage):
    pull = stage.requested()
    pull.review("maintainer")
    return pull


@situation
def merged_and_the_issue_stays_open(stage):
    stage.open_issue(90)
    pull = stage.requested(body="Fixes #90")
    stage.quirks.auto_close = False
    stage.merge(pull)
    return pull


@situation
def out_of_the_merge_queue(stage):
    flake(stage)
    stage.add_workflow("unit: {}\ngate: {needs: unit, if: always(), steps: [run: exit 1]}", on="[merge_group]")
    pull = stage.open_pull()
    pull.ci({"unit": "success"})
    pull.review("maintainer")
    stage.enqueue(pull).ci({"unit": UNRELATED_TEST, "gate": Fails(script="exit 1")}, event="merge_group")
    pull.leave_merge_queue("failed_checks")
    return pull


@situation
def commands(stage):
    pull = stage.open_pull(fork=True)
    pull.ci({"unit": "success"})
    for login, words in (("octocat", "retest"), ("octocat", "rerun"), ("stranger", "stop")):
        pull.comment(login, f"/steward {words}")
    return pull


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("play", SITUATIONS, ids=lambda play: play.__name__)
def test_the_whole_text(stage, play, language):
    stage.configure(f"language: {language}")
    pull = play(stage)
    result = stage.round(pull)
    assert (result.code, result.err) == (0, "")
    said = [f"--- {comment.author}\n{without_ids(comment.body)}\n" for comment in pull.comments]
    said += [f"--- {channel}\n{without_ids(body['text'])}\n" for channel, body in stage.chat]
    stage.take_effects()
    compare("".join(said), language, play.__name__)


def test_the_rerun_of_a_known_flake_takes_few_words(stage):
    assert len(without_ids(status(a_known_flake_is_rerun(stage))).split()) <= 25
    assert stage.take_effects() == ["rerun CI"]
