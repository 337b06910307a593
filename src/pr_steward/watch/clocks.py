"""The clocks: a review bot that hangs, a pull request that stays blocked, and silence."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from pr_steward.domain.checks import Check, CheckState
from pr_steward.domain.decisions import Decision, Tone
from pr_steward.domain.effects import PostComment, digest
from pr_steward.domain.pulls import OUR_MARKS, Comment, Merge, is_bot
from pr_steward.watch import approvals
from pr_steward.watch.situation import Situation

BURST = 10
_QUEUED_NORMALLY = timedelta(minutes=10)
_PENDING_STATUS_NORMALLY = timedelta(hours=1)
_RUNNING_NORMALLY = timedelta(hours=6)
_TURNS = {
    "author": ("merge.conflict", "check.failed", "run.failed", "base.fixed", "merge.behind", "merge.dequeued"),
    "ci": ("checks.running", "checks.expected", "checks.none", "rerun.running", "rule.done", "review.stuck"),
}


def decide(decisions: list[Decision], situation: Situation) -> Iterator[Decision]:
    stuck = list(_stuck_reviewers(situation))
    yield from stuck
    if not situation.requested:
        return
    events = _outside_events(situation)
    situation.notes.saw(events, BURST)
    fixing = situation.occasion.only_fixes or any(d.id in ("fix.start", "fix.running") for d in decisions)
    if fixing or situation.snapshot.in_merge_queue or _any_check_runs_normally(situation):
        return
    told = [decision for decision in (*decisions, *stuck) if not decision.in_the_background]
    if blocked := _blocked(told, situation):
        yield blocked
    # Someone who starts a watch on an idle pull request wants it watched for a while.
    started = [situation.occasion.live_since or situation.now] if situation.occasion.live else []
    silence, since = situation.settings.silence_after, max(events + started)
    if silence is not None and situation.now - since >= silence:
        yield Decision("watch.silent", facts={"since": since, "turn": _whose_turn(told, situation)})


def reviewers_at_work(situation: Situation) -> dict[str, datetime]:
    """Each review bot, and since when."""
    at_work = {
        check.label: _since(check, situation) for check in situation.picture.checks if _reviews(check, situation)
    }
    for bot in filter(is_bot, situation.snapshot.asked_to_review):
        if approvals.is_review_bot(bot, situation):
            at_work[bot] = situation.first_seen(digest("asked", bot), situation.now)
    return at_work


def _stuck_reviewers(situation: Situation) -> Iterator[Decision]:
    limit = situation.settings.reviewer_stuck_after
    for name, since in reviewers_at_work(situation).items():
        if limit is not None and situation.now - since >= limit:
            yield Decision("review.stuck", (name,), {"since": since})


def _reviews(check: Check, situation: Situation) -> bool:
    return check.state.pending and any(
        approvals.is_review_bot(name, situation) for name in (check.app, check.name) if name
    )


def _since(check: Check, situation: Situation) -> datetime:
    """A status that is posted again with the same state has not changed."""
    return (
        situation.first_seen(digest(check.name, check.state), check.changed_at) if check.is_status else check.changed_at
    )


def _any_check_runs_normally(situation: Situation) -> bool:
    picture, now = situation.picture, situation.now
    for check in (check for check in (*picture.checks, *picture.restarting) if check.state.pending):
        normal = _PENDING_STATUS_NORMALLY if check.is_status else _QUEUED_NORMALLY
        normal = _RUNNING_NORMALLY if check.state is CheckState.RUNNING else normal
        normal = (situation.settings.reviewer_stuck_after or normal) if _reviews(check, situation) else normal
        if now - _since(check, situation) < normal:
            return True
    starting = [entry.at for entry in picture.in_flight] + [run.updated_at for run in picture.runs if run.state.pending]
    return any(now - moment < _QUEUED_NORMALLY for moment in starting)


def _outside_events(situation: Situation) -> list[datetime]:
    """A workflow run counts once, however many jobs it has."""
    snapshot, ended = situation.snapshot, dict[object, datetime]()
    for check in sorted(situation.picture.checks, key=lambda check: check.changed_at):
        if check.is_status or check.state.finished:
            ended[check.run.id if check.run else check.identity] = _since(check, situation)
    comments = [comment.created_at for comment in snapshot.comments if not _is_our_own_write(comment, situation)]
    # Each of our replies in a thread shows as a review too.
    us = (*situation.settings.state_author, *filter(is_bot, [snapshot.viewer]))
    reviews = [review.at for review in snapshot.reviews if review.body or review.author not in us]
    return [situation.pushed_at, *comments, *reviews, *ended.values()]


def _is_our_own_write(comment: Comment, situation: Situation) -> bool:
    effects = (entry.effect for entry in situation.state.ledger)
    nudge = any(isinstance(effect, PostComment) and effect.is_posted_as(comment) for effect in effects)
    return nudge or (OUR_MARKS in comment.body and not comment.body.startswith(">"))


def _blocked(decisions: list[Decision], situation: Situation) -> Decision | None:
    limit = situation.settings.blocked_after
    if limit is None or situation.merge is not Merge.BLOCKED or approvals.approval(situation):
        return None
    since = max([situation.pushed_at, *(review.at for review in approvals.changes_requested(situation))])
    if situation.now - since < limit:
        return None
    named = any(d.tone in (Tone.PROBLEM, Tone.WAITING, Tone.ACTION) for d in decisions)
    by = (
        "draft" if situation.pull.draft else "" if named else "threads" if situation.snapshot.has_threads else "unknown"
    )
    return Decision("merge.long-blocked", facts={"since": since, "by": by})


def _whose_turn(decisions: list[Decision], situation: Situation) -> str:
    ids = {decision.id for decision in decisions}
    if ids & set(_TURNS["author"]) or situation.pull.draft or approvals.changes_requested(situation):
        return "author"
    if any(decision.tone is Tone.PROBLEM and decision.id != "review.stuck" for decision in decisions):
        return "maintainer"
    if ids & set(_TURNS["ci"]):
        return "ci"
    return "reviewer" if "merge.blocked" in ids else "merger"
