"""Decides on each failed check and each condition of a rule. A command comes first, then a rule, then triage."""

import dataclasses
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.job_logs import diagnosis_key
from pr_steward.ci.reruns.grant import Reruns
from pr_steward.ci.respond import RerunRequest
from pr_steward.domain.checks import CheckState, Job, labels, links
from pr_steward.domain.decision_ids import DecisionId, Tone
from pr_steward.domain.decisions import Budget, Decision
from pr_steward.domain.effects import Cancel, Rerun, digest
from pr_steward.domain.pulls import Comment, MergeState
from pr_steward.domain.state import Diagnosis, Entry
from pr_steward.pulls.checks.required import is_optional, requirements
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures import rule_actions, rules

STARTS_WITHIN = timedelta(hours=1)
ENDS_WITHIN = timedelta(hours=6)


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
    decisions = [*_under_way(context), *ruled.decisions]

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


def _under_way(context: DecisionContext) -> Iterator[Decision]:
    """Report our reruns that are in progress, and start the rerun that follows a cancel.

    That rerun depends only on the ledger, so a crash or an edited rule cannot lose it.
    """
    for entry in context.current_checks.in_flight:
        effect, facts = entry.effect, {"more": entry.more_subjects}
        if isinstance(effect, Rerun) and (overdue := _overdue(entry, effect, context)):
            yield overdue
        elif not isinstance(effect, Cancel):
            decision_id = DecisionId.RERUN_UNCONFIRMED if entry.outcome.open else DecisionId.RERUN_RUNNING
            yield Decision(decision_id, entry.subjects, facts)
        elif effect.find(context.snapshot):
            yield Decision(DecisionId.RERUN_RESUME, entry.subjects, facts, Rerun(effect.run_id, effect.run_attempt))
        else:
            yield Decision(DecisionId.RERUN_CANCELLING, entry.subjects, facts)


def _overdue(entry: Entry, rerun: Rerun, context: DecisionContext) -> Decision | None:
    """Return the decision for a rerun that no runner takes, or that does not end. GitHub would wait for a day."""
    jobs = [job for job in context.snapshot.checks if job.run and job.run.id == rerun.run_id]
    is_running = any(job.state is CheckState.RUNNING for job in jobs)
    last_progress = max([entry.at, *(job.finished_at for job in jobs if job.finished_at)])
    deadline = entry.at + ENDS_WITHIN if is_running else last_progress + STARTS_WITHIN
    if context.now < deadline:
        return None
    waiting = [job for job in jobs if job.state.pending]
    facts = {"more": entry.more_subjects, "since": entry.at, "started": is_running, "links": links(waiting)}
    return Decision(DecisionId.RERUN_OVERDUE, entry.subjects, facts)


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
