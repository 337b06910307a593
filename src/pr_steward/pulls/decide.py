"""Combines the deciders into one round's plan. It uses no network, environment or clock."""

import dataclasses

from msgspec.structs import replace

from pr_steward.domain.cards import TrackerTraits
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, Plan, grouped, ranked
from pr_steward.domain.effects import AnswerReview, PostComment, Reply
from pr_steward.domain.evidence import Evidence, Unavailable
from pr_steward.domain.reports import RoundFailure
from pr_steward.domain.state import OLD_NEWS, Cache, RoundError, State
from pr_steward.pulls import handoffs, scope, slash_commands
from pr_steward.pulls.caps import within_caps
from pr_steward.pulls.cards.decide import are_settled, decide_cards
from pr_steward.pulls.checks.required import requirements_to_keep
from pr_steward.pulls.checks.status import decide_check_status
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.errors import after_failure, error_decision
from pr_steward.pulls.failures.decide import decide_failures
from pr_steward.pulls.failures.merge_queue import decide_queue
from pr_steward.pulls.failures.under_way import awaited_after_reruns, recovery
from pr_steward.pulls.fixes.decide import decide_fixes
from pr_steward.pulls.next_step import next_step
from pr_steward.pulls.notices import timeouts
from pr_steward.pulls.notices.decide import notices_for_closed_pull, notices_for_open_pull, notices_for_stuck_watch
from pr_steward.pulls.notices.delivery import decide_sends
from pr_steward.pulls.options import Inputs
from pr_steward.pulls.refresh_state import refreshed
from pr_steward.pulls.slash_commands import SlashCommands
from pr_steward.pulls.work import Failures


def decide(inputs: Inputs, tracker: TrackerTraits, evidence: Evidence) -> Plan:
    failure = inputs.round.failure
    if failure and failure.phase != "act":
        evidence = Evidence(lambda _: Unavailable(failure.message))  # it would be the same trouble again
    context = context_of(inputs, tracker, evidence)
    commands = slash_commands.read_commands(context)
    context = _after_commands(context, commands)
    if failure:
        return _plan_after_a_failure(failure, context, commands)
    return _plan_if_skipped(context, commands) or _plan_if_watched(context, commands)


def context_of(inputs: Inputs, tracker: TrackerTraits, evidence: Evidence) -> DecisionContext:
    return DecisionContext(
        snapshot=inputs.snapshot,
        state=refreshed(inputs),
        settings=inputs.settings,
        evidence=evidence,
        options=inputs.options,
        round=inputs.round,
        tracker=tracker,
        had_state=bool(inputs.state.head),
    )


def _after_commands(context: DecisionContext, commands: SlashCommands) -> DecisionContext:
    """Note whether the pull request is requested. `/steward watch` also clears an earlier error."""
    state = context.state
    if state.error and commands.watched_since(state.error.at):
        state = replace(state, error=None)
    is_asked_for = commands.holds("watch") or bool(commands.fix_requests) or context.only_fixes
    requested = state.watch.requested or is_asked_for or scope.is_requested(context.pull, context.settings)
    return dataclasses.replace(context, state=state, requested=requested)


