"""Tells what became of the jobs of a run in which something was cancelled."""

from collections.abc import Iterable
from datetime import timedelta

from msgspec.structs import replace

from pr_steward.ci.consequences import role_in_its_run
from pr_steward.ci.graph.graph import JobGraph
from pr_steward.ci.job_logs import Diagnoses
from pr_steward.ci.needs import Annotations, RunJobs
from pr_steward.domain.checks import CheckState, Job, Run, jobs_of
from pr_steward.domain.diagnosis import Diagnosis, Role
from pr_steward.domain.evidence import Evidence, Unavailable, looking_up
from pr_steward.domain.findings import LOST_RUNNER, TIME_LIMIT

_SHORTEST_LIMIT = timedelta(minutes=1)
_JOBS_ASKED = 3
_FAIL_FAST_WITHIN = timedelta(minutes=5)


@looking_up("runs")
def with_true_states(
    run: Run, graph: JobGraph, evidence: Evidence, known: Diagnoses, *, is_superseded: bool = False
) -> list[Job]:
    """Return the run's jobs, with those that GitHub reports as cancelled although they failed, and the reverse.

    A job that hit its time limit, lost its runner, or cancelled its own run after a failure has failed. A gate that
    only reports a cancel has not, and neither has any job of a run that was cancelled for a newer one.
    """
    jobs = jobs_of(run, graph.jobs)
    if not run.state.finished:
        return jobs
    if cut_off := cut_off_among(jobs, evidence, known):
        return [replace(job, state=CheckState.FAILED, was_cut_off=True) if job in cut_off else job for job in jobs]
    if run.state is not CheckState.CANCELLED:
        return jobs

    failed = []
    if not is_superseded:
        gates = (Role.SUMS_UP, Role.MAY_SUM_UP)
        failed = [job for job in jobs if job.failed and role_in_its_run(job, graph) not in gates]
        failed = failed or _with_a_failed_step(run, jobs, evidence, known)
    states = {job: CheckState.CANCELLED for job in jobs if job.failed} | dict.fromkeys(failed, CheckState.FAILED)
    return [replace(job, state=states.get(job, job.state)) for job in jobs]


def if_it_failed_like(job: Job, failed: Job, evidence: Evidence) -> Job:
    """Return a cancelled job as failed, if it hit the time limit or cancelled its own run as the failed one did."""
    if job.state is not CheckState.CANCELLED or job.run is None or failed.run is None:
        return job
    if failed.was_cut_off:
        return replace(job, state=CheckState.FAILED, was_cut_off=True) if _is_as_long_as(job, [failed]) else job
    if failed.run.state is CheckState.CANCELLED and _with_a_failed_step(job.run, [job], evidence, {}):
        return replace(job, state=CheckState.FAILED)
    return job


def was_cancelled_on_purpose(job: Job, graph: JobGraph) -> bool:
    """Whether a person or a program cancelled the job's run. GitHub also calls a run cancelled if it cut a job off."""
    is_cancelled = job.run is not None and job.run.state is CheckState.CANCELLED
    return is_cancelled and not any(each.was_cut_off for each in (job, *graph.siblings(job)))


def _with_a_failed_step(run: Run, jobs: list[Job], evidence: Evidence, known: Diagnoses) -> list[Job]:
    """A job that cancels its own run ends before GitHub records its failure, but its steps keep their results."""
    cancelled = [job for job in jobs if job.state is CheckState.CANCELLED]
    if diagnosed := [job for job in cancelled if str(job.id) in known]:
        return diagnosed
    listed = evidence.require(RunJobs(run)) if cancelled else ()
    failed = {job.id for job in listed if _first_trouble(job) is CheckState.FAILED}
    return [job for job in cancelled if job.id in failed]


def _first_trouble(job: Job) -> CheckState | None:
    return next((step.state for step in job.steps if not step.state.passing), None)


def cut_off_among(jobs: list[Job], evidence: Evidence, diagnosed: Diagnoses) -> list[Job]:
    """Return the jobs that hit their time limit or lost their runner. Only an annotation tells, so few are looked up.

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
    if known := [job for job in cancelled if diagnosed.get(str(job.id), Diagnosis()).was_cut_off]:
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
