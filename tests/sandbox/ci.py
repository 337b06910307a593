"""Commits and what CI reports on them. Statuses and conclusions are spelled as in the REST API."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from tests.sandbox.clock import Clock

ACTIONS = "github-actions"
APP_IDS = {ACTIONS: 15368}
PASSING = ("success", "neutral", "skipped")
UNFINISHED = ("queued", "in_progress", "waiting")


def app_id(slug: str) -> int:
    return APP_IDS.get(slug) or sum(slug.encode())


def job_log(*lines: str, script: str = "./ci.sh") -> str:
    """The log of a job whose one step printed these lines and failed."""
    step = (f"##[group]Run {script}", script, "##[endgroup]", *lines, "##[error]Process completed with exit code 1.")
    return "".join(f"2026-12-01T09:00:00.0000000Z {line}\n" for line in (*step, "Cleaning up orphan processes"))


class Fails(str):
    """The conclusion `failure`, with what the job printed."""

    log: str

    def __new__(cls, *lines: str, script: str = "./ci.sh") -> "Fails":
        conclusion = super().__new__(cls, "failure")
        conclusion.log = job_log(*lines, script=script)
        return conclusion


@dataclass(frozen=True)
class Step:
    """A step of a job. `outcome` is its result before `continue-on-error` is applied."""

    script: str
    outcome: str = "success"
    prints: tuple[str, ...] = ()
    name: str = ""
    continue_on_error: bool = False

    @property
    def conclusion(self) -> str:
        return "success" if self.continue_on_error and self.outcome == "failure" else self.outcome

    def log(self, at: datetime) -> str:
        endings = {"failure": ["##[error]Process completed with exit code 1."], "success": []}
        ending = endings.get(self.outcome, ["##[error]The operation was canceled."])
        echo = [f"##[group]Run {self.script.splitlines()[0]}", *self.script.splitlines(), "shell: /usr/bin/bash -e {0}"]
        lines = [] if self.outcome == "skipped" else [*echo, "##[endgroup]", *self.prints, *ending]
        return "".join(f"{at:%Y-%m-%dT%H:%M:%S}.0000000Z {line}\n" for line in lines)


class Runs(str):
    """The conclusion of a job with these steps, each of which takes `seconds`."""

    steps: tuple[Step, ...]
    seconds: int

    def __new__(cls, *steps: Step, seconds: int = 5) -> "Runs":
        conclusions = {step.conclusion for step in steps}
        conclusion = super().__new__(cls, next((c for c in ("cancelled", "failure") if c in conclusions), "success"))
        conclusion.steps, conclusion.seconds = steps, seconds
        return conclusion

    def timed(self, start: datetime) -> list[tuple[Step, datetime, datetime]]:
        length = timedelta(seconds=self.seconds)
        return [(step, start + length * n, start + length * (n + 1)) for n, step in enumerate(self.steps)]

    def log(self, start: datetime) -> str:
        end = f"{start:%Y-%m-%dT%H:%M:%S}.0000000Z Cleaning up orphan processes\n"
        return "".join(step.log(began) for step, began, _ in self.timed(start)) + end


@dataclass(eq=False)
class Job:
    """A check run. In a workflow run it is also a job, under the same id. Jobs with other keys may share a name."""

    id: int
    key: str
    name: str
    attempt: int
    status: str = "queued"
    conclusion: str | None = None
    started_at: datetime | None = None
    completed_at: datetime | None = None
    summary: str | None = None
    log: str | None = None
    annotations: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    failed_step: str = "Run tests"
    steps: list[tuple[Step, datetime, datetime]] = field(default_factory=list)


@dataclass(eq=False)
class Suite:
    """One app's check runs on one commit. `history` holds those of every attempt."""

    clock: Clock
    sha: str
    app: str
    history: list[Job] = field(default_factory=list)
    reset: bool = False
    held: str | None = None
    cancelled: bool = False
    attempt: int = 1
    branch: str = ""
    shared_name: str = ""
    """The name of every job, as in a matrix whose `name` uses none of its values."""

    def __post_init__(self) -> None:
        self.id = self.clock.next_id()
        self.created_at = self.updated_at = self.clock.now

    @property
    def jobs(self) -> dict[str, Job]:
        return {job.key: job for job in self.history}

    @property
    def status(self) -> str:
        statuses = {job.status for job in self.jobs.values()}
        if self.held or (statuses == {"completed"} and not self.reset):
            return "completed"
        return "queued" if self.reset or statuses <= {"queued"} else "in_progress"

    @property
    def conclusion(self) -> str | None:
        if self.held or self.status != "completed":
            return self.held
        if self.cancelled:
            return "cancelled"
        conclusions = {"failure" if job.conclusion == "timed_out" else job.conclusion for job in self.jobs.values()}
        return next((worst for worst in ("failure", "cancelled", "action_required") if worst in conclusions), "success")

    def report(self, results: Mapping[str, str], minutes: float = 0) -> None:
        """Set each job's status or conclusion, `minutes` from now. A job that had ended starts a new attempt."""
        jobs = {name: self._open_job(name) for name in results}
        for name, job in jobs.items():
            job.started_at = job.started_at or (self.clock.now if results[name] != "queued" else None)
        self.clock.advance(minutes=minutes)
        for name, result in results.items():
            job = jobs[name]
            job.log = result.log if isinstance(result, Fails) else job_log()
            if isinstance(result, Runs) and job.started_at:
                job.steps, job.log = result.timed(job.started_at), result.log(job.started_at)
            job.status, job.conclusion = (result, None) if result in UNFINISHED else ("completed", result)
            job.completed_at = None if result in UNFINISHED else self.clock.now
        self.reset, self.updated_at = False, self.clock.now

    def _open_job(self, key: str) -> Job:
        known = next((job for job in reversed(self.history) if job.key == key), None)
        if known is None or known.status == "completed":
            self.history.append(known := Job(self.clock.next_id(), key, self.shared_name or key, self.attempt))
        return known


