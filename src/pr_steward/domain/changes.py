"""A write to one pull request: what is previewed, what a token stands for, and how it ended."""

import hashlib
from typing import Any, Literal

import msgspec
from msgspec import Struct

from pr_steward.domain.errors import StewardError
from pr_steward.domain.work import Results

MAX_TITLE, MAX_BODY = 256, 65_536
TOKEN_LENGTH = 24


class Note(Struct, frozen=True):
    """A message by its id. The wording is in `templates/`."""

    id: str
    facts: dict[str, Any] = {}


class Written(Struct, frozen=True, kw_only=True):
    """A pull request as one read showed it."""

    number: int
    url: str
    state: Literal["open", "closed", "merged"]
    title: str
    body: str
    draft: bool
    head: str
    branch: str
    head_repository: str
    base: str
    author: str
    labels: tuple[str, ...] = ()


class Proposal(Struct, frozen=True, kw_only=True):
    """What `create` sets beside the body. `merge` is a commit of the base to merge in before the push.

    `follows` is the branch's latest pull request that has ended, so that a token cannot open a second one later.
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


class Change(Struct, frozen=True, kw_only=True):
    """All that will be written, and all that must not move until then. `number` is 0 for a new pull request."""

    repository: str
    action: Literal["edit", "open", "update", "recreate"]
    number: int = 0
    head: str
    old_body: str = ""
    body: str
    proposal: Proposal | None = None

    @property
    def token(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:TOKEN_LENGTH]


class Preview(Struct, frozen=True, kw_only=True):
    """`by_model` means that the text cannot be made a second time."""

    change: Change
    pull: Written | None = None
    notes: tuple[Note, ...] = ()
    prerequisites: dict[str, Note] = {}
    by_model: bool = False


class Outcome(Struct, frozen=True, kw_only=True):
    """`kind` is the class of what went wrong. `pull` is the latest read, and `kept` the file of the previous body."""

    result: Literal["preview", "success", "no-op", "blocked", "partial-result"]
    preview: Preview | None = None
    token: str = ""
    change: Change | None = None
    pull: Written | None = None
    url: str = ""
    kind: str = ""
    cause: str = ""
    done: tuple[str, ...] = ()
    kept: str = ""
    notes: tuple[Note, ...] = ()
    checks: Results | None = None

    @property
    def link(self) -> str:
        return self.url or (self.pull.url if self.pull else "")

    @property
    def exit_code(self) -> int:
        not_green = self.checks is not None and self.checks.state in ("failed", "pending")
        return int(not_green or self.result in ("blocked", "partial-result"))


class Blocked(StewardError):
    """A stop, with its class and its way out."""

    def __init__(self, kind: str, message: str, pull: Written | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.pull = pull


class NothingToDo(Exception):
    def __init__(self, why: Note, pull: Written | None = None) -> None:
        super().__init__(why.id)
        self.why = why
        self.pull = pull
