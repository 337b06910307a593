"""Finds the anomalies of a pull request, in a review service's record or on GitHub."""

from collections.abc import Iterator
from datetime import datetime

from pr_steward.diagnose.observation import PullObservation
from pr_steward.diagnose.records import Anomaly, Record, ReviewStatus
from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import Decision, with_id
from pr_steward.domain.effects import Notify
from pr_steward.domain.state import Outcome
from pr_steward.pulls.fixes.history import longest_round
from pr_steward.settings.table import Settings

_WORK_FOR_A_FIX = (DecisionId.FIX_WANTED, DecisionId.FIX_SPENT)
_WORK_FOR_THE_AUTHOR = (DecisionId.REVIEW_OPEN, DecisionId.CHECK_FAILED)


def service_anomalies(record: Record, max_retries: int) -> Iterator[Anomaly]:
    if record.status is ReviewStatus.REVIEWING:
        yield Anomaly(record.name, "left-reviewing", {"since": record.updated_at})
    if record.stuck:
        yield stuck_anomaly(record, max_retries)
    if record.status is ReviewStatus.REVIEWED:
        yield from _of_reviewed(record)


def stuck_anomaly(record: Record, max_retries: int) -> Anomaly:
    is_permanent = record.error is not None and record.error.kind.casefold() == "permanent"
    facts = {"count": record.errors_in_a_row, "limit": max_retries, "is_permanent": is_permanent}
    return Anomaly(record.name, "stuck", facts)


def _of_reviewed(record: Record) -> Iterator[Anomaly]:
    if not record.comment.id and not record.review.id:
        yield Anomaly(record.name, "no-tracking-id")
    if _differ(record.reviewed_commit, record.head):
        yield Anomaly(record.name, "stale-review", {"reviewed": record.reviewed_commit[:7], "head": record.head[:7]})
    if record.comment.cleared or record.review.cleared:
        yield Anomaly(
            record.name, "tracking-cleared", {"comment": record.comment.cleared, "review": record.review.cleared}
        )


def _differ(one: str, other: str) -> bool:
    """Whether two commit ids differ. Either may be abbreviated or empty."""
    one = one.lower()
    other = other.lower()
    return not one.startswith(other) and not other.startswith(one)


def live_anomalies(record: Record, observation: PullObservation, settings: Settings) -> Iterator[Anomaly]:
    """Yield the anomalies of a pull request on GitHub. Its reviews were just read, so they cannot be stale."""
    if observation.problem:
        yield Anomaly(observation.name, "unreadable", {"problem": observation.problem})
    if record.status is ReviewStatus.REVIEWING and (since := min(_overdue(observation, settings), default=None)):
        yield Anomaly(observation.name, "left-reviewing", {"since": since})
    if _was_abandoned(observation, settings):
        yield Anomaly(observation.name, "abandoned-fix", {"since": observation.fix_began_at})
    if record.stuck:
        yield stuck_anomaly(record, settings.max_retries)
    yield from (Anomaly(observation.name, f"{flaw}-state") for flaw in sorted(observation.flaws))
    yield from _of_ledger(observation)
    for decision in filter(_has_spent_a_budget, observation.decisions):
        yield Anomaly(observation.name, "spent-budget", {"decision": decision.id, "subjects": decision.subjects})


def _overdue(observation: PullObservation, settings: Settings) -> Iterator[datetime]:
    """Yield the start time of each review or fix round that has taken longer than its limit."""
    yield from (decision.facts["since"] for decision in with_id(observation.decisions, DecisionId.REVIEW_STUCK))
    since = observation.fix_began_at
    if observation.fixing and since and observation.snapshot.now - since > longest_round(settings):
        yield since


def _was_abandoned(observation: PullObservation, settings: Settings) -> bool:
    """Whether a fix round ended with no result while its work is still to do."""
    work = _WORK_FOR_A_FIX if settings.fix else _WORK_FOR_THE_AUTHOR
    return observation.fix_began_at is not None and not observation.fixing and any(map(observation.decision, work))


def _of_ledger(observation: PullObservation) -> Iterator[Anomaly]:
    """Yield anomalies for the last attempt at each effect on the current head."""
    latest = {
        entry.effect.key: entry for entry in observation.stored.ledger if entry.head == observation.snapshot.pull.head
    }
    for entry in (entry for entry in latest.values() if observation.still_matters(entry.at)):
        effect, found = entry.effect, entry.effect.find(observation.snapshot)
        if not isinstance(effect, Notify):
            if entry.outcome.open:
                facts = {"kind": effect.kind, "subjects": entry.subjects, "at": entry.at, "found": found}
                yield Anomaly(observation.name, "open-intent", facts)
        elif effect.sends_request and not found:
            facts = {"event": effect.event, "channel": effect.channel, "at": entry.at, "problem": entry.detail}
            if entry.outcome.open:
                yield Anomaly(observation.name, "unconfirmed-notice", facts)
            elif entry.outcome is Outcome.FAILED:
                yield Anomaly(observation.name, "failed-notice", facts)


def _has_spent_a_budget(decision: Decision) -> bool:
    """Whether a used-up budget now stands in the way. One that was used and did its job is no anomaly."""
    failed_again = decision.id is DecisionId.CHECK_FAILED and decision.facts.get("used", 0) > 0
    return failed_again or decision.implies(Trait.BUDGET_SPENT)
