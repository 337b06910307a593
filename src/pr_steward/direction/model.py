"""The inputs of the direction check, from GitHub or from a file, and what a reader makes of them."""

import re
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from pr_steward.domain.pulls import OUR_MARKS, PullState

WRITER = "WRITER"  # GitHub showed an outsider, but the repository's permissions say otherwise.
MAINTAINERS = frozenset({"OWNER", "MEMBER", "COLLABORATOR", "MAINTAINER", WRITER})

# Many bots run under a person's kind of account, with a member's role.
_BOT = re.compile(
    r".*(?:\[bot]|[-_.](?:ro)?bot|[-_]automation)|bot(?:[-_].*)?|github-actions|renovate|stale|mergify|codecov|bors"
    r"|(?:dependa|rust|gopher|stale|msft|triage|dosu|flutteractions|llvm|pytorch(?:merge)?)bot|elasticmachine",
    re.IGNORECASE,
)
_COMMAND_OR_REPLY = re.compile(rf"(?im)\A\s*/steward +\w+\s*\Z|^{OUR_MARKS}")


class IssueComment(Struct, frozen=True, kw_only=True):
    author: str
    role: str
    body: str
    at: datetime
    url: str = ""

    @property
    def by_a_person(self) -> bool:
        """Whether a person wrote it.

        Bare commands and our replies do not count, so asking cannot change the verdict.
        """
        return self.role != "BOT" and not _BOT.fullmatch(self.author) and not _COMMAND_OR_REPLY.search(self.body)

    @property
    def by_a_maintainer(self) -> bool:
        return self.role in MAINTAINERS and self.by_a_person


class Assignee(Struct, frozen=True):
    login: str
    since: datetime | None = None


class RelatedPull(Struct, frozen=True, kw_only=True):
    """`repository` is set for one that lives elsewhere. `linked` means that GitHub says it closes the issue.

    `body` is None for one that is known to mention the issue, but whose description was not given.
    """

    number: int
    author: str
    title: str
    body: str | None = ""
    state: PullState = "open"
    repository: str = ""
    url: str = ""
    linked: bool = False

    @property
    def name(self) -> str:
        return f"{self.repository}#{self.number}"


class PolicyFile(Struct, frozen=True):
    """A file that may state a policy. `inherited` ones are the owner's defaults; `text` is None if unreadable."""

    path: str
    text: str | None
    inherited: bool = False


class IssueFacts(Struct, frozen=True, kw_only=True):
    """An issue. `comments` are oldest first. `user` is who wants to do the work. `closed_as` is empty while open."""

    repository: str
    number: int
    title: str
    now: datetime
    body: str = ""
    author: str = ""
    author_role: str = "NONE"
    labels: tuple[str, ...] = ()
    assignees: tuple[Assignee, ...] = ()
    comments: tuple[IssueComment, ...] = ()
    unread_comments: int = 0  # older than `comments`
    pulls: tuple[RelatedPull, ...] = ()
    created_at: datetime | None = None
    updated_at: datetime | None = None
    closed_as: str = ""
    user: str = ""

    def is_the_user(self, login: str) -> bool:
        return login.casefold() == self.user.casefold().removeprefix("@")


class Gathered(NamedTuple):
    """All that a verdict rests on. `notes` say what is missing from it."""

    case: IssueFacts
    policy_files: list[PolicyFile]
    notes: list[str]


class Stance(StrEnum):
    DISPUTES = "disputes"
    UNSURE = "unsure"
    DEFERS = "defers"
    ACCEPTS = "accepts"
    RETRACTS = "retracts"
    NEUTRAL = "neutral"


class Move(StrEnum):
    """What a comment does about who takes the work."""

    CLAIMS = "claims"
    MAY_CLAIM = "may-claim"
    ASKS = "asks"
    REPORTS_PROGRESS = "reports-progress"
    WITHDRAWS = "withdraws"
    GRANTS = "grants"
    ASSIGNS = "assigns"
    RELEASES = "releases"
    NONE = "none"


class CommentReading(Struct, frozen=True):
    """What one comment says, with the quote that supports each finding.

    `unread` quotes what no reader judged. `invites` means that it plainly asks for a pull request.
    """

    stance: Stance = Stance.NEUTRAL
    stance_quote: str = ""
    move: Move = Move.NONE
    move_quote: str = ""
    unread: str = ""
    invites: bool = False


class ThreadReading(Struct, frozen=True, kw_only=True):
    """`comments` follows the order of the issue's comments. `discussion` quotes where the issue calls itself one."""

    comments: tuple[CommentReading, ...]
    opening: CommentReading = CommentReading()
    discussion: str = ""

    def by_people(self, case: IssueFacts) -> list[tuple[IssueComment, CommentReading]]:
        """Pair what people wrote with its reading, oldest first. The issue's body counts if it has a date."""
        pairs = list(zip(case.comments, self.comments, strict=True))
        if case.created_at:
            author = case.author or "the issue's author"
            body = IssueComment(author=author, role=case.author_role, body=case.body, at=case.created_at)
            pairs.insert(0, (body, self.opening))
        return [(comment, reading) for comment, reading in pairs if comment.by_a_person]
