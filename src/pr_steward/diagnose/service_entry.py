"""One entry of a review service's state file. A field that cannot be read costs only itself."""

import contextlib
import re
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from pr_steward.domain.state import Moment
from pr_steward.settings.spelling import squashed

Text = str | int | float | None
Count = Annotated[int, Meta(ge=0, lt=2**53)] | None

_MILLISECONDS_FROM = 10**11  # as seconds this is the year 5138, and as milliseconds 1973
_SWITCHES = {"yes": True, "no": False}


class Finding(Struct, gc=False):
    severity: Text = None


class Review(Struct, rename="camel", gc=False):
    sha: Text = None
    reviewed_at: Moment | None = None
    verdict: Text = None
    posted: bool | None = None
    findings: tuple[Finding, ...] | None = None
    comment_id: Text = None
    review_id: Text = None


class Error(Struct, rename="camel", gc=False):
    message: Text = None
    phase: Text = None
    sha: Text = None
    occurred_at: Moment | None = None


class Entry(Struct, rename="camel", gc=False):
    status: Text = None
    head_sha: Text = None
    owner: Text = None
    repo: Text = None
    number: Count = None
    title: Text = None
    is_draft: bool | None = None
    base_branch: Text = None
    reviews: tuple[Review, ...] | None = None
    last_reviewed_sha: Text = None
    last_reviewed_at: Moment | None = None
    skip_reason: Text = None
    skip_diff_lines: Count = None
    skipped_at_sha: Text = None
    last_error: Error | str | None = None
    consecutive_errors: Count = None
    comment_id: Text = None
    comment_verified_at: Moment | None = None
    review_id: Text = None
    review_verified_at: Moment | None = None
    first_seen_at: Moment | None = None
    updated_at: Moment | None = None
    closed_at: Moment | None = None
    last_push_at: Moment | None = None


_DECODER = msgspec.json.Decoder(Entry, strict=False)
_KEYS = msgspec.json.Decoder(dict[str, Raw])
_LISTS: dict[str, type[Struct]] = {"reviews": Review, "findings": Finding}
_fields_of = cache(msgspec.structs.fields)
_squashed = cache(squashed)


def read(written: Raw) -> tuple[Entry | None, list[str]]:
    """The entry, or None if it is no object, and the fields that had to be left out."""
    bad: list[str] = []
    with contextlib.suppress(msgspec.DecodeError, RecursionError):
        entry = _DECODER.decode(written)
        if (entry.status and entry.head_sha) or not any(map(_is_respelled, _KEYS.decode(written))):
            return entry, bad
    try:
        return _salvaged(msgspec.json.decode(written), Entry, "", bad), bad
    except (TypeError, msgspec.DecodeError, RecursionError):
        return None, bad


@cache
def _is_respelled(key: str) -> bool:
    """Such as `head_sha`. It takes the slow way of reading, which a key that is merely missing or extra does not."""
    return any(key != field.encode_name and squashed(key) == squashed(field.name) for field in _fields_of(Entry))


def _salvaged(written: object, shape: type[Struct], path: str, bad: list[str]) -> Any:
    if not isinstance(written, dict):
        raise TypeError
    given = {_squashed(key): value for key, value in written.items()}
    values: dict[str, Any] = {}
    for field in _fields_of(shape):
        value, values[field.name] = given.get(_squashed(field.name)), None
        if value is not None and value != "":
            try:
                values[field.name] = _value(value, field, path + field.encode_name, bad)
            except (TypeError, ValueError, OverflowError, OSError, msgspec.ValidationError):
                bad.append(path + field.encode_name)
    return shape(**values)


def _value(value: Any, field: msgspec.structs.FieldInfo, path: str, bad: list[str]) -> Any:
    if field.name.endswith("_at"):
        return _moment(str(value).strip())
    if field.name in _LISTS and isinstance(value, list):
        bad += [f"{path}[{at}]" for at, item in enumerate(value) if not isinstance(item, dict)]
        items = ((item, f"{path}[{at}].") for at, item in enumerate(value) if isinstance(item, dict))
        return tuple(_salvaged(item, _LISTS[field.name], place, bad) for item, place in items)
    if field.name == "last_error" and isinstance(value, dict):
        return _salvaged(value, Error, f"{path}.", bad)
    if isinstance(value, str) and field.type == bool | None:
        value = _SWITCHES.get(value.strip().casefold(), value)
    return msgspec.convert(value.strip() if isinstance(value, str) else value, field.type, strict=False)


def _moment(written: str) -> datetime:
    """ISO 8601, where no zone means UTC, or Unix time in seconds or milliseconds."""
    if re.fullmatch(r"\d{9,}(\.\d*)?", written):
        stamp = float(written)
        return datetime.fromtimestamp(stamp / 1000 if stamp >= _MILLISECONDS_FROM else stamp, UTC)
    parsed = datetime.fromisoformat(written.upper().removesuffix(" UTC"))
    return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
