"""Which notices are due."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.decision_ids import DecisionId, LockReason, Trait
from pr_steward.domain.decisions import Decision, any_implies
from pr_steward.domain.effects import Notify, digest
from pr_steward.domain.pulls import MergeState
from pr_steward.domain.state import FailedNotice
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures.merge_queue import queued_since
from pr_steward.pulls.notices import approvals
from pr_steward.pulls.notices.blockers import current_locks

_CHECKS_REMEMBERED = 50


class Notice(Struct, frozen=True):
    """A notice that is due.

    `occasion` distinguishes it from others of the same event. `at` is when its cause arose, if that is known. `turn`
    says who is waited for, where the notice is about a wait.
    """

    event: str
    occasion: str
    about: list[Decision]
    reason: str = ""
    at: datetime | None = None
    turn: str = ""


def notices_for_open_pull(
    decisions: list[Decision], being_fixed: frozenset[str], context: DecisionContext
) -> Iterator[Notice]:
    told = [decision for decision in decisions if not decision.in_the_background]
    by_id = {decision.id: decision for decision in told}
    blockers = [d for d in told if d.tone.holds_up and d.id is not DecisionId.WATCH_SILENT]
    yield from _good_news(told, blockers, context)
    _note_passes(context)
    if failures := _failures_to_tell(decisions, being_fixed):
        yield Notice("failed", _occasion_of_failures(failures, context), failures)
    for reason, episode, signs in current_locks(told, context):
        if reason is LockReason.BLOCKED:
            turn = signs[0].facts["turn"]
            about = [each for each in blockers if turn != "reviewer" or each.id is not DecisionId.MERGE_BLOCKED]
            yield Notice("locked", str(episode), about, reason.value, turn=turn)
        else:
            yield Notice("locked", str(episode), signs, reason.value)
    if in_queue := [decision for decision in told if decision.id.lock_reason is LockReason.MERGE_QUEUE]:
        occasion = _occasion_in_the_queue(in_queue, context)
        yield Notice("locked", occasion, in_queue, LockReason.MERGE_QUEUE.value)
    if silent := by_id.get(DecisionId.WATCH_SILENT):
        about = [silent, *(each for each in blockers if each.id is not DecisionId.MERGE_LONG_BLOCKED)]
        yield Notice("silence", _stamp(silent.facts["since"]), about, turn=silent.facts["turn"])


def _failures_to_tell(decisions: list[Decision], being_fixed: frozenset[str]) -> list[Decision]:
    """Leave out the checks that a fix round has taken. If it does not mend them, they are told of then."""
    at_work = (DecisionId.FIX_START, DecisionId.FIX_RUNNING, DecisionId.FIX_PUBLISH, DecisionId.FIX_CONFIRMING)
    taken = being_fixed if any(decision.id in at_work for decision in decisions) else frozenset()
    failures = (each for each in decisions if each.implies(Trait.FAILURE) and not each.in_the_background)
    left = (replace(each, subjects=tuple(name for name in each.subjects if name not in taken)) for each in failures)
    return [decision for decision in left if decision.subjects]


def _good_news(told: list[Decision], blockers: list[Decision], context: DecisionContext) -> Iterator[Notice]:
    pull, review = context.pull, approvals.approval(context)
    if review and not _pending_on_our_side(told):
        commit = "" if review.commit == pull.head else review.commit[:7]
        approved = Decision(DecisionId.REVIEW_APPROVED, (review.author,), {"commit": commit})
        yield Notice("approved", review.id, [approved, *blockers], at=review.at)
    doubts = [decision for decision in told if decision.id is DecisionId.MERGE_UNKNOWN]
    is_green = not blockers and any(decision.id is DecisionId.CHECKS_PASSED for decision in told)
    is_mergeable = (context.merge is MergeState.CLEAN or doubts) and not pull.draft
    if not review and is_green and is_mergeable and _needs_no_approval(context):
        yield Notice("ready", pull.head[:12], doubts, at=max(each.changed_at for each in context.current_checks.checks))


def _note_passes(context: DecisionContext) -> None:
    """Take the checks that have passed off the last `failed` notice."""
    notices, current = context.draft.failed_notices, context.current_checks
    not_passed = [check.label for check in (*current.checks, *current.restarting) if not check.state.passing]
    not_passed += [run.workflow for run in current.runs if not run.state.passing]
    if notices:
        left = set(notices[-1].checks).intersection(map(digest, not_passed))
        notices[-1] = FailedNotice(tuple(sorted(left)), notices[-1].causes)


def _occasion_of_failures(failures: list[Decision], context: DecisionContext) -> str:
    """Return the commit, with a number from its second notice on.

    A cause that no notice has told gets one of its own, once all that the last one told has passed.
    """
    notices = context.draft.failed_notices
    causes = {digest(label, each.facts.get("cause")): digest(label) for each in failures for label in each.subjects}
    causes = dict(sorted(causes.items())[:_CHECKS_REMEMBERED])
    is_news = any(all(cause not in notice.causes for notice in notices) for cause in causes)
    if not notices or (is_news and not notices[-1].checks):
        notices.append(FailedNotice(tuple(sorted(set(causes.values()))), tuple(causes)))
    return context.pull.head[:12] + (f"-{len(notices)}" if len(notices) > 1 else "")


def _occasion_in_the_queue(about: list[Decision], context: DecisionContext) -> str:
    """Return one occasion for a failure on one of the queue's commits, and for the removal that follows it."""
    notices = (entry.effect for entry in context.state.ledger if isinstance(entry.effect, Notify))
    told = [notice.occasion for notice in notices if notice.reason == LockReason.MERGE_QUEUE]
    stay = f"queued-{_stamp(queued_since(context))}"
    removed = next((_stamp(each.facts["at"]) for each in about if each.id is DecisionId.MERGE_DEQUEUED), "")
    failed = next((f"{stay}-{each.facts['commit']}" for each in about if each.id is DecisionId.MERGE_QUEUE_FAILED), "")
    if removed in told:
        return removed
    return failed or next((occasion for occasion in reversed(told) if occasion.startswith(stay)), removed)


def notices_for_stuck_watch(error: Decision, context: DecisionContext) -> Iterator[Notice]:
    for reason, episode, signs in current_locks([error], context):
        yield Notice("locked", str(episode), signs, reason.value)


def notices_for_closed_pull(cards: list[Decision], context: DecisionContext) -> Iterator[Notice]:
    pull = context.pull
    yield Notice(pull.state, _stamp(pull.closed_at or pull.updated_at), cards, at=pull.closed_at)


def _stamp(moment: datetime) -> str:
    return f"{moment:%Y%m%dT%H%M%S}"


def _needs_no_approval(context: DecisionContext) -> bool:
    wanted = context.pull.review_decision or context.settings.approval_from != "any"
    return not wanted and not approvals.changes_requested(context)


def _pending_on_our_side(decisions: list[Decision]) -> bool:
    """Whether a rerun, a fix, an escalation or a failure that blocks the merge should delay the `approved` notice."""
    blamed = any(each.id is DecisionId.CHECK_FAILED and not each.facts.get("optional") for each in decisions)
    escalated = any(decision.id.lock_reason is LockReason.ESCALATION for decision in decisions)
    return blamed or escalated or any_implies(decisions, Trait.IN_FLIGHT)
