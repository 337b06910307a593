"""What other attempts, other runs and earlier commits say about a job's failures."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec import Struct

from pr_steward.ci.attempts import absent_from, flakes_of, is_evidence, without_lone_forks
from pr_steward.ci.job_logs import RunEvidence
from pr_steward.ci.job_names import matrix_of
from pr_steward.ci.needs import KnownFlakes, LatestRuns, RecentFlakes, RunJobs
from pr_steward.ci.verdicts import Change
from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.evidence import Evidence, looking_up
from pr_steward.domain.findings import FailedTest, Finding
from pr_steward.domain.history import KEPT_FOR, FailedAttempt

ATTEMPTS_COMPARED = 2
FLAKES_LINKED = 3


class Flaky(Struct, frozen=True):
    """The keys of the failures that are flaky, and links to the jobs that show it."""

    keys: frozenset[tuple[str, str]] = frozenset()
    links: tuple[str, ...] = ()

    def __or__(self, other: "Flaky") -> "Flaky":
        return Flaky(self.keys | other.keys, tuple(dict.fromkeys((*self.links, *other.links))))


@looking_up("history")
def passed_in_another_attempt(
    job: Job, finding: Finding, failures: Sequence[FailedTest], evidence: RunEvidence
) -> Flaky:
    """Return the failures whose tests passed in an earlier attempt of this job, on this same commit."""
    if job.run is None or job.attempt == 1:
        return Flaky()
    jobs = evidence.lookups.require(RunJobs(job.run))
    # A job that a rerun carried over is listed again, with its old times.
    earlier = [
        each for each in jobs if each.name == job.name and each.id != job.id and each.started_at <= job.started_at
    ]
    earlier.sort(key=lambda each: each.attempt, reverse=True)
    for other in earlier:
        if other.state is CheckState.PASSED:
            return Flaky(frozenset(failure.key for failure in failures), (other.url,))

    keys: set[tuple[str, str]] = set()
    links = []
    failed = [other for other in earlier if other.failed and finding.has_tests]
    for other in failed[:ATTEMPTS_COMPARED]:
        absent = {failure.key for failure in absent_from(evidence.finding_of(other, jobs), finding, failures)}
        if absent - keys:
            keys |= absent
            links.append(other.url)
    return Flaky(frozenset(keys), tuple(links))


@looking_up("history")
def passed_on_a_rerun(
    job: Job, finding: Finding, failures: Sequence[FailedTest], now: datetime, evidence: Evidence
) -> Flaky:
    """Return the failures that lately passed on a rerun of another commit. A tool's diagnostics count as one."""
    if finding.has_tests or not finding.has_a_list:
        return _passed_on_a_rerun(job, failures, now, evidence)
    whole = _passed_on_a_rerun(job, flakes_of(finding), now, evidence)
    return Flaky(frozenset(failure.key for failure in failures), whole.links) if whole.keys else Flaky()


def _passed_on_a_rerun(job: Job, failures: Sequence[FailedTest], now: datetime, evidence: Evidence) -> Flaky:
    """The repository's history is asked first. What is newer than that is looked for in the workflow's latest runs."""
    if job.run is None:
        return Flaky()
    fingerprints = tuple(sorted({failure.fingerprint for failure in failures}))
    attempts = [attempt for attempt in evidence.require(KnownFlakes(fingerprints)) if now - attempt.at <= KEPT_FOR]
    known = _known_flakes(job, failures, attempts)
    if all(failure.key in known.keys for failure in failures):
        return known
    return _known_flakes(job, failures, [*attempts, *evidence.require(RecentFlakes(job.run.path, job.name))])


def _known_flakes(job: Job, failures: Sequence[FailedTest], attempts: Iterable[FailedAttempt]) -> Flaky:
    """A test may have flaked in any job. A cause with no test must have been this job's, in any leg of its matrix."""
    found = defaultdict(list)
    for attempt in without_lone_forks(attempts):
        is_this_job = attempt.path == job.workflow_path and matrix_of(attempt.job) == matrix_of(job.name)
        for position, flake in enumerate(attempt.flakes):
            if flake.id or is_this_job:
                found[flake.key].append((attempt, position))
    keys = frozenset(failure.key for failure in failures if is_evidence(found[failure.key]))
    earlier = sorted({(attempt.at, attempt.url) for key in keys for attempt, _ in found[key]}, reverse=True)
    return Flaky(keys, tuple(url for _, url in earlier[:FLAKES_LINKED]))


@looking_up("history")
def has_recent_reruns(job: Job, evidence: Evidence) -> bool:
    """Whether one of the workflow's latest runs was rerun. That costs one request, and the history several."""
    return job.run is not None and any(run.attempt > 1 for run in evidence.require(LatestRuns(job.run.path)))


@looking_up("history")
def green_earlier(job: Job, change: Change, evidence: Evidence) -> str:
    """Return the latest earlier head of the change on which this job passed, or an empty string."""
    commits = evidence.require(change.earlier_heads) if change.earlier_heads else {}
    for commit, jobs in commits.items():
        if any(other.identity == job.identity and other.state is CheckState.PASSED for other in jobs):
            return commit
    return ""
