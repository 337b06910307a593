"""Turns rerun requests into effects. GitHub takes one rerun call per workflow run, and only after the run ends."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import Cancel, Effect, Rerequest, Rerun
from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.domain.state import Outcome
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.current_checks import labels, links
from pr_steward.pulls.failures.budgets import rerun_budget
from pr_steward.pulls.failures.job_names import matrix_of
from pr_steward.pulls.failures.outages import outage_facts
from pr_steward.pulls.failures.side_effects import must_stay_stopped, reason_not_to_rerun

RERUN_WINDOW = timedelta(days=30)
_MATRICES_EXAMINED = 2


class RerunRequest(Struct, frozen=True):
    """A check that should be rerun and has the budget for it.

    `facts` say why, and `rule_budget` is set if a rule or a command asked for the rerun.
    """

    check: Job
    facts: dict[str, Any]
    rule_budget: str = ""


def grant(requests: list[RerunRequest], aggregate_jobs: list[Job], context: DecisionContext) -> Iterator[Decision]:
    """Yield the effects for these requests, or the decisions that say why one must wait or cannot be made."""
    allowed, refused = [], []
    for request in requests:
        if not request.rule_budget and (reason := reason_not_to_rerun(request.check, context)):
            refused.append(request.check)
            yield _about([request], DecisionId.RERUN_UNSAFE, **reason)
        else:
            allowed.append(request)
    for run in context.current_checks.runs:
        mine = [request for request in allowed if request.check.run and request.check.run.id == run.id]
        hanging = [request for request in mine if request.check.state.pending]
        if hanging:
            yield _cancel(run, hanging, context)
        if failed := [request for request in mine if request not in hanging]:
            yield from _for_run(run, failed, aggregate_jobs, refused, context)
    yield from (_for_outside_check(request, context) for request in allowed if request.check.run is None)


def under_way(context: DecisionContext) -> Iterator[Decision]:
    """Report our reruns that are in progress, and start the rerun that follows a cancel.

    That rerun depends only on the ledger, so a crash or an edited rule cannot lose it.
    """
    for entry in context.current_checks.in_flight:
        effect, facts = entry.effect, {"more": entry.more_subjects}
        if not isinstance(effect, Cancel):
            yield Decision(
                DecisionId.RERUN_UNCONFIRMED if entry.outcome.open else DecisionId.RERUN_RUNNING, entry.subjects, facts
            )
        elif effect.find(context.snapshot):
            yield Decision(DecisionId.RERUN_RESUME, entry.subjects, facts, Rerun(effect.run_id, effect.run_attempt))
        else:
            yield Decision(DecisionId.RERUN_CANCELLING, entry.subjects, facts)


def can_be_rerun(check: Job, context: DecisionContext) -> bool:
    return bool(check.run) or not (check.is_status or context.snapshot.viewer == WORKFLOW_BOT)


def _about(requests: list[RerunRequest], decision_id: DecisionId, **facts: Any) -> Decision:
    checks = [request.check for request in requests]
    return Decision(decision_id, labels(checks), requests[0].facts | {"links": links(checks)} | facts)


def _too_old(run: Run, context: DecisionContext) -> bool:
    return context.now - run.created_at >= RERUN_WINDOW


def _cancel(run: Run, requests: list[RerunRequest], context: DecisionContext) -> Decision:
    """A cancel stops every job of the run, and the rerun after it restarts all that had not passed."""
    if _too_old(run, context):
        return _about(requests, DecisionId.RERUN_TOO_OLD)
    asked = [request.check for request in requests]
    begun = (job for job in context.current_checks.jobs(run) if job.state is not CheckState.QUEUED)
    stopped = [job for job in begun if not job.state.passing and job not in asked]
    for reason in must_stay_stopped(stopped, asked, context).values():
        return _about(requests, DecisionId.RERUN_UNSAFE, **reason)
    return _start(DecisionId.RULE_CANCEL, Cancel(run.id, run.attempt), requests, [], context)


def _for_run(
    run: Run, requests: list[RerunRequest], aggregate_jobs: list[Job], refused: list[Job], context: DecisionContext
) -> Iterator[Decision]:
    jobs = context.current_checks.jobs(run)
    accounted_for = {*aggregate_jobs, *refused, *(request.check for request in requests)}
    others = [job for job in jobs if job.state is CheckState.FAILED and job not in accounted_for]
    ruled = [request for request in requests if request.rule_budget]
    if others and len(ruled) < len(requests):
        unruled = [request for request in requests if request not in ruled]
        yield _about(unruled, DecisionId.RERUN_OTHER_FAILURE, others=labels(others))
    if not (requests := ruled if others else requests):
        return
    if not run.state.finished:
        yield _about(requests, DecisionId.RERUN_WAITING, workflow=run.workflow)
    elif _too_old(run, context):
        yield _about(requests, DecisionId.RERUN_TOO_OLD)
    elif (outage := None if ruled else _outage(run, requests, context)) and not outage["probe"]:
        yield _about(requests, DecisionId.RERUN_HELD, **outage)
    else:
        requests = [replace(each, facts=each.facts | {"probe": True}) for each in requests] if outage else requests
        yield from _restart(run, requests, aggregate_jobs, context, beside_others=bool(others))


def _outage(run: Run, requests: list[RerunRequest], context: DecisionContext) -> dict[str, Any] | None:
    """Look at one job of each of the first matrices. A rerun restarts them all, so one in an outage holds them all."""
    read = (each.check for each in requests if each.facts["why"] == "infra" and context.diagnosis(each.check).finding)
    jobs = list({matrix_of(job.name): job for job in read}.values())[:_MATRICES_EXAMINED]
    return next(filter(None, (outage_facts(job, run, context) for job in jobs)), None)


def _restart(
    run: Run,
    requests: list[RerunRequest],
    aggregate_jobs: list[Job],
    context: DecisionContext,
    *,
    beside_others: bool,
) -> Iterator[Decision]:
    unsafe = _unsafe(run, requests, aggregate_jobs, context)
    if unsafe or (beside_others and len(requests) == 1):
        yield from _one_job_at_a_time(run, requests, unsafe, context)
    else:
        restarted = [job for job in context.current_checks.jobs(run) if not job.state.passing]
        yield _start(DecisionId.RERUN_START, Rerun(run.id, run.attempt), requests, restarted, context)


def _unsafe(
    run: Run, requests: list[RerunRequest], aggregate_jobs: list[Job], context: DecisionContext
) -> dict[Job, dict[str, str]]:
    """Return the jobs that have run once, must not run again, and would or might with a rerun of the failed jobs.

    A skipped job has not run, so it may start: that is the workflow's normal course once the failure is gone.
    """
    asked = [request.check for request in requests]
    ran = [job for job in context.current_checks.jobs(run) if job.state is not CheckState.SKIPPED and job not in asked]
    exposed = [job for job in ran if not job.state.passing or any(_may_depend_on(job, each) for each in asked)]
    return must_stay_stopped(exposed, [*asked, *aggregate_jobs], context)


def _one_job_at_a_time(
    run: Run, requests: list[RerunRequest], unsafe: dict[Job, dict[str, str]], context: DecisionContext
) -> Iterator[Decision]:
    """Rerun one job, since GitHub's other call restarts every failed one. It restarts the job's dependents too."""
    possible = []
    for request in requests:
        if dependent := next((job for job in unsafe if _may_depend_on(job, request.check)), None):
            yield _about([request], DecisionId.RERUN_UNSAFE, **unsafe[dependent])
        else:
            possible.append(request)
    if possible:
        job = possible[0].check
        yield _start(DecisionId.RERUN_START, Rerun(run.id, run.attempt, job.id), possible[:1], [job], context)
    if possible[1:]:
        yield _about(possible[1:], DecisionId.RERUN_WAITING, workflow=run.workflow)


def _may_depend_on(job: Job, other: Job) -> bool:
    """The API does not show `needs`, but a job cannot need one that was still running when it began."""
    return job.started_at >= other.changed_at and job.started_at > other.started_at


def _for_outside_check(request: RerunRequest, context: DecisionContext) -> Decision:
    check, viewer = request.check, context.snapshot.viewer
    if check.state.pending or not can_be_rerun(check, context):
        return _about([request], DecisionId.RERUN_UNSUPPORTED, app=check.app, pending=check.state.pending)
    if not check.suite_finished:
        return _about([request], DecisionId.RERUN_WAITING, workflow=check.app)
    effect = Rerequest(check.id, own_check=viewer == f"{check.app}[bot]", failed_at=check.changed_at)
    return _start(DecisionId.RERUN_START, effect, [request], [check], context)


def _start(
    decision_id: DecisionId,
    effect: Effect,
    requests: list[RerunRequest],
    restarted: list[Job],
    context: DecisionContext,
) -> Decision:
    for entry in (entry for entry in context.state.on_head() if entry.effect.key == effect.key):
        if entry.outcome is Outcome.IMPOSSIBLE:
            return _about(requests, DecisionId.RERUN_REFUSED, reason=entry.detail)
        if entry.outcome.spends and not isinstance(effect, Rerequest):
            return _about(requests, DecisionId.RERUN_REFUSED, reason="it accepted the request, but nothing started")
    spends = (*(request.rule_budget for request in requests if request.rule_budget), *map(rerun_budget, restarted))
    return replace(_about(requests, decision_id), effect=effect, spends=spends)
