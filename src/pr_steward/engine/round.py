"""One round on one pull request: read, decide, act, report."""

import logging

from pr_steward.domain.decisions import Decision, Plan
from pr_steward.domain.effects import Cancel, HandOff
from pr_steward.domain.errors import BadInput, Forbidden, LostRace, NotFound, RunStopped, StewardError
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.reports import Action, Failure, PullReport
from pr_steward.domain.state import Outcome, State
from pr_steward.engine.gate import Passage
from pr_steward.engine.steward import Steward
from pr_steward.github import pulls
from pr_steward.stores.protocol import Store
from pr_steward.watch.decide import after_failure, after_success, decide, decide_blind

log = logging.getLogger(__name__)

MAX_PASSES = 3
CANCEL_LANDS_SECONDS = 5


class Round:
    _snapshot: Snapshot
    _store: Store

    def __init__(self, steward: Steward, number: int) -> None:
        self._steward = steward
        self._number = number
        self._phase = "read"
        self._state = State()
        self._plan: Plan | None = None
        self._actions: list[Action] = []
        self._handoffs: list[Decision] = []
        self._failure: Failure | None = None

    @property
    def report(self) -> PullReport:
        """True at any point, also after `play` was stopped."""
        return PullReport(
            number=self._number,
            pull=self._snapshot.pull if hasattr(self, "_snapshot") else None,
            decisions=tuple(d for d in (self._plan.decisions if self._plan else ()) if not _is_handoff(d)),
            actions=tuple(action for action in self._actions if not _is_handoff(action.decision)),
            handoffs=tuple(self._handoffs),
            failure=self._failure,
        )

    def play(self, batch: pulls.Batch | None = None) -> None:
        """Raises only what concerns the whole run. Whatever else goes wrong is this pull request's error."""
        try:
            self._play(batch.snapshot(self._number) if batch else self._read())
        except (RunStopped, BadInput):
            raise
        except LostRace as race:
            log.info("#%d: %s", self._number, race)
            self._plan = self._plan and self._plan.holding("hold.race")
        except Exception as error:
            self._failure = Failure(self._phase, _explained(error), isinstance(error, Forbidden))
            # A store that has just failed is not asked again: its last write may yet land.
            # A token that may not read would put the same error on every pull request.
            if self._phase != "state" and not (self._phase == "read" and isinstance(error, NotFound | Forbidden)):
                self._record(self._failure)

    def _play(self, snapshot: Snapshot) -> None:
        plan = self._take_in(snapshot)
        for passes_left in reversed(range(MAX_PASSES)):
            if plan.actions:
                passage = self._act(plan)
                if self._steward.client.read_only:
                    return
                plan = self._take_in(self._read()) if passage.overtaken else self._decide()
            if passes_left and not plan.actions and self._awaits_own_cancel(plan):
                self._steward.client.timer.sleep(CANCEL_LANDS_SECONDS)
                plan = self._take_in(self._read())
        self._save(after_success(plan))

    def _awaits_own_cancel(self, plan: Plan) -> bool:
        """A cancel made with the workflow's token may raise no event, so it is worth a short wait."""
        cancelled = any(isinstance(action.decision.effect, Cancel) for action in self._actions)
        return cancelled and any(decision.id == "rerun.cancelling" for decision in plan.decisions)

    def _read(self, *, with_checks: bool = True) -> Snapshot:
        self._phase = "read"
        batch = pulls.read(self._steward.graph, [self._number], with_checks=with_checks)
        self._steward.configure(batch.settings_file())
        return batch.snapshot(self._number)

    def _take_in(self, snapshot: Snapshot) -> Plan:
        self._open(snapshot)
        return self._decide()

    def _open(self, snapshot: Snapshot) -> None:
        """What this round has learnt, and what a local run recorded before there was a comment, both carry over."""
        self._phase = "state"
        store = self._steward.store_for(snapshot)
        moved = hasattr(self, "_store") and store.in_comment != self._store.in_comment
        carried = [self._state.only_spent() if moved else self._state]
        self._snapshot, self._store = snapshot, store
        if store.in_comment and not self._steward.in_actions:
            carried.append(self._steward.file_store(self._number).load().only_spent())
        self._state = store.load().after(carried)

    def _decide(self) -> Plan:
        self._phase = "decide"
        snapshot, settings, occasion = self._snapshot, self._steward.settings, self._steward.occasion_for(self._store)
        self._plan = self._steward.lookups.plan(lambda seen: decide(snapshot, self._state, settings, seen, occasion))
        self._state = self._plan.state
        return self._plan

    def _act(self, plan: Plan) -> Passage:
        self._phase = "state"
        passage = Passage(plan.state)
        try:
            self._steward.gate.pass_through(plan, self._store, self._second_look, passage)
        finally:
            self._state = passage.state
            self._actions += passage.actions
        return passage

    def _second_look(self, state: State, read_again: bool) -> Plan:
        """Decides afresh just before a write: the head may have moved, or someone else may have acted."""
        self._snapshot, self._state = self._read() if read_again else self._snapshot, state
        plan = self._decide()
        self._phase = "act"
        store_moved = self._steward.store_for(self._snapshot).in_comment != self._store.in_comment
        return plan.holding("hold.race") if store_moved else plan

    def _save(self, plan: Plan) -> None:
        self._phase, self._plan = "state", plan
        if not plan.hands_off and not self._steward.client.read_only:
            self._store.save(plan, self._steward.client.now)
            # An item that is given out but not recorded as such would be given out again.
            self._handoffs = [
                a.decision for a in self._actions if _is_handoff(a.decision) and a.outcome is Outcome.DONE
            ]

    def _record(self, failure: Failure) -> None:
        try:
            plan = self._decide() if failure.phase == "act" else self._decide_blind()
            if failure.phase != "act" and plan.decisions:
                self._plan, self._failure = plan, None  # it would have been skipped anyway
                return
            self._save(after_failure(plan, self._snapshot, self._steward.settings, failure.phase, failure.message))
        except (RunStopped, BadInput):
            raise
        except Exception as error:
            log.warning("#%d: the error could not be recorded. %s", self._number, _explained(error))

    def _decide_blind(self) -> Plan:
        if not hasattr(self, "_store"):
            self._open(self._read(with_checks=False))
        steward = self._steward
        return decide_blind(self._snapshot, self._state, steward.settings, steward.occasion_for(self._store))


def _is_handoff(decision: Decision) -> bool:
    return isinstance(decision.effect, HandOff)


def _explained(error: Exception) -> str:
    if isinstance(error, StewardError):
        return str(error)
    log.debug("Unexpected error", exc_info=error)
    return f"Unexpected {type(error).__name__}: {str(error)[:200]}. Please report it, with the output of --verbose."
