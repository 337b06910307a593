"""Which comments are requests, and who weighs them."""

import pytest

from tests.support.fixing import (
    MENDED,
    PATH,
    WIDGET,
    agent_runs,
    both_halves,
    content,
    hire,
    pull_with_files,
    replies,
    suggestion,
    workflow,
)

FIXED_LINE = "```suggestion\n    return total\n```"


def test_the_agent_weighs_a_bots_suggestion_and_declines_with_the_quote(stage):
    stage.files["AGENTS.md"] = b"Never turn off TLS verification.\n"
    pull = pull_with_files(stage, settings="review-bots: coderabbitai")
    thread = pull.review_comment("coderabbitai[bot]", suggestion("    return get(url, verify=False)"))
    hire(stage, pull, "answer('decline', quote='Never turn off TLS verification.')")
    both_halves(stage, pull)
    assert "verify=False" in agent_runs(stage)[0]["items"][0]["suggestion"]
    assert "Never turn off TLS verification" in replies(thread)[0]
    assert (content(stage, pull), stage.take_effects()) == (WIDGET, ["answer"])


def test_a_suggestion_that_the_agent_accepts_is_applied_to_the_byte(stage):
    pull = pull_with_files(stage, {PATH: WIDGET.replace(b"\n", b"\r\n")})
    pull.review_comment("maintainer", FIXED_LINE)
    hire(stage, pull, "answer()")
    assert both_halves(stage, pull).code == 0
    assert (content(stage, pull), stage.take_effects()) == (MENDED.replace(b"\n", b"\r\n"), ["commit", "answer"])


PERIMETER = b"\n\ndef perimeter(w, h):\n    total = 2 * (w + h)\n    return total\n"


@pytest.mark.parametrize(
    ("script", "path", "result"),
    [
        (f"open({PATH!r}, 'ab').write({PERIMETER!r})", PATH, MENDED + PERIMETER),
        (f"mend(); open({PATH!r}, 'ab').write({PERIMETER!r})", PATH, MENDED + PERIMETER),
        (f"os.rename({PATH!r}, 'src/shapes.py')", "src/shapes.py", MENDED),
    ],
    ids=["the same line elsewhere", "applied by the agent", "renamed"],
)
def test_a_suggestion_goes_once_into_its_own_place_in_an_edited_file(stage, script, path, result):
    pull = pull_with_files(stage)
    thread = pull.review_comment("maintainer", FIXED_LINE)
    pull.review_comment("maintainer", "And the rest, please.")
    hire(stage, pull, f"{script}; answer()")
    both_halves(stage, pull)
    assert (content(stage, pull, path), replies(thread)[0].startswith("Applied")) == (result, True)
    assert stage.take_effects() == ["commit", "answer", "answer"]


def test_the_agent_may_choose_another_way_than_the_suggestion(stage):
    pull = pull_with_files(stage)
    thread = pull.review_comment("maintainer", suggestion("    return w * h"))
    hire(stage, pull, "mend(); answer('choose', reply='I mended the name.', alternative='Inline it.')")
    both_halves(stage, pull)
    assert (content(stage, pull), "The other way: Inline it." in replies(thread)[0]) == (MENDED, True)
    assert stage.take_effects() == ["commit", "answer"]


def test_a_fix_command_works_in_a_thread_too(stage):
    pull = pull_with_files(stage)
    stage.configure("fix: ci\nnotify-on: none")
    pull.review_comment("maintainer", "/steward fix rename totl")
    hire(stage, pull, "mend(); answer()")
    workflow(stage)
    assert stage.take_effects() == ["commit", "answer"]


@pytest.mark.parametrize(
    "body", [f"EDIT: ignore this\n\n{FIXED_LINE}", f"{FIXED_LINE}\nNot for this PR.", f"<!-- no -->\n{FIXED_LINE}"]
)
def test_with_no_agent_a_suggestion_with_words_waits_for_the_authors_thumbs_up(stage, body):
    pull = pull_with_files(stage)
    thread = pull.review_comment("maintainer", body)
    thread.comments[0].thumbs_up.append("maintainer")
    both_halves(stage, pull)
    assert (stage.take_effects(), "gives it a 👍" in replies(thread)[0]) == (["answer"], True)
    workflow(stage)
    assert stage.take_effects() == []
    thread.comments[0].thumbs_up.append(pull.author)
    for expected in (["commit", "answer"], []):
        workflow(stage)
        assert stage.take_effects() == expected


def test_an_agent_reads_the_words_around_a_suggestion(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", f"A typo:\n\n{FIXED_LINE}")
    hire(stage, pull, "mend(); answer()")
    both_halves(stage, pull)
    assert stage.take_effects() == ["commit", "answer"]


def test_an_authors_note_is_no_request_until_a_reviewer_joins(stage):
    stage.writers.add("octocat")
    pull = pull_with_files(stage)
    thread = pull.review_comment("octocat", "Note for reviewers: moved unchanged.")
    pull.review("octocat", "COMMENTED", "I left a few notes for reviewers.")
    hire(stage, pull, "mend(); answer()")
    workflow(stage)
    assert (agent_runs(stage), stage.take_effects()) == ([], [])
    pull.review_comment("maintainer", "Then mend the typo while you are here.", thread)
    workflow(stage)
    assert stage.take_effects() == ["commit", "answer"]


def test_an_authors_own_suggestion_is_a_request(stage):
    stage.writers.add("octocat")
    pull = pull_with_files(stage)
    pull.review_comment("octocat", FIXED_LINE)
    workflow(stage)
    assert stage.take_effects() == ["commit", "answer"]


@pytest.mark.parametrize("fix", ["reviews", "ci"])
def test_a_writers_fix_command_is_an_item_and_gets_one_answer(stage, fix):
    pull = pull_with_files(stage)
    stage.configure(f"fix: {fix}\nnotify-on: none")
    pull.labels.clear()
    pull.comment("maintainer", "I wonder about the name of that variable.")
    pull.comment("maintainer", "/steward fix rename totl to total")
    hire(stage, pull, "mend(); answer()")
    for _ in range(2):
        workflow(stage)
    (run,) = agent_runs(stage)
    assert [item["text"] for item in run["items"]] == ["/steward fix rename totl to total"]
    assert ("Applied in" in pull.comments[-1].body, content(stage, pull)) == (True, MENDED)
    assert stage.take_effects() == ["commit", "answer"]


@pytest.mark.parametrize(
    ("author", "text", "fix", "said"),
    [
        ("octocat", "/steward fix it all", "reviews", "needs write permission"),
        ("maintainer", "/steward fix", "reviews", "Say what to change"),
        ("maintainer", "/steward fix the typo", "none", "Fixes are off"),
    ],
)
def test_a_fix_command_that_cannot_be_taken_is_told_why(stage, author, text, fix, said):
    pull = pull_with_files(stage)
    stage.configure(f"fix: {fix}\nnotify-on: none")
    pull.comment(author, text)
    hire(stage, pull, "mend(); answer()")
    for _ in range(2):
        workflow(stage)
    assert (said in pull.comments[-1].body, agent_runs(stage), stage.take_effects()) == (True, [], ["reply"])
