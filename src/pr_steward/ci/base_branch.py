"""Finds which of a job's failures the base branch has too, in any shard or matrix leg."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from itertools import chain

from msgspec import Struct

from pr_steward.ci.job_logs import RunEvidence
from pr_steward.ci.job_names import matrix_of, may_share_tests
from pr_steward.ci.needs import BaseCommits, ChecksAt, JobFinding
from pr_steward.ci.verdicts import Change
from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.evidence import Evidence, looking_up
from pr_steward.domain.findings import NO_LOG, FailedTest, Finding
from pr_steward.domain.state import Diagnosis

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

    @property
    def summary(self) -> str:
        if self.unread:
            return "unread"
        return "same" if self.jobs else "other"


@looking_up("base")
def failed_jobs(job: Job, finding: Finding, change: Change, evidence: Evidence, known: Diagnosis) -> BaseJobs:
    """Return the jobs that fail on the base now, or did on the commit that this run was merged with."""
    commits = evidence.require(BaseCommits(change.base))
    began = _began(job)
    at_its_base = commits.get(change.base_commit, ())
    older = (other for jobs in commits.values() for other in _decided(jobs) if _began(other) <= began)
    if change.base_commit not in commits and known.base != "green" and not any(map(job.is_same_job_as, older)):
        at_its_base = evidence.require(ChecksAt(change.base_commit))

    def is_related(other: Job) -> bool:
        is_leg = matrix_of(other.name) == matrix_of(job.name)
        return _same_workflow(job, other) and (is_leg or (finding.has_tests and may_share_tests(job, other)))

    tested = {other.name: other for other in filter(is_related, _decided(at_its_base))}
    newest: list[Job] = []
    for name, results in _results(commits, is_related).items():
        newest.append(results[0])
        if before_it := [result for result in results if _began(result) <= began]:
            tested[name] = before_it[0]
    failed = [other for other in dict.fromkeys((*tested.values(), *newest)) if other.failed]
    failed.sort(key=lambda other: (other.name != job.name, matrix_of(other.name) != matrix_of(job.name)))
    pending = any(other.state.pending and is_related(other) for other in at_its_base)
    return BaseJobs(failed, pending, [*at_its_base, *chain(*commits.values())])


@looking_up("base")
def shared_failures(job: Job, failures: Sequence[FailedTest], base: BaseJobs, evidence: RunEvidence) -> OnBase:
    """Read the base's failed jobs until every failure is found there, or the budget of logs is used."""
    has_tests = evidence.log_of(job).finding.has_tests
    budget = LOGS_FOR_TESTS if has_tests else LOGS_FOR_A_CAUSE
    # The legs of a matrix share the budget, and the logs that were read for each other.
    read = [other for other in base.failed if JobFinding(other.id) in evidence.lookups.answers]
    fresh = [other for other in base.failed if other not in read]
    room = max(budget - len(read), 0)

    wanted = {failure.key for failure in failures}
    left, jobs, unread = set(wanted), [], fresh[room:]
    for other in (*read, *fresh[:room]):
        if not left:
            break
        siblings = [each for each in base.all_jobs if each.run == other.run]
        finding = evidence.finding_of(other, siblings)
        if finding.kind == NO_LOG:
            unread.append(other)
        elif shared := left & {failure.key for failure in finding.failures}:
            left -= shared
            jobs.append(other)
    unread = [other for other in unread if has_tests or other.name == job.name]
    return OnBase(wanted - left, jobs, bool(unread and left))


def is_fixed(job: Job, base_job: str, change: Change, evidence: Evidence) -> bool:
    """Whether the newest results of the base's job that had the failure, and of this job's matrix, all pass."""
    commits = evidence.require(BaseCommits(change.base))
    matrices = {matrix_of(job.name), matrix_of(base_job)}
    results = _results(commits, lambda other: _same_workflow(job, other) and matrix_of(other.name) in matrices)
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
    return (check.app, check.workflow_path)


def _began(check: Job) -> datetime:
    return check.run.created_at if check.run else check.started_at
