"""Traces a failure in the merge queue to its pull request, and triages it. Nothing is rerun or queued again."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.evidence import ChecksAt, QueueRuns, Unavailable
from pr_steward.domain.findings import FailureGroups, Finding
from pr_steward.domain.pulls import QueueRemoval, queued_pull
from pr_steward.pulls.checks.cancels import mark_unasked_cancels_failed
from pr_steward.pulls.checks.required import is_optional, requirements
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.current_checks import CurrentChecks, links
from pr_steward.pulls.failures.groups import FailureSorter, describe_failures
from pr_steward.pulls.failures.job_logs import JobLogs
from pr_steward.pulls.failures.job_names import is_aggregate_job
from pr_steward.pulls.failures.triage import is_listed_as_flaky
from pr_steward.settings.patterns import any_matches

_JOBS_TRIAGED = 5


class QueueStatus(Struct, frozen=True):
    """`failed` are the checks that failed on the queue's commit."""

    decisions: list[Decision] = []
    failed: list[Job] = []


def decide_queue(context: DecisionContext) -> QueueStatus:
    removal = standing_removal(context)
    if removal:
        reason = removal.reason.replace("_", " ").lower()
        place = Decision(DecisionId.MERGE_DEQUEUED, facts={"at": removal.at, "reason": reason})
    elif context.snapshot.in_merge_queue:
        place = Decision(DecisionId.MERGE_QUEUED)
    else:
        return QueueStatus()
    commit = _tested_commit(removal, context)
    failed = _failed_checks(commit, context) if commit else []
    return QueueStatus([*_triaged(failed, commit, context), place], failed)


def queued_since(context: DecisionContext) -> datetime:
    """Return a time before the pull request last joined the queue, and after it left the time before."""
    earlier = context.snapshot.removals[:-1] if standing_removal(context) else context.snapshot.removals
    return max([context.pushed_at, *(removal.at for removal in earlier)])


def standing_removal(context: DecisionContext) -> QueueRemoval | None:
    """Return the removal that has left the head out of the queue and unmerged, if there is one."""
    for removal in () if context.snapshot.in_merge_queue else context.snapshot.removals[-1:]:
        if removal.reason.casefold() not in ("merge", "merged") and removal.at >= context.pushed_at:
            return removal
    return None


def _failed_checks(commit: str, context: DecisionContext) -> list[Job]:
    """Return the failures that take the pull request out of the queue, without jobs that only sum up others."""
    listed = context.evidence[ChecksAt(commit)]
    if isinstance(listed, Unavailable):
        return []
    as_shown = CurrentChecks(listed, tuple(dict.fromkeys(check.run for check in listed if check.run)), (), (), ())
    checks = mark_unasked_cancels_failed(as_shown, context.evidence, context.state.diagnoses).checks
    failed = [check for check in checks if check.state is CheckState.FAILED]
    failed = [check for check in failed if not any_matches(context.settings.ignore_checks, check.name, check.label)]
    if failed and (required := requirements(context)).checks:
        failed = [check for check in failed if not is_optional(check, checks, required)]
    causes = (
        job for job in failed if is_aggregate_job(job, [c for c in checks if job.run and c.run == job.run]) != "sure"
    )
    return sorted(causes, key=lambda check: check.label)[:_JOBS_TRIAGED]


def _tested_commit(removal: QueueRemoval | None, context: DecisionContext) -> str:
    """Return the queue's latest commit for the pull request, unless that is still queued and no run has failed."""
    listed = context.evidence[QueueRuns()]
    runs = (
        []
        if isinstance(listed, Unavailable)
        else [run for run in listed if queued_pull(run.branch) == context.pull.number]
    )
    runs = [run for run in runs if run.created_at >= queued_since(context)]
    if removal:
        # An outside CI has no runs.
        return runs[0].commit if runs else removal.commit if removal.commit != context.pull.head else ""
    troubled = (run for run in runs if run.failed or run.conclusion == "cancelled")
    return next((run.commit for run in troubled if run.commit == runs[0].commit), "")


def _triaged(failed: list[Job], commit: str, context: DecisionContext) -> Iterator[Decision]:
    logs = JobLogs(failed, context)
    for check in failed:
        finding, groups = logs[check].finding, None
        if finding.category != "infra" and not finding.needs_a_person:
            groups = FailureSorter(check, logs, context).sort(with_history=True)
        why = _why(check, finding, groups, context)
        facts = {"why": why, "requeue": why in ("infra", "flaky"), **describe_failures(finding, groups)}
        about = {"commit": commit[:7], "base": context.pull.base, "links": links([check])}
        yield Decision(DecisionId.MERGE_QUEUE_FAILED, (check.label,), facts | about)


def _why(check: Job, finding: Finding, groups: FailureGroups | None, context: DecisionContext) -> str:
    if groups is None:
        return "person" if finding.needs_a_person else "infra"
    if not groups.new.count and finding.complete:
        return "base" if groups.base.count else "flaky"
    if is_listed_as_flaky(check, context):
        return "flaky"
    if finding.category == "unknown":
        return "unknown"
    passed_alone = any(map(check.is_same_job_as, context.current_checks.having(CheckState.PASSED)))
    return "clash" if passed_alone else "queue-only"