def _plan_if_skipped(context: DecisionContext, commands: SlashCommands) -> Plan | None:
    snapshot = context.snapshot
    state = context.state
    settings = context.settings
    skipped = scope.skip_if_closed(snapshot.pull, context.followed)
    skipped = skipped or scope.skip_if_not_ours(snapshot, settings, forks_too=commands.lift_the_fork_limit)
    if not skipped and commands.doubt:
        skipped = Decision(DecisionId.SKIP_UNVERIFIED_STOP, facts={"reason": commands.doubt})
    if skipped:
        plan = _plan_with_replies([skipped], state, _to_answer_though(skipped, commands, context), context)
        return plan if plan.has(DecisionId.COMMAND_REPLY) else Plan((skipped,), state, read_only=True)

    if commands.in_force and commands.holds("stop"):
        stopped = Decision(DecisionId.SKIP_STOPPED, facts={"by": commands.in_force.comment.author})
        return _plan_with_replies([stopped], state, commands, context)
    if state.error and state.error.count >= settings.max_retries and not context.round.retrying:
        return _plan_with_replies(*_stuck(state.error, context), commands, context)
    if state.error and _is_backing_off(state.error, commands, context):
        return Plan((error_decision(state.error, settings),), state, read_only=True)
    is_asked_for = context.requested or bool(slash_commands.reruns_asked_for(commands, context))
    if skipped := scope.skip_if_not_ready(snapshot.pull, settings, is_asked_for):
        return _plan_with_replies([skipped], state, commands, context)

    first_sight = context.round.request.sweeping and not context.had_state
    if first_sight and (idle := scope.skip_if_idle(snapshot, settings, context.requested)):
        return Plan((idle,), state, read_only=True)
    return None


def _to_answer_though(skipped: Decision, commands: SlashCommands, context: DecisionContext) -> SlashCommands:
    """Return the commands that get an answer although the pull request is left alone. On a fork, only writers' do."""
    if scope.skip_if_not_ours(context.snapshot, context.settings, forks_too=True) or commands.doubt:
        return SlashCommands()
    is_a_skipped_fork = context.pull.fork and context.settings.forks == "skip"
    since = context.pull.closed_at if skipped.id is DecisionId.SKIP_CLOSED else None
    given = (each for each in commands.given if since is None or each.comment.created_at >= since)
    return SlashCommands(tuple(each for each in given if each.by_writer or not is_a_skipped_fork))


def _is_backing_off(error: RoundError, commands: SlashCommands, context: DecisionContext) -> bool:
    has_a_new_command = any(each.comment.created_at > error.at and not each.refusal for each in commands.given)
    return context.now < error.retry_at and not (context.round.retrying or has_a_new_command)


def _stuck(error: RoundError, context: DecisionContext) -> tuple[list[Decision], State]:
    stuck = error_decision(error, context.settings)
    if not context.followed:
        return [stuck], context.state
    sends, state = decide_sends(notices_for_stuck_watch(stuck, context), context.state, context)
    return [stuck, *sends], state


def _plan_after_a_failure(failure: RoundFailure, context: DecisionContext, commands: SlashCommands) -> Plan:
    """Record the failure, and hold every effect back. Only the notice that the watch is stuck goes out."""
    skipped = _plan_if_skipped(context, commands)
    if failure.phase == "act":
        plan = skipped or _plan_if_watched(context, commands)
    elif skipped:
        # The pull request would have been left alone anyway, unless that is only for want of a permission's look-up.
        held = skipped.holding(DecisionId.HOLD_ERROR)
        return replace(held, excuses_failure=not skipped.has(DecisionId.SKIP_UNVERIFIED_STOP))
    else:
        plan = _plan([], context.state, context)

    plan = after_failure(plan, context.snapshot, context.settings, failure)
    if plan.state.error and plan.has(DecisionId.ERROR_STUCK) and not plan.read_only:
        stuck = dataclasses.replace(context, state=replace(context.state, error=plan.state.error))
        decisions, state = _stuck(plan.state.error, stuck)
        return replace(plan, decisions=ranked(decisions), state=state)
    return plan


def _plan_if_watched(context: DecisionContext, commands: SlashCommands) -> Plan:
    if context.pull.state == "open":
        return _plan_for_open_pull(context, commands)
    return _plan_for_closed_pull(context, commands)


