"""How far a round has got, and which step comes next."""

from dataclasses import dataclass, field
from enum import Enum, auto

from pr_steward.domain.decisions import Decision, Plan
from pr_steward.domain.effects import Notify
from pr_steward.domain.reports import Action, RoundFailure
from pr_steward.domain.state import Entry, State

MAX_CLAIMS = 3
MAX_WAITS = 2
MAX_SAVES = 3


class RoundStep(Enum):
    CLAIM = auto()
    PERFORM = auto()
    WAIT = auto()
    SAVE = auto()


@dataclass
class Progress:
    """It is updated in place, so it stays accurate if an exception ends the round."""

    phase: str = "read"
    state: State = field(default_factory=State)
    plan: Plan | None = None
    is_outdated: bool = True
    """GitHub and the store must be read again once the claimed effects are through."""

    owned: list[tuple[Entry, Decision]] = field(default_factory=list)
    """The intents that this run stored first and has yet to perform, each with the decision that asked for it."""
    has_looked_again: bool = False
    store_names_another_head: bool = False
    has_unsaved_claims: bool = False
    actions: list[Action] = field(default_factory=list)
    saved_actions: list[Action] = field(default_factory=list)

    claims: int = 0
    waits: int = 0
    saves: int = 0
    failure: RoundFailure | None = None

    @property
    def unsent_notices(self) -> RoundFailure | None:
        notices = (action for action in self.actions if isinstance(action.decision.effect, Notify))
        unsent = dict.fromkeys(action.problem for action in notices if action.problem)
        return RoundFailure("notify", " ".join(unsent)) if unsent else None

    @property
    def needs_a_second_look(self) -> bool:
        """Whether to read GitHub just before the next write: the head may have moved, or someone may have acted."""
        if not self.owned:
            return False
        effect = self.owned[0][0].effect
        is_risky = effect.sends_request or self.store_names_another_head
        return effect.capped or (is_risky and not self.has_looked_again)


def next_step(plan: Plan, progress: Progress) -> RoundStep:
    """One effect can call for another, as a cancel does for a rerun. The limits make every round end."""
    if progress.owned:
        return RoundStep.PERFORM
    if plan.actions and progress.claims < MAX_CLAIMS:
        return RoundStep.CLAIM
    if plan.should_wait and not plan.actions and progress.waits < MAX_WAITS:
        return RoundStep.WAIT
    return RoundStep.SAVE
