"""The required checks: which have not reported, and which failures they leave optional."""

from collections.abc import Iterable

from msgspec import Struct

from pr_steward.ci.job_names import has_an_aggregate_name
from pr_steward.domain.checks import CheckState, Job, Requirement
from pr_steward.domain.decision_ids import Trait
from pr_steward.domain.decisions import Decision, any_implies
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.pulls import MergeState
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.needs import RequiredChecks, Requirements
from pr_steward.settings.patterns import any_matches


class RequiredStatus(Struct, frozen=True):
    """The base branch's required checks.

    `names` are all of them. Of those that have not reported, `expected` may still come and `missing` are overdue.
    With `unread`, the list may be incomplete.
    """

    expected: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    unread: Unavailable | None = None
    names: frozenset[str] = frozenset()


def may_be_missing(failures: Iterable[Decision], context: DecisionContext) -> bool:
    """Whether to look up the required checks. While a workflow runs or is to be rerun, an absent one is no news."""
    current = context.current_checks
    runs_a_job = any(run.state.pending and current.jobs(run) for run in current.runs)
    at_work = runs_a_job or any_implies(failures, Trait.IN_FLIGHT)
    has_a_rule = any(rule.trigger == "missing" for rule in context.settings.rules)
    return not at_work or has_a_rule or bool(context.state.cache.absences)


def required_status(context: DecisionContext) -> RequiredStatus:
    if context.merge is MergeState.CLEAN and not context.snapshot.stack_base:
        # GitHub would call the pull request blocked if a required check were absent, so the look-up is saved.
        return RequiredStatus()
    required = requirements(context)
    # A list that cannot be read just now is no news about the checks that were missing.
    known = (*required.checks, *(map(Requirement, context.state.cache.absences) if required.unread else ()))
    wanted = [each for each in known if not any_matches(context.settings.ignore_checks, each.name)]
    absent = [requirement for requirement in wanted if not _reported(requirement, context)]
    missing = {requirement.name for requirement in absent if _overdue(requirement, context)}
    expected = {requirement.name for requirement in absent} - missing
    names = frozenset(requirement.name for requirement in known)
    return RequiredStatus(tuple(sorted(expected)), tuple(sorted(missing)), required.unread, names)


def requirements(context: DecisionContext) -> Requirements:
    """Look up the required checks, but only once while CI runs. In one of GitHub's own stacks they are its base's."""
    if _ci_runs(context) and context.state.cache.required is not None:
        return Requirements(context.state.cache.required)
    required = context.evidence[_need(context)]
    return Requirements(unread=required) if isinstance(required, Unavailable) else required


def requirements_to_keep(context: DecisionContext) -> tuple[Requirement, ...] | None:
    """Return the list for later rounds: the one that this round has looked up while CI runs, or else the stored one."""
    answer = context.evidence.answers.get(_need(context))
    if _ci_runs(context) and isinstance(answer, Requirements) and not answer.unread:
        return answer.checks
    return context.state.cache.required


def _need(context: DecisionContext) -> RequiredChecks:
    return RequiredChecks(context.snapshot.stack_base or context.pull.base)


def _ci_runs(context: DecisionContext) -> bool:
    return any(run.state.pending for run in context.current_checks.runs)


def is_optional(check: Job, others: Iterable[Job], required: Requirements) -> bool:
    """Whether the check's failure cannot block a merge.

    A required job of its run may need it, and a required gate elsewhere may sum it up, so those must have passed.
    """
    others = list(others)
    reported = [[other for other in others if each.met_by(other)] for each in required.checks]
    gates = (
        gate
        for met in reported
        for gate in met
        if gate == check or (check.run and gate.run == check.run) or has_an_aggregate_name(gate.name)
    )
    may_yet_report = not all(reported) and check.run is not None and not check.run.state.finished
    return not required.unread and not may_yet_report and all(gate.state is CheckState.PASSED for gate in gates)


def _reported(requirement: Requirement, context: DecisionContext) -> bool:
    """Whether the check has reported. Ignored jobs and our own count too, since one of them may be required."""
    current = context.current_checks
    return any(requirement.met_by(check) for check in (*current.checks, *current.restarting, *current.left_out))


def _overdue(requirement: Requirement, context: DecisionContext) -> bool:
    # A job that needs other jobs has no check run until they end, so any unfinished run may still report it.
    if any(not run.state.finished and requirement.accepts(run.app_id) for run in context.current_checks.runs):
        return False
    grace = context.settings.missing_after
    return grace is not None and context.now - context.pushed_at >= grace
