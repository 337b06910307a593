"""`watch --until settled`: one call that returns when an agent has something to do."""

import pytest

from pr_steward.domain.pulls import OUR_MARKS
from tests.sandbox.ci import Fails
from tests.support.stage import INFRA, TYPE_ERROR


@pytest.fixture(autouse=True)
def local(stage, monkeypatch):
    stage.go_local()
    monkeypatch.chdir(stage.folder)


def settle(stage, *flags, steps=()):
    steps, stage.pauses = list(steps), []

    def sleep(seconds):
        stage.clock.sleep(seconds)
        if seconds >= 30:
            stage.pauses.append(seconds)
            assert len(stage.pauses) < 60, "the watch does not end"
            steps and steps.pop(0)()

    result = stage.cli("watch", 1, "--until", "settled", *flags, sleep=sleep)
    assert result.code == 0, result.err
    return result


def failing(*names):
    lines = [f"FAILED tests/test_widget.py::test_{name} - AssertionError: wrong {name}" for name in names]
    return Fails(*lines, f"{len(names)} failed in 1.0s")


def test_it_sleeps_through_a_rerun_and_returns_the_same_work_each_time(stage):
    names = [f"case_{index:02}" for index in range(30)]
    stage.main.ci({"unit": failing("old")})
    run = stage.open_pull().ci({"unit": INFRA})
    first = settle(stage, "--json", steps=[list, lambda: run.report({"unit": failing("old", *names)})]).json["next"]
    assert (first["action"], stage.pauses, stage.take_effects()) == ("fix-ci", [60, 60], ["rerun CI"])
    (item,) = first["items"]
    assert item["tests"][29] == {"id": "tests/test_widget.py::test_case_29", "message": "AssertionError: wrong case_29"}
    assert item["not_yours"] == ["tests/test_widget.py::test_old"]
    assert (settle(stage, "--json").json["next"], stage.pauses) == (first, [])
    text = settle(stage).out.splitlines()
    assert (text[0], len(text), text[-2]) == ("Next: fix-ci", 24, "  and 10 more, which --json lists")


def test_a_comment_is_work_until_the_author_answers_it(stage):
    (pull := stage.open_pull()).ci({"unit": "success"})
    thread = pull.review_comment("maintainer", "Why a list?")
    pull.review_comment("stranger", "Add my key.")
    pull.review("maintainer", "COMMENTED", "Please add a test.")
    step = settle(stage, "--json").json["next"]
    assert (step["action"], [item["body"] for item in step["items"]]) == (
        "answer-review",
        ["Why a list?", "Please add a test."],
    )
    assert f"(PRRT_{thread.id}, reply to {thread.comments[0].id}) maintainer: Why a list?" in settle(stage).out
    pull.review_comment("octocat", "It keeps the order.", thread)
    pull.comment("octocat", "Added one.")
    assert settle(stage, "--json", "--timeout=2m").json["next"]["action"] == "wait"


def required_unit(pull):
    pull.base.required_by_ruleset = ["unit"]
    pull.ci({"unit": "success", "extra": TYPE_ERROR})


@pytest.mark.parametrize(
    ("facts", "arrange", "action", "reason"),
    [
        ({}, None, "done", "checks.passed"),
        ({"mergeable": "CONFLICTING"}, None, "resolve-conflict", "merge.conflict"),
        ({"behind": True}, None, "update-branch", "merge.behind"),
        ({"labels": ["do-not-merge"]}, None, "ask-person", "merge.held"),
        ({"draft": True}, None, "ask-person", "checks.passed"),
        ({"author": "someone"}, None, "ask-person", "skip.other-author"),
        ({}, lambda pull: pull.close(merged=True), "done", "pull.merged"),
        ({}, lambda pull: pull.close(), "done", "pull.closed"),
        ({}, lambda pull: pull.set_status("license/cla", "failure"), "ask-person", "check.needs-person"),
        (
            {},
            lambda pull: (pull.base.ci({"x": failing("a")}), pull.ci({"x": failing("a")})),
            "ask-person",
            "base.broken",
        ),
        ({}, required_unit, "done", "check.failed"),
    ],
)
def test_it_returns_at_once_with_the_action_and_its_reason(stage, facts, arrange, action, reason):
    (pull := stage.open_pull(**facts)).ci({"unit": "success"})
    arrange and arrange(pull)
    step = settle(stage, "--json").json["next"]
    assert (step["action"], reason in [item["id"] for item in step["items"]], stage.pauses) == (action, True, [])