@dataclass(eq=False, kw_only=True)
class WorkflowRun(Suite):
    workflow: str
    path: str
    event: str
    starters: list[tuple[str, datetime]]
    pull_numbers: list[int] = field(default_factory=list)
    fork: str = ""
    title: str = ""
    """What `run-name` gives. REST then shows it as the name too."""
    hidden: bool = False
    """It is missing from the rollup, as a run of Copilot's review is."""
    needs: dict[str, list[str]] = field(default_factory=dict)
    """The jobs that each job needs. A rerun restarts the jobs that depend on a restarted one."""
    past_conclusions: list[str | None] = field(default_factory=list)
    cancel_lands_at: datetime | None = None

    def land_cancel(self) -> None:
        if self.cancel_lands_at and self.cancel_lands_at <= self.clock.now:
            self.cancel_lands_at, self.cancelled = None, True
            self.report({name: "cancelled" for name, job in self.jobs.items() if job.status != "completed"})

    def rerun_failed(self, by: str, only: str | None = None) -> None:
        """Start a new attempt of the failed jobs. Skipped jobs start too, as if they needed a failed one.

        The other jobs are carried over, with new ids, their old times and no annotations.
        """
        again = [name for name, job in self.jobs.items() if job.conclusion not in ("success", "neutral")]
        self.past_conclusions.append(self.conclusion)
        again = [only] if only else again
        for name in again:
            again += [key for key in self.jobs if name in self.needs.get(key, ()) and key not in again]
        self.attempt, self.cancelled, self.held = self.attempt + 1, False, None
        self.starters.append((by, self.clock.now))
        carried = [job for key, job in self.jobs.items() if key not in again]
        self.history += [
            replace(job, id=self.clock.next_id(), attempt=self.attempt, annotations=[], notices=[]) for job in carried
        ]
        self.report(dict.fromkeys(again, "queued"))


@dataclass
class CommitStatus:
    state: str
    description: str | None
    created_at: datetime


@dataclass(eq=False)
class Commit:
    sha: str
    pushed_at: datetime
    forced: bool = False
    message: str = ""
    author: str = "octocat"
    merges: str = ""
    """The second parent of a merge commit."""
    suites: list[Suite] = field(default_factory=list)
    statuses: dict[str, CommitStatus] = field(default_factory=dict)
    files: list[str] | None = None
    """What this commit changes. With None, that is every file of its pull request."""

    def has_passed(self, name: str) -> bool:
        by_suite = ([job.conclusion for job in suite.jobs.values() if job.name == name] for suite in self.shown_suites)
        newest = [*filter(None, by_suite)][-1:] or [[]]
        results = newest[0] + ([self.statuses[name].state] if name in self.statuses else [])
        return bool(results) and all(result in PASSING for result in results)

    @property
    def shown_suites(self) -> list[Suite]:
        return [suite for suite in self.suites if not (isinstance(suite, WorkflowRun) and suite.hidden)]

    @property
    def names(self) -> set[str]:
        return {job.name for suite in self.shown_suites for job in suite.history} | set(self.statuses)
