"""Which notices are due."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.decision_ids import BlockerReason, DecisionId, Trait
from pr_steward.domain.decisions import Decision, any_implies, in_the_status, with_id
from pr_steward.domain.effects import Notify, digest
from pr_steward.domain.pulls import MergeState, Review
from pr_steward.domain.state import Blocker, FailedNotice
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures.merge_queue import queued_since
from pr_steward.pulls.notices import approvals
from pr_steward.pulls.notices.blockers import current_blockers

_CHECKS_REMEMBERED = 50
_CI_STARTS_WITHIN = timedelta(seconds=30)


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
    consequences: tuple[str, ...] = ()
    """The labels of the jobs that failed only because others did."""

    @property
    def name(self) -> str:
        return f"{self.event}:{self.reason}:{self.occasion}"


class DueNotices(Struct, frozen=True):
    """The notices that are due. All but `notices` is for the state."""

    notices: list[Notice]
    blockers: dict[str, Blocker]
    failed_notices: tuple[FailedNotice, ...]
    put_off: tuple[str, ...] = ()


def notices_for_open_pull(
    decisions: list[Decision], being_fixed: frozenset[str], context: DecisionContext
) -> DueNotices:
    shown = in_the_status(decisions)
    # Whoever is told that the base is broken is promised a mention when it is fixed, with or without the label.
    promise = f"locked:{BlockerReason.BASE_FIXED}:promised"
    promised = (promise,) if with_id(shown, DecisionId.BASE_BROKEN) else ()
    if not context.followed:
        due = _notices_without_the_label(shown, context, was_promised=promise in context.state.watch.muted)
    else:
        due = _notices_for_a_followed_pull(decisions, shown, being_fixed, context)
    consequences = tuple(name for each in with_id(shown, DecisionId.CHECK_RIDES_ALONG) for name in each.subjects)
    notices = [replace(notice, consequences=consequences) for notice in due.notices]
    return replace(due, notices=notices, put_off=(*due.put_off, *promised))


def _notices_without_the_label(shown: list[Decision], context: DecisionContext, *, was_promised: bool) -> DueNotices:
    state, notices = context.state, list(_about_the_queue(shown, context))
    if not (was_promised or BlockerReason.BASE_FIXED in state.watch.blockers):
        return DueNotices(notices, state.watch.blockers, state.failed_notices)
    blockers, holding = current_blockers(shown, context, (BlockerReason.BASE_FIXED,))
    if was_promised:
        notices += [Notice("locked", str(blockers[name].episode), about, name.value) for name, about in holding.items()]
    return DueNotices(notices, blockers, state.failed_notices)


def _about_the_queue(shown: list[Decision], context: DecisionContext) -> Iterator[Notice]:
    in_queue = [decision for decision in shown if decision.id.blocker_reason is BlockerReason.MERGE_QUEUE]
    failed = with_id(in_queue, DecisionId.MERGE_QUEUE_FAILED)
    if in_queue and (failed or context.followed) and not any(decision.is_pending for decision in in_queue):
        occasion = _occasion_in_the_queue(in_queue, context)
        yield Notice("locked", occasion, failed or in_queue, BlockerReason.MERGE_QUEUE.value)


def _notices_for_a_followed_pull(
    decisions: list[Decision], shown: list[Decision], being_fixed: frozenset[str], context: DecisionContext
) -> DueNotices:
    obstacles = [each for each in shown if each.tone.holds_up and each.id is not DecisionId.WATCH_SILENT]
    notices = list(_good_news(shown, obstacles, context))

    failed_notices = _without_passed_checks(context)
    if failures := _failures_to_tell(decisions, being_fixed):
        failed_notices = _with_new_causes(failed_notices, failures)
        number = f"-{len(failed_notices)}" if len(failed_notices) > 1 else ""
        notices.append(Notice("failed", _this_push(context) + number, failures))

    blockers, holding = current_blockers(shown, context)
    for reason, about in holding.items():
        turn = about[0].facts["turn"] if reason is BlockerReason.BLOCKED else ""
        if reason is BlockerReason.BLOCKED:
            says_it_all = turn == "reviewer" or about[0].facts["by"]
            repeated = DecisionId.MERGE_BLOCKED if turn == "reviewer" else DecisionId.MERGE_LONG_BLOCKED
            causes = [each for each in obstacles if each not in about and each.id is not repeated]
            about = [*about, *causes] if says_it_all else causes
        notices.append(Notice("locked", str(blockers[reason].episode), about, reason.value, turn=turn))

    notices += _about_the_queue(shown, context)
    for silent in with_id(shown, DecisionId.WATCH_SILENT):
        about = [silent, *(each for each in obstacles if each.id is not DecisionId.MERGE_LONG_BLOCKED)]
        notices.append(Notice("silence", _stamp(silent.facts["since"]), about, turn=silent.facts["turn"]))
    is_held_up = bool(obstacles) or context.pull.draft
    early = (notice for notice in notices if notice.event == "approved" and is_held_up)
    return DueNotices(notices, blockers, failed_notices, tuple(_ready_after(notice.occasion) for notice in early))


def _failures_to_tell(decisions: list[Decision], being_fixed: frozenset[str]) -> list[Decision]:
    """Leave out the checks that a fix round has taken. If it does not mend them, they are told of then."""
    at_work = (DecisionId.FIX_START, DecisionId.FIX_RUNNING, DecisionId.FIX_PUBLISH, DecisionId.FIX_CONFIRMING)
    is_fixing = any(each.id in at_work or (each.id is DecisionId.FIX_UNREAD and each.is_pending) for each in decisions)
    taken = being_fixed if is_fixing else frozenset()
    failures = (each for each in decisions if each.implies(Trait.FAILURE) and not each.is_pending)
    left = (replace(each, subjects=tuple(name for name in each.subjects if name not in taken)) for each in failures)
    return [decision for decision in left if decision.subjects]


def _good_news(shown: list[Decision], obstacles: list[Decision], context: DecisionContext) -> Iterator[Notice]:
    pull, review = context.pull, approvals.approval(context)
    if review and not _pending_on_our_side(shown):
        commit = "" if review.commit == pull.head else review.commit[:7]
        approved = Decision(DecisionId.REVIEW_APPROVED, (review.author,), {"commit": commit})
        yield Notice("approved", review.id, [approved, *obstacles], at=review.at)
    doubts = with_id(shown, DecisionId.MERGE_UNKNOWN)
    is_green = not obstacles and any(decision.id is DecisionId.CHECKS_PASSED for decision in shown)
    is_mergeable = (context.merge is MergeState.CLEAN or doubts) and not pull.draft
    if is_green and is_mergeable and _is_ready_news(review, context):
        at = max(each.changed_at for each in context.current_checks.checks)
        yield Notice("ready", _this_push(context), doubts, at=at)


def _is_ready_news(review: Review | None, context: DecisionContext) -> bool:
    """An approval that came last has said it all. One that came before the last hold cleared has not."""
    if review is None:
        return _needs_no_approval(context)
    if "approved" not in context.settings.notify_on:
        return True
    return _ready_after(review.id) in context.state.watch.muted


def _ready_after(review_id: str) -> str:
    """Name the `ready` notice that is put off, since something holds up the approved pull request."""
    return f"ready::after-{review_id}"


def _this_push(context: DecisionContext) -> str:
    """Name the head commit, and the push too if that went back to a commit that has had its CI before."""
    pushed_at, first_run_at = context.snapshot.force_pushed_at, context.snapshot.first_suite_at
    if pushed_at and first_run_at and pushed_at - first_run_at > _CI_STARTS_WITHIN:
        return f"{context.pull.head[:12]}-{_stamp(pushed_at)}"
    return context.pull.head[:12]


def _without_passed_checks(context: DecisionContext) -> tuple[FailedNotice, ...]:
    """Return the `failed` notices so far, with the checks that have passed taken off the last one."""
    notices, current = context.state.failed_notices, context.current_checks
    if not notices or current.unread:
        return notices
    not_passed = [check.label for check in (*current.checks, *current.restarting) if not check.state.passing]
    not_passed += [run.workflow for run in current.runs if not run.state.passing]
    left = set(notices[-1].checks).intersection(map(digest, not_passed))
    return (*notices[:-1], FailedNotice(tuple(sorted(left)), notices[-1].causes))


def _with_new_causes(notices: tuple[FailedNotice, ...], failures: list[Decision]) -> tuple[FailedNotice, ...]:
    """Notify again only for a new cause, after the checks in the last notice have passed."""
    causes = {digest(label, each.facts.get("cause")): digest(label) for each in failures for label in each.subjects}
    causes = dict(sorted(causes.items())[:_CHECKS_REMEMBERED])
    is_news = any(all(cause not in notice.causes for notice in notices) for cause in causes)
    if notices and (notices[-1].checks or not is_news):
        return notices
    return (*notices, FailedNotice(tuple(sorted(set(causes.values()))), tuple(causes)))


def _occasion_in_the_queue(about: list[Decision], context: DecisionContext) -> str:
    """Return one occasion for a failure on one of the queue's commits, and for the removal that follows it."""
    notices = (entry.effect for entry in context.state.ledger if isinstance(entry.effect, Notify))
    sent = [notice.occasion for notice in notices if notice.reason == BlockerReason.MERGE_QUEUE]
    stay = f"queued-{_stamp(queued_since(context))}"
    removed = next((_stamp(each.facts["at"]) for each in with_id(about, DecisionId.MERGE_DEQUEUED)), "")
    failed = next((f"{stay}-{each.facts['commit']}" for each in with_id(about, DecisionId.MERGE_QUEUE_FAILED)), "")
    if removed in sent:
        return removed
    return failed or next((occasion for occasion in reversed(sent) if occasion.startswith(stay)), removed)


