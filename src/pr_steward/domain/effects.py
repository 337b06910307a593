"""The writes that a decision can ask for. Each knows its key and how to find itself on GitHub."""

import hashlib
from datetime import datetime
from typing import ClassVar

from msgspec import Struct

from pr_steward.domain.checks import CheckState
from pr_steward.domain.pulls import Comment, Snapshot


def digest(*parts: object) -> str:
    """A short stand-in for text of any length, so that state stays small."""
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:12]


def same_text(one: str, other: str) -> bool:
    """A browser saves a comment with CRLF, and GitHub trims it."""
    return one.replace("\r\n", "\n").strip() == other.replace("\r\n", "\n").strip()


class _Effect(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    findable: ClassVar[bool] = True
    capped: ClassVar[bool] = True

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Rerun(_Effect, frozen=True, tag="rerun"):
    """Restart the failed and cancelled jobs of one attempt of a workflow run, or just one of them."""

    run_id: int
    run_attempt: int
    job_id: int = 0

    @property
    def key(self) -> str:
        return f"rerun:{self.run_id}:{self.run_attempt}"

    def find(self, snapshot: Snapshot) -> bool:
        run = snapshot.run(self.run_id)
        return run is not None and run.attempt > self.run_attempt


class Rerequest(_Effect, frozen=True, tag="rerequest"):
    """Ask another app to run its check again. `own_check` is true if the token is known to be that app's."""

    check_id: int
    own_check: bool
    failed_at: datetime

    @property
    def key(self) -> str:
        return f"rerequest:{self.check_id}"

    def find(self, snapshot: Snapshot) -> bool:
        # GitHub itself only resets the suite; the app then updates the check run or makes a new one.
        check = next((check for check in snapshot.checks if check.id == self.check_id), None)
        if check is None or check.state is not CheckState.FAILED or not check.suite_finished:
            return True
        if check.changed_at != self.failed_at:
            return True
        return any(other.identity == check.identity and other.id > check.id for other in snapshot.checks)


class Cancel(_Effect, frozen=True, tag="cancel"):
    """Cancel a workflow run that hangs, so that it can be rerun."""

    run_id: int
    run_attempt: int

    @property
    def key(self) -> str:
        return f"cancel:{self.run_id}:{self.run_attempt}"

    def find(self, snapshot: Snapshot) -> bool:
        run = snapshot.run(self.run_id)
        return run is not None and (run.state.finished or run.attempt > self.run_attempt)


class PostComment(_Effect, frozen=True, tag="comment"):
    """Post a rule's body, exactly as written. `after_id` is the newest comment that already had this body."""

    number: int
    body: str
    occasion: str
    author: str
    after_id: int

    @property
    def key(self) -> str:
        return f"comment:{self.occasion}"

    def find(self, snapshot: Snapshot) -> bool:
        return any(map(self.is_posted_as, snapshot.comments))

    def is_posted_as(self, comment: Comment) -> bool:
        by_us = comment.author.casefold() == self.author.casefold() if self.author else comment.ours
        return by_us and comment.id > self.after_id and same_text(comment.body, self.body)


class HandOff(_Effect, frozen=True, tag="handoff"):
    """Give items to the workflow run that is in progress, through its outputs. Nothing on GitHub changes."""

    findable: ClassVar[bool] = False
    capped: ClassVar[bool] = False

    items: str
    run_id: int
    run_attempt: int

    @property
    def key(self) -> str:
        return f"handoff:{self.items}"

    def find(self, snapshot: Snapshot) -> bool:
        return False


Effect = Rerun | Rerequest | Cancel | PostComment | HandOff
