"""A review service's state file: `{"version": 2, "prs": {"owner/repo#N": {...}}}`."""

import json
import re
from typing import Any

from msgspec.structs import replace

from pr_steward.diagnose import anomalies, fields
from pr_steward.diagnose.fields import Fields, bare
from pr_steward.diagnose.records import (
    OTHER,
    SEVERITIES,
    Anomaly,
    LastError,
    PastReview,
    Record,
    Skip,
    Status,
    Tracking,
)
from pr_steward.domain.errors import BadInput

VERSION = "2"
_SHAPE = 'Expected {"version": 2, "prs": {"owner/repo#N": {...}}}.'
_KEY = re.compile(r"([^\s/#]+/[^\s/#]+)#(\d{1,18})")
_STATUSES = {bare(status): status for status in Status}
_FIELDS_NAMED = 5


def records_in(text: str, source: str, max_retries: int) -> list[Record]:
    """By repository and number."""
    records = [_examined(fields.text(key), entry, max_retries) for key, entry in _entries(text, source)]
    return sorted(records, key=lambda record: (record.repository.casefold(), record.number or 0))


def _entries(text: str, source: str) -> list[tuple[str, Any]]:
    document = _parsed(text, source) or {}
    if not isinstance(document, dict):
        raise BadInput(f"{source} is not a state file. {_SHAPE}")
    top = Fields(document, [])
    version, entries = top.text("version") or VERSION, top.get("prs", lambda value: value)
    if version != VERSION:
        raise BadInput(f"{source} has version {version[:20]}, and only version {VERSION} can be read. {_SHAPE}")
    if isinstance(entries, dict):
        return list(entries.items())
    if isinstance(entries, list):
        return [(f"prs[{position}]", entry) for position, entry in enumerate(entries)]
    if (
        entries is None
        and (not document or {"version", "prs"} & set(map(bare, document)))
        and not _has_entries(document)
    ):
        return []
    raise BadInput(f"{source} is not a state file of version {VERSION}. {_SHAPE}")


def _has_entries(document: dict[str, Any]) -> bool:
    """Outside `prs`, as in version 1. To say that nothing is tracked would be wrong."""
    inner = (key for value in document.values() if isinstance(value, dict) for key in value)
    return any(map(_KEY.fullmatch, (*document, *inner)))


def _parsed(text: str, source: str) -> object:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    try:
        return json.loads(text, strict=False) if text.strip() else None
    except json.JSONDecodeError as error:
        raise BadInput(
            f"{source}, line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). "
            "If the service was writing it, try again; else mend it or restore a copy."
        ) from None
    except (ValueError, RecursionError):
        raise BadInput(f"{source} is nested too deeply, or holds an endless number. {_SHAPE}") from None


def _examined(key: str, written: object, max_retries: int) -> Record:
    entry = Fields(written if isinstance(written, dict) else {}, [])
    record = _record(key, entry, max_retries)
    found = list(anomalies.of_service_record(record, max_retries))
    if record.status is None or entry.bad:
        facts: dict[str, Any] = {"is_object": isinstance(written, dict), "counted": record.status is not None}
        facts |= {"status": entry.text("status")[:40], "fields": tuple(dict.fromkeys(entry.bad))[:_FIELDS_NAMED]}
        found.insert(0, Anomaly(record.name, "broken-entry", facts))
    return replace(record, anomalies=tuple(found)) if found else record


def _record(key: str, entry: Fields, max_retries: int) -> Record:
    repository, number = _identity(key, entry)
    status = _STATUSES.get(bare(entry.text("status")))
    reviews = tuple(map(_review, entry.children("reviews")))
    errors = entry.get("consecutiveErrors", fields.count) or 0
    return Record(
        name=f"{repository}#{number}" if repository and number is not None else key,
        status=status,
        repository=repository,
        number=number,
        title=entry.text("title"),
        draft=entry.get("isDraft", fields.switch),
        head=entry.text("headSha"),
        base=entry.text("baseBranch"),
        reviews=reviews,
        reviewed_commit=entry.text("lastReviewedSha") or (reviews[-1].commit if reviews else ""),
        reviewed_at=entry.get("lastReviewedAt", fields.moment) or (reviews[-1].at if reviews else None),
        skip=_skip(entry),
        error=_last_error(entry),
        errors_in_a_row=errors,
        stuck=status is Status.ERROR and errors >= max_retries,
        comment=Tracking(entry.text("commentId"), entry.get("commentVerifiedAt", fields.moment)),
        review=Tracking(entry.text("reviewId"), entry.get("reviewVerifiedAt", fields.moment)),
        first_seen_at=entry.get("firstSeenAt", fields.moment),
        pushed_at=entry.get("lastPushAt", fields.moment),
        updated_at=entry.get("updatedAt", fields.moment),
        closed_at=entry.get("closedAt", fields.moment),
    )


def _identity(key: str, entry: Fields) -> tuple[str, int | None]:
    """The service finds an entry by its key, so the key wins."""
    if found := _KEY.fullmatch(key):
        return found[1], int(found[2])
    owner, name = entry.text("owner"), entry.text("repo")
    return f"{owner}/{name}" if owner and name else "", entry.get("number", fields.count)


def _review(review: Fields) -> PastReview:
    return PastReview(
        commit=review.text("sha"),
        at=review.get("reviewedAt", fields.moment),
        verdict=review.text("verdict"),
        posted=review.get("posted", fields.switch),
        findings=tuple(map(_severity, review.get("findings", fields.array) or ())),
        comment_id=review.text("commentId"),
        review_id=review.text("reviewId"),
    )


def _severity(finding: object) -> str:
    if not isinstance(finding, dict):
        return OTHER
    written = bare(str(finding.get("severity") or Fields(finding, []).text("severity")))
    return written if written in SEVERITIES else OTHER


def _skip(entry: Fields) -> Skip | None:
    skip = Skip(entry.text("skipReason"), entry.get("skipDiffLines", fields.count), entry.text("skippedAtSha"))
    return None if skip == Skip("") else skip


def _last_error(entry: Fields) -> LastError | None:
    if message := entry.get("lastError", lambda value: isinstance(value, str) and fields.text(value)):
        return LastError(phase="", message=message, commit="", at=None)
    if (error := entry.child("lastError")) is None:
        return None
    at = error.get("occurredAt", fields.moment)
    return LastError(phase=error.text("phase"), message=error.text("message"), commit=error.text("sha"), at=at)
