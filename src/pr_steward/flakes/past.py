"""Answers the judge's needs from the history, with only what was known at a moment in the past."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from msgspec.structs import replace

from pr_steward.ci import needs
from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.evidence import Evidence, Need, Unavailable
from pr_steward.domain.history import FailedAttempt, History
from pr_steward.flakes.reader import RunReader
from pr_steward.pulls.needs import ChangedFiles, EarlierCommits

_RUNS_LISTED = 100
_BASE_COMMITS = 4
_EARLIER_COMMITS = 5


class Timeline:
    """The history's runs and flakes, indexed once. Each list of runs is oldest first.

    Nothing from before `since` is used, so that the result does not depend on what an earlier command has read.
    """

    def __init__(self, history: History, reader: RunReader, since: datetime) -> None:
        self.reader = reader
        listed = (run.as_run(run_id, reader.url) for run_id, run in history.runs.items() if run.created_at >= since)
        self.runs = sorted(listed, key=_created)
        self.by_id = {run.id: run for run in self.runs}
        self._lists: dict[tuple[str, ...], list[Run]] = defaultdict(list)
        for run in self.runs:
            keys = [("workflow", run.path), ("head", run.path, run.fork, run.branch), ("commit", run.commit)]
            for key in [*keys, ("branch", run.branch)] if run.is_of_its_branch else keys:
                self._lists[key].append(run)
        self.flakes: dict[str, list[FailedAttempt]] = defaultdict(list)
        for attempt in (attempt for attempt in history.attempts if attempt.run_id in self.by_id):
            for fingerprint in {flake.fingerprint for flake in attempt.flakes}:
                self.flakes[fingerprint].append(attempt)

    def latest(self, until: datetime, *key: str) -> list[Run]:
        """Return the last runs that had begun by then, newest first."""
        runs = self._lists.get(key, [])
        end = bisect_right(runs, until, key=_created)
        return runs[max(end - _RUNS_LISTED, 0) : end][::-1]

    def base_commit(self, base: str, run: Run) -> str:
        return next((each.commit for each in self.latest(run.created_at, "branch", base)), "")

    def was_superseded(self, run: Run) -> bool:
        """Whether the branch had a run of a newer commit by the time that this one ended."""
        latest = self.latest(run.updated_at, "head", run.path, run.fork, run.branch)
        return any(other.id > run.id and other.commit != run.commit for other in latest)


def _created(run: Run) -> datetime:
    return run.created_at


class Past:
    """The evidence about one attempt of `run`, whose `jobs` had ended at `now`. `files` are its pull request's.

    Unless they are `exact`, they also stand in for what changed between its commits, which would cost a request.
    """

    def __init__(
        self,
        timeline: Timeline,
        run: Run,
        jobs: Sequence[Job],
        now: datetime,
        files: tuple[str, ...] | None,
        *,
        exact: bool = False,
    ) -> None:
        self.evidence = Evidence(self._answer)
        self.timeline = timeline
        self._run = run
        self._jobs = jobs
        self._now = now
        self._files = files
        self._is_exact = exact

    def _answer(self, need: Need[Any]) -> object:  # noqa: C901
        reader, own = self.timeline.reader, self._run
        match need:
            case needs.RunJobs():
                return self._jobs_of(need.run)
            case needs.LatestRuns():
                return self._runs("workflow", need.workflow)
            case needs.BranchRuns():
                return self._runs("head", need.workflow, "", need.branch)
            case needs.BaseCommits():
                return self._checks(self._commits(self._runs("branch", need.branch))[:_BASE_COMMITS])
            case needs.ChecksAt():
                return self._checks(need.commits)
            case EarlierCommits():
                earlier = (run for run in self._runs("head", own.path, own.fork, own.branch) if run.id < own.id)
                return self._checks([each for each in self._commits(earlier) if each != own.commit][:_EARLIER_COMMITS])
            case needs.KnownFlakes():
                found = {each for wanted in need.fingerprints for each in self.timeline.flakes.get(wanted, ())}
                return tuple(each for each in found if each.run_id != own.id and _known_at(each) <= self._now)
            case needs.RecentFlakes() | needs.Annotations():
                return ()
            case needs.WorkflowFiles():
                return Unavailable("not read", missing=True) if need.repository else reader.workflow_files
            case needs.ChangedSince() if self._is_exact:
                return reader.diff(need)
            case ChangedFiles() | needs.ChangedSince():
                return Unavailable("not read", missing=True) if self._files is None else self._files
        return reader.fetch(need)

    def _runs(self, *key: str) -> tuple[Run, ...]:
        """A run that changed later shows as in its first attempt, and as running. Its jobs tell more."""
        listed = self.timeline.latest(self._now, *key)
        still_running = {"state": CheckState.RUNNING, "attempt": 1, "updated_at": self._now}
        return tuple(run if run.updated_at <= self._now else replace(run, **still_running) for run in listed)

    def _commits(self, runs: Iterable[Run]) -> list[str]:
        return list(dict.fromkeys(run.commit for run in runs))

    def _checks(self, commits: Iterable[str]) -> needs.JobsByCommit:
        return {
            commit: tuple(job for run in self._runs("commit", commit) for job in self._jobs_of(run))
            for commit in commits
        }

    def _jobs_of(self, shown: Run) -> tuple[Job, ...]:
        """The jobs of a green run are not read, for the quota's sake. It is taken to have passed the same ones."""
        run = self.timeline.by_id[shown.id]
        if run.failed or run.attempt > 1:
            listed = self.timeline.reader.jobs_of(run)
            return tuple(job for job in listed if job.finished_at and job.finished_at <= self._now)
        if run.state is not CheckState.PASSED or run.updated_at > self._now or run.path != self._run.path:
            return ()
        about = {"state": CheckState.PASSED, "started_at": run.created_at, "finished_at": run.updated_at}
        return tuple(replace(job, **about, id=-run.id, run=run, url=run.url, steps=()) for job in self._jobs)


def _known_at(attempt: FailedAttempt) -> datetime:
    return attempt.rerun_ended_at or attempt.at + timedelta(minutes=attempt.minutes)
