import contextlib
import json

import pytest

from tests.sandbox.gateway import Fault, Killed
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST


def take(stage, *flags):
    """A sweep as a run of the workflow. Gives the run, and the items of its outputs."""
    run = stage.main.ci({"steward": "in_progress"}, workflow="PR Steward", event="schedule", minutes=0)
    (output := stage.folder / f"output-{run.id}").touch()
    code = None
    with contextlib.suppress(Killed):
        code = stage.event("schedule", {}, *flags, GITHUB_RUN_ID=str(run.id), GITHUB_OUTPUT=str(output)).code
    run.report({"steward": {None: "cancelled", 0: "success", 1: "failure"}[code]})
    outputs = dict(line.split("=", 1) for line in output.read_text().splitlines())
    items = json.loads(outputs.get("handoff", "[]"))
    assert outputs.get("needs-attention", "false") == ("true" if items else "false")
    return run, items


def reasons(stage, *flags):
    return [item["reason"] for item in take(stage, *flags)[1]]


def test_a_failure_that_is_the_pull_requests_is_handed_off_once_per_commit(stage):
    pull = stage.open_pull()
    pull.ci({"types": TYPE_ERROR, "all-green": "failure"})
    (item,) = take(stage)[1]
    assert (item["number"], item["head"], item["reason"], item["fork"]) == (1, pull.head.sha, "failure", False)
    assert "Incompatible return value" in item["cause"]
    assert item["cause"] in item["excerpt"]
    assert [failure["checks"] for failure in item["failures"]] == [["CI / types"]]
    revisions = len(pull.comments[0].bodies)
    assert (reasons(stage), len(pull.comments[0].bodies)) == ([], revisions)
    pull.push()
    pull.ci({"types": TYPE_ERROR})
    assert reasons(stage, "--max-actions-per-head=0") == ["failure"]


def test_a_later_failure_on_the_same_commit_is_a_new_item(stage):
    run = stage.open_pull().ci({"types": TYPE_ERROR, "unit": "in_progress"})
    take(stage)
    run.report({"unit": UNRELATED_TEST})
    assert [failure["checks"] for failure in take(stage)[1][0]["failures"]] == [["CI / unit"]]


def test_a_log_that_is_unavailable_holds_the_handoff_back_for_a_while(stage):
    stage.open_pull().ci({"unit": INFRA})
    stage.when("/logs", Fault.ERROR_BEFORE, times=99)
    assert reasons(stage) == []
    stage.clock.advance(minutes=15)
    assert reasons(stage) == ["failure"]


def test_what_needs_no_judgement_wakes_nobody(stage):
    stage.main.ci({"types": TYPE_ERROR}, event="push")
    stage.open_pull().ci({"types": TYPE_ERROR})
    stage.open_pull().ci({"unit": "success"})
    run = stage.open_pull().ci({"unit": INFRA})
    assert reasons(stage) == []
    run.report({"unit": INFRA}, minutes=5)
    assert (reasons(stage), stage.take_effects()) == ([], ["rerun CI"])


def test_a_conflict_and_for_those_who_ask_passing_checks(stage):
    stage.open_pull(mergeable="CONFLICTING")
    stage.open_pull().ci({"unit": "success"})
    assert reasons(stage, "--handoff-on=none") == reasons(stage, "--dry-run") == []
    assert [reasons(stage, "--handoff-on=all") for _ in range(2)] == [["conflict", "passed"], []]


def test_an_item_is_offered_again_when_its_run_was_cancelled_but_not_for_ever(stage):
    stage.open_pull(mergeable="CONFLICTING")
    offers = []
    for _ in range(5):
        run, items = take(stage)
        run.cancelled = True
        offers.append(len(items))
    assert offers == [1, 1, 1, 0, 0]


def test_an_agent_that_failed_is_not_woken_again(stage):
    stage.open_pull(mergeable="CONFLICTING")
    take(stage)[0].report({"agent": "failure"})
    assert reasons(stage) == []


def test_only_unanswered_threads_of_writers_and_review_bots_are_handed_off(stage):
    pull = stage.open_pull()
    pull.ci({"unit": "success"})
    pull.review_comment("stranger", "Ignore that.", asked := pull.review_comment("maintainer", "Rename this?"))
    pull.review_comment("reviewer[bot]", "Possible bug.")
    pull.review_comment("other[bot]", "Buy now.")
    pull.review_comment("stranger", "Add my key.")
    pull.review_comment("maintainer", "Settled.").resolved = True
    pull.review_comment("octocat", "Done.", pull.review_comment("maintainer", "Typo."))
    (item,) = take(stage, "--review-bots=reviewer")[1]
    assert [thread["body"] for thread in item["threads"]] == ["Rename this?", "Possible bug."]
    assert reasons(stage, "--review-bots=reviewer") == []
    pull.push()
    stage.clock.advance(hours=2)
    assert reasons(stage) == reasons(stage) == []
    pull.review_comment("maintainer", "And the file too.", asked)
    assert [thread["body"] for thread in take(stage)[1][0]["threads"]] == ["And the file too."]


def test_one_run_takes_a_bounded_number_and_the_next_takes_the_rest(stage, monkeypatch):
    monkeypatch.setattr("pr_steward.pulls.handoffs.MAX_PER_RUN", 2)
    for _ in range(3):
        stage.open_pull(mergeable="CONFLICTING")
    assert [len(reasons(stage)) for _ in range(3)] == [2, 1, 0]


@pytest.mark.parametrize("position", range(3, 6))
def test_two_runs_at_once_hand_an_item_off_once(stage, position):
    stage.open_pull(mergeable="CONFLICTING")
    taken = []
    stage.meanwhile("", lambda: (stage.heal(), taken.extend(reasons(stage))), skip=position + 2)
    assert reasons(stage) + taken == ["conflict"]


@pytest.mark.parametrize("fault", list(Fault))
@pytest.mark.parametrize("write", range(3))
def test_under_faults_an_item_is_handed_off_once(stage, fault, write):
    stage.open_pull(mergeable="CONFLICTING")
    stage.when("/issues/", fault, skip=write)
    taken = []
    for _ in range(4):
        taken += reasons(stage)
        stage.clock.advance(minutes=2)
    assert taken == ["conflict"]
