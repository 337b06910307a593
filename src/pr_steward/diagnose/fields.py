"""A JSON object of another program's making, read field by field, so that a bad field costs only itself."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

_SWITCHES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_MILLISECONDS_FROM = 10**11  # as seconds this is the year 5138, and as milliseconds 1973


@lru_cache(maxsize=1024)
def bare(name: str) -> str:
    """`headSha`, `head_sha` and `Head SHA` are one name."""
    return re.sub(r"[\s_-]", "", name).casefold()


class Fields:
    """A field that is missing, null or blank is None. So is a bad one, whose path is added to `bad`."""

    def __init__(self, written: dict[str, Any], bad: list[str], path: str = "") -> None:
        self._values = {bare(name): value for name, value in written.items()}
        self._path = path
        self.bad = bad

    def get(self, name: str, read: Callable[[Any], T]) -> T | None:
        value = self._values.get(bare(name))
        if value is None or (isinstance(value, str) and not value.strip()):
            return None
        try:
            return read(value)
        except (TypeError, ValueError, OverflowError, OSError):
            self.bad.append(self._path + name)
            return None

    def text(self, name: str) -> str:
        return self.get(name, text) or ""

    def child(self, name: str) -> "Fields | None":
        return self.get(name, lambda value: self._inner(value, name))

    def children(self, name: str) -> "list[Fields]":
        items = self.get(name, array) or []
        self.bad += [f"{self._path}{name}[{at}]" for at, item in enumerate(items) if not isinstance(item, dict)]
        return [self._inner(item, f"{name}[{at}]") for at, item in enumerate(items) if isinstance(item, dict)]

    def _inner(self, value: object, name: str) -> "Fields":
        if not isinstance(value, dict):
            raise TypeError
        return Fields(value, self.bad, f"{self._path}{name}.")


def array(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError
    return value


def text(value: object) -> str:
    """Ids come as numbers too. JSON can spell half a character, which nothing can print."""
    if isinstance(value, str):
        return value.strip() if value.isascii() else value.strip().encode(errors="replace").decode()
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError
    return str(value).removesuffix(".0")


def count(value: object) -> int:
    number = int(text(value).removesuffix(".0"))
    if not 0 <= number < 2**63:
        raise ValueError
    return number


def switch(value: object) -> bool:
    word = str(value).strip().casefold()
    if word not in _SWITCHES:
        raise ValueError
    return _SWITCHES[word]


def moment(value: object) -> datetime:
    """ISO 8601, where no zone means UTC, or Unix time in seconds or milliseconds."""
    written = text(value)
    if len(written) > len("YYYYMMDD") and written.replace(".", "", 1).isdecimal():
        stamp = float(written)
        return datetime.fromtimestamp(stamp / 1000 if stamp >= _MILLISECONDS_FROM else stamp, UTC)
    parsed = datetime.fromisoformat(written.upper().removesuffix(" UTC"))
    return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
