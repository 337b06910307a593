"""A policy file, in Markdown, reStructuredText or plain text, as sentences that know their line and their setting.

Unlike in a comment, quotes and HTML comments count here: projects put their rules in callouts and in templates.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from pr_steward.direction.model import PolicyFile
from pr_steward.direction.phrases import Phrases
from pr_steward.direction.sentences import plain, split
from pr_steward.direction.verdict import PolicyLine

PHRASES = Phrases(Path(__file__).with_name("phrases.yml"))

_ITEM = re.compile(r"(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]]\s*)?|\|")
_UNDERLINE = re.compile(r"""([-=~^"'+*#])\1{2,}""")
_HEADING = re.compile(r"(#{1,6})\s*(\S.*)|(={1,6})\s+(\S.*)")
_DECORATION = re.compile(
    r"(?<=])\([^()\s]{0,300}\)|\[![A-Z]+]|</?[a-z][^<>]{0,200}>|<!--|-->|[][*`]|(?<!\w)_+|(?<!_)_+(?!\w)"
)
_ONLY_A_LINK = re.compile(r"\[[^]]*](?:\(#[^)]*\)|: \S+)")
_NAMED_FOR_AI = re.compile(
    r"(?i)(?:^|/)(?:no|gen(?:erative)?|using|use.of)?[-_]?(?:ai|llms?)(?:\.|[-_]?(?:polic|us[ea]|contrib|tool|cov|guid))[^/]*$"
)
_NAMED_FOR_CONTRIBUTORS = re.compile(r"(?i)contribut|pull[-_]?request|polic|conduct|hacking|guideline|governance")


class Statement(Struct, frozen=True):
    """A sentence. `plain` is its plain spelling, after the words that lead into its list, and is only set near AI.

    `near_ai` means that its paragraph, heading or file is about AI.
    """

    line: PolicyLine
    plain: str
    about_ai: bool
    near_ai: bool
    is_heading: bool


class _TextBlock(Struct):
    """`level` is 0 unless it is a heading."""

    first_line: int
    lines: list[str]
    is_item: bool = False
    level: int = 0

    @property
    def text(self) -> str:
        return " ".join(self.lines)


def is_for_contributors(path: str) -> bool:
    """Whether the file addresses contributors. What a README or AGENTS.md says about AI is seldom a policy."""
    return bool(_NAMED_FOR_AI.search(path) or _NAMED_FOR_CONTRIBUTORS.search(path))


def statements_in(documents: Iterable[PolicyFile]) -> list[Statement]:
    return [statement for document in documents for statement in _statements(document)]


@lru_cache(maxsize=128)
def _statements(document: PolicyFile) -> list[Statement]:
    statements = []
    for_contributors = is_for_contributors(document.path)
    headings = {0: "AI policy" if _NAMED_FOR_AI.search(document.path) else ""}
    lead_in = ""
    for block in _blocks(document.text or ""):
        if block.level:
            headings = {level: text for level, text in headings.items() if level < block.level}
            headings[block.level] = block.text
        if not block.is_item:
            lead_in = ""
        setting = (*headings.values(), lead_in, block.text)
        is_on_contributions = for_contributors or any(_names("contributions", text) for text in setting)
        near_ai = is_on_contributions and any(_names("ai", text) for text in setting)
        for line in _lines_of(block, document.path):
            text = plain(f"{lead_in} {line.quote}") if near_ai else ""
            about_ai = near_ai and (PHRASES.has("ai", text) or PHRASES.has("referring", text))
            statements.append(Statement(line, text, about_ai, near_ai, is_heading=bool(block.level)))
        if not block.is_item and block.text.endswith(":"):
            lead_in = statements[-1].line.quote
    return statements


@lru_cache(maxsize=64)
def _names(subject: str, text: str) -> bool:
    return any(PHRASES.has(subject, plain(sentence)) for sentence in split(text))


def _lines_of(block: _TextBlock, path: str) -> Iterator[PolicyLine]:
    index, room = 0, len(block.lines[0]) + 1
    for sentence in split(block.text):
        while room <= 0 and index + 1 < len(block.lines):
            index += 1
            room += len(block.lines[index]) + 1
        yield PolicyLine(path, block.first_line + index, sentence)
        room -= len(sentence) + 1


def _blocks(text: str) -> list[_TextBlock]:
    blocks: list[_TextBlock] = []
    is_open = False
    for number, line in _outside_code(text):
        if _UNDERLINE.fullmatch(line):
            if is_open and len(blocks[-1].lines) == 1:
                blocks[-1].level = {"=": 1, "-": 2}.get(line[0], 3)
            is_open = False
            continue
        heading = _HEADING.fullmatch(line)
        item = _ITEM.match(line)
        if heading:
            line = heading[2] or heading[4]
        elif item:
            line = line[item.end() :]
        words = "" if _ONLY_A_LINK.fullmatch(line) else " ".join(_DECORATION.sub("", line).split())
        if words and is_open and not heading and not item:
            blocks[-1].lines.append(words)
        elif words:
            level = len(heading[1] or heading[3]) if heading else 0
            blocks.append(_TextBlock(number, [words], bool(item), level))
        is_open = bool(words) and not heading
    return blocks


def _outside_code(text: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines outside code fences. A fence that is never closed hides nothing."""
    lines = [line.lstrip("> \t\ufeff").rstrip() for line in re.split(r"\r\n|\r|\n", text)]
    fences = [index for index, line in enumerate(lines) if line.startswith("```") and line.count("```") == 1]
    for start, end in zip(fences[::2], fences[1::2], strict=False):
        lines[start : end + 1] = [""] * (end + 1 - start)
    return enumerate(lines, 1)
