"""What is amiss with a pull request on GitHub, or with our state for it.

Its reviews are read afresh, so they cannot be stale or lack an id, as a service's record of them can.
"""

from collections.abc import Iterator
from datetime import datetime

from pr_steward.diagnose import anomalies
from pr_steward.diagnose.records import Anomaly, Record, Status
from pr_steward.diagnose.sightings import Sighting
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import Notify
from pr_steward.domain.state import Outcome
from pr_steward.settings.table import Settings

_CAPS = ("hold.cap-head", "hold.cap-hour")
_COMMANDS_OF_A_FIX = 3  # setup, agent and check, each of which may take `agent-timeout`


def of(record: Record, seen: Sighting, settings: Settings) -> Iterator[Anomaly]:
    if seen.problem:
        yield Anomaly(seen.name, "unreadable", {"problem": seen.problem})
    if record.status is Status.REVIEWING and (since := min(_overdue(seen, settings), default=None)):
        yield Anomaly(seen.name, "left-reviewing", {"since": since})
    if _was_abandoned(seen, settings):
        yield Anomaly(seen.name, "abandoned-fix", {"since": seen.fix_began_at})
    if record.stuck:
        yield anomalies.stuck(record, settings.max_retries)
    yield from (Anomaly(seen.name, f"{flaw}-state") for flaw in sorted(seen.flaws))
    yield from _of_ledger(seen)
    for decision in filter(_has_spent_a_budget, seen.decisions):
        yield Anomaly(seen.name, "spent-budget", {"decision": decision.id, "subjects": decision.subjects})


def _overdue(seen: Sighting, settings: Settings) -> Iterator[datetime]:
    """Here the time is known, so work that is merely under way is healthy."""
    yield from (decision.facts["since"] for decision in seen.decisions if decision.id == "review.stuck")
    since, limit = seen.fixing and seen.fix_began_at, settings.agent_timeout
    if since and limit and seen.snapshot.now - since > _COMMANDS_OF_A_FIX * limit:
        yield since


def _was_abandoned(seen: Sighting, settings: Settings) -> bool:
    """A fix round ended with no result, and its work is still to do."""
    work = ("fix.wanted", "fix.spent") if settings.fix else ("review.open", "check.failed")
    return seen.fix_began_at is not None and not seen.fixing and any(map(seen.decision, work))


def _of_ledger(seen: Sighting) -> Iterator[Anomaly]:
    """Only the last attempt at each effect matters, and only on the current head."""
    latest = {entry.effect.key: entry for entry in seen.stored.ledger if entry.head == seen.snapshot.pull.head}
    for entry in (entry for entry in latest.values() if seen.still_matters(entry.at)):
        effect, found = entry.effect, entry.effect.find(seen.snapshot)
        if not isinstance(effect, Notify):
            if entry.outcome.open:
                facts = {"kind": effect.kind, "subjects": entry.subjects, "at": entry.at, "found": found}
                yield Anomaly(seen.name, "open-intent", facts)
        elif effect.leaves_the_process and not found:
            facts = {"event": effect.event, "channel": effect.channel, "at": entry.at, "problem": entry.detail}
            if entry.outcome.open:
                yield Anomaly(seen.name, "unconfirmed-notice", facts)
            elif entry.outcome is Outcome.FAILED:
                yield Anomaly(seen.name, "failed-notice", facts)


def _has_spent_a_budget(decision: Decision) -> bool:
    """A budget that was used and did its job is no anomaly. One that stands in the way is."""
    failed_again = decision.id == "check.failed" and 0 < decision.facts.get("used", 0) >= decision.facts["limit"]
    return failed_again or decision.id.endswith(".spent") or decision.id in _CAPS
