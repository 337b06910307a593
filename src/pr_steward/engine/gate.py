"""The one gate that every effect passes: no stored intent, no effect."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from msgspec.structs import replace

from pr_steward.domain.decisions import Decision, Plan
from pr_steward.domain.effects import Cancel, Effect, HandOff, PostComment, Rerequest, Rerun
from pr_steward.domain.errors import Impossible, LostRace, NoAnswer, StewardError
from pr_steward.domain.reports import Action
from pr_steward.domain.state import Entry, Outcome, State
from pr_steward.github import actions, comments
from pr_steward.github.client import Client
from pr_steward.stores.protocol import Store

# Well short of the five minutes after which another run may take an unconfirmed effect for lost.
CLAIM_HOLDS_FOR = timedelta(minutes=2)
_SUBJECTS_KEPT = 3

# Decides again with this state, on a fresh read if the flag says so.
SecondLook = Callable[[State, bool], Plan]

_PERFORMERS: dict[type, Callable[[Client, Any], object]] = {
    Rerun: actions.rerun,
    Rerequest: actions.rerequest,
    Cancel: actions.cancel,
    HandOff: lambda client, effect: None,  # the outputs carry it, once the round is stored
    PostComment: lambda client, effect: comments.post(client, effect.number, effect.body),
}


@dataclass
class Passage:
    """What has happened at the gate so far. It stays true when an exception cuts the work short."""

    state: State
    actions: list[Action] = field(default_factory=list)
    overtaken: bool = False


class Gate:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.actions_taken = 0
        self.handoffs_made = 0

    def pass_through(self, plan: Plan, store: Store, still_wanted: SecondLook, passage: Passage) -> None:
        """Claims the plan's effects and performs those that a fresh read still asks for. Stops at a failure."""
        if self._client.read_only:
            passage.actions += [Action(decision, None) for decision in plan.actions.values()]
            self.actions_taken += sum(decision.is_action for decision in plan.actions.values())
            return
        owned = self._claim(plan, store, passage)
        try:
            while owned:
                writes = not isinstance(owned[0].effect, HandOff)
                if writes:
                    self._client.wait_for_turn()
                wanted = still_wanted(passage.state, writes).actions
                intent = owned.pop(0)
                decision = plan.actions[intent.effect.key]
                if intent.effect.key in wanted and self._client.now - intent.at < CLAIM_HOLDS_FOR:
                    self._perform(intent, decision, passage)
                else:
                    self._record(replace(intent, outcome=Outcome.DROPPED), decision, passage)
        finally:
            passage.state = passage.state.recording(_released(intent) for intent in owned)

    def _claim(self, plan: Plan, store: Store, passage: Passage) -> list[Entry]:
        nonce = secrets.token_hex(8)
        intents = [self._intent(d.effect, d, plan.state, nonce) for d in plan.actions.values() if d.effect]
        earlier = store.claim(replace(plan, state=plan.state.recording(intents)), nonce, self._client.now)
        passage.state = plan.state.after([earlier])
        taken = {entry.slot for entry in earlier.ledger}
        owned = [intent for intent in intents if intent.slot not in taken]
        passage.overtaken = len(owned) < len(intents)
        return owned

    def _intent(self, effect: Effect, decision: Decision, state: State, nonce: str) -> Entry:
        return Entry(
            effect=effect,
            attempt=state.next_attempt(effect),
            nonce=nonce,
            head=state.head,
            at=self._client.now,
            outcome=Outcome.INTENDED,
            subjects=tuple(subject[:100] for subject in decision.subjects[:_SUBJECTS_KEPT]),
            more_subjects=len(decision.subjects[_SUBJECTS_KEPT:]) + decision.facts.get("more", 0),
            spends=decision.spends,
            grounds=decision.grounds,
        )

    def _perform(self, intent: Entry, decision: Decision, passage: Passage) -> None:
        entry = replace(intent, outcome=Outcome.UNKNOWN)
        try:
            _PERFORMERS[type(intent.effect)](self._client, intent.effect)
            entry = replace(intent, outcome=Outcome.DONE)
        except LostRace:
            entry = replace(intent, outcome=Outcome.DROPPED)
        except Impossible as refusal:
            entry = replace(intent, outcome=Outcome.IMPOSSIBLE, detail=str(refusal).rstrip(".")[:200])
        except NoAnswer:
            raise
        except StewardError:
            entry = replace(intent, outcome=Outcome.FAILED)
            raise
        finally:
            self._record(entry, decision, passage)

    def _record(self, entry: Entry, decision: Decision, passage: Passage) -> None:
        passage.state = passage.state.recording([entry if entry.outcome.spends else replace(entry, spends=())])
        passage.actions.append(Action(decision, entry.outcome))
        passage.overtaken |= entry.outcome is Outcome.DROPPED
        self.actions_taken += entry.is_action
        self.handoffs_made += isinstance(entry.effect, HandOff)


def _released(intent: Entry) -> Entry:
    return replace(intent, outcome=Outcome.DROPPED, spends=())
