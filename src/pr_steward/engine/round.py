"""One round on one pull request: read, decide, act, report."""

import logging
from dataclasses import dataclass
from datetime import timedelta

from msgspec.structs import replace

from pr_steward.domain.checks import Job
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, Plan
from pr_steward.domain.effects import Cancel, HandOff, Notify, PublishFix, StartFix
from pr_steward.domain.errors import (
    BadInput,
    Forbidden,
    LostRace,
    NoAnswer,
    NotFound,
    RateLimited,
    RunStopped,
    StewardError,
)
from pr_steward.domain.notices import AS_COMMENT
from pr_steward.domain.pulls import MergeState, Snapshot
from pr_steward.domain.reports import Action, PullReport, RoundFailure
from pr_steward.domain.state import Outcome, State
from pr_steward.engine.gate import GateResult
from pr_steward.engine.watcher import Watcher
from pr_steward.github import pulls
from pr_steward.pulls.cards.references import cards_in
from pr_steward.pulls.decide import decide, decide_without_checks, decide_without_state, only_waits_for_ci
from pr_steward.pulls.errors import after_failure, after_success
from pr_steward.pulls.options import RoundInfo, RoundRequest
from pr_steward.stores.protocol import Store
from pr_steward.text.unexpected_errors import describe_error

log = logging.getLogger(__name__)

MAX_PASSES = 3
CATCH_UP_SECONDS = 5
MERGEABILITY_PAUSES = (2, 4)
_WORTH_WAITING = timedelta(seconds=65)  # a secondary rate limit usually lasts a minute


@dataclass
class _OpenedPull:
    """The latest snapshot of the pull request, and the store that was chosen for it."""

    snapshot: Snapshot
    store: Store


