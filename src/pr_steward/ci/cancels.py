"""Tells the cancelled jobs that failed from those that were only superseded."""

from collections.abc import Iterable
from datetime import timedelta

from msgspec.structs import replace

from pr_steward.ci.job_logs import Diagnoses
from pr_steward.ci.needs import Annotations
from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.evidence import Evidence, Unavailable, looking_up
from pr_steward.domain.findings import LOST_RUNNER, TIME_LIMIT

_SHORTEST_LIMIT = timedelta(minutes=1)
_JOBS_ASKED = 3
_FAIL_FAST_WITHIN = timedelta(minutes=5)


@looking_up("runs")
def with_true_states(run: Run, jobs: list[Job], evidence: Evidence, known: Diagnoses) -> list[Job]:
    """Mark the jobs that hit their time limit or lost their runner as failed. GitHub reports both as cancelled.

    Only an annotation, or a diagnosis that we stored, tells them apart. Any other cancelled run has been superseded,
    so its failed jobs count as cancelled.
    """
    if not run.state.finished:
        return jobs
    if failed := _failed_though_cancelled(jobs, evidence, known):
        return [replace(job, state=CheckState.FAILED) if job in failed else job for job in jobs]
    if run.state is CheckState.CANCELLED:
        return [replace(job, state=CheckState.CANCELLED) if job.failed else job for job in jobs]
    return jobs


def _failed_though_cancelled(jobs: list[Job], evidence: Evidence, diagnosed: Diagnoses) -> list[Job]:
    """Look up the few jobs that are likeliest to have ended by themselves.

    A time limit ends the job that ran longest, and the others of its matrix that ran as long. A lost runner ends one
    job first, and then fail-fast cancels the rest.
    """

    def notes(job: Job) -> str:
        answer = evidence[Annotations(job.id)]
        if isinstance(answer, Unavailable) and answer.missing:
            return ""
        return "\n".join(evidence.require(Annotations(job.id)))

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
        if not _is_as_long_as(job, timed_out):
            asked += 1
            if asked > _JOBS_ASKED or TIME_LIMIT not in notes(job):
                break
        timed_out.append(job)
    first = min((job.changed_at for job in suspects), default=None)
    ended_first = [] if timed_out else [job for job in suspects if job.changed_at == first][:_JOBS_ASKED]
    return timed_out or [job for job in ended_first if LOST_RUNNER.search(notes(job))]


def _is_as_long_as(job: Job, others: Iterable[Job]) -> bool:
    return any(abs(_ran_for(job) - _ran_for(other)) <= _SHORTEST_LIMIT / 2 for other in others)


def _ran_for(job: Job) -> timedelta:
    return job.changed_at - job.started_at
