"""Traces a failure in the merge queue to its pull request, and triages it. Nothing is rerun or queued again."""

import dataclasses
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.needs import ChecksAt
from pr_steward.ci.respond import report
from pr_steward.ci.verdicts import Cause, Verdict
from pr_steward.domain.checks import CheckState, Job, links
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.diagnosis import Diagnosis
from pr_steward.domain.evidence import LookupFailed
from pr_steward.domain.pulls import QueueRemoval, queued_pull
from pr_steward.pulls.checks.required import is_optional, requirements
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.current_checks import CurrentChecks
from pr_steward.pulls.failures.issue_links import issue_about
from pr_steward.pulls.needs import QueueRuns

_JOBS_JUDGED = 5


class QueueDecisions(Struct, frozen=True):
    decisions: list[Decision] = []
    diagnoses: dict[str, Diagnosis] = {}


def decide_queue(context: DecisionContext) -> QueueDecisions:
    removal = current_removal(context)
    if removal:
        reason = removal.reason.replace("_", " ").lower()
        place = Decision(DecisionId.MERGE_DEQUEUED, facts={"at": removal.at, "reason": reason})
    elif context.snapshot.in_merge_queue:
        place = Decision(DecisionId.MERGE_QUEUED)
    else:
        return QueueDecisions()

    try:
        commit = _tested_commit(removal, context)
        checks = _checks_at(commit, context) if commit else ()
        failed = _failed_among(checks, context)
    except LookupFailed as lookup:
        return QueueDecisions([replace(place, unread=lookup.error)])
    if not failed:
        return QueueDecisions([place])

    # The queue tests another commit than the head, so a pass on an earlier head says nothing about it.
    change = replace(context.triage.change, head=commit, earlier_heads=None)
    triaged = dataclasses.replace(context.triage, jobs=checks, change=change).run(failed, ledger=None)
    judged = sorted(triaged.verdicts, key=lambda job: job.label)[:_JOBS_JUDGED]
    decisions = [_advice(job, triaged.verdicts[job].without_a_rerun(), commit, context) for job in judged]
    if not all(decision.facts.get("requeue") for decision in decisions):
        # One failure that would come back outranks the advice to queue again.
        decisions = [each.with_facts(requeue=False) for each in decisions]
        decisions.sort(key=lambda each: each.facts["why"] in (Cause.INFRA, Cause.FLAKY))
    awaited = next((decision.unread for decision in decisions if decision.is_pending), None)
    return QueueDecisions([*decisions, replace(place, unread=awaited)], triaged.diagnoses)


def queued_since(context: DecisionContext) -> datetime:
    """Return a time before the pull request last joined the queue, and after it left the time before."""
    earlier = context.snapshot.removals[:-1] if current_removal(context) else context.snapshot.removals
    return max([context.pushed_at, *(removal.at for removal in earlier)])


def current_removal(context: DecisionContext) -> QueueRemoval | None:
    """Return the removal that has left the head out of the queue and unmerged, if there is one."""
    if context.snapshot.in_merge_queue:
        return None
    for removal in context.snapshot.removals[-1:]:
        if removal.reason.casefold() not in ("merge", "merged") and removal.at >= context.pushed_at:
            return removal
    return None


def _tested_commit(removal: QueueRemoval | None, context: DecisionContext) -> str:
    """Return the queue's latest commit for the pull request, unless that is still queued and no run has failed."""
    since = queued_since(context)
    listed = context.evidence.require(QueueRuns())
    runs = [run for run in listed if queued_pull(run.branch) == context.pull.number and run.created_at >= since]
    if not runs:
        # An outside CI has no runs.
        return removal.commit if removal and removal.commit != context.pull.head else ""
    commit = runs[0].commit
    has_trouble = any(run.state in (CheckState.FAILED, CheckState.CANCELLED) for run in runs if run.commit == commit)
    return commit if removal or has_trouble else ""


def _checks_at(commit: str, context: DecisionContext) -> tuple[Job, ...]:
    listed = context.evidence.require(ChecksAt((commit,)))[commit]
    runs = tuple(dict.fromkeys(check.run for check in listed if check.run))
    current = CurrentChecks(listed, runs).with_true_states(commit, context.evidence, context.state.cache.diagnoses)
    for failed in current.unread.values():
        raise failed
    return current.checks


def _failed_among(checks: tuple[Job, ...], context: DecisionContext) -> list[Job]:
    """Return the failures that take the pull request out of the queue."""
    failed = [check for check in checks if check.failed and not context.settings.ignores(check)]
    if not failed:
        return []
    required = requirements(context)
    # Once it has left the queue, that itself shows that a failure counted.
    if required.unread and (required.unread.transient or context.snapshot.in_merge_queue):
        raise LookupFailed(required.unread)
    return [check for check in failed if not (required.checks and is_optional(check, checks, required))]


def _advice(job: Job, verdict: Verdict, commit: str, context: DecisionContext) -> Decision:
    if verdict.unread and verdict.unread.transient:
        return report(job, replace(verdict, cause=Cause.PENDING))
    why = _why(job, verdict, context)
    facts = {"why": why, "requeue": why in (Cause.INFRA, Cause.FLAKY), **verdict.described()}
    about = {"commit": commit[:7], "base": context.pull.base, "links": links([job])}
    about["issue"] = issue_about(job, verdict, context)
    return Decision(DecisionId.MERGE_QUEUE_FAILED, (job.label,), facts | about)


def _why(job: Job, verdict: Verdict, context: DecisionContext) -> str:
    if verdict.cause not in (Cause.CHANGE, Cause.UNKNOWN):
        return verdict.cause.value
    if context.policy.lists_as_flaky(job):
        return Cause.FLAKY.value
    if verdict.unseen or verdict.finding.category == "unknown":
        return Cause.UNKNOWN.value
    passed_alone = any(map(job.is_same_job_as, context.current_checks.having(CheckState.PASSED)))
    return "clash" if passed_alone else "queue-only"
