"""A pull request as GitHub showed it at one moment."""

import re
from datetime import datetime
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from pr_steward.domain.checks import Job, Run

WORKFLOW_BOT = "github-actions[bot]"
OUR_MARKS = "<!-- pr-steward:"
MARKER = f"{OUR_MARKS}state"


PullState = Literal["open", "closed", "merged"]


class Repository(Struct, frozen=True):
    owner: str
    name: str

    def __str__(self) -> str:
        return f"{self.owner}/{self.name}"

    def is_named(self, name: str) -> bool:
        """Whether `owner/name` is this repository, in any letter case."""
        return name.casefold() == str(self).casefold()


class Comment(Struct, frozen=True, kw_only=True):
    """A comment. `author` is spelled as in the REST API, so a bot's login ends in `[bot]`."""

    id: int
    node_id: str
    author: str
    ours: bool
    body: str
    created_at: datetime
    minimized: bool = False


class Thread(Struct, frozen=True):
    """A review thread, with its latest comments. `lines` is the range that it is on in the head, if it has one."""

    id: str
    path: str
    url: str
    comments: tuple[Comment, ...]
    resolved: bool = False
    lines: tuple[int, int] | None = None


class Review(Struct, frozen=True, kw_only=True):
    id: str
    author: str
    state: str
    commit: str
    at: datetime
    body: str = ""


class FullReview(Struct, frozen=True):
    """A review with its comments in threads.

    `number` is its id in URLs. `openers` are its comments that began a thread, and `replies` is true if it answered
    one.
    """

    review: Review
    number: str = ""
    openers: tuple[str, ...] = ()
    replies: bool = False


class QueueRemoval(Struct, frozen=True):
    """A removal from the merge queue. `commit` is the one that the queue tested, if GitHub names it."""

    at: datetime
    reason: str
    commit: str = ""


class PullOutline(Struct, frozen=True):
    """The fields of another pull request that tell which cards it is for."""

    number: int
    title: str
    body: str
    branch: str
    fork: bool


class MergeState(StrEnum):
    CLEAN = "clean"
    BLOCKED = "blocked"
    BEHIND = "behind"
    CONFLICT = "conflict"
    UNKNOWN = "unknown"


class ChangedFile(Struct, frozen=True):
    """A changed file. `patch` is empty where it was not read. `generated` is what .gitattributes says."""

    path: str
    status: str = "modified"
    lines: int = 0
    patch: str = ""
    generated: bool = False


class PullRequest(Struct, frozen=True, kw_only=True):
    number: int
    title: str
    url: str
    author: str
    state: PullState
    draft: bool
    fork: bool
    locked: bool
    labels: tuple[str, ...]
    changed_lines: int
    head: str
    head_branch: str
    head_repository: str
    base: str
    base_commit: str
    merge: MergeState
    review_decision: str
    created_at: datetime
    updated_at: datetime
    closed_at: datetime | None

    @property
    def repository(self) -> str:
        return "/".join(self.url.split("/")[-4:-2])


class Snapshot(Struct, frozen=True, kw_only=True):
    """Everything a round reads up front. `now` is GitHub's clock; `viewer` is the token's login, if known."""

    pull: PullRequest
    now: datetime
    viewer: str
    checks: tuple[Job, ...] = ()
    runs: tuple[Run, ...] = ()
    comments: tuple[Comment, ...] = ()
    body: str = ""
    default_branch: str = ""
    last_commits: tuple[tuple[str, str], ...] = ()
    reviews: tuple[Review, ...] = ()
    writers_verdicts: tuple[Review, ...] = ()
    asked_to_review: tuple[str, ...] = ()
    """Logins, and teams as `org/team`."""
    has_unnamed_reviewer: bool = False
    """A review is requested from a team that the token may not see."""
    in_merge_queue: bool = False
    queued_by: str = ""
    """Who last added it to the merge queue."""
    removals: tuple[QueueRemoval, ...] = ()
    insiders: tuple[str, ...] = ()
    """The commenters and reviewers whom GitHub shows as an owner, a member or a collaborator."""
    stack_base: str = ""
    """The branch at the bottom of its stack, if it is in one of GitHub's own."""
    base_changed_at: datetime | None = None
    has_threads: bool = False
    first_suite_at: datetime | None = None
    force_pushed_at: datetime | None = None

    def run(self, run_id: int) -> Run | None:
        return next((run for run in self.runs if run.id == run_id), None)


class ScanResult(Struct, frozen=True, kw_only=True):
    """What a sweep's scan reads of one pull request.

    The snapshot has no checks and only the latest comments. `reporters` are the paths of the workflows that have ended,
    plus an empty string if any outside CI has. `weight` estimates the size of a full read.
    """

    snapshot: Snapshot
    green: bool
    reporters: frozenset[str]
    has_older_comments: bool
    weight: int


def is_bot(login: str) -> bool:
    return login.endswith("[bot]")


def is_a_person(viewer: str) -> bool:
    """Whether a token's login is a person's. An App's token may have none."""
    return bool(viewer) and not is_bot(viewer)


def queued_pull(branch: str) -> int | None:
    """Return the number of the pull request that a merge queue's temporary branch tests."""
    found = re.fullmatch(r"(?:refs/heads/)?gh-readonly-queue/.+/pr-(\d{1,9})-\w+", branch)
    return int(found[1]) if found else None
