"""Chooses which failed jobs' logs to read, within a budget per run."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import chain, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.checks import Job
from pr_steward.domain.effects import digest
from pr_steward.domain.evidence import JobFinding, PastJob, SummaryFinding, Unavailable
from pr_steward.domain.findings import NO_LOG, FailedTest, FailedTests, Finding
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures.job_names import matrix_of
from pr_steward.pulls.failures.reports import with_reports

LOGS_PER_RUN = 5
LOGS_PER_MATRIX = 3
TESTS_STORED = 10
_UPLOADED_WITHIN = timedelta(minutes=2)
_AWAITED_FOR = timedelta(minutes=15)


class JobLog(Struct, frozen=True):
    """What is known from one job's log.

    `assumed` means that it was not read, and the finding is at most inferred from other jobs. `unread` holds the error
    if it was unavailable. `like` is the job whose finding it shares, if it is inferred from just one. With
    `awaited`, the log may still come.
    """

    finding: Finding = Finding()
    assumed: bool = False
    unread: str = ""
    like: Job | None = None
    awaited: bool = False


class JobLogs:
    """The logs of one run's failed jobs, or the summary of one outside check."""

    def __init__(self, failures: list[Job], context: DecisionContext) -> None:
        self._context = context
        self._compared: dict[str, set[int]] = defaultdict(set)
        self._by_check = self._read_sample(failures) if context.settings.read_logs else {}
        for check in failures:
            if context.settings.read_logs and check not in self._by_check:
                self._by_check[check] = self._inferred(check)

    def __getitem__(self, check: Job) -> JobLog:
        return self._by_check.get(check, JobLog())

    def sharing_a_cause_with(self, check: Job) -> list[Job]:
        fingerprint = self[check].finding.fingerprint
        kin = (other for other in self._by_check if fingerprint and self[other].finding.fingerprint == fingerprint)
        return sorted(kin, key=lambda other: other.label)

    def fails_across_its_matrix(self, check: Job) -> bool:
        return sum(matrix_of(other.name) == matrix_of(check.name) for other in self.sharing_a_cause_with(check)) > 1

    def failures(self, check: Job) -> tuple[FailedTest, ...] | Unavailable:
        """Return all of a job's failures. Where there were too many to store, that takes another read of its log."""
        finding = self[check].finding
        if finding.has_tests and not finding.failures:
            found = read_finding(check, self._siblings(check), self._context)
            return found if isinstance(found, Unavailable) else found.failures
        return finding.failures

    def compared_with(self, check: Job) -> set[int]:
        """Return the ids of the base's jobs that were read for this job's matrix. The caller adds to them."""
        return self._compared[matrix_of(check.name)]

    def _siblings(self, check: Job) -> list[Job]:
        return self._context.current_checks.jobs(check.run) if check.run else []

    def _read_sample(self, failures: list[Job]) -> dict[Job, JobLog]:
        if len(failures) <= LOGS_PER_RUN:
            return {check: self._read(check) for check in failures}
        known = [check for check in failures if self._context.diagnosis(check).finding]
        samples = [_spread(matrix, known) for matrix in _matrices(failures).values()]
        fresh = [check for check in chain(*zip_longest(*samples)) if check]
        return {check: self._read(check) for check in (*known, *fresh[: max(LOGS_PER_RUN - len(known), 0)])}

    def _read(self, check: Job) -> JobLog:
        context = self._context
        stored = context.diagnosis(check).finding
        if stored and stored.tests is not None:
            return JobLog(stored)
        found = read_finding(check, self._siblings(check), context)
        if isinstance(found, Unavailable):
            since = context.draft.first_seen(digest("unread", check.id), context.now) if found.transient else None
            return JobLog(unread=found.reason, awaited=since is not None and context.now - since < _AWAITED_FOR)
        may_yet_come = found.kind == NO_LOG and context.now - check.changed_at < _UPLOADED_WITHIN
        if check.run and not may_yet_come:
            # This also drops what version 1 concluded from a single line.
            context.start_diagnosis(check, _for_storage(found))
        return JobLog(found, awaited=bool(check.run) and may_yet_come)

    def _inferred(self, check: Job) -> JobLog:
        read = {other: log for other, log in self._by_check.items() if not log.assumed}
        kin = [log.finding for other, log in read.items() if matrix_of(other.name) == matrix_of(check.name)]
        if len(kin) > 1 and kin[0].fingerprint and len({finding.fingerprint for finding in kin}) == 1:
            like = next(other for other, log in read.items() if log.finding is kin[0])
            return JobLog(kin[0], assumed=True, like=like)
        # In an outage everything fails, each job in its own words. A rerun shows up any real failure among them.
        samples = kin if len(kin) > 1 else [log.finding for log in read.values()]
        if all(finding.category == "infra" for finding in samples):
            return JobLog(Finding(category="infra", kind=samples[0].kind), assumed=True)
        unread = next((log.unread for log in read.values() if log.unread), "")
        return JobLog(assumed=True, unread=unread, awaited=any(log.awaited for log in read.values()))


def read_finding(
    job: Job | PastJob, siblings: Sequence[Job | PastJob], context: DecisionContext
) -> Finding | Unavailable:
    """Read a job's log and its test reports, or an outside check's summary. `siblings` are the jobs of its run."""
    if isinstance(job, Job) and job.run is None:
        return context.evidence[SummaryFinding(job.summary)]
    found = context.evidence[JobFinding(job.id)]
    return found if isinstance(found, Unavailable) else with_reports(found, job, siblings, context)


def _for_storage(finding: Finding) -> Finding:
    tests = finding.tests or FailedTests()
    return replace(finding, tests=tests if tests.found <= TESTS_STORED else replace(tests, failed=()))


def _matrices(checks: Iterable[Job]) -> dict[str, list[Job]]:
    matrices: dict[str, list[Job]] = defaultdict(list)
    for check in checks:
        matrices[matrix_of(check.name)].append(check)
    return matrices


def _spread(matrix: list[Job], known: list[Job]) -> list[Job]:
    """Pick the first, last and middle job of a matrix to read, since those are the likeliest to differ."""
    unread = [check for check in matrix if check not in known]
    picks = list(dict.fromkeys(unread[index] for index in (0, -1, len(unread) // 2))) if unread else []
    return picks[: max(LOGS_PER_MATRIX - (len(matrix) - len(unread)), 0)]
