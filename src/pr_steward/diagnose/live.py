"""Builds the record of a pull request on GitHub."""

from msgspec.structs import replace

from pr_steward.diagnose import reviews
from pr_steward.diagnose.anomalies import live_anomalies
from pr_steward.diagnose.observation import PullObservation
from pr_steward.diagnose.records import LastError, LiveDetails, PastReview, Record, ReviewStatus, Skip, Tracking
from pr_steward.diagnose.waits import current_wait
from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.pulls import is_bot
from pr_steward.domain.state import RoundError
from pr_steward.settings.table import Settings


def record_of(observation: PullObservation, settings: Settings) -> Record:
    pull, stored = observation.snapshot.pull, observation.stored
    history = reviews.history(observation.reviews, pull.author)
    latest = history[-1] if history else PastReview(commit="", at=None, verdict="", posted=None)
    error = _error(observation)
    now = observation.snapshot.now
    skip = _skip(observation)
    status = _status(observation, history, skipped=skip is not None, failed=error is not None)
    record = Record(
        name=observation.name,
        status=status,
        repository=observation.name.partition("#")[0],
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
        errors_in_a_row=max(error.count, 1) if error else 0,
        stuck=bool(error and error.count >= settings.max_retries and observation.decision(DecisionId.ERROR_STUCK)),
        comment=Tracking(str(observation.comment_id), now) if observation.comment_id else Tracking(),
        review=Tracking(latest.review_id, now) if history else Tracking(),
        first_seen_at=pull.created_at,
        pushed_at=observation.pushed_at,
        updated_at=pull.updated_at,
        closed_at=pull.closed_at,
        live=LiveDetails(
            url=pull.url,
            ledger=stored.ledger,
            decisions=observation.decisions,
            wait=current_wait(observation, status, history),
        ),
    )
    return replace(record, anomalies=tuple(live_anomalies(record, observation, settings)))


def _error(observation: PullObservation) -> RoundError | None:
    """Return the stored error if it still applies. A push clears it, and so does closing, unless the watch is stuck."""
    error = observation.stored.error
    if error is None or error.head != observation.snapshot.pull.head:
        return None
    return error if observation.still_matters(error.at) or observation.decision(DecisionId.ERROR_STUCK) else None


def _skip(observation: PullObservation) -> Skip | None:
    for decision in observation.decisions:
        is_a_skip = decision.id.topic == "skip" and not decision.implies(Trait.DORMANT)
        if is_a_skip and observation.snapshot.pull.state == "open":
            reason = decision.id.removeprefix("skip.").replace("-", "_")
            return Skip(reason, decision.facts.get("lines"), observation.snapshot.pull.head)
    return None


def _status(
    observation: PullObservation, history: tuple[PastReview, ...], *, skipped: bool, failed: bool
) -> ReviewStatus:
    pull = observation.snapshot.pull
    if pull.state != "open":
        return ReviewStatus(pull.state)
    if skipped:
        return ReviewStatus.SKIPPED
    if failed:
        return ReviewStatus.ERROR
    if observation.reviewers or observation.fixing or any(map(is_bot, observation.snapshot.asked_to_review)):
        return ReviewStatus.REVIEWING
    if any(review.commit == pull.head and review.verdict != "DISMISSED" for review in history):
        return ReviewStatus.REVIEWED
    was_reviewed_before = any(review.commit != pull.head for review in history)
    return ReviewStatus.CHANGES_PUSHED if was_reviewed_before else ReviewStatus.PENDING_REVIEW
