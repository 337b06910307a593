"""Tells whether the reviewers selected by `approval-from` have approved, and whose review is awaited."""

from itertools import takewhile

from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.pulls import Review, is_bot
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.needs import LatestMerges
from pr_steward.settings.patterns import matches_bot


def is_review_bot(name: str, context: DecisionContext) -> bool:
    return matches_bot(context.settings.review_bots, name)


def approval(context: DecisionContext) -> Review | None:
    """Return the newest review that approves the head, or None if the pull request is not approved."""
    if changes_requested(context):
        return None
    people_suffice = context.pull.review_decision in ("", "approved")
    people = [review for review in _of_people(context) if people_suffice and _approves_the_head(review, context)]
    bots = [review for review in _of_bots(context) if _approves_the_head(review, context)]
    counted = {"any": people + bots, "people": people, "bot": bots, "both": people + bots if people and bots else []}
    return max(counted[context.settings.approval_from], key=lambda review: review.at, default=None)


def unread_approval(context: DecisionContext) -> Unavailable | None:
    """Return the error if it could not be told whether an approval of an earlier commit still holds."""
    if approval(context):
        return None
    merges = context.evidence.answers.get(LatestMerges(context.pull.number, context.pull.head))
    return merges if isinstance(merges, Unavailable) else None


def changes_requested(context: DecisionContext) -> list[Review]:
    return [review for review in (*_of_people(context), *_of_bots(context)) if review.state == "changes-requested"]


def awaited_reviewers(context: DecisionContext) -> tuple[str, ...]:
    """Return the people and teams whose review is requested, unless the author still owes someone else a change."""
    asked = tuple(name for name in context.snapshot.asked_to_review if not is_bot(name))
    return () if any(review.author not in asked for review in changes_requested(context)) else asked


def _approves_the_head(review: Review, context: DecisionContext) -> bool:
    """Whether the review approves the head, or a commit that only merges of the base have followed."""
    pull = context.pull
    if review.state != "approved" or review.commit == pull.head:
        return review.state == "approved"
    merges = context.evidence[LatestMerges(pull.number, pull.head)]
    if isinstance(merges, Unavailable) or next(iter(merges), "") != pull.head or review.commit not in merges:
        return False
    return all(merges[commit] for commit in takewhile(lambda commit: commit != review.commit, merges))


def _of_people(context: DecisionContext) -> list[Review]:
    return [review for review in context.snapshot.writers_verdicts if not is_bot(review.author)]


def _of_bots(context: DecisionContext) -> list[Review]:
    """Return each listed bot's latest verdict on the head.

    Only real bot accounts count, since a person can register the same name. Verdicts on older commits are ignored,
    since a bot may never withdraw them.
    """
    if context.settings.approval_from == "people":
        return []
    reviews = (review for review in context.snapshot.reviews if review.commit == context.pull.head)
    verdicts = (review for review in reviews if is_bot(review.author) and review.state != "commented")
    return list({review.author: review for review in verdicts if is_review_bot(review.author, context)}.values())
