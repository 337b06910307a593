"""Decides what a verdict calls for: a rerun, if the policy and the budget allow one, or else a report."""

from typing import Any

from msgspec import Struct

from pr_steward.ci.reruns.budget import Ledger, reruns_of
from pr_steward.ci.verdicts import Cause, Reason, Verdict
from pr_steward.domain.checks import Job
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.settings.patterns import any_matches
from pr_steward.settings.table import Settings


class RerunPolicy(Struct, frozen=True):
    """What may be rerun: the user's settings, and what this token and this process can do.

    `may_rerequest` is false for a token that cannot own another app's check. `may_probe` allows a rerun that tests
    whether an outage is over, and `may_probe_unlisted` one of a run that other rounds cannot see.
    """

    settings: Settings
    may_rerequest: bool = False
    may_probe: bool = True
    may_probe_unlisted: bool = False
    may_start_deployments: bool = True
    """False on a branch, where a job that has not run yet may deploy for real."""

    def lists_as_flaky(self, job: Job) -> bool:
        return any_matches(self.settings.flaky_checks, job.name, job.label)

    def can_rerun(self, job: Job) -> bool:
        return job.run is not None or (self.may_rerequest and not job.is_status)


class RerunRequest(Struct, frozen=True):
    """A job that should be rerun and has the budget for it.

    `facts` say why, and `rule_budget` is set if a rule or a command asked for the rerun.
    """

    job: Job
    facts: dict[str, Any]
    rule_budget: str = ""

    @property
    def is_a_command(self) -> bool:
        return bool(self.facts["why"] == "command")


def is_rerun_unjudged(job: Job, policy: RerunPolicy, ledger: Ledger) -> bool:
    """Whether the job is listed as flaky and has its rerun left, which it gets whatever its log says."""
    return policy.lists_as_flaky(job) and policy.settings.auto_rerun != "off" and not reruns_of(job, ledger)


def respond(job: Job, verdict: Verdict, policy: RerunPolicy, ledger: Ledger) -> Decision | RerunRequest:
    """Return the decision, or the request that `Reruns.grant` turns into one. Raise `LookupFailed`."""
    was_rerun = reruns_of(job, ledger) > 0
    if is_rerun_unjudged(job, policy, ledger):
        return RerunRequest(job, _facts(job, verdict, was_rerun) | {"why": "listed"})

    was_infra = any(each.grounds.why == "infra" for each in ledger.reruns_by_us(job))
    was_suspected = was_infra or policy.lists_as_flaky(job) or verdict.reason is Reason.MINORITY
    if was_rerun and was_suspected and verdict.is_unrelated:
        return Decision(DecisionId.RERUN_SPENT, (job.label,), _facts(job, verdict, was_rerun) | {"why": "unrelated"})

    auto_rerun = policy.settings.auto_rerun
    if was_rerun or auto_rerun != "likely" or not policy.can_rerun(job):
        verdict = verdict.without_a_rerun()
    if verdict.cause not in (Cause.INFRA, Cause.FLAKY):
        reported = report(job, verdict, was_rerun=was_rerun)
        if not policy.can_rerun(job):
            return reported.with_facts(no_rerun="impossible")
        return reported.with_facts(no_rerun="off") if auto_rerun == "off" else reported

    facts = _facts(job, verdict, was_rerun)
    if was_rerun:
        return Decision(DecisionId.RERUN_SPENT, (job.label,), facts)
    if verdict.reason is Reason.FLAKY:
        facts["why"] = Reason.HISTORY.value  # only `rerun.spent` tells the two apart
    return Decision(DecisionId.RERUN_OFF, (job.label,), facts) if auto_rerun == "off" else RerunRequest(job, facts)


def report(job: Job, verdict: Verdict, *, was_rerun: bool = False) -> Decision:
    """Return the decision for a verdict that calls for no rerun."""
    facts = _facts(job, verdict, was_rerun)
    match verdict.cause:
        case Cause.PERSON:
            decision_id = DecisionId.CHECK_NEEDS_PERSON
        case Cause.BASE:
            decision_id = DecisionId.BASE_FIXED if verdict.diagnosis.base_is_fixed else DecisionId.BASE_BROKEN
        case Cause.PENDING:
            decision_id = DecisionId.CHECK_UNREAD
            facts["why"] = verdict.unseen
        case _:
            decision_id = DecisionId.CHECK_FAILED
            facts["assumed"] = verdict.cause is Cause.UNKNOWN
    return Decision(decision_id, (job.label,), facts, unread=verdict.unread)


def _facts(job: Job, verdict: Verdict, was_rerun: bool) -> dict[str, Any]:
    facts = {
        "why": verdict.reason.value,
        **verdict.described(),
        "links": {job.label: job.url},
        "used": int(was_rerun),
        "attempts": job.attempt,
        "limit": 1,
        "unavailable": (verdict.unseen,) if verdict.unseen else (),
    }
    if verdict.links:
        facts["evidence"] = verdict.links
    if verdict.reason in (Reason.COVERED, Reason.NEW_HOST):
        facts["file"] = verdict.diagnosis.changed_file
    if verdict.reason is Reason.NEW_HOST:
        facts["host"] = verdict.diagnosis.added_host
    if verdict.commit:
        facts["commit"] = verdict.commit[:7]
    return facts
