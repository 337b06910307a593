"""Readers for each kind of value. Each takes a node and gives the value, or says what is wrong with it."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated

import msgspec
from msgspec import Meta

from pr_steward.domain.errors import BadInput
from pr_steward.settings.patterns import Pattern
from pr_steward.settings.suggest import quoted, spelled, suggestion
from pr_steward.settings.yaml_nodes import Node, parse
from pr_steward.text.sanitize import encodable

LANGUAGES = {"en": "en", "english": "en", "fr": "fr", "french": "fr", "français": "fr", "francais": "fr"}

_YES = ("true", "yes", "on", "y", "1")
_NO = ("false", "no", "off", "n", "0")
_OFF = ("off", "false", "no", "none", "never")
SECONDS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86_400),
    **dict.fromkeys(("w", "week", "weeks"), 604_800),
}
_DURATION_PART = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)\s*([a-z]+)[\s,]*")
_MAX_DURATION = timedelta(days=3650)
_LIST_ITEM = re.compile(r"""\s*("[^"]*"|'[^']*'|/.{1,1000}?/i?|[^,]*)\s*(?:,|$)""")


def text(node: Node) -> str:
    return exact_text(node).strip()


def exact_text(node: Node) -> str:
    if node.text is None:
        raise node.wrong("expected a single value, not a list or a mapping. If it is text, put quotes around it.")
    return node.text


def line(node: Node) -> str:
    value = encodable(" ".join(text(node).split()))
    if len(value) > 500:
        raise node.wrong("longer than 500 characters. Shorten it.")
    return value


def switch(node: Node) -> bool:
    typed = text(node)
    if typed.casefold() not in _YES + _NO:
        raise node.wrong(f"{quoted(typed)} is not a yes or a no. {suggestion(typed, ('true', 'false'))}")
    return typed.casefold() in _YES


def sentence(node: Node) -> str:
    if text(node).casefold() in (*_YES, *_OFF):
        raise node.wrong("this is a line of text, and cannot be switched on or off. Write the line, or remove the key.")
    return line(node)


@dataclass(frozen=True)
class Choice:
    names: tuple[str, ...]
    off: str = ""

    def __call__(self, node: Node) -> str:
        typed = text(node)
        name = self.off if self.off and typed.casefold() in _OFF else spelled(typed, self.names)
        if name is None:
            raise node.wrong(f"{quoted(typed)} is not a valid value. {suggestion(typed, self.names)}")
        return name


@dataclass(frozen=True)
class Choices:
    names: tuple[str, ...]

    def __call__(self, node: Node) -> tuple[str, ...]:
        listed = items(node)
        if len(listed) == 1 and text(listed[0]).casefold() in (*_OFF, "all", "both"):
            return () if text(listed[0]).casefold() in _OFF else self.names
        return tuple(dict.fromkeys(map(Choice(self.names), listed)))


def switch_or_auto(node: Node) -> bool | None:
    return None if text(node).casefold() == "auto" else switch(node)


def url(node: Node) -> str:
    """Read a URL. The error does not repeat it, since it may be a secret."""
    if text(node) and not re.fullmatch(r"https?://[^\s/]+(/\S*)?", text(node)):
        raise node.wrong("not a URL. It must start with https:// and hold no spaces.")
    return text(node)


def language(node: Node) -> str:
    typed = re.split(r"[-_.]", text(node))[0].casefold()
    return Choice(("en", "fr"))(Node(node.place, LANGUAGES.get(typed, typed)))


@dataclass(frozen=True)
class Count:
    least: int

    def __call__(self, node: Node) -> int:
        try:
            return int(msgspec.convert(text(node), Annotated[int, Meta(ge=self.least, lt=10**9)], strict=False))
        except (msgspec.ValidationError, UnicodeError):
            raise node.wrong(f"{quoted(text(node))} is not a whole number of {self.least} or more.") from None


def limit(node: Node) -> int | None:
    return None if text(node).casefold() in (*_OFF, "0") else Count(1)(node)


