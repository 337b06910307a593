"""One round's decisions. Pure: no network, no environment, no clock."""

import dataclasses
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from pr_steward.domain.decisions import Decision, Plan, grouped, ranked
from pr_steward.domain.effects import AnswerReview, PostComment, Reply
from pr_steward.domain.evidence import Evidence, Need, Unanswered
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.state import State
from pr_steward.settings.table import Settings
from pr_steward.watch import checks, clocks, closing, failures, fixes, handoffs, notices, nudges, scope, slash
from pr_steward.watch.caps import within_caps
from pr_steward.watch.errors import error_decision
from pr_steward.watch.memory import refreshed
from pr_steward.watch.required import unreported
from pr_steward.watch.situation import Occasion, Situation


def decide(
    snapshot: Snapshot, state: State, settings: Settings, evidence: Evidence, occasion: Occasion
) -> Plan | Need[Any]:
    try:
        situation, orders = _situation(
            snapshot, state, refreshed(state, snapshot, occasion), settings, evidence, occasion
        )
        if plan := _left_alone(situation, orders):
            return plan
        return _watching(situation, orders) if snapshot.pull.state == "open" else _closing(situation, orders)
    except Unanswered as unanswered:
        return unanswered.need


def decide_blind(snapshot: Snapshot, state: State, settings: Settings, occasion: Occasion) -> Plan:
    """For a pull request whose checks could not be read. The plan is empty unless it would be skipped anyway."""
    unsettled = replace(refreshed(state, snapshot, occasion), ledger=state.ledger)
    situation, orders = _situation(snapshot, state, unsettled, settings, Evidence(closed=True), occasion)
    return (_left_alone(situation, orders) or _plan([], situation)).holding("hold.error")


def _situation(
    snapshot: Snapshot, stored: State, state: State, settings: Settings, evidence: Evidence, occasion: Occasion
) -> tuple[Situation, slash.Orders]:
    situation = Situation(snapshot, state, settings, evidence, occasion)
    orders = slash.orders(situation)
    if state.error and orders.watched_since(state.error.at):
        state = replace(state, error=None)
    requested = state.watch.requested or orders.holds("watch") or scope.is_requested(snapshot.pull, settings)
    requested = requested or occasion.only_fixes
    return dataclasses.replace(situation, state=state, requested=requested, adopted=bool(stored.head)), orders


def _left_alone(situation: Situation, orders: slash.Orders) -> Plan | None:
    snapshot, state, settings = situation.snapshot, situation.state, situation.settings
    skipped = scope.over(snapshot.pull, notices.is_followed(situation))
    skipped = skipped or scope.not_ours(snapshot, settings, forks_too=orders.lift_the_fork_limit)
    if skipped or orders.doubt:
        return Plan(
            (skipped or Decision("skip.unverified-stop", facts={"reason": orders.doubt}),), state, hands_off=True
        )
    if orders.standing and orders.holds("stop"):
        return _answering([Decision("skip.stopped", facts={"by": orders.standing.comment.author})], orders, situation)
    if state.error and state.error.count >= settings.max_retries and not situation.occasion.retrying:
        stuck = error_decision(state.error, settings)
        return _answering([stuck, *_sends(notices.of_stuck_watch(stuck, situation), situation)], orders, situation)
    if skipped := scope.not_ready(snapshot.pull, settings, situation.requested):
        return _answering([skipped], orders, situation)
    first_sight = situation.occasion.sweeping and not situation.adopted
    if first_sight and (idle := scope.too_idle(snapshot, settings, situation.requested)):
        return Plan((idle,), state, hands_off=True)
    return None


def _watching(situation: Situation, orders: slash.Orders) -> Plan:
    absent = unreported(situation)
    reruns = [order.comment for order in slash.recent(orders, situation) if order.verb == "rerun" and not order.refusal]
    decisions = grouped([*failures.decide(situation, absent, reruns), *checks.describe(situation, absent)])
    if situation.occasion.only_fixes:
        decisions = [decision.held("hold.fixing") if decision.effect else decision for decision in decisions]
    decisions = [*decisions, *fixes.decide(decisions, orders, situation)]
    decisions = list(ranked(within_caps(_unless_locked(decisions, situation), situation)))
    decisions += grouped(clocks.decide(decisions, situation))
    decisions += _sends(notices.of_open_pull(decisions, absent, situation), situation)
    decisions += handoffs.decide(decisions, situation)
    situation.forget_what_is_over()
    return replace(_answering(decisions, orders, situation), budgets=nudges.budgets(situation))


def _closing(situation: Situation, orders: slash.Orders) -> Plan:
    pull = situation.pull
    if not situation.requested and not situation.adopted and situation.now - pull.updated_at >= notices.OLD_NEWS:
        return Plan((Decision("skip.closed", facts={"state": pull.state}),), situation.state, hands_off=True)
    ended = Decision(f"pull.{pull.state}", facts={"base": pull.base, "branch": pull.head_branch})
    if _cannot_store(situation):
        return _plan([ended, Decision("hold.closing")], situation)
    cards = list(closing.decide(situation))
    sends = _sends(notices.of_closed_pull(cards, situation), situation) if closing.is_over(cards) else []
    return _answering([ended, *cards, *sends], orders, situation)


def _sends(due: Iterable[notices.Notice], situation: Situation) -> list[Decision]:
    return list(notices.sends(due, situation)) if notices.is_followed(situation) else []


def _answering(decisions: list[Decision], orders: slash.Orders, situation: Situation) -> Plan:
    replies = slash.replies(orders, list(ranked(decisions)), situation)
    return _plan(_unless_locked([*decisions, *replies], situation), situation)


def _cannot_store(situation: Situation) -> bool:
    return situation.pull.locked and situation.occasion.state_in_comment


def _unless_locked(decisions: list[Decision], situation: Situation) -> list[Decision]:
    """A locked conversation takes no comment, not even the status comment, and no stored intent means no effect."""

    def barred(decision: Decision) -> bool:
        comments = not situation.may_comment and isinstance(decision.effect, PostComment | Reply | AnswerReview)
        return bool(decision.effect) and (comments or _cannot_store(situation))

    kept = (decision for decision in decisions if not (barred(decision) and decision.in_the_background))
    why = "hold.locked" if situation.pull.locked else "hold.no-comments"
    return [decision.held(why) if barred(decision) else decision for decision in kept]


def _plan(decisions: Iterable[Decision], situation: Situation) -> Plan:
    return Plan(ranked(decisions), situation.remembered(), _cannot_store(situation), requested=situation.requested)
