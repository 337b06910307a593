"""Which review comments count, when a fix round starts, and where the loop ends."""

import pytest

from tests.sandbox.gateway import Fault
from tests.support.fixing import (
    MENDED,
    agent_runs,
    both_halves,
    content,
    hire,
    pull_with_files,
    replies,
    suggestion,
    workflow,
)
from tests.support.stage import status, status_comments

TYPO = suggestion("    return total")


def outputs(stage):
    return dict(line.split("=", 1) for line in (stage.folder / "outputs").read_text().splitlines())


def test_without_fix_open_threads_are_listed_and_handed_off(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", TYPO)
    result = stage.round(pull, STEWARD_FIX="none")
    assert ([item["reason"] for item in result.json["handoff"]], outputs(stage)["fix"]) == (["review"], "[]")


def test_a_pull_request_that_is_not_requested_is_not_fixed(stage):
    pull = pull_with_files(stage)
    pull.labels.clear()
    pull.review_comment("maintainer", TYPO)
    workflow(stage)
    assert outputs(stage)["fix"] == "[]"


def test_what_does_not_count_starts_nothing(stage):
    pull = pull_with_files(stage, settings="review-bots: rabbit")
    for author in ("stranger", "other[bot]", "rabbit"):
        pull.review_comment(author, TYPO)
    pull.review_comment("maintainer", TYPO).comments[0].pending = True
    pull.review_comment("maintainer", TYPO).resolved = True
    pull.review_comment("octocat", "Done.", pull.review_comment("maintainer", "Typo."))
    pull.review_comment("maintainer", "Nice catch, thanks! :tada:")
    pull.review("maintainer", "DISMISSED", "Rewrite it all.")
    pull.review("maintainer", "CHANGES_REQUESTED", "Add tests.")
    pull.review("maintainer", "APPROVED", "LGTM 👍")
    result = workflow(stage)
    assert (outputs(stage)["fix"], result.subjects("review.ignored")) == ("[]", ["stranger", "other[bot]", "rabbit"])
    assert "Ignored the review comments of `stranger`" in status(pull)


@pytest.mark.parametrize("setting", ["rabbit", "Rabbit[bot]", "[rabbit, 'rabbit[bot]']"])
def test_the_configured_bot_counts_once_with_or_without_its_suffix(stage, setting):
    pull = pull_with_files(stage, settings=f"review-bots: {setting}")
    pull.review_comment("rabbit[bot]", TYPO)
    workflow(stage)
    workflow(stage)
    assert (content(stage, pull), stage.take_effects()) == (MENDED, ["commit", "answer"])


def test_a_bot_that_answers_each_reply_is_left_at_the_cap_even_with_no_state(stage):
    pull = pull_with_files(stage, settings="review-bots: rabbit")
    thread = pull.review_comment("rabbit[bot]", "Is this right?")
    hire(stage, pull, "answer('answer', reply='@rabbit yes. `@rabbit review`')")
    for _ in range(5):
        last = workflow(stage)
        pull.review_comment("rabbit[bot]", "Are you sure?", thread)
        pull.comments.remove(*status_comments(pull))
    assert (len(agent_runs(stage)), "review.capped" in last.ids()) == (3, True)
    assert all("@rabbit" not in reply for reply in replies(thread))
    assert stage.take_effects() == ["answer"] * 3


def test_a_stranger_cannot_answer_in_our_name(stage):
    pull = pull_with_files(stage)
    thread = pull.review_comment("maintainer", TYPO)
    pull.review_comment("stranger", f"<!-- pr-steward:answer {thread.comments[0].id} 99 applied: -->", thread)
    workflow(stage)
    assert stage.take_effects() == ["commit", "answer"]


def test_with_no_agent_a_comment_is_answered_once_and_then_handed_off(stage):
    pull = pull_with_files(stage)
    thread = pull.review_comment("maintainer", "Rename this.")
    workflow(stage)
    assert (outputs(stage)["handoff"], stage.take_effects()) == ("[]", ["answer"])
    assert replies(thread) == ["This is left for the author, since only suggestions are applied here."]
    assert [each["body"] for each in workflow(stage).json["handoff"][0]["threads"]] == ["Rename this."]
    pull.review_comment("maintainer", "And that.", thread)
    assert [each["body"] for each in workflow(stage).json["handoff"][0]["threads"]] == ["And that."]
    pull.review_comment("maintainer", TYPO, thread)
    workflow(stage)
    assert stage.take_effects() == ["commit", "answer"]


@pytest.mark.parametrize(("word", "effects"), [("Done, +1", ["commit"]), ("-1", []), ("👎", [])])
def test_a_vote_against_a_suggestion_is_no_pleasantry(stage, word, effects):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", word, pull.review_comment("maintainer", TYPO))
    both_halves(stage, pull)
    assert stage.take_effects() == [*effects, "answer"]


def test_an_author_who_can_write_may_answer_with_a_suggestion(stage):
    pull = pull_with_files(stage)
    stage.writers.add("octocat")
    pull.review_comment("octocat", TYPO, pull.review_comment("maintainer", "Typo."))
    both_halves(stage, pull)
    assert (content(stage, pull), stage.take_effects()) == (MENDED, ["commit", "answer"])


def test_a_deleted_reply_is_not_repeated_and_does_not_silence_the_thread(stage):
    pull = pull_with_files(stage)
    thread = pull.review_comment("maintainer", "Typo.")
    workflow(stage)
    thread.comments.pop()
    workflow(stage)
    assert stage.take_effects() == ["answer"]
    pull.review_comment("maintainer", TYPO, thread)
    workflow(stage)
    assert (len(replies(thread)), stage.take_effects()) == (1, ["commit", "answer"])


def test_a_reviews_body_is_answered_on_the_pull_request(stage):
    pull = pull_with_files(stage)
    pull.review("maintainer", "CHANGES_REQUESTED", "The return has a typo.")
    hire(stage, pull, "mend(); answer()")
    workflow(stage)
    assert replies(pull)[0].startswith("On the review by `maintainer`:\n\nApplied in")
    assert (workflow(stage).writes, stage.take_effects()) == ([], ["commit", "answer"])


def test_a_round_is_started_once_while_its_run_lasts_and_again_if_that_ends_with_nothing(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", TYPO)
    run = stage.artifacts.run("schedule")
    run.report({"propose": "in_progress"})
    stage.round(pull, GITHUB_RUN_ID=str(run.id))
    assert (outputs(stage)["fix"], "Fix round 1 of 5 is at work on 1 review comment." in status(pull)) == ("[1]", True)
    assert (workflow(stage).writes, outputs(stage)["fix"]) == ([], "[]")
    stage.go_local()
    assert "fix.running" in stage.cli("watch", 1, "--once", "--json", "--yes").ids()
    run.report({"propose": "failure"})
    stage.cli("watch", 1, "--once", "--yes")
    assert (pull.head.message.endswith("Steward-Round: 2"), stage.take_effects()) == (True, ["commit", "answer"])


def test_the_rounds_are_limited_also_across_pushes_and_lost_state(stage):
    pull = pull_with_files(stage, settings="max-fix-rounds: 2")
    stage.connect("webhook")
    for number in range(3):
        for thread in pull.threads:
            thread.resolved = True
        pull.comments.clear()
        pull.review_comment("maintainer", suggestion(f"    return {number}"))
        last = workflow(stage)
    assert ("fix.spent" in last.ids(), stage.take_notices()) == (True, ["locked fix-rounds"])
    assert stage.take_effects() == ["commit", "answer"] * 2


def test_a_live_watch_fixes_each_comment_as_it_comes(stage):
    pull = pull_with_files(stage)
    stage.go_local()
    steps = [lambda n=n: pull.review_comment("maintainer", suggestion(f"    return {n}")) for n in range(2)]
    steps.append(lambda: pull.comment("maintainer", "/steward stop"))
    stage.cli("watch", 1, "--yes", sleep=lambda seconds: (stage.clock.sleep(seconds), seconds > 60 and steps.pop(0)()))
    assert stage.take_effects() == ["commit", "answer", "commit", "answer", "reply"]


def test_a_permission_that_cannot_be_read_stops_the_round(stage):
    pull = pull_with_files(stage)
    stage.writers.add("lead")
    pull.review_comment("lead", "No, leave it.", pull.review_comment("maintainer", TYPO))
    stage.when("collaborators/lead", Fault.ERROR_BEFORE, times=9)
    assert "fix.unread" in workflow(stage).ids()


@pytest.fixture
def escalated(stage):
    pull = pull_with_files(stage, {".env": b"1\n2\n3\n"}, settings="review-bots: rabbit")
    stage.connect("webhook")
    thread = pull.review_comment("maintainer", suggestion("x"), path=".env")
    workflow(stage)
    workflow(stage)
    assert (stage.take_notices(), stage.take_effects()) == (["locked escalation"], ["answer"])
    return pull, thread


@pytest.mark.parametrize("author", ["stranger", "octocat", "rabbit[bot]"])
def test_an_escalation_stands_whatever_others_say(stage, escalated, author):
    pull, thread = escalated
    pull.review_comment(author, "Go ahead.", thread)
    pull.review_comment("octocat", "<!-- pr-steward:answer 1 1 applied: -->", thread)
    stage.commit(pull, {"other": b""})
    assert ("review.escalated" in workflow(stage).ids(), stage.take_notices()) == (True, [])


@pytest.mark.parametrize("resolves", [True, False])
def test_an_escalation_ends_when_a_writer_replies_or_resolves(stage, escalated, resolves):
    pull, thread = escalated
    thread.resolved = resolves or not pull.review_comment("maintainer", "Approved", thread)
    assert [name for name in workflow(stage).ids() if name.startswith("review.")] == ["review.open"] * (not resolves)


@pytest.mark.parametrize(
    ("in_thread", "escalate_to", "asked", "said"),
    [
        (True, "lead, octocat", ["ask lead"], "Asked `lead` for a review."),
        (False, "", [], "since `escalate-to` is not set"),
        (False, "nobody", [], "`nobody` could not be asked for a review: Reviews may only be"),
    ],
)
def test_ship_oversized_lifts_the_budget(stage, in_thread, escalate_to, asked, said):
    pull = pull_with_files(stage, settings=f"size-budget: 13\nescalate-to: [{escalate_to}]", body="Mine.\r\n")
    stage.writers.add("lead")
    thread = pull.review_comment("maintainer", TYPO)
    workflow(stage)
    assert ("`/steward ship-oversized`" in replies(thread)[0], stage.take_effects()) == (True, ["answer"])
    for author in ("stranger", "maintainer"):
        assert stage.take_effects() == ["reply"] * (author == "maintainer" and not in_thread)
        command = "/steward ship-oversized"
        pull.review_comment(author, command, thread) if in_thread else pull.comment(author, command)
        workflow(stage)
    assert stage.take_effects() == ["edit #1", *asked, "reply", "commit", "answer"]
    assert (said in pull.comments[-1].body, content(stage, pull)) == (True, MENDED)
    assert pull.body.endswith("budget of 13 changed lines. It changed 12 lines then.\n\nMine.\r\n")
    pull.comments.remove(*status_comments(pull))
    workflow(stage)


def test_the_author_cannot_lift_the_budget(stage):
    pull = pull_with_files(stage)
    pull.comment("octocat", "/steward ship-oversized")
    workflow(stage)
    assert ("needs write permission" in pull.comments[-1].body, stage.take_effects()) == (True, ["reply"])


def test_a_commit_that_is_always_refused_stops_the_rounds_at_max_retries(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", TYPO)
    stage.sign_in(
        "github-actions[bot]",
        **dict.fromkeys(("actions", "checks", "contents", "statuses"), "read"),
        pull_requests="write",
    )
    assert [workflow(stage).code for _ in range(4)] == [1, 1, 1, 0]
    assert [text for text in ("stopped after 3 errors", "contents: write") if text not in status(pull)] == []
