"""What is amiss in a review service's record of a pull request."""

from collections.abc import Iterator

from pr_steward.diagnose.records import Anomaly, Record, Status


def of_service_record(record: Record, max_retries: int) -> Iterator[Anomaly]:
    if record.status is Status.REVIEWING:
        yield Anomaly(record.name, "left-reviewing", {"since": record.updated_at})
    if record.stuck:
        yield stuck(record, max_retries)
    if record.status is Status.REVIEWED:
        yield from _of_reviewed(record)


def stuck(record: Record, max_retries: int) -> Anomaly:
    return Anomaly(record.name, "stuck", {"count": record.errors_in_a_row, "limit": max_retries})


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
    """Either may be abbreviated, or unknown."""
    one, other = one.lower(), other.lower()
    return not one.startswith(other) and not other.startswith(one)
