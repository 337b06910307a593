"""Finds which of a job's failures the base branch has too, in any shard or matrix leg."""

from collections.abc import Sequence

from msgspec import Struct

from pr_steward.ci.attempts import absent_from
from pr_steward.ci.base_results import BaseResults
from pr_steward.ci.job_logs import RunEvidence
from pr_steward.ci.job_names import matrix_of
from pr_steward.ci.needs import JobFinding
from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.evidence import looking_up
from pr_steward.domain.findings import NO_LOG, FailedTest, Finding

# A test can move to any shard. Another error is in its own job or nowhere, so fewer logs are worth reading for it.
LOGS_FOR_TESTS = 5
LOGS_FOR_A_CAUSE = 2


class OnBase(Struct, frozen=True):
    """`jobs` have the failures with these `keys`. With `unread`, a job that may have more was not read.

    `passed_in` is a job that failed, but whose complete list has none of our tests.
    """

    keys: set[tuple[str, str]]
    jobs: list[Job]
    unread: bool
    passed_in: Job | None = None

    @property
    def summary(self) -> str:
        if self.unread:
            return "unread"
        return "same" if self.jobs else "other"


@looking_up("base")
def shared_failures(job: Job, failures: Sequence[FailedTest], base: BaseResults, evidence: RunEvidence) -> OnBase:
    """Read the base's failed jobs until every failure is found there, or the budget of logs is used."""
    ours = evidence.log_of(job).finding
    budget = LOGS_FOR_TESTS if ours.has_tests else LOGS_FOR_A_CAUSE
    # The legs of a matrix share the budget, and the logs that were read for each other.
    read = [other for other in base.failed if JobFinding(other.id) in evidence.lookups.answers]
    fresh = [other for other in base.failed if other not in read]
    room = max(budget - len(read), 0)

    wanted = {failure.key for failure in failures}
    left, jobs, unread, passed_in = set(wanted), [], fresh[room:], None
    for other in (*read, *fresh[:room]):
        if not left:
            break
        finding = _finding_of(other, base, evidence)
        if finding.kind == NO_LOG:
            unread.append(other)
        elif shared := left & {failure.key for failure in finding.failures}:
            left -= shared
            jobs.append(other)
        elif other == base.own_result and len(absent_from(finding, ours, failures)) == len(failures):
            passed_in = other
    unread = [other for other in unread if ours.has_tests or base.name_of(other) == job.name]
    return OnBase(wanted - left, jobs, bool(unread and left), passed_in)


@looking_up("base")
def failed_twice(on_base: OnBase, base: BaseResults, evidence: RunEvidence) -> set[tuple[str, str]]:
    """Return the shared failures that the base had in two runs in a row, or again in a rerun."""
    keys: set[tuple[str, str]] = set()
    for job in on_base.jobs:
        results = base.by_name.get(base.name_of(job), [])
        place = results.index(job) if job in results else len(results)
        neighbours = [other for other in results[max(place - 1, 0) : place + 2] if other != job and other.failed]
        for other in [job] if job.attempt > 1 else neighbours:
            keys |= {failure.key for failure in _finding_of(other, base, evidence).failures}
    return keys & on_base.keys


def is_fixed(job: Job, base_job: str, base: BaseResults) -> bool:
    """Whether the newest results of the base's job that had the failure, and of this job's matrix, all pass."""
    matrices = {matrix_of(job.name), matrix_of(base_job)}
    newest = [results[0] for name, results in base.by_name.items() if matrix_of(name) in matrices]
    return bool(newest) and all(result.state is CheckState.PASSED for result in newest)


def _finding_of(job: Job, base: BaseResults, evidence: RunEvidence) -> Finding:
    return evidence.finding_of(job, [other for other in base.all_jobs if other.run == job.run])
