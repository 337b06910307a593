"""Holds a rerun back while the same fault fails other runs of the workflow, and nothing passes."""

from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci import hosts
from pr_steward.ci.attempts import without_carried_over
from pr_steward.ci.job_names import matrix_of
from pr_steward.ci.needs import JobFinding, LatestRuns, RunJobs
from pr_steward.ci.respond import RerunPolicy
from pr_steward.ci.verdicts import Change
from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.diagnosis import Diagnosis, Outage
from pr_steward.domain.evidence import Evidence, LookupFailed, looking_up
from pr_steward.domain.findings import Finding

LONGEST_HOLD = timedelta(hours=3)
_JUST_BEFORE = timedelta(minutes=30)
_PROBE_AFTER = timedelta(minutes=30)
_OTHER_BRANCHES_NEEDED = 2
_RUNS_EXAMINED = 4


class Hold(Struct, frozen=True):
    """An outage that holds a job's rerun. With `probe`, the rerun goes ahead to find out whether it is over."""

    outage: Outage
    until: datetime
    probe: bool = False


@looking_up("outage")
def hold_on(job: Job, known: Diagnosis, change: Change, policy: RerunPolicy, evidence: Evidence) -> Hold | None:
    """Return the hold, or None if the job is to be rerun."""
    until = job.changed_at + LONGEST_HOLD
    if job.run is None or known.finding is None or change.as_of >= until:
        return None
    try:
        listed = evidence.require(LatestRuns(job.run.path))
        search = _OutageSearch(job, known.finding, listed, change, evidence)
        outage = search.outage_that_goes_on(known.outage)
        if outage is None:
            return None
        # Other rounds cannot see the rerun of a run that is not listed, so each of them would probe.
        is_listed = any(run.id == job.run.id for run in listed)
        may_probe = policy.may_probe and (is_listed or policy.may_probe_unlisted)
        return Hold(outage, until, probe=may_probe and change.as_of - search.last_tried() >= _PROBE_AFTER)
    except LookupFailed as failed:
        if known.outage is None:
            # Even a refusal is waited for, since the hold has an end.
            raise LookupFailed(replace(failed.error, transient=True)) from None
        return Hold(known.outage, until)


class _OutageSearch:
    """Searches the workflow's other runs that changed since shortly before the job failed."""

    def __init__(self, job: Job, finding: Finding, listed: tuple[Run, ...], change: Change, evidence: Evidence) -> None:
        self._job = job
        self._finding = finding
        self._change = change
        self._evidence = evidence
        self._since = job.changed_at - _JUST_BEFORE
        others = (run for run in listed if job.run and run.id != job.run.id and run.updated_at >= self._since)
        self._others = sorted(others, key=lambda run: run.updated_at, reverse=True)

    def outage_that_goes_on(self, known: Outage | None) -> Outage | None:
        outage = known or self._outage_since(self._since)
        passed_at = self._pass_after(outage.failed_at) if outage else None
        if passed_at is None:
            return outage
        if passed_at > self._job.changed_at:
            return None
        # A slow job that got through before the outage began may end in the midst of it.
        outage = self._outage_since(passed_at)
        return None if outage is None or self._pass_after(outage.failed_at) else outage

    def last_tried(self) -> datetime:
        """Return when a rerun, or a new run of this job, last showed whether the outage goes on."""
        now = self._change.as_of
        reruns = [now if run.state.pending else run.updated_at for run in self._others if run.attempt > 1]
        failed = [run for run in self._others if run.failed][:2]
        failures = [leg.changed_at for run in failed for leg in self._legs(run) if leg.failed]
        return max([self._job.changed_at, *reruns, *failures])

    def _outage_since(self, since: datetime) -> Outage | None:
        runs = [run for run in self._others if run.updated_at >= since]
        of_base = [run for run in runs if not run.fork and run.branch == self._change.base]
        of_others = [run for run in runs if run not in of_base]
        return self._on_the_base(of_base, since) or self._on_branches(of_others, since)

    def _on_the_base(self, runs: list[Run], since: datetime) -> Outage | None:
        last_failed = [run for run in runs if run.failed][:1]
        last_running = [run for run in runs if run.state.pending][:1]
        for run in (*last_failed, *last_running):
            if found := self._same_fault_in(run, since):
                return Outage((found.url,), found.changed_at, on_base=True)
        return None

    def _on_branches(self, runs: list[Run], since: datetime) -> Outage | None:
        troubled = (run for run in reversed(runs) if run.failed or (run.attempt > 1 and run.state.pending))
        by_branch = {(run.fork, run.branch): run for run in troubled}
        by_branch.pop((self._change.fork, self._change.branch), None)
        left = sorted(by_branch.values(), key=lambda run: run.updated_at, reverse=True)[:_RUNS_EXAMINED]
        failures: list[Job] = []
        while len(failures) + len(left) >= _OTHER_BRANCHES_NEEDED:
            if len(failures) == _OTHER_BRANCHES_NEEDED:
                return Outage(tuple(job.url for job in failures), min(job.changed_at for job in failures))
            if found := self._same_fault_in(left.pop(0), since):
                failures.append(found)
        return None

    def _same_fault_in(self, run: Run, since: datetime) -> Job | None:
        """Return a job that has just failed from this fault. A registry's error names another package in each job."""
        failed = [job for job in self._jobs(run) if job.failed and job.changed_at >= since]
        if not failed:
            return None
        likeliest = min(failed, key=lambda job: (job.name != self._job.name, not self._is_a_leg(job), -job.attempt))
        ours, theirs = self._finding, self._evidence.require(JobFinding(likeliest.id))
        shares_a_host = not set(hosts.named_in(ours.cause)).isdisjoint(hosts.named_in(theirs.cause))
        is_the_same = theirs.category == "infra" and (shares_a_host or theirs.fingerprint == ours.fingerprint)
        return likeliest if is_the_same else None

    def _pass_after(self, moment: datetime) -> datetime | None:
        """Return when this job passed anywhere after the moment, also in a run that failed or goes on."""
        runs = [run for run in self._others if run.updated_at > moment]
        passed = [run for run in runs if run.state is CheckState.PASSED]
        failed = [run for run in runs if run.failed]
        running = [run for run in runs if run.state.pending]
        for run in (*passed[:_RUNS_EXAMINED], *failed[:2], *running[-1:]):
            legs = self._legs(run)
            if legs and all(leg.state is CheckState.PASSED and leg.changed_at > moment for leg in legs):
                return max(leg.changed_at for leg in legs)
        return None

    def _legs(self, run: Run) -> list[Job]:
        """Return the run's latest job of this name, or else the other legs of its matrix."""
        ran = (job for job in self._jobs(run) if job.state is not CheckState.SKIPPED)
        legs = {job.name: job for job in ran if self._is_a_leg(job)}
        return [legs[self._job.name]] if self._job.name in legs else list(legs.values())

    def _jobs(self, run: Run) -> list[Job]:
        return without_carried_over(self._evidence.require(RunJobs(run)))

    def _is_a_leg(self, other: Job) -> bool:
        return matrix_of(other.name) == matrix_of(self._job.name)
