import pytest
from hypothesis import given
from hypothesis import strategies as st

from pr_steward.pulls.fixes.suggestions import replaced, suggestions_in
from tests.sandbox.objects import GitFile
from tests.support.fixing import (
    AWS_KEY,
    MENDED,
    PATH,
    both_halves,
    content,
    pull_with_files,
    replies,
    serve_git,
    suggestion,
    workflow,
)
from tests.support.stage import status


@pytest.mark.parametrize(
    ("before", "lines", "text", "after"),
    [
        (b"a\nb\nc\n", (2, 2), "x\n", b"a\nx\nc\n"),
        (b"a\nb\nc\n", (1, 2), "x\ny\nz\n", b"x\ny\nz\nc\n"),
        (b"a\nb\nc\n", (2, 3), "", b"a\n"),
        (b"a\nb\nc\n", (2, 2), "\n", b"a\n\nc\n"),
        (b"a\r\nb\r\n", (1, 1), "x\ny\n", b"x\r\ny\r\nb\r\n"),
        (b"a\r\nb\nc\r\n", (2, 2), "x\n", b"a\r\nx\nc\r\n"),
        (b"a\nb", (2, 2), "x\ny\n", b"a\nx\ny"),
        (b"a\r\nb", (2, 2), "x\ny\n", b"a\r\nx\r\ny"),
        (b"a\nb", (2, 2), "", b"a"),
        (b"a\nb", (1, 1), "x\n", b"x\nb"),
        (b"\xef\xbb\xbfa\nb\n", (1, 1), "é\n", b"\xef\xbb\xbf\xc3\xa9\nb\n"),
        (b"a\x0cb\rc\xe2\x80\xa8\nd\n", (2, 2), "x\n", b"a\x0cb\rc\xe2\x80\xa8\nx\n"),
    ],
)
def test_a_suggestion_changes_its_lines_and_no_other_byte(before, lines, text, after):
    assert replaced(before, lines, text) == after


@given(st.lists(st.text("ab \t", min_size=1), min_size=1), st.sampled_from(["\n", "\r\n"]), st.booleans(), st.data())
def test_suggesting_the_lines_that_are_there_changes_nothing(lines, ending, final, data):
    first = data.draw(st.integers(1, len(lines)))
    last = data.draw(st.integers(first, len(lines)))
    before = (ending.join(lines) + ending * final).encode()
    assert replaced(before, (first, last), "".join(f"{line}\n" for line in lines[first - 1 : last])) == before


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("```suggestion\r\n\tx = 1  \r\n```", ("\tx = 1  \n",)),
        ("```suggestion\n```", ("",)),
        ("````suggestion\n```py\nx\n```\n````", ("```py\nx\n```\n",)),
        ("~~~ Suggestion\nx\n~~~", ("x\n",)),
        ("- like so:\n  ```suggestion\n      x\n  ```", ("    x\n",)),
        ("<details>\n<summary>Fix</summary>\n\n```suggestion\nx\n```\n\n</details>", ("x\n",)),
        ("> ```suggestion\n> x\n> ```\nI disagree.", ()),
        ("````md\n```suggestion\nx\n```\n````", ()),
        ("My suggestion: ```python\nx\n```", ()),
    ],
)
def test_which_blocks_are_suggestions(body, found):
    assert suggestions_in(body) == found


def test_a_round_makes_one_commit_and_then_one_reply_per_thread(stage):
    pull = pull_with_files(stage)
    typo = pull.review_comment("maintainer", suggestion("    return total"))
    header = pull.review_comment("maintainer", suggestion("import math\n\n\ndef area(w, h):"), line=1)
    assert workflow(stage).code == 0
    assert stage.take_effects() == ["commit", "answer", "answer"]
    assert content(stage, pull) == b"import math\n\n\n" + MENDED
    assert pull.head.message.splitlines() == [
        "fix(review): apply 2 suggestions",
        "",
        f"Steward-Thread: PRRT_{typo.id} {typo.comments[0].id}",
        f"Steward-Thread: PRRT_{header.id} {header.comments[0].id}",
        "Steward-Round: 1",
    ]
    assert replies(typo) == [f"Applied in [`{pull.head.sha[:7]}`]({stage.web_url}/pull/1/commits/{pull.head.sha})."]
    assert typo.comments[-1].body.startswith("🤖 Automated: ")
    assert "its CI waits until a maintainer approves" in status(pull)
    assert workflow(stage).writes == []


