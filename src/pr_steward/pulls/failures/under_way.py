"""Our reruns from when they are asked for to their result."""

from collections.abc import Iterator
from datetime import timedelta

from pr_steward.domain.checks import CheckState, links
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Awaited, Decision
from pr_steward.domain.effects import Cancel, Rerun
from pr_steward.domain.state import Entry
from pr_steward.pulls.context import DecisionContext

STARTS_WITHIN = timedelta(hours=1)
ENDS_WITHIN = timedelta(hours=6)


def reruns_under_way(context: DecisionContext) -> Iterator[Decision]:
    """Report our reruns that are in progress, and start the rerun that follows a cancel.

    That rerun depends only on the ledger, so a crash or an edited rule cannot lose it.
    """
    for entry in context.current_checks.in_flight:
        effect, facts = entry.effect, {"more": entry.more_subjects}
        if isinstance(effect, Rerun) and (overdue := _overdue(entry, effect, context)):
            yield overdue
        elif not isinstance(effect, Cancel):
            decision_id = DecisionId.RERUN_UNCONFIRMED if entry.outcome.open else DecisionId.RERUN_RUNNING
            yield Decision(decision_id, entry.subjects, entry.facts)
        elif effect.find(context.snapshot):
            yield Decision(DecisionId.RERUN_RESUME, entry.subjects, facts, Rerun(effect.run_id, effect.run_attempt))
        else:
            yield Decision(DecisionId.RERUN_CANCELLING, entry.subjects, facts)


def recovery(context: DecisionContext) -> Entry | None:
    """Return our latest rerun of a failure, if each job that it was for has passed."""
    current = context.current_checks
    for entry in reversed(context.state.spent()):
        if isinstance(entry.effect, Rerun) and entry.grounds.why and entry not in current.in_flight:
            jobs = [job for job in current.checks if job.label[:100] in entry.subjects]
            return entry if jobs and all(job.state is CheckState.PASSED for job in jobs) else None
    return None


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


def awaited_after_reruns(decisions: list[Decision], context: DecisionContext) -> Awaited | None:
    """Return what to wait for while a rerun of ours goes on, or while its result cannot be read."""
    current = context.current_checks
    is_unread = any(decision.is_pending for decision in decisions)
    entries = context.state.spent() if is_unread else current.in_flight
    asked_at = [entry.at for entry in entries if isinstance(entry.effect, Rerun | Cancel)]
    if not asked_at:
        return None
    runs = {run.id: run.attempt for run in current.runs if run.state.pending}
    for effect in (entry.effect for entry in current.in_flight):
        if isinstance(effect, Rerun):
            runs[effect.run_id] = effect.run_attempt + 1
    has_outside_checks = any(check.run is None and check.state.pending for check in current.checks)
    return Awaited(max(asked_at), runs, needs_rounds=is_unread or has_outside_checks)
