"""The repository's history of reruns and flakes. It is a cache, and a new field means a new version."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec import Struct, field

from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.effects import digest
from pr_steward.domain.findings import FailedTest, Finding
from pr_steward.domain.issues import Moment

HISTORY_VERSION = 2
KEPT_FOR = timedelta(days=30)


def failure_digest(failure: FailedTest) -> str:
    return digest(*failure.key)


class FailedAttempt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A job's failure that was followed by another try on the same commit: a rerun, or the test runner's own retry."""

    job_id: int
    """0 for what a test report shows, since an artifact does not name its job."""
    run_id: int
    workflow: str
    path: str
    job: str
    url: str
    at: Moment
    pull: int
    """0 on a watched branch."""
    minutes: float = 0
    """How long the rerun took."""
    result: str = ""
    """The rerun's conclusion, once it has ended. `excused` if the retry step let a quarantined failure through."""
    flakes: tuple[FailedTest, ...] = ()
    """The failures that then passed. One with no id is the job's cause."""
    changed: frozenset[int] = frozenset()
    """The positions in `flakes` of those whose files the pull request changed."""
    fork: str = ""
    author: str = ""
    """The author of a pull request from a fork."""
    platform: str = ""
    rerun_url: str = ""
    rerun_ended_at: Moment | None = None

    @property
    def passed(self) -> bool:
        return self.result == "success"

    @property
    def label(self) -> str:
        return " / ".join(filter(None, (self.workflow, self.job)))


class RunRecord(Struct, frozen=True, array_like=True):
    """A run as it was last listed. `passed` are its jobs that have flaked elsewhere and passed here, once counted."""

    path: str
    workflow: str
    event: str
    branch: str
    fork: str
    commit: str
    attempt: int
    state: CheckState
    created_at: Moment
    updated_at: Moment
    committed_at: Moment
    passed: tuple[str, ...] | None = None

    @classmethod
    def of(cls, run: Run) -> "RunRecord":
        times = (run.created_at, run.updated_at, min(run.created_at, run.committed_at or run.created_at))
        return cls(
            run.path, run.workflow[:200], run.event, run.branch, run.fork, run.commit, run.attempt, run.state, *times
        )

    def as_run(self, run_id: int, repository_url: str) -> Run:
        shared = {name: getattr(self, name) for name in self.__struct_fields__ if name != "passed"}
        return Run(id=run_id, url=f"{repository_url}/actions/runs/{run_id}", **shared)


class BranchPull(Struct, frozen=True):
    """A pull request from a branch, with the paths that it changes if they fit on a page. Number 0 stands for none."""

    number: int
    head: str
    closed_at: datetime | None
    files: tuple[str, ...] | None
    base: str = ""
    fork: str = ""
    author: str = ""
    title: str = ""
    draft: bool = False
    labels: tuple[str, ...] = ()
    changed_lines: int = 0


class Readings(Struct, kw_only=True, omit_defaults=True):
    """What a command has read about failed runs, so that it is read once. Only a local file keeps it."""

    under: str = ""
    """A digest of the version and the settings with which the logs were read."""
    jobs: dict[int, list[tuple[int, Job]]] = {}
    """Each run's jobs, with their attempts."""
    findings: dict[int, Finding] = {}
    origins: dict[int, BranchPull | None] = {}
    diffs: dict[str, tuple[str, ...]] = {}
    """The paths that changed between two commits, by `FROM...TO`."""


class History(Struct, kw_only=True, omit_defaults=True):
    version: int
    attempts: list[FailedAttempt] = []
    listed_until: Moment | None = None
    """Runs that were created before this have been listed, apart from those in `gaps`."""
    gaps: list[tuple[Moment, Moment]] = []
    """The stretches of time whose runs are still to be listed, newest first."""
    read_runs: dict[int, tuple[int, Moment]] = {}
    """The last attempt that was read of each run that was rerun, and when the run was created."""
    read_reports: dict[int, Moment] = {}
    may_be_rerun: dict[int, Moment] = {}
    """The runs that had not passed when they were listed, and when they were created."""
    runs: dict[int, RunRecord] = {}
    failed_at: dict[str, Moment] = {}
    """When a job that has flaked last failed with each `failure_digest`, whether or not it was rerun."""
    days: int = KEPT_FOR.days
    """How far it reaches back."""
    readings: Readings = field(default_factory=Readings)

    def with_flakes_like(self, fingerprints: Iterable[str]) -> tuple[FailedAttempt, ...]:
        wanted = set(fingerprints)
        return tuple(each for each in self.attempts if any(flake.fingerprint in wanted for flake in each.flakes))
