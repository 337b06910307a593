"""Holds a rerun back while the same fault fails other runs of the workflow, and nothing passes."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from pr_steward.domain.checks import Job, Run
from pr_steward.domain.evidence import (
    JobFinding,
    LatestRuns,
    ListedRun,
    PastJob,
    PastJobs,
    Unavailable,
    without_carried_over,
)
from pr_steward.domain.findings import Finding
from pr_steward.domain.state import Outage
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures.job_names import matrix_of

LONGEST_HOLD = timedelta(hours=3)
_JUST_BEFORE = timedelta(minutes=30)
_PROBE_AFTER = timedelta(minutes=30)
_OTHER_PULLS_NEEDED = 2
_RUNS_EXAMINED = 4
_HOST = re.compile(
    r"(?://|\b(?:host|lookup|to|EAI_AGAIN|ENOTFOUND)\W{1,3})((?:[a-z\d-]{1,63}\.){1,6}(?:com|org|net|io|dev|co|sh))\b"
)


def outage_facts(job: Job, run: Run, context: DecisionContext) -> dict[str, Any] | None:
    """Return the evidence of an outage, or None if the job is to be rerun.

    With `probe`, nothing has been tried for a while, and this job's rerun is to find out whether it is over.
    """
    diagnosis, until = context.diagnosis(job), job.changed_at + LONGEST_HOLD
    if not diagnosis.finding or diagnosis.finding.category != "infra" or context.now >= until:
        return None
    listed = context.evidence[LatestRuns(run.path)]
    others = [] if isinstance(listed, Unavailable) else _others(listed, job, run)
    outage = diagnosis.outage or _outage(job, diagnosis.finding, others, job.changed_at - _JUST_BEFORE, context)
    if outage and (passed_at := _pass_after(outage.failed_at, job, others, context)):
        # A slow job that got through before the outage began may end in the midst of it.
        outage = None if passed_at > job.changed_at else _outage(job, diagnosis.finding, others, passed_at, context)
        if outage and _pass_after(outage.failed_at, job, others, context):
            return None
    if outage is None:
        return None
    context.remember(job, outage=outage)
    probe = _may_probe(run, listed, context) and context.now - _last_tried(job, others, context) >= _PROBE_AFTER
    return {"evidence": outage.links, "on_base": outage.on_base, "until": until, "probe": probe}


def _may_probe(run: Run, listed: Sequence[ListedRun] | Unavailable, context: DecisionContext) -> bool:
    """Other rounds cannot see the rerun of a run that is not listed, so each of them would probe. A sweep does once."""
    if isinstance(listed, Unavailable) or context.round.probes_so_far:
        return False
    return context.round.request.sweeping or any(each.id == run.id for each in listed)


def _last_tried(job: Job, others: Sequence[ListedRun], context: DecisionContext) -> datetime:
    """Return when a rerun, or a new run of this job, last showed whether the outage goes on."""
    reruns = [run.updated_at if run.conclusion else context.now for run in others if run.attempt > 1]
    failed = [run for run in others if run.failed][:2]
    again = [leg.changed_at for run in failed for leg in _legs(run, job, context) if leg.failed]
    return max([job.changed_at, *reruns, *again])


def _others(listed: Sequence[ListedRun], job: Job, run: Run) -> list[ListedRun]:
    """Return the other runs that changed since shortly before the job failed, the latest change first."""
    recent = (each for each in listed if each.id != run.id and each.updated_at >= job.changed_at - _JUST_BEFORE)
    return sorted(recent, key=lambda each: each.updated_at, reverse=True)


def _outage(
    job: Job, finding: Finding, others: Sequence[ListedRun], since: datetime, context: DecisionContext
) -> Outage | None:
    """Look for the same fault in the base's latest runs, and then in the failures of other pull requests."""
    pull, others = context.pull, [run for run in others if run.updated_at >= since]
    of_base = [run for run in others if (run.fork, run.branch) == ("", pull.base)]
    for run in [run for run in of_base if run.failed][:1] + [run for run in of_base if not run.conclusion][:1]:
        if found := _same_fault_in(run, job, finding, since, context):
            return Outage((found.url,), found.changed_at, on_base=True)
    troubled = (run for run in reversed(others) if run.failed or (run.attempt > 1 and not run.conclusion))
    by_branch = {(run.fork, run.branch): run for run in troubled if run not in of_base}
    by_branch.pop((pull.head_repository if pull.fork else "", pull.head_branch), None)
    failures: list[PastJob] = []
    latest = sorted(by_branch.values(), key=lambda run: run.updated_at, reverse=True)[:_RUNS_EXAMINED]
    for index, run in enumerate(latest):
        if len(failures) + len(latest) - index < _OTHER_PULLS_NEEDED:
            break
        failures += filter(None, [_same_fault_in(run, job, finding, since, context)])
        if len(failures) == _OTHER_PULLS_NEEDED:
            return Outage(tuple(each.url for each in failures), min(each.changed_at for each in failures))
    return None


def _same_fault_in(
    run: ListedRun, job: Job, finding: Finding, since: datetime, context: DecisionContext
) -> PastJob | None:
    """Return a job that has just failed from this fault. A registry's error names another package in each job."""
    failed = [each for each in _jobs(run, context) if each.failed and each.changed_at >= since]
    for other in sorted(failed, key=lambda each: (each.name != job.name, not _is_like(each, job), -each.attempt))[:1]:
        theirs = context.evidence[JobFinding(other.id)]
        if isinstance(theirs, Finding) and theirs.category == "infra":
            shares_a_host = not set(_HOST.findall(finding.cause)).isdisjoint(_HOST.findall(theirs.cause))
            return other if shares_a_host or theirs.fingerprint == finding.fingerprint else None
    return None


def _pass_after(moment: datetime, job: Job, others: Sequence[ListedRun], context: DecisionContext) -> datetime | None:
    """Return when this job passed anywhere after the moment, also in a run that failed or goes on."""
    since = [run for run in others if run.updated_at > moment]
    passed, failed = [run for run in since if run.conclusion == "success"], [run for run in since if run.failed]
    running = [run for run in since if not run.conclusion]
    for run in (*passed[:_RUNS_EXAMINED], *failed[:2], *running[-1:]):
        legs = _legs(run, job, context)
        if legs and all(leg.conclusion == "success" and leg.changed_at > moment for leg in legs):
            return max(leg.changed_at for leg in legs)
    return None


def _legs(run: ListedRun, job: Job, context: DecisionContext) -> list[PastJob]:
    """Return the run's latest job of this name, or else the other legs of its matrix."""
    legs = {each.name: each for each in _jobs(run, context) if _is_like(each, job) and each.conclusion != "skipped"}
    return [legs[job.name]] if job.name in legs else list(legs.values())


def _jobs(run: ListedRun, context: DecisionContext) -> list[PastJob]:
    jobs = context.evidence[PastJobs(run.id, run.attempt)]
    return [] if isinstance(jobs, Unavailable) else without_carried_over(jobs)


def _is_like(other: PastJob, job: Job) -> bool:
    return matrix_of(other.name) == matrix_of(job.name)
