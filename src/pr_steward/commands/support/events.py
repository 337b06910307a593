"""Reads a GitHub Actions event, and finds the pull requests that it concerns."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.errors import BadInput
from pr_steward.domain.pulls import Comment, queued_pull
from pr_steward.github.graphql import dig
from pr_steward.setup.own_job import FOLLOW_INPUT


class BranchRun(Struct, frozen=True):
    """A `push` or `schedule` run in the repository itself. `default_branch` is empty if the event does not say."""

    path: str
    branch: str
    has_passed: bool
    default_branch: str


class Route(Struct, frozen=True, kw_only=True):
    """What to do for an event: pull requests by number or by commit, or a sweep. With none, `note` says why.

    `branches` have the commit as their head, and with `is_at_home` they are no fork's. With `is_good_news`, the event
    only reports that a check has passed.
    """

    numbers: tuple[int, ...] = ()
    head: str = ""
    branches: tuple[str, ...] = ()
    is_at_home: bool = False
    is_good_news: bool = False
    sweep: bool = False
    branch_run: BranchRun | None = None
    note: str = "note.no-pull-request"


MAX_BYTES = 32 << 20  # GitHub caps a payload at 25 MB

_ON_A_PULL_REQUEST = ("pull_request", "pull_request_target", "pull_request_review", "pull_request_review_comment")
_ON_A_CHECK = ("workflow_run", "check_run", "check_suite")
_SWEEPS = ("schedule", "workflow_dispatch", "repository_dispatch", "push")
EVENTS = (*_ON_A_PULL_REQUEST, *_ON_A_CHECK, "status", "issue_comment", *_SWEEPS)
# The values of the Action's `command` input. With no `target`, the first of these work on the event's subject.
COMMANDS_ON_THE_SUBJECT = ("direction", "describe", "link", "propose", "apply")
COMMANDS = ("watch", "sweep", *COMMANDS_ON_THE_SUBJECT, "create", "diagnose", "flakes", "backtest", "doctor")


def payload_at(path: str) -> dict[str, Any]:
    try:
        payload = json.loads(_content_of(path)) if path else {}
    except (OSError, ValueError, RecursionError) as error:
        raise BadInput(
            f"GITHUB_EVENT_PATH must name the event's JSON file, but {path} is unreadable: {error}"
        ) from None
    if not isinstance(payload, dict):
        raise BadInput(f"GITHUB_EVENT_PATH must name the event's JSON file, but {path} holds no JSON object.")
    return payload


def _content_of(path: str) -> bytes:
    with Path(path).open("rb") as file:
        if len(content := file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES >> 20} MiB, which no event is.")
    return content


def route(event: str, payload: dict[str, Any], own_workflow: str) -> Route:
    with _blamed_on_the_payload(event):
        return _route(event, payload, own_workflow)


@contextmanager
def _blamed_on_the_payload(event: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise BadInput(f"the payload at GITHUB_EVENT_PATH is not that of a {event} event ({error!r}).") from None


def _route(event: str, payload: dict[str, Any], own_workflow: str) -> Route:
    if event in _ON_A_PULL_REQUEST:
        return Route(numbers=(int(payload["pull_request"]["number"]),))
    if event in _ON_A_CHECK:
        found = _of_check(payload[event], payload, own_workflow)
        is_good_news = payload[event].get("conclusion") in ("success", "skipped", "neutral")
        if event == "workflow_run" and (found.numbers or found.head):
            found = replace(found, branch_run=_branch_run(payload[event], payload, has_passed=is_good_news))
        return replace(found, is_good_news=is_good_news and bool(found.numbers or found.head))
    if event == "status":
        return replace(_of_status(payload), is_good_news=payload.get("state") in ("success", "pending"))
    followed = re.findall(r"[0-9]{1,9}", str(dig(payload, "inputs", FOLLOW_INPUT)))
    if event == "workflow_dispatch" and followed:
        return Route(numbers=tuple(dict.fromkeys(map(int, followed))))
    if event == "issue_comment":
        return Route(numbers=(int(payload["issue"]["number"]),) if "pull_request" in payload["issue"] else ())
    if event in _SWEEPS:
        return Route(sweep=True)
    raise BadInput(f"PR Steward does not handle {event!r} events. Use one of: {', '.join(EVENTS)}.")


def is_read_only(event: str, payload: dict[str, Any]) -> bool:
    return event != "pull_request_target" and is_about_a_fork(event, payload)


def is_about_a_fork(event: str, payload: dict[str, Any]) -> bool:
    with _blamed_on_the_payload(event):
        return event in _ON_A_PULL_REQUEST and _from_a_fork(payload.get("pull_request", {}))


def repository(event: str, payload: dict[str, Any]) -> str:
    with _blamed_on_the_payload(event):
        return str(dig(payload, "repository", "full_name") or "")


def is_command_on_an_issue(payload: dict[str, Any]) -> bool:
    """Whether the event is a comment with `/steward` in it, on an issue that is not a pull request."""
    with _blamed_on_the_payload("issue_comment"):
        return "pull_request" not in payload["issue"] and "/steward" in str(dig(payload, "comment", "body")).casefold()


def subject(payload: dict[str, Any]) -> str:
    """The number of the pull request or issue that the event is about, if there is one."""
    with _blamed_on_the_payload("pull request or issue"):
        return str(dig(payload, "pull_request", "number") or dig(payload, "issue", "number") or "")


def may_be_read_only(event: str, actor: str) -> bool:
    """Whether Dependabot started the run. Its token is read-only by default, which only a failed write shows."""
    return actor == "dependabot[bot]" and event in (*_ON_A_PULL_REQUEST, "push")


def _from_a_fork(pull: dict[str, Any]) -> bool:
    return "head" in pull and "repo" in pull["head"] and not _same(pull["head"]["repo"], dig(pull, "base", "repo"))


def _same(one: dict[str, Any] | None, other: dict[str, Any] | None) -> bool:
    if one is None:
        return False  # a deleted fork
    shared = [key for key in ("id", "full_name") if other and key in one and key in other]
    return other is None or all(one[key] == other[key] for key in shared[:1])


def _of_check(check: dict[str, Any], payload: dict[str, Any], own_workflow: str) -> Route:
    if own_workflow and (check.get("path") or dig(payload, "workflow", "path")) == own_workflow:
        return Route(note="note.own-run")
    branch = check.get("head_branch") or dig(check, "check_suite", "head_branch")
    if queued := _in_the_queue([branch or ""]):
        return queued
    # The list can hold pull requests that this repository's branch has open in other repositories.
    numbers = [
        int(pull["number"])
        for pull in check.get("pull_requests") or ()
        if _same(dig(pull, "base", "repo") or {}, payload.get("repository"))
    ]
    if numbers:
        return Route(numbers=tuple(dict.fromkeys(numbers)))
    return Route(head=str(check["head_sha"]), branches=(branch,) if branch else ())


def _branch_run(run: dict[str, Any], payload: dict[str, Any], *, has_passed: bool) -> BranchRun | None:
    path = run.get("path") or dig(payload, "workflow", "path")
    is_at_home = _same(run.get("head_repository", {}), payload.get("repository"))
    if run.get("event") not in ("push", "schedule") or not (is_at_home and path and run.get("head_branch")):
        return None
    default_branch = dig(payload, "repository", "default_branch") or ""
    return BranchRun(path.partition("@")[0], run["head_branch"], has_passed, default_branch)


def _of_status(payload: dict[str, Any]) -> Route:
    """A status lists up to 10 branches that contain its commit, and none for a fork's."""
    commit = str(payload["sha"])
    branches = payload.get("branches") or ()
    at_their_heads = (branch["name"] for branch in branches if dig(branch, "commit", "sha") == commit)
    queued = _in_the_queue([branch["name"] for branch in branches])
    return queued or Route(head=commit, branches=tuple(at_their_heads), is_at_home=True)


def _in_the_queue(branches: list[str]) -> Route | None:
    numbers = tuple(filter(None, map(queued_pull, branches)))
    return Route(numbers=numbers) if numbers else None


def comment(payload: dict[str, Any]) -> Comment | None:
    """Return the event's comment, or None if the event is its deletion."""
    with _blamed_on_the_payload("issue_comment"):
        given = payload["comment"]
        found = Comment(
            id=int(given["id"]),
            node_id=given.get("node_id", ""),
            author=dig(given, "user", "login") or "ghost",
            ours=False,
            body=str(given["body"]),
            created_at=datetime.fromisoformat(given.get("created_at") or "1970-01-01T00:00:00Z"),
        )
        return None if payload.get("action") == "deleted" else found
