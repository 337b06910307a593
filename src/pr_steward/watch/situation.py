"""Everything that a decider may look at."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from pr_steward.domain.checks import Check, CheckState
from pr_steward.domain.effects import digest
from pr_steward.domain.evidence import Evidence, HeadPush, Unavailable
from pr_steward.domain.pulls import Merge, PullRequest, Snapshot
from pr_steward.domain.state import Absence, Diagnosis, State
from pr_steward.settings.table import Settings
from pr_steward.watch.cancellations import told_apart
from pr_steward.watch.picture import Picture

HEAD_SEEN = "head-seen"


@dataclass(frozen=True, kw_only=True)
class Occasion:
    """How this round came about, and what the process may still do.

    `taker` is the id and attempt of the workflow run that takes handoffs, if there is one.
    """

    requested: bool = False
    sweeping: bool = False
    own_workflow: str = ""
    state_in_comment: bool = True
    actions_so_far: int = 0
    handoffs_so_far: int = 0
    taker: tuple[int, int] | None = None


@dataclass
class Notes:
    """What the deciders learn on the way, and `decide` puts into the plan."""

    credits: dict[str, tuple[int, ...]] = field(default_factory=dict)
    diagnoses: dict[str, Diagnosis] = field(default_factory=dict)
    absences: dict[str, Absence | None] = field(default_factory=dict)
    required: set[str] = field(default_factory=set)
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
        return told_apart(Picture.of(self.snapshot, self.state, self.settings.ignore_checks), self.evidence)

    def diagnosis(self, check: Check) -> Diagnosis:
        key = _failure_key(check)
        return self.notes.diagnoses.get(key) or self.state.diagnoses.get(key) or Diagnosis()

    def note(self, check: Check, **learnt: Any) -> None:
        self.notes.diagnoses[_failure_key(check)] = replace(self.diagnosis(check), **learnt)

    def remembered(self) -> State:
        """The state with this round's notes, and without the diagnoses of failures that are over."""
        failed = map(_failure_key, self.picture.having(CheckState.FAILED))
        known = self.state.diagnoses | self.notes.diagnoses
        diagnoses = {key: known[key] for key in failed if key in known}
        return replace(self.state, credits=self.notes.credits, diagnoses=diagnoses, absences=self.notes.absences)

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
        pushed = self.evidence[HeadPush(self.pull.head_repository, self.pull.head_branch, self.pull.head)]
        if isinstance(pushed, Unavailable):
            return min([self.state.conditions[HEAD_SEEN], *(check.started_at for check in self.snapshot.checks)])
        return pushed.at


def _failure_key(check: Check) -> str:
    """A job runs once under its id. Other checks can fail anew under the same id, or have none."""
    return str(check.id) if check.run else digest(*check.identity, check.changed_at)
