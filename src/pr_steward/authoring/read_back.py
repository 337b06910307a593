"""Verifies a write by reading it back. A write whose outcome is unknown is never sent again."""

from collections.abc import Callable, Mapping

from pr_steward.authoring.clone import GitFailed
from pr_steward.authoring.confirm import AGAIN
from pr_steward.authoring.github import get_pull
from pr_steward.authoring.model import Blocked, PullText
from pr_steward.domain.errors import Forbidden, NoAnswer, NotFound, RateLimited, Refused, RunStopped, StewardError
from pr_steward.github.client import Client

READ_BACK_PAUSES = (1.0, 2.0)
_KINDS = (
    (Forbidden, "permission"),
    (NotFound, "not-found"),
    (Refused, "refused"),
    (RateLimited, "rate-limit"),
    (NoAnswer, "unavailable"),
    (RunStopped, "permission"),
    (GitFailed, "git"),
)


class Unverified(Blocked):
    """Something was sent, and GitHub does not show what was previewed."""


def error_kind(error: StewardError) -> str:
    if isinstance(error, Blocked):
        return error.kind
    return next((kind for cause, kind in _KINDS if isinstance(error, cause)), "error")


def read_pull(client: Client, number: int) -> PullText:
    try:
        return get_pull(client, number)
    except NotFound:
        cause = f"PR not found: {client.repository}#{number}. Check the number, and that the token may see it."
        raise Blocked("not-found", cause) from None


def require_unmoved(pull: PullText, **previewed: object) -> None:
    if moved := [name for name, value in previewed.items() if getattr(pull, name) != value]:
        cause = f"The {' and the '.join(moved)} of #{pull.number} changed after the preview."
        raise Blocked("stale-preview", f"{cause} {AGAIN}", pull)


def differences(pull: PullText, expected: Mapping[str, object]) -> list[str]:
    found = []
    for name, wanted in expected.items():
        if name == "body":
            found += [] if same_body(pull.body, str(wanted)) else ["the body is not the one previewed"]
        elif name == "label":
            is_there = str(wanted).casefold() in ("", *map(str.casefold, pull.labels))
            found += [] if is_there else [f"the label {wanted} is missing"]
        elif (seen := getattr(pull, name)) != wanted:
            found.append(f"{name} is {seen!r}, not {wanted!r}")
    return found


def same_body(one: str, other: str) -> bool:
    """Compare two descriptions, ignoring the trailing whitespace that GitHub may trim."""
    return one.rstrip() == other.rstrip()


def send_once(write: Callable[[], object]) -> str:
    """Make the write. Return why its outcome is unknown, or an empty string. A refusal is raised."""
    try:
        write()
    except NoAnswer as error:
        return str(error).partition("). ")[0].removesuffix(").") + ")."
    return ""


def read_back(
    client: Client, read: Callable[[], PullText | None], expected: Mapping[str, object], doubt: str
) -> PullText:
    """Read until the pull request has the expected fields, or raise `Unverified`.

    It retries only where waiting can help: after an unknown outcome, or while the head lags behind a push.
    """
    for pause in (*READ_BACK_PAUSES, None):
        try:
            pull = read()
        except StewardError as error:
            cause = f"{doubt or 'GitHub accepted the write.'} The read to verify it failed: {error}"
            raise Unverified("unverified", f"{cause} Look at the pull request before you try again.") from error
        seen = differences(pull, expected) if pull else ["no such pull request"]
        if pull and not seen:
            return pull
        if pause is None or (pull and not doubt and pull.head == expected.get("head", pull.head)):
            break
        client.timer.sleep(pause)
    if doubt:
        cause = f"{doubt} A fresh read shows: {'; '.join(seen)}. It was not sent again, and may still land."
        raise Unverified("unknown-outcome", cause, pull)
    raise Unverified("mismatch", f"GitHub accepted the write, but a fresh read shows: {'; '.join(seen)}.", pull)
