"""Tells the cancelled jobs that failed from those that were only superseded."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from msgspec.structs import replace

from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.evidence import Annotations, Evidence, Unavailable
from pr_steward.domain.findings import LOST_RUNNER, TIME_LIMIT
from pr_steward.domain.state import Diagnosis
from pr_steward.pulls.current_checks import CurrentChecks

_SHORTEST_LIMIT = timedelta(minutes=1)
_JOBS_ASKED = 3
_FAIL_FAST_WITHIN = timedelta(minutes=5)


def mark_unasked_cancels_failed(
    current: CurrentChecks, evidence: Evidence, diagnosed: Mapping[str, Diagnosis]
) -> CurrentChecks:
    """Mark jobs that hit their time limit or lost their runner as failed. GitHub reports both as cancelled.

    Only an annotation, or a diagnosis that we stored, tells them apart. Any other cancelled run has been superseded,
    so its failed jobs count as cancelled.
    """
    states: dict[Job, CheckState] = {}
    for run in (run for run in current.runs if run.state.finished):
        jobs = current.jobs(run)
        if failed := _failed_though_cancelled(jobs, evidence, diagnosed):
            states |= dict.fromkeys(failed, CheckState.FAILED)
        elif run.state is CheckState.CANCELLED:
            states |= {job: CheckState.CANCELLED for job in jobs if job.state is CheckState.FAILED}
    checks = tuple(replace(check, state=states[check]) if check in states else check for check in current.checks)
    return replace(current, checks=checks)


def _failed_though_cancelled(jobs: list[Job], evidence: Evidence, diagnosed: Mapping[str, Diagnosis]) -> list[Job]:
    """Look up the few jobs that are likeliest to have ended by themselves.

    A time limit ends the job that ran longest, and the others of its matrix that ran as long. A lost runner ends one
    job first, and then fail-fast cancels the rest.
    """

    def notes(job: Job) -> str:
        answer = evidence[Annotations(job.id)]
        return "" if isinstance(answer, Unavailable) else "\n".join(answer)

    cancelled = [job for job in jobs if job.state is CheckState.CANCELLED and _ran_for(job) >= _SHORTEST_LIMIT]
    failures = [job.changed_at for job in jobs if job.state is CheckState.FAILED]
    suspects = [job for job in cancelled if not any(at <= job.changed_at <= at + _FAIL_FAST_WITHIN for at in failures)]
    if known := [job for job in cancelled if str(job.id) in diagnosed]:
        causes = (finding.cause for job in known if (finding := diagnosed[str(job.id)].finding))
        was_lost = any(map(LOST_RUNNER.search, causes))
        return known + [job for job in suspects if not was_lost and job not in known and _is_as_long_as(job, known)]
    timed_out: list[Job] = []
    asked = 0
    for job in sorted(suspects, key=_ran_for, reverse=True):
        if not _is_as_long_as(job, timed_out) and ((asked := asked + 1) > _JOBS_ASKED or TIME_LIMIT not in notes(job)):
            break
        timed_out.append(job)
    first = min((job.changed_at for job in suspects), default=None)
    ended_first = [] if timed_out else [job for job in suspects if job.changed_at == first][:_JOBS_ASKED]
    return timed_out or [job for job in ended_first if LOST_RUNNER.search(notes(job))]


def _is_as_long_as(job: Job, others: Iterable[Job]) -> bool:
    return any(abs(_ran_for(job) - _ran_for(other)) <= _SHORTEST_LIMIT / 2 for other in others)


def _ran_for(job: Job) -> timedelta:
    return job.changed_at - job.started_at
