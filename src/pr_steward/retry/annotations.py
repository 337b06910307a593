"""Writes what the step retried and excused: as annotations in Actions, and as plain lines elsewhere."""

from collections.abc import Collection, Iterator

from pr_steward.ci.retry_records import TITLE, RetryRecord, messages_for
from pr_steward.render.escape import inert_for_runner, one_line
from pr_steward.retry.lookups import StepLookups


def closing_lines(records: Collection[RetryRecord], lookups: StepLookups, *, in_actions: bool) -> Iterator[str]:
    """Yield one warning for all that is excused, and then the records. A step keeps ten annotations of a level."""
    warning = "\n".join(
        f"{one_line(record.failure.id)} failed, but is quarantined: {lookups.issues[record.failure.key].url}"
        for record in records
        if record.outcome == "excused"
    )
    if warning:
        yield _annotation("warning", "Quarantined tests", warning) if in_actions else f"warning: {warning}"
    for message in messages_for(records):
        yield _annotation("notice", TITLE, message) if in_actions else message


def _annotation(level: str, title: str, message: str) -> str:
    return f"::{level} title={title}::" + inert_for_runner(message).replace("%", "%25").replace("\n", "%0A")
