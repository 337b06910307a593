"""GitHub's responses, and the errors that they stand for."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from msgspec import Struct

from pr_steward.domain.errors import (
    Forbidden,
    LostRace,
    NoAnswer,
    NotFound,
    RateLimited,
    Refused,
    RunStopped,
    StewardError,
)
from pr_steward.text.redact import masked
from pr_steward.text.sanitize import encodable

Json = Any

NOT_MODIFIED = 304
READ_PERMISSIONS = "pull-requests: read, contents: read, checks: read, statuses: read and actions: read"
_PERMISSION_BY_FIELD = {
    "workflowRun": "actions: read",
    "checkSuites": "checks: read",
    "statusCheckRollup": "checks: read and statuses: read",
    "lastCommits": "contents: read",
    "commits": "contents: read",
    "yml": "contents: read",
    "yaml": "contents: read",
}
_SECONDARY_LIMIT_WAIT = timedelta(seconds=60)


class GitHubResponse(Struct, frozen=True):
    """One response. Header names are in lower case, and `body` is None if it was not JSON."""

    status: int
    headers: Mapping[str, str]
    body: Json
    text: str = ""

    @property
    def message(self) -> str:
        return str(self.body.get("message", ""))[:300] if isinstance(self.body, dict) else ""

    @property
    def errors(self) -> list[Json]:
        errors = self.body.get("errors") if isinstance(self.body, dict) else None
        listed = errors if isinstance(errors, list) else ()
        return [error if isinstance(error, dict) else {"message": str(error)} for error in listed]

    def quota_below(self, share: float) -> datetime | None:
        """Return when the quota resets if less than this share of it is left, and otherwise None."""
        limit, left, reset = (self.headers.get(f"x-ratelimit-{name}", "") for name in ("limit", "remaining", "reset"))
        known = limit.isdecimal() and left.isdecimal() and reset.isdecimal()
        return datetime.fromtimestamp(int(reset), UTC) if known and int(left) < share * int(limit) else None


def decoded(text: str, secrets: Sequence[str]) -> Json:
    """Parse a JSON body, or return None. Secrets in error messages are masked, since a proxy may echo the token."""
    try:
        body = json.loads(text)
        if "\\ud" in text or "\\uD" in text:
            body = json.loads(encodable(json.dumps(body, ensure_ascii=False)))
    except (ValueError, RecursionError):
        return None
    for part in (body, *GitHubResponse(0, {}, body).errors):
        if isinstance(part, dict) and isinstance(part.get("message"), str):
            part["message"] = masked(part["message"], secrets)
    if isinstance(body, dict) and isinstance(body.get("errors"), list):  # some routes list plain strings
        body["errors"] = [masked(each, secrets) if isinstance(each, str) else each for each in body["errors"]]
    return body


def raise_for_status(reply: GitHubResponse, now: datetime, purpose: str, permission: str) -> None:
    """Raise the error that the response stands for. `purpose` completes the phrase "Could not ..."."""
    if _rate_limited(reply):
        raise RateLimited(_retry_at(reply, now))
    if reply.status < 300 or reply.status == NOT_MODIFIED or (reply.status == 302 and "location" in reply.headers):
        return
    said = f"HTTP {reply.status}: {reply.message}" if reply.message else f"HTTP {reply.status}"
    failed = f"Could not {purpose} ({said})."
    if reply.status >= 500:
        raise NoAnswer(f"{failed} The trouble is on GitHub's side, so it is worth trying again.")
    if reply.status == 401:
        raise RunStopped(f"{failed} The token is wrong or has expired; give a valid one.")
    if reply.status == 403:
        raise Forbidden(f"{failed} {_grant(permission, reply.message)}", reply.status, reply.message)
    if reply.status in (404, 410):
        hint = f" It is gone, or the token lacks {permission}." if reply.status == 404 else ""
        raise NotFound(failed + hint, reply.status, reply.message)
    # "Validation Failed" says nothing by itself.
    details = (error.get("message") or f"{error.get('field')} is {error.get('code')}" for error in reply.errors)
    raise Refused(
        " ".join([failed, *(f"{str(each)[:300].rstrip('.')}." for each in details)]), reply.status, reply.message
    )


def graphql_failure(error: Json, purpose: str) -> StewardError:
    failed = f"Could not {purpose} ({str(error.get('message', 'no reason given'))[:300]})."
    if error.get("type") in ("FORBIDDEN", "INSUFFICIENT_SCOPES"):
        fields = reversed(error.get("path") or ())
        permission = next((_PERMISSION_BY_FIELD[name] for name in fields if name in _PERMISSION_BY_FIELD), None)
        return Forbidden(f"{failed} {_grant(permission or READ_PERMISSIONS, failed)}")
    if error.get("type") == "NOT_FOUND":
        return NotFound(f"{failed} Check the name, and that the token may see it.")
    return NoAnswer(failed)


def mutation_failure(error: Json, purpose: str, permission: str) -> StewardError:
    """Return the error for a failed mutation. One with no type is a server fault, so the write may have happened."""
    kind, reason = error.get("type"), str(error.get("message", "no reason given"))[:300]
    failed = f"Could not {purpose} ({reason})."
    if kind == "STALE_DATA" or reason.startswith("Expected branch to point to"):
        return LostRace(failed)
    if kind in ("FORBIDDEN", "INSUFFICIENT_SCOPES"):
        return Forbidden(f"{failed} {_grant(permission, reason)}", reason=reason)
    return NoAnswer(failed) if kind in (None, "INTERNAL", "SERVICE_UNAVAILABLE") else Refused(failed, reason=reason)


def _grant(permission: str, refusal: str) -> str:
    if "by personal access token" in refusal and "checks:" in permission:
        return (
            f"The token needs {permission}. A fine-grained personal token has no permission for checks, so in a "
            "private repository use a classic token with the scope repo, an App's token or the workflow's own."
        )
    return f"The token needs {permission}; in a workflow, add that under permissions."


def _rate_limited(reply: GitHubResponse) -> bool:
    if reply.status == 403:
        exhausted = reply.headers.get("x-ratelimit-remaining") == "0"
        return exhausted or "retry-after" in reply.headers or "rate limit" in reply.message.casefold()
    # GraphQL reports its limits inside HTTP 200, under two different types.
    return reply.status == 429 or any(
        error.get("type") in ("RATE_LIMITED", "RATE_LIMIT") or "rate limit" in str(error.get("message")).casefold()
        for error in reply.errors
    )


def _retry_at(reply: GitHubResponse, now: datetime) -> datetime:
    retry_after, reset = reply.headers.get("retry-after", ""), reply.headers.get("x-ratelimit-reset", "")
    if retry_after.isdigit():
        return now + timedelta(seconds=int(retry_after))
    if reply.headers.get("x-ratelimit-remaining") == "0" and reset.isdigit():
        return datetime.fromtimestamp(int(reset), UTC)
    return now + _SECONDARY_LIMIT_WAIT