class Round:
    def __init__(self, watcher: Watcher, number: int, request: RoundRequest) -> None:
        self._watcher = watcher
        self._connection = watcher.connection
        self._number = number
        self._request = request
        self._retrying = watcher.retrying
        self._waited = False
        self._with_checks = True
        self._phase = "read"
        self._opened: _OpenedPull | None = None
        self._stateless: Snapshot | None = None
        self._has_open_claims = False
        self._state = self._loaded = State()
        self._plan: Plan | None = None
        self._actions: list[Action] = []
        self._delivered: list[Decision] = []
        self._failure: RoundFailure | None = None

    @property
    def report(self) -> PullReport:
        """The result so far. It is valid at any point, also after `run` has raised."""
        return PullReport(
            number=self._number,
            pull=self.snapshot.pull if self.snapshot else None,
            decisions=tuple(d for d in (self._plan.decisions if self._plan else ()) if not _is_handoff(d)),
            actions=tuple(action for action in self._actions if not _is_handoff(action.decision)),
            card=self._card() if self._plan and self._opened else "",
            changed=bool(self._plan and not self._plan.read_only and self._plan.state != self._loaded),
            handoffs=tuple(filter(_is_handoff, self._delivered)),
            starts_a_fix=any(isinstance(decision.effect, StartFix) for decision in self._delivered),
            failure=self._failure,
            next_step=self._plan.next_step if self._plan else None,
        )

    @property
    def stored(self) -> State:
        """The state as the round found it."""
        return self._loaded

    @property
    def snapshot(self) -> Snapshot | None:
        return self._opened.snapshot if self._opened else self._stateless

    @property
    def info(self) -> RoundInfo:
        """What deciders are told about this round as it now stands."""
        return self._info(state_in_comment=self._pull.store.in_comment)

    def _info(self, *, state_in_comment: bool) -> RoundInfo:
        refused = (action.decision.effect for action in self._actions if action.outcome is Outcome.FAILED)
        return RoundInfo(
            request=self._request,
            in_actions=self._connection.in_actions,
            own_workflow=self._connection.own_workflow,
            tracker=self._watcher.tracker,
            state_in_comment=state_in_comment,
            retrying=self._retrying,
            # A round that publishes a fix must not start the next: nothing would be left to run it.
            fixer=None if self._request.proposal else self._watcher.fixer,
            waited=self._waited,
            just_failed=frozenset(effect.key for effect in refused if effect),
            failing_channels=frozenset(self._watcher.gate.failing_channels),
            actions_so_far=self._watcher.gate.actions_taken,
            probes_so_far=self._watcher.gate.probes_made,
            handoffs_so_far=self._watcher.gate.handoffs_made,
        )

    @property
    def _pull(self) -> _OpenedPull:
        if self._opened is None:
            raise RuntimeError("the round has not read its pull request yet")
        return self._opened

    def _card(self) -> str:
        cards = cards_in(self._pull.snapshot, self._watcher.tracker)
        return cards[0].id if cards else ""

    def plan_only(self) -> Plan:
        """Read and decide, and return the plan without writing anything."""
        return self._load_and_decide(self._read())

    def run(self, batch: pulls.Batch | None = None) -> None:
        """Run the round. Raise only errors that concern the whole run; record any other on this pull request."""
        try:
            self._run(batch.snapshot(self._number) if batch else self._read_with_mergeability())
        except (RunStopped, BadInput, KeyboardInterrupt, SystemExit) as stop:
            self._release_claims(stop)
            raise
        except LostRace as race:
            log.info("#%d: %s", self._number, race)
            self._plan = self._plan and self._plan.holding(DecisionId.HOLD_RACE)
        except Exception as error:
            message = describe_error(error, self._connection.client.secrets)
            self._failure = RoundFailure(
                self._phase, message, isinstance(error, Forbidden), isinstance(error, NoAnswer)
            )
            # An error is not put in a store that has just failed: its last write may yet land.
            # A token that may not read would put the same error on every pull request.
            if self._phase == "state" or (self._phase == "read" and isinstance(error, NotFound | Forbidden)):
                self._release_claims(error)
            else:
                self._record(self._failure)

    def _release_claims(self, error: BaseException) -> None:
        """Store what became of the round's intents, if that can be done. One that was never sent is then sent later."""
        if not (self._has_open_claims and self._plan):
            return
        client, self._has_open_claims = self._connection.client, False
        unsent = any(not each.effect.retried for each in self._state.on_head() if not each.outcome.spends)
        if unsent and isinstance(error, RateLimited) and error.retry_at - client.now <= _WORTH_WAITING:
            client.timer.sleep(max((error.retry_at - client.now).total_seconds(), 0))
        try:
            self._pull.store.release(replace(self._plan.holding(DecisionId.HOLD_ERROR), state=self._state), client.now)
        except StewardError as failure:
            log.warning("#%d: what was done could not be recorded. %s", self._number, failure)

    def _run(self, snapshot: Snapshot) -> None:
        if self._needs_no_state(snapshot):
            return
        if snapshot.pull.state == "merged" and self._watcher.on_merge:
            self._watcher.on_merge(snapshot.pull)
        plan = self._act_until_stable(self._load_and_decide(snapshot))
        if problems := [
            decision.facts["problem"] for decision in plan.decisions if decision.id is DecisionId.CARD_ERROR
        ]:
            self._phase = "act"
            raise StewardError(problems[0])
        for _ in range(MAX_PASSES):
            if (merged := self._save(after_success(plan))) is None:
                break
            self._state = merged
            plan = self._act_until_stable(self._load_and_decide(self._read()))
        if unsent := [a.problem for a in self._actions if a.problem and isinstance(a.decision.effect, Notify)]:
            self._failure = RoundFailure("notify", " ".join(dict.fromkeys(unsent)))

    def _needs_no_state(self, snapshot: Snapshot) -> bool:
        """Decide without fetching the state artifact, if no state could change the decision. Return whether it did."""
        settings, options = self._connection.settings, self._watcher.options
        if not (self._watcher.stores.costs_requests and only_waits_for_ci(snapshot, options)):
            return False
        self._phase, info = "decide", self._info(state_in_comment=False)
        self._plan = self._watcher.lookups.plan(
            lambda seen: decide_without_state(snapshot, settings, seen, options, info)
        )
        if not self._plan.decisions:
            self._plan = None
        self._stateless = snapshot if self._plan else None
        return self._plan is not None

    def _act_until_stable(self, plan: Plan) -> Plan:
        """Perform the plan's effects and decide again, since one step, such as a cancel, can call for another."""
        for passes_left in reversed(range(MAX_PASSES)):
            if plan.actions:
                result = self._act(plan)
                if self._connection.client.read_only:
                    break
                plan = self._load_and_decide(self._read()) if result.outdated else self._decide()
            if passes_left and not plan.actions and self._should_wait(plan):
                self._connection.client.timer.sleep(CATCH_UP_SECONDS)
                self._waited = True
                plan = self._load_and_decide(self._read())
        return plan

    def _should_wait(self, plan: Plan) -> bool:
        """Whether to pause and read again, because GitHub is about to show a change that may raise no event.

        That holds for our cancel, our commit, and GitHub's own closing of an issue.
        """
        sent = {type(action.decision.effect) for action in self._actions}
        ours = (Cancel in sent and plan.has(DecisionId.RERUN_CANCELLING)) or (
            PublishFix in sent and plan.has(DecisionId.FIX_CONFIRMING)
        )
        return ours or (plan.has(DecisionId.CARD_WAITING) and not self._waited)

    def _read(self) -> Snapshot:
        self._phase = "read"
        batch = pulls.read(self._connection.graph, [self._number], with_checks=self._with_checks)
        self._connection.configure(batch.settings_file())
        self._watcher.lookups.forget_pull_requests()
        return batch.snapshot(self._number)

    def _read_with_mergeability(self) -> Snapshot:
        """Read again while GitHub computes mergeability, unless CI runs: its end brings another round."""
        snapshot = self._read()
        for pause in MERGEABILITY_PAUSES:
            is_known = snapshot.pull.merge is not MergeState.UNKNOWN or snapshot.pull.state != "open"
            if is_known or any(check.state.pending and not self._is_ours(check) for check in snapshot.checks):
                break
            self._connection.client.timer.sleep(pause)
            snapshot = self._read()
        return snapshot

    def _is_ours(self, check: Job) -> bool:
        return check.run is not None and check.run.path == self._connection.own_workflow

    def _load_and_decide(self, snapshot: Snapshot) -> Plan:
        self._open(snapshot)
        plan = self._decide()
        stores, is_a_watch = self._watcher.stores, self._watcher.options.requested
        is_outdated = stores.find_more_for(snapshot, plan) or (is_a_watch and stores.moves_to_a_comment(snapshot, plan))
        return self._load_and_decide(snapshot) if is_outdated else plan

    def _open(self, snapshot: Snapshot) -> None:
        """Choose the state store and load it, merging in this round's ledger and the other stores'."""
        self._phase = "state"
        store = self._watcher.store_for(snapshot)
        moved = self._opened is not None and store.in_comment != self._opened.store.in_comment
        carried = [self._state.only_spent() if moved else self._state]
        self._opened = _OpenedPull(snapshot, store)
        loaded = self._watcher.stores.load(snapshot, store)
        self._state = loaded.after(carried) if moved else loaded.merged_with(carried)
        self._loaded = self._loaded if self._plan else self._state
        self._watcher.gate.failing_channels |= loaded.waiting_channels(snapshot.now) - {AS_COMMENT}

    def _decide(self) -> Plan:
        self._phase = "decide"
        snapshot, settings, options, info = (
            self._pull.snapshot,
            self._connection.settings,
            self._watcher.options,
            self.info,
        )
        self._plan = self._watcher.lookups.plan(
            lambda seen: decide(snapshot, self._state, settings, seen, options, info)
        )
        self._state = self._plan.state
        return self._plan

    def _act(self, plan: Plan) -> GateResult:
        self._phase = "state"
        result = GateResult(self._number, plan.state)
        self._has_open_claims = not self._connection.client.read_only
        try:
            self._watcher.gate.pass_through(plan, self._pull.store, self._redecide, result)
        finally:
            self._state = result.state
            self._actions += result.actions
        return result

    def _redecide(self, state: State, read_again: bool) -> Plan:
        """Decide again just before a write, since the head may have moved or someone else may have acted."""
        if read_again:
            self._pull.snapshot = self._read()
        self._state = state
        plan = self._decide()
        self._phase = "act"
        store_moved = self._watcher.store_for(self._pull.snapshot).in_comment != self._pull.store.in_comment
        return plan.holding(DecisionId.HOLD_RACE) if store_moved else plan

    def _save(self, plan: Plan) -> State | None:
        """Store the plan. Return the merged state if the store turned out to hold another run's entries."""
        self._phase, self._plan = "state", plan
        if plan.read_only or self._connection.client.read_only:
            return None
        self._has_open_claims = False
        restored = self._pull.store.save(plan, self._connection.client.now)
        # An item that is given out but not recorded as such would be given out again.
        self._delivered = [action.decision for action in self._actions if action.outcome is Outcome.DONE]
        return restored

    def _record(self, failure: RoundFailure) -> None:
        """Store the failure on the pull request, so that repeated failures are counted and shown."""
        try:
            plan = self._decide() if failure.phase == "act" else self._decide_without_checks()
            if failure.phase == "act" or not plan.decisions:
                plan = after_failure(plan, self._pull.snapshot, self._connection.settings, failure)
            elif not plan.has(DecisionId.SKIP_UNVERIFIED_STOP):
                self._failure = None  # it would have been left alone anyway
            if plan.has(DecisionId.ERROR_STUCK) and not plan.read_only:
                self._state, self._retrying = plan.state, False
                plan = self._act_until_stable(self._decide())
            self._save(plan)
        except (RunStopped, BadInput) as stop:
            self._release_claims(stop)
            raise
        except Exception as error:
            self._release_claims(error)
            log.warning(
                "#%d: the error could not be recorded. %s",
                self._number,
                describe_error(error, self._connection.client.secrets),
            )

    def _decide_without_checks(self) -> Plan:
        if self._opened is None:
            self._with_checks = False
            self._open(self._read())
        return decide_without_checks(
            self._pull.snapshot, self._state, self._connection.settings, self._watcher.options, self.info
        )


def _is_handoff(decision: Decision) -> bool:
    return isinstance(decision.effect, HandOff)
