"""The three caps: per commit, per pull request and hour, per process."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from pr_steward.ci.needs import RunAttempt
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import Rerun, StartFix
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.state import HOUR
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures.budgets import unrecorded_comments


def within_caps(decisions: Iterable[Decision], context: DecisionContext) -> Iterator[Decision]:
    """Yield the decisions, with each action that would exceed a cap replaced by a hold."""
    granted = 0
    for decision in decisions:
        # Do not start an agent if a cap would block its commit.
        needs_room = decision.is_action or isinstance(decision.effect, StartFix)
        held = needs_room and _over_a_cap(decision, granted, context)
        granted += decision.is_action and not held
        yield held or decision


def _over_a_cap(decision: Decision, granted: int, context: DecisionContext) -> Decision | None:
    settings = context.settings
    spent = [entry for entry in context.state.ledger if entry.is_action]
    on_head = [entry.at for entry in spent if entry.head == context.pull.head]
    room = min(settings.max_actions_per_head, settings.max_actions_per_hour) - len(spent) - granted
    comments = _forgotten_comments(context)
    forgotten = comments + _forgotten_reruns(context, room - len(comments))
    is_a_persons_act = decision.facts.get("why") == "command"
    if len(on_head) + len(forgotten) + granted >= settings.max_actions_per_head and not is_a_persons_act:
        return decision.held(DecisionId.HOLD_CAP_HEAD, limit=settings.max_actions_per_head)
    recent = [at for at in (*(entry.at for entry in spent), *forgotten) if context.now - at < HOUR]
    if len(recent) + granted >= settings.max_actions_per_hour:
        return decision.held(DecisionId.HOLD_CAP_HOUR, limit=settings.max_actions_per_hour)
    if context.round.actions_so_far + granted >= settings.max_actions_per_run:
        return decision.held(DecisionId.HOLD_CAP_RUN, limit=settings.max_actions_per_run)
    return None


def _forgotten_comments(context: DecisionContext) -> list[datetime]:
    """Return the times of our rule comments that are missing from the ledger."""
    times = []
    for body in {rule.body for rule in context.settings.rules if rule.body}:
        times += [comment.created_at for comment in unrecorded_comments(body, context)]
    return times


def _forgotten_reruns(context: DecisionContext, room: int) -> list[datetime]:
    """Return the times of our reruns that are missing from the ledger.

    Finding who started a rerun costs a request, so this looks only when a cap could be reached.
    """
    recorded = {entry.effect.key for entry in context.state.spent()}
    unrecorded = [
        RunAttempt(run.id, attempt + 1)
        for run in context.snapshot.runs
        for attempt in range(1, run.attempt)
        if Rerun(run.id, attempt).key not in recorded
    ]
    if len(unrecorded) < room:
        return []
    times = []
    for attempt in (context.evidence[need] for need in unrecorded):
        if isinstance(attempt, Unavailable):
            times.append(context.now)
        elif attempt.started_by == context.snapshot.viewer or context.settings.trusts(attempt.started_by):
            times.append(attempt.started_at or attempt.created_at)
    return times
