"""Reads the logs of one run's failed jobs, within a budget."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import chain, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.graph.graph import JobGraph
from pr_steward.ci.job_names import matrix_of
from pr_steward.ci.needs import JobFinding, SummaryFinding
from pr_steward.ci.reports import with_reports
from pr_steward.domain.checks import Job
from pr_steward.domain.diagnosis import Diagnosis, GraphPosition
from pr_steward.domain.effects import digest
from pr_steward.domain.evidence import Evidence, LookupFailed, Unavailable, looking_up
from pr_steward.domain.findings import NO_LOG, FailedTest, FailedTests, Finding
from pr_steward.settings.table import Settings

LOGS_PER_RUN = 5
LOGS_PER_MATRIX = 3
TESTS_STORED = 10
_UPLOADED_WITHIN = timedelta(minutes=2)

Diagnoses = Mapping[str, Diagnosis]


class JobLog(Struct, frozen=True):
    """What is known from one job's log, and the diagnosis to go on from.

    With `is_inferred` it was not read, and the finding at most follows from other jobs. `like` is the job whose
    finding it shares, if there is one.
    """

    finding: Finding = Finding()
    diagnosis: Diagnosis = Diagnosis()
    unread: Unavailable | None = None
    is_inferred: bool = False
    like: Job | None = None


def diagnosis_key(job: Job) -> str:
    """A job's id is enough. Other checks can fail again under one id."""
    return str(job.id) if job.run else digest(*job.identity, job.changed_at)


def positions_in(known: Diagnoses) -> dict[int, GraphPosition]:
    return {int(key): each.position for key, each in known.items() if each.position and key.isdecimal()}


class RunEvidence:
    """The evidence about one run's `failed` jobs, or about one outside check."""

    def __init__(
        self,
        failed: Sequence[Job],
        graph: JobGraph,
        lookups: Evidence,
        known: Diagnoses,
        settings: Settings,
        now: datetime,
    ) -> None:
        self.lookups = lookups
        self.graph = graph
        self._known = known
        self._settings = settings
        self._now = now
        self._logs: dict[Job, JobLog] = {}
        if settings.read_logs:
            read = {job: self._read(job) for job in self._sample(failed)}
            self._logs = read | {job: self._inferred(job, read) for job in failed if job not in read}

    def log_of(self, job: Job) -> JobLog:
        return self._logs.get(job) or JobLog(diagnosis=self._diagnosis(job))

    def sharing_a_cause_with(self, job: Job) -> list[Job]:
        fingerprint = self.log_of(job).finding.fingerprint
        alike = (other for other, log in self._logs.items() if fingerprint and log.finding.fingerprint == fingerprint)
        return sorted(alike, key=lambda other: other.label)

    def failures_beside(self, job: Job) -> Iterator[FailedTest]:
        """Yield the failures of the run's other jobs, as far as their logs were read."""
        for other in self._logs.keys() - {job}:
            yield from self.failures_of(other)

    @looking_up("log")
    def failures_of(self, job: Job) -> tuple[FailedTest, ...]:
        """Return all of a job's failures. Where there were too many to store, that takes another read of its log."""
        finding = self.log_of(job).finding
        if finding.has_a_list and not finding.failures:
            finding = self.finding_of(job, self.graph.siblings(job))
            if not finding.failures:
                raise LookupFailed(Unavailable("The log is gone.", missing=True))
        return finding.failures

    def finding_of(self, job: Job, siblings: Sequence[Job]) -> Finding:
        """Read any job's log and test reports, or an outside check's summary. `siblings` are the jobs of its run."""
        if job.run is None:
            return self.lookups.require(SummaryFinding(job.summary))
        finding = self.lookups.require(JobFinding(job.id))
        if finding.kind == NO_LOG and self._now - job.changed_at < _UPLOADED_WITHIN:
            raise LookupFailed(Unavailable("The log has not been uploaded yet.", transient=True))
        return with_reports(finding, job, siblings, self._settings.test_reports, self.lookups)

    def _diagnosis(self, job: Job) -> Diagnosis:
        return self._known.get(diagnosis_key(job)) or Diagnosis()

    def _sample(self, failed: Sequence[Job]) -> Sequence[Job]:
        """Choose the jobs to read: those that were read before, and then some of each matrix in turn."""
        if len(failed) <= LOGS_PER_RUN:
            return failed
        known = [job for job in failed if self._diagnosis(job).finding]
        samples = [_spread(matrix, known) for matrix in _matrices(failed).values()]
        fresh = [job for job in chain(*zip_longest(*samples)) if job]
        return [*known, *fresh[: max(LOGS_PER_RUN - len(known), 0)]]

    def _read(self, job: Job) -> JobLog:
        known = self._diagnosis(job)
        if known.finding and known.finding.tests is not None:
            return JobLog(known.finding, known)
        try:
            finding = self.finding_of(job, self.graph.siblings(job))
        except LookupFailed as failed:
            return JobLog(diagnosis=known, unread=failed.error)
        if job.run is None:
            return JobLog(finding, known)
        return JobLog(finding, Diagnosis(finding=_for_storage(finding)))

    def _inferred(self, job: Job, read: dict[Job, JobLog]) -> JobLog:
        known = self._diagnosis(job)
        legs = [other for other in read if matrix_of(other.name) == matrix_of(job.name)]
        fingerprints = {read[leg].finding.fingerprint for leg in legs}
        if len(legs) > 1 and len(fingerprints) == 1 and "" not in fingerprints:
            return JobLog(read[legs[0]].finding, known, is_inferred=True, like=legs[0])

        # In an outage everything fails, each job in its own words. A rerun shows up any real failure among them.
        samples = [read[other].finding for other in (legs if len(legs) > 1 else read)]
        if all(finding.category == "infra" for finding in samples):
            return JobLog(Finding(category="infra", kind=samples[0].kind), known, is_inferred=True)
        unread = next((log.unread for log in read.values() if log.unread), None)
        return JobLog(diagnosis=known, unread=unread, is_inferred=True)


def _for_storage(finding: Finding) -> Finding:
    tests = replace(finding.tests or FailedTests(), retried=())
    return replace(finding, tests=tests if tests.found <= TESTS_STORED else replace(tests, failed=()))


def _matrices(jobs: Iterable[Job]) -> dict[str, list[Job]]:
    matrices: dict[str, list[Job]] = defaultdict(list)
    for job in jobs:
        matrices[matrix_of(job.name)].append(job)
    return matrices


def _spread(matrix: list[Job], known: list[Job]) -> list[Job]:
    """Pick the first, last and middle job of a matrix to read, since those are the likeliest to differ."""
    unread = [job for job in matrix if job not in known]
    picks = list(dict.fromkeys(unread[index] for index in (0, -1, len(unread) // 2))) if unread else []
    return picks[: max(LOGS_PER_MATRIX - (len(matrix) - len(unread)), 0)]
