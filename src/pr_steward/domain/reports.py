"""What a command did, ready to be rendered."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.decisions import Awaited, Decision, NextStep
from pr_steward.domain.pulls import PullRequest, Repository
from pr_steward.domain.state import Outcome


class Action(Struct, frozen=True):
    """A decision whose effect reached the gate. `outcome` is None in a dry run."""

    decision: Decision
    outcome: Outcome | None
    problem: str = ""


class RoundFailure(Struct, frozen=True):
    """`transient` means that a service gave no answer, which is likely to pass by itself."""

    phase: str
    message: str
    forbidden: bool = False
    transient: bool = False
    missing: bool = False

    @property
    def refused(self) -> bool:
        return self.forbidden or self.missing


class PullReport(Struct, frozen=True, kw_only=True):
    """The result of one round. `card` is the id of the first card, and `changed` says whether the state changed."""

    number: int
    pull: PullRequest | None = None
    decisions: tuple[Decision, ...] = ()
    actions: tuple[Action, ...] = ()
    card: str = ""
    changed: bool = False
    handoffs: tuple[Decision, ...] = ()
    starts_a_fix: bool = False
    failure: RoundFailure | None = None
    next_step: NextStep | None = None
    awaited: Awaited | None = None
    unposted: tuple[str, ...] = ()
    """The comments that a dry run would have written."""
    burst: int = 0
    """How many new events this round found, if they were many and that has not been said before."""


class IssueReport(Struct, frozen=True, kw_only=True):
    """The result of a round on a branch's workflow or on flaky tests. `written` says what became of its `issue`."""

    name: str
    branch: str = ""
    issue: str = ""
    written: Literal["", "opened", "edited"] = ""
    decisions: tuple[Decision, ...] = ()
    actions: tuple[Action, ...] = ()
    failure: RoundFailure | None = None


class Report(Struct, frozen=True, kw_only=True):
    """The result of a whole run.

    `note` is the id of a message about the run, and `stopped` the error that ended it early. `status` holds the status
    line of each watch that has ended; `remarks` are printed just before those.
    """

    repository: Repository
    pulls: tuple[PullReport, ...] = ()
    branches: tuple[IssueReport, ...] = ()
    flakes: tuple[IssueReport, ...] = ()
    no_issues: str = ""
    """Why no issue could be read or written."""
    dry_run: bool = False
    note: str = ""
    stopped: str = ""
    retry_at: datetime | None = None
    remarks: tuple[str, ...] = ()
    status: tuple[str, ...] = ()
    requests: int = 0
    writes: int = 0

    @property
    def rounds(self) -> tuple[PullReport | IssueReport, ...]:
        return (*self.branches, *self.flakes, *self.pulls)

    @property
    def exit_code(self) -> int:
        return int(bool(self.stopped) or any(each.failure for each in self.rounds))

    def followed_by(self, later: "Report") -> "Report":
        """Return one report for both: each pull request as it was last seen, with all that was done about it."""
        pulls = {pull.number: pull for pull in self.pulls}
        for pull in later.pulls:
            earlier = pulls.get(pull.number, PullReport(number=pull.number))
            pulls[pull.number] = replace(
                pull,
                actions=(*earlier.actions, *pull.actions),
                handoffs=(*earlier.handoffs, *pull.handoffs),
                starts_a_fix=earlier.starts_a_fix or pull.starts_a_fix,
            )
        return replace(later, pulls=tuple(pulls.values()), branches=self.branches, flakes=self.flakes)

    @property
    def has_work_for_later_jobs(self) -> bool:
        return any(pull.handoffs or pull.starts_a_fix for pull in self.pulls)

    @property
    def actions_done(self) -> int:
        return sum(a.outcome is Outcome.DONE and a.decision.is_action for each in self.rounds for a in each.actions)
