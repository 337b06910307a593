"""The built-in signatures, and the search for them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path

from msgspec import Struct

from pr_steward.text.data_files import load_data_file

_ESCAPED = re.compile(r"\\.")


class Expression(Struct, frozen=True):
    """One signature. `role` and `kind` are the two keys above it in its file."""

    role: str
    kind: str
    regex: re.Pattern[str]
    case_sensitive: bool


@cache
def expressions(file: str) -> tuple[Expression, ...]:
    """Load one file of signatures, in order. It maps role, kind and ecosystem to regular expressions, one per line."""
    roles = load_data_file(Path(__file__).with_name("signatures") / f"{file}.yml")
    return tuple(
        _expression(role, kind, written)
        for role, kinds in roles.items()
        for kind, ecosystems in kinds.items()
        for listed in ecosystems.values()
        for written in listed.splitlines()
    )


def _expression(role: str, kind: str, written: str) -> Expression:
    letters = _ESCAPED.sub("", written)
    # A search skips ahead to a leading line feed, but tries a leading ^ at every character.
    source = "\n" + written[1:] if written.startswith("^") else written
    return Expression(role, kind, re.compile(source, re.MULTILINE), letters != letters.lower())


class JoinedLines:
    """Lines joined into one text, so that each expression needs one search and not one per line."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = [f"\n{line.lstrip()}" for line in lines]

    def search(self, wanted: Iterable[Expression]) -> dict[int, Expression]:
        """Map the number of each matching line to the first expression that matches it."""
        found: dict[int, Expression] = {}
        for expression in wanted:
            for index in self._matching(expression):
                found.setdefault(index, expression)
        return found

    def _matching(self, expression: Expression) -> Iterator[int]:
        text, starts = self._as_written if expression.case_sensitive else self._lowered
        position = 0
        while match := expression.regex.search(text, position):
            index = bisect_right(starts, match.start()) - 1
            yield index
            position = starts[index + 1]

    @cached_property
    def _as_written(self) -> tuple[str, list[int]]:
        return _joined(self._lines)

    @cached_property
    def _lowered(self) -> tuple[str, list[int]]:
        return _joined([line.lower() for line in self._lines])


def _joined(lines: list[str]) -> tuple[str, list[int]]:
    return "".join(lines), list(accumulate(map(len, lines), initial=0))
