import pytest

from pr_steward.pulls.cards.references import cards_of
from pr_steward.trackers.base import traits_of

# Each case is the text, then the ids that it gives. A tilde marks a card that is not finished.
BODIES = {
    "github": {
        "colon and case": ("FIXES: #9.", "#9"),
        "whole number": ("Fixes #123, fixes #12abc", "#123"),
        "own repository": ("Closes Acme/App#9 and fixes #9", "#9"),
        "other repository": ("Closes acme/lib#9", "acme/lib#9"),
        "URL": ("Fixes https://github.com/acme/app/issues/9#issuecomment-1", "#9"),
        "URL of a pull request": ("Fixes https://github.com/acme/app/pull/9", ""),
        "URL of another forge": ("Fixes https://forge.test/acme/lib/issues/9", ""),
        "link": ("Fixes [#9](https://github.com/acme/lib/issues/9)", "acme/lib#9"),
        "emphasis": ("**Fixes:** #9", "#9"),
        "one keyword, one issue": ("Fixes #1, #2", "#1"),
        "no keyword": ("Like #9, prefixes #10, hot-fix #11", ""),
        "keyword on another line": ("A small fix\n#9 is next", ""),
        "negation": ("This does not fix #3 and won't close #4", "~#3 ~#4"),
        "partial": ("Partially fixes #3. Fixes #4 (partly)", "~#3 ~#4"),
        "keyword and mention": ("Refs #1, #2. Fixes #2", "#2 ~#1"),
        "code": ("`Fixes #1` fixes `x` #4\n```\nFixes #2\n```\n\n    Fixes #3", ""),
        "quotes": ("> Fixes #1\n\n<blockquote>\n\nFixes #2\n\n</blockquote>\n\nFixes #3", "#3"),
        "comments": ("<!-- Fixes #1\n\nFixes #2 --> Fixes #3\n\n<!-- Fixes #4", "#3"),
        "struck out": ("~~Fixes #1~~", ""),
        "block": ("#### Issues\r\n- #12 like #5\r\n- ENG-12\r\n- part of #13\r\n#### Notes\r\n- #14", "#12 ~#13"),
        "odd HTML": ("<div><![x]></div>\n\nFixes #1", "#1"),
        "at most five": (" ".join(f"fixes #{number}" for number in range(1, 9)), "#1 #2 #3 #4 #5"),
    },
    "linear": {
        "list": ("Fixes ENG-1, eng-2 and OPS-3, not ENG-4", "ENG-1 ENG-2 OPS-3"),
        "URL": ("Closes https://linear.app/acme/issue/ENG-12/fix-it, ENG-13", "ENG-12 ENG-13"),
        "block": ("#### Issues\n- #12\n- [ ] ENG-12", "ENG-12"),
        "mentions": ("Part of ENG-1, related to ENG-2, towards ENG-3", "~ENG-1 ~ENG-2 ~ENG-3"),
        "look-alikes": ("Fixes UTF-8, SHA-256, CVE-2026-1, release-2026, lodash-4.17", ""),
        "another tracker": ("Fixes #9", ""),
    },
    "files": {"task": ("Fixes task-001, TASK-0011. Fixes ENG-1", "TASK-001 TASK-0011")},
    "none": {"anything": ("Fixes #9", "")},
}
TITLES = {
    "github": {
        "number": ("Fix the crash (#123)", "#123"),
        "revert": ('Revert "Fix #5 (#123)" (#124)', ""),
        "backport": ("[Backport 1.x] Fix the crash (#123)", ""),
        "backport by version": ("[3.12] Fix the crash (GH-123)", ""),
    },
    "linear": {
        "brackets": ("[ENG-12] Fix login", "ENG-12"),
        "lower case at the start": ("eng-12: fix login", "ENG-12"),
        "lower case elsewhere": ("Show the top-10 in UTF-8", ""),
        "part": ("Login, part of ENG-12", "~ENG-12"),
        "code": ("Rename `ENG-12`", ""),
    },
}
BRANCHES = {
    "github": {
        "#123": ["123-slug", "fix/123-slug", "issue-123", "gh-123", "ada/issue-123-slug", "123-add-2-things"],
        "": ["release-2026", "patch-1", "2026-12-25-notes", "1.2-fixes", "release/2026-q1", "revert-123-9-slug"],
    },
    "linear": {
        "ENG-12": [
            "eng-12-fix",
            "ada/eng-12-fix-top-10",
            "fix-eng-12",
            "login-ENG-12",
            "eng-12-2fa",
            "eng-12-404-page",
        ],
        "": ["release-2026", "utf-8", "dependabot/pip/idna-3", "renovate/vite-7.x", "cve-2026-1", "ada-patch-1"],
    },
    "files": {"TASK-001": ["task-001-login", "feat/TASK-001"], "": ["eng-12-fix", "subtask-001"]},
}


def cases(table):
    return [pytest.param(key, *case, id=f"{key}: {name}") for key in table for name, case in table[key].items()]


def ids(tracker, title="", body="", branch=""):
    cards = cards_of(title, body, branch, traits_of(tracker), "acme/app")
    return " ".join(card.id if card.finishes else f"~{card.id}" for card in cards)


@pytest.mark.parametrize(
    "keyword", ["close", "closes", "closed", "fix", "fixes", "fixed", "resolve", "resolves", "resolved"]
)
def test_each_keyword_closes(keyword):
    assert ids("github", body=f"{keyword} #9") == "#9"


@pytest.mark.parametrize(("tracker", "body", "expected"), cases(BODIES))
def test_the_body(tracker, body, expected):
    assert ids(tracker, body=body) == expected


@pytest.mark.parametrize(("tracker", "title", "expected"), cases(TITLES))
def test_the_title(tracker, title, expected):
    assert ids(tracker, title=title) == expected


@pytest.mark.parametrize(
    ("tracker", "branch", "expected"),
    [(key, name, found) for key in BRANCHES for found, names in BRANCHES[key].items() for name in names],
)
def test_the_branch(tracker, branch, expected):
    assert ids(tracker, branch=branch) == expected


@pytest.mark.parametrize(
    ("title", "body", "expected"),
    [
        ("ENG-3", "Fixes ENG-1\n#### Issues\n- ENG-2", [("ENG-1", "keyword")]),
        ("ENG-3", "#### Issues\n- ENG-2", [("ENG-2", "block")]),
        ("ENG-3", "", [("ENG-3", "title")]),
        ("", "", [("ENG-4", "branch")]),
        ("ENG-4", "Part of ENG-4", [("ENG-4", "part")]),
        ("ENG-3", "Part of ENG-3", [("ENG-3", "part")]),
        ("ENG-3", "Refs ENG-9", [("ENG-3", "title"), ("ENG-9", "mention")]),
    ],
)
def test_the_strongest_source_wins(title, body, expected):
    assert [
        (card.id, card.source) for card in cards_of(title, body, "eng-4-fix", traits_of("linear"), "acme/app")
    ] == expected
