"""Decides on each failed check and each condition of a rule. A command comes first, then a rule, then triage."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.job_logs import diagnosis_key
from pr_steward.ci.reruns.grant import Reruns
from pr_steward.ci.respond import RerunRequest
from pr_steward.ci.triage import Triaged
from pr_steward.ci.verdicts import Cause
from pr_steward.domain.checks import CheckState, Job, labels
from pr_steward.domain.decision_ids import DecisionId, Tone
from pr_steward.domain.decisions import Decision
from pr_steward.domain.diagnosis import Diagnosis
from pr_steward.domain.effects import Cancel, Rerequest, Rerun
from pr_steward.domain.pulls import MergeState
from pr_steward.pulls.checks.required import is_optional, requirements
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures import rule_actions, rules
from pr_steward.pulls.failures.commanded import commanded_reruns
from pr_steward.pulls.failures.issue_links import issue_about
from pr_steward.pulls.failures.under_way import reruns_under_way
from pr_steward.pulls.slash_commands import SlashCommand


class FailureDecisions(Struct, frozen=True):
    """`to_fix` are the failures that are reported to the author. The next two are for the state."""

    decisions: list[Decision]
    to_fix: dict[Job, dict[str, Any]]
    diagnoses: dict[str, Diagnosis]
    counted_comment_ids: dict[str, tuple[int, ...]]
    refused: tuple[Decision, ...] = ()
    """Why a `/steward rerun` does not cover some jobs."""


def decide_failures(context: DecisionContext, rerun_commands: list[SlashCommand]) -> FailureDecisions:
    commanded, refused = commanded_reruns(rerun_commands, context)
    matches = [match for match in rules.matches(context) if match.condition.check not in commanded]
    ruled = rule_actions.decide(matches, context)
    decisions = [*reruns_under_way(context), *ruled.decisions]

    failed = context.current_checks.having(CheckState.FAILED)
    if not (failed or commanded or ruled.requests):
        return FailureDecisions(decisions, {}, {}, ruled.counted_comment_ids, refused)

    taken = {*commanded, *(match.condition.check for match in matches)}
    triaged = context.triage.run([check for check in failed if check not in taken], context.ledger)
    linked = replace(triaged, responses={job: _with_its_issue(job, triaged, context) for job in triaged.responses})
    decisions += linked.decisions

    reruns = Reruns(context.triage, context.ledger, context.current_checks.left_out, context.snapshot.viewer, triaged)
    decisions += reruns.grant([*commanded.values(), *ruled.requests, *linked.requests], context.current_checks.runs)
    if triaged.consequences:
        decisions.append(Decision(DecisionId.CHECK_RIDES_ALONG, labels(triaged.consequences)))

    still_failing = set(map(diagnosis_key, failed))
    return FailureDecisions(
        decisions=[_noting_if_optional(_if_allowed(decision, context), context) for decision in decisions],
        to_fix=triaged.to_fix(),
        diagnoses={key: known for key, known in reruns.diagnoses.items() if key in still_failing},
        counted_comment_ids=ruled.counted_comment_ids,
        refused=refused,
    )


def _with_its_issue(job: Job, triaged: Triaged, context: DecisionContext) -> Decision | RerunRequest:
    response, verdict = triaged.responses[job], triaged.verdicts[job]
    facts: dict[str, Any] = {"issue": issue} if (issue := issue_about(job, verdict, context)) else {}
    if verdict.cause is Cause.FLAKY and issue:
        facts["evidence"] = (issue, *verdict.links)
    if verdict.cause is Cause.BASE:
        facts["will_hear"] = "locked" in context.settings.notify_on and context.settings.notify_comment is not False
    return replace(response, facts=response.facts | facts)


def _noting_if_optional(decision: Decision, context: DecisionContext) -> Decision:
    """Add the fact `optional` to a problem with failed checks: whether the pull request can merge all the same."""
    checks = context.current_checks.with_left_out
    failed = [check for check in checks if check.state is CheckState.FAILED and check.label in decision.subjects]
    if not failed or decision.tone is not Tone.PROBLEM:
        return decision
    is_mergeable = context.merge is MergeState.CLEAN and not context.snapshot.stack_base
    optional = is_mergeable or all(is_optional(check, checks, requirements(context)) for check in failed)
    return decision.with_facts(optional=optional)


def _if_allowed(decision: Decision, context: DecisionContext) -> Decision:
    """A contributor's own token can neither rerun nor cancel."""
    if isinstance(decision.effect, Rerun | Rerequest | Cancel) and context.lacks_write_access:
        return Decision(DecisionId.RERUN_UNSUPPORTED, decision.subjects, decision.facts | {"lacks_access": True})
    return decision
