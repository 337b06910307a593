"""The checks of the head commit that still count."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from msgspec import Struct

from pr_steward.domain.checks import Check, CheckState, Run
from pr_steward.domain.pulls import Snapshot

T = TypeVar("T")

STARTER_WORKFLOW = ".github/workflows/pr-steward.yml"


class Picture(Struct, frozen=True):
    checks: tuple[Check, ...]
    runs: tuple[Run, ...]
    own_workflow: str

    @classmethod
    def of(cls, snapshot: Snapshot, own_workflow: str) -> "Picture":
        """GitHub keeps replaced runs and earlier attempts in its list. Ids rise; queued checks may have no time."""
        own_workflow = own_workflow or STARTER_WORKFLOW
        theirs = (run for run in snapshot.runs if run.path != own_workflow)
        runs = _newest(theirs, key=lambda run: run.lineage, order=lambda run: run.id)
        current = {run.id for run in runs}
        standing = (check for check in snapshot.checks if check.run is None or check.run.id in current)
        checks = _newest(standing, key=lambda check: check.identity, order=lambda check: (check.id, check.started_at))
        checks.sort(key=lambda check: (check.label, check.identity))
        return cls(tuple(checks), tuple(runs), own_workflow)

    def is_own(self, check: Check) -> bool:
        return check.run is not None and check.run.path == self.own_workflow

    def having(self, *states: CheckState) -> list[Check]:
        return [check for check in self.checks if check.state in states]

    def jobs(self, run: Run) -> list[Check]:
        return [check for check in self.checks if check.run and check.run.id == run.id]


def labels(checks: Iterable[Check]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(check.label for check in checks))


def _newest(things: Iterable[T], key: Callable[[T], Hashable], order: Callable[[T], Any]) -> list[T]:
    return list({key(thing): thing for thing in sorted(things, key=order)}.values())