def _plan_for_open_pull(context: DecisionContext, commands: SlashCommands) -> Plan:
    failures = decide_failures(context, slash_commands.reruns_asked_for(commands, context))
    queue = decide_queue(context)
    status = decide_check_status(failures.decisions, context)
    decisions = grouped([*failures.decisions, *queue.decisions, *status.decisions])

    to_fix = Failures(failures.to_fix, failures.diagnoses, context)
    fixes = decide_fixes(decisions, to_fix, commands, context)
    if context.only_fixes:
        decisions = [decision.held(DecisionId.HOLD_FIXING) if decision.effect else decision for decision in decisions]
    allowed = _hold_if_cannot_comment([*decisions, *fixes.decisions], context)
    decisions = list(ranked(within_caps(allowed, context)))

    clocks = timeouts.decide(decisions, context)
    decisions += grouped(clocks.decisions)
    state = replace(
        context.state.confirming(fixes.confirmed),
        counted_comment_ids=failures.counted_comment_ids,
        first_seen_at=clocks.first_seen_at,
        watch=replace(context.state.watch, seen_until=clocks.seen_until, burst=clocks.burst),
    )
    if not context.only_fixes:
        sends, state = decide_sends(notices_for_open_pull(decisions, fixes.being_fixed, context), state, context)
        decisions += sends
    decisions += handoffs.decide(decisions, to_fix, fixes.being_fixed, context)
    step = next_step(decisions, to_fix, fixes.being_fixed, context) if context.options.wants_next_step else None

    diagnoses = failures.diagnoses | queue.diagnoses
    cache = Cache(diagnoses=diagnoses, absences=status.absences, required=requirements_to_keep(context))
    plan = _plan_with_replies(decisions, replace(state, cache=cache), commands, context, failures.refused)
    plan = replace(plan, recovered=recovery(context), next_step=step, should_wait=_awaits_our_write(plan, context))
    return replace(plan, awaited=awaited_after_reruns(decisions, context))


def _awaits_our_write(plan: Plan, context: DecisionContext) -> bool:
    """Whether this round has sent a cancel or a commit that GitHub does not show yet."""
    awaited = {"cancel": DecisionId.RERUN_CANCELLING, "publish": DecisionId.FIX_CONFIRMING}
    return any(kind in context.round.sent and plan.has(decision_id) for kind, decision_id in awaited.items())


def _plan_for_closed_pull(context: DecisionContext, commands: SlashCommands) -> Plan:
    pull, state = context.pull, context.state
    if not context.requested and not context.had_state and context.now - pull.updated_at >= OLD_NEWS:
        return Plan((Decision(DecisionId.SKIP_CLOSED, facts={"state": pull.state}),), state, read_only=True)
    ending = DecisionId.PULL_MERGED if pull.state == "merged" else DecisionId.PULL_CLOSED
    ended = Decision(ending, facts={"base": pull.base, "branch": pull.head_branch})
    if _cannot_store(context):
        return _plan([ended, Decision(DecisionId.HOLD_CLOSING)], state, context)

    cards = decide_cards(context)
    decisions = [ended, *cards.decisions]
    watch = replace(state.watch, named_cards=cards.named, cards=cards.settled)
    state = replace(state.confirming(cards.confirmed), watch=watch)
    if context.followed and are_settled(cards.decisions):
        sends, state = decide_sends(notices_for_closed_pull(cards.decisions, context), state, context)
        decisions += sends
    plan = _plan_with_replies(decisions, state, commands, context)
    # GitHub closes an issue a moment after the merge.
    return replace(plan, should_wait=plan.has(DecisionId.CARD_WAITING) and not context.round.waited)


def _plan_with_replies(
    decisions: list[Decision],
    state: State,
    commands: SlashCommands,
    context: DecisionContext,
    refused: tuple[Decision, ...] = (),
) -> Plan:
    replies = slash_commands.replies(commands, list(ranked(decisions)), context, refused)
    return _plan(_hold_if_cannot_comment([*decisions, *replies], context), state, context)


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


def _plan(decisions: list[Decision], state: State, context: DecisionContext) -> Plan:
    return Plan(ranked(decisions), state, _cannot_store(context), requested=context.requested)
