"""Cuts the cause and the excerpt to size. The text must have been redacted by now."""

from collections.abc import Sequence

from pr_steward.ci.logs.fingerprint import portable

MAX_CAUSE = 300
MAX_EXCERPT_LINES = 12
MAX_EXCERPT = 1200
_MAX_NEIGHBOUR = 200
_LINES_BEFORE = 3
_GAP = " … "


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
    after = range(cause + 1, len(lines))
    for index in sorted([*after, *before], key=lambda each: each - cause if each > cause else 2 * (cause - each)):
        line = clipped(lines[index], _MAX_NEIGHBOUR)
        if len(kept) == MAX_EXCERPT_LINES or sum(len(each) + 1 for each in kept.values()) + len(line) > MAX_EXCERPT:
            break
        kept[index] = line
    return "\n".join(kept[index] for index in sorted(kept))
