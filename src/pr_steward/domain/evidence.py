"""Facts that cost a request, and so are fetched only when a decider asks for them."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

from pr_steward.domain.checks import Requirement

T = TypeVar("T")


class Unavailable(Struct, frozen=True):
    reason: str


class Need(Struct, Generic[T], frozen=True):
    """A question whose answer has type T."""


class Requirements(Struct, frozen=True):
    """`unread` says why the list may be incomplete."""

    checks: tuple[Requirement, ...] = ()
    unread: str = ""


class RequiredChecks(Need[Requirements], frozen=True):
    branch: str


class PushTime(Need[datetime], frozen=True):
    repository: str
    branch: str
    head: str


class Attempt(Struct, frozen=True):
    started_by: str
    started_at: datetime


class RunAttempt(Need[Attempt], frozen=True):
    run_id: int
    attempt: int


class SkippedBefore(Need[frozenset[str]], frozen=True):
    """The jobs of a run that were skipped in every attempt before this one."""

    run_id: int
    attempt: int


class CanWrite(Need[bool], frozen=True):
    login: str


class Unanswered(Exception):
    """Unwinds a decider to `decide`, which hands the need to the engine."""

    def __init__(self, need: Need[Any]) -> None:
        self.need = need


class Evidence(Struct, frozen=True):
    """The answers so far. Once `closed`, nothing more will be fetched."""

    answers: Mapping[Need[Any], object] = {}
    closed: bool = False

    def __getitem__(self, need: Need[T]) -> T | Unavailable:
        if need in self.answers:
            return cast("T | Unavailable", self.answers[need])
        if self.closed:
            return Unavailable("this round has used up its look-ups")
        raise Unanswered(need)
