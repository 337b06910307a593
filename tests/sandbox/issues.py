"""Issues."""

from dataclasses import dataclass, field
from datetime import datetime

from tests.sandbox.clock import Clock
from tests.sandbox.pulls import PostedComment, Pull


@dataclass(eq=False)
class Reaction:
    id: int
    comment_id: int
    author: str
    content: str
    created_at: datetime


@dataclass(eq=False)
class Issue:
    """An issue with no `created_at` is new. `roles` overrides what GitHub shows: a private member looks like NONE."""

    number: int
    state: str = "open"
    comments: list[PostedComment] = field(default_factory=list)
    title: str = "An issue"
    body: str = ""
    author: str = "octocat"
    state_reason: str = "completed"
    locked: bool = False
    created_at: datetime | None = None
    labels: list[str] = field(default_factory=list)
    assignees: dict[str, datetime] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)
    linked_by_hand: list[Pull] = field(default_factory=list)
    reactions: list[Reaction] = field(default_factory=list)
    closed_at: datetime | None = None
    earlier_bodies: list[str] = field(default_factory=list)

    def close(self, clock: Clock, reason: str = "completed") -> None:
        self.state, self.state_reason, self.closed_at = "closed", reason, clock.now

    def edit(self, body: str) -> None:
        self.earlier_bodies.append(self.body)
        self.body = body

    def comment(self, clock: Clock, author: str, body: str) -> PostedComment:
        self.comments.append(PostedComment(clock.next_id(), author, clock.now, [body]))
        return self.comments[-1]
