"""Puts accepted suggestions into files that the agent has edited too, and finds them there again."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from difflib import SequenceMatcher

from pr_steward.domain.fixes import Changes, File, Files, FixItem
from pr_steward.pulls.fixes.guards import renamed_to
from pr_steward.pulls.fixes.suggestions import LINE, replaced

Span = tuple[int, int]


def merged_into(edits: Changes, items: Sequence[FixItem], files: Files) -> Changes:
    """Return the agent's edits with these suggestions applied. Its own attempt at a suggestion's lines is replaced."""
    merged = dict(edits)
    for path in {item.path for item in items}:
        target = renamed_to(path, edits, files) or path
        if (edited := edits.get(target, files[path])) is None or edited.content is None:
            continue
        content, old = edited.content, files[path].content or b""
        missing = (each for each in items if each.path == path and not _is_in_place(each, old, content))
        spans = {(_moved(each.lines, old, content), each.suggestions[0]) for each in missing if each.lines}
        for span, text in sorted(((span, text) for span, text in spans if span), reverse=True):
            content = replaced(content, span, text)
        merged[target] = File(content, edited.mode)
    return merged


def is_kept(item: FixItem, changes: Changes, files: Files) -> bool:
    """Whether the suggestion is in the changed file."""
    after = changes.get(renamed_to(item.path, changes, files) or item.path)
    return after is not None and _is_in_place(item, files[item.path].content or b"", after.content or b"")


def _is_in_place(item: FixItem, old: bytes, new: bytes) -> bool:
    """Whether the suggested lines stand where the replaced ones stood. The same lines elsewhere prove nothing."""
    if item.lines is None:
        return False
    before, after = _lines(old), _lines(new)
    wanted = _lines(item.suggestions[0].encode(errors="replace"))
    if not wanted:
        with_neighbours = before[max(item.lines[0] - 2, 0) : item.lines[1] + 1]
        return len(_starts_of(with_neighbours, after)) < len(_starts_of(with_neighbours, before))
    starts = _starts_of(wanted, after)
    span = _moved(item.lines, old, new)
    if span is None:
        return len(starts) > len(_starts_of(wanted, before))
    is_untouched = after[span[0] - 1 : span[1]] == before[item.lines[0] - 1 : item.lines[1]]
    if is_untouched:  # then only a suggestion that adds lines around the old ones can be in place
        return any(start <= span[0] and span[1] < start + len(wanted) for start in starts)
    return any(start <= span[1] and span[0] < start + len(wanted) for start in starts)


def _lines(content: bytes) -> list[bytes]:
    return [line.rstrip(b"\r\n") for line in LINE.findall(content.removeprefix(BOM_UTF8))]


def _starts_of(wanted: list[bytes], lines: list[bytes]) -> list[int]:
    return [index + 1 for index in range(len(lines)) if lines[index : index + len(wanted)] == wanted]


def _moved(span: Span, old: bytes, new: bytes) -> Span | None:
    """Return where the lines are in the new file, or None if an edit runs across the range's border."""
    start, end = span[0] - 1, span[1]
    starts, ends = dict[int, int](), dict[int, int]()
    for kind, i1, i2, j1, j2 in SequenceMatcher(None, _lines(old), _lines(new)).get_opcodes():
        if kind == "equal" or i2 - i1 == j2 - j1:
            starts |= {start: start - i1 + j1} if i1 <= start < i2 else {}
            ends |= {end: end - i1 + j1} if i1 < end <= i2 else {}
        elif i1 < i2:
            starts[i1], ends[i2] = j1, j2
    return (starts[start] + 1, ends[end]) if start in starts and end in ends else None
