"""Finds a job's results on the base branch: its last runs there that passed or failed, in whichever workflow."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain

from pr_steward.ci.cancels import if_it_failed_like
from pr_steward.ci.graph.guesses import own_name
from pr_steward.ci.job_names import matrix_of, may_share_tests
from pr_steward.ci.needs import BaseCommits, BranchRuns, ChecksAt, RunJobs
from pr_steward.ci.verdicts import Change
from pr_steward.domain.checks import EVENTS_OFF_THE_PULL_REQUEST, CheckState, Job, Run
from pr_steward.domain.evidence import Evidence, looking_up

Twins = tuple[tuple[str, str], ...]

_RECENT_COMMITS = 4  # as in BaseCommits.graphql
_COMMITS_PER_QUERY = 25
_WORKFLOWS_SEARCHED = 3
_NOT_OF_A_BRANCH = EVENTS_OFF_THE_PULL_REQUEST - {"schedule", "workflow_dispatch"}


class BaseResults:
    """The base's results of a job and of the jobs that may have its failures, by name.

    `by_name` has each job's results, newest first, and `tested` the last from before our run was merged with the base.
    With `is_pending`, the commit that it was merged with may yet fail. Only a `thorough` search goes beyond the base's
    last few commits.
    """

    @looking_up("base")
    def __init__(
        self, job: Job, change: Change, evidence: Evidence, twins: Callable[[], Twins], *, shards: bool, thorough: bool
    ) -> None:
        self._job = job
        self._change = change
        self._evidence = evidence
        self._shards = shards
        self._twins: Twins = ((job.workflow_path, job.name),)

        listed = evidence.require(BaseCommits(change.base)) if change.base else {}
        recent = {commit: tuple(map(self._as_it_ended, jobs)) for commit, jobs in listed.items()}
        self._listed = list(recent.values())
        goes_further_back = len(recent) >= _RECENT_COMMITS
        if not self._has_a_result() and (goes_further_back or any(self._listed)):
            self._twins = twins()

        at_its_base = recent.get(change.base_commit, ())
        if thorough and change.base and change.base_commit not in recent and not self._has_a_result(_began(job)):
            at_its_base = evidence.require(ChecksAt((change.base_commit,)))[change.base_commit]
        if thorough and goes_further_back and job.run:
            self._search_older_runs(is_tested=any(map(self._is_a_leg, _decided(at_its_base))))

        self.all_jobs = [*at_its_base, *chain(*self._listed)]
        self.is_pending = any(other.state.pending and self._is_related(other) for other in at_its_base)
        self.by_name: dict[str, list[Job]] = defaultdict(list)
        for other in filter(self._is_related, chain.from_iterable(map(_decided, self._listed))):
            if all(other.id != known.id or not other.id for known in self.by_name[self.name_of(other)]):
                self.by_name[self.name_of(other)].append(other)
        related = filter(self._is_related, reversed(_decided(at_its_base)))
        self.tested = {self.name_of(other): other for other in related}
        for name, results in self.by_name.items():
            if before_ours := [result for result in results if _began(result) <= _began(job)]:
                self.tested[name] = before_ours[0]

    @property
    def failed(self) -> list[Job]:
        """The jobs that fail on the base now, or did when ours began. The likeliest to share its failure are first."""
        latest = (*self.tested.values(), *(results[0] for results in self.by_name.values()))
        failed = [other for other in dict.fromkeys(latest) if other.failed]
        failed.sort(key=lambda other: other.name)
        return sorted(failed, key=lambda other: (self.name_of(other) != self._job.name, not self._is_a_leg(other)))

    @property
    def own_result(self) -> Job | None:
        """The result of this very job on the commit that it was merged with, unless that is still to come."""
        return None if self.is_pending else self.tested.get(self._job.name)

    def name_of(self, other: Job) -> str:
        """Return a job's name, or ours if it is the same job under another name."""
        names = self._names_of(other)
        return self._job.name if names and names[0] == names[1] else other.name

    def _as_it_ended(self, other: Job) -> Job:
        is_the_same = (other.workflow_path, other.name) == (self._job.workflow_path, self._job.name)
        return if_it_failed_like(other, self._job, self._evidence) if is_the_same else other

    def _names_of(self, other: Job) -> tuple[str, str] | None:
        """Return our job's name and the other's, as they compare in its workflow, or None if that does not run ours."""
        if (other.app, other.workflow_path) == (self._job.app, self._job.workflow_path):
            return self._job.name, other.name
        twins = (name for path, name in self._twins if other.run and path in ("", other.workflow_path))
        return next(((name, own_name(other)) for name in twins), None)

    def _is_a_leg(self, other: Job) -> bool:
        names = self._names_of(other)
        return names is not None and matrix_of(names[0]) == matrix_of(names[1])

    def _is_related(self, other: Job) -> bool:
        names = self._names_of(other)
        return self._is_a_leg(other) or (self._shards and names is not None and may_share_tests(*names))

    def _has_a_result(self, until: datetime | None = None) -> bool:
        results = (job for jobs in self._listed for job in _decided(jobs) if self._is_a_leg(job))
        return any(until is None or _began(result) <= until for result in results)

    def _search_older_runs(self, *, is_tested: bool) -> None:
        """Go back to the newest run with a result, and then to the newest from before ours."""
        for until in (None, _began(self._job)):
            if self._has_a_result(until) or (until and is_tested):
                continue
            runs = [run for run in self._runs() if until is None or run.created_at <= until]
            for jobs in self._jobs_of(runs):
                self._listed.append(jobs)
                if self._has_a_result(until):
                    break

    def _runs(self) -> list[Run]:
        """Return the base's finished runs of the job's workflows that have not been seen yet, newest first."""
        base = self._change.base
        paths = [path for path, _ in self._twins if path][:_WORKFLOWS_SEARCHED]
        seen = {job.run.id for job in chain(*self._listed) if job.run}
        listed = (run for path in paths for run in self._evidence.require(BranchRuns(path, base)))
        ours = (run for run in listed if run.branch == base and not run.fork and run.event not in _NOT_OF_A_BRANCH)
        unseen = (run for run in ours if run.state.finished and run.id not in seen)
        return sorted(unseen, key=lambda run: (run.created_at, run.id), reverse=True)

    def _jobs_of(self, runs: Sequence[Run]) -> Iterator[tuple[Job, ...]]:
        """The first run usually settles it. It is read by itself, since a commit's checks lack scheduled runs."""
        for run in runs[:1]:
            yield self._evidence.require(RunJobs(run))
        commits = tuple(dict.fromkeys(run.commit for run in runs[1:]))
        for start in range(0, len(commits), _COMMITS_PER_QUERY):
            yield from self._evidence.require(ChecksAt(commits[start : start + _COMMITS_PER_QUERY])).values()


def _decided(checks: Iterable[Job]) -> list[Job]:
    """Return each job's last attempt in each run that passed or failed, newest first."""
    decided = (check for check in checks if check.state in (CheckState.PASSED, CheckState.FAILED))
    by_id = sorted(decided, key=lambda check: check.id)
    last = {(check.app, check.run.id if check.run else 0, check.name): check for check in by_id}
    return sorted(last.values(), key=_began, reverse=True)


def _began(check: Job) -> datetime:
    return check.run.created_at if check.run else check.started_at
