"""Parses a review service's state file, `{"version": 2, "prs": {"owner/repo#N": {...}}}`, and its `config.yaml`."""

import json
import re
from typing import Any

from msgspec.structs import replace

from pr_steward.diagnose.anomalies import service_anomalies
from pr_steward.diagnose.records import (
    OTHER,
    SEVERITIES,
    Anomaly,
    LastError,
    PastReview,
    Record,
    ReviewStatus,
    Skip,
    Tracking,
)
from pr_steward.diagnose.state_file.entry import ServiceEntry, ServiceError, ServiceFinding, ServiceReview, read_entry
from pr_steward.domain.errors import BadInput
from pr_steward.settings import values
from pr_steward.settings.yaml_nodes import Node, parse

VERSION = 2
_SHAPE = 'Expected {"version": 2, "prs": {"owner/repo#N": {...}}}.'
_KEY = re.compile(r"([^\s/#]+/[^\s/#]+)#(\d{1,15})")
_STATUSES = {status.value: status for status in ReviewStatus}
_FIELDS_NAMED = 5


def records_in(text: str, source: str, max_retries: int) -> list[Record]:
    """Return the file's records, sorted by repository and number."""
    document = _parsed(text, source)
    version = str(document.pop("version", None) or "")
    if version in ("", "1") and "prs" not in document and all(map(_KEY.fullmatch, document)):
        records = [_of_version_1(key, commit) for key, commit in document.items()]
    elif version == "1":
        raise BadInput(f'{source} has version 1, but not its shape. Expected {{"owner/repo#N": "commit"}}.')
    elif version not in ("", str(VERSION)):
        raise BadInput(f"{source} has version {version[:20]!a}, and only versions 1 and 2 can be read. {_SHAPE}")
    elif (document and "prs" not in document) or not isinstance(document.get("prs"), dict | None):
        raise BadInput(f"{source} is not a state file of version {VERSION}. {_SHAPE}")
    else:
        records = [_examined(key, written, max_retries) for key, written in (document.get("prs") or {}).items()]
    return sorted(records, key=lambda record: (record.repository.casefold(), record.number or 0))


def _parsed(text: str, source: str) -> dict[str, Any]:
    try:
        document = json.loads(text) if text.strip() else None
    except json.JSONDecodeError as error:
        raise BadInput(
            f"{source}, line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). "
            "If the service was writing it, try again. After an edit by hand, look for a comment or a trailing comma."
        ) from None
    except (ValueError, RecursionError):
        raise BadInput(f"{source} is nested too deeply, or holds an endless number. {_SHAPE}") from None
    if not isinstance(document, dict | None):
        raise BadInput(f"{source} is not a state file of version {VERSION}. {_SHAPE}")
    return document or {}


def _of_version_1(key: str, commit: object) -> Record:
    """Read an entry as the service migrates it. That version kept no comment ids, so their absence is no anomaly."""
    if not isinstance(commit, str) or not commit.strip():
        return _examined(key, {}, max_retries=1)
    review = ServiceReview(sha=commit, posted=True)
    return _record(key, ServiceEntry(status=ReviewStatus.REVIEWED, head_sha=commit, reviews=(review,)), max_retries=1)


def _examined(key: str, written: object, max_retries: int) -> Record:
    entry, bad = read_entry(written if isinstance(written, dict) else {})
    record = _record(key, entry, max_retries)
    found = list(service_anomalies(record, max_retries))
    if record.status is None or bad:
        facts = {
            "is_object": isinstance(written, dict),
            "counted": record.status is not None,
            "status": entry.status[:40],
            "fields": tuple(bad[:_FIELDS_NAMED]),
        }
        found.insert(0, Anomaly(record.name, "broken-entry", facts))
    return replace(record, anomalies=tuple(found))


def _record(key: str, entry: ServiceEntry, max_retries: int) -> Record:
    repository, number = _identity(key, entry)
    status, errors = _STATUSES.get(entry.status.casefold()), entry.consecutive_errors
    reviews = tuple(map(_review, entry.reviews))
    skip = Skip(entry.skip_reason, entry.skip_diff_lines, entry.skipped_at_sha)
    return Record(
        name=f"{repository}#{number}" if repository and number is not None else key,
        status=status,
        repository=repository,
        number=number,
        title=entry.title,
        draft=entry.is_draft,
        head=entry.head_sha,
        base=entry.base_branch,
        reviews=reviews,
        reviewed_commit=entry.last_reviewed_sha or (reviews[-1].commit if reviews else ""),
        reviewed_at=entry.last_reviewed_at or (reviews[-1].at if reviews else None),
        skip=None if skip == Skip("") else skip,
        error=_last_error(entry.last_error) if entry.last_error else None,
        errors_in_a_row=errors,
        stuck=errors >= max_retries and (errors > 0 or status is ReviewStatus.ERROR),
        comment=Tracking(str(entry.comment_id), entry.comment_verified_at),
        review=Tracking(str(entry.review_id), entry.review_verified_at),
        first_seen_at=entry.first_seen_at,
        pushed_at=entry.last_push_at,
        updated_at=entry.updated_at,
        closed_at=entry.closed_at,
    )


def _identity(key: str, entry: ServiceEntry) -> tuple[str, int | None]:
    """Return the entry's repository and number. The key outranks the fields, since the service looks up by key."""
    if found := _KEY.fullmatch(key):
        return found[1], int(found[2])
    owner, name = entry.owner, entry.repo
    return f"{owner}/{name}" if owner and name else "", entry.number


def _review(review: ServiceReview) -> PastReview:
    return PastReview(
        commit=review.sha,
        at=review.reviewed_at,
        verdict=review.verdict,
        posted=review.posted,
        findings=tuple(map(_severity, review.findings)),
        comment_id=str(review.comment_id),
        review_id=str(review.review_id),
    )


def _severity(finding: ServiceFinding | str) -> str:
    word = (finding if isinstance(finding, str) else finding.severity).casefold()
    return word if word in SEVERITIES else OTHER


def _last_error(error: ServiceError) -> LastError:
    return LastError(phase=error.phase, message=error.message, commit=error.sha, at=error.occurred_at, kind=error.kind)


def max_retries_in(text: str, source: str) -> int | None:
    """Return `review.maxRetries` from the service's configuration, if it is set."""
    document = parse(text, source)
    if document.pairs is None and not document.empty:
        raise document.wrong("expected 'key: value' lines, with 'maxRetries' under 'review'.")
    review = _child(document, "review")
    limit = review and _child(review, "maxRetries")
    return None if limit is None or limit.empty else values.Count(0)(limit.about("review.maxRetries"))


def _child(mapping: Node, name: str) -> Node | None:
    """Return the value under a key. A written key outranks a merged one (`<<`)."""
    merged = mapping.child("<<")
    sources = (merged.items or (merged,)) if merged else ()
    return mapping.child(name) or next(filter(None, (_child(source, name) for source in sources)), None)
