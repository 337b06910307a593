"""What a pull request waits for, and since when."""

from datetime import datetime

from pr_steward.diagnose.records import PastReview, Status, Wait
from pr_steward.diagnose.sightings import Sighting
from pr_steward.domain.decisions import Decision, Tone

_HOLDING_UP = (Tone.PROBLEM, Tone.ACTION, Tone.WAITING)
_DATING_FACTS = ("since", "at", "pushed_at")


def of(seen: Sighting, status: Status, history: tuple[PastReview, ...]) -> Wait | None:
    if status.terminal or status is Status.SKIPPED or not seen.decisions:
        return None
    if idle := seen.decision("skip.idle"):
        return Wait("idle", idle.facts["since"])
    holding = [each for each in seen.decisions if each.tone in _HOLDING_UP and not each.in_the_background]
    reviewed = [review.at for review in history if review.commit == seen.snapshot.pull.head and review.at]
    if holding:
        return Wait("decision", _since(holding[0], seen, reviewed), holding[0])
    if status is Status.REVIEWING:
        return Wait("reviewer", min(seen.reviewers.values(), default=seen.fix_began_at))
    if status is not Status.REVIEWED:
        return Wait("review", seen.pushed_at)
    verdicts = {review.author: review for review in history if review.verdict != "COMMENTED"}.values()
    if refusals := [review.at for review in verdicts if review.verdict == "CHANGES_REQUESTED" and review.at]:
        return Wait("author", min(refusals))
    if comments := seen.decision("review.open"):
        return Wait("decision", max(reviewed), comments)
    if not any(review.verdict == "APPROVED" for review in verdicts):
        return Wait("approval", max(reviewed))
    return Wait("merge", max([*reviewed, *(check.changed_at for check in seen.checks)]))


def _since(decision: Decision, seen: Sighting, reviewed: list[datetime]) -> datetime | None:
    """GitHub does not say when a conflict began or the base moved on, so only a stored sighting can."""
    for name in _DATING_FACTS:
        if isinstance(dated := decision.facts.get(name), datetime):
            return dated
    if decision.id == "fix.running":
        return seen.fix_began_at
    if decision.id in ("merge.conflict", "merge.behind"):
        current = seen.stored.head == seen.snapshot.pull.head
        return seen.stored.conditions.get(decision.id.removeprefix("merge.")) if current else None
    on_comments = decision.id == "fix.wanted" and decision.facts["comments"]
    if reviewed and (on_comments or decision.facts.get("by") == "changes-requested"):
        return max(reviewed)
    checks = [check.changed_at for check in seen.checks if check.label in decision.subjects]
    on_head = (entry for entry in seen.stored.ledger if entry.head == seen.snapshot.pull.head)
    acted = [entry.at for entry in on_head if entry.is_action and set(entry.subjects) & set(decision.subjects)]
    return min(checks, default=None) or max(acted, default=seen.pushed_at)
