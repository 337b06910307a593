"""Branches, pull requests and comments, with the things that people do to them."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from difflib import SequenceMatcher
from typing import Any

from tests.sandbox.ci import ACTIONS, Commit, CommitStatus, Suite, WorkflowRun
from tests.sandbox.clock import Clock


@dataclass(eq=False)
class PostedComment:
    """A comment. `bodies` holds every revision, oldest first."""

    id: int
    author: str
    created_at: datetime
    bodies: list[str]
    review_id: int | None = None
    pending: bool = False
    minimized: str = ""
    thumbs_up: list[str] = field(default_factory=list)

    @property
    def body(self) -> str:
        return self.bodies[-1]


@dataclass(eq=False)
class ReviewThread:
    id: int
    path: str
    line: int | None
    start_line: int | None = None
    side: str = "RIGHT"
    comments: list[PostedComment] = field(default_factory=list)
    resolved: bool = False

    def follow(self, before: bytes, after: bytes) -> None:
        """Move the thread with its lines after a push, or mark it outdated if they changed."""
        if self.line is None:
            return
        first, last = self.start_line or self.line, self.line
        self.line = None
        for old, new, size in SequenceMatcher(None, before.splitlines(), after.splitlines()).get_matching_blocks():
            if old < first and last <= old + size:
                self.line, self.start_line = last + new - old, self.start_line and first + new - old


@dataclass(eq=False)
class SubmittedReview:
    id: int
    author: str
    state: str
    commit: Commit
    submitted_at: datetime
    body: str = ""


@dataclass(eq=False)
class Branch:
    clock: Clock
    name: str
    pusher: str = "octocat"
    commits: list[Commit] = field(default_factory=list)
    required_by_ruleset: list[str] = field(default_factory=list)
    required_by_protection: list[str] = field(default_factory=list)

    @property
    def head(self) -> Commit:
        return self.commits[-1]

    def push(self, *, force: bool = False) -> Commit:
        sha = hashlib.sha1(str(self.clock.next_id()).encode(), usedforsecurity=False).hexdigest()
        self.commits.append(Commit(sha, self.clock.now, forced=force))
        return self.head

    def ci(
        self,
        results: Mapping[str, str],
        workflow: str = "CI",
        event: str = "pull_request",
        minutes: float = 6,
        **facts: Any,
    ) -> WorkflowRun:
        """Run a workflow on the head, whose jobs have these results `minutes` later."""
        path = f".github/workflows/{workflow.lower().replace(' ', '-')}.yml"
        starters = [(self.pusher, self.clock.now)]
        run = WorkflowRun(
            self.clock,
            self.head.sha,
            ACTIONS,
            workflow=workflow,
            path=path,
            event=event,
            branch=self.name,
            starters=starters,
            **facts,
        )
        run.fork = f"{self.author}/fork" if isinstance(self, Pull) and self.fork else ""
        self.head.suites.append(run)
        run.report(results, minutes)
        return run

    def outside_ci(self, app: str, results: Mapping[str, str], minutes: float = 6) -> Suite:
        self.head.suites.append(suite := Suite(self.clock, self.head.sha, app))
        suite.report(results, minutes)
        return suite

    def set_status(self, context: str, state: str, description: str | None = None) -> None:
        self.head.statuses[context] = CommitStatus(state, description, self.clock.now)


@dataclass(eq=False, kw_only=True)
class Pull(Branch):
    number: int
    base: Branch
    title: str
    author: str
    state: str = "OPEN"
    body: str = ""
    closed_at: datetime | None = None
    closer: Commit | None = None
    """The commit whose closing keyword closed it."""
    merge_commit: Commit | None = None
    in_merge_queue: bool = False
    enqueuings: list[tuple[datetime, str]] = field(default_factory=list)
    removals: list[tuple[datetime, str, Commit | None]] = field(default_factory=list)
    queue_commit: Commit | None = None
    base_changes: list[datetime] = field(default_factory=list)
    stack_base: Branch | None = None
    """The base of its stack, if it is in one of GitHub's own."""
    workflow_token_could_not_merge: bool = False
    reviews: list[SubmittedReview] = field(default_factory=list)
    asked_to_review: list[str] = field(default_factory=list)
    draft: bool = False
    fork: bool = False
    locked: bool = False
    labels: list[str] = field(default_factory=list)
    changed_lines: int = 12
    mergeable: str = "MERGEABLE"
    behind: bool = False
    review_decision: str | None = None
    diff_unavailable: bool = False
    commit_list_lags: bool = False
    files: list[str] = field(default_factory=lambda: ["src/widget.py"])
    patches: dict[str, str] = field(default_factory=dict)
    comments: list[PostedComment] = field(default_factory=list)
    threads: list[ReviewThread] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.created_at = self.updated_at = self.clock.now
        self.pusher = self.author

    def push(self, *, force: bool = False) -> Commit:
        self.updated_at = self.clock.now
        self.base_commit = self.base.head.sha
        return super().push(force=force)

    def comment(self, author: str, body: str) -> PostedComment:
        self.updated_at = self.clock.now
        self.comments.append(PostedComment(self.clock.next_id(), author, self.clock.now, [body]))
        return self.comments[-1]

    def review(self, author: str, state: str = "APPROVED", body: str = "") -> SubmittedReview:
        self.updated_at = self.clock.now
        self.reviews.append(SubmittedReview(self.clock.next_id(), author, state, self.head, self.clock.now, body))
        return self.reviews[-1]

    def leave_merge_queue(self, reason: str) -> None:
        self.in_merge_queue, self.updated_at = False, self.clock.now
        self.removals.append((self.clock.now, reason, self.queue_commit))

    def retarget(self, base: Branch) -> None:
        """Change the base, which starts no workflow."""
        self.base, self.updated_at = base, self.clock.now
        self.base_changes.append(self.clock.now)

    def update_branch(self) -> None:
        """Merge the base in. GitHub keeps the approvals."""
        merge = self.push()
        merge.merges, merge.message = self.base.head.sha, f"Merge branch '{self.base.name}' into {self.name}"

    def close(self, *, merged: bool = False) -> None:
        self.state = "MERGED" if merged else "CLOSED"
        self.closed_at = self.updated_at = self.clock.now

    def review_comment(self, author: str, body: str, thread: ReviewThread | None = None, **place: Any) -> ReviewThread:
        """Add a comment to a new or an existing thread. As on GitHub, it also shows as a review."""
        review = self.review(author, "COMMENTED")
        if thread is None:
            place = {"path": self.files[0], "line": 3, **place}
            self.threads.append(thread := ReviewThread(self.clock.next_id(), **place))
        thread.comments.append(PostedComment(self.clock.next_id(), author, self.clock.now, [body], review.id))
        return thread

    def merge_state(self, viewer: str) -> str:
        if self.mergeable != "MERGEABLE":
            return "DIRTY" if self.mergeable == "CONFLICTING" else "UNKNOWN"
        if self.behind:
            return "BEHIND"
        if self.workflow_token_could_not_merge and viewer == f"{ACTIONS}[bot]":
            return "BLOCKED"
        base = self.stack_base or self.base
        required = base.required_by_ruleset + base.required_by_protection
        if self.review_decision not in (None, "APPROVED") or not all(map(self.head.has_passed, required)):
            return "BLOCKED"
        return "CLEAN" if all(map(self.head.has_passed, self.head.names)) else "UNSTABLE"
