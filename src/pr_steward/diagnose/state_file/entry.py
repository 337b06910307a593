"""One entry of a review service's state file. An unreadable field is left out, and the rest is kept."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from pr_steward.text.sanitize import encodable
from pr_steward.text.times import parse_time

_MILLISECONDS_FROM = 10**11  # as seconds this is the year 5138, and as milliseconds 1973
_MOST_BAD_FIELDS = 50

_NotNegative = Annotated[int, Meta(ge=0)]


class _Time(datetime):
    """ISO 8601 or Unix time."""


class ServiceFinding(Struct):
    severity: str = ""


class ServiceReview(Struct, rename="camel"):
    sha: str = ""
    reviewed_at: _Time | None = None
    verdict: str = ""
    posted: bool | None = None
    findings: tuple[ServiceFinding | str, ...] = ()
    comment_id: str | int = ""
    review_id: str | int = ""


class ServiceError(Struct, rename="camel"):
    message: str = ""
    phase: str = ""
    kind: str = ""
    sha: str = ""
    occurred_at: _Time | None = None


class ServiceEntry(Struct, rename="camel"):
    status: str = ""
    owner: str = ""
    repo: str = ""
    number: _NotNegative | None = None
    title: str = ""
    is_draft: bool | None = None
    head_sha: str = ""
    base_branch: str = ""
    reviews: tuple[ServiceReview, ...] = ()
    last_reviewed_sha: str = ""
    last_reviewed_at: _Time | None = None
    skip_reason: str = ""
    skip_diff_lines: _NotNegative | None = None
    skipped_at_sha: str = ""
    last_error: ServiceError | None = None
    consecutive_errors: _NotNegative = 0
    comment_id: str | int = ""
    comment_verified_at: _Time | None = None
    review_id: str | int = ""
    review_verified_at: _Time | None = None
    first_seen_at: _Time | None = None
    updated_at: _Time | None = None
    closed_at: _Time | None = None
    last_push_at: _Time | None = None


def read_entry(written: dict[str, Any]) -> tuple[ServiceEntry, list[str]]:
    """Return the entry, and the path of each field that could not be read."""
    fields = _without_blanks(written)
    bad: list[str] = []
    while len(bad) < _MOST_BAD_FIELDS:
        try:
            return msgspec.convert(fields, ServiceEntry, strict=False, dec_hook=_time), bad
        except msgspec.ValidationError as error:
            bad.append(str(error).rpartition("`$.")[2].removesuffix("`"))
            *outer, last = (int(step) if step.isdecimal() else step for step in re.findall(r"\w+", bad[-1]))
            holder: Any = fields
            for step in outer:
                holder = holder[step]
            del holder[last]
    return ServiceEntry(), bad


def _without_blanks(value: Any, depth: int = 3) -> Any:
    """Drop the fields that are null or empty, as deep as there are fields to read."""
    if isinstance(value, str):
        return encodable(value)
    if depth and isinstance(value, dict):
        given = {encodable(key): each for key, each in value.items() if each not in (None, "")}
        return {key: _without_blanks(each, depth - 1) for key, each in given.items()}
    if depth and isinstance(value, list):
        return [_without_blanks(each, depth) for each in value if not isinstance(each, list)]
    return value


def _time(kind: type[_Time], value: object) -> _Time:
    try:
        seconds = float(str(value))
    except ValueError:
        seconds = parse_time(str(value)).timestamp()
    else:
        seconds /= 1000 if seconds >= _MILLISECONDS_FROM else 1
    try:
        return kind.fromtimestamp(seconds, UTC)
    except (OverflowError, OSError) as error:
        raise ValueError(error) from None
