"""Finds which of a job's failures the base branch has too, in any shard or matrix leg."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from msgspec import Struct

from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.evidence import BaseCommits, ChecksAt, Unavailable
from pr_steward.domain.findings import FailedTest, Finding
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures.job_logs import JobLogs, read_finding
from pr_steward.pulls.failures.job_names import matrix_of, may_share_tests

# A test can move to any shard. Another error is in its own job or nowhere, so fewer logs are worth reading for it.
LOGS_FOR_TESTS = 5
LOGS_FOR_A_CAUSE = 2


class BaseJobs(Struct, frozen=True):
    """`failed` may have this job's failures, likeliest first. With `pending`, more may yet fail."""

    failed: list[Job]
    pending: bool
    all_jobs: list[Job]


class OnBase(Struct, frozen=True):
    """`jobs` have the failures with these `keys`. With `unread`, a job that may have more was not read."""

    keys: set[tuple[str, str]]
    jobs: list[Job]
    unread: bool


def failed_jobs(check: Job, finding: Finding, context: DecisionContext) -> BaseJobs | Unavailable:
    """Return the jobs that fail on the base now, or did on the commit that this run was merged with."""
    commits = context.evidence[BaseCommits(context.pull.base)]
    if isinstance(commits, Unavailable):
        return commits
    merged_with, began = context.pull.base_commit, _began(check)
    at_its_base = commits.get(merged_with)
    older = (other for checks in commits.values() for other in _decided(checks) if _began(other) <= began)
    if at_its_base is None and context.diagnosis(check).base != "green" and not any(map(check.is_same_job_as, older)):
        fetched = context.evidence[ChecksAt(merged_with)]
        if isinstance(fetched, Unavailable):
            return fetched
        at_its_base = fetched

    def is_related(other: Job) -> bool:
        is_leg = matrix_of(other.name) == matrix_of(check.name)
        return _same_workflow(check, other) and (is_leg or (finding.has_tests and may_share_tests(check, other)))

    tested = {other.name: other for other in filter(is_related, _decided(at_its_base or ()))}
    newest: list[Job] = []
    for name, results in _results(commits, is_related).items():
        newest.append(results[0])
        if before_it := [result for result in results if _began(result) <= began]:
            tested[name] = before_it[0]
    failed = [job for job in dict.fromkeys((*tested.values(), *newest)) if job.state is CheckState.FAILED]
    failed.sort(key=lambda job: (job.name != check.name, matrix_of(job.name) != matrix_of(check.name)))
    pending = any(other.state.pending and is_related(other) for other in at_its_base or ())
    return BaseJobs(failed, pending, [*(at_its_base or ()), *(job for jobs in commits.values() for job in jobs)])


def shared_failures(
    check: Job, failures: Sequence[FailedTest], base: BaseJobs, logs: JobLogs, context: DecisionContext
) -> OnBase | Unavailable:
    """Read the base's failed jobs until every failure is found there, or the budget of logs is used."""
    has_tests, compared = logs[check].finding.has_tests, logs.compared_with(check)
    wanted, jobs, unread = {failure.key for failure in failures}, [], False
    left = set(wanted)
    for job in sorted(base.failed, key=lambda job: job.id not in compared):
        if not left:
            break
        if job.id not in compared and len(compared) >= (LOGS_FOR_TESTS if has_tests else LOGS_FOR_A_CAUSE):
            unread = unread or has_tests or job.name == check.name
            continue
        compared.add(job.id)
        found = read_finding(job, [other for other in base.all_jobs if other.run == job.run], context)
        if isinstance(found, Unavailable):
            return found
        if shared := left & {failure.key for failure in found.failures}:
            left -= shared
            jobs.append(job)
    return OnBase(wanted - left, jobs, unread and bool(left))


def is_fixed(check: Job, base_job: str, context: DecisionContext) -> bool:
    """Whether the newest results of the base's job that had the failure, and of this job's matrix, all pass."""
    commits = context.evidence[BaseCommits(context.pull.base)]
    if isinstance(commits, Unavailable):
        return False
    matrices = {matrix_of(check.name), matrix_of(base_job)}
    results = _results(commits, lambda other: _same_workflow(check, other) and matrix_of(other.name) in matrices)
    return bool(results) and all(each[0].state is CheckState.PASSED for each in results.values())


def _results(commits: dict[str, tuple[Job, ...]], is_related: Callable[[Job], bool]) -> dict[str, list[Job]]:
    """Map each related job's name to its results on the base's commits, newest first."""
    results = defaultdict(list)
    for checks in commits.values():
        for job in filter(is_related, _decided(checks)):
            results[job.name].append(job)
    return results


def _decided(checks: Iterable[Job]) -> list[Job]:
    """Return each job's last attempt on one commit that passed or failed."""
    decided = (check for check in checks if check.state in (CheckState.PASSED, CheckState.FAILED))
    return list(
        {(_workflow(check), check.name): check for check in sorted(decided, key=lambda check: check.id)}.values()
    )


def _same_workflow(one: Job, other: Job) -> bool:
    """The event is ignored, since the base runs the workflow under another one."""
    return _workflow(one) == _workflow(other)


def _workflow(check: Job) -> tuple[str, str]:
    return (check.app, check.run.path if check.run else "")


def _began(check: Job) -> datetime:
    return check.run.created_at if check.run else check.started_at
