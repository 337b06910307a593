"""Has whoever `approval-from` names approved the current head, as their latest word?"""

from pr_steward.domain.pulls import Review, is_bot
from pr_steward.settings.patterns import any_matches
from pr_steward.watch.situation import Situation


def is_review_bot(name: str, situation: Situation) -> bool:
    """With or without the `[bot]` suffix, in the name or in the setting."""
    bare = name.removesuffix("[bot]")
    return any_matches(situation.settings.review_bots, bare, f"{bare}[bot]")


def approval(situation: Situation) -> Review | None:
    """The newest review that makes up the approval."""
    if changes_requested(situation):
        return None
    people_suffice = situation.pull.review_decision in ("", "approved")
    people = [review for review in _of_people(situation) if people_suffice and _approves_the_head(review, situation)]
    bots = [review for review in _of_bots(situation) if _approves_the_head(review, situation)]
    counted = {"any": people + bots, "people": people, "bot": bots, "both": people + bots if people and bots else []}
    return max(counted[situation.settings.approval_from], key=lambda review: review.at, default=None)


def changes_requested(situation: Situation) -> list[Review]:
    return [review for review in (*_of_people(situation), *_of_bots(situation)) if review.state == "changes-requested"]


def _approves_the_head(review: Review, situation: Situation) -> bool:
    return review.state == "approved" and review.commit == situation.pull.head


def _of_people(situation: Situation) -> list[Review]:
    return [review for review in situation.snapshot.writers_verdicts if not is_bot(review.author)]


def _of_bots(situation: Situation) -> list[Review]:
    """Anyone can register a bot's name as a person. A bot that reviews each push may never withdraw an old verdict."""
    if situation.settings.approval_from == "people":
        return []
    reviews = (review for review in situation.snapshot.reviews if review.commit == situation.pull.head)
    verdicts = (review for review in reviews if is_bot(review.author) and review.state != "commented")
    return list({review.author: review for review in verdicts if is_review_bot(review.author, situation)}.values())
