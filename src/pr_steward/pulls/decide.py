"""Combines the deciders into one round's plan. It uses no network, environment or clock."""

import dataclasses
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, Plan, grouped, ranked
from pr_steward.domain.effects import AnswerReview, PostComment, Reply
from pr_steward.domain.evidence import Evidence, EvidenceNeeded, Need
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.state import RoundError, State, Watch
from pr_steward.pulls import handoffs, scope, slash_commands
from pr_steward.pulls.caps import within_caps
from pr_steward.pulls.cards.decide import are_settled, decide_cards
from pr_steward.pulls.checks.required import RequiredStatus, may_be_missing, required_status
from pr_steward.pulls.checks.status import decide_check_status
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.errors import error_decision
from pr_steward.pulls.failures.decide import decide_failures
from pr_steward.pulls.failures.merge_queue import decide_queue
from pr_steward.pulls.fixes.decide import decide_fixes
from pr_steward.pulls.next_step import next_step
from pr_steward.pulls.notices import timeouts
from pr_steward.pulls.notices.decide import (
    Notice,
    notices_for_closed_pull,
    notices_for_open_pull,
    notices_for_stuck_watch,
)
from pr_steward.pulls.notices.delivery import OLD_NEWS, decide_sends
from pr_steward.pulls.options import RoundInfo, RunOptions
from pr_steward.pulls.refresh_state import refreshed
from pr_steward.settings.table import Settings


def decide(
    snapshot: Snapshot, state: State, settings: Settings, evidence: Evidence, options: RunOptions, round_info: RoundInfo
) -> Plan | Need[Any]:
    """Return the plan, or the next piece of evidence that a decider needs first."""
    try:
        context, commands = _context(
            snapshot, state, refreshed(state, snapshot, options, round_info), settings, evidence, options, round_info
        )
        if plan := _plan_if_skipped(context, commands):
            return plan
        return (
            _plan_for_open_pull(context, commands)
            if snapshot.pull.state == "open"
            else _plan_for_closed_pull(context, commands)
        )
    except EvidenceNeeded as unanswered:
        return unanswered.need


def only_waits_for_ci(snapshot: Snapshot, options: RunOptions) -> bool:
    """Whether an event finds CI in its first attempt, with nothing wrong so far."""
    states = [check.state for check in snapshot.checks] + [run.state for run in snapshot.runs]
    is_running = any(state.pending for state in states) and all(state.pending or state.passing for state in states)
    is_first = snapshot.pull.state == "open" and all(run.attempt == 1 for run in snapshot.runs)
    return is_running and is_first and not (options.requested or options.only_fixes)


def decide_without_state(
    snapshot: Snapshot, settings: Settings, evidence: Evidence, options: RunOptions, round_info: RoundInfo
) -> Plan | Need[Any]:
    """Return a read-only plan, which is empty if the stored state could change it.

    It first tries the state that causes the most writes: requested, with an empty ledger.
    """
    most = decide(snapshot, State(watch=Watch(requested=True)), settings, evidence, options, round_info)
    if isinstance(most, Need):
        return most
    if most.actions or replace(most, requested=False).worth_keeping or not most.has(DecisionId.CHECKS_RUNNING):
        return Plan((), State(), read_only=True)
    plan = decide(snapshot, State(), settings, evidence, options, round_info)
    return plan if isinstance(plan, Need) else replace(plan, read_only=True)


def decide_without_checks(
    snapshot: Snapshot, state: State, settings: Settings, options: RunOptions, round_info: RoundInfo
) -> Plan:
    """Decide for a pull request whose checks could not be read. The plan is empty unless it would be skipped."""
    unsettled = replace(refreshed(state, snapshot, options, round_info), ledger=state.ledger)
    context, commands = _context(snapshot, state, unsettled, settings, Evidence(closed=True), options, round_info)
    return (_plan_if_skipped(context, commands) or _plan([], context)).holding(DecisionId.HOLD_ERROR)


def _context(
    snapshot: Snapshot,
    stored: State,
    state: State,
    settings: Settings,
    evidence: Evidence,
    options: RunOptions,
    round_info: RoundInfo,
) -> tuple[DecisionContext, slash_commands.SlashCommands]:
    context = DecisionContext(snapshot, state, settings, evidence, options, round_info)
    commands = slash_commands.read_commands(context)
    if state.error and commands.watched_since(state.error.at):
        state = replace(state, error=None)
    requested = state.watch.requested or commands.holds("watch") or scope.is_requested(snapshot.pull, settings)
    requested = requested or context.only_fixes or bool(commands.fix_requests)
    return dataclasses.replace(context, state=state, requested=requested, had_state=bool(stored.head)), commands