def test_a_commit_by_an_app_needs_no_word_about_approval(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", suggestion("    return total"))
    stage.sign_in("acme-steward[bot]")
    assert "fix.ci-waits" not in both_halves(stage, pull).ids()
    assert stage.take_effects() == ["commit", "answer"]


@pytest.mark.parametrize("largest_tree", [100, 1])
def test_an_executable_stays_executable_however_large_the_tree(stage, largest_tree):
    stage.quirks.largest_tree = largest_tree
    pull = pull_with_files(stage, {"bin/ü/run it": GitFile(b"#!/bin/sh\r\nold", "100755")}, branch="fix/#1-ü")
    pull.review_comment("maintainer", suggestion("new"), path="bin/ü/run it", line=2)
    assert both_halves(stage, pull).code == 0
    assert stage.files_at(pull)["bin/ü/run it"] == GitFile(b"#!/bin/sh\r\nnew", "100755")
    assert stage.take_effects() == ["commit", "answer"]


def test_each_suggestion_stands_or_falls_by_itself(stage):
    files = {PATH: b"1\n2\n3\n4\n5\n6\n7\n", ".github/workflows/ci.yml": b"1\n2\n3\n", "link": GitFile(b"x", "120000")}
    pull = pull_with_files(stage, files | {"latin": b"\xe9\n"})
    cases = {
        "Applied in": [({"line": 1}, "one"), ({"line": 1}, "one")],
        "overlaps another": [({"start_line": 2, "line": 3}, "a"), ({"line": 3}, "b")],
        "is outdated": [({"line": None}, "x"), ({"line": 4, "side": "LEFT"}, "x"), ({"line": 9}, "x")],
        "already read like this": [({"line": 5}, "5")],
        "seems to add a secret, in `src/widget.py`": [({"line": 6}, f"key = '{AWS_KEY}'")],
        "protected file, `.github/workflows/ci.yml`": [({"path": ".github/workflows/ci.yml"}, "x")],
        "is no text file": [({"path": "link", "line": 1}, "y"), ({"path": "latin", "line": 1}, "é")],
    }
    threads = [
        (said, pull.review_comment("maintainer", suggestion(text), **place))
        for said, made in cases.items()
        for place, text in made
    ]
    assert both_halves(stage, pull).code == 1
    assert content(stage, pull) == b"one\n2\n3\n4\n5\n6\n7\n"
    assert [said for said, thread in threads if said not in replies(thread)[0]] == []
    assert stage.take_effects() == ["commit", *["answer"] * len(threads)]


def test_a_suggestion_follows_its_line_through_a_push(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", suggestion("    return total"))
    stage.commit(pull, {PATH: b"# new\n" + content(stage, pull)})
    both_halves(stage, pull)
    assert content(stage, pull) == b"# new\n" + MENDED
    assert stage.take_effects() == ["commit", "answer"]


@pytest.mark.parametrize(("check", "effects"), [("! grep -q totl src/widget.py", ["commit"]), ("echo nope; false", [])])
def test_suggestions_too_must_pass_the_check(stage, check, effects):
    pull = pull_with_files(stage)
    thread = pull.review_comment("maintainer", suggestion("    return total"))
    serve_git(stage, pull)
    stage.environ["STEWARD_CHECK_COMMAND"] = check
    both_halves(stage, pull)
    assert stage.take_effects() == [*effects, "answer"]
    assert effects or "`check-command` failed with the change (`nope`)" in replies(thread)[0]


def test_a_suggestion_with_a_key_that_only_propose_knows_is_escalated(stage):
    pull = pull_with_files(stage)
    thread = pull.review_comment("maintainer", suggestion("    return 'plain-words-as-a-key'"))
    stage.environ["MODEL_KEY"] = "plain-words-as-a-key"
    both_halves(stage, pull)
    assert ("seems to add a secret" in replies(thread)[0], stage.take_effects()) == (True, ["answer"])
