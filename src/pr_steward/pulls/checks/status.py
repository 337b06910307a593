"""What the pull request waits for, apart from checks that failed."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict

from pr_steward.domain.checks import CheckState, labels
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, unread_checks, with_id
from pr_steward.domain.diagnosis import Absence
from pr_steward.domain.evidence import LookupFailed
from pr_steward.domain.pulls import MergeState
from pr_steward.pulls.checks.due import still_due
from pr_steward.pulls.checks.holds import decide_holds
from pr_steward.pulls.checks.missing import why_expected, why_missing, why_none
from pr_steward.pulls.checks.required import RequiredStatus, may_be_missing, required_status
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.current_checks import CurrentChecks
from pr_steward.pulls.failures.merge_queue import current_removal
from pr_steward.pulls.notices.approvals import awaited_reviewers, changes_requested
from pr_steward.settings.patterns import any_matches

_REVIEW_OWED = ("review-required", "changes-requested")


class StatusDecisions(Struct, frozen=True):
    """`absences` are for the state."""

    decisions: list[Decision]
    absences: dict[str, Absence | None]


def decide_check_status(failures: list[Decision], context: DecisionContext) -> StatusDecisions:
    current = context.current_checks
    required = required_status(context) if may_be_missing(failures, context) else RequiredStatus()
    decisions = [*_unfinished(current), *_cancelled(failures, current), *_failed_without_a_failed_job(context)]
    decisions += [unread_checks((run.workflow,), failed) for run, failed in current.unread.items()]

    absences = {}
    for name in required.missing:
        why, absences[name] = why_missing(name, required.names, context)
        decisions.append(Decision(DecisionId.CHECKS_MISSING, (name,), asdict(why) | {"pushed_at": context.pushed_at}))
    if required.expected:
        decisions.append(Decision(DecisionId.CHECKS_EXPECTED, required.expected, asdict(why_expected(context))))

    if not decisions and not current.in_flight and not current.having(CheckState.FAILED):
        decisions += _when_all_finished(context, required)
    if skipped := current.having(CheckState.SKIPPED):
        decisions.append(Decision(DecisionId.CHECKS_SKIPPED, labels(skipped)))
    return StatusDecisions([*decisions, *_merging(context), *decide_holds(context)], absences)


def _unfinished(current: CurrentChecks) -> Iterator[Decision]:
    for decision_id, states in (
        (DecisionId.CHECKS_RUNNING, (CheckState.QUEUED, CheckState.RUNNING)),
        (DecisionId.CHECKS_AWAITING_PERSON, (CheckState.AWAITING_PERSON,)),
    ):
        checks = current.having(*states)
        shown = {check.run.id for check in (*checks, *current.left_out) if check.run and check.state in states}
        runs = [run.workflow for run in current.runs if run.state in states and run.id not in shown]
        if checks or runs:
            yield Decision(decision_id, (*labels(checks), *sorted(runs)), {"of": len(current.checks) + len(runs)})


def _cancelled(failures: list[Decision], current: CurrentChecks) -> Iterator[Decision]:
    """Name the cancelled checks and runs, except jobs that were cancelled after another job had failed by itself."""
    consequences = {label for each in with_id(failures, DecisionId.CHECK_RIDES_ALONG) for label in each.subjects}
    failed = (check for check in current.having(CheckState.FAILED) if check.label not in consequences)
    failing = {check.run.id for check in failed if check.run}
    checks = [check for check in current.having(CheckState.CANCELLED) if not (check.run and check.run.id in failing)]
    runs = (run for run in current.runs if run.state is CheckState.CANCELLED and run not in current.unread)
    if cancelled := (*labels(checks), *(run.workflow for run in runs if not current.jobs(run))):
        yield Decision(DecisionId.CHECKS_CANCELLED, cancelled)


def _failed_without_a_failed_job(context: DecisionContext) -> Iterator[Decision]:
    """A run whose jobs have all passed has not failed, whatever GitHub says, unless one of them could not start."""
    current = context.current_checks
    for run in (run for run in current.runs if run.failed and not current.has_left_out_jobs(run)):
        jobs = current.jobs(run)
        if not all(job.state.passing for job in jobs):
            continue
        try:
            if not any(job.state is CheckState.PASSED for job in jobs) or context.triage.graph.lacks_a_job(run):
                facts = {"links": {run.workflow: run.url}, "started": bool(jobs)}
                yield Decision(DecisionId.RUN_FAILED, (run.workflow,), facts)
        except LookupFailed as failed:
            yield unread_checks((run.workflow,), failed)


def _when_all_finished(context: DecisionContext, required: RequiredStatus) -> Iterator[Decision]:
    is_or_was_queued = context.snapshot.in_merge_queue or current_removal(context)
    if not context.current_checks.checks:
        yield Decision(DecisionId.CHECKS_NONE, facts=asdict(why_none(context)))
    elif required.unread:
        facts = {"reason": required.unread.reason}
        yield Decision(DecisionId.CHECKS_REQUIRED_UNKNOWN, facts=facts, unread=required.unread)
    elif due := still_due(context):
        yield due
    else:
        yield Decision(DecisionId.CHECKS_PASSED, facts={"queued": True} if is_or_was_queued else {})
        if context.has_readers and _is_blocked_without_a_cause(context, required):
            yield Decision(DecisionId.MERGE_UNKNOWN)


def _is_blocked_without_a_cause(context: DecisionContext, required: RequiredStatus) -> bool:
    """Whether GitHub says BLOCKED and nothing that we see explains it. It says so to a token that could not merge."""
    pull, left_out = context.pull, context.current_checks.left_out
    ignored = {name for name in required.names if any_matches(context.settings.ignore_checks, name)}
    unmet = ignored - {check.name for check in left_out if check.state.passing}
    is_explained = unmet or pull.draft or pull.review_decision in _REVIEW_OWED or context.snapshot.has_threads
    return context.merge is MergeState.BLOCKED and not is_explained


def _merging(context: DecisionContext) -> Iterator[Decision]:
    pull = context.pull
    if context.merge is MergeState.CONFLICT:
        yield Decision(DecisionId.MERGE_CONFLICT, facts={"base": pull.base})
    elif context.merge is MergeState.BEHIND:
        yield Decision(DecisionId.MERGE_BEHIND, facts={"base": pull.base})
    if pull.review_decision in _REVIEW_OWED:
        changes_from = tuple(review.author for review in changes_requested(context))
        asked = {"reviewers": awaited_reviewers(context), "is_asked": context.snapshot.has_unnamed_reviewer}
        facts = {"by": pull.review_decision, "changes_from": changes_from, **asked}
        yield Decision(DecisionId.MERGE_BLOCKED, facts=facts)