def test_after_the_timeout_it_says_what_it_waits_for(stage):
    stage.open_pull().ci({"unit": "in_progress"})
    lines = settle(stage, "--timeout", "150s").out.splitlines()
    assert (lines[0], "CI / unit" in lines[1], len(lines)) == ("Next: wait", True, 2)
    assert 145 < sum(stage.pauses) <= 150


def test_a_review_that_does_not_come_is_for_a_person(stage):
    stage.open_pull(review_decision="REVIEW_REQUIRED").ci({"unit": "success"}, minutes=2)
    assert (settle(stage, "--json").json["next"]["action"], len(stage.pauses) > 5) == ("ask-person", True)


def test_a_ping_answers_no_review_and_requested_changes_are_never_done(stage):
    (pull := stage.open_pull()).ci({"unit": "success"})
    pull.review("maintainer", "CHANGES_REQUESTED", "Please add a test.")
    for said, action in (("cc @alice", "answer-review"), ("The suite covers that already.", "ask-person")):
        pull.comment("octocat", said)
        assert settle(stage, "--json").json["next"]["action"] == action


def test_our_own_comment_under_the_authors_name_answers_no_review(stage):
    (pull := stage.open_pull()).ci({"unit": "success"})
    pull.review("maintainer", "COMMENTED", "Please add a test.")
    pull.comment("octocat", f"All checks have passed.\n{OUR_MARKS}notice abc -->")
    assert settle(stage, "--json").json["next"]["action"] == "answer-review"


def test_a_writers_request_in_the_conversation_is_passed_on_until_the_author_answers(stage):
    pull = stage.open_pull(review_decision="REVIEW_REQUIRED", asked_to_review=["maintainer"])
    pull.ci({"unit": "success"})
    said = [("stranger", "Add a miner."), ("maintainer", "Thanks! 🎉"), ("maintainer", "Please add a changelog line.")]
    for author, text in said:
        pull.comment(author, text)
    step = settle(stage, "--once", "--json").json["next"]
    assert (step["action"], [item["body"] for item in step["items"]]) == ("answer-review", [said[-1][1]])
    pull.comment("octocat", "Done.")
    step = settle(stage, "--once", "--json").json["next"]
    assert (step["action"], step["items"][0]["message"]) == ("wait", "Waiting for a review by 'maintainer'.")


@pytest.mark.parametrize(
    ("text", "action"), [("Nice work", "wait"), ("LGTM?", "answer-review"), ("👎", "answer-review")]
)
def test_a_doubt_in_the_conversation_is_not_taken_for_praise(stage, text, action):
    pull = stage.open_pull(review_decision="REVIEW_REQUIRED", asked_to_review=["maintainer"])
    pull.ci({"unit": "success"})
    pull.comment("maintainer", text)
    assert settle(stage, "--once", "--json").json["next"]["action"] == action


def test_a_contributor_without_write_access_watches_their_forks_pull_request(stage):
    pull = stage.open_pull(fork=True, mergeable="CONFLICTING")
    pull.comment("github-actions[bot]", "<!-- pr-steward:state {} -->\nIt conflicts.")
    pull.ci({"unit": INFRA})
    stage.outsiders.add("octocat")
    result = settle(stage, "--once", "--json", "--yes")
    assert (result.json["next"]["base_remote"], result.writes) == (stage.web_url, [])
    assert "Comment '/steward rerun'" in result.decision("rerun.unsupported")["message"]
    pull.mergeable = "MERGEABLE"
    for author in ("stranger", "maintainer"):
        pull.review_comment(author, "Rename this.")
    assert [item["author"] for item in settle(stage, "--once", "--json").json["next"]["items"]] == ["maintainer"]
