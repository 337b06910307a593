"""Which of a commit's runs and checks count for a pull request, and in what state.

A name does not identify a check, so this goes by what a check belongs to: its pull request, its run and its attempt.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from pr_steward.domain.checks import EVENTS_OFF_THE_PULL_REQUEST, CheckState, Job, Run
from pr_steward.domain.pulls import Snapshot

_LONGEST_OUTSIDE_CHECK = timedelta(hours=1)  # one that is pending for longer waits for a person
_SUMS_UP_OTHERS = re.compile(r"codecov|coveralls|coverage|^summary$|\ball[ _-]?(?:checks|green)\b", re.IGNORECASE)

# For each run's id, the numbers of the pull requests that it may have been for.
PullsOfRuns = Mapping[int, frozenset[int]]


def runs_of_the_pull(snapshot: Snapshot) -> list[Run]:
    """Return the head's runs, without those that GitHub hides and those for a pull request of another branch.

    Copilot's review leaves a run with no jobs, which awaits approval, for each workflow that listens to reviews.
    That is no CI. If a required check should come from it, that shows as missing.
    """
    listed = {check.run.id for check in snapshot.checks if check.run}
    return [
        run
        for run in snapshot.runs
        if run.event not in EVENTS_OFF_THE_PULL_REQUEST
        and (run.id in listed or not _is_hidden_without_jobs(run))
        and not (_is_for_a_pull(run) and run.branch not in ("", snapshot.pull.head_branch))
    ]


def _is_hidden_without_jobs(run: Run) -> bool:
    is_for_a_review = run.event.startswith("pull_request_review")
    return run.event == "dynamic" or (is_for_a_review and run.state is CheckState.AWAITING_PERSON)


def contested_workflows(runs: Iterable[Run]) -> set[tuple[str, str]]:
    """Return the workflows that both failed and passed, so that it matters which pull request each run was for."""
    lines = _by_lineage(filter(_is_for_a_pull, runs))
    return {line[0].lineage for line in lines if {CheckState.FAILED, CheckState.PASSED} <= {run.state for run in line}}


def latest_checks(
    runs: Iterable[Run], checks: Sequence[Job], number: int, pulls_of: PullsOfRuns
) -> tuple[list[Run], list[Job]]:
    """Return the runs and checks that nothing has replaced."""
    jobs = defaultdict(list)
    for check in sorted(checks, key=lambda check: (check.id, check.started_at)):
        jobs[check.run].append(check)
    kept_runs, kept = [], list({check.identity: check for check in jobs[None]}.values())
    for line in _by_lineage(run for run in runs if number in (pulls_of.get(run.id) or (number,))):
        # Where two pull requests share a branch, nothing tells whose a run is. Each has a newest one.
        newest = max(len(pulls_of.get(line[0].id, ())), 1)
        shown = {run: _last_attempt(run, jobs[run]) for run in line}
        for index, run in enumerate(line[newest:], newest):
            newer = {other: shown[other] for other in line[:index]}
            shown[run] = [job for job in shown[run] if _outlasts(job, newer) or _was_only_skipped_since(job, newer)]
        older = [job for run in line[newest:] for job in shown[run]]
        kept += [job for run in line[:newest] for job in shown[run] if not any(_skips(job, each) for each in older)]
        kept += older
        kept_runs += [run for run in reversed(line) if run in line[:newest] or shown[run] or run.state.pending]
    return sorted(kept_runs, key=lambda run: run.id), kept


def _is_for_a_pull(run: Run) -> bool:
    return run.event.startswith("pull_request")


def _by_lineage(runs: Iterable[Run]) -> list[list[Run]]:
    """Group the runs that replace each other, newest first."""
    lines = defaultdict(list)
    for run in sorted(runs, key=lambda run: run.id, reverse=True):
        lines[*run.lineage, "" if _is_for_a_pull(run) else run.branch].append(run)
    return list(lines.values())


def _last_attempt(run: Run, jobs: list[Job]) -> list[Job]:
    """Drop the results of earlier attempts, which GitHub is said to leave out, but not reliably.

    A job's rerun has its name and starts after it ended, but so may another leg of its matrix. The run's own result
    settles that.
    """
    if run.attempt == 1:
        return jobs
    kept: list[Job] = []
    for job in jobs:
        earlier = (each for each in kept if each.name == job.name and each.state.finished)
        over = (each for each in earlier if each.state is not CheckState.PASSED and each.changed_at <= job.started_at)
        if replaced := next(over, None):
            kept.remove(replaced)
        kept.append(job)
    return jobs if run.state is CheckState.FAILED and all(job.state.passing for job in kept) else kept


def _outlasts(job: Job, newer: Mapping[Run, list[Job]]) -> bool:
    """Whether the job still runs, or failed after its newer namesakes had ended."""
    ended = [other.finished_at for jobs in newer.values() for other in jobs if other.name == job.name]
    failed_last = job.state is CheckState.FAILED and ended and all(at and at < job.changed_at for at in ended)
    return job.state.pending or bool(failed_last)


def _was_only_skipped_since(job: Job, newer: Mapping[Run, list[Job]]) -> bool:
    since = [other for jobs in newer.values() for other in jobs]
    if job.state is CheckState.SKIPPED or any(each.name == job.name and not _skips(each, job) for each in since):
        return False
    return any(_skips(each, job) for each in since) or all(run.state is CheckState.SKIPPED for run in newer)


def _skips(newer: Job, job: Job) -> bool:
    """Whether the newer job is this one, skipped. A skipped matrix or reusable workflow shows only its name's start."""
    start, expression, _ = newer.name.partition("${{")
    names = (start,) if expression else (f"{start} (", f"{start} / ")
    return newer.state is CheckState.SKIPPED and (job.name == newer.name or job.name.startswith(names))


def ended_with_their_runs(checks: Sequence[Job], runs: Iterable[Run]) -> list[Job]:
    """Give a job that still shows as running the result of its run, if that has ended since the job began."""
    ended = {run.id: run for run in runs if run.state.finished}
    explained = {check.run.id for check in checks if check.run and check.state is CheckState.FAILED}

    def settled(job: Job) -> Job:
        run = ended.get(job.run.id) if job.run else None
        if run is None or not job.state.pending or job.started_at > run.updated_at:
            return job
        state = CheckState.CANCELLED if run.id in explained else run.state
        return replace(job, state=state, finished_at=run.updated_at)

    return list(map(settled, checks))


def with_summaries_pending(checks: Sequence[Job], runs: Iterable[Run], now: datetime) -> Iterator[Job]:
    """Show a failed outside check that sums up the others as running while they run. Coverage grows with each shard."""
    summaries = [check for check in checks if check.run is None and _SUMS_UP_OTHERS.search(check.name)]
    outside = (each for each in checks if each not in summaries and now - each.started_at < _LONGEST_OUTSIDE_CHECK)
    at_work = any(each.state.pending for each in outside) or any(run.state.pending for run in runs)
    for check in checks:
        is_early = at_work and check.state is CheckState.FAILED and check in summaries
        yield replace(check, state=CheckState.RUNNING, finished_at=None) if is_early else check
