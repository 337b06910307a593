"""Reads the flakes of runs into a history, within a budget of requests."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from pr_steward import __version__
from pr_steward.ci.graph.workflow_file import with_their_names
from pr_steward.ci.needs import Annotations, ChangedSince, JobFinding, RunJobs, WorkflowFiles
from pr_steward.connection import Connection
from pr_steward.domain.checks import Artifact, CheckState, Job, JobStep, Run
from pr_steward.domain.effects import digest
from pr_steward.domain.errors import Forbidden, NoAnswer, NotFound
from pr_steward.domain.evidence import Evidence, Need, Unavailable
from pr_steward.domain.findings import FailedTest
from pr_steward.domain.history import BranchPull, History, Readings
from pr_steward.flakes.reruns import RerunReader
from pr_steward.github import fetchers
from pr_steward.github.actions import artifacts, runs
from pr_steward.github.actions.job_logs import read_job

log = logging.getLogger(__name__)

LOGS_PER_RUN = 10
_RUNS_PASSED_OVER = 3


class RunReader:
    """`make_room` is called before each step of a few requests, and raises if the budget has none left."""

    def __init__(
        self, connection: Connection, history: History, make_room: Callable[[], None], *, keeps_readings: bool
    ) -> None:
        self.passed_over: dict[int, NoAnswer] = {}
        self.evidence = Evidence(self.fetch)
        self.reruns = RerunReader(self.evidence, connection.settings)
        self.url = connection.client.web_url
        self._connection = connection
        self._history = history
        self._make_room = make_room
        self._steps: dict[int, tuple[JobStep, ...]] = {}
        under = digest(__version__, msgspec.json.encode(connection.settings.log_signatures))
        if keeps_readings and history.readings.under != under:
            history.readings = Readings(under=under)
        self._readings = history.readings if keeps_readings else Readings()

    def origin_of(self, run: Run, upcoming: Sequence[Run] = ()) -> BranchPull | None:
        origins = self._readings.origins
        if run.id not in origins:
            origins[run.id] = self.reruns.origin_of(run, [each for each in upcoming if each.id not in origins])
        return origins[run.id]

    def read_reruns(self, runs: Sequence[Run]) -> None:
        """Read each run. One that GitHub fails to serve is noted in `passed_over`, so that it blocks no older one."""
        for index, run in enumerate(runs):
            try:
                if origin := self.origin_of(run, runs[index:]):
                    self._read_rerun(self.with_its_name(run), origin)
            except NoAnswer as error:
                if len(self.passed_over) >= _RUNS_PASSED_OVER:
                    raise
                self.passed_over[run.id] = error
                continue
            if not run.state.pending:
                self._history.read_runs[run.id] = (run.attempt, run.created_at)

    def read_reports(self, reports: Sequence[tuple[Artifact, Run]]) -> None:
        """Record the tests that passed on the runner's retry, and those of a failed attempt that no log has named."""
        for index, (artifact, run) in enumerate(reports):
            failed, passed = self._tests_in(artifact)
            if run.state is CheckState.PASSED and run.started_at and artifact.created_at < run.started_at:
                passed += failed
            of_run = (attempt for attempt in self._history.attempts if attempt.run_id == run.id)
            known = {flake.name_key for attempt in of_run for flake in attempt.flakes}
            flakes = [test for test in passed if test.name_key not in known]
            if flakes and (origin := self.origin_of(run, [run for _, run in reports[index:]])):
                self._history.attempts.append(self.reruns.record_of(self.with_its_name(run), origin, flakes))
            self._history.read_reports[artifact.id] = artifact.created_at

    def with_its_name(self, run: Run) -> Run:
        return with_their_names([run], self.workflow_files)[0]

    @cached_property
    def workflow_files(self) -> dict[str, str] | Unavailable:
        return self.evidence[WorkflowFiles("HEAD")]

    def _read_rerun(self, run: Run, origin: BranchPull) -> None:
        """A job whose rerun has not ended is recorded with no flakes, and read once that has ended."""
        attempts = self._history.attempts
        places = {each.job_id: place for place, each in enumerate(attempts) if each.run_id == run.id}
        for count, (job, rerun) in enumerate(self.reruns.reruns_in(run)):
            if job.id in places and attempts[places[job.id]].result:
                continue
            if count < LOGS_PER_RUN and self._connection.settings.read_logs:
                attempt = self.reruns.read_rerun(run, origin, job, rerun)
            else:
                attempt = self.reruns.record_of(run, origin, (), (job, rerun))
            if job.id in places:
                attempts[places[job.id]] = attempt
            else:
                attempts.append(attempt)
        self.evidence.answers.clear()

    def fetch(self, need: Need[Any]) -> object:
        """Answer a need. The jobs of a finished run and their logs are read only once."""
        if isinstance(need, RunJobs):
            return self.jobs_of(need.run)
        if isinstance(need, JobFinding):
            findings, signatures = self._readings.findings, self._connection.settings.log_signatures
            if need.job_id not in findings:
                self._make_room()
                steps = self._steps.get(need.job_id)
                findings[need.job_id] = read_job(self._connection.client, need.job_id, signatures, steps=steps)
            return findings[need.job_id]
        self._make_room()
        try:
            return fetchers.fetch(self._connection.graph, self._connection.settings, need)
        except (Forbidden, NotFound) as error:
            if isinstance(need, WorkflowFiles):
                return Unavailable.of(error)
            if isinstance(need, Annotations):
                return ()  # a fine-grained token cannot read them
            raise

    def diff(self, need: ChangedSince) -> tuple[str, ...] | Unavailable:
        diffs, key = self._readings.diffs, f"{need.commit}...{need.head}"
        try:
            diffs[key] = diffs[key] if key in diffs else self.evidence.require(need)
        except NotFound as gone:
            return Unavailable.of(gone)
        return diffs[key]

    def jobs_of(self, run: Run) -> tuple[Job, ...]:
        kept = self._readings.jobs.get(run.id)
        if kept is None or max((attempt for attempt, _ in kept), default=1) < run.attempt:
            self._make_room()
            listed = runs.jobs(self._connection.client, RunJobs(run))
            # The steps of the jobs that passed would take most of the room.
            kept = [
                (job.attempt, replace(job, run=None, steps=() if job.state.passing else job.steps)) for job in listed
            ]
            if run.state.finished:
                self._readings.jobs[run.id] = kept
        self._steps |= {job.id: job.steps for _, job in kept if job.failed}
        return tuple(replace(job, run=replace(run, attempt=attempt)) for attempt, job in kept)

    def _tests_in(self, artifact: Artifact) -> tuple[list[FailedTest], list[FailedTest]]:
        """Return the tests that failed, and those that passed on a retry, without messages, since GitHub masks none."""
        from pr_steward.ci.logs.failed_tests.junit import BadReport, read_report

        self._make_room()
        client, failed, retried = self._connection.client, list[FailedTest](), list[FailedTest]()
        try:
            for _, content in artifacts.files_in(client, artifact, ".xml"):
                with suppress(BadReport):
                    tests = read_report([content], client.secrets)
                    failed += (replace(test, message="") for test in tests.failed)
                    retried += (replace(test, message="") for test in tests.retried)
        except (artifacts.Unusable, NotFound) as error:
            log.warning("%s", error)
        return failed, retried
