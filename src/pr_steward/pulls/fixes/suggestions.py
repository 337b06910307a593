"""Applies GitHub's `suggestion` blocks, byte for byte. GitHub has no API for that."""

import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from pr_steward.domain.fixes import EXECUTABLE, PLAIN, Answer, Changes, File, Files, FixItem, Guards
from pr_steward.pulls.fixes.guards import ESCALATED, Breach, breach
from pr_steward.text.markdown import parser
from pr_steward.text.sanitize import encodable

if TYPE_CHECKING:
    from markdown_it.token import Token

LINE = re.compile(rb"[^\n]*\n|[^\n]+")


class AppliedSuggestions(Struct, frozen=True):
    answers: dict[str, Answer]
    changes: Changes


@lru_cache(maxsize=512)
def suggestions_in(body: str) -> tuple[str, ...]:
    """Return the text of each suggestion block, except those inside a quotation or another code fence."""
    if "suggestion" not in body.casefold():
        return ()
    found, quoted = [], 0
    for token in _blocks(body):
        quoted += token.nesting * token.type.startswith("blockquote")
        if _is_a_suggestion(token) and not quoted:
            found.append(token.content)
    return tuple(dict.fromkeys(found))


def stands_alone(body: str) -> bool:
    """Whether the comment is a suggestion block and nothing else."""
    return all(map(_is_a_suggestion, _blocks(body)))


def _blocks(body: str) -> list["Token"]:
    return parser(inline=False).parse(body.removesuffix("\n") + "\n")


def _is_a_suggestion(token: "Token") -> bool:
    return token.type == "fence" and token.info.strip().casefold() == "suggestion"


def apply_all(items: Sequence[FixItem], files: Files, guards: Guards) -> AppliedSuggestions:
    """Apply the suggestions. Each succeeds or fails by itself, but together they must fit the size budget."""
    stops = {item.id: obstacle(item, files, guards) for item in items}
    possible = [item for item in items if not stops[item.id]]
    stops |= {item.id: Breach("overlapping") for item in possible if any(_clash(item, other) for other in possible)}
    chosen = [item for item in possible if not stops[item.id]]
    changes = _changes(chosen, files)
    if together := breach(changes, files, guards):
        stops, changes = stops | {item.id: together for item in chosen}, {}
    return AppliedSuggestions({item.id: _answer(item, stops[item.id]) for item in items}, changes)


def obstacle(item: FixItem, files: Files, guards: Guards) -> Breach | None:
    """Return what keeps this suggestion from being applied, even by itself."""
    file = files.get(item.path)
    if file is None or item.lines is None:
        return Breach("outdated")
    if file.content is None or file.mode not in (PLAIN, EXECUTABLE) or not _takes(file.content, item.suggestions[0]):
        return Breach("not-text", item.path)
    if not 1 <= item.lines[0] <= item.lines[1] <= len(LINE.findall(file.content)):
        return Breach("outdated")
    if len(item.suggestions) > 1:
        return Breach("overlapping")
    changes = _changes([item], files)
    return breach(changes, files, guards) if changes else Breach("already")


def _takes(content: bytes, text: str) -> bool:
    """Whether the text can be put into the file: ASCII fits any single-byte encoding, and other text only UTF-8."""
    is_utf8 = content.decode(errors="replace").encode() == content
    return b"\0" not in content and (is_utf8 or text.isascii())


def _clash(one: FixItem, other: FixItem) -> bool:
    """Whether two suggestions overlap. Identical ones do not, and are applied once."""
    if one.path != other.path or not one.lines or not other.lines:
        return False
    meet = one.lines[0] <= other.lines[1] and other.lines[0] <= one.lines[1]
    return meet and (one.lines, one.suggestions) != (other.lines, other.suggestions)


def _changes(items: Sequence[FixItem], files: Files) -> Changes:
    edits = {(item.path, item.lines, item.suggestions[0]) for item in items if item.lines}
    contents = {path: files[path].content or b"" for path, _, _ in edits}
    for path, lines, text in sorted(edits, reverse=True):
        contents[path] = replaced(contents[path], lines, text)
    return {path: File(new, files[path].mode) for path, new in sorted(contents.items()) if new != files[path].content}


def replaced(content: bytes, span: tuple[int, int], text: str) -> bytes:
    """Replace a range of lines, keeping the file's line endings, its BOM and any lack of a final newline."""
    bom = BOM_UTF8 if content.startswith(BOM_UTF8) else b""
    lines, (first, last) = LINE.findall(content.removeprefix(bom)), span
    nearest = next((line for line in reversed(lines[:first]) if line.endswith(b"\n")), b"")
    ending = b"\r\n" if nearest.endswith(b"\r\n") else b"\n"
    new = text.encode(errors="replace").removeprefix(bom if first == 1 else b"").replace(b"\n", ending)
    result = b"".join([*lines[: first - 1], new, *lines[last:]])
    if last == len(lines) and not content.endswith(b"\n"):
        result = re.sub(rb"\r?\n\Z", b"", result)
    return bom + result


def _answer(item: FixItem, stop: Breach | None) -> Answer:
    if stop is None:
        return Answer(id=item.id, comment_id=item.comment_id, verdict="applied", why="suggestion")
    return stopped(item, stop)


def stopped(item: FixItem, stop: Breach) -> Answer:
    """Return the answer for an item that a guard or an error has stopped."""
    if stop.why == "already":
        return Answer(id=item.id, comment_id=item.comment_id, verdict="answered", why=stop.why)
    escalated = stop.why in ESCALATED
    about = encodable(stop.about[:300])
    return Answer(
        id=item.id,
        comment_id=item.comment_id,
        verdict="escalated" if escalated else "unfixed",
        why=stop.why,
        aside=about,
    )
