"""Regular expressions that users write, searched under a time limit.

They meet check names, branch names and logs that anyone can write, so one that backtracks must not hold up a run.
"""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress

log = logging.getLogger(__name__)

# Nearly every search ends well within the first limit. Only a few per pattern get the second, which bounds a sweep.
USUAL_SECONDS = 0.002
MAX_SECONDS = 0.25
MAX_LONG_SEARCHES = 8
MAX_SLOW_LINES = 100
MAX_REPEATS = 50_000

_TOKEN = re.compile(r"\\N\{[^}]*\}|\\.|(?:\[\^?\]?(?:\\.|[^\]\\])*\])|\{(?P<least>\d*),?\d*\}|.", re.DOTALL)


class TimedRegex:
    """A pattern in the syntax of `re`. A search that takes too long counts as no match, and logs one warning.

    `name` is what that warning calls the pattern. Raises `re.error` if the pattern is invalid.
    """

    def __init__(self, source: str, name: str, flags: re.RegexFlag = re.NOFLAG) -> None:
        import regex  # most runs have no such pattern, and need not load it

        re.compile(source, flags)  # `regex` takes more than the documented syntax
        if _unrolled_size(source) > MAX_REPEATS:
            raise re.error(f"it expands to more than {MAX_REPEATS:,} repeats")
        try:
            self._compiled = regex.compile(source, flags)
        except regex.error as error:
            raise re.error(str(error)) from None
        self._name = name
        self._slow: dict[str, bool | None] = {}

    def search(self, text: str) -> bool:
        return bool(self._search(text))

    def matching(self, lines: Sequence[str]) -> set[int]:
        """Return the indexes of the lines that match. It starts at the end, and stops once too many were too slow."""
        found, too_slow = set(), 0
        for index, line in reversed(list(enumerate(lines))):
            if result := self._search(line):
                found.add(index)
            elif result is None and (too_slow := too_slow + 1) == MAX_SLOW_LINES:
                break
        return found

    def _search(self, text: str) -> bool | None:
        """Return None if it took too long. A slow result is kept, since a round decides many times."""
        if text not in self._slow:
            with suppress(TimeoutError):
                return self._compiled.search(text, timeout=USUAL_SECONDS) is not None
            self._slow[text] = self._search_for_longer(text)
        return self._slow[text]

    def _search_for_longer(self, text: str) -> bool | None:
        if len(self._slow) < MAX_LONG_SEARCHES:
            with suppress(TimeoutError):
                return self._compiled.search(text, timeout=MAX_SECONDS) is not None
        if None not in self._slow.values():
            log.warning(
                "The pattern %s is too slow on some text, and counts as no match there. Simplify it, or use a glob.",
                self._name,
            )
        return None


def _unrolled_size(source: str) -> int:
    """Estimate how many items the repeats make. `regex` unrolls them while compiling, with no time limit."""
    groups, last = [0], 0
    for token in _TOKEN.finditer(source):
        if token[0] == "(":
            groups.append(0)
        elif token["least"] or token[0] == "+":
            copies = int(token["least"] or 1)
            groups[-1] = groups[-1] + last * copies
            last = last * (copies + 1)
        else:
            last = groups.pop() if token[0] == ")" and len(groups) > 1 else 1
            groups[-1] += last
    return sum(groups)
