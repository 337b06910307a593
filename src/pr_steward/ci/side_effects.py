"""Tells which jobs must not be rerun unasked, because a second run could change the outside world twice."""

from collections.abc import Sequence

from pr_steward.ci.job_logs import Diagnoses, diagnosis_key
from pr_steward.ci.job_names import changes_the_outside, matrix_of
from pr_steward.ci.needs import JobFinding
from pr_steward.ci.respond import RerunPolicy
from pr_steward.domain.checks import Job
from pr_steward.domain.evidence import Evidence, looking_up
from pr_steward.domain.findings import Finding
from pr_steward.settings.patterns import any_matches

_LOGS_READ = 3

Hazard = dict[str, str]
"""The facts that say why a job must not be rerun."""


def hazard_of(job: Job, policy: RerunPolicy, finding: Finding | None) -> Hazard | None:
    """Look in the settings, the failing step's command and the job's name."""
    if policy.lists_as_flaky(job):
        return None  # listing it is asking for the rerun
    if any_matches(policy.settings.never_rerun, job.name, job.label):
        return {"unsafe": "setting", "job": job.label, "command": ""}
    if finding and finding.side_effect:
        return {"unsafe": "command", "job": job.label, "command": finding.side_effect}
    return {"unsafe": "name", "job": job.label, "command": ""} if changes_the_outside(job) else None


def known_finding(job: Job, known: Diagnoses) -> Finding | None:
    diagnosis = known.get(diagnosis_key(job))
    return diagnosis.finding if diagnosis else None


@looking_up("safety")
def must_stay_stopped(
    jobs: Sequence[Job], asked: Sequence[Job], policy: RerunPolicy, known: Diagnoses, evidence: Evidence
) -> dict[Job, Hazard]:
    """Return those of the jobs that a rerun of the asked ones must leave alone.

    Triage reads no log of a cancelled job, so a few are read here. The legs of an asked job's matrix do what it does.
    """
    matrices = {matrix_of(job.name) for job in asked}
    logs_left = _LOGS_READ if policy.settings.read_logs else 0
    hazards = {}
    for job in jobs:
        finding = known_finding(job, known)
        hazard = hazard_of(job, policy, finding)
        has_stopped = job.state.finished and not job.state.passing
        if logs_left and has_stopped and not (hazard or finding) and matrix_of(job.name) not in matrices:
            logs_left -= 1
            hazard = hazard_of(job, policy, evidence.require(JobFinding(job.id)))
        if hazard:
            hazards[job] = hazard
    return hazards
