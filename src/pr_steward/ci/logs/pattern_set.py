"""Tries hundreds of regular expressions on a line in one pass."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

import re2

_TOKEN = re.compile(r"\(\?<?[=!]|\\.|\[(?:\\.|[^\]])+\]|\{(\d+),(\d+)\}\+?|.", re.DOTALL)
_SMALL_BOUND = 4
_MEMORY_BYTES = 32 << 20


class PatternSet:
    """RE2's set of expressions that are written for `re`. A line may fit one of them only loosely: see `loosened`."""

    def __init__(self, sources: Iterable[str], *, anchored: bool = False) -> None:
        options = re2.Options()
        options.max_mem = _MEMORY_BYTES
        self._set = re2.Set.MatchSet(options) if anchored else re2.Set.SearchSet(options)
        for source in sources:
            self._set.Add(loosened(source))
        self._set.Compile()

    def fitting(self, lines: Iterable[bytes]) -> Iterable[Sequence[int] | None]:
        """Return for each line the numbers of the expressions that it may fit, or None."""
        return map(self._set.Match, lines)


class TextSet:
    """Finds which of several texts a block holds, in one pass."""

    def __init__(self, *texts: bytes) -> None:
        options = re2.Options()
        options.encoding = re2.Options.Encoding.LATIN1
        self._texts = texts
        self._set = re2.Set.SearchSet(options)
        for text in texts:
            self._set.Add(re2.escape(text))
        self._set.Compile()

    def found_in(self, block: bytes) -> list[bytes]:
        """Return them in the order in which they were given."""
        return [self._texts[number] for number in sorted(self._set.Match(block) or ())]


@cache
def loosened(source: str) -> str:
    """Return an expression for RE2 that fits the first line of whatever this one fits.

    RE2 has no look-arounds, and a large bound multiplies its states, so both go.
    """
    kept: list[str] = []
    groups: list[tuple[int, bool]] = []
    for token in _TOKEN.finditer(source):
        text = token[0]
        if text == r"\n" and not any(is_look_around for _, is_look_around in groups):
            return "".join(kept[: groups[0][0]] if groups else kept)
        if text[0] == "(":
            groups.append((len(kept), len(text) > 1))
        if token[2]:
            text = text.rstrip("+") if int(token[2]) <= _SMALL_BOUND else f"{{{min(int(token[1]), _SMALL_BOUND)},}}"
        kept.append(text)
        if text == ")" and (group := groups.pop())[1]:
            del kept[group[0] :]
    return "".join(kept)
