"""The values of `create`, `describe` and `link`: the work on a branch, the change to make, and the result.

The fields of `Submission` and `NewPull` are hashed into `--confirm` tokens, so their names and order must not change.
"""

import hashlib
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from pr_steward.domain.errors import StewardError
from pr_steward.domain.notes import Note
from pr_steward.domain.pulls import ChangedFile, PullState

MAX_TITLE, MAX_BODY = 256, 65_536
TOKEN_LENGTH = 24


class IssueReference(Struct, frozen=True):
    """An issue that the work names. `named` means by a branch name or a subject, with no closing keyword."""

    id: str
    relation: Literal["closes", "named", "mentions"]
    title: str = ""


class BranchCommit(Struct, frozen=True):
    """A commit, and its patch for each file. `patches` is empty if its diff was not read."""

    message: str
    patches: dict[str, str] = {}

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0].strip()


class BranchWork(Struct, frozen=True, kw_only=True):
    """What a branch holds. `commits` are oldest first, without merges. `references` are strongest first."""

    branch: str
    commits: Sequence[BranchCommit]
    files: tuple[ChangedFile, ...]
    references: tuple[IssueReference, ...] = ()

    @property
    def messages(self) -> tuple[str, ...]:
        return tuple(commit.message for commit in self.commits)


class LocalCheck(Struct, frozen=True):
    """A run of `check-command`."""

    command: str
    code: int
    output: str = ""
    timed_out: bool = False

    @property
    def passed(self) -> bool:
        return self.code == 0 and not self.timed_out


class CheckResults(Struct, frozen=True, kw_only=True):
    """The names of one commit's checks, by state. `held` ones wait for a person."""

    passed: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    pending: tuple[str, ...] = ()
    held: tuple[str, ...] = ()

    @property
    def state(self) -> str:
        return next(
            (name for name in ("failed", "pending", "held", "passed", "skipped") if getattr(self, name)), "none"
        )


class PullText(Struct, frozen=True, kw_only=True):
    """A pull request's title, description and branches, as read from GitHub."""

    number: int
    url: str
    state: PullState
    title: str
    body: str
    draft: bool
    head: str
    branch: str
    head_repository: str
    base: str
    author: str
    labels: tuple[str, ...] = ()


class NewPull(Struct, frozen=True, kw_only=True):
    """What `create` sets besides the body.

    `merge` is a commit of the base to merge in before the push. `follows` is the number of the branch's latest closed
    pull request, which keeps an old token from opening another one.
    """

    title: str
    draft: bool
    base: str
    branch: str
    head_repository: str
    pushes: bool = True
    merge: str = ""
    label: str = ""
    old_title: str = ""
    old_base: str = ""
    old_head: str = ""
    follows: int = 0


class Submission(Struct, frozen=True, kw_only=True):
    """Everything that will be written, and the values that must still hold then. `number` is 0 for a new one."""

    repository: str
    action: Literal["edit", "open", "update", "recreate"]
    number: int = 0
    head: str
    old_body: str = ""
    body: str
    proposal: NewPull | None = None

    @property
    def token(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:TOKEN_LENGTH]


class Preview(Struct, frozen=True, kw_only=True):
    """A change with the notes to show beside it. With `by_model`, drafting again would give another text."""

    change: Submission
    pull: PullText | None = None
    notes: tuple[Note, ...] = ()
    prerequisites: dict[str, Note] = {}
    by_model: bool = False


class WriteResult(Struct, frozen=True, kw_only=True):
    """How a command ended.

    `kind` is the class of error, `pull` the latest read, and `kept` the file that holds the previous body.
    """

    result: Literal["preview", "success", "no-op", "blocked", "partial-result"]
    preview: Preview | None = None
    token: str = ""
    change: Submission | None = None
    pull: PullText | None = None
    url: str = ""
    kind: str = ""
    cause: str = ""
    done: tuple[str, ...] = ()
    kept: str = ""
    notes: tuple[Note, ...] = ()
    checks: CheckResults | None = None

    @property
    def link(self) -> str:
        return self.url or (self.pull.url if self.pull else "")

    @property
    def exit_code(self) -> int:
        not_green = self.checks is not None and self.checks.state in ("failed", "pending")
        return int(not_green or self.result in ("blocked", "partial-result"))


class Blocked(StewardError):
    """The command cannot go on. `kind` is the class of error, and the message says what to do."""

    def __init__(self, kind: str, message: str, pull: PullText | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.pull = pull


class NothingToDo(Exception):
    def __init__(self, why: Note, pull: PullText | None = None, *further: Note) -> None:
        super().__init__(why.id)
        self.notes = (why, *further)
        self.pull = pull
