"""Matches the name that GitHub shows for a job or a step with the one in its workflow file."""

import re

from msgspec import Struct

_EXPRESSION = re.compile(r"\$\{\{.{0,2000}?\}\}", re.DOTALL)
_CUT_AT = 100


class NamePattern(Struct, frozen=True):
    """A name whose expressions stand for any text. `parts` are the texts between them."""

    parts: tuple[str, ...]

    @classmethod
    def of(cls, written: str) -> "NamePattern":
        return cls(tuple(_EXPRESSION.split(written.strip())))

    @property
    def fixed_length(self) -> int:
        return sum(map(len, self.parts))

    def with_matrix_values(self) -> "NamePattern":
        """Return the pattern of a leg, such as `test (ubuntu, 3.12)`."""
        return NamePattern((*self.parts[:-1], f"{self.parts[-1]} (", ")"))

    def fits(self, name: str, *, is_cut: bool = False) -> bool:
        """With `is_cut`, the name lacks its end."""
        first, *later = self.parts
        if is_cut:
            return first.startswith(name) or (bool(later) and name.startswith(first))
        if not later:
            return name == first
        # GitHub trims a name whose expression at either end is empty.
        first = first.rstrip()
        last = later.pop().lstrip()
        if not name.startswith(first):
            return False
        place = len(first)
        for part in (each.strip() for each in later):
            place = name.find(part, place)
            if place < 0:
                return False
            place += len(part)
        return name[place:].endswith(last)


def uncut(name: str) -> tuple[str, bool]:
    """Return a job's name without the dots with which GitHub ends a long one, and whether it had them."""
    is_cut = len(name) >= _CUT_AT and name.endswith("...")
    return (name.removesuffix("...") if is_cut else name), is_cut


def without_expressions(text: str) -> str:
    """Replace each expression with a variable, so that its operators are not taken for the shell's."""
    return _EXPRESSION.sub("$value", text)
