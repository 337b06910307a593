"""Reads a run's attempts: which failed jobs were run again, and which of their failures then passed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from pr_steward.domain.evidence import BranchPull, ListedRun, PastJob, without_carried_over
from pr_steward.domain.findings import FailedTest, Finding
from pr_steward.domain.history import FailedAttempt
from pr_steward.pulls.failures.diff import changed_among
from pr_steward.pulls.failures.job_names import has_an_aggregate_name

DEFAULT_BRANCH = BranchPull(0, "", None, ())
# Other events, such as `workflow_run`, carry the default branch's name also when they test a fork's code.
_EVENTS_OF_A_BRANCH = ("push", "schedule", "workflow_dispatch")


def origin_of(run: ListedRun, pulls: Sequence[BranchPull] | None) -> BranchPull | None:
    """Return the pull request that the run was for, or `DEFAULT_BRANCH`. `pulls` are those of its branch."""
    if pulls is None:
        return DEFAULT_BRANCH if run.event in _EVENTS_OF_A_BRANCH else None
    return next((pull for pull in reversed(pulls) if (pull.closed_at or run.created_at) >= run.created_at), None)


def rerun_jobs(jobs: Iterable[PastJob]) -> Iterator[tuple[PastJob, PastJob]]:
    """Yield each failed job with its rerun, except a gate job that only reported another's failure.

    Among legs of one name, nothing tells which was rerun as which, so the worst result stands for them all.
    """
    ran = [job for job in without_carried_over(jobs) if job.conclusion != "skipped"]
    by_name = defaultdict(list)
    for job in ran:
        by_name[job.name].append(job)
    causes = {job.attempt for job in ran if job.failed and not has_an_aggregate_name(job.name)}
    for job in (job for job in ran if job.failed and not (has_an_aggregate_name(job.name) and job.attempt in causes)):
        if later := [other for other in by_name[job.name] if other.attempt > job.attempt]:
            yield job, min(later, key=lambda other: (other.attempt, other.conclusion == "success"))


def flakes_of(finding: Finding) -> tuple[FailedTest, ...]:
    """Return what to remember of a failure that passed on a rerun. Tests that a fault brought down are not flaky."""
    if finding.category == "infra":
        return (FailedTest("", finding.cause, finding.fingerprint),)
    return () if finding.needs_a_person else finding.failures


def absent_from(other: Finding, finding: Finding, failures: Iterable[FailedTest]) -> tuple[FailedTest, ...]:
    """Return the finding's failures whose tests passed in the other attempt.

    Their absence shows that only if its tests ran to their end, and are named alike.
    """
    if not (other.tests and finding.tests and other.has_tests and other.complete) or other.tests.skipped_suites:
        return ()
    # A file that could not be loaded is listed in place of its tests, which never ran.
    loaded = not any(failure.id in failure.paths or not failure.id for failure in other.failures)
    if not loaded or other.tests.from_report != finding.tests.from_report:
        return ()
    names = {failure.name_key for failure in other.failures}
    return tuple(failure for failure in failures if failure.id and failure.name_key not in names)


def failed_attempt(run: ListedRun, pull: int, files: Sequence[str], flakes: Sequence[FailedTest]) -> FailedAttempt:
    """Build the record of a run's flakes, as a test report gives them. `files` are those that `pull` changes."""
    return FailedAttempt(
        job_id=0,
        run_id=run.id,
        workflow=run.workflow[:200],
        path=run.path,
        job="",
        url=run.url,
        at=run.updated_at,
        pull=pull,
        flakes=tuple(replace(flake, paths=()) for flake in flakes),
        changed=changed_among(flakes, files),
    )


def of_job(attempt: FailedAttempt, job: PastJob, rerun: PastJob) -> FailedAttempt:
    """Add the job that failed, and how its rerun went."""
    minutes = (rerun.changed_at - rerun.started_at).total_seconds() / 60
    about = replace(attempt, job_id=job.id, job=job.name[:200], url=job.url, at=job.changed_at)
    return replace(about, minutes=round(minutes, 1), result=rerun.conclusion)


def is_evidence(flakes: Iterable[tuple[FailedAttempt, int]]) -> bool:
    """Whether these flakes of one failure show it to be flaky. One pull request that changed its file does not.

    Each is an attempt and a position in its `flakes`.
    """
    flakes = list(flakes)
    return len({attempt.pull for attempt, _ in flakes}) > 1 or any(at not in attempt.changed for attempt, at in flakes)
