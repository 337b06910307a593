"""Answers the deciders' needs, and decides again until none is left."""

from collections.abc import Callable
from typing import Any

from pr_steward.domain.decisions import Plan
from pr_steward.domain.errors import NoAnswer, Refused
from pr_steward.domain.evidence import (
    CanWrite,
    Evidence,
    Need,
    PushTime,
    RequiredChecks,
    RunAttempt,
    SkippedBefore,
    Unavailable,
)
from pr_steward.github import actions, branches, people
from pr_steward.github.client import Client

MAX_LOOKUPS = 40

_FETCHERS: dict[type, Callable[[Client, Any], object]] = {
    RequiredChecks: branches.required_checks,
    CanWrite: people.can_write,
    PushTime: branches.push_time,
    RunAttempt: actions.run_attempt,
    SkippedBefore: actions.skipped_before,
}


class Lookups:
    """Keeps its answers, so that the pull requests of one sweep share them."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._answers: dict[Need[Any], object] = {}

    def plan(self, decide: Callable[[Evidence], Plan | Need[Any]]) -> Plan:
        fetched = 0
        while isinstance(result := decide(Evidence(self._answers, closed=fetched >= MAX_LOOKUPS)), Need):
            self._answers[result] = self._fetch(result)
            fetched += 1
        return result

    def _fetch(self, need: Need[Any]) -> object:
        try:
            return _FETCHERS[type(need)](self._client, need)
        except (Refused, NoAnswer) as error:
            return Unavailable(str(error))
