"""Decides on each failed check and each condition of a rule. A command comes first, then a rule, then triage."""

import dataclasses
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.job_logs import diagnosis_key
from pr_steward.ci.reruns.grant import Reruns
from pr_steward.ci.respond import RerunRequest
from pr_steward.domain.checks import CheckState, Job, labels, links
from pr_steward.domain.decision_ids import DecisionId, Tone
from pr_steward.domain.decisions import Budget, Decision
from pr_steward.domain.effects import digest
from pr_steward.domain.pulls import Comment, MergeState
from pr_steward.domain.state import Diagnosis
from pr_steward.pulls.checks.required import is_optional, requirements
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures import rule_actions, rules
from pr_steward.pulls.failures.under_way import reruns_under_way


class FailureDecisions(Struct, frozen=True):
    """`to_fix` are the failures that are reported to the author. `diagnoses` and `credits` are for the state."""

    decisions: list[Decision]
    budgets: tuple[Budget, ...]
    to_fix: dict[Job, dict[str, Any]]
    diagnoses: dict[str, Diagnosis]
    credits: dict[str, tuple[int, ...]]


def decide_failures(context: DecisionContext, rerun_commands: list[Comment]) -> FailureDecisions:
    commanded = _commanded(rerun_commands, context)
    matches = [match for match in rules.matches(context) if match.condition.check not in commanded]
    ruled = rule_actions.decide(matches, context)
    decisions = [*reruns_under_way(context), *ruled.decisions]

    failed = context.current_checks.having(CheckState.FAILED)
    if not (failed or commanded or ruled.requests):
        return FailureDecisions(decisions, ruled.budgets, {}, {}, ruled.credits)

    taken = {*commanded, *(match.condition.check for match in matches)}
    triaged = context.triage.run([check for check in failed if check not in taken], context.ledger)
    decisions += [each for each in triaged.responses.values() if isinstance(each, Decision)]
    requests = [each for each in triaged.responses.values() if isinstance(each, RerunRequest)]

    triage = dataclasses.replace(context.triage, known={**context.triage.known, **triaged.diagnoses})
    ignored = context.current_checks.left_out
    reruns = Reruns(triage, context.ledger, triaged.consequences, ignored, context.snapshot.viewer)
    decisions += reruns.grant([*commanded.values(), *ruled.requests, *requests], context.current_checks.runs)
    if triaged.consequences:
        decisions.append(Decision(DecisionId.CHECK_RIDES_ALONG, labels(triaged.consequences)))

    still_failing = set(map(diagnosis_key, failed))
    return FailureDecisions(
        decisions=[_noting_if_optional(decision, context) for decision in decisions],
        budgets=ruled.budgets,
        to_fix=triaged.to_fix(),
        diagnoses={key: known for key, known in reruns.diagnoses.items() if key in still_failing},
        credits=ruled.credits,
    )


def _noting_if_optional(decision: Decision, context: DecisionContext) -> Decision:
    """Add the fact `optional` to a problem with failed checks: whether the pull request can merge all the same."""
    checks = context.current_checks.with_left_out
    failed = [check for check in checks if check.state is CheckState.FAILED and check.label in decision.subjects]
    if not failed or decision.tone is not Tone.PROBLEM:
        return decision
    is_mergeable = context.merge is MergeState.CLEAN and not context.snapshot.stack_base
    optional = is_mergeable or all(is_optional(check, checks, requirements(context)) for check in failed)
    return replace(decision, facts=decision.facts | {"optional": optional})


def _commanded(commands: list[Comment], context: DecisionContext) -> dict[Job, RerunRequest]:
    """Return the reruns that the latest `/steward rerun` asks for.

    It covers only checks that had failed by then, so it is carried out once even if the state is lost.
    """
    requests = {}
    spent = {budget for entry in context.state.spent() for budget in entry.spends}
    for check in context.current_checks.having(CheckState.FAILED, CheckState.CANCELLED) if commands else ():
        budget = digest("command", commands[-1].id, *check.identity)
        if check.changed_at <= commands[-1].created_at and budget not in spent and context.policy.can_rerun(check):
            requests[check] = RerunRequest(check, {"why": "command", "links": links([check])}, budget)
    return requests
