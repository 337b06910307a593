"""The look-ups about runs, jobs and their failures."""

from pr_steward.domain.checks import Artifact, Job, Run
from pr_steward.domain.evidence import Need
from pr_steward.domain.findings import FailedTests, Finding
from pr_steward.domain.history import FailedAttempt
from pr_steward.domain.issues import CommitRange, Issue

JobsByCommit = dict[str, tuple[Job, ...]]


class RunAttempt(Need[Run], frozen=True):
    """A run as it was in one attempt, with who started that and when."""

    run_id: int
    attempt: int


class RunJobs(Need[tuple[Job, ...]], frozen=True):
    """The jobs of every attempt of a run."""

    run: Run


class LatestRuns(Need[tuple[Run, ...]], frozen=True):
    """The workflow's last 100 runs, newest first."""

    workflow: str


class BranchRuns(Need[tuple[Run, ...]], frozen=True):
    """The workflow's last 100 runs on a branch of this name, which may be a fork's, newest first."""

    workflow: str
    branch: str


class WorkflowFiles(Need[dict[str, str]], frozen=True):
    """The texts in `.github/workflows` at a branch or commit, by name. `repository` is given for another one."""

    ref: str
    repository: str = ""


class JobFinding(Need[Finding], frozen=True):
    job_id: int


class SummaryFinding(Need[Finding], frozen=True):
    """The classification of an outside CI's summary, which is all that it shows in place of a log."""

    summary: str


class Annotations(Need[tuple[str, ...]], frozen=True):
    job_id: int
    level: str = "failure"


class RunArtifacts(Need[tuple[Artifact, ...]], frozen=True):
    """A run's unexpired artifacts, of all its attempts, newest first."""

    run_id: int


class ReportedTests(Need[FailedTests], frozen=True):
    """The failing tests in an artifact's JUnit XML files."""

    artifact: Artifact


class ChecksAt(Need[JobsByCommit], frozen=True):
    commits: tuple[str, ...]


class BaseCommits(Need[JobsByCommit], frozen=True):
    """The checks of a branch's last few commits, newest first."""

    branch: str


class ChangedSince(Need[tuple[str, ...]], frozen=True):
    """The paths that changed between an earlier commit and the head. GitHub lists at most 300."""

    commit: str
    head: str


class KnownFlakes(Need[tuple[FailedAttempt, ...]], frozen=True):
    """The attempts in the repository's history that had a flake with one of these fingerprints."""

    fingerprints: tuple[str, ...]


class RecentFlakes(Need[tuple[FailedAttempt, ...]], frozen=True):
    """A few failures of this job's matrix that passed on a rerun, in runs that the history has not read yet."""

    workflow: str
    job: str


class OurIssues(Need[tuple[Issue, ...]], frozen=True):
    """The issues that one of these logins opened and that have a mark of ours, open or closed."""

    authors: tuple[str, ...]


class CommitsBetween(Need[CommitRange], frozen=True):
    base: str
    head: str


class JobResults(Need[dict[int, tuple[Job, ...]]], frozen=True):
    """The jobs on these commits, by run. A job's `summary` holds the retry step's annotations."""

    commits: tuple[str, ...]
