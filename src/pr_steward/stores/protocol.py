"""The interface of a state store. One instance serves one pull request."""

from datetime import datetime
from typing import Protocol

from pr_steward.domain.decisions import Plan
from pr_steward.domain.state import State
from pr_steward.stores.codec import Flaw


class Store(Protocol):
    in_comment: bool

    def load(self) -> State:
        """Return the state, or an empty one if there is none or it cannot be recovered. Raise `NewerState`."""

    def flaws(self) -> set[Flaw]:
        """Return what is wrong with the stored state. `load` works around every flaw but `newer`."""

    def claim(self, plan: Plan, nonce: str, now: datetime) -> State:
        """Store the plan's state, whose new intents carry the nonce, and return all that was stored before it.

        The caller owns the slots that the returned state does not name. Raises `LostRace` if that cannot be told.
        """

    def save(self, plan: Plan, now: datetime) -> State | None:
        """Store the plan's state, keeping what others recorded. Writes nothing if nothing has changed.

        If another run has stored something since `load`, return the merged state. The caller must then read GitHub
        again, decide again and save again, since that run may have seen a newer commit.
        """

    def release(self, plan: Plan, now: datetime) -> None:
        """Store a claim's outcomes so far, with one write and no check. Does nothing if no claim was stored."""
