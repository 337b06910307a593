"""Titles, accounts and templates, from work given as values."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pr_steward.authoring.model import BranchCommit, BranchWork, IssueReference, LocalCheck
from pr_steward.authoring.text import checkboxes, markdown, sanitize, section, template, template_files, titles
from pr_steward.authoring.text.closing_keywords import meant_in, only_meant
from pr_steward.authoring.text.commit_messages import parse
from pr_steward.authoring.text.summary import summarise_work
from pr_steward.authoring.text.undone import undoes_earlier_work
from pr_steward.domain.errors import BadInput
from pr_steward.domain.pulls import ChangedFile
from pr_steward.text import file_kinds

CONVENTIONAL = ["fix(parser): stop at the end", "chore: release", "Bump x from 1 to 2", "docs: add a guide"]
PLAIN = ["Stop at the end", "Add a guide", "fix: one stray", "Keep tabs", "Drop v1", "Read gzip"]
PARSER = ("src/parser/lexer.py",)


def work(*messages, branch="topic", files=PARSER, references=()):
    files = tuple(file if isinstance(file, ChangedFile) else ChangedFile(file, lines=5) for file in files)
    return BranchWork(branch=branch, commits=tuple(map(BranchCommit, messages)), files=files, references=references)


def title_for(done, history):
    conventional = titles.uses_conventional_commits(done, history, [])
    return titles.title_of(titles.first_subject(done), done, conventional=conventional)


@pytest.mark.parametrize(
    ("history", "done", "title"),
    [
        (CONVENTIONAL, work("feat(cli): add --fast"), "feat(cli): add --fast"),
        (CONVENTIONAL, work("wip", "fix: keep tabs", "test: cover tabs"), "fix: keep tabs"),
        (CONVENTIONAL, work("Handle empty input"), "Handle empty input"),
        (CONVENTIONAL, work("Add tabs"), "feat: add tabs"),
        (CONVENTIONAL, work("Explain tabs", files=["README.md"]), "docs: explain tabs"),
        (CONVENTIONAL, work("URLs keep their port", branch="bugfix/x"), "fix: URLs keep their port"),
        (CONVENTIONAL, work("feat(api): drop v1\n\nBREAKING CHANGE: gone"), "feat(api)!: drop v1"),
        (CONVENTIONAL, work("✨ Feature:add retry [skip ci]"), "feat: add retry"),
        (["Initial commit"], work("feat: add tabs"), "feat: add tabs"),
        (["Initial commit"], work("Add tabs"), "Add tabs"),
        (PLAIN[:2], work("Keep tabs", branch="feat/tabs"), "feat: keep tabs"),
        (PLAIN[:2], work("Keep tabs", branch="me/Fix/tabs"), "fix: keep tabs"),
        (PLAIN, work("Keep tabs", branch="feat/tabs"), "Keep tabs"),
        (PLAIN, work("feat(cli): add tabs."), "Add tabs"),
        (PLAIN, work("lexer: keep tabs"), "lexer: keep tabs"),
        (PLAIN, work("Fix typo"), "Fix typo"),
        (PLAIN, work("Fix typo", "Add typo tolerance"), "Add typo tolerance"),
        (PLAIN, work("WIP: Keep tabs", "fixup! Keep tabs"), "Keep tabs"),
        (PLAIN, work("parse_args keeps `$x`"), "parse_args keeps `$x`"),
        (PLAIN, work("修复登录问题"), "修复登录问题"),
        (PLAIN, work("wip", branch="me/wip-login-form"), "Login form"),
        (PLAIN, work("Keep tabs (fixes #9)", references=(IssueReference("#9", "closes"),)), "Keep tabs (fixes #9)"),
        (PLAIN, work("Undo #90 for tabs", references=(IssueReference("#9", "named"),)), "Undo #90 for tabs (#9)"),
        (PLAIN, work("Keep #9 from recurring", references=(IssueReference("#9", "named"),)), "Keep #9 from recurring"),
    ],
)
def test_a_title(history, done, title):
    assert title_for(done, history) == title


def test_a_configuration_for_conventional_commits_outweighs_the_history():
    assert titles.uses_conventional_commits(work("Add tabs"), PLAIN, ["commitlint.config.js"])


@pytest.mark.parametrize(
    ("subject", "unfinished"),
    [("WIP", True), ("feat: WIP tabs", True), ("Tabs [draft]", True), ("Wipe tabs", False)],
)
def test_work_marked_as_unfinished(subject, unfinished):
    assert parse(subject).unfinished == unfinished


REAL = ["Add a timer", "fix: keep the colour\n\nIt was read too early.", "Extract a helper", "Document the timer"]
TRIVIAL = ["Fix typo", "wip", "Address review comments", "fixup! Add a timer", "Update README.md", "lint", "Spelling."]
TRIVIAL += ["style: run black", "Apply suggestions from code review", "chore: fix a typo in the docs", "@me comments"]
TRAILERS = ["Fixes #9", "Signed-off-by: A <a@b>", "Change-Id: I12", "Reviewed-on: https://r.test/1", "Bug: 12", ""]


@given(st.lists(st.sampled_from(REAL), min_size=1), st.sampled_from(TRIVIAL), st.integers(0, 4))
def test_a_trivial_commit_changes_neither_the_title_nor_the_summary(real, trivial, position):
    before, after = work(*real), work(*real[:position], trivial, *real[position:])
    assert (title_for(after, []), summarise_work(after)) == (title_for(before, []), summarise_work(before))


@given(st.lists(st.sampled_from(TRAILERS)), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["", "\ufeff"]))
def test_a_commit_gives_its_reason_but_not_its_trailers(trailers, newline, mark):
    text = mark + newline.join(["Keep tabs", "", "Makefiles need them.", "", *trailers])
    assert summarise_work(work(text)).lead == "Keep tabs.\n\nMakefiles need them."


@pytest.mark.parametrize(
    ("text", "is_meant"),
    [
        ("Fix #4", True),
        ("Keep tabs (fixes #4)", True),
        ("Keep tabs, closes #4", True),
        ("Keep tabs\nResolves: #4", True),
        ("Keep tabs\ncloses #4", True),
        ("Tabs were lost. This commit fixes #4.", True),
        ("Fixes #3 and fixes #4", True),
        ("Why:\n- fixes #4", True),
        ("Keep tabs (replacing closed #4)", False),
        ("Keep tabs\n\nThe first attempt (closed #4) was slow.", False),
        ("Keep tabs\n\nIt does not\nfix #4.", False),
        ("Skip it until upstream fixes #4", False),
        ("tabs: fix #4 in the parser", True),
        ("Keep tabs (fix #4)", True),
        ("Keep tabs\n\nFix #4 by not expanding them.", True),
        ("Keep tabs\n\nTODO: fix #4 later.", False),
        ("Keep tabs\n\nA follow-up will add the index, fix #4 and clean up.", False),
        ("Keep tabs\n\nClosed #4 had the same idea.", False),
    ],
)
def test_a_closing_keyword_counts_only_where_it_opens_a_clause(text, is_meant):
    assert any(re.match(r"\w+:? #4", clause) for clause in meant_in(text)) == is_meant
    assert ("#4" in only_meant(text)) == is_meant


LINES = st.lists(st.from_regex(r"[a-c]{4}( [a-c]{4})?", fullmatch=True), min_size=1, max_size=5, unique=True)


def edit(subject, added=(), removed=()):
    return BranchCommit(subject, {"a.py": "\n".join([*(f"-{x}" for x in removed), *(f"+{x}" for x in added)])})


@given(LINES)
def test_taking_lines_back_undoes_them_but_moving_or_extending_them_does_not(lines):
    first = edit(f"Add {lines[0]}", added=lines)
    assert undoes_earlier_work([first, edit("Think again", removed=lines)])
    assert undoes_earlier_work([edit("Drop it", removed=lines), edit("Think again", added=lines)])
    assert not undoes_earlier_work([first, edit("Sort them", added=lines[::-1], removed=lines)])
    assert not undoes_earlier_work([first, edit("Extend them", [f"  {line}, more" for line in lines], lines)])


def test_a_long_branch_fits_in_a_description():
    messages = [f"Keep tabs in case {number}\n\n{'A long reason. ' * 900}" for number in range(50)]
    account = summarise_work(work(*messages))
    assert (len(account.points), account.more, len("".join(account.points)) <= 20_000) == (20, 30, True)


def test_the_reader_is_sent_to_what_a_person_wrote():
    noise = ["yarn.lock", "a/package-lock.json", "go.sum", "dist/a.js", "a_pb2.py", "x.min.js", "api/client.py"]
    files = [ChangedFile(path, lines=900) for path in (*noise, "tests/test_a.py")]
    files += [ChangedFile("b.go", lines=900, patch="@@ -0,0 +1,9 @@\n+// Code generated by x. DO NOT EDIT.")]
    files += [ChangedFile("src/clock.py", lines=3), ChangedFile("api/by_hand.py", lines=9)]
    marked = file_kinds.with_attributes(files, "api/* linguist-generated\r\napi/by_hand.py -linguist-generated\r\n")
    account = summarise_work(work("Keep tabs", files=marked))
    assert ([each.path for each in account.look_first], account.skipped) == (["api/by_hand.py", "src/clock.py"], 8)


@pytest.mark.parametrize(
    ("file", "noted"),
    [
        (ChangedFile("db/migrations/2.sql", "added", patch="+ALTER TABLE a DROP COLUMN b;"), ["migration.destructive"]),
        (
            ChangedFile("migrations/2.py", "added", patch="+create\n+def downgrade():\n+ op.drop_table"),
            ["migration.added"],
        ),
        (ChangedFile("db/migrate/1.rb"), ["migration.changed"]),
        (ChangedFile("src/auth/login.py"), ["risk.sensitive"]),
        (ChangedFile("src/authors.py"), []),
        (ChangedFile("docs/migrations/guide.md"), []),
        (ChangedFile("src/old.py", "removed", 500), ["risk.removed"]),
        (ChangedFile(".github/workflows/ci.yml"), ["risk.ci"]),
        (ChangedFile("src/big.py", lines=500), ["risk.untested"]),
    ],
)
def test_migrations_and_risks_rest_on_a_file(file, noted):
    account = summarise_work(work("Keep tabs", files=[file]))
    assert [note.id for note in (*account.migrations, *account.risks)] == noted


def test_quoted_prose_keeps_its_code_and_loses_its_powers():
    text = "# Big\n@all <img src=x> ![x](y) `@a <b>` a@b.test\n```\n<!-- @a"
    assert sanitize.inert(text) == "\\# Big\n@\u200ball \\<img src=x> !\\[x](y) `@a <b>` a@b.test\n```\n<!-- @a\n```"


PIECES = ["\n", "\r\n", "```", "~~~", "<!--", "-->", "# a", "- ", "`", "text ", section.START, section.END]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


@given(TEXTS.filter(lambda text: "pr-steward" not in text), TEXTS)
def test_a_second_description_replaces_the_first_and_never_the_authors_text(authors, prose):
    first = section.with_section(authors, "## Summary\n\n" + sanitize.inert(prose))
    assert section.with_section(first, "Newer") == section.with_section(authors, "Newer")
    assert authors in section.authors_text(first)


@pytest.mark.parametrize(
    ("label", "needs"),
    [
        ("🐛 Bug fix (non-breaking change which fixes an issue)", {"fix"}),
        ("New feature", {"feat"}),
        ("Bug fix (breaking)", {"fix", "breaking"}),
        ("Tests pass (if there are any)", {"tests-pass"}),
        ("**Breaking change** (would cause existing functionality to fail)", {"breaking"}),
        ("I have added tests that prove my fix is effective or that my feature works", {"tests-added"}),
        ("Tests added/updated", {"tests-added"}),
        ("New and existing unit tests pass locally with my changes", {"tests-pass"}),
        ("I added tests, and all tests pass", {"tests-added", "tests-pass"}),
        ("I have made corresponding changes to the documentation", {"docs"}),
        ("Updated CHANGELOG.md", {"changelog"}),
        *(
            (label, None)
            for label in (
                "I have read the contributing guide",
                "I have performed a self-review of my code",
                "No breaking changes",
                "Tests are not needed",
                "This change requires a documentation update",
                "Tests pass on Windows",
                "Tests pass (on Windows and macOS)",
                "I did not use AI",
                "日本語",
                "",
            )
        ),
    ],
)
def test_a_box_is_ticked_only_on_all_the_evidence_that_it_needs(label, needs):
    everything = {"fix", "feat", "breaking", "docs", "changelog", "tests-added", "tests-pass", "lint-passes", "ai"}
    assert checkboxes.is_supported(label, everything) == (needs is not None)
    assert not any(checkboxes.is_supported(label, everything - {fact}) for fact in needs or ())


@pytest.mark.parametrize(
    ("check", "shown"),
    [
        (LocalCheck("pytest", 0), {"tests-pass"}),
        (LocalCheck("make", 0, "3 passed in 0.1s\n"), {"tests-pass"}),
        (LocalCheck("ruff check", 0), {"lint-passes"}),
        (LocalCheck("pytest", 1, "3 passed, 1 failed"), set()),
        (LocalCheck("go test -v ./... && npm run lint", 0), {"tests-pass", "lint-passes"}),
        (LocalCheck("pytest | tail", 0, "1 failed, 3 passed"), set()),
        *((LocalCheck(each, 0), set()) for each in ("true", "test -f a", "docker pull a:latest", "pytest || true")),
    ],
)
def test_a_check_is_evidence_only_of_what_it_ran(check, shown):
    assert checkboxes.evidence_in(work("feat: add tabs"), check, ai_assisted=False) == {"feat", *shown}


def filled_in(form, references=(), evidence=()):
    headings = {"summary": "Summary", "testing": "Testing"}
    return template.fill(form, {"summary": "S", "testing": "T"}, headings, references, set(evidence))


@pytest.mark.parametrize(
    ("form", "filled"),
    [
        ("", "## Summary\n\nS\n\nIssue: #9\n\n## Testing\n\nT"),
        (
            "## What?\r\n<!-- Say\r\n- [ ] Bug fix\r\n-->\r\n-\r\n## Test plan\r\n- [ ] Bug fix\r\n## Related issues",
            "## What?\n\nS\n\n## Test plan\n\nT\n\n- [x] Bug fix\n## Related issues\n\nIssue: #9",
        ),
        (
            "## What is the current behavior?\nIssue Number: N/A\n## What is the new behavior?\n## Tests\n---\nCLA",
            "## What is the current behavior?\nIssue Number: #9\n## What is the new behavior?\n\nS\n\n"
            "## Tests\n\nT\n\n---\nCLA",
        ),
        ("## Problem\n## Solution\n## QA", "## Problem\n## Solution\n\nS\n\nIssue: #9\n\n## QA\n\nT"),
        ("Summary:\n\nTest plan:\n", "Summary:\n\nS\n\nIssue: #9\n\nTest plan:\n\nT"),
        ("**Description**\n\nCloses #<number>\n\nQA\n--", "**Description**\n\nS\n\nIssue: #9\n\nQA\n--\n\nT"),
        (
            "```\n## Summary\n- [ ] Bug fix\n```\n- [ ] Bug fix\n  that I tested by hand",
            "## Summary\n\nS\n\nIssue: #9\n\n```\n## Summary\n- [ ] Bug fix\n```\n- [ ] Bug fix\n"
            "  that I tested by hand\n\n## Testing\n\nT",
        ),
    ],
)
def test_a_template_is_filled_where_it_asks(form, filled):
    assert filled_in(form, [IssueReference("#9", "named")], {"fix"}) == filled


PROMPTS = [
    "Please describe the change.",
    "_What and why?_",
    "<!-- Say\n\nwhy -->",
    "TODO",
    "Fixes # (issue)",
    "- A\n- B",
]
LASTING = ["By submitting this, I accept the terms.", "/cc @team", "See [the guide](guide.md).", "```\nnote\n```"]


@given(st.lists(st.sampled_from(PROMPTS + LASTING), unique=True), st.sampled_from(["\n", "\r\n"]))
def test_a_filled_section_loses_its_prompts_and_nothing_else(blocks, newline):
    form = "\n\n".join(["## Summary", *blocks, "## Screenshots", "Add one."]).replace("\n", newline)
    lasting = [block for block in blocks if block in LASTING]
    assert filled_in(form) == "\n\n".join(
        ["## Summary\n\nS", *lasting, "## Screenshots\n\nAdd one.\n\n## Testing\n\nT"]
    )


def test_a_templates_example_closes_no_issue():
    assert "#123" not in filled_in("## Notes\n\nFor example, write closes #123.")


@pytest.mark.parametrize(
    ("placeholder", "bond", "line"),
    [
        ("Fixes #", "mentions", "Refs #9"),
        ("Fixes #", "named", "Issue: #9"),
        ("Fixes #123", "closes", "Fixes #9"),
        ("Issue:", "closes", "Closes #9"),
        ("- [ ] closes #xxxx", "closes", "- [x] closes #9"),
        ("- [ ] closes #xxxx", "named", "- [ ] closes #xxxx"),
    ],
)
def test_a_placeholder_says_no_more_and_no_less_than_the_commits(placeholder, bond, line):
    assert f"\n{line}\n" in filled_in(f"## Summary\n{placeholder}\n", [IssueReference("#9", bond)])


@given(st.lists(st.sampled_from([*PIECES, "## Summary\n", "## Testing\n", "- [ ] a\n", "**Why**\n"]), max_size=10))
def test_whatever_the_template_the_text_is_there_to_be_read(pieces):
    assert {"S", "T"} <= set(markdown.readable(filled_in("".join(pieces))))


@pytest.mark.parametrize(
    "path",
    ["pull_request_template.md", ".github/PULL_REQUEST_TEMPLATE.MD", "docs/Pull_Request_Template.txt",
     "PULL_REQUEST_TEMPLATE", "docs/PULL_REQUEST_TEMPLATE/a.md", "pull_request_template/a.b.md"],
)  # fmt: skip
def test_where_a_template_may_live(path):
    others = ["src/pull_request_template.md", "pull_request_template.md.bak", "PULL_REQUEST_TEMPLATE/logo.png"]
    assert template_files.templates_among([*others, path]) == [path]


def test_among_several_templates_the_kind_of_change_chooses_unless_one_is_named():
    bug, feature = (f".github/PULL_REQUEST_TEMPLATE/{name}.md" for name in ("bugfix", "feature"))
    assert template_files.choose([bug, feature], "feat", "") == feature
    assert template_files.choose([bug, feature], "feat", "BugFix") == bug
    with pytest.raises(BadInput, match=r"Did you mean 'bugfix\.md'"):
        template_files.choose([bug, feature], "feat", "bugfx")
