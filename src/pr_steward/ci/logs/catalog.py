"""The built-in signatures, and the search for them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path

from msgspec import Struct

from pr_steward.ci.logs.pattern_set import PatternSet
from pr_steward.text.data_files import load_data_file

_ESCAPED = re.compile(r"\\.")
# Of what `PatternSet` loosens, only these can change what a signature means.
_NEEDS_A_CHECK = re.compile(r"\(\?<?[=!]|(?<!\\)\.\{")


class Expression(Struct, frozen=True, dict=True):
    """One signature. `role` and `kind` are the two keys above it in its file."""

    role: str
    kind: str
    source: str

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.source)

    @cached_property
    def needs_a_check(self) -> bool:
        return _NEEDS_A_CHECK.search(self.source) is not None


@cache
def expressions(file: str) -> tuple[Expression, ...]:
    """Load one file of signatures, in order. It maps role, kind and ecosystem to regular expressions, one per line."""
    roles = load_data_file(Path(__file__).with_name("signatures") / f"{file}.yml")
    return tuple(
        Expression(role, kind, written if _heeds_case(written) else f"(?i){written}")
        for role, kinds in roles.items()
        for kind, ecosystems in kinds.items()
        for listed in ecosystems.values()
        for written in listed.splitlines()
    )


def _heeds_case(written: str) -> bool:
    letters = _ESCAPED.sub("", written)
    return letters != letters.lower()


class Catalog:
    """Signatures in the order of their precedence."""

    def __init__(self, listed: Iterable[Expression]) -> None:
        self.expressions = tuple(listed)
        # Gaps and anchors multiply the states of all other expressions in their set, so each sort gets its own.
        parts = defaultdict(list)
        for rank, each in enumerate(self.expressions):
            parts[each.needs_a_check, each.source.removeprefix("(?i)").startswith("^")].append(rank)
        self._sets = [(part, PatternSet(self.expressions[rank].source for rank in part)) for part in parts.values()]

    def search(self, lines: Sequence[str]) -> dict[str, list[int]]:
        """Map each line that fits a signature to the ranks of all that it fits."""
        found: dict[str, list[int]] = {}
        encoded = [line.encode() for line in lines]
        for ranks, patterns in self._sets:
            is_loose = self.expressions[ranks[0]].needs_a_check
            for line, numbers in zip(lines, patterns.fitting(encoded), strict=True):
                for number in numbers or ():
                    if not is_loose or self.expressions[ranks[number]].regex.search(line):
                        found.setdefault(line, []).append(ranks[number])
        return found
