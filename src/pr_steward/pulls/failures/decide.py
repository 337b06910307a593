"""Decides on each failed check and each condition of a rule. A command comes first, then a rule, then triage."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.decision_ids import DecisionId, Tone
from pr_steward.domain.decisions import Budget, Decision
from pr_steward.domain.effects import digest
from pr_steward.domain.pulls import Comment, MergeState
from pr_steward.pulls.checks.required import is_optional, requirements
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.current_checks import labels, links
from pr_steward.pulls.failures import reruns, rule_actions, rules
from pr_steward.pulls.failures.budgets import uses_of
from pr_steward.pulls.failures.job_logs import JobLogs
from pr_steward.pulls.failures.job_names import is_aggregate_job
from pr_steward.pulls.failures.reruns import RerunRequest
from pr_steward.pulls.failures.triage import Triage, TriageResult, is_listed_as_flaky, needs_no_log


class FailureDecisions(Struct, frozen=True):
    decisions: list[Decision]
    budgets: tuple[Budget, ...]


def decide_failures(context: DecisionContext, rerun_commands: list[Comment]) -> FailureDecisions:
    commanded = _commanded(rerun_commands, context)
    matches = [match for match in rules.matches(context) if match.condition.check not in commanded]
    uses = [(match, uses_of(match, context)) for match in matches]
    ruled = {*commanded, *(match.condition.check for match in matches)}
    failed = [check for check in context.current_checks.having(CheckState.FAILED) if check not in ruled]
    groups = [[job for job in failed if job.run and job.run.id == run.id] for run in context.current_checks.runs]
    groups += [[check] for check in failed if check.run is None]
    results = [*commanded.values(), *rule_actions.decide(uses, context)]
    aggregate_jobs: list[Job] = []
    for group in filter(None, groups):
        triaged, aggregates = _triage(group, context)
        results += triaged
        aggregate_jobs += aggregates
    requests = [result for result in results if isinstance(result, RerunRequest)]
    decisions = [
        *reruns.under_way(context),
        *(result for result in results if isinstance(result, Decision)),
        *reruns.grant(requests, aggregate_jobs, context),
    ]
    if aggregate_jobs:
        decisions.append(Decision(DecisionId.CHECK_RIDES_ALONG, labels(aggregate_jobs)))
    decisions = [_noting_if_optional(decision, context) for decision in decisions]
    return FailureDecisions(decisions, rule_actions.budgets(uses, context))


def _noting_if_optional(decision: Decision, context: DecisionContext) -> Decision:
    """Add the fact `optional` to a problem with failed checks: whether the pull request can merge all the same."""
    checks = context.current_checks.with_left_out
    failed = [check for check in checks if check.state is CheckState.FAILED and check.label in decision.subjects]
    if not failed or decision.tone is not Tone.PROBLEM:
        return decision
    is_mergeable = context.merge is MergeState.CLEAN and not context.snapshot.stack_base
    optional = is_mergeable or all(is_optional(check, checks, requirements(context)) for check in failed)
    return replace(decision, facts=decision.facts | {"optional": optional})


def blamed_checks(decisions: list[Decision]) -> dict[str, dict[str, Any]]:
    """Return the facts of each failure that the pull request must fix, by its label."""
    return {label: d.facts for d in decisions if d.id is DecisionId.CHECK_FAILED for label in d.subjects}


def _commanded(commands: list[Comment], context: DecisionContext) -> dict[Job, RerunRequest]:
    """Return the reruns that the latest `/steward rerun` asks for.

    It covers only checks that had failed by then, so it is carried out once even if the state is lost.
    """
    requests = {}
    spent = {budget for entry in context.state.spent() for budget in entry.spends}
    for check in context.current_checks.having(CheckState.FAILED, CheckState.CANCELLED) if commands else ():
        budget = digest("command", commands[-1].id, *check.identity)
        if check.changed_at <= commands[-1].created_at and budget not in spent and reruns.can_be_rerun(check, context):
            requests[check] = RerunRequest(check, {"why": "command", "links": links([check])}, budget)
    return requests


def _triage(failures: list[Job], context: DecisionContext) -> tuple[list[TriageResult], list[Job]]:
    """Triage the failures of one run. Also return the aggregate jobs among them, which need no triage."""
    siblings = context.current_checks.jobs(failures[0].run) if failures[0].run else []
    likeness = {job: None if is_listed_as_flaky(job, context) else is_aggregate_job(job, siblings) for job in failures}
    to_read = [job for job in failures if likeness[job] != "sure" and not needs_no_log(job, context)]
    logs = JobLogs(to_read, context)

    def only_reports_others(job: Job) -> bool:
        silent = logs[job].finding.category == "unknown" and not logs[job].unread
        return likeness[job] == "sure" or (likeness[job] == "likely" and silent)

    aggregate_jobs = list(filter(only_reports_others, failures))
    return [Triage(job, logs, context).result() for job in failures if job not in aggregate_jobs], aggregate_jobs
