"""Facts that cost a request, and so are fetched only when a decider asks for them."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

from pr_steward.domain.cards import CardStatus
from pr_steward.domain.checks import Job, Requirement
from pr_steward.domain.findings import FailedTests, Finding
from pr_steward.domain.fixes import Files, LoggedCommit
from pr_steward.domain.history import History
from pr_steward.domain.pulls import ChangedFile, PullOutline, Thread

T = TypeVar("T")


class Unavailable(Struct, frozen=True):
    """The answer to a need that could not be fetched. `missing` is true if the thing was not found.

    `transient` means that a later round is likely to get the answer.
    """

    reason: str
    missing: bool = False
    transient: bool = False


class Need(Struct, Generic[T], frozen=True):
    """A request for evidence whose answer has type T. Each subclass has a row in `engine/lookups.py`."""


class Requirements(Struct, frozen=True):
    """A branch's required checks. `unread` holds the error if the list may be incomplete."""

    checks: tuple[Requirement, ...] = ()
    unread: str = ""


class RequiredChecks(Need[Requirements], frozen=True):
    branch: str


class Push(Struct, frozen=True):
    at: datetime
    by: str


class HeadPush(Need[Push], frozen=True):
    repository: str
    branch: str
    head: str


class Attempt(Struct, frozen=True):
    started_by: str
    started_at: datetime
    conclusion: str


class RunAttempt(Need[Attempt], frozen=True):
    run_id: int
    attempt: int


class PastJob(Struct, frozen=True):
    id: int
    name: str
    attempt: int
    conclusion: str
    url: str
    run_id: int
    started_at: datetime
    finished_at: datetime | None

    @property
    def changed_at(self) -> datetime:
        return self.finished_at or self.started_at

    @property
    def failed(self) -> bool:
        return self.conclusion in ("failure", "timed_out")


def without_carried_over(jobs: Iterable[PastJob]) -> list[PastJob]:
    """Drop the copies that a rerun makes of the jobs that it does not restart. They have new ids and the old times."""
    first: dict[tuple[object, ...], int] = {}
    return [
        job
        for job in sorted(jobs, key=lambda job: job.attempt)
        if first.setdefault((job.name, job.started_at, job.finished_at, job.conclusion), job.attempt) == job.attempt
    ]


class PastJobs(Need[tuple[PastJob, ...]], frozen=True):
    """The jobs of every attempt of a run, up to this one."""

    run_id: int
    attempt: int


class ListedRun(Struct, frozen=True, kw_only=True):
    """A workflow run of any commit. `conclusion` is empty until it ends, and `fork` unless its head is in one."""

    id: int
    workflow: str
    path: str
    event: str
    commit: str
    branch: str
    fork: str
    attempt: int
    conclusion: str
    url: str
    created_at: datetime
    started_at: datetime
    """When its last attempt began."""
    updated_at: datetime

    @property
    def failed(self) -> bool:
        return self.conclusion in ("failure", "timed_out", "startup_failure")


class LatestRuns(Need[tuple[ListedRun, ...]], frozen=True):
    """The workflow's last 100 runs, newest first."""

    workflow: str


class BranchPull(Struct, frozen=True):
    """A pull request from a branch of the repository itself, with the paths that it changes if they fit on a page."""

    number: int
    head: str
    closed_at: datetime | None
    files: tuple[str, ...] | None


class PullsOfBranches(Need[dict[str, tuple[BranchPull, ...] | None]], frozen=True):
    """Each branch's last few pull requests, newest first. The default branch has None."""

    branches: tuple[str, ...]


class FlakeHistory(Need[History], frozen=True):
    pass


class RunPulls(Need[dict[int, frozenset[int]]], frozen=True):
    """For each run of a commit, the open pull requests that it may have been for. GitHub lists none for a fork."""

    commit: str


class QueueRuns(Need[tuple[ListedRun, ...]], frozen=True):
    """The merge queue's latest runs, newest first."""


class JobFinding(Need[Finding], frozen=True):
    job_id: int


class SummaryFinding(Need[Finding], frozen=True):
    """The classification of an outside CI's summary, which is all that it shows in place of a log."""

    summary: str


class Annotations(Need[tuple[str, ...]], frozen=True):
    job_id: int


class Artifact(Struct, frozen=True):
    id: int
    name: str
    size: int
    run_id: int
    created_at: datetime
    expires_at: datetime | None


class RunArtifacts(Need[tuple[Artifact, ...]], frozen=True):
    """A run's unexpired artifacts, of all its attempts, newest first."""

    run_id: int


class ReportedTests(Need[FailedTests], frozen=True):
    """The failing tests in an artifact's JUnit XML files."""

    artifact: Artifact


class ChecksAt(Need[tuple[Job, ...]], frozen=True):
    commit: str


class BaseCommits(Need[dict[str, tuple[Job, ...]]], frozen=True):
    """The checks of a branch's last few commits, newest first."""

    branch: str


class EarlierCommits(Need[dict[str, tuple[Job, ...]]], frozen=True):
    """The checks of the last few heads of a pull request before this one, newest first."""

    number: int
    head: str


class ChangedFiles(Need[tuple[str, ...]], frozen=True):
    number: int
    head: str


class FileDiffs(Need[tuple[ChangedFile, ...]], frozen=True):
    """The changed files with their sizes and patches."""

    number: int
    head: str


class ChangedSince(Need[tuple[str, ...]], frozen=True):
    """The paths that changed between an earlier commit and the head. GitHub lists at most 300."""

    commit: str
    head: str


class WorkflowFiles(Need[dict[str, str]], frozen=True):
    branch: str


class Threads(Need[tuple[Thread, ...]], frozen=True):
    number: int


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


class CanWrite(Need[bool], frozen=True):
    login: str


class Writers(Need[frozenset[str]], frozen=True):
    """The logins of everyone with write access. Some tokens may ask about one person but not list them all."""


class EvidenceNeeded(Exception):
    """Raised inside a decider when a need has no answer yet. `decide` returns the need to the engine."""

    def __init__(self, need: Need[Any]) -> None:
        self.need = need


class Evidence(Struct, frozen=True):
    """The answers fetched so far. Once it is `closed`, a need with no answer is `Unavailable`."""

    answers: Mapping[Need[Any], object] = {}
    closed: bool = False

    def __getitem__(self, need: Need[T]) -> T | Unavailable:
        if need in self.answers:
            return cast("T | Unavailable", self.answers[need])
        if self.closed:
            return Unavailable("this round has used up its look-ups", transient=True)
        raise EvidenceNeeded(need)
