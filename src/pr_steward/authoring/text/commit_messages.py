"""Parses commit messages."""

import re

from msgspec import Struct

from pr_steward.authoring.text import markdown
from pr_steward.text.sanitize import CLOSING_KEYWORD

_TYPES = ("feat", "fix", "perf", "refactor", "revert", "build", "ci", "docs", "test", "style", "chore")
TYPE_NAMED = {name: name for name in _TYPES} | {"feature": "feat", "bug": "fix", "bugfix": "fix", "hotfix": "fix"}

_CONVENTIONAL = re.compile(  # as people type it, perhaps after an emoji
    rf"(?:(?::\w+:|[^\x00-\x7f\w]{{1,4}}) ?)?(?P<type>(?a:{'|'.join(TYPE_NAMED)}))"
    r" ?(?:\((?P<scope>[^()]{1,40})\))?(?P<bang>!)? ?:(?!:) *",
    re.I,
)
_SKIPS_CI = re.compile(r"\[(?:skip[ -](?:ci|actions)|(?:ci|actions) skip|no ci)\]", re.I)
_UNFINISHED = re.compile(
    r"^\W*(?:wip\b(?!-\d)|draft\s*:|do not merge\b|work in progress\b)[\s:\])-]*"
    r"|\s?[\[(](?:wip|draft|do not merge)[\])]|\swip$",
    re.I,
)
_BREAKING = re.compile(r"^BREAKING[ -]CHANGES?: *(.*(?:\n.+)*)", re.M)
_TRAILER = re.compile(  # a keyword in lower case may end a wrapped sentence
    r"(?:[\w-]+-(?:by|id|to)|cc): .*|\(cherry picked from .*|\W*generated with \[.*|#? ?conflicts:|#\t.*"
    rf"|(?=(?-i:[A-Z]))(?:{CLOSING_KEYWORD}|refs?|see|part of|related to):? [\w./-]*#\d+\.?",
    re.I,
)
_TRAILER_AT_THE_END = re.compile(r"[A-Z]\w*(?:-\w+)+: .*|[A-Z]\w*: (?=\S*[\d/@])[^\s#]+|")
_CORRECTION = re.compile(
    r"(?:fixup|squash|amend)! |\[(?:pre-commit|autofix)\.ci\]|s/[^/]+/|merge (?:branch|remote)|apply suggestions?\b"
    r"|(?:\S+: )?(?:(?:fix|correct)\w* (?:\S+ ){0,2})?(?:typos?|nits?|spelling)(?:$| (?:in|fix\w*|and)\b)"
    r"|(?:address|respond)\w* (?:\S+ ){0,3}(?:comments?|feedback|review|suggestions?)\b",
    re.I,
)
_NAMES_A_FILE = re.compile(r"update \S+\.[a-z]+|add files via upload", re.I)  # what GitHub's editor suggests
_GENERIC_WORD = re.compile(
    r"a|again|an|and|another|apply|black|bugs?|build|bump|changes?|ci|clean|cleanup|code|comments?|commit|errors?|extra"
    r"|feedback|fix(?:e[sd]|ing|up)?|fmt|for|format(?:ting)?|from|gofmt|initial|issues?|it|lint(?:er|ing)?|minor|misc"
    r"|more|nits?|oops|pr|prettier|review|ruff|run|small|some|stuff|style|temp|tests?|the|tidy|tmp|trigger|tweaks?"
    r"|typos?|up|update[sd]?|warnings?|whitespace"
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


class CommitMessage(Struct, frozen=True, kw_only=True):
    """A parsed message. `summary` is the subject without its type and markers, and `body` has no trailers."""

    summary: str
    body: str
    type: str
    scope: str
    breaking: str
    unfinished: bool
    signed_off: bool
    by_ai: bool

    @property
    def vague(self) -> bool:
        """Whether the subject names no change of its own, as with "Fix stuff" or "Address review comments"."""
        words = re.findall(r"(?<![\w@])[^\W\d_]+", self.summary.casefold())
        is_generic = all(map(_GENERIC_WORD.fullmatch, words))
        return is_generic or bool(_NAMES_A_FILE.fullmatch(self.summary) or _CORRECTION.match(self.summary))

    @property
    def trivial(self) -> bool:
        """Whether the commit is a correction, or is vague and explains nothing."""
        return bool(_CORRECTION.match(self.summary)) or (self.vague and not self.body)


def parse(text: str) -> CommitMessage:
    subject, _, rest = text.removeprefix("\ufeff").replace("\r\n", "\n").strip().partition("\n")
    subject = " ".join(_SKIPS_CI.sub("", subject[:1000]).split()).removeprefix("- ").removeprefix("* ")
    summary, marks_before = _UNFINISHED.subn("", subject)
    prefix = _CONVENTIONAL.match(summary)
    summary, marks_after = _UNFINISHED.subn("", summary[prefix.end() :] if prefix else summary)
    summary = summary.strip().rstrip(". ")
    breaking = summary if prefix and prefix["bang"] else ""
    if footer := _BREAKING.search(_without_trailers(rest.replace("BREAKING-CHANGE", "BREAKING CHANGE"))):
        breaking = " ".join(footer[1].split())
    return CommitMessage(
        summary=summary,
        body=_without_trailers(_BREAKING.sub("", rest)),
        type=TYPE_NAMED[prefix["type"].lower()] if prefix else "",
        scope=(prefix["scope"] or "") if prefix else "",
        breaking=breaking,
        unfinished=bool(marks_before or marks_after),
        signed_off="\nsigned-off-by: " in text.casefold(),
        by_ai=_BY_AI.search(rest) is not None,
    )


def _without_trailers(body: str) -> str:
    """Remove trailers and lines that only name an issue. A line of code that looks like one stays."""
    in_code = markdown.code_lines(body)
    lines = enumerate(line.rstrip() for line in body.split("\n"))
    kept = [line for number, line in lines if number in in_code or not _TRAILER.fullmatch(line.strip())]
    while kept and _TRAILER_AT_THE_END.fullmatch(kept[-1]):
        kept.pop()
    return "\n".join(kept).lstrip("\n")


def capitalised(summary: str) -> str:
    """Capitalise the first word, unless it is a name in code such as `iOS` or `parse_args`."""
    word = summary.partition(" ")[0].replace("'", "")
    return summary[0].upper() + summary[1:] if word.isalpha() and word.islower() else summary
