"""Time limits: a review bot that hangs, a pull request that stays blocked, and silence."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import Decision, in_the_status, with_id
from pr_steward.domain.effects import PostComment, digest
from pr_steward.domain.pulls import OUR_MARKS, Comment, MergeState, is_bot
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.notices import approvals
from pr_steward.pulls.notices.turns import whose_turn

BURST = 10
_QUEUED_NORMALLY = timedelta(minutes=10)
_PENDING_STATUS_NORMALLY = timedelta(hours=1)
_RUNNING_NORMALLY = timedelta(hours=6)


class TimeoutDecisions(Struct, frozen=True):
    """All but `decisions` is for the state. `burst` is how many events there were when more than `BURST` first came."""

    decisions: list[Decision]
    first_seen_at: dict[str, datetime]
    seen_until: datetime | None
    burst: int


def decide(decisions: list[Decision], context: DecisionContext) -> TimeoutDecisions:
    stuck, watch = list(_stuck_reviewers(context)), context.state.watch
    if not context.requested:
        return TimeoutDecisions(stuck, _first_seen_at(context), watch.seen_until, watch.burst)

    # One more check that ends is no news, and must not change the state.
    by_people = _what_people_did(context)
    new = [event for event in by_people if watch.seen_until is None or event > watch.seen_until]
    burst = len(new) if len(new) > BURST else 0
    overdue = _blocked_or_silent([*decisions, *stuck], max(by_people + _ends_of_checks(context)), context)
    seen_until = max(new, default=watch.seen_until)
    return TimeoutDecisions([*stuck, *overdue], _first_seen_at(context), seen_until, watch.burst or burst)


def _blocked_or_silent(decisions: list[Decision], last_event: datetime, context: DecisionContext) -> Iterator[Decision]:
    paused = context.only_fixes or any(each.is_pending or each.implies(Trait.STOPS_CLOCKS) for each in decisions)
    if paused or context.snapshot.in_merge_queue or _any_check_runs_normally(context):
        return
    shown = in_the_status(decisions)
    if blocked := _blocked(shown, context):
        yield blocked
    since, silence = last_event, context.settings.silence_after
    if context.options.live:
        # Someone who starts a watch on an idle pull request wants it watched for a while.
        since = max(since, context.round.request.live_since or context.now)
    if silence is not None and context.now - since >= silence:
        yield Decision(DecisionId.WATCH_SILENT, facts={"since": since, "turn": whose_turn(shown, context)})


def _first_seen_at(context: DecisionContext) -> dict[str, datetime]:
    """Return when each thing that GitHub does not date was first seen, as far as a time limit depends on it."""
    statuses = (check for check in context.current_checks.checks if check.is_status)
    timed = (status for status in statuses if context.requested or _reviews(status, context))
    asked = {digest("asked", bot): since for bot, since in _asked_bots(context).items()}
    return asked | {digest(status.name, status.state): _since(status, context) for status in timed}


def _asked_bots(context: DecisionContext) -> dict[str, datetime]:
    asked = filter(is_bot, context.snapshot.asked_to_review)
    bots = (name for name in asked if approvals.is_review_bot(name, context))
    return {bot: context.state.first_seen_at.get(digest("asked", bot), context.now) for bot in bots}


def reviewers_at_work(context: DecisionContext) -> dict[str, datetime]:
    """Return each review bot that is at work, and since when."""
    checks = (check for check in context.current_checks.checks if _reviews(check, context))
    return {check.label: _since(check, context) for check in checks} | _asked_bots(context)


def _stuck_reviewers(context: DecisionContext) -> Iterator[Decision]:
    limit = context.settings.reviewer_stuck_after
    for name, since in reviewers_at_work(context).items():
        if limit is not None and context.now - since >= limit:
            yield Decision(DecisionId.REVIEW_STUCK, (name,), {"since": since})


def _reviews(check: Job, context: DecisionContext) -> bool:
    names = filter(None, (check.app, check.name))
    return check.state.pending and any(approvals.is_review_bot(name, context) for name in names)


def _since(check: Job, context: DecisionContext) -> datetime:
    """Return when the check entered its state. A status that is posted again with the same state has not changed."""
    if not check.is_status:
        return check.changed_at
    return context.state.first_seen_at.get(digest(check.name, check.state), check.changed_at)


def _any_check_runs_normally(context: DecisionContext) -> bool:
    current, now = context.current_checks, context.now
    for check in (check for check in (*current.checks, *current.restarting) if check.state.pending):
        if now - _since(check, context) < _normal_time(check, context):
            return True
    starting = [entry.at for entry in current.in_flight] + [run.updated_at for run in current.runs if run.state.pending]
    return any(now - moment < _QUEUED_NORMALLY for moment in starting)


def _normal_time(check: Job, context: DecisionContext) -> timedelta:
    if context.settings.reviewer_stuck_after and _reviews(check, context):
        return context.settings.reviewer_stuck_after
    if check.state is CheckState.RUNNING:
        return _RUNNING_NORMALLY
    return _PENDING_STATUS_NORMALLY if check.is_status else _QUEUED_NORMALLY


def _ends_of_checks(context: DecisionContext) -> list[datetime]:
    checks = context.current_checks.checks
    return [_since(check, context) for check in checks if check.is_status or check.state.finished]


def _what_people_did(context: DecisionContext) -> list[datetime]:
    """Return the times of the push, comments, reviews and removals from the queue that we did not cause."""
    snapshot = context.snapshot
    comments = [comment.created_at for comment in snapshot.comments if not _is_our_own_write(comment, context)]
    # Each of our replies in a thread shows as a review too.
    us = {login.casefold() for login in (*context.settings.state_author, *filter(is_bot, [snapshot.viewer]))}
    reviews = [review.at for review in snapshot.reviews if review.body or review.author.casefold() not in us]
    return [context.pushed_at, *(removal.at for removal in snapshot.removals), *comments, *reviews]


def _is_our_own_write(comment: Comment, context: DecisionContext) -> bool:
    effects = (entry.effect for entry in context.state.ledger)
    nudge = any(isinstance(effect, PostComment) and effect.is_posted_as(comment) for effect in effects)
    return nudge or (OUR_MARKS in comment.body and not comment.body.startswith(">"))


def _blocked(decisions: list[Decision], context: DecisionContext) -> Decision | None:
    limit = context.settings.blocked_after
    if limit is None or context.merge is not MergeState.BLOCKED or approvals.approval(context):
        return None
    since = max([context.pushed_at, *(review.at for review in approvals.changes_requested(context))])
    if context.now - since < limit:
        return None
    causes = [each for each in decisions if each.tone.holds_up]
    named = any(not (each.implies(Trait.ONLY_HOLDS_READY) or each.facts.get("optional")) for each in causes)
    if not (named or context.pull.draft or context.snapshot.has_threads):
        return None
    by = "" if named else "threads"
    in_threads = [name for each in with_id(causes, DecisionId.MERGE_UNRESOLVED) for name in each.subjects]
    reviewers = approvals.awaited_reviewers(context) or tuple(in_threads)
    asked = {"reviewers": reviewers, "is_asked": context.snapshot.has_unnamed_reviewer}
    facts = {
        "since": since,
        "by": "draft" if context.pull.draft else by,
        "turn": whose_turn(decisions, context),
        **asked,
    }
    return Decision(DecisionId.MERGE_LONG_BLOCKED, facts=facts)