def notices_for_stuck_watch(error: Decision, context: DecisionContext) -> DueNotices:
    blockers, holding = current_blockers([error], context)
    notices = [
        Notice("locked", str(blockers[reason].episode), about, reason.value) for reason, about in holding.items()
    ]
    return DueNotices(notices, blockers, context.state.failed_notices)


def notices_for_closed_pull(cards: list[Decision], context: DecisionContext) -> DueNotices:
    pull, state = context.pull, context.state
    notice = Notice(pull.state, _stamp(pull.closed_at or pull.updated_at), cards, at=pull.closed_at)
    return DueNotices([notice], state.watch.blockers, state.failed_notices)


def _stamp(moment: datetime) -> str:
    return f"{moment:%Y%m%dT%H%M%S}"


def _needs_no_approval(context: DecisionContext) -> bool:
    """Whether none is wanted, or GitHub has kept a person's approval of an earlier commit."""
    decision, approval_from = context.pull.review_decision, context.settings.approval_from
    if approvals.changes_requested(context):
        return False
    return approval_from in ("any", "people") if decision == "approved" else not decision and approval_from == "any"


def _pending_on_our_side(decisions: list[Decision]) -> bool:
    """Whether a rerun, a fix, an escalation or a failure that blocks the merge should delay the `approved` notice.

    A pending look-up may turn out to be any of them.
    """
    failures = (DecisionId.CHECK_FAILED, DecisionId.MERGE_QUEUE_FAILED)
    blamed = any(each.id in failures and not each.facts.get("optional") for each in decisions)
    escalated = any(decision.id.blocker_reason is BlockerReason.ESCALATION for decision in decisions)
    pending = any(decision.is_pending for decision in decisions)
    return blamed or escalated or pending or any_implies(decisions, Trait.IN_FLIGHT)
