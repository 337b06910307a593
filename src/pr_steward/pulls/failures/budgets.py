"""Counts the uses of a rule's budget, from the ledger and from GitHub, so that losing the state does not reset it."""

from datetime import datetime, timedelta

from msgspec import Struct

from pr_steward.ci.reruns.budget import reruns_of
from pr_steward.domain.effects import PostComment, same_text
from pr_steward.domain.evidence import LookupFailed, Unavailable
from pr_steward.domain.pulls import WORKFLOW_BOT, Comment, is_bot
from pr_steward.domain.state import Entry
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures.rules import RuleMatch
from pr_steward.pulls.permissions import can_write

# GitHub does not say when a conflict began, and a sweep may be the first to see it.
_UNSEEN_FOR = timedelta(hours=2)


class BudgetUse(Struct, frozen=True):
    """How often a rule has acted on one check.

    `answered` is true if it has acted since the condition began. `comment_ids` are the comments that count without
    being in the ledger. `doubt` holds the error if a commenter's permission could not be checked.
    """

    count: int
    last: datetime | None = None
    answered: bool = False
    doubt: Unavailable | None = None
    comment_ids: tuple[int, ...] = ()


def uses_of(match: RuleMatch, context: DecisionContext) -> BudgetUse:
    entries = [entry for entry in context.state.spent() if any(map(match.is_drawn_on_by, entry.spends))]
    if match.rule.body:
        return _comment_uses(match, entries, context)
    check, last = match.condition.check, max((entry.at for entry in entries), default=None)
    # A job that still shows as failed once its rerun is over has failed anew, even within the same second.
    answered = bool(check and not check.run and last and last >= match.condition.since)
    reruns = reruns_of(check, context.ledger) if check else 0
    if check and match.rule.trigger == "stale-pending":
        # A rerun that we made because the job failed was not this rule's.
        reruns -= len(context.ledger.reruns_by_us(check))
    return BudgetUse(max(len(entries), reruns), last, answered)


def _comment_uses(match: RuleMatch, entries: list[Entry], context: DecisionContext) -> BudgetUse:
    _require_the_time_of_the_push(match.rule.body, context)
    same = _since_the_push(match.rule.body, context)
    recorded = _recorded(same, match.rule.body, context)
    began = match.condition.since - (timedelta() if match.condition.name else _UNSEEN_FOR)
    stored = context.state.counted_comment_ids
    counted_before = {key for budget, keys in stored.items() if match.is_drawn_on_by(budget) for key in keys}
    counted, doubt = [], None
    for comment in (comment for comment in same if recorded.get(comment.id) not in entries):
        forgotten = comment.id not in recorded and _is_ours(comment, context)
        trusted = forgotten or (comment.created_at >= began and _is_from_us_or_a_writer(comment, context))
        if isinstance(trusted, Unavailable) and comment.id not in counted_before:
            doubt = trusted
        elif trusted or comment.id in counted_before:
            counted.append(comment)
    comment_ids = tuple(comment.id for comment in counted)
    times = [*(entry.at for entry in entries), *(comment.created_at for comment in counted)]
    landed = [comment.created_at for comment in same if comment.id in recorded]
    answered = any(time >= began for time in (*times, *landed))
    count = len(entries) + len(counted_before.union(comment_ids))
    return BudgetUse(count, max(times, default=None), answered, doubt, comment_ids)


def unrecorded_comments(body: str, context: DecisionContext) -> list[Comment]:
    """Return our comments with this body on this head that are missing from the ledger."""
    same = _since_the_push(body, context)
    recorded = _recorded(same, body, context)
    return [comment for comment in same if comment.id not in recorded and _is_ours(comment, context)]


def _require_the_time_of_the_push(body: str, context: DecisionContext) -> None:
    """Raise `LookupFailed` while it is open whether earlier comments with this body were for this commit."""
    earlier = (comment for comment in context.snapshot.comments if comment.created_at < context.pushed_at)
    if context.snapshot.first_suite_at is None and any(same_text(comment.body, body) for comment in earlier):
        push = context.head_push
        if isinstance(push, Unavailable) and push.transient:
            raise LookupFailed(push, "history")


def _since_the_push(body: str, context: DecisionContext) -> list[Comment]:
    same = [comment for comment in context.snapshot.comments if same_text(comment.body, body)]
    return [comment for comment in same if comment.created_at >= context.pushed_at]


def _recorded(comments: list[Comment], body: str, context: DecisionContext) -> dict[int, Entry]:
    """Map the id of each comment that we posted to its ledger entry."""
    pairs: dict[int, Entry] = {}
    for entry in context.state.spent():
        effect = entry.effect
        if isinstance(effect, PostComment) and same_text(effect.body, body):
            own = next((c for c in comments if c.id not in pairs and effect.is_posted_as(c)), None)
            pairs |= {own.id: entry} if own else {}
    return pairs


def _is_ours(comment: Comment, context: DecisionContext) -> bool:
    return comment.ours or comment.author == WORKFLOW_BOT or context.settings.trusts(comment.author)


def _is_from_us_or_a_writer(comment: Comment, context: DecisionContext) -> bool | Unavailable:
    """Whether the comment counts as the rule's action. CI bots ignore a command from anyone else."""
    if _is_ours(comment, context):
        return True
    return not is_bot(comment.author) and can_write(comment.author, context)
