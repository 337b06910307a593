"""Case-insensitive globs, or `/regex/`."""

import fnmatch
import re
from collections.abc import Iterable

from msgspec import Struct

_REGEX = re.compile(r"/(.+)/i?", re.DOTALL)


class Pattern(Struct, frozen=True):
    text: str
    regex: re.Pattern[str]

    @classmethod
    def compile(cls, text: str) -> "Pattern":
        """A glob must match the whole name; a regular expression may match anywhere. Raises `re.error`."""
        if written := _REGEX.fullmatch(text):
            return cls(text, re.compile(written[1], re.IGNORECASE))
        # Brackets are far more often part of a name (`renovate[bot]`) than a set of characters. Accept both.
        readings = dict.fromkeys((text, text.replace("[", "[[]")))
        return cls(text, re.compile(rf"\A(?:{'|'.join(map(fnmatch.translate, readings))})", re.IGNORECASE))

    @property
    def is_regex(self) -> bool:
        return bool(_REGEX.fullmatch(self.text))

    def matches(self, *names: str) -> bool:
        return any(self.regex.search(name) for name in names)


def any_matches(patterns: Iterable[Pattern], *names: str) -> bool:
    return any(pattern.matches(*names) for pattern in patterns)