def _plan_if_skipped(context: DecisionContext, commands: slash_commands.SlashCommands) -> Plan | None:
    snapshot, state, settings = context.snapshot, context.state, context.settings
    skipped = scope.skip_if_closed(snapshot.pull, context.followed)
    skipped = skipped or scope.skip_if_not_ours(snapshot, settings, forks_too=commands.lift_the_fork_limit)
    if skipped or commands.doubt:
        return Plan(
            (skipped or Decision(DecisionId.SKIP_UNVERIFIED_STOP, facts={"reason": commands.doubt}),),
            state,
            read_only=True,
        )
    if commands.standing and commands.holds("stop"):
        return _plan_with_replies(
            [Decision(DecisionId.SKIP_STOPPED, facts={"by": commands.standing.comment.author})], commands, context
        )
    if state.error and state.error.count >= settings.max_retries and not context.round.retrying:
        stuck = error_decision(state.error, settings)
        return _plan_with_replies([stuck, *_sends(notices_for_stuck_watch(stuck, context), context)], commands, context)
    if state.error and _is_backing_off(state.error, commands, context):
        return Plan((error_decision(state.error, settings),), state, read_only=True)
    if skipped := scope.skip_if_not_ready(snapshot.pull, settings, context.requested):
        return _plan_with_replies([skipped], commands, context)
    first_sight = context.round.request.sweeping and not context.had_state
    if first_sight and (idle := scope.skip_if_idle(snapshot, settings, context.requested)):
        return Plan((idle,), state, read_only=True)
    return None


def _is_backing_off(error: RoundError, commands: slash_commands.SlashCommands, context: DecisionContext) -> bool:
    is_asked = context.round.retrying or any(command.comment.created_at > error.at for command in commands.given)
    return context.now < error.retry_at and not is_asked


def _plan_for_open_pull(context: DecisionContext, commands: slash_commands.SlashCommands) -> Plan:
    recent = slash_commands.recent(commands, context)
    reruns = [command.comment for command in recent if command.verb == "rerun" and not command.refusal]
    failures = decide_failures(context, reruns)
    required = required_status(context) if may_be_missing(failures.decisions, context) else RequiredStatus()
    queue = decide_queue(context)
    decisions = grouped([*failures.decisions, *queue.decisions, *decide_check_status(context, required)])
    fixes = decide_fixes(decisions, commands, context)
    if context.only_fixes:
        decisions = [decision.held(DecisionId.HOLD_FIXING) if decision.effect else decision for decision in decisions]
    decisions = list(ranked(within_caps(_hold_if_cannot_comment([*decisions, *fixes.decisions], context), context)))
    decisions += grouped(timeouts.decide(decisions, context))
    decisions += _sends(notices_for_open_pull(decisions, fixes.being_fixed, context), context)
    decisions += handoffs.decide(decisions, fixes.being_fixed, context)
    step = next_step(decisions, fixes.being_fixed, context) if context.options.wants_next_step else None
    context.forget_resolved(queue.failed)
    return replace(_plan_with_replies(decisions, commands, context), budgets=failures.budgets, next_step=step)


def _plan_for_closed_pull(context: DecisionContext, commands: slash_commands.SlashCommands) -> Plan:
    pull = context.pull
    if not context.requested and not context.had_state and context.now - pull.updated_at >= OLD_NEWS:
        return Plan((Decision(DecisionId.SKIP_CLOSED, facts={"state": pull.state}),), context.state, read_only=True)
    ending = DecisionId.PULL_MERGED if pull.state == "merged" else DecisionId.PULL_CLOSED
    ended = Decision(ending, facts={"base": pull.base, "branch": pull.head_branch})
    if _cannot_store(context):
        return _plan([ended, Decision(DecisionId.HOLD_CLOSING)], context)
    cards = list(decide_cards(context))
    sends = _sends(notices_for_closed_pull(cards, context), context) if are_settled(cards) else []
    return _plan_with_replies([ended, *cards, *sends], commands, context)


def _sends(due: Iterable[Notice], context: DecisionContext) -> list[Decision]:
    return list(decide_sends(due, context)) if context.followed else []


def _plan_with_replies(
    decisions: list[Decision], commands: slash_commands.SlashCommands, context: DecisionContext
) -> Plan:
    replies = slash_commands.replies(commands, list(ranked(decisions)), context)
    return _plan(_hold_if_cannot_comment([*decisions, *replies], context), context)


def _cannot_store(context: DecisionContext) -> bool:
    return context.pull.locked and context.round.state_in_comment


def _hold_if_cannot_comment(decisions: list[Decision], context: DecisionContext) -> list[Decision]:
    """Hold back the effects that a locked conversation, or `comments: false`, rules out.

    If the state is kept in the status comment, a lock rules out every effect, since no intent can be stored.
    """

    def barred(decision: Decision) -> bool:
        comments = not context.may_comment and isinstance(decision.effect, PostComment | Reply | AnswerReview)
        return bool(decision.effect) and (comments or _cannot_store(context))

    kept = (decision for decision in decisions if not (barred(decision) and decision.in_the_background))
    why = DecisionId.HOLD_LOCKED if context.pull.locked else DecisionId.HOLD_NO_COMMENTS
    return [decision.held(why) if barred(decision) else decision for decision in kept]


def _plan(decisions: Iterable[Decision], context: DecisionContext) -> Plan:
    return Plan(ranked(decisions), context.draft.as_state(), _cannot_store(context), requested=context.requested)
