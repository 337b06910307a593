"""One pull request in full."""

from collections import Counter
from collections.abc import Iterator

from pr_steward import __version__
from pr_steward.diagnose.answers import answers_of, explained
from pr_steward.diagnose.records import OTHER, SEVERITIES, Anomaly, LiveDetails, PastReview, Record, Wait
from pr_steward.diagnose.render.parts import DashboardParts, warned
from pr_steward.domain.decisions import Decision
from pr_steward.domain.state import Entry
from pr_steward.render.blocks import Block, Heading


def record_blocks(record: Record, anomalies: list[Anomaly], max_retries: int, parts: DashboardParts) -> Iterator[Block]:
    name = parts.link(parts.name(record.name), record.live.url) if record.live else parts.name(record.name)
    yield Heading(name, level=2)
    if record.live:
        yield from _live(record, record.live, anomalies, max_retries, parts)
        return
    yield from _overview(record, parts)
    yield from _history(record, parts)
    yield from _skip_and_error(record, max_retries, parts)
    yield from _tracking(record, parts)
    yield from parts.facts(
        "timestamps",
        first_seen=parts.time(record.first_seen_at),
        pushed=parts.time(record.pushed_at),
        reviewed=parts.time(record.reviewed_at),
        updated=parts.time(record.updated_at),
        closed=parts.time(record.closed_at),
    )
    yield from parts.anomalies(anomalies, live=False)


def _live(
    record: Record, live: LiveDetails, anomalies: list[Anomaly], max_retries: int, parts: DashboardParts
) -> Iterator[Block]:
    """Open with the answer, and leave out each section that would be empty."""
    answers = answers_of(live.decisions)
    for answer in answers:
        yield Heading(parts.wording.names(answer.decision.subjects))
        yield from filter(None, explained(answer, parts.wording).values())
    answered = [answer.decision for answer in answers]
    yield from _overview(record, parts, None if live.wait and live.wait.decision in answered else live.wait)
    if record.error:
        yield from _error(record, max_retries, parts)
    if anomalies:
        yield from parts.anomalies(anomalies, live=True)
    if record.reviews:
        yield from _history(record, parts)
    yield from _ledger_and_decisions(live, answered, parts)
    yield f"PR Steward {__version__}"


def _overview(record: Record, parts: DashboardParts, wait: Wait | None = None) -> Iterator[Block]:
    status = record.status or "unknown"
    return parts.facts(
        "overview",
        repository=parts.text(record.repository),
        number=parts.text(record.number),
        status=f"{status}: {parts.say(f'status.{status}')}",
        **({"waits_for": parts.wait(wait), "since": parts.time(wait.since)} if wait else {}),
        title=parts.text(record.title),
        draft=parts.switch(record.draft),
        head=parts.commit(record.head),
        base=parts.text(record.base),
    )


def _history(record: Record, parts: DashboardParts) -> Iterator[Block]:
    findings = record.findings
    severities = [*SEVERITIES, *[OTHER] * (OTHER in findings)]

    def row(review: PastReview) -> list[str]:
        counts = Counter(review.findings)
        return [
            parts.commit(review.commit),
            parts.time(review.at),
            *([parts.text(review.author)] if record.live else []),
            parts.text(review.verdict),
            *([] if record.live else [parts.switch(review.posted)]),
            *(str(counts[severity]) for severity in severities),
            *([] if record.live else map(parts.text, (review.comment_id, review.review_id))),
        ]

    columns = "commit time author verdict {}" if record.live else "commit time verdict posted {} comment-id review-id"
    yield from parts.section("reviews", columns.format(" ".join(severities)), record.reviews, row)
    if record.reviews:
        counts = tuple((severity, findings[severity]) for severity in severities)
        yield parts.say("review-totals", reviews=len(record.reviews), findings=findings.total(), counts=counts)


def _skip_and_error(record: Record, max_retries: int, parts: DashboardParts) -> Iterator[Block]:
    if skip := record.skip:
        cells = {"reason": parts.text(skip.reason), "lines": parts.text(skip.lines)}
        yield from parts.facts("skip", **cells, commit=parts.commit(skip.commit))
    else:
        yield parts.nothing("skip")
    yield from _error(record, max_retries, parts)


def _error(record: Record, max_retries: int, parts: DashboardParts) -> Iterator[Block]:
    counted = {"errors": parts.say("errors-of", count=record.errors_in_a_row, limit=max_retries)}
    if error := record.error:
        cells = {"message": warned(parts.text(error.message)), "phase": parts.text(error.phase)}
        cells |= {"kind": parts.text(error.kind)} if error.kind else {}
        cells |= {"commit": parts.commit(error.commit), "time": parts.time(error.at)}
        yield from parts.facts("error", **cells, **counted, stuck=parts.switch(record.stuck))
    elif record.errors_in_a_row:
        yield from parts.facts("error", errors=warned(counted["errors"]), stuck=parts.switch(record.stuck))
    else:
        yield parts.nothing("error")


def _tracking(record: Record, parts: DashboardParts) -> Iterator[Block]:
    return parts.facts(
        "tracking",
        comment_id=parts.text(record.comment.id),
        comment_verified=parts.time(record.comment.verified_at),
        review_id=parts.text(record.review.id),
        review_verified=parts.time(record.review.verified_at),
        reviewed_commit=parts.commit(record.reviewed_commit),
    )


def _ledger_and_decisions(live: LiveDetails, answered: list[Decision], parts: DashboardParts) -> Iterator[Block]:
    def entry_row(entry: Entry) -> list[str]:
        return [
            parts.time(entry.at),
            parts.commit(entry.head),
            parts.text(entry.effect.kind),
            parts.text(_subject_of(entry)),
            str(entry.attempt),
            parts.text(f"{entry.outcome}: {entry.detail}" if entry.detail else entry.outcome),
        ]

    def decision_row(decision: Decision) -> list[str]:
        said = parts.wording.names(decision.subjects) if decision in answered else parts.wording.say(decision)
        return [parts.text(decision.id), said, parts.text(decision.effect and decision.effect.kind)]

    if live.ledger:
        yield from parts.section("ledger", "time commit effect subject attempt outcome", live.ledger, entry_row)
    yield from parts.section("decisions", "decision why effect", live.decisions, decision_row)


def _subject_of(entry: Entry) -> str:
    details = (getattr(entry.effect, name, "") for name in ("body", "event", "reason", "channel", "card"))
    return ", ".join(filter(None, (*details, *entry.subjects)))
