"""A job that ran into its time limit is a failure. Any other cancelled run has been superseded."""

from collections.abc import Collection
from datetime import timedelta

from msgspec.structs import replace

from pr_steward.domain.checks import Check, CheckState
from pr_steward.domain.evidence import Annotations, Evidence, Unavailable
from pr_steward.domain.findings import TIME_LIMIT
from pr_steward.watch.picture import Picture

_SHORTEST_LIMIT = timedelta(minutes=1)
_JOBS_ASKED = 3
_FAIL_FAST_WITHIN = timedelta(minutes=5)


def told_apart(picture: Picture, evidence: Evidence, diagnosed: Collection[str]) -> Picture:
    """GitHub concludes both as cancelled. Only an annotation differs, or a diagnosis that we stored."""
    states: dict[Check, CheckState] = {}
    for run in (run for run in picture.runs if run.state.finished):
        jobs = picture.jobs(run)
        if timed_out := _timed_out(jobs, evidence, diagnosed):
            states |= dict.fromkeys(timed_out, CheckState.FAILED)
        elif run.state is CheckState.CANCELLED:
            states |= {job: CheckState.CANCELLED for job in jobs if job.state is CheckState.FAILED}
    checks = tuple(replace(check, state=states[check]) if check in states else check for check in picture.checks)
    return replace(picture, checks=checks)


def _timed_out(jobs: list[Check], evidence: Evidence, diagnosed: Collection[str]) -> list[Check]:
    """Jobs of a matrix share one limit, so those that ran as long as one that timed out are not asked about."""
    cancelled = [job for job in jobs if job.state is CheckState.CANCELLED and _ran_for(job) >= _SHORTEST_LIMIT]
    failures = [job.changed_at for job in jobs if job.state is CheckState.FAILED]
    suspects = [job for job in cancelled if not any(at <= job.changed_at <= at + _FAIL_FAST_WITHIN for at in failures)]
    found = [job for job in cancelled if str(job.id) in diagnosed]
    asked = 0
    for job in sorted((job for job in suspects if job not in found), key=_ran_for, reverse=True):
        if not any(abs(_ran_for(job) - _ran_for(other)) <= _SHORTEST_LIMIT / 2 for other in found):
            notes = evidence[Annotations(job.id)] if (asked := asked + 1) <= _JOBS_ASKED else ()
            if isinstance(notes, Unavailable) or not any(TIME_LIMIT in note for note in notes):
                break
        found.append(job)
    return found


def _ran_for(job: Check) -> timedelta:
    return job.changed_at - job.started_at
