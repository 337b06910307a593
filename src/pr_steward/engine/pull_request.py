"""A pull request as the subject of a round."""

from typing import Any

from msgspec.structs import replace

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, Plan
from pr_steward.domain.effects import Effect, HandOff, StartFix
from pr_steward.domain.errors import StewardError
from pr_steward.domain.evidence import Need
from pr_steward.domain.notices import AS_COMMENT
from pr_steward.domain.pulls import OUR_MARKS, MergeState, Snapshot, is_a_person
from pr_steward.domain.reports import PullReport, RoundFailure
from pr_steward.domain.state import Outcome, State
from pr_steward.engine.progress import Progress
from pr_steward.engine.round import run_round
from pr_steward.engine.watcher import Watcher
from pr_steward.github import pulls
from pr_steward.pulls.cards.references import cards_in
from pr_steward.pulls.decide import decide
from pr_steward.pulls.errors import after_success
from pr_steward.pulls.options import Inputs, RoundInfo, RoundRequest
from pr_steward.render import status_comment
from pr_steward.stores.marker import MAX_BODY
from pr_steward.stores.protocol import Store

MERGEABILITY_PAUSES = (2, 4)


class PullSubject:
    """It serves one round. `inputs` are those of its latest decision, and `answers` all that it looked up."""

    snapshot: Snapshot
    store: Store

    def __init__(self, watcher: Watcher, number: int, request: RoundRequest, batch: pulls.Batch | None = None) -> None:
        self.number = number
        self.progress = Progress()
        self.inputs: Inputs | None = None
        self.answers: dict[Need[Any], object] = {}
        self._watcher = watcher
        self._connection = watcher.connection
        self._request = request
        self._batch = batch
        self._store_kind: str | None = None
        self._found = State()
        watcher.lookups.forget_failures()

    def __str__(self) -> str:
        return f"#{self.number}"

    def run(self) -> None:
        run_round(self, self._watcher.gate, self.progress)

    def plan_only(self) -> Plan:
        """Read and decide, and return the plan without writing anything."""
        self.snapshot = self._fresh_snapshot()
        self.progress.state = self.load(self.progress)
        return self.decide(self.progress)

    def read(self, progress: Progress) -> None:
        if progress.failure and progress.failure.phase == "decide" and progress.plan is None:
            return  # the snapshot is whole, and a saved round needs it to show the error again
        if progress.failure or self.inputs:
            # The checks may be what could not be read, and recording an error needs none.
            self.snapshot = self._fresh_snapshot(with_checks=progress.failure is None)
            return
        self.snapshot = self._batch.snapshot(self.number) if self._batch else self._once_mergeability_is_known()
        self._watcher.default_branch = self.snapshot.default_branch
        if self.snapshot.pull.state == "merged" and self._watcher.on_merge:
            self._watcher.on_merge(self.snapshot.pull)

    def _fresh_snapshot(self, *, with_checks: bool = True) -> Snapshot:
        batch = pulls.read(self._connection.graph, [self.number], with_checks=with_checks)
        self._connection.configure(batch.settings_file())
        self._watcher.lookups.forget_pull_requests()
        return batch.snapshot(self.number)

    def _once_mergeability_is_known(self) -> Snapshot:
        """Read again while GitHub computes mergeability, unless CI runs: its end brings another round."""
        snapshot = self._fresh_snapshot()
        for pause in MERGEABILITY_PAUSES:
            running = (check for check in snapshot.checks if check.state.pending)
            ci_runs = any(not check.run or check.run.path != self._connection.own_workflow for check in running)
            if ci_runs or snapshot.pull.merge is not MergeState.UNKNOWN or snapshot.pull.state != "open":
                break
            self._connection.client.timer.sleep(pause)
            snapshot = self._fresh_snapshot()
        return snapshot

    def load(self, progress: Progress) -> State:
        if self._store_kind:
            return self._open(self._store_kind).merged_with([progress.state])
        self.inputs = self._inputs(State(), progress)  # what is known if the state cannot be loaded
        return self._choose_the_store(progress)

    def _choose_the_store(self, progress: Progress) -> State:
        """Open the store for the whole round. What the round would do decides whether a costlier one is needed."""
        stores, options = self._watcher.stores, self._watcher.options

        def preview(state: State) -> Plan:
            progress.phase = "decide"
            plan = self._plan(state, progress)
            progress.phase = "state"
            return plan

        if not (options.requested or options.only_fixes) and stores.can_do_without(self.snapshot, preview):
            return State()
        self._watcher.stop_writing_if_state_would_be_lost()
        kind = stores.kind_for(self.snapshot)
        state = self._open(kind)
        plan = preview(state)
        has_more = stores.find_more_for(self.snapshot, plan)
        may_post = not (options.lacks_consent and is_a_person(self.snapshot.viewer))
        if options.requested and may_post and kind == "file" and stores.is_to_be_shared(self.snapshot, plan):
            return self._open("comment")
        return self._open(kind) if has_more else state

    def _open(self, kind: str) -> State:
        self._store_kind = kind
        self.store = self._watcher.stores.open(kind, self.snapshot)
        state = self._watcher.stores.load(self.snapshot, self.store)
        if self.progress.plan is None:
            self._found = state
        self._watcher.gate.failing_channels |= state.waiting_channels(self.snapshot.now) - {AS_COMMENT}
        return state

    def decide(self, progress: Progress) -> Plan:
        plan = self._plan(progress.state, progress)
        if self._store_kind is None:
            return replace(plan.holding(DecisionId.HOLD_RACE), read_only=True)
        # Another run has begun a status comment since, and would not see our claims. The next round joins it.
        has_moved = self._store_kind == "file" and self._watcher.stores.kind_for(self.snapshot) == "comment"
        return plan.holding(DecisionId.HOLD_RACE) if has_moved else plan

    def _plan(self, state: State, progress: Progress) -> Plan:
        watcher = self._watcher
        self.inputs = self._inputs(state, progress)
        evidence = watcher.lookups.evidence()
        try:
            return decide(self.inputs, watcher.tracker, evidence)
        finally:
            self.answers |= evidence.answers

    def _inputs(self, state: State, progress: Progress) -> Inputs:
        watcher, gate = self._watcher, self._watcher.gate
        tried = [(action.decision.effect, action.outcome) for action in progress.actions if action.decision.effect]
        info = RoundInfo(
            request=self._request,
            in_actions=self._connection.in_actions,
            own_workflow=self._connection.own_workflow,
            state_in_comment=self._store_kind == "comment",
            retrying=watcher.retrying,
            # A round that publishes a fix must not start the next: nothing would be left to run it.
            fixer=None if self._request.proposal else watcher.fixer,
            waited=progress.waits > 0,
            just_failed=frozenset(effect.key for effect, outcome in tried if outcome is Outcome.FAILED),
            failing_channels=frozenset(gate.failing_channels),
            actions_so_far=gate.actions_taken,
            probes_so_far=gate.probes_made,
            handoffs_so_far=gate.handoffs_made,
            sent=frozenset(effect.kind for effect, _ in tried),
            failure=progress.failure,
            error_before=self._found.error if progress.failure else None,
        )
        return Inputs(self.snapshot, state, self._connection.settings, watcher.options, info)

    def perform(self, decision: Decision, effect: Effect) -> None:
        self._watcher.performer.perform(self.number, decision, effect)

    def conclude(self, plan: Plan) -> Plan:
        if self.progress.failure:
            return plan
        for decision in plan.decisions:
            if decision.id is DecisionId.CARD_ERROR:
                raise StewardError(decision.facts["problem"])
        return after_success(plan)

    @property
    def report(self) -> PullReport:
        """The result so far. It is valid at any point, also after `run` has raised."""
        progress, plan = self.progress, self.progress.plan
        if self.inputs is None or plan is None:
            pull = self.inputs.snapshot.pull if self.inputs else None
            return PullReport(number=self.number, pull=pull, failure=progress.failure)
        snapshot = self.snapshot
        delivered = [action.decision for action in progress.saved_actions if action.outcome is Outcome.DONE]
        cards = cards_in(snapshot, self._watcher.tracker)
        return PullReport(
            number=self.number,
            pull=snapshot.pull,
            decisions=tuple(decision for decision in plan.decisions if not _is_handoff(decision)),
            actions=tuple(action for action in progress.actions if not _is_handoff(action.decision)),
            card=cards[0].id if cards else "",
            changed=not plan.read_only and plan.state != self._found,
            handoffs=tuple(filter(_is_handoff, delivered)),
            starts_a_fix=any(isinstance(decision.effect, StartFix) for decision in delivered),
            failure=self._failure(plan),
            next_step=plan.next_step,
            awaited=plan.awaited,
            unposted=self._unposted(plan) if self._connection.client.read_only else (),
            burst=0 if self._found.watch.burst else plan.state.watch.burst,
        )

    def _unposted(self, plan: Plan) -> tuple[str, ...]:
        messages, texts = self._connection.messages, []
        if self._connection.settings.comments and not plan.read_only and (plan.worth_keeping or plan.actions):
            texts.append(status_comment.prose(plan, MAX_BODY, messages))
        texts += filter(None, map(self._watcher.performer.comment_for, plan.actions.values()))
        return tuple(text.partition(OUR_MARKS)[0].strip() for text in texts)

    def _failure(self, plan: Plan) -> RoundFailure | None:
        if self.progress.failure:
            return None if plan.excuses_failure else self.progress.failure
        return self.progress.unsent_notices


def _is_handoff(decision: Decision) -> bool:
    return isinstance(decision.effect, HandOff)
