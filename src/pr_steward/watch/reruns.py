"""Turns wishes for a rerun into effects. GitHub reruns a workflow run as a whole, and only once it has ended."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.checks import Check, CheckState, Run
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import Cancel, Effect, Rerequest, Rerun
from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.domain.state import Outcome
from pr_steward.watch.budgets import rerun_budget
from pr_steward.watch.picture import labels, links
from pr_steward.watch.situation import Situation

RERUN_WINDOW = timedelta(days=30)


class Wish(Struct, frozen=True):
    """A check that has budget for a rerun. `facts` say why it should have one. `rule_budget` is a rule's, if any."""

    check: Check
    facts: dict[str, Any]
    rule_budget: str = ""


def grant(wishes: list[Wish], riders: list[Check], situation: Situation) -> Iterator[Decision]:
    for run in situation.picture.runs:
        mine = [wish for wish in wishes if wish.check.run and wish.check.run.id == run.id]
        hanging = [wish for wish in mine if wish.check.state.pending]
        if hanging:
            yield _cancel(run, hanging, situation)
        if failed := [wish for wish in mine if wish not in hanging]:
            yield from _for_run(run, failed, riders, situation)
    yield from (_for_outside_check(wish, situation) for wish in wishes if wish.check.run is None)


def under_way(situation: Situation) -> Iterator[Decision]:
    """The rerun after a cancel follows from the ledger alone, so that neither a crash nor an edited rule loses it."""
    for entry in situation.picture.in_flight:
        effect, facts = entry.effect, {"more": entry.more_subjects}
        if not isinstance(effect, Cancel):
            yield Decision("rerun.unconfirmed" if entry.outcome.open else "rerun.running", entry.subjects, facts)
        elif effect.find(situation.snapshot):
            yield Decision("rerun.resume", entry.subjects, facts, Rerun(effect.run_id, effect.run_attempt))
        else:
            yield Decision("rerun.cancelling", entry.subjects, facts)


def can_be_rerun(check: Check, situation: Situation) -> bool:
    return bool(check.run) or not (check.is_status or situation.snapshot.viewer == WORKFLOW_BOT)


def _about(wishes: list[Wish], decision_id: str, **facts: Any) -> Decision:
    checks = [wish.check for wish in wishes]
    return Decision(decision_id, labels(checks), wishes[0].facts | {"links": links(checks)} | facts)


def _too_old(run: Run, situation: Situation) -> bool:
    return situation.now - run.created_at >= RERUN_WINDOW


def _cancel(run: Run, wishes: list[Wish], situation: Situation) -> Decision:
    if _too_old(run, situation):
        return _about(wishes, "rerun.too-old")
    return _start("rule.cancel", Cancel(run.id, run.attempt), wishes, [], situation)


def _for_run(run: Run, wishes: list[Wish], riders: list[Check], situation: Situation) -> Iterator[Decision]:
    jobs = situation.picture.jobs(run)
    wanted = {*riders, *(wish.check for wish in wishes)}
    others = [job for job in jobs if job.state is CheckState.FAILED and job not in wanted]
    ruled = [wish for wish in wishes if wish.rule_budget]
    if others and len(ruled) < len(wishes):
        yield _about([wish for wish in wishes if wish not in ruled], "rerun.other-failure", others=labels(others))
    if not (wishes := ruled if others else wishes):
        return
    if not run.state.finished:
        yield _about(wishes, "rerun.waiting", workflow=run.workflow)
    elif _too_old(run, situation):
        yield _about(wishes, "rerun.too-old")
    elif others and len(wishes) == 1:
        job = wishes[0].check
        yield _start("rerun.start", Rerun(run.id, run.attempt, job.id), wishes, [job], situation)
    else:
        restarted = [job for job in jobs if not job.state.passing]
        yield _start("rerun.start", Rerun(run.id, run.attempt), wishes, restarted, situation)


def _for_outside_check(wish: Wish, situation: Situation) -> Decision:
    check, viewer = wish.check, situation.snapshot.viewer
    if check.state.pending or not can_be_rerun(check, situation):
        return _about([wish], "rerun.unsupported", app=check.app, pending=check.state.pending)
    if not check.suite_finished:
        return _about([wish], "rerun.waiting", workflow=check.app)
    effect = Rerequest(check.id, own_check=viewer == f"{check.app}[bot]", failed_at=check.changed_at)
    return _start("rerun.start", effect, [wish], [check], situation)


def _start(
    decision_id: str, effect: Effect, wishes: list[Wish], restarted: list[Check], situation: Situation
) -> Decision:
    for entry in (entry for entry in situation.state.on_head() if entry.effect.key == effect.key):
        if entry.outcome is Outcome.IMPOSSIBLE:
            return _about(wishes, "rerun.refused", reason=entry.detail)
        if entry.outcome.spends and not isinstance(effect, Rerequest):
            return _about(wishes, "rerun.refused", reason="it accepted the request, but nothing started")
    spends = (*(wish.rule_budget for wish in wishes if wish.rule_budget), *map(rerun_budget, restarted))
    return replace(_about(wishes, decision_id), effect=effect, spends=spends)
