"""Judges past failed jobs as the Action would have, and sets that beside what really happened."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.branches.runs import branch_policy
from pr_steward.ci.attempts import last_attempts, rerun_jobs, without_carried_over
from pr_steward.ci.needs import ChangedSince
from pr_steward.ci.reruns.budget import Ledger
from pr_steward.ci.reruns.grant import Reruns
from pr_steward.ci.respond import RerunPolicy
from pr_steward.ci.triage import Triage
from pr_steward.ci.verdicts import Cause, Change, Reason, Verdict
from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.history import BranchPull
from pr_steward.flakes.past import Past, Timeline
from pr_steward.pulls.needs import ChangedFiles, EarlierCommits
from pr_steward.settings.table import Settings

PASSED = "passed-on-rerun"
FAILED = "failed-on-rerun"
NOT_RERUN = "not-rerun"

_CONSEQUENCE = Verdict(Cause.CONSEQUENCE, Reason.FOLLOWS)
_RERUNS = (DecisionId.RERUN_START, DecisionId.RERUN_WAITING, DecisionId.RERUN_HELD)


class PastJob(Struct, frozen=True, kw_only=True):
    """A failed job. `waited` is the minutes from the end of its run to its rerun, and `minutes` how long it ran."""

    id: int
    run_id: int
    url: str
    name: str
    cause: Cause
    why: str
    error: str
    would_rerun: bool
    outcome: str
    is_a_test: bool
    minutes: float
    waited: float


class Totals(Struct, frozen=True, kw_only=True):
    """Jobs that failed only because another did are left out."""

    failed_jobs: int
    would_rerun: int
    passed_on_rerun: int
    failed_on_rerun: int
    missed_flakes: int
    wrong_blames: int
    minutes_saved: int
    minutes_spent: int
    retry_step_would_catch: int


class Backtest(Struct, frozen=True, kw_only=True):
    """`error` says why it is not `complete`."""

    repository: str
    days: int
    complete: bool
    error: str | None
    totals: Totals
    jobs: list[PastJob]


def runs_to_judge(timeline: Timeline, settings: Settings, default_branch: str) -> list[Run]:
    """Return the runs that may have had a failure and that the Action would watch, newest first."""

    def is_watched(run: Run) -> bool:
        if run.fork:
            return settings.forks == "watch" and run.event.startswith("pull_request")
        if run.is_of_its_branch and run.branch == default_branch:
            return settings.watches(run.branch, default_branch)
        return run.is_of_its_branch or run.event.startswith("pull_request")

    troubled = (run for run in reversed(timeline.runs) if run.failed or run.attempt > 1)
    return [run for run in troubled if is_watched(run)]


def judge_attempts(run: Run, origin: BranchPull | None, timeline: Timeline, settings: Settings) -> Iterator[PastJob]:
    """Yield the run's failed jobs, of every attempt. Without an `origin`, it is judged as a branch's run."""
    every = timeline.reader.jobs_of(run)
    reruns = dict(rerun_jobs(every))
    ran = without_carried_over(every)
    for attempt in sorted({job.attempt for job in ran if job.failed}):
        so_far = [job for job in every if job.attempt <= attempt]
        ended_at = max(job.changed_at for job in so_far)
        then = replace(run, attempt=attempt, state=CheckState.FAILED, updated_at=ended_at)
        jobs = last_attempts(so_far, then)
        if any(job.state.pending for job in jobs):
            continue
        fresh = {job.id: job for job in ran if job.failed and job.attempt == attempt}
        for job, past in _judged_on_its_diff(then, jobs, origin, timeline, settings):
            if job.id in fresh:
                past = replace(past, would_rerun=past.would_rerun and not timeline.was_superseded(then))
                yield _with_its_outcome(past, reruns.get(fresh[job.id]), ended_at)


def _judged_on_its_diff(
    run: Run, jobs: list[Job], origin: BranchPull | None, timeline: Timeline, settings: Settings
) -> list[tuple[Job, PastJob]]:
    """A pull request lists only its last diff. An earlier one costs a request, so it is read only where it matters."""

    def judged(files: tuple[str, ...] | None, *, exact: bool = False) -> list[tuple[Job, PastJob]]:
        past = Past(timeline, run, jobs, run.updated_at, files, exact=exact)
        return list(_judged(run, jobs, origin and replace(origin, files=files), past, settings))

    def outcomes(found: list[tuple[Job, PastJob]]) -> list[tuple[bool, bool]]:
        was_rerun = timeline.by_id[run.id].attempt > run.attempt
        return [(each.would_rerun, was_rerun and each.cause is Cause.CHANGE) for _, each in found]

    on_the_last = judged(origin.files if origin else None)
    if not (origin and origin.number and origin.files) or outcomes(on_the_last) == outcomes(judged(())):
        return on_the_last
    base = timeline.base_commit(origin.base, run) or origin.base
    files = origin.files if run.commit == origin.head else timeline.reader.diff(ChangedSince(base, run.commit))
    # Once a merge has brought the commit to the base, nothing differs from it, so an empty diff tells nothing.
    return judged(None if isinstance(files, Unavailable) else files or None, exact=True)


def _judged(
    run: Run, every: list[Job], origin: BranchPull | None, past: Past, settings: Settings
) -> Iterator[tuple[Job, PastJob]]:
    change = Change(head=run.commit, branch=run.branch, fork=run.fork, pushed_at=run.created_at, as_of=run.updated_at)
    policy = branch_policy(settings) if run.is_of_its_branch and not origin else RerunPolicy(settings)
    if origin:
        change = replace(
            change,
            base=origin.base,
            base_commit=past.timeline.base_commit(origin.base, run),
            files=None if origin.files is None else ChangedFiles(origin.number, run.commit),
            earlier_heads=EarlierCommits(origin.number, run.commit),
        )
    jobs = [job for job in every if not settings.ignores(job)]
    ledger = Ledger([], [run], Counter(), past.evidence)
    triage = Triage(jobs, change, policy, past.evidence, {})
    triaged = triage.run([job for job in jobs if job.failed], ledger)
    reruns = Reruns(triage, ledger, [job for job in every if job not in jobs], "", triaged)
    rerun = {name for each in reruns.grant(triaged.requests, [run]) if each.id in _RERUNS for name in each.subjects}
    for job in (*triaged.verdicts, *triaged.consequences):
        verdict = triaged.verdicts.get(job, _CONSEQUENCE)
        verdict = verdict if job.label in rerun else verdict.without_a_rerun()
        past_job = PastJob(
            id=job.id,
            run_id=run.id,
            url=job.url,
            name=job.label,
            cause=Cause.UNKNOWN if verdict.cause is Cause.PENDING else verdict.cause,
            why=verdict.reason,
            error=verdict.finding.cause,
            would_rerun=bool(rerun) if verdict is _CONSEQUENCE else job.label in rerun,
            outcome=NOT_RERUN,
            is_a_test=verdict.finding.has_tests,
            minutes=_minutes(job.started_at, job.changed_at),
            waited=0,
        )
        yield job, past_job


def _with_its_outcome(job: PastJob, rerun: Job | None, ended_at: datetime) -> PastJob:
    if rerun is None or rerun.state not in (CheckState.PASSED, CheckState.FAILED):
        return job
    return replace(job, outcome=FAILED if rerun.failed else PASSED, waited=_minutes(ended_at, rerun.started_at))


def _minutes(start: datetime, end: datetime) -> float:
    return round(max((end - start).total_seconds(), 0) / 60, 1)


def wrong_blames(jobs: Sequence[PastJob]) -> list[PastJob]:
    return [job for job in jobs if job.cause is Cause.CHANGE and job.outcome == PASSED]


def missed_flakes(jobs: Sequence[PastJob]) -> list[PastJob]:
    """A job that waited for a person or for another job also passes on a rerun, and is no flake."""
    missed = (job for job in jobs if job.outcome == PASSED and not job.would_rerun)
    return [job for job in missed if job.cause not in (Cause.PERSON, Cause.CONSEQUENCE)]


def totals_of(every: Sequence[PastJob]) -> Totals:
    jobs = [job for job in every if job.cause is not Cause.CONSEQUENCE]
    rerun = [job for job in jobs if job.would_rerun]
    caught = [job for job in rerun if job.outcome == PASSED]
    # The jobs of one run wait together.
    waits = {job.run_id: job.waited for job in caught}
    return Totals(
        failed_jobs=len(jobs),
        would_rerun=len(rerun),
        passed_on_rerun=len(caught),
        failed_on_rerun=sum(job.outcome == FAILED for job in rerun),
        missed_flakes=len(missed_flakes(jobs)),
        wrong_blames=len(wrong_blames(jobs)),
        minutes_saved=round(sum(waits.values())),
        minutes_spent=round(sum(job.minutes for job in rerun)),
        retry_step_would_catch=sum(job.is_a_test and job.cause is Cause.FLAKY for job in caught),
    )
