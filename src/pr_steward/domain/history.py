"""The repository's history of reruns and flakes. It is a cache, and a new field means a new version."""

from collections.abc import Iterable
from datetime import timedelta

from msgspec import Struct

from pr_steward.domain.findings import FailedTest
from pr_steward.domain.state import Moment

HISTORY_VERSION = 1
KEPT_FOR = timedelta(days=30)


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
    """0 on the default branch."""
    minutes: float = 0
    """How long the rerun took."""
    result: str = ""
    """The rerun's conclusion, once it has ended."""
    flakes: tuple[FailedTest, ...] = ()
    """The failures that then passed. One with no id is the job's cause."""
    changed: frozenset[int] = frozenset()
    """The positions in `flakes` of those whose files the pull request changed."""

    @property
    def passed(self) -> bool:
        return self.result == "success"

    @property
    def label(self) -> str:
        return " / ".join(filter(None, (self.workflow, self.job)))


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

    def with_flakes_like(self, fingerprints: Iterable[str]) -> tuple[FailedAttempt, ...]:
        wanted = set(fingerprints)
        return tuple(each for each in self.attempts if any(flake.fingerprint in wanted for flake in each.flakes))
