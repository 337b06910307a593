"""Our patterns, which are case-insensitive globs or `/regex/`, and those of a workflow's filters."""

import fnmatch
import re
from collections.abc import Callable, Iterable
from functools import cached_property

from msgspec import Struct

from pr_steward.settings.suggest import quoted
from pr_steward.text.timed_regex import TimedRegex

_REGEX = re.compile(r"/(.+)/i?", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "?", "+": "+"}
_TOKEN = re.compile(r"\\\W|\*\*/|\*\*|\*|(?<=[\w\]])[?+]|\[[\w-]+\]|.", re.DOTALL)


class Pattern(Struct, frozen=True, dict=True):
    """A glob, which matches the whole name, or a `/regex/`, which matches anywhere."""

    text: str

    @cached_property
    def regex(self) -> re.Pattern[str] | TimedRegex:
        """Raise `re.error` if the pattern is invalid."""
        if written := _REGEX.fullmatch(self.text):
            return TimedRegex(written[1], quoted(self.text), re.IGNORECASE)
        # Brackets are far more often part of a name (`renovate[bot]`) than a set of characters. Accept both.
        readings = dict.fromkeys((self.text, self.text.replace("[", "[[]")))
        return re.compile(rf"\A(?:{'|'.join(map(fnmatch.translate, readings))})", re.IGNORECASE)

    @property
    def is_regex(self) -> bool:
        return _REGEX.fullmatch(self.text) is not None

    def matches(self, *names: str) -> bool:
        return any(self.regex.search(name) for name in names)


def any_matches(patterns: Iterable[Pattern], *names: str) -> bool:
    return any(pattern.matches(*names) for pattern in patterns)


def compile_filter(patterns: Iterable[str]) -> Callable[[str], bool]:
    """Compile a workflow's filter, in which the last matching pattern decides and `!` negates. Raise `re.error`."""
    compiled = [
        (not pattern.startswith("!"), TimedRegex(rf"\A(?:{_as_regex(pattern.removeprefix('!'))})\Z", quoted(pattern)))
        for pattern in patterns
    ]
    return lambda name: next((selects for selects, regex in reversed(compiled) if regex.search(name)), False)


def literal_filter(name: str) -> str:
    """Escape a name for a workflow's filter. GitHub rejects the whole workflow over a bare `C++`."""
    return re.sub(r"[\\*?+\[\]!]", r"\\\g<0>", name)


def _as_regex(pattern: str) -> str:
    tokens = _TOKEN.findall(pattern)
    return "".join(_WILDCARDS.get(token) or (token if len(token) > 1 else re.escape(token)) for token in tokens)


def matches_bot(patterns: tuple[Pattern, ...], name: str) -> bool:
    """Whether a pattern matches the name, with or without the `[bot]` suffix on either side."""
    bare = name.removesuffix("[bot]")
    return any_matches(patterns, bare, f"{bare}[bot]")
