"""The record of one tracked pull request, from a state file or from GitHub."""

from collections import Counter
from datetime import datetime
from enum import StrEnum
from typing import Any

from msgspec import Struct

from pr_steward.domain.decisions import Decision
from pr_steward.domain.state import Entry

SEVERITIES = ("issue", "suggestion", "nitpick", "question", "praise")
OTHER = "other"


class ReviewStatus(StrEnum):
    PENDING_REVIEW = "pending_review"
    REVIEWING = "reviewing"
    REVIEWED = "reviewed"
    CHANGES_PUSHED = "changes_pushed"
    ERROR = "error"
    SKIPPED = "skipped"
    CLOSED = "closed"
    MERGED = "merged"

    @property
    def terminal(self) -> bool:
        return self in (ReviewStatus.CLOSED, ReviewStatus.MERGED)


class Anomaly(Struct, frozen=True):
    """Something wrong, as an id and facts. `pr` names the repository if it concerns no single pull request."""

    pr: str
    id: str
    facts: dict[str, Any] = {}


class PastReview(Struct, frozen=True, kw_only=True):
    """One review. `findings` holds the severity of each of its findings."""

    commit: str
    at: datetime | None
    verdict: str
    posted: bool | None
    findings: tuple[str, ...] = ()
    author: str = ""
    comment_id: str = ""
    review_id: str = ""


class LastError(Struct, frozen=True, kw_only=True):
    """`kind` is a review service's own: `transient`, or `permanent` for an error that it does not try again."""

    phase: str = ""
    message: str = ""
    commit: str = ""
    at: datetime | None = None
    kind: str = ""


class Skip(Struct, frozen=True):
    reason: str
    lines: int | None = None
    commit: str = ""


class Tracking(Struct, frozen=True):
    """The comment or review that a service posted, and when it last saw that it was still there."""

    id: str = ""
    verified_at: datetime | None = None

    @property
    def cleared(self) -> bool:
        return self.verified_at is not None and not self.id


class Wait(Struct, frozen=True):
    """What a pull request waits for.

    `decision` says it if there is one. Otherwise `what` does: review, reviewer, author, approval, merge or idle.
    """

    what: str
    since: datetime | None
    decision: Decision | None = None


class LiveDetails(Struct, frozen=True, kw_only=True):
    """The details that a state file does not have."""

    url: str
    ledger: tuple[Entry, ...] = ()
    decisions: tuple[Decision, ...] = ()
    wait: Wait | None = None


class Record(Struct, frozen=True, kw_only=True):
    """One pull request. `status` is None for an entry too broken to have one, and unknown fields are empty."""

    name: str
    status: ReviewStatus | None
    repository: str = ""
    number: int | None = None
    title: str = ""
    draft: bool | None = None
    head: str = ""
    base: str = ""
    reviews: tuple[PastReview, ...] = ()
    reviewed_commit: str = ""
    reviewed_at: datetime | None = None
    skip: Skip | None = None
    error: LastError | None = None
    errors_in_a_row: int = 0
    stuck: bool = False
    comment: Tracking = Tracking()
    review: Tracking = Tracking()
    first_seen_at: datetime | None = None
    pushed_at: datetime | None = None
    updated_at: datetime | None = None
    closed_at: datetime | None = None
    anomalies: tuple[Anomaly, ...] = ()
    live: LiveDetails | None = None

    @property
    def active(self) -> bool:
        return self.status is not None and not self.status.terminal

    @property
    def failing(self) -> bool:
        """Whether it has an unresolved error.

        For a live record that includes closed ones, whose cards may be pending.
        """
        unresolved = self.error is not None and self.errors_in_a_row > 0
        is_open = self.active or self.live is not None
        return self.stuck or self.status is ReviewStatus.ERROR or (unresolved and is_open)

    @property
    def findings(self) -> Counter[str]:
        return Counter(severity for review in self.reviews for severity in review.findings)
