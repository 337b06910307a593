"""One round's decisions. Pure: no network, no environment, no clock."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from pr_steward.domain.decisions import Decision, Plan
from pr_steward.domain.effects import Effect, PostComment
from pr_steward.domain.evidence import Evidence, Need, Unanswered
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.state import RoundError, State
from pr_steward.settings.table import Settings
from pr_steward.watch import checks, failures, handoffs, nudges, scope
from pr_steward.watch.caps import within_caps
from pr_steward.watch.memory import refreshed
from pr_steward.watch.required import unreported
from pr_steward.watch.situation import Occasion, Situation


def decide(
    snapshot: Snapshot, state: State, settings: Settings, evidence: Evidence, occasion: Occasion
) -> Plan | Need[Any]:
    situation = Situation(snapshot, refreshed(state, snapshot, occasion.own_workflow), settings, evidence, occasion)
    if plan := _left_alone(situation, adopted=bool(state.head)):
        return plan
    try:
        absent = unreported(situation)
        decisions = _grouped([*failures.decide(situation, absent), *checks.describe(situation, absent)])
        decisions += [] if _cannot_store(situation) else handoffs.decide(decisions, situation)
        plan = _plan(within_caps(_unless_locked(decisions, situation), situation), situation)
        return replace(plan, state=situation.remembered(), budgets=nudges.budgets(situation))
    except Unanswered as unanswered:
        return unanswered.need


def decide_blind(snapshot: Snapshot, state: State, settings: Settings, occasion: Occasion) -> Plan:
    """For a pull request whose checks could not be read. The plan is empty unless it would be skipped anyway."""
    unsettled = replace(refreshed(state, snapshot, occasion.own_workflow), ledger=state.ledger)
    situation = Situation(snapshot, unsettled, settings, Evidence(closed=True), occasion)
    return _left_alone(situation, adopted=bool(state.head)) or _plan([], situation)


def _left_alone(situation: Situation, adopted: bool) -> Plan | None:
    snapshot, state, settings = situation.snapshot, situation.state, situation.settings
    requested = situation.occasion.requested or scope.is_requested(snapshot.pull, settings)
    if skipped := scope.not_ours(snapshot, settings, requested):
        return Plan((skipped,), state, hands_off=True)
    if state.error and state.error.count >= settings.max_retries and not situation.occasion.requested:
        return Plan((_error(state.error, settings),), state, hands_off=True)
    if skipped := scope.not_ready(snapshot.pull, settings, requested):
        return _plan([skipped], situation)
    if situation.occasion.sweeping and not adopted and (idle := scope.too_idle(snapshot, settings, requested)):
        return Plan((idle,), state, hands_off=True)
    return None


def after_failure(plan: Plan, snapshot: Snapshot, settings: Settings, phase: str, message: str) -> Plan:
    """The plan with this round's error recorded, and with no action left in it."""
    count = 1 + (plan.state.error.count if plan.state.error else 0)
    error = RoundError(phase=phase, message=message, head=snapshot.pull.head, at=snapshot.now, count=count)
    decisions = _ranked([_error(error, settings), *plan.holding("hold.error").decisions])
    return replace(plan, decisions=decisions, state=replace(plan.state, error=error))


def after_success(plan: Plan) -> Plan:
    """A round that merely waits on an unknown outcome has not shown that the trouble is over."""
    if plan.hands_off or any(entry.outcome.open and entry.effect.findable for entry in plan.state.on_head()):
        return plan
    return replace(plan, state=replace(plan.state, error=None))


def _error(error: RoundError, settings: Settings) -> Decision:
    facts = {"phase": error.phase, "problem": error.message, "at": error.at, "count": error.count}
    stuck = error.count >= settings.max_retries
    return Decision("error.stuck" if stuck else "error.round", facts=facts | {"limit": settings.max_retries})


def _cannot_store(situation: Situation) -> bool:
    return situation.pull.locked and situation.occasion.state_in_comment


def _unless_locked(decisions: list[Decision], situation: Situation) -> list[Decision]:
    """A locked conversation takes no comment, not even the status comment, and no stored intent means no effect."""

    def barred(effect: Effect | None) -> bool:
        return bool(effect) and (
            _cannot_store(situation) or (situation.pull.locked and isinstance(effect, PostComment))
        )

    return [decision.held("hold.locked") if barred(decision.effect) else decision for decision in decisions]


def _grouped(decisions: Iterable[Decision]) -> list[Decision]:
    """Decisions that differ only in their check become one."""
    groups: dict[object, Decision] = {}
    for decision in decisions:
        key = (decision.id, decision.effect, repr(decision.facts | {"links": None}))
        if first := groups.get(key):
            facts = first.facts | {
                name: first.facts[name] | decision.facts[name] for name in {"links"} & set(first.facts)
            }
            decision = replace(first, subjects=tuple(dict.fromkeys((*first.subjects, *decision.subjects))), facts=facts)
        groups[key] = decision
    return list(groups.values())


def _plan(decisions: Iterable[Decision], situation: Situation) -> Plan:
    return Plan(_ranked(decisions), situation.state, hands_off=_cannot_store(situation))


def _ranked(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    return tuple(sorted(decisions, key=lambda decision: decision.rank))
