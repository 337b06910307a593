"""The changes that one round's deciders make to the stored state."""

from collections.abc import Collection
from datetime import datetime

from msgspec.structs import replace

from pr_steward.domain.effects import Effect
from pr_steward.domain.state import Outcome, State


class StateDraft:
    """A mutable copy of the state, which `as_state` freezes into the plan.

    It holds only what is to be stored. A decider that needs another's result takes that as an argument.
    """

    def __init__(self, state: State) -> None:
        self._state = state
        self.diagnoses = dict(state.diagnoses)
        self.absences = dict(state.absences)
        self.required = state.required
        self.failed_notices = list(state.failed_notices)
        self.locks = dict(state.watch.locks)
        self.muted = set(state.watch.muted)
        self.named_cards = state.watch.named_cards
        self.settled_cards = dict(state.watch.cards)
        self._credits = dict(state.credits)
        self._sightings = dict(state.sightings)
        self._seen_until = state.watch.seen_until
        self._burst = state.watch.burst
        self._still_seen: set[str] = set()
        self._confirmed: set[str] = set()

    def confirm(self, effect: Effect) -> None:
        """Record as done each attempt at this effect whose outcome was unknown."""
        self._confirmed.add(effect.key)

    def credit(self, budget: str, comment_ids: Collection[int]) -> None:
        """Count these comments against a rule's budget from now on, even if they are deleted."""
        if comment_ids:
            self._credits[budget] = tuple(sorted({*self._credits.get(budget, ()), *comment_ids}))

    def first_seen(self, key: str, otherwise: datetime) -> datetime:
        """Return when something that GitHub does not date was first seen. It is kept while every round asks for it."""
        self._still_seen.add(key)
        return self._sightings.setdefault(key, otherwise)

    def record_events(self, events: list[datetime], burst: int) -> None:
        """Record the time of the newest event. The first time that more than `burst` are new, record how many."""
        new = [event for event in events if self._seen_until is None or event > self._seen_until]
        self._burst = self._burst or (len(new) if len(new) > burst else 0)
        self._seen_until = max(new, default=self._seen_until)

    def prune(self, failures: Collection[str]) -> None:
        """Keep only the diagnoses of these failures, and the times that `first_seen` was asked for."""
        self.diagnoses = {key: known for key, known in self.diagnoses.items() if key in failures}
        self._sightings = {key: since for key, since in self._sightings.items() if key in self._still_seen}

    def as_state(self) -> State:
        state = self._state
        watch = replace(state.watch, locks=self.locks, muted=tuple(sorted(self.muted)), cards=self.settled_cards)
        confirmed = (entry for entry in state.ledger if entry.outcome.open and entry.effect.key in self._confirmed)
        return replace(
            state.recording(replace(entry, outcome=Outcome.DONE) for entry in confirmed),
            credits=self._credits,
            diagnoses=self.diagnoses,
            absences=self.absences,
            required=self.required,
            failed_notices=tuple(self.failed_notices),
            sightings=self._sightings,
            watch=replace(watch, seen_until=self._seen_until, burst=self._burst, named_cards=self.named_cards),
        )
