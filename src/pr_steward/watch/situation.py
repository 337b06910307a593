"""Everything that a decider may look at."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from pr_steward.domain.evidence import Evidence, PushTime, Unavailable
from pr_steward.domain.pulls import Merge, PullRequest, Snapshot
from pr_steward.domain.state import State
from pr_steward.settings.table import Settings
from pr_steward.watch.picture import Picture

HEAD_SEEN = "head-seen"


@dataclass(frozen=True, kw_only=True)
class Occasion:
    """How this round came about, and what the process may still do."""

    requested: bool = False
    sweeping: bool = False
    own_workflow: str = ""
    state_in_comment: bool = True
    actions_so_far: int = 0


@dataclass
class Notes:
    """What the deciders learn on the way, and `decide` puts into the plan."""

    credits: dict[str, tuple[int, ...]] = field(default_factory=dict)
    uses: dict[int, int] = field(default_factory=dict)

    def credit(self, budget: str, comment_ids: list[int]) -> None:
        if comment_ids:
            self.credits[budget] = tuple(sorted({*self.credits.get(budget, ()), *comment_ids}))

    def used(self, rule: int, count: int) -> None:
        self.uses[rule] = max(self.uses.get(rule, 0), count)


@dataclass(frozen=True)
class Situation:
    snapshot: Snapshot
    state: State
    settings: Settings
    evidence: Evidence
    occasion: Occasion

    @property
    def pull(self) -> PullRequest:
        return self.snapshot.pull

    @property
    def now(self) -> datetime:
        return self.snapshot.now

    @cached_property
    def notes(self) -> Notes:
        return Notes(credits=dict(self.state.credits))

    @cached_property
    def picture(self) -> Picture:
        return Picture.of(self.snapshot, self.state)

    @property
    def merge(self) -> Merge:
        """A conflict or an outdated base stands until GitHub says otherwise."""
        return next((merge for merge in Merge if merge in self.state.conditions), self.pull.merge)

    @cached_property
    def pushed_at(self) -> datetime:
        """When this commit became the head. A commit's own dates are the author's to set, so they are not used."""
        arrived = self.snapshot.first_suite_at or self._arrival_without_suites()
        return max(arrived, self.pull.created_at, self.snapshot.force_pushed_at or arrived)

    def _arrival_without_suites(self) -> datetime:
        pushed = self.evidence[PushTime(self.pull.head_repository, self.pull.head_branch, self.pull.head)]
        if isinstance(pushed, Unavailable):
            return min([self.state.conditions[HEAD_SEEN], *(check.started_at for check in self.snapshot.checks)])
        return pushed
