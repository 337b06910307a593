"""All that a read-only round has found out about one pull request."""

from datetime import datetime

from msgspec import Struct

from pr_steward.domain.checks import Job
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.pulls import FullReview, Snapshot
from pr_steward.domain.state import State


class PullObservation(Struct, frozen=True, kw_only=True):
    """One pull request as a read-only round saw it.

    `stored` is the state as it was found, and `flaws` what was wrong with it. `checks` are the current ones.
    `reviewers` maps each review bot at work to its start time.
    `fix_began_at` is the start of a fix round on this head that has no result, and `fixing` says whether it still runs.
    `problem` is the error that ended the round.
    """

    name: str
    snapshot: Snapshot
    stored: State
    flaws: frozenset[str] = frozenset()
    comment_id: int | None = None
    decisions: tuple[Decision, ...] = ()
    reviews: tuple[FullReview, ...] = ()
    checks: tuple[Job, ...] = ()
    reviewers: dict[str, datetime] = {}
    fix_began_at: datetime | None = None
    fixing: bool = False
    pushed_at: datetime | None = None
    problem: str = ""

    def still_matters(self, at: datetime) -> bool:
        """Whether something from that time can still be acted on. What was left from before a close cannot."""
        pull = self.snapshot.pull
        return pull.state == "open" or at >= (pull.closed_at or at)

    def decision(self, decision_id: DecisionId) -> Decision | None:
        return next((decision for decision in self.decisions if decision.id == decision_id), None)
