"""Tells which jobs must not be rerun unasked, because a second run could change the outside world twice."""

from collections.abc import Sequence

from pr_steward.domain.checks import Job
from pr_steward.domain.evidence import JobFinding, Unavailable
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures.job_names import changes_the_outside, matrix_of
from pr_steward.settings.patterns import any_matches

_LOGS_READ = 3


def reason_not_to_rerun(job: Job, context: DecisionContext) -> dict[str, str] | None:
    """Return the facts that say why, from the settings, the failing step's command or the job's name."""
    settings = context.settings
    if any_matches(settings.flaky_checks, job.name, job.label):
        return None  # listing it is asking for the rerun
    if any_matches(settings.never_rerun, job.name, job.label):
        return {"unsafe": "setting", "job": job.label, "command": ""}
    if (finding := context.diagnosis(job).finding) and finding.side_effect:
        return {"unsafe": "command", "job": job.label, "command": finding.side_effect}
    return {"unsafe": "name", "job": job.label, "command": ""} if changes_the_outside(job) else None


def must_stay_stopped(jobs: Sequence[Job], asked: Sequence[Job], context: DecisionContext) -> dict[Job, dict[str, str]]:
    """Return those of the jobs that a rerun of the asked ones must leave alone, each with the reason.

    Triage reads no log of a cancelled job, so a few are read here. The legs of an asked job's matrix do what it does.
    """
    reasons = {job: reason for job in jobs if (reason := reason_not_to_rerun(job, context))}
    matrices = {matrix_of(job.name) for job in asked}
    unread = [
        job
        for job in jobs
        if job.state.finished
        and not (job.state.passing or job in reasons or context.diagnosis(job).finding)
        and matrix_of(job.name) not in matrices
    ]
    for job in unread[:_LOGS_READ] if context.settings.read_logs else ():
        finding = context.evidence[JobFinding(job.id)]
        if not isinstance(finding, Unavailable) and finding.side_effect:
            reasons[job] = {"unsafe": "command", "job": job.label, "command": finding.side_effect}
    return reasons
