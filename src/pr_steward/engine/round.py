"""One round on one subject: read, decide, act, save."""

import logging
from typing import Protocol

from msgspec.structs import replace

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, Plan
from pr_steward.domain.effects import Effect
from pr_steward.domain.errors import (
    BadInput,
    Forbidden,
    LostRace,
    NoAnswer,
    NotFound,
    RunStopped,
    StewardError,
)
from pr_steward.domain.reports import RoundFailure
from pr_steward.domain.state import State
from pr_steward.engine.gate import Gate, give_up_claims
from pr_steward.engine.progress import MAX_SAVES, Progress, RoundStep, next_step
from pr_steward.github.client import Client
from pr_steward.stores.protocol import Store
from pr_steward.text.unexpected_errors import describe_error

log = logging.getLogger(__name__)

CATCH_UP_SECONDS = 5


class Subject(Protocol):
    """What a round is about, such as a pull request. Its `str` names it in messages."""

    @property
    def store(self) -> Store:
        """The store that `load` has opened."""

    def read(self, progress: Progress) -> None:
        """Read GitHub afresh."""

    def load(self, progress: Progress) -> State:
        """Return the stored state, with this round's merged in."""

    def decide(self, progress: Progress) -> Plan: ...

    def perform(self, decision: Decision, effect: Effect) -> None: ...

    def conclude(self, plan: Plan) -> Plan:
        """Return the plan to save once nothing is left to do. Raise if the round has failed all the same."""


def run_round(subject: Subject, gate: Gate, progress: Progress) -> None:
    """Run the round. Raise only errors that concern the whole run; record any other on the subject."""
    try:
        _play(subject, gate, progress)
    except (RunStopped, BadInput, KeyboardInterrupt, SystemExit):
        _release_claims(subject, gate.client, progress)
        raise
    except Exception as error:
        if progress.failure is None and isinstance(error, LostRace):
            log.info("%s: %s", subject, error)
            progress.plan = progress.plan and progress.plan.holding(DecisionId.HOLD_RACE)
        elif progress.failure is None:
            _record_failure(subject, gate, progress, error)
        else:
            _release_claims(subject, gate.client, progress)
            log.warning("%s: the error could not be recorded. %s", subject, describe_error(error, gate.client.secrets))


def _play(subject: Subject, gate: Gate, progress: Progress) -> None:
    client = gate.client
    while True:
        if progress.needs_a_second_look:
            client.wait_for_turn()
            progress.phase, progress.has_looked_again = "read", True
            subject.read(progress)
        elif progress.is_outdated and not progress.owned:
            progress.phase = "read"
            subject.read(progress)
            progress.phase = "state"
            progress.state, progress.is_outdated = subject.load(progress), False

        progress.phase = "decide"
        plan = progress.plan = subject.decide(progress)
        progress.state = plan.state

        match next_step(plan, progress):
            case RoundStep.CLAIM if client.read_only:
                gate.rehearse(plan, progress)
                return
            case RoundStep.CLAIM:
                progress.phase = "state"
                gate.claim(plan, subject.store, progress)
            case RoundStep.PERFORM:
                progress.phase = "act"
                gate.perform_next(plan, subject.store, subject.perform, progress)
            case RoundStep.WAIT:
                client.timer.sleep(CATCH_UP_SECONDS)
                progress.waits += 1
                progress.is_outdated = True
            case RoundStep.SAVE:
                if _save(subject, client, plan, progress):
                    return


def _save(subject: Subject, client: Client, plan: Plan, progress: Progress) -> bool:
    """Store the plan, and return whether the round is over. It goes on if another run has stored something since."""
    progress.phase = "act"
    plan = progress.plan = subject.conclude(plan)
    if plan.read_only or client.read_only:
        return True
    progress.phase, progress.has_unsaved_claims = "state", False
    merged = subject.store.save(plan, client.now)
    # Emit handoffs only after the state is saved, or the next run repeats them.
    progress.saved_actions = list(progress.actions)
    progress.saves += 1
    if merged is None or progress.failure or progress.saves == MAX_SAVES:
        return True
    progress.state = merged
    progress.is_outdated = True
    progress.claims = 0
    return False


def _record_failure(subject: Subject, gate: Gate, progress: Progress, error: Exception) -> None:
    """Play the round again with the failure as an input, so that repeated failures are counted and shown."""
    message = describe_error(error, gate.client.secrets)
    kinds = (isinstance(error, kind) for kind in (Forbidden, NoAnswer, NotFound))
    progress.failure = RoundFailure(progress.phase, message, *kinds)
    # An error is not put in a store that has just failed: its last write may yet land.
    # A token that may not read would put the same error on every subject.
    if progress.phase == "state" or (progress.phase == "read" and isinstance(error, NotFound | Forbidden)):
        _release_claims(subject, gate.client, progress)
        return
    give_up_claims(progress)
    progress.is_outdated = progress.plan is None
    progress.claims = 0
    run_round(subject, gate, progress)


def _release_claims(subject: Subject, client: Client, progress: Progress) -> None:
    """Store what became of the round's intents, if that can be done. One that was never sent is then sent later."""
    give_up_claims(progress)
    if not (progress.has_unsaved_claims and progress.plan):
        return
    progress.has_unsaved_claims = False
    try:
        subject.store.release(replace(progress.plan.holding(DecisionId.HOLD_ERROR), state=progress.state), client.now)
    except StewardError as failure:
        log.warning("%s: what was done could not be recorded. %s", subject, failure)
