"""Redacts the lines that are quoted, and then cuts the cause and the excerpt to size."""

from collections.abc import Sequence
from functools import cache, partial
from typing import overload

from pr_steward.ci.logs.fingerprint import portable
from pr_steward.text.redact import redact

MAX_CAUSE = 300
MAX_EXCERPT_LINES = 12
MAX_EXCERPT = 1200
_MAX_NEIGHBOUR = 200
_LINES_BEFORE = 3
_GAP = " … "


class Redacted(Sequence[str]):
    """Lines, each of which is redacted when it is read, since few are."""

    def __init__(self, lines: list[str], secrets: Sequence[str]) -> None:
        # Only a private key is known by the lines above it.
        has_a_key = "PRIVATE KEY" in (text := "\n".join(lines))
        self.as_printed = redact(text, secrets).split("\n") if has_a_key else lines
        self._redact = cache(partial(redact, secrets=secrets))

    def __len__(self) -> int:
        return len(self.as_printed)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return list(map(self._redact, self.as_printed[index]))
        return self._redact(self.as_printed[index])


def clipped(line: str, limit: int = MAX_CAUSE) -> str:
    """Shorten a line in its middle, since a long error says what failed at its start and why at its end."""
    if len(line) > limit:
        line = portable(line)
    if len(line) <= limit:
        return line
    start = limit * 2 // 5
    return line[:start] + _GAP + line[start + len(_GAP) - limit :]


def excerpt(lines: Sequence[str], cause: int) -> str:
    """Return the lines around the cause that fit the size limit, mostly those after it."""
    kept = {cause: clipped(lines[cause])}
    before = range(cause - 1, max(cause - _LINES_BEFORE, 0) - 1, -1)
    after = range(cause + 1, min(cause + MAX_EXCERPT_LINES, len(lines)))
    for index in sorted([*after, *before], key=lambda each: each - cause if each > cause else 2 * (cause - each)):
        line = clipped(lines[index], _MAX_NEIGHBOUR)
        if len(kept) == MAX_EXCERPT_LINES or sum(len(each) + 1 for each in kept.values()) + len(line) > MAX_EXCERPT:
            break
        kept[index] = line
    return "\n".join(kept[index] for index in sorted(kept))
