"""A review service's state file: `{"version": 2, "prs": {"owner/repo#N": {...}}}`."""

import contextlib
import json
import re
from datetime import MAXYEAR, MINYEAR, UTC, datetime
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from pr_steward.diagnose import anomalies, service_entry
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
from pr_steward.diagnose.service_entry import Entry, Error, Review, Text
from pr_steward.domain.errors import BadInput
from pr_steward.settings.spelling import squashed

VERSION = 2
_SHAPE = 'Expected {"version": 2, "prs": {"owner/repo#N": {...}}}.'
_KEY = re.compile(r"([^\s/#]+/[^\s/#]+)#(\d{1,15})")
_STATUSES = {squashed(status): status for status in Status}
_FIELDS_NAMED = 5


class _File(Struct):
    version: int
    prs: dict[str, Raw]


def records_in(text: str, source: str, max_retries: int) -> list[Record]:
    """By repository and number."""
    records = [_examined(key.strip(), written, max_retries) for key, written in _entries(text, source).items()]
    return sorted(records, key=lambda record: (record.repository.casefold(), record.number or 0))


def _entries(text: str, source: str) -> dict[str, Raw]:
    with contextlib.suppress(msgspec.DecodeError, RecursionError):
        if (file := msgspec.json.decode(text, type=_File)).version == VERSION:
            return file.prs
    # JSON can spell half a character, which nothing can print.
    entries = _irregular_entries(_parsed(text, source), source).items()
    return {
        key.encode(errors="replace").decode(): Raw(json.dumps(entry, ensure_ascii=False).encode(errors="replace"))
        for key, entry in entries
    }


def _parsed(text: str, source: str) -> object:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    try:
        return json.loads(text, strict=False, parse_constant=lambda _: None) if text.strip() else None
    except json.JSONDecodeError as error:
        raise BadInput(
            f"{source}, line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). "
            "If the service was writing it, try again. After an edit by hand, look for a comment or a trailing comma."
        ) from None
    except (ValueError, RecursionError):
        raise BadInput(f"{source} is nested too deeply, or holds an endless number. {_SHAPE}") from None


def _irregular_entries(document: object, source: str) -> dict[str, Any]:
    if document in (None, [], {}):
        return {}
    top = {squashed(key): value for key, value in document.items()} if isinstance(document, dict) else {}
    version, entries = _text(top.get("version") or VERSION), top.get("prs")
    if version != str(VERSION):
        raise BadInput(f"{source} has version {version[:20]!a}, and only version {VERSION} can be read. {_SHAPE}")
    if isinstance(entries, list):
        return {f"prs[{position}]": entry for position, entry in enumerate(entries)}
    if isinstance(entries, dict):
        return entries
    # With entries under some other key, to say that nothing is tracked would be wrong.
    if entries is None and ("prs" in top or set(top) == {"version"}):
        return {}
    raise BadInput(f"{source} is not a state file of version {VERSION}. {_SHAPE}")


def _examined(key: str, written: Raw, max_retries: int) -> Record:
    entry, bad = service_entry.read(written)
    record = _record(key, entry or Entry(), max_retries)
    found = list(anomalies.of_service_record(record, max_retries))
    if record.status is None or bad:
        facts = {
            "is_object": entry is not None,
            "counted": record.status is not None,
            "status": _text(entry.status)[:40] if entry else "",
            "fields": tuple(bad[:_FIELDS_NAMED]),
        }
        found.insert(0, Anomaly(record.name, "broken-entry", facts))
    return replace(record, anomalies=tuple(found)) if found else record


def _record(key: str, entry: Entry, max_retries: int) -> Record:
    repository, number = _identity(key, entry)
    status, errors = _status(entry.status), entry.consecutive_errors or 0
    reviews = tuple(map(_review, entry.reviews or ()))
    skip = Skip(_text(entry.skip_reason), entry.skip_diff_lines, _text(entry.skipped_at_sha))
    return Record(
        name=f"{repository}#{number}" if repository and number is not None else key,
        status=status,
        repository=repository,
        number=number,
        title=_text(entry.title),
        draft=entry.is_draft,
        head=_text(entry.head_sha),
        base=_text(entry.base_branch),
        reviews=reviews,
        reviewed_commit=_text(entry.last_reviewed_sha) or (reviews[-1].commit if reviews else ""),
        reviewed_at=_utc(entry.last_reviewed_at) or (reviews[-1].at if reviews else None),
        skip=None if skip == Skip("") else skip,
        error=_last_error(entry.last_error) if entry.last_error else None,
        errors_in_a_row=errors,
        stuck=status is Status.ERROR and errors >= max_retries,
        comment=Tracking(_text(entry.comment_id), _utc(entry.comment_verified_at)),
        review=Tracking(_text(entry.review_id), _utc(entry.review_verified_at)),
        first_seen_at=_utc(entry.first_seen_at),
        pushed_at=_utc(entry.last_push_at),
        updated_at=_utc(entry.updated_at),
        closed_at=_utc(entry.closed_at),
    )


def _identity(key: str, entry: Entry) -> tuple[str, int | None]:
    """The service finds an entry by its key, so the key wins."""
    if found := _KEY.fullmatch(key):
        return found[1], int(found[2])
    owner, name = _text(entry.owner), _text(entry.repo)
    return f"{owner}/{name}" if owner and name else "", entry.number


def _review(review: Review) -> PastReview:
    return PastReview(
        commit=_text(review.sha),
        at=_utc(review.reviewed_at),
        verdict=_text(review.verdict),
        posted=review.posted,
        findings=tuple(_severity(finding.severity) for finding in review.findings or ()),
        comment_id=_text(review.comment_id),
        review_id=_text(review.review_id),
    )


def _last_error(written: Error | str) -> LastError:
    error = Error(written) if isinstance(written, str) else written
    at = _utc(error.occurred_at)
    return LastError(phase=_text(error.phase), message=_text(error.message), commit=_text(error.sha), at=at)


@lru_cache(maxsize=64)
def _status(written: Text) -> Status | None:
    return _STATUSES.get(squashed(_text(written)))


@lru_cache(maxsize=64)
def _severity(written: Text) -> str:
    return word if (word := _text(written).casefold()) in SEVERITIES else OTHER


def _text(value: Text) -> str:
    """Ids come as numbers too."""
    if value is None:
        return ""
    return value.strip() if isinstance(value, str) else str(value).removesuffix(".0")


def _utc(moment: datetime | None) -> datetime | None:
    """The first and last day of the calendar stand for "never" in some languages, and may not convert."""
    return moment.astimezone(UTC) if moment and MINYEAR < moment.year < MAXYEAR else None
