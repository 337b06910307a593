"""Fetches the evidence that deciders ask for, within a bound."""

from typing import Any, cast

from pr_steward.ci.needs import KnownFlakes, RecentFlakes
from pr_steward.connection import Connection
from pr_steward.domain.errors import NoAnswer, Refused
from pr_steward.domain.evidence import Evidence, LookupFailed, Need, T, Unavailable
from pr_steward.flakes.reruns import RerunReader
from pr_steward.flakes.store import HistoryStore
from pr_steward.github import fetchers
from pr_steward.pulls.needs import CardRead, PullCommits, Requirements, Threads
from pr_steward.trackers.base import open_tracker

MAX_LOOKUPS = 60
_USED_UP = Unavailable("this round has used up its look-ups", transient=True)


class Lookups:
    """Keeps each answer, so that the rounds of one sweep share it. A failure is kept only until the round ends."""

    def __init__(self, connection: Connection, history: HistoryStore) -> None:
        self._connection = connection
        self._history = history
        self._answers: dict[Need[Any], object] = {}
        self._failures: dict[Need[Any], object] = {}
        self._left = 0

    def evidence(self) -> Evidence:
        """Return the evidence for one decision, which may make `MAX_LOOKUPS` new look-ups."""
        self._left = MAX_LOOKUPS
        return Evidence(self._answer)

    def refresh(self, need: Need[T]) -> T:
        """Read it afresh, and keep the answer for the deciders. Raise if that fails."""
        self._answers[need] = self._fetch(need)
        return cast("T", self._answers[need])

    def clear(self) -> None:
        self._answers.clear()

    def forget_failures(self) -> None:
        self._failures.clear()

    def forget_pull_requests(self) -> None:
        """Drop the threads and commits, which must be at least as recent as the snapshot."""
        for need in [need for need in self._answers if isinstance(need, Threads | PullCommits)]:
            del self._answers[need]

    def _answer(self, need: Need[Any]) -> object:
        for kept in (self._answers, self._failures):
            if need in kept:
                return kept[need]
        if self._left <= 0:
            return _USED_UP
        self._left -= 1
        try:
            answer = self._fetch(need)
        except (Refused, NoAnswer) as error:
            answer = Unavailable.of(error)
        except LookupFailed as failed:
            answer = failed.error

        problem = answer.unread if isinstance(answer, Requirements) else answer
        if isinstance(problem, Unavailable) and not problem.missing:
            self._failures[need] = answer
        else:
            self._answers[need] = answer
        return answer

    def _fetch(self, need: Need[Any]) -> object:
        connection = self._connection
        match need:
            case CardRead():
                return open_tracker(connection).read(need.card)
            case KnownFlakes():
                return self._history.load(strict=True).with_flakes_like(need.fingerprints)
            case RecentFlakes():
                reader = RerunReader(Evidence(self._answer), connection.settings, reads_reports=True)
                return reader.recent_flakes(need, self._history.load(strict=True), connection.client.now)
        return fetchers.fetch(connection.graph, connection.settings, need)
