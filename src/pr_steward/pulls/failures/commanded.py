"""The reruns that `/steward rerun` asks for."""

from typing import Any

from pr_steward.ci.reruns.grant import Reruns
from pr_steward.ci.respond import RerunRequest
from pr_steward.ci.triage import Triaged
from pr_steward.domain.checks import CheckState, Job, links
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import digest
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.slash_commands import SlashCommand


def commanded_reruns(
    commands: list[SlashCommand], context: DecisionContext
) -> tuple[dict[Job, RerunRequest], tuple[Decision, ...]]:
    """Return the requests of the latest command, and the decisions that say why it leaves some checks out."""
    failed = context.current_checks.having(CheckState.FAILED) if commands else ()
    outside = tuple(_unsupported(check) for check in failed if not context.policy.can_rerun(check))
    by_writers = [command for command in commands if command.by_writer]
    requests = _requests(by_writers[-1], context) if by_writers else {}
    if not commands or commands[-1].by_writer:
        return requests, outside

    by_author = {job: request for job, request in _requests(commands[-1], context).items() if job not in requests}
    current = context.current_checks
    reruns = Reruns(context.triage, context.ledger, current.left_out, context.snapshot.viewer, Triaged())
    decisions = reruns.grant(list(by_author.values()), current.runs)
    refused = tuple(decision for decision in decisions if decision.id is DecisionId.RERUN_UNSAFE)
    unsafe = {label for decision in refused for label in decision.subjects}
    safe = {job: request for job, request in by_author.items() if job.label not in unsafe}
    return requests | safe, (*refused, *outside)


def _requests(command: SlashCommand, context: DecisionContext) -> dict[Job, RerunRequest]:
    """A command covers only checks that had failed by then, so it is carried out once even if the state is lost."""
    requests = {}
    spent = {budget for entry in context.state.spent() for budget in entry.spends}
    for check in context.current_checks.having(CheckState.FAILED, CheckState.CANCELLED):
        budget = digest("command", command.comment.id, *check.identity)
        budget = budget if command.by_writer else f"{command.budget}{budget}"
        is_covered = check.changed_at <= command.comment.created_at and context.policy.can_rerun(check)
        if is_covered and budget not in spent:
            requests[check] = RerunRequest(check, _asked(check, "command" if command.by_writer else "author"), budget)
    return requests


def _asked(check: Job, why: str) -> dict[str, Any]:
    return {"why": why, "links": links([check])}


def _unsupported(check: Job) -> Decision:
    facts = _asked(check, "command") | {"app": check.app, "pending": False}
    return Decision(DecisionId.RERUN_UNSUPPORTED, (check.label,), facts)
