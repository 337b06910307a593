"""The look-ups about a pull request, its branch, its reviews and its cards."""

from datetime import datetime

from msgspec import Struct

from pr_steward.ci.needs import JobsByCommit
from pr_steward.domain.cards import CardStatus
from pr_steward.domain.checks import Requirement, Run
from pr_steward.domain.evidence import Need, Unavailable
from pr_steward.domain.fixes import Files, LoggedCommit
from pr_steward.domain.history import BranchPull
from pr_steward.domain.pulls import ChangedFile, PullOutline, Thread


class Requirements(Struct, frozen=True):
    """A branch's required checks. With `unread`, the list may be incomplete."""

    checks: tuple[Requirement, ...] = ()
    unread: Unavailable | None = None


class RequiredChecks(Need[Requirements], frozen=True):
    branch: str


class Push(Struct, frozen=True):
    at: datetime
    by: str


class HeadPush(Need[Push], frozen=True):
    repository: str
    branch: str
    head: str


class PullsOfBranches(Need[dict[str, tuple[BranchPull, ...]]], frozen=True):
    """Each branch's last few pull requests, newest first. The default branch also has one with number 0."""

    branches: tuple[str, ...]


class RunPulls(Need[dict[int, frozenset[int]]], frozen=True):
    """For each run of a commit, the open pull requests that it may have been for. GitHub lists none for a fork."""

    commit: str
    run_ids: tuple[int, ...]


class QueueRuns(Need[tuple[Run, ...]], frozen=True):
    """The merge queue's latest runs, newest first."""


class EarlierCommits(Need[JobsByCommit], frozen=True):
    """The checks of the last few heads of a pull request before this one, newest first."""

    number: int
    head: str


class ChangedFiles(Need[tuple[str, ...]], frozen=True):
    number: int
    head: str


class AddedHosts(Need[dict[str, str]], frozen=True):
    """The hosts that only the added lines of the diff name, each with its file."""

    number: int
    head: str


class FileDiffs(Need[tuple[ChangedFile, ...]], frozen=True):
    """The changed files with their sizes and patches."""

    number: int
    head: str


class Threads(Need[tuple[Thread, ...]], frozen=True):
    number: int


class ThumbsUp(Need[frozenset[str]], frozen=True):
    """The logins of those who gave a review comment that reaction."""

    comment_id: int


class PullCommits(Need[tuple[LoggedCommit, ...]], frozen=True):
    """The pull request's last 100 commits, oldest first."""

    number: int


class FilesAt(Need[Files], frozen=True):
    """The files at these paths in a commit, plus any file that is where one of the paths needs a folder."""

    repository: str
    commit: str
    paths: tuple[str, ...]


class Texts(Need[dict[str, str]], frozen=True):
    """The contents of the text files at these paths of a branch. Missing files are left out."""

    branch: str
    paths: tuple[str, ...]


class CanPush(Need[bool], frozen=True):
    """Whether the token may push to this other repository."""

    repository: str


class OpenPulls(Need[tuple[PullOutline, ...]], frozen=True):
    pass


class Parent(Struct, frozen=True):
    number: int
    url: str


class ParentPull(Need[Parent | None], frozen=True):
    """The open pull request from this branch of the repository itself."""

    branch: str


class PullFate(Struct, frozen=True):
    """Where a pull request goes, and whether it got there. `closed_at` is None while it is open."""

    base: str
    merged: bool
    closed_at: datetime | None


class LastPullOf(Need[PullFate | None], frozen=True):
    """The open pull request from this branch of the repository itself, or else the latest closed one."""

    branch: str


class LatestMerges(Need[dict[str, bool]], frozen=True):
    """Whether each of a pull request's last commits is a merge of its base, newest first."""

    number: int
    head: str


class CardRead(Need[CardStatus], frozen=True):
    """A card's status. `writes` and `waited` only change the cache key, so that a changed card is read again."""

    card: str
    writes: int
    waited: bool


class CanWrite(Need[bool | None], frozen=True):
    login: str


class Writers(Need[frozenset[str]], frozen=True):
    """The logins of everyone with write access. Some tokens may ask about one person but not list them all."""
