"""What a round on an issue of ours decides with, and the effects that it may ask for."""

from dataclasses import dataclass
from datetime import datetime

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import SetIssueState
from pr_steward.domain.issues import Issue
from pr_steward.domain.state import State
from pr_steward.settings.table import Settings


@dataclass(frozen=True, kw_only=True)
class IssueInputs:
    """`issue` is None until it is opened. `paused_channels` have just failed, or have asked us to wait."""

    issue: Issue | None
    state: State
    settings: Settings
    now: datetime
    may_open: bool
    paused_channels: frozenset[str] = frozenset()

    def set_state(self, occasion: str, *, is_open: bool) -> list[Decision]:
        """Return the decision that closes or reopens the issue, unless that has been done on this occasion."""
        effect = SetIssueState(is_open, occasion)
        if self.issue is None or self.issue.is_open == is_open or not self.state.may_try(effect, self.now):
            return []
        return [Decision(DecisionId.ISSUE_REOPEN if is_open else DecisionId.ISSUE_CLOSE, effect=effect)]
