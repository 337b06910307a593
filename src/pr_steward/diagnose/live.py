"""A pull request on GitHub, with our own state, as a record."""

from msgspec.structs import replace

from pr_steward.diagnose import flakes, live_anomalies, reviews, waits
from pr_steward.diagnose.records import LastError, Live, PastReview, Record, Skip, Status, Tracking
from pr_steward.diagnose.sightings import Sighting
from pr_steward.domain.pulls import is_bot
from pr_steward.domain.state import RoundError
from pr_steward.settings.table import Settings

_NO_SKIP = ("skip.closed", "skip.idle")  # the next event wakes an idle pull request


def record_of(seen: Sighting, settings: Settings) -> Record:
    pull, stored = seen.snapshot.pull, seen.stored
    history = reviews.history(seen.reviews, pull.author)
    latest = history[-1] if history else PastReview(commit="", at=None, verdict="", posted=None)
    error = _error(seen)
    skip = _skip(seen)
    status = _status(seen, history, skipped=skip is not None, failed=error is not None)
    record = Record(
        name=seen.name,
        status=status,
        repository=seen.name.partition("#")[0],
        number=pull.number,
        title=pull.title,
        draft=pull.draft,
        head=pull.head,
        base=pull.base,
        reviews=history,
        reviewed_commit=latest.commit,
        reviewed_at=latest.at,
        skip=skip,
        error=LastError(phase=error.phase, message=error.message, commit=error.head, at=error.at) if error else None,
        errors_in_a_row=error.count if error else 0,
        stuck=bool(error and error.count >= settings.max_retries and seen.decision("error.stuck")),
        comment=Tracking(str(seen.comment_id), seen.snapshot.now) if seen.comment_id else Tracking(),
        review=Tracking(latest.review_id, seen.snapshot.now) if history else Tracking(),
        first_seen_at=pull.created_at,
        pushed_at=seen.pushed_at,
        updated_at=pull.updated_at,
        closed_at=pull.closed_at,
        live=Live(
            url=pull.url,
            ledger=stored.ledger,
            decisions=seen.decisions,
            wait=waits.of(seen, status, history),
            reruns=flakes.reruns_of(seen),
        ),
    )
    return replace(record, anomalies=tuple(live_anomalies.of(record, seen, settings)))


def _error(seen: Sighting) -> RoundError | None:
    """A push clears it. So does the end of the pull request, unless it keeps the last round from being played."""
    error = seen.stored.error
    current = error and error.head == seen.snapshot.pull.head
    return error if error and current and (seen.still_matters(error.at) or seen.decision("error.stuck")) else None


def _skip(seen: Sighting) -> Skip | None:
    for decision in seen.decisions:
        if decision.id.startswith("skip.") and decision.id not in _NO_SKIP and seen.snapshot.pull.state == "open":
            reason = decision.id.removeprefix("skip.").replace("-", "_")
            return Skip(reason, decision.facts.get("lines"), seen.snapshot.pull.head)
    return None


def _status(seen: Sighting, history: tuple[PastReview, ...], *, skipped: bool, failed: bool) -> Status:
    pull = seen.snapshot.pull
    if pull.state != "open":
        return Status(pull.state)
    if skipped:
        return Status.SKIPPED
    if failed:
        return Status.ERROR
    if seen.reviewers or seen.fixing or any(map(is_bot, seen.snapshot.asked_to_review)):
        return Status.REVIEWING
    if any(review.commit == pull.head and review.verdict != "DISMISSED" for review in history):
        return Status.REVIEWED
    return Status.CHANGES_PUSHED if any(review.commit != pull.head for review in history) else Status.PENDING_REVIEW
