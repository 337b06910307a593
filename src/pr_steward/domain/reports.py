"""What a command did, ready to be rendered."""

from msgspec import Struct

from pr_steward.domain.decisions import Decision
from pr_steward.domain.pulls import PullRequest, Repository
from pr_steward.domain.state import Outcome


class Action(Struct, frozen=True):
    """A decision that reached the gate. It has no outcome in a dry run."""

    decision: Decision
    outcome: Outcome | None


class Failure(Struct, frozen=True):
    phase: str
    message: str
    forbidden: bool = False


class PullReport(Struct, frozen=True, kw_only=True):
    number: int
    pull: PullRequest | None = None
    decisions: tuple[Decision, ...] = ()
    actions: tuple[Action, ...] = ()
    handoffs: tuple[Decision, ...] = ()
    failure: Failure | None = None


class Report(Struct, frozen=True, kw_only=True):
    """`note` is the id of a message about the whole run. `stopped` says why it ended early."""

    repository: Repository
    pulls: tuple[PullReport, ...] = ()
    dry_run: bool = False
    note: str = ""
    stopped: str = ""
    requests: int = 0
    writes: int = 0

    @property
    def exit_code(self) -> int:
        return int(bool(self.stopped) or any(pull.failure for pull in self.pulls))

    @property
    def actions_done(self) -> int:
        return sum(a.outcome is Outcome.DONE and a.decision.is_action for pull in self.pulls for a in pull.actions)
