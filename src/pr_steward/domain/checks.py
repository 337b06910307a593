"""Workflow runs, with their jobs and artifacts. Other apps' check runs and commit statuses count as jobs too."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

WORKFLOWS_FOLDER = ".github/workflows"


class CheckState(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    RESTARTING = "restarting"
    AWAITING_PERSON = "awaiting-person"
    PASSED = "passed"
    SKIPPED = "skipped"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def pending(self) -> bool:
        return self in (CheckState.QUEUED, CheckState.RUNNING, CheckState.RESTARTING)

    @property
    def passing(self) -> bool:
        return self in (CheckState.PASSED, CheckState.SKIPPED)

    @property
    def finished(self) -> bool:
        return not self.pending and self is not CheckState.AWAITING_PERSON


# Runs of these events can sit on a pull request's head, but GitHub does not count them among its checks.
EVENTS_OFF_THE_PULL_REQUEST = frozenset(
    [
        "workflow_dispatch",
        "repository_dispatch",
        "schedule",
        "workflow_run",
        "issue_comment",
        "issues",
        "check_run",
        "check_suite",
        "status",
        "release",
        "create",
        "delete",
        "merge_group",
    ]
)


class Run(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A workflow run. A rerun keeps the id and increases `attempt`."""

    id: int
    workflow: str
    path: str
    event: str
    attempt: int
    state: CheckState
    created_at: datetime
    updated_at: datetime
    url: str
    app_id: int | None = None
    branch: str = ""
    """GraphQL leaves it empty for a fork's run, and once the branch is deleted."""

    # Only a run from the REST API has the rest.
    commit: str = ""
    fork: str = ""
    """The repository of its head, if that is a fork."""
    started_at: datetime | None = None
    """When this attempt began."""
    started_by: str = ""
    committed_at: datetime | None = None

    @property
    def failed(self) -> bool:
        return self.state is CheckState.FAILED

    @property
    def file_name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def is_of_its_branch(self) -> bool:
        """Whether it tested its branch. Other events carry the default branch's name whatever they test."""
        return self.event in ("push", "schedule") and not self.fork

    @property
    def lineage(self) -> tuple[str, str]:
        """The workflow file and the event. A newer run with the same pair, on the same branch, replaces this one."""
        return (self.path, self.event)


class JobStep(Struct, frozen=True):
    """A step of a job. One with `continue-on-error` shows as passed."""

    name: str
    state: CheckState
    started_at: datetime | None = None
    finished_at: datetime | None = None

    @property
    def has_begun(self) -> bool:
        return self.state not in (CheckState.QUEUED, CheckState.SKIPPED)


class Job(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A job of a workflow run, another app's check run, or a commit status (which has no app and no id)."""

    name: str
    state: CheckState
    started_at: datetime
    finished_at: datetime | None = None
    id: int = 0
    app: str = ""
    app_id: int | None = None
    run: Run | None = None
    suite_finished: bool = True
    summary: str = ""
    url: str = ""
    was_cut_off: bool = False
    """Whether GitHub itself cancelled it, at its time limit or when its runner was lost."""
    steps: tuple[JobStep, ...] = ()
    """Only a job from the REST API has them, and a platform."""
    platform: str = ""

    @property
    def is_status(self) -> bool:
        return self.id == 0

    @property
    def failed(self) -> bool:
        return self.state is CheckState.FAILED

    @property
    def attempt(self) -> int:
        return self.run.attempt if self.run else 1

    @property
    def workflow_path(self) -> str:
        return self.run.path if self.run else ""

    @property
    def identity(self) -> tuple[str, ...]:
        """A key that stays the same from one attempt of this check to the next. Legs of a matrix may share it."""
        return (self.app, *(self.run.lineage if self.run else ("", "")), self.name)

    def is_same_job_as(self, other: "Job") -> bool:
        """Whether both are the same job of the same workflow, whichever events started them."""
        return (self.app, self.workflow_path, self.name) == (other.app, other.workflow_path, other.name)

    @property
    def label(self) -> str:
        return f"{self.run.workflow} / {self.name}" if self.run else self.name

    @property
    def changed_at(self) -> datetime:
        return self.finished_at or self.started_at


def labels(jobs: Iterable[Job]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(job.label for job in jobs))


def links(jobs: Iterable[Job]) -> dict[str, str]:
    return {job.label: job.url for job in jobs}


def jobs_of(run: Run, jobs: Iterable[Job]) -> list[Job]:
    return [job for job in jobs if job.run and job.run.id == run.id]


class Artifact(Struct, frozen=True):
    id: int
    name: str
    size: int
    run_id: int
    created_at: datetime
    expires_at: datetime | None


class Requirement(Struct, frozen=True):
    """A check that the base branch requires, perhaps from one app only."""

    name: str
    app_id: int | None = None

    def met_by(self, check: Job) -> bool:
        return check.name == self.name and self.accepts(check.app_id)

    def accepts(self, app_id: int | None) -> bool:
        return self.app_id is None or app_id is None or self.app_id == app_id
