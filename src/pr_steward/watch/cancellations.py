"""A job that ran into its time limit is a failure. Any other cancelled run has been superseded."""

from datetime import timedelta

from msgspec.structs import replace

from pr_steward.domain.checks import Check, CheckState
from pr_steward.domain.evidence import Annotations, Evidence, Unavailable
from pr_steward.watch.picture import Picture

_SHORTEST_LIMIT = timedelta(minutes=1)
_JOBS_ASKED = 3
_TIMED_OUT = "exceeded the maximum execution time"


def told_apart(picture: Picture, evidence: Evidence) -> Picture:
    """GitHub concludes both as cancelled. Only an annotation differs."""
    states: dict[Check, CheckState] = {}
    for run in (run for run in picture.runs if run.state.finished):
        jobs = picture.jobs(run)
        if timed_out := _timed_out(jobs, evidence):
            states |= dict.fromkeys(timed_out, CheckState.FAILED)
        elif run.state is CheckState.CANCELLED:
            states |= {job: CheckState.CANCELLED for job in jobs if job.state is CheckState.FAILED}
    checks = tuple(replace(check, state=states[check]) if check in states else check for check in picture.checks)
    return replace(picture, checks=checks)


def _timed_out(jobs: list[Check], evidence: Evidence) -> list[Check]:
    cancelled = [job for job in jobs if job.state is CheckState.CANCELLED and _ran_for(job) >= _SHORTEST_LIMIT]
    # A job that ended after another had failed was most likely stopped by fail-fast.
    first_failure = min((job.changed_at for job in jobs if job.state is CheckState.FAILED), default=None)
    suspects = [job for job in cancelled if first_failure is None or job.changed_at < first_failure]
    found = []
    for job in sorted(suspects, key=_ran_for, reverse=True)[:_JOBS_ASKED]:
        notes = evidence[Annotations(job.id)]
        if isinstance(notes, Unavailable) or not any(_TIMED_OUT in note for note in notes):
            break
        found.append(job)
    return found


def _ran_for(job: Check) -> timedelta:
    return job.changed_at - job.started_at
