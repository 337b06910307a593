"""What names and times suggest about the graph, for jobs whose workflow file cannot be read."""

import re
from collections.abc import Sequence
from datetime import timedelta

from pr_steward.ci.job_names import has_an_aggregate_name
from pr_steward.domain.checks import Job
from pr_steward.domain.diagnosis import Role

_QUICK = timedelta(seconds=45)
_WATCHER = re.compile(r"gatekeeper|wait.for.(?:all.)?(?:check|status|ci\b)|all.?checks", re.IGNORECASE)


def may_need(job: Job, other: Job) -> bool:
    """A job cannot need one that was still running when it began."""
    return job.started_at >= other.changed_at and job.started_at > other.started_at


def role_after(job: Job, unsuccessful: Sequence[Job]) -> Role:
    """Guess whether the job only sums up these others of its run."""
    causes = [other for other in unsuccessful if not has_an_aggregate_name(other.name)]
    if not any(other.changed_at <= job.changed_at for other in causes):
        return Role.WORKS
    if has_an_aggregate_name(job.name):
        return Role.SUMS_UP if any(other.changed_at <= job.started_at for other in causes) else Role.MAY_SUM_UP
    is_quick = job.changed_at - job.started_at <= _QUICK
    return Role.MAY_SUM_UP if is_quick and all(may_need(job, other) for other in causes) else Role.WORKS


def role_alone(job: Job) -> Role:
    """Guess whether the only job of a run watches the other workflows."""
    return Role.WATCHES if _WATCHER.search(job.label) else Role.WORKS


def own_name(job: Job) -> str:
    """Return the name without those of the jobs that call its workflow."""
    stem = job.name.rpartition(" (")[0] if job.name.endswith(")") else job.name
    return job.name[stem.rfind(" / ") + 3 :] if " / " in stem else job.name
