"""Rerun once: at most one rerun per check and commit, whoever asked for it."""

from collections.abc import Iterator
from datetime import timedelta

from pr_steward.domain.checks import Check, CheckState, Run
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import Effect, Rerequest, Rerun, digest
from pr_steward.domain.evidence import SkippedBefore, Unavailable
from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.domain.state import Outcome
from pr_steward.settings.patterns import any_matches
from pr_steward.watch.picture import labels
from pr_steward.watch.riders import is_gate
from pr_steward.watch.situation import Situation

RERUN_WINDOW = timedelta(days=30)


def decide(situation: Situation) -> Iterator[Decision]:
    for run in situation.picture.runs:
        yield from _for_run(run, situation)
    for check in situation.picture.having(CheckState.FAILED):
        if check.run is None:
            yield _for_outside_check(check, situation) if _is_flaky(check, situation) else _failed(check)


def _is_flaky(check: Check, situation: Situation) -> bool:
    return any_matches(situation.settings.flaky_checks, check.name, check.label)


def _failed(check: Check) -> Decision:
    return Decision("check.failed", (check.label,), {"url": check.url})


def _for_run(run: Run, situation: Situation) -> Iterator[Decision]:
    jobs = situation.picture.jobs(run)
    failed = [job for job in jobs if job.state is CheckState.FAILED]
    flaky = [job for job in failed if _is_flaky(job, situation)]
    gates = [job for job in failed if job not in flaky and is_gate(job, flaky, jobs)]
    real = [job for job in failed if job not in flaky and job not in gates]
    yield from map(_failed, real)
    if gates:
        yield Decision("check.rides-along", labels(gates))
    if not flaky:
        return
    used = [decision for job in flaky if (decision := _already_rerun(job, situation))]
    yield from used
    waiting = [job for job in flaky if not any(job.label in decision.subjects for decision in used)]
    if waiting and (real or used):
        others = labels(job for job in failed if job not in waiting and job not in gates)
        yield Decision("rerun.other-failure", labels(waiting), {"others": others})
    elif waiting:
        yield _rerun_failed_jobs(run, waiting, situation)


def _rerun_failed_jobs(run: Run, flaky: list[Check], situation: Situation) -> Decision:
    facts = {"url": flaky[0].url}
    if not run.state.finished:
        return Decision("rerun.waiting", labels(flaky), facts | {"workflow": run.workflow})
    if situation.now - run.created_at >= RERUN_WINDOW:
        return Decision("rerun.too-old", labels(flaky), facts)
    restarted = [job for job in situation.picture.jobs(run) if not job.state.passing]
    return _start(Rerun(run.id, run.attempt), flaky, restarted, situation)


def _for_outside_check(check: Check, situation: Situation) -> Decision:
    if used := _already_rerun(check, situation):
        return used
    if check.is_status or situation.snapshot.viewer == WORKFLOW_BOT:
        return Decision("rerun.unsupported", (check.label,), {"url": check.url, "app": check.app})
    if not check.suite_finished:
        return Decision("rerun.waiting", (check.label,), {"url": check.url, "workflow": check.app})
    return _start(
        Rerequest(check.id, own_check=situation.snapshot.viewer == f"{check.app}[bot]"), [check], [check], situation
    )


def _start(effect: Effect, flaky: list[Check], restarted: list[Check], situation: Situation) -> Decision:
    facts = {"url": flaky[0].url}
    for entry in situation.state.on_head():
        if entry.effect == effect and entry.outcome is Outcome.IMPOSSIBLE:
            return Decision("rerun.refused", labels(flaky), facts | {"reason": entry.detail})
    return Decision("rerun.start", labels(flaky), facts, effect, tuple(map(_budget, restarted)))


def _budget(check: Check) -> str:
    return digest("rerun", *check.identity)


def _already_rerun(check: Check, situation: Situation) -> Decision | None:
    budget = _budget(check)
    ours = any(entry.outcome.spends and budget in entry.spends for entry in situation.state.on_head())
    if ours or _rerun_by_anyone(check, situation):
        return Decision("rerun.spent", (check.label,), {"url": check.url, "used": 1, "limit": 1})
    return None


def _rerun_by_anyone(check: Check, situation: Situation) -> bool:
    """GitHub's own count, which outlives lost state and includes other people's reruns."""
    run = check.run
    if run is None:
        return sum(other.identity == check.identity for other in situation.snapshot.checks) > 1
    if any(other.attempt > 1 for other in situation.snapshot.runs if other.lineage == run.lineage and other != run):
        return True
    if run.attempt == 1:
        return False
    # A job that was skipped behind the first failure has only now run for the first time.
    newcomers = situation.evidence[SkippedBefore(run.id, run.attempt)]
    return isinstance(newcomers, Unavailable) or check.name not in newcomers
