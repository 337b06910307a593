"""The gate that every effect passes. It stores the intent first, and performs the effect only if that worked."""

import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import takewhile

from msgspec.structs import replace

from pr_steward.domain.decisions import Decision, Plan
from pr_steward.domain.effects import Effect, HandOff, Notify
from pr_steward.domain.errors import Impossible, LostRace, NoAnswer, Refused, StewardError, TryLater
from pr_steward.domain.notices import AS_COMMENT
from pr_steward.domain.reports import Action
from pr_steward.domain.state import UNSENT, Entry, Outcome, State
from pr_steward.engine.progress import Progress
from pr_steward.github.client import Client
from pr_steward.stores.protocol import Store

# Well short of the five minutes after which another run may take an unconfirmed effect for lost.
CLAIM_HOLDS_FOR = timedelta(minutes=2)
_SUBJECTS_KEPT = 3
_LONGEST_WAIT_SECONDS = 6 * 3600

Perform = Callable[[Decision, Effect], None]


class Gate:
    """It also counts what has passed, over all the rounds of a process."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.actions_taken = 0
        self.handoffs_made = 0
        self.probes_made = 0
        self.failing_channels: set[str] = set()

    def rehearse(self, plan: Plan, progress: Progress) -> None:
        """Note what a run that must not write would have done."""
        for decision in plan.actions.values():
            progress.actions.append(Action(decision, None))
            self.actions_taken += decision.is_action
            self.probes_made += "probe" in decision.facts

    def claim(self, plan: Plan, store: Store, progress: Progress) -> None:
        """Store an intent for each effect. This run then owns those that no other run had stored first."""
        nonce = secrets.token_hex(8)
        wanted = [(self._intent(d.effect, d, plan.state, nonce), d) for d in plan.actions.values() if d.effect]
        intents = [intent for intent, _ in wanted]
        progress.claims += 1
        progress.has_unsaved_claims = True
        progress.state = plan.state.recording(map(_released, intents))  # what holds if the claim is cut short

        earlier = store.claim(replace(plan, state=plan.state.recording(intents)), nonce, self.client.now)
        taken = {entry.slot for entry in earlier.ledger}
        progress.state = plan.state.merged_with([earlier])
        progress.owned = [(intent, decision) for intent, decision in wanted if intent.slot not in taken]
        progress.is_outdated = len(progress.owned) < len(wanted)
        progress.store_names_another_head = earlier.head not in ("", plan.state.head)
        progress.has_looked_again = False

    def perform_next(self, plan: Plan, store: Store, perform: Perform, progress: Progress) -> None:
        """Perform the next owned effect, if the fresh plan still asks for it. Raise if an essential one fails."""
        if progress.owned[0][0].is_unsent:
            self._mark_as_sending(plan, store, progress)
        intent, claimed_for = progress.owned.pop(0)
        decision = plan.actions.get(intent.effect.key)
        if decision and self.client.now - intent.at < CLAIM_HOLDS_FOR:
            self._perform(intent, decision, perform, progress)
        else:
            self._record(_released(intent), claimed_for, progress)

    def _mark_as_sending(self, plan: Plan, store: Store, progress: Progress) -> None:
        """Store that the next chat messages may have been sent. Until that is stored, a later round can send them.

        Nothing is asked of GitHub between this write and the messages, so no rate limit can come between them.
        """
        next_ones = list(takewhile(lambda owned: owned[0].is_unsent, progress.owned))
        sending = [(replace(intent, outcome=Outcome.UNKNOWN, detail=""), decision) for intent, decision in next_ones]
        others = [intent for intent, _ in progress.owned[len(sending) :]]
        state = progress.state.recording([*(intent for intent, _ in sending), *others])
        store.release(replace(plan, state=state), self.client.now)
        progress.owned[: len(sending)] = sending

    def _intent(self, effect: Effect, decision: Decision, state: State, nonce: str) -> Entry:
        return Entry(
            effect=effect,
            attempt=state.next_attempt(effect),
            nonce=nonce,
            head=state.head,
            at=self.client.now,
            outcome=Outcome.INTENDED,
            subjects=tuple(subject[:100] for subject in decision.subjects[:_SUBJECTS_KEPT]),
            more_subjects=len(decision.subjects[_SUBJECTS_KEPT:]) + decision.facts.get("more", 0),
            spends=decision.spends,
            grounds=decision.grounds,
            detail=UNSENT if effect.sends_request and not effect.retried else "",
        )

    def _perform(self, intent: Entry, decision: Decision, perform: Perform, progress: Progress) -> None:
        outcome, problem, retry_at = Outcome.UNKNOWN, "", None
        try:
            perform(decision, intent.effect)
            outcome = Outcome.DONE
        except LostRace:
            outcome = Outcome.DROPPED
        except Impossible as refusal:
            outcome, problem = Outcome.IMPOSSIBLE, str(refusal).rstrip(".")
        except StewardError as error:
            outcome = Outcome.UNKNOWN if isinstance(error, NoAnswer) else Outcome.FAILED
            if intent.effect.essential or not isinstance(error, NoAnswer | Refused):
                raise
            problem = str(error)
            retry_at = self._retry_at(intent, error)
            if isinstance(intent.effect, Notify) and intent.effect.channel != AS_COMMENT:
                self.failing_channels.add(intent.effect.channel)
        finally:
            entry = replace(intent, outcome=outcome, detail=problem[:200], retry_at=retry_at)
            self._record(entry, decision, progress, problem)

    def _retry_at(self, intent: Entry, error: StewardError) -> datetime | None:
        """Obey the wait that the service asks for. With none, wait twice as long after each attempt."""
        if not isinstance(error, TryLater):
            return None
        seconds = 60 * 2 ** min(intent.attempt - 1, 10) if error.seconds is None else error.seconds
        return self.client.now + timedelta(seconds=min(seconds, _LONGEST_WAIT_SECONDS))

    def _record(self, entry: Entry, decision: Decision, progress: Progress, problem: str = "") -> None:
        progress.state = progress.state.recording([entry if entry.outcome.spends else replace(entry, spends=())])
        progress.actions.append(Action(decision, entry.outcome, problem))
        progress.is_outdated |= entry.outcome is Outcome.DROPPED or entry.effect.needs_fresh_read
        self.actions_taken += entry.is_action
        self.probes_made += entry.is_action and "probe" in decision.facts
        self.handoffs_made += isinstance(entry.effect, HandOff)


def give_up_claims(progress: Progress) -> None:
    """Record the intents that were never performed as dropped, so that a later round may claim them again."""
    progress.state = progress.state.recording(_released(intent) for intent, _ in progress.owned)
    progress.owned = []


def _released(intent: Entry) -> Entry:
    return replace(intent, outcome=Outcome.DROPPED, spends=(), detail="")
