"""Facts that cost a request, and so are looked up only when a decider asks for them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

from pr_steward.domain.errors import NoAnswer, NotFound, Refused

T = TypeVar("T")


class Need(Struct, Generic[T], frozen=True):
    """A request for evidence whose answer has type T. Each subclass has a row in a table of fetchers."""


class Unavailable(Struct, frozen=True):
    """The result of a look-up that failed.

    `missing` means that the thing was not found, and `transient` that a later round is likely to get the answer.
    """

    reason: str
    missing: bool = False
    transient: bool = False

    @classmethod
    def of(cls, error: Refused | NoAnswer) -> "Unavailable":
        return cls(str(error), missing=isinstance(error, NotFound), transient=isinstance(error, NoAnswer))


class LookupFailed(Exception):
    """Evidence that a decider cannot do without is unavailable. `topic` says what it was wanted for."""

    def __init__(self, error: Unavailable, topic: str = "") -> None:
        super().__init__(error.reason)
        self.error = error
        self.topic = topic


@contextmanager
def looking_up(topic: str) -> Iterator[None]:
    """Give this topic to any look-up that fails inside. It also works as a decorator."""
    try:
        yield
    except LookupFailed as failed:
        failed.topic = topic
        raise


class Evidence:
    """Answers a decider's needs. `answers` holds each one that was given, which is enough to decide again offline."""

    def __init__(self, fetch: Callable[[Need[Any]], object]) -> None:
        self.answers: dict[Need[Any], object] = {}
        self._fetch = fetch

    def __getitem__(self, need: Need[T]) -> T | Unavailable:
        if need not in self.answers:
            self.answers[need] = self._fetch(need)
        return cast("T | Unavailable", self.answers[need])

    def require(self, need: Need[T]) -> T:
        """Return the answer, or raise `LookupFailed`."""
        answer = self[need]
        if isinstance(answer, Unavailable):
            raise LookupFailed(answer)
        return answer