def duration(node: Node) -> timedelta | None:
    """Read a duration, or None for `off`."""
    typed = text(node).casefold()
    if typed in _OFF:
        return None
    if typed == "0":
        return timedelta()
    parts = _DURATION_PART.findall(typed)
    if not parts or _DURATION_PART.sub("", typed) or any(unit not in SECONDS for _, unit in parts):
        hint = f"Did you mean '{typed}m'? " if typed.isdigit() else ""
        raise node.wrong(f"{quoted(text(node))} is not a duration. {hint}Write it like 90s, 10m, 1h30m, 3d or off.")
    seconds = sum(float(amount) * SECONDS[unit] for amount, unit in parts)
    if seconds > _MAX_DURATION.total_seconds():
        raise node.wrong(f"{quoted(text(node))} is more than ten years. Write 'off' for never.")
    return timedelta(seconds=seconds)


def pattern(node: Node) -> Pattern:
    written = Pattern(text(node))
    try:
        written.matches("")
    except (re.error, OverflowError, RecursionError) as error:
        raise node.wrong(
            f"{quoted(text(node))} is not a valid regular expression ({error}). "
            "Fix it, or drop the slashes to use it as a glob."
        ) from None
    return written


def patterns(node: Node) -> tuple[Pattern, ...]:
    listed = items(node)
    for index, item in enumerate(listed):
        opens = text(item).startswith("/") and not text(item).endswith(("/", "/i"))
        if opens and any(text(later).endswith("/") for later in listed[index + 1 :]):
            raise item.wrong(f"a comma ended the regular expression {quoted(text(item))}. Put quotes around it.")
    return tuple(pattern(item) for item in listed)


def phrases(node: Node) -> tuple[Pattern, ...]:
    """Read patterns for prose: a comma is part of the text, and a glob may match anywhere."""
    written = [pattern(item) for item in (node.items if node.items is not None else (node,))]
    return tuple(each if each.is_regex else Pattern(f"*{each.text}*") for each in written)


def names(node: Node) -> tuple[str, ...]:
    return tuple(text(item) for item in items(node))


def patterns_if_given(node: Node) -> tuple[Pattern, ...] | None:
    if node.items is None and not text(node):
        return None
    return () if node.items is None and text(node).casefold() in _OFF else patterns(node)


def logins(node: Node) -> tuple[str, ...]:
    return tuple(name.removeprefix("@") for name in names(node))


def login_patterns(node: Node) -> tuple[Pattern, ...]:
    return tuple(pattern(Node(item.place, text(item).removeprefix("@"))) for item in items(node))


def items(node: Node) -> list[Node]:
    """Split a list that is written as YAML, with commas or on lines."""
    if node.items is not None:
        return _rejoined([item for item in node.items if not item.empty])
    typed = text(node)
    if listed := _as_yaml_list(typed, node.place):
        return items(listed)
    rows = [row.strip().removeprefix("- ") for row in typed.splitlines() if not row.lstrip().startswith("#")]
    return [item for row in rows for item in _rejoined(_split(row, node.place))]


def _as_yaml_list(typed: str, place: str) -> Node | None:
    if not typed.startswith(("[", "- ")):
        return None
    try:
        parsed = parse(typed, place)
    except BadInput:
        # `[*e2e*, lint]` is no YAML, but it is plain what it means. `[linux] build` is simply a name.
        bracketed = typed.startswith("[") and typed.endswith("]") and "]" not in typed[:-1]
        return Node(place, typed[1:-1]) if bracketed else None
    return parsed if parsed.items is not None else None


def _split(row: str, place: str) -> list[Node]:
    pieces = [piece.strip() for piece in _LIST_ITEM.findall(row)]
    unquoted = [piece[1:-1] if piece[0] == piece[-1] in "\"'" else piece for piece in pieces if piece]
    return [Node(place, piece) for piece in unquoted if piece]


def _rejoined(pieces: list[Node]) -> list[Node]:
    """Undo the split at the comma of a matrix job's name, such as `test (ubuntu, 3.12)`."""
    whole: list[Node] = []
    opened: int | None = None
    for piece in pieces:
        whole.append(piece)
        balance = (piece.text or "").count("(") - (piece.text or "").count(")")
        if balance > 0:
            opened = len(whole) - 1
        elif balance < 0 and opened is not None:
            whole[opened:] = [Node(piece.place, ", ".join(text(part) for part in whole[opened:]))]
            opened = None
    return whole
