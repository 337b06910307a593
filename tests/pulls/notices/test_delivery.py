"""Few notices, to the people who can act."""

import re

import pytest

from tests.sandbox.ci import Fails
from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support.stage import TYPE_ERROR, UNRELATED_TEST


@pytest.fixture(autouse=True)
def clocks(stage):
    stage.environ |= {"STEWARD_BLOCKED_AFTER": "4h", "STEWARD_SILENCE_AFTER": "24h"}


def standing_open(pull):
    return [comment for comment in pull.comments if comment.author.endswith("[bot]") and not comment.minimized]


def mentioned(pull):
    return re.findall(r"@([\w/-]+)", pull.comments[-1].body)


def test_a_whole_life_leaves_two_comments_open_and_names_whoever_can_act(stage):
    stage.main.required_by_ruleset = ["unit"]
    pull = stage.requested(False, review_decision="REVIEW_REQUIRED", asked_to_review=["maintainer", "octo-org/core"])

    def push(result):
        pull.push()
        pull.ci({"unit": result})

    def approve():
        pull.review_decision, pull.asked_to_review = "APPROVED", []
        pull.review("maintainer")

    life = [
        (lambda: push(TYPE_ERROR), ["octocat"]),
        (lambda: push(UNRELATED_TEST), ["octocat"]),
        (lambda: (push("success"), stage.clock.advance(hours=4)), ["maintainer", "octo-org/core"]),
        (lambda: stage.clock.advance(hours=24), ["maintainer", "octo-org/core"]),
        (approve, ["octocat"]),
        (lambda: stage.merge(pull), ["octocat"]),
    ]
    for event, people in life:
        event()
        stage.round(pull)
        assert (mentioned(pull), standing_open(pull)) == (people, [pull.comments[0], pull.comments[-1]])
        assert pull.title not in pull.comments[-1].body and stage.round(pull).writes == []
    assert stage.take_effects() == ["notice", *["notice", "minimize"] * 4]


@pytest.mark.parametrize(("asked_again", "people"), [([], ["octocat"]), (["maintainer"], ["maintainer"])])
def test_a_request_for_changes_is_the_authors_until_the_review_is_requested_again(stage, asked_again, people):
    pull = stage.requested(review_decision="CHANGES_REQUESTED", asked_to_review=asked_again)
    pull.review("maintainer", "CHANGES_REQUESTED")
    stage.clock.advance(hours=4)
    stage.round(pull)
    assert (mentioned(pull), stage.take_effects()) == (people, ["notice"])


def test_a_chat_message_names_them_and_pings_nobody(stage):
    stage.requested(review_decision="REVIEW_REQUIRED", asked_to_review=["everyone"])
    stage.clock.advance(hours=4)
    assert stage.notices_of_a_sweep() == ["locked blocked"]
    assert "For 'everyone':" in stage.last_notice and "@" not in stage.last_notice


def test_a_comment_that_would_mention_nobody_is_only_recorded(stage):
    pull = stage.requested(author="dependabot[bot]")
    stage.round(pull)
    assert len(pull.comments) == 1
    assert stage.round(pull).writes == []


def test_a_token_that_may_not_read_teams_does_without_their_names(stage):
    pull = stage.requested(review_decision="REVIEW_REQUIRED", asked_to_review=["octo-org/core"])
    refusal = {"type": "INSUFFICIENT_SCOPES", "message": "The 'combinedSlug' field requires the scope read:org."}
    stage.when("query Pulls", Response(200, {"errors": [refusal]}))
    stage.clock.advance(hours=4)
    assert (stage.round(pull).code, len(pull.comments)) == (0, 1)


def test_a_refusal_to_minimise_is_no_error_and_is_given_up(stage):
    pull = stage.requested()
    stage.round(pull)
    pull.review("maintainer")
    stage.when("mutation Minimize", Fault.REFUSED, times=99)
    assert {stage.round(pull).code for _ in range(5)} == {0}
    assert (stage.round(pull).writes, stage.take_effects()) == ([], ["notice"] * 2)


def test_a_new_cause_on_the_same_commit_is_news_once_all_that_was_told_has_passed(stage):
    pull = stage.requested({"unit": "in_progress"})
    pull.set_status("preview", "failure", "The page has no title")
    told = stage.notices_of_a_sweep()
    pull.head.suites[0].report({"unit": TYPE_ERROR}, minutes=1)
    assert told + stage.notices_of_a_sweep() == ["failed"]
    pull.set_status("preview", "success")
    assert (stage.notices_of_a_sweep(), "Incompatible return" in stage.last_notice) == (["failed"], True)
    pull.head.suites[0].report({"unit": "in_progress"})
    pull.set_status("preview", "failure", "The page has no title")
    assert stage.notices_of_a_sweep() == []


def test_a_check_that_passed_and_fails_from_another_cause_is_news(stage):
    pull, told = stage.requested({"unit": "in_progress"}), []
    for state, description in (("failure", "Error: no title"), ("success", ""), ("failure", "Error: no logo")):
        pull.set_status("preview", state, description)
        told += stage.notices_of_a_sweep()
    assert told == ["failed", "failed"]


def test_the_reviewers_are_asked_although_the_author_was_told_of_the_block_before(stage):
    stage.configure("notify-on: locked")
    stage.main.required_by_ruleset = ["unit"]
    pull = stage.requested(False, review_decision="REVIEW_REQUIRED", asked_to_review=["maintainer"])
    for result, people in ((TYPE_ERROR, ["octocat"]), ("success", ["maintainer"])):
        pull.push()
        pull.ci({"unit": result})
        stage.clock.advance(hours=4)
        stage.round(pull)
        assert mentioned(pull) == people
    assert stage.take_effects() == ["notice", "notice", "minimize"]


@pytest.mark.parametrize("ending", ["merged", "closed"])
def test_an_expected_ending_gets_no_comment_and_chat_still_hears(stage, ending):
    stage.configure("notify-comment: true")
    stage.open_issue(90)
    pull = stage.requested(False, body="Fixes #90" if ending == "merged" else "")
    stage.merge(pull) if ending == "merged" else pull.close()
    assert (stage.round(pull).writes, pull.comments) == ([], [])
    assert (stage.notices_of_a_sweep(), len(pull.comments)) == ([ending], 1)


@pytest.mark.parametrize(
    "said", ["Label error. Requires exactly 1 of: bug", 'No release type found in pull request title "Add it".']
)
def test_a_label_or_title_check_gets_no_comment(stage, said):
    pull = stage.open_pull()
    pull.ci({"meta": Fails(f"##[error]{said}")})
    result = stage.round(pull)
    assert (result.ids(), result.writes) == (["check.needs-person"], [])
    pull.labels.append("steward")
    stage.round(pull)
    assert len(pull.comments) == 1
    assert stage.notices_of_a_sweep() == ["locked needs-person"]
