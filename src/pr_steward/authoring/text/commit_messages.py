"""Parses commit messages."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from pr_steward.authoring.text import markdown
from pr_steward.text.sanitize import CLOSING_KEYWORD

# Most important first: a branch with several types takes the first for its title.
TYPES = ("feat", "fix", "perf", "refactor", "revert", "build", "ci", "docs", "test", "style", "chore")
TYPE_NAMED = {name: name for name in TYPES} | {"feature": "feat", "doc": "docs", "tests": "test", "deps": "build"}
TYPE_NAMED |= dict.fromkeys(("bug", "bugfix", "hotfix"), "fix")

_CONVENTIONAL = re.compile(  # as people type it, perhaps after an emoji
    rf"(?:(?::\w+:|[^\x00-\x7f\w]{{1,4}}) ?)?(?P<type>(?a:{'|'.join(TYPE_NAMED)}))"
    r" ?(?:\((?P<scope>[^()]{1,40})\))?(?P<bang>!)? ?:(?!:) *",
    re.I,
)
_SKIPS_CI = re.compile(r"\[(?:skip[ -](?:ci|actions)|(?:ci|actions) skip|no ci)\]", re.I)
_UNFINISHED = re.compile(
    r"^\W*(?:wip\b(?!-\d)|(?:draft|todo)\s*:|do not merge\b|work in progress\b)[\s:\])-]*"
    r"|\s?[\[(](?:wip|draft|do not merge|incomplete|unfinished)[\])]|\swip$|^🚧\s*",
    re.I,
)
_AMENDS = re.compile(r"(?:fixup|squash|amend)! ")
_ID = r"(?:[\w.-]{1,39}/[\w.-]{1,100})?#\d+"
_CUE = rf"(?:{CLOSING_KEYWORD}|refs?|see|part of|related to)"
_ENDING_REFERENCE = re.compile(rf" ?[(\[](?:{_CUE}:? )?{_ID}[)\]]\.?$|[,;.] {_CUE}:? {_ID}\.?$", re.I)
_OPENING_REFERENCE = re.compile(rf"^\[?(?:{_CUE} )?{_ID}(?:\]|:| -) |^{_CUE} {_ID},? (?=\w+ing )", re.I)
_TRAILER = re.compile(
    rf"(?:[\w-]+-(?:by|id|to)|cc): .*|{_CUE}:? {_ID}(?:,? (?:and )?{_ID})*\.?|\(cherry picked from .*"
    r"|# conflicts:|#\t.*",
    re.I,
)
_MINOR = re.compile(
    r"""
    (?<!\ for\ )(?<!\ on\ )(?<!\ of\ )\b(?:typos?|nits?|nitpicks?)\W*$
    |^(?:\S+:\ )?(?:(?:fix|correct|remov|clean|adjust|improv|tweak|updat|better|minor|small|more)\w*
        (?:\ (?!(?:on|for|in|of|with|by|from)\ )\S+){0,3}\ )?
        (?:spelling|grammar|wording|(?:trailing\ )?white\ ?space|trailing\ (?:spaces?|newlines?)|indentation)\W*$
    |^(?:\S+\ ){0,3}(?:typos?|spelling|grammar|nits?|nitpicks?)\ (?:in|from|fix\w*|and|mistakes?|errors?)\b
    |\b(?:address|appl|incorporat|respon|resolv|per\b|after|from|based\ on)\w*
        \ (?:(?:the|an?|to|some|more|all|few|minor|latest|code|pr|review\w*|\w+'s|@\S+)\ ){0,3}
        (?:feedback|reviews?|(?:review(?:ers?)?|pr|cr)\ (?:comments?|suggestions?))\W*$
    |^(?:changes\ requested|requested\ changes)\b|^\[(?:pre-commit|autofix)\.ci\]\ (?:auto\ fixes|apply)
    |^(?:remove|drop|delete)d?\ (?:an?\ |the\ )?(?:stray|leftover|blank|debug(?:ging)?\ (?:print|statement|line))
    |^fix\w*\ (?:flake8|pep8|ruff|eslint|clippy|rubocop|mypy)\b|^fix\w*\ (?:failing|broken)\ (?:tests?|ci|links?)\b
    |^address\w*\ (?:\S+\ ){0,3}(?:comments?|feedback|suggestions?)\b|^apply\ suggestions?\b
    |^(?:@\S+|\w+'s)\ (?:review\ )?(?:comments|feedback|suggestions)$|^s/[^/]+/
    |^(?:(?:code|pr)\ )?(?:review|cr)\W+(?:fix|comment|feedback|change|suggestion)
    |^(?:(?:run|ran|apply|applied|fix|fixed|appease|satisfy|please|make|minor|more)\ )?
        (?:the\ )?(?:go\ |cargo\ |code\ )?
        (?:black|ruff|isort|flake8|pep8|prettier|eslint|clippy|rubocop|mypy|(?:go|rust)?fmt|pre-commit|lint\w*
        |(?:re)?format(?:ter|ting)?|style|ci|build|tests?|imports?|newlines?)
        (?:\ (?:happy|pass|errors?|warnings?|issues?|fix\w*|format|code|failures?))?$
    |^(?:re-?)?(?:trigger|run|kick)\ (?:the\ )?(?:ci|builds?|tests|checks)\b|^empty\ commit|^merge\ (?:branch|remote)
    |^(?:fix\w*|resolv\w+)\ (?:the\ )?(?:merge\ |rebase\ )?conflicts?$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TIDIES = re.compile(r"refactor|simplif|clean ?up|tidy|more (?:concise|readable|idiomatic)", re.I)
_NAMES_A_FILE = re.compile(
    r"(?:update[ds]?|edit(?:ed)?) (?:\S*[./]\w\S*|readme|changelog|docs|makefile|gitignore)", re.I
)
_BY_AI = re.compile(
    r"^(?:assisted|generated)-by:.*\b(?:ai|llm|claude (?:code|opus|sonnet|haiku)|claude(?=[:-]| *$)|copilot|codex"
    r"|(?:chat)?gpt|gemini|cursor|aider|anthropic|openai)\b"
    r"|^co-authored-by:(?:.*(?:noreply@(?:anthropic|openai)\.com|cursoragent@|@aider\.chat"
    r"|\+(?:copilot|devin-ai|gemini-|google-labs-jules|claude\[|chatgpt-codex))"
    r"| *(?:claude (?:code|opus|sonnet|haiku)|(?:github )?copilot *<|(?:openai )?codex *<|chatgpt"
    r"|gemini[ -]cli|aider\b))",
    re.IGNORECASE | re.MULTILINE,
)
_LABELLED = re.compile(
    r"(?:\[?(?P<key>[A-Z][A-Z0-9]+-\d+)(?:\]:?|:) +)?(?:(?P<area>[a-z][\w./-]{0,39}): +)?(?P<rest>.+)"
)
_BREAKING = re.compile(r"^BREAKING[ -]CHANGES?: *(.*(?:\n.+)*)", re.M)
_VAGUE = frozenset(
    re.findall(
        r"\w+",
        """a add added address addressed addresses again all an and another apply attempt bug bugfix bugs change changed
        changes checkpoint clean cleanup code comment comments commit dev done edit edits feat feature feedback few file
        files final first fix fixed fixes fixing fixup for from hotfix improve improvement improvements init initial
        issue issues it lint linting little main minor misc more my new nit nits of oops patch pr progress quick
        refactor review save second small some stuff suggestion suggestions temp test testing tests the things this tmp
        to topic branch asdf foo implement implementation make upload via working works
        bump bumped case cases version unit forgot missed missing revert ok okay further tweaking extra slight details
        try tweak tweaks up update updated updates various wip work""",
    )
)


class CommitMessage(Struct, frozen=True, kw_only=True):
    """A parsed message.

    `summary` is the subject without its type, markers and issue number. `body` has no trailers. `telling` is false for
    a fixup or a vague subject. A `minor` commit is a correction, such as a typo or a review nit, or says nothing.
    """

    summary: str
    body: str = ""
    type: str = ""
    scope: str = ""
    breaking: str = ""
    unfinished: bool = False
    signed_off: bool = False
    telling: bool = True
    minor: bool = False
    by_ai: bool = False


@lru_cache(maxsize=1024)
def parse(text: str) -> CommitMessage:
    subject, rest = _subject_and_rest(text.replace("\r\n", "\n").strip())
    subject = " ".join(_SKIPS_CI.sub("", subject[:1000]).split()).removeprefix("- ").removeprefix("* ")
    amends = _AMENDS.match(subject) is not None
    summary = _UNFINISHED.sub("", subject).strip()
    prefix = _CONVENTIONAL.match(summary)
    summary = summary[prefix.end() :] if prefix else summary
    unfinished = amends or bool(_UNFINISHED.search(subject) or _UNFINISHED.search(summary))
    summary = _OPENING_REFERENCE.sub("", _ENDING_REFERENCE.sub("", _UNFINISHED.sub("", summary))).rstrip(". ")
    kept = _without_trailers(rest)
    footer, body = _BREAKING.search(kept), _BREAKING.sub("", kept).strip("\n")
    breaking = " ".join(footer[1].split()) if footer else summary if prefix and prefix["bang"] else ""
    telling = not amends and not is_vague(summary) and not _NAMES_A_FILE.fullmatch(summary)
    return CommitMessage(
        summary=summary,
        body=body,
        type=TYPE_NAMED[prefix["type"].lower()] if prefix else "",
        scope=(prefix and prefix["scope"]) or "",
        breaking=breaking,
        unfinished=unfinished,
        signed_off="\nsigned-off-by: " in text.casefold(),
        telling=telling,
        minor=not breaking and (amends or bool(_MINOR.search(summary)) or not (telling or (body and not unfinished))),
        by_ai=_BY_AI.search(rest) is not None,
    )


def _without_trailers(body: str) -> str:
    """Remove trailers and lines that only name an issue. A line of code that looks like one stays."""
    in_code = markdown.code_lines(body)
    lines = enumerate(line.rstrip() for line in body.split("\n"))
    return "\n".join(line for number, line in lines if number in in_code or not _TRAILER.fullmatch(line.strip()))


def _subject_and_rest(text: str) -> tuple[str, str]:
    """Split off the subject, with any lines onto which its sentence wraps."""
    subject, *lines = text.split("\n")
    while lines and re.match(r"[a-z]+\b(?![:-])", lines[0]) and len(subject) > 45 and subject[-1] not in ".!?:":
        subject += " " + lines.pop(0)
    return subject, "\n".join(lines)


def keeps_behaviour(message: CommitMessage) -> bool:
    """Whether a commit only corrects or tidies, so that the lines it rewrites still do what their author said."""
    return message.minor or message.type in ("refactor", "style") or _TIDIES.match(message.summary) is not None


def is_vague(summary: str) -> bool:
    """Whether the summary has only generic words, as in "fix stuff"."""
    return all(
        word in _VAGUE or (word.isascii() and len(word) < 2) for word in re.findall(r"[^\W\d_]+", summary.casefold())
    )


def are_conventional(subjects: Sequence[str]) -> bool | None:
    """Whether most subjects are Conventional Commits, or None if there are none to judge by.

    Initial commits, merges, reverts and version bumps are not counted.
    """
    own = [
        each
        for each in subjects
        if not re.match(r"(?i)(?:initial|first|init|revert|merge|bump|release)\b(?![:(])", each)
    ]
    types = [found["type"].lower() for each in own if (found := _CONVENTIONAL.match(each))]
    return sum(each in TYPES for each in types) * 2 > len(own) if own else None


def capitalised(summary: str) -> str:
    """Capitalise the first word, unless it is a name in code such as `iOS` or `parse_args`."""
    return (
        summary[:1].upper() + summary[1:]
        if re.match(r"[^\W\d_]+(?:-\w+)*(?:[ ,]|$)", summary) and summary.split()[0].islower()
        else summary
    )


def split_labels(summary: str) -> tuple[str, str, str]:
    """Split a summary such as `[ENG-3] parser: keep tabs` into its ticket, its area and the rest."""
    found = _LABELLED.match(summary)
    return (found["key"] or "", found["area"] or "", found["rest"]) if found else ("", "", summary)
