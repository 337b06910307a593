"""Reads the flakes of runs into a history, within a budget of requests."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from pr_steward.connection import Connection
from pr_steward.domain.errors import NoAnswer, NotFound
from pr_steward.domain.evidence import Artifact, BranchPull, ChangedFiles, ListedRun, PastJob, PastJobs, PullsOfBranches
from pr_steward.domain.findings import FailedTest, Finding
from pr_steward.domain.history import FailedAttempt, History
from pr_steward.github import actions, artifacts, commits, pulls
from pr_steward.github.job_logs import read_job
from pr_steward.pulls.failures.attempts import absent_from, failed_attempt, flakes_of, of_job, origin_of, rerun_jobs

log = logging.getLogger(__name__)

LOGS_PER_RUN = 10
_BRANCHES_PER_QUERY = 25
_RUNS_PASSED_OVER = 3


class RunReader:
    """`make_room` is called before each step of a few requests, and raises if the budget has none left."""

    def __init__(self, connection: Connection, history: History, make_room: Callable[[], None]) -> None:
        self.passed_over: dict[int, NoAnswer] = {}
        self._connection = connection
        self._history = history
        self._make_room = make_room
        self._pulls: dict[str, tuple[BranchPull, ...] | None] = {}
        self._findings: dict[int, Finding] = {}

    def read_reruns(self, runs: Sequence[ListedRun]) -> None:
        """Read each run. One that GitHub fails to serve is noted in `passed_over`, so that it blocks no older one."""
        for index, run in enumerate(runs):
            try:
                if origin := self._origin(runs[index:]):
                    self._read_rerun(run, origin)
            except NoAnswer as error:
                if len(self.passed_over) >= _RUNS_PASSED_OVER:
                    raise
                self.passed_over[run.id] = error
                continue
            if run.conclusion:
                self._history.read_runs[run.id] = (run.attempt, run.created_at)

    def read_reports(self, reports: Sequence[tuple[Artifact, ListedRun]]) -> None:
        """Record the tests that passed on the runner's retry, and those of a failed attempt that no log has named."""
        for index, (artifact, run) in enumerate(reports):
            failed, retried = self._tests_in(artifact)
            recovered = run.conclusion == "success" and artifact.created_at < run.started_at
            known = {
                flake.name_key for each in self._history.attempts if each.run_id == run.id for flake in each.flakes
            }
            flakes = [test for test in (*retried, *(failed if recovered else ())) if test.name_key not in known]
            if flakes and (origin := self._origin([run for _, run in reports[index:]])):
                self._history.attempts.append(self._attempt(run, origin, flakes))
            self._history.read_reports[artifact.id] = artifact.created_at

    def _origin(self, runs: Sequence[ListedRun]) -> BranchPull | None:
        """Return what the first run was for. The branches of the next ones are looked up in the same query."""
        if runs[0].branch not in self._pulls:
            self._make_room()
            unknown = dict.fromkeys(run.branch for run in runs if run.branch not in self._pulls)
            need = PullsOfBranches(tuple(islice(unknown, _BRANCHES_PER_QUERY)))
            self._pulls |= pulls.of_branches(self._connection.graph, need)
        return origin_of(runs[0], self._pulls[runs[0].branch])

    def _attempt(self, run: ListedRun, origin: BranchPull, flakes: Sequence[FailedTest]) -> FailedAttempt:
        files = origin.files
        if files is None and flakes:
            self._make_room()
            files = commits.changed_files(self._connection.graph, ChangedFiles(origin.number, origin.head))
        return failed_attempt(run, origin.number, files or (), flakes)

    def _read_rerun(self, run: ListedRun, origin: BranchPull) -> None:
        """A job whose rerun has not ended is recorded with no flakes, and read once that has ended."""
        self._make_room()
        history, jobs = self._history, actions.past_jobs(self._connection.client, PastJobs(run.id, run.attempt))
        places = {each.job_id: place for place, each in enumerate(history.attempts) if each.run_id == run.id}
        for count, (job, rerun) in enumerate(rerun_jobs(jobs)):
            if job.id in places and history.attempts[places[job.id]].result:
                continue
            flakes = self._flakes(job, rerun) if count < LOGS_PER_RUN and self._connection.settings.read_logs else ()
            attempt = of_job(self._attempt(run, origin, flakes), job, rerun)
            if job.id in places:
                history.attempts[places[job.id]] = attempt
            else:
                history.attempts.append(attempt)
        self._findings.clear()

    def _flakes(self, job: PastJob, rerun: PastJob) -> Sequence[FailedTest]:
        if rerun.conclusion == "success":
            return flakes_of(self._finding(job))
        if rerun.conclusion != "failure" or not (first := self._finding(job)).has_tests:
            return ()
        return absent_from(self._finding(rerun), first, flakes_of(first))

    def _finding(self, job: PastJob) -> Finding:
        if job.id not in self._findings:
            self._make_room()
            self._findings[job.id] = read_job(self._connection.client, job.id, self._connection.settings.log_signatures)
        return self._findings[job.id]

    def _tests_in(self, artifact: Artifact) -> tuple[list[FailedTest], list[FailedTest]]:
        """Return the tests that failed, and those that passed on a retry, without messages, since GitHub masks none."""
        from pr_steward.ci.logs.failed_tests.junit import BadReport, read_with_retries

        self._make_room()
        client, failed, retried = self._connection.client, list[FailedTest](), list[FailedTest]()
        try:
            for _, content in artifacts.files_in(client, artifact, ".xml"):
                with suppress(BadReport):
                    tests, passed = read_with_retries([content], client.secrets)
                    failed += (replace(test, message="") for test in tests.failed)
                    retried += (replace(test, message="") for test in passed)
        except (artifacts.Unusable, NotFound) as error:
            log.warning("%s", error)
        return failed, retried
