"""Reads the reruns of a run into the records of the history."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice

from msgspec.structs import replace

from pr_steward.ci.attempts import absent_from, flakes_of, rerun_jobs, without_carried_over
from pr_steward.ci.cancels import cut_off_among
from pr_steward.ci.consequences import is_a_consequence, may_be_a_gate, role_in_its_run
from pr_steward.ci.diff import changed_among
from pr_steward.ci.graph.graph import JobGraph
from pr_steward.ci.job_names import matrix_of, reason_for_a_person
from pr_steward.ci.needs import JobFinding, LatestRuns, RecentFlakes, RunJobs
from pr_steward.ci.reports import with_reports
from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.diagnosis import Role
from pr_steward.domain.evidence import Evidence
from pr_steward.domain.findings import FailedTest, Finding
from pr_steward.domain.history import BranchPull, FailedAttempt, History
from pr_steward.domain.pulls import queued_pull
from pr_steward.pulls.needs import ChangedFiles, PullsOfBranches
from pr_steward.settings.patterns import any_matches
from pr_steward.settings.table import Settings

RECENT = timedelta(days=14)
RUNS_EXAMINED = 5
LOGS_COMPARED = 2
_BRANCHES_PER_QUERY = 25
_PATHS_KEPT = 3
# Other events, such as `workflow_run`, carry the default branch's name also when they test a fork's code.
_EVENTS_OF_A_BRANCH = ("push", "schedule", "workflow_dispatch")
_CLEARED = "neutral"
_CONCLUSIONS = {CheckState.PASSED: "success", CheckState.FAILED: "failure"}


class RerunReader:
    def __init__(self, evidence: Evidence, settings: Settings, *, reads_reports: bool = False) -> None:
        self._evidence = evidence
        self._watched = settings.watch_branches or ()
        self._test_reports = settings.test_reports if reads_reports else ()
        self._pulls: dict[str, tuple[BranchPull, ...]] = {}

    def origin_of(self, run: Run, upcoming: Sequence[Run] = ()) -> BranchPull | None:
        """Return the pull request or watched branch that the run was for. One query serves the `upcoming` runs too."""
        if run.event == "merge_group" and (queued := queued_pull(run.branch)):
            return BranchPull(queued, run.commit, None, None)
        if run.is_of_its_branch and any_matches(self._watched, run.branch):
            return BranchPull(0, "", None, ())
        if run.branch not in self._pulls:
            unknown = dict.fromkeys(each.branch for each in (run, *upcoming) if each.branch not in self._pulls)
            self._pulls |= self._evidence.require(PullsOfBranches(tuple(islice(unknown, _BRANCHES_PER_QUERY))))
        pulls = [pull for pull in self._pulls[run.branch] if pull.fork == run.fork]
        if any(pull.number == 0 for pull in pulls):
            return pulls[-1] if run.event in _EVENTS_OF_A_BRANCH else None
        return next((pull for pull in reversed(pulls) if (pull.closed_at or run.created_at) >= run.created_at), None)

    def reruns_in(self, run: Run) -> list[tuple[Job, Job]]:
        """Return each failed job of the run that was rerun, with its rerun. A gate that only sums up is left out."""
        jobs = self._evidence.require(RunJobs(run))
        cut_off = []
        for attempt in range(1, run.attempt):
            tried = [job for job in without_carried_over(jobs) if job.attempt == attempt]
            if not any(job.failed for job in tried):
                cut_off += cut_off_among(tried, self._evidence, {})
        reruns = rerun_jobs(replace(job, state=CheckState.FAILED) if job in cut_off else job for job in jobs)
        return [pair for pair in reruns if role_in_its_run(pair[0], self._graph(run, pair[0])) is not Role.SUMS_UP]

    def read_rerun(self, run: Run, origin: BranchPull, job: Job, rerun: Job) -> FailedAttempt:
        """Record the job's failures that passed in its rerun, or on a retry within the job."""
        if not (rerun.failed or rerun.state is CheckState.PASSED):
            return self.record_of(run, origin, (), (job, rerun))
        first = self._finding(run, job)
        if self._was_cleared_from_outside(run, job, first):
            return replace(self.record_of(run, origin, (), (job, rerun)), result=_CLEARED)
        flakes = flakes_of(first)
        if rerun.failed:
            flakes = absent_from(self._finding(run, rerun), first, flakes) if first.has_tests else ()
        return self.record_of(run, origin, (*flakes, *(first.tests.retried if first.tests else ())), (job, rerun))

    def _was_cleared_from_outside(self, run: Run, job: Job, finding: Finding) -> bool:
        """Whether the job only waited for a person or for another job, so that its pass is no flake."""
        if reason_for_a_person(job, finding):
            return True
        graph = self._graph(run, job)
        if finding.category != "infra" and may_be_a_gate(finding) and graph.position_of(job).role is Role.WATCHES:
            return True
        others = graph.unsuccessful_siblings(job)
        before = (failure for other in others for failure in self._finding(run, other).failures)
        return is_a_consequence(role_in_its_run(job, graph), finding, before)

    def _graph(self, run: Run, job: Job) -> JobGraph:
        jobs = [other for other in self._evidence.require(RunJobs(run)) if other.attempt == job.attempt]
        return JobGraph([other for other in jobs if other.id != job.id], run.commit, self._evidence, {})

    def record_of(
        self, run: Run, origin: BranchPull, flakes: Sequence[FailedTest], jobs: tuple[Job, Job] | None = None
    ) -> FailedAttempt:
        """Build the record of these flakes. `jobs` are the job and its rerun, which a test report does not name."""
        files = origin.files
        if files is None and flakes:
            files = self._evidence.require(ChangedFiles(origin.number, origin.head))
        attempt = FailedAttempt(
            job_id=0,
            run_id=run.id,
            workflow=run.workflow[:200],
            path=run.path,
            job="",
            url=run.url,
            at=run.updated_at,
            pull=origin.number,
            fork=run.fork,
            author=origin.author if run.fork else "",
            flakes=tuple(replace(flake, paths=flake.paths[:_PATHS_KEPT]) for flake in flakes),
            changed=changed_among(flakes, files or ()),
        )
        if jobs is None:
            return attempt
        job, rerun = jobs
        return replace(
            attempt,
            job_id=job.id,
            job=job.name[:200],
            url=job.url,
            at=job.changed_at,
            minutes=round((rerun.changed_at - rerun.started_at).total_seconds() / 60, 1),
            result="" if rerun.state.pending else _CONCLUSIONS.get(rerun.state, rerun.state.value),
            platform=job.platform,
            rerun_url=rerun.url,
            rerun_ended_at=rerun.finished_at,
        )

    def recent_flakes(self, need: RecentFlakes, history: History, now: datetime) -> tuple[FailedAttempt, ...]:
        listed = self._evidence.require(LatestRuns(need.workflow))
        rerun = (run for run in listed if run.attempt > 1 and not run.state.pending)
        unread = [run for run in rerun if run.id not in history.read_runs and now - run.created_at <= RECENT]
        unread.sort(key=lambda run: bool(run.fork))  # so that forks cannot crowd the others out
        return tuple(islice(self._recoveries(need.job, unread[:RUNS_EXAMINED]), LOGS_COMPARED))

    def _recoveries(self, name: str, runs: Sequence[Run]) -> Iterator[FailedAttempt]:
        """Yield one record for each run in which a leg of this job's matrix passed on a rerun."""
        for run in runs:
            passed = (pair for pair in self.reruns_in(run) if pair[1].state is CheckState.PASSED)
            legs = [pair for pair in passed if matrix_of(pair[0].name) == matrix_of(name)]
            if legs and (origin := self.origin_of(run)):
                closest = min(legs, key=lambda pair: pair[0].name != name)
                yield self.read_rerun(run, origin, *closest)

    def _finding(self, run: Run, job: Job) -> Finding:
        finding = self._evidence.require(JobFinding(job.id))
        return with_reports(finding, job, self._evidence.require(RunJobs(run)), self._test_reports, self._evidence)
