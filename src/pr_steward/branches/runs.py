"""Judges a branch's run, and decides whether to rerun it."""

import dataclasses
from collections import Counter

from msgspec import Struct

from pr_steward.ci.attempts import last_attempts
from pr_steward.ci.cancels import with_true_states
from pr_steward.ci.graph.graph import JobGraph
from pr_steward.ci.issues.inputs import IssueInputs
from pr_steward.ci.needs import RunJobs
from pr_steward.ci.reruns.budget import Ledger
from pr_steward.ci.reruns.grant import Reruns
from pr_steward.ci.respond import RerunPolicy
from pr_steward.ci.triage import Triage
from pr_steward.ci.verdicts import Change
from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.decision_ids import DecisionId, Tone
from pr_steward.domain.decisions import Decision
from pr_steward.domain.diagnosis import Diagnosis
from pr_steward.domain.effects import Rerun
from pr_steward.domain.evidence import Evidence
from pr_steward.settings.table import Settings


def latest_jobs(run: Run, evidence: Evidence) -> list[Job]:
    """Return each job's last attempt."""
    return last_attempts(evidence.require(RunJobs(run)), run)


def branch_policy(settings: Settings, *, may_probe: bool = True) -> RerunPolicy:
    """A branch is rerun only on evidence, and never into a deployment."""
    auto_rerun = "off" if settings.auto_rerun == "off" else "evidence"
    settings = dataclasses.replace(settings, auto_rerun=auto_rerun)
    return RerunPolicy(settings, may_probe=may_probe, may_probe_unlisted=True, may_start_deployments=False)


class Judged(Struct, frozen=True):
    """`failures` has the decision about each job that failed by itself."""

    decisions: list[Decision]
    failures: dict[Job, Decision] = {}
    diagnoses: dict[str, Diagnosis] = {}


def judge_run(run: Run, inputs: IssueInputs, policy: RerunPolicy, evidence: Evidence, *, is_newest: bool) -> Judged:
    """Raise `LookupFailed` if the run's jobs cannot be read."""
    state = inputs.state
    entries = [entry for entry in state.ledger if isinstance(entry.effect, Rerun) and entry.effect.run_id == run.id]
    for entry in entries:
        if entry.outcome.spends and entry.effect.key == Rerun(run.id, run.attempt).key:
            return Judged([Decision(DecisionId.RERUN_RUNNING, entry.subjects, entry.facts)])

    known = state.cache.diagnoses
    every = with_true_states(run, JobGraph(latest_jobs(run, evidence), run.commit, evidence, {}), evidence, known)
    jobs = [job for job in every if not inputs.settings.ignores(job)]
    failed = [job for job in jobs if job.failed]
    if run.failed and all(job.state is CheckState.SKIPPED for job in every):
        facts = {"links": {run.workflow: run.url}, "started": bool(every)}
        return Judged([Decision(DecisionId.RUN_FAILED, (run.workflow,), facts)])

    change = Change(head=run.commit, branch=run.branch, pushed_at=run.created_at, as_of=inputs.now)
    ledger = Ledger(entries, [run], Counter(), evidence)
    triage = Triage(jobs, change, policy, evidence, known, state.may_quote)
    triaged = triage.run(failed, ledger)
    decisions, requests = triaged.decisions, triaged.requests
    reruns = Reruns(triage, ledger, [job for job in every if job not in jobs], "", triaged)
    if is_newest:
        decisions += reruns.grant(requests, [run])
    else:
        decisions += [Decision(DecisionId.RERUN_SUPERSEDED, (each.job.label,), each.facts) for each in requests]
    broken = {name for each in decisions if each.tone is Tone.PROBLEM and not each.is_pending for name in each.subjects}
    failures = {
        job: Decision(DecisionId.CHECK_FAILED, (job.label,), response.facts)
        for job, response in triaged.responses.items()
        if job.label in broken
    }
    return Judged(decisions, failures, reruns.diagnoses)
