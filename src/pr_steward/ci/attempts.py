"""Reads a run's attempts: which failed jobs were run again, and which of their failures then passed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.findings import FailedTest, Finding
from pr_steward.domain.history import FailedAttempt


def without_carried_over(jobs: Iterable[Job]) -> list[Job]:
    """Drop the copies that a rerun makes of the jobs that it does not restart. They have new ids and the old times."""
    first_attempts: dict[tuple[object, ...], int] = {}
    kept = []
    for job in sorted(jobs, key=lambda job: job.attempt):
        result = (job.name, job.started_at, job.finished_at, job.state)
        if first_attempts.setdefault(result, job.attempt) == job.attempt:
            kept.append(job)
    return kept


def last_attempts(jobs: Sequence[Job], run: Run) -> list[Job]:
    """Return each job's last attempt, as a job of this run."""
    last = {job.name: job.attempt for job in sorted(jobs, key=lambda job: job.attempt)}
    return [replace(job, run=run) for job in jobs if job.attempt == last[job.name]]


def rerun_jobs(jobs: Iterable[Job]) -> Iterator[tuple[Job, Job]]:
    """Yield each failed job with its rerun.

    Among legs of one name, nothing tells which was rerun as which, so the worst result stands for them all.
    """
    ran = [job for job in without_carried_over(jobs) if job.state is not CheckState.SKIPPED]
    by_name = defaultdict(list)
    for job in ran:
        by_name[job.name].append(job)
    for job in (job for job in ran if job.failed):
        if later := [other for other in by_name[job.name] if other.attempt > job.attempt]:
            yield job, min(later, key=lambda other: (other.attempt, other.state is CheckState.PASSED))


def flakes_of(finding: Finding) -> tuple[FailedTest, ...]:
    """Return what to remember of a failure that passed on a rerun. Tests that a fault brought down are not flaky."""
    if finding.category == "infra" or (finding.has_a_list and not finding.has_tests):
        return (FailedTest("", finding.cause, finding.fingerprint, finding.paths),)
    return finding.failures


def absent_from(other: Finding, finding: Finding, failures: Iterable[FailedTest]) -> tuple[FailedTest, ...]:
    """Return the finding's failures whose tests passed in the other attempt.

    Their absence shows that only if its list is complete, and names tests alike. A file that did not load, or a
    worker that crashed, is listed in place of tests that never ran.
    """
    if not (other.tests and finding.tests and other.has_tests and other.complete):
        return ()
    if other.tests.others or other.tests.from_report != finding.tests.from_report:
        return ()
    names = {failure.name_key for failure in other.failures}
    return tuple(failure for failure in failures if failure.id and failure.name_key not in names)


def is_evidence(flakes: Iterable[tuple[FailedAttempt, int]]) -> bool:
    """Whether these flakes of one failure show it to be flaky. One pull request that changed its file does not.

    Each is an attempt and a position in its `flakes`.
    """
    flakes = list(flakes)
    return len({attempt.pull for attempt, _ in flakes}) > 1 or any(at not in attempt.changed for attempt, at in flakes)


def without_lone_forks(attempts: Iterable[FailedAttempt]) -> list[FailedAttempt]:
    """Leave out the flakes that only one stranger has met, since a fork's run can print anything.

    A failure counts once a run of the repository itself has had it, or two people's forks have.
    """
    attempts = list(attempts)
    met_by = defaultdict(set)
    for attempt in attempts:
        for flake in attempt.flakes:
            met_by[flake.key].add((attempt.author, attempt.fork.partition("/")[0]))

    counted = set()
    for key, people in met_by.items():
        authors, owners = map(set, zip(*people, strict=True))
        if "" in owners or (len(authors) > 1 and len(owners) > 1):
            counted.add(key)

    kept = []
    for attempt in attempts:
        positions = [position for position, flake in enumerate(attempt.flakes) if flake.key in counted]
        if not attempt.fork:
            kept.append(attempt)
        elif positions:
            changed = frozenset(new for new, old in enumerate(positions) if old in attempt.changed)
            kept.append(replace(attempt, flakes=tuple(attempt.flakes[old] for old in positions), changed=changed))
    return kept
