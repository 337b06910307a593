"""What other attempts, other runs and earlier commits say about a job's failures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import islice

from msgspec import Struct

from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.evidence import (
    ChangedFiles,
    EarlierCommits,
    FlakeHistory,
    LatestRuns,
    PastJob,
    PastJobs,
    PullsOfBranches,
    Unavailable,
)
from pr_steward.domain.findings import FailedTest, Finding
from pr_steward.domain.history import HISTORY_VERSION, KEPT_FOR, FailedAttempt, History
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures.attempts import (
    absent_from,
    failed_attempt,
    flakes_of,
    is_evidence,
    of_job,
    origin_of,
    rerun_jobs,
)
from pr_steward.pulls.failures.job_logs import read_finding
from pr_steward.pulls.failures.job_names import matrix_of

RECENT = timedelta(days=14)
RUNS_EXAMINED = 5
LOGS_COMPARED = 2
FLAKES_LINKED = 3


class Flaky(Struct, frozen=True):
    """The keys of the failures that are flaky, and links to the jobs that show it."""

    keys: frozenset[tuple[str, str]] = frozenset()
    links: tuple[str, ...] = ()


def absent_from_another_attempt(
    check: Job, finding: Finding, failures: Sequence[FailedTest], context: DecisionContext
) -> Flaky | Unavailable:
    """Return the failures whose tests passed in an earlier attempt of this job, on this same commit."""
    if check.run is None or check.run.attempt == 1:
        return Flaky()
    jobs = context.evidence[PastJobs(check.run.id, check.run.attempt)]
    if isinstance(jobs, Unavailable):
        return jobs
    # A job that a rerun carried over is listed again, with its old times.
    earlier = [
        job for job in jobs if job.name == check.name and job.id != check.id and job.started_at <= check.started_at
    ]
    earlier.sort(key=lambda job: job.attempt, reverse=True)
    for job in (job for job in earlier if job.conclusion == "success"):
        return Flaky(frozenset(failure.key for failure in failures), (job.url,))
    keys, links = set[tuple[str, str]](), []
    for job in [job for job in earlier if job.conclusion == "failure" and finding.has_tests][:LOGS_COMPARED]:
        then = read_finding(job, _same_attempt(job, jobs), context)
        if isinstance(then, Unavailable):
            return then
        if absent := {failure.key for failure in absent_from(then, finding, failures)} - keys:
            keys |= absent
            links.append(job.url)
    return Flaky(frozenset(keys), tuple(links))


def passed_on_a_rerun(check: Job, failures: Sequence[FailedTest], context: DecisionContext) -> Flaky | Unavailable:
    """Return the failures that lately passed on a rerun of another commit.

    The repository's history is asked first. What is newer than that is looked for in the workflow's latest runs.
    """
    if check.run is None or context.diagnosis(check).recoveries == ():
        return Flaky()
    stored = context.evidence[FlakeHistory()]
    history = stored if isinstance(stored, History) else History(version=HISTORY_VERSION)
    attempts = [attempt for attempt in history.attempts if context.now - attempt.at <= KEPT_FOR]
    known = _known_flakes(check, failures, attempts)
    if len(known.keys) < len({failure.key for failure in failures}):
        for attempt in islice(_unread_recoveries(check, check.run.path, history, context), LOGS_COMPARED):
            if isinstance(attempt, Unavailable):
                return attempt
            attempts.append(attempt)
        known = _known_flakes(check, failures, attempts)
    context.remember(check, recoveries=known.links)
    return known


def _known_flakes(check: Job, failures: Sequence[FailedTest], attempts: Iterable[FailedAttempt]) -> Flaky:
    """A test may have flaked in any job. A cause with no test must have been this job's, in any leg of its matrix."""
    wanted, found = {failure.fingerprint for failure in failures}, defaultdict(list)
    for attempt in attempts:
        is_this_job = check.run and (attempt.path, matrix_of(attempt.job)) == (check.run.path, matrix_of(check.name))
        for position, flake in enumerate(attempt.flakes):
            if flake.fingerprint in wanted and (flake.id or is_this_job):
                found[flake.key].append((attempt, position))
    keys = frozenset(failure.key for failure in failures if is_evidence(found.get(failure.key, ())))
    earlier = sorted({(attempt.at, attempt.url) for key in keys for attempt, _ in found[key]}, reverse=True)
    return Flaky(keys, tuple(url for _, url in earlier[:FLAKES_LINKED]))


def _unread_recoveries(
    check: Job, workflow: str, history: History, context: DecisionContext
) -> Iterator[FailedAttempt | Unavailable]:
    """Yield the failures of this job's matrix that passed on a rerun, in runs that the history has not read."""
    runs = context.evidence[LatestRuns(workflow)]
    if isinstance(runs, Unavailable):
        yield runs
        return
    rerun = (run for run in runs if run.attempt > 1 and run.conclusion and not run.fork)
    unread = [run for run in rerun if run.id not in history.read_runs and context.now - run.created_at <= RECENT]
    for run in unread[:RUNS_EXAMINED]:
        jobs = context.evidence[PastJobs(run.id, run.attempt)]
        if isinstance(jobs, Unavailable):
            yield jobs
            return
        pairs = [pair for pair in rerun_jobs(jobs) if pair[1].conclusion == "success"]
        legs = [pair for pair in pairs if matrix_of(pair[0].name) == matrix_of(check.name)]
        for job, again in sorted(legs, key=lambda pair: pair[0].name != check.name)[:1]:
            if isinstance(then := read_finding(job, _same_attempt(job, jobs), context), Unavailable):
                yield then
            elif isinstance(pulls := context.evidence[PullsOfBranches((run.branch,))], Unavailable):
                yield pulls
            elif origin := origin_of(run, pulls[run.branch]):
                files = (
                    context.evidence[ChangedFiles(origin.number, origin.head)] if origin.files is None else origin.files
                )
                if isinstance(files, Unavailable):
                    yield files
                else:
                    yield of_job(failed_attempt(run, origin.number, files, flakes_of(then)), job, again)


def _same_attempt(job: PastJob, jobs: Iterable[PastJob]) -> list[PastJob]:
    return [other for other in jobs if other.attempt == job.attempt]


def green_earlier(check: Job, context: DecisionContext) -> str | Unavailable:
    """Return the latest earlier commit of the pull request on which this check passed, or an empty string."""
    if (known := context.diagnosis(check).green_on) is not None:
        return known
    commits = context.evidence[EarlierCommits(context.pull.number, context.pull.head)]
    if isinstance(commits, Unavailable):
        return commits
    passed = (
        commit
        for commit, checks in commits.items()
        if any(other.identity == check.identity and other.state is CheckState.PASSED for other in checks)
    )
    context.remember(check, green_on=(commit := next(passed, "")))
    return commit
