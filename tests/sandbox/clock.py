"""The sandbox's time and its ids. Both only go forward, and only when told."""

import itertools
from collections.abc import Callable
from datetime import UTC, datetime, timedelta


class Clock:
    def __init__(self) -> None:
        self._exact = datetime(2026, 12, 1, 9, 0, tzinfo=UTC)
        self._ids = itertools.count(1001)
        self._planned: list[tuple[datetime, Callable[[], object]]] = []

    @property
    def now(self) -> datetime:
        """The current time, in whole seconds like GitHub's."""
        return self._exact.replace(microsecond=0)

    def advance(self, **span: float) -> None:
        self._exact += timedelta(**span)

    def sleep(self, seconds: float) -> None:
        self.advance(seconds=seconds)

    def later(self, action: Callable[[], object], **span: float) -> None:
        """Do this just before the first request that comes after so much time."""
        self._planned.append((self._exact + timedelta(**span), action))
        self._planned.sort(key=lambda planned: planned[0])

    def run_what_is_due(self) -> None:
        while self._planned and self._planned[0][0] <= self._exact:
            self._planned.pop(0)[1]()

    def elapsed(self) -> float:
        return self._exact.timestamp()

    def next_id(self) -> int:
        return next(self._ids)


def iso(moment: datetime | None) -> str | None:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}" if moment else None
