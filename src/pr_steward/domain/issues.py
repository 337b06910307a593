"""The issues that we open, and what each remembers about its broken branch or its flaky tests."""

from datetime import datetime
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from pr_steward.domain.findings import FailedTest

BROKEN_BRANCH, FLAKY_TESTS = "broken-branch", "flaky-tests"

Moment = Annotated[datetime, Meta(tz=True)]


class Issue(Struct, frozen=True, kw_only=True):
    number: int
    node_id: str
    url: str
    author: str
    body: str
    labels: tuple[str, ...] = ()
    created_at: datetime
    closed_at: datetime | None = None
    is_not_planned: bool = False

    @property
    def is_open(self) -> bool:
        return self.closed_at is None

    @property
    def is_quarantined(self) -> bool:
        """Only a person sets this label."""
        return any(label.casefold() == "quarantined" for label in self.labels)


class BrokenJob(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A job's latest failure on the branch. It has no name if the run failed before any job did."""

    name: str
    url: str
    run_id: int
    commit: str
    test: str = ""
    other_tests: int = 0
    error: str = ""


class Suspect(Struct, frozen=True, omit_defaults=True):
    """A merged pull request, or a commit that was pushed without one."""

    name: str
    title: str
    url: str
    author: str = ""


class CommitRange(Struct, frozen=True, omit_defaults=True):
    """What came between the last pass and the first failure."""

    commits: int
    url: str = ""
    suspects: tuple[Suspect, ...] = ()


class Break(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="break"):
    """One break of a workflow on a branch. It is fixed once it has no `jobs`."""

    workflow: str
    path: str
    branch: str
    first_run: int
    first_url: str
    since: Moment
    is_nightly: bool = False
    jobs: tuple[BrokenJob, ...] = ()
    seen: tuple[int, int] = (0, 0)
    """The id and attempt of the newest run that has been taken into account."""
    range: CommitRange | None = None
    culprit: str = ""
    fixed_url: str = ""
    reopens: bool = False
    """Whether it takes over the closed issue of the break before it."""

    def without_quotes(self) -> Self:
        return replace(self, jobs=tuple(replace(job, error="") for job in self.jobs))


class Flakiness(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="flakiness"):
    """Failures that flake together, with their figures as of the latest flake."""

    failures: tuple[FailedTest, ...]
    flakes: int
    runs: int
    minutes: int
    last_at: Moment
    jobs: tuple[tuple[str, str], ...]
    """The workflow's path and the name of each job in which they flaked."""
    places: tuple[str, ...]
    failed_url: str
    passed_url: str = ""
    passes: int = 0
    """How many passes in a row closed the issue."""

    def without_quotes(self) -> Self:
        return replace(self, failures=tuple(replace(failure, message="") for failure in self.failures))
