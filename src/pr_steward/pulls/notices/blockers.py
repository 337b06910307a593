"""Tracks the lock reasons. Each is announced once, and again only after it has cleared and come back."""

from collections.abc import Iterable

from pr_steward.domain.decision_ids import DecisionId, LockReason, Trait
from pr_steward.domain.decisions import Decision, any_implies
from pr_steward.domain.effects import digest
from pr_steward.domain.pulls import MergeState
from pr_steward.domain.state import Lock
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.notices import approvals
from pr_steward.settings.patterns import Pattern
from pr_steward.settings.table import Settings

# Each removal from the merge queue is a notice of its own, so it has no lock to open and clear.
_LASTING = tuple(reason for reason in LockReason if reason is not LockReason.MERGE_QUEUE)


def current_locks(
    decisions: list[Decision], context: DecisionContext, reasons: Iterable[LockReason] = _LASTING
) -> tuple[dict[str, Lock], dict[LockReason, list[Decision]]]:
    """Return the locks as they now stand, and the decisions that show each reason that holds."""
    locks = dict(context.state.watch.locks)
    holding: dict[LockReason, list[Decision]] = {}
    for reason in reasons:
        if reason is LockReason.BASE_FIXED and any(each.id is DecisionId.BASE_BROKEN for each in decisions):
            continue  # an update would still leave it red
        lock = locks.get(reason, Lock())
        signs = [each for each in decisions if each.id.lock_reason is reason]
        if not signs:
            may_clear = lock.open and _could_have_raised(reason, lock, decisions, context)
            if may_clear and _has_cleared(reason, decisions, context):
                locks[reason.value] = Lock(lock.episode, open=False)
        elif reason is not LockReason.BLOCKED or not any(other.open for name, other in locks.items() if name != reason):
            turn = signs[0].facts.get("turn", "")
            is_news = not lock.open or (turn == "reviewer" != lock.turn)  # the reviewers have not been asked yet
            under = {*lock.raised_under, _settings_behind(reason, context.settings)}
            locks[reason.value] = Lock(lock.episode + is_news, True, turn, context.pull.head[:12], tuple(sorted(under)))
            holding[reason] = signs
    return locks, holding


def _settings_behind(reason: LockReason, settings: Settings) -> str:
    """Return a digest of the settings that decide whether a run finds this reason."""
    rules, ignored, bots = (
        [rule.fingerprint for rule in settings.rules],
        _texts(settings.ignore_checks),
        _texts(settings.review_bots),
    )
    reruns = _texts((*settings.flaky_checks, *settings.never_rerun, *settings.test_reports))
    triage = (rules, ignored, reruns, settings.auto_rerun, settings.read_logs, len(settings.log_signatures))
    fixes = (settings.fix, settings.max_fix_rounds, bots)
    by_reason = {
        LockReason.PERSISTENT_FAILURE: triage,
        LockReason.NEEDS_PERSON: triage,
        LockReason.BASE_FIXED: triage,
        LockReason.RULE_BUDGET: (rules, ignored),
        LockReason.APPROVAL: ignored,
        LockReason.ESCALATION: fixes,
        LockReason.FIX_ROUNDS: fixes,
        LockReason.REVIEWER: (bots, settings.reviewer_stuck_after),
        LockReason.STUCK: settings.max_retries,
    }
    return digest(by_reason.get(reason))


def _texts(patterns: Iterable[Pattern]) -> list[str]:
    return [pattern.text for pattern in patterns]


def _could_have_raised(reason: LockReason, lock: Lock, decisions: list[Decision], context: DecisionContext) -> bool:
    """Only a run with the same settings, or a new green commit, may clear this lock."""
    has_the_settings = not lock.raised_under or _settings_behind(reason, context.settings) in lock.raised_under
    is_green = any(decision.id is DecisionId.CHECKS_PASSED for decision in decisions)
    return has_the_settings or (is_green and not context.pull.head.startswith(lock.head))


def _has_cleared(reason: LockReason, decisions: list[Decision], context: DecisionContext) -> bool:
    """Whether the reason is really gone. Just after a push GitHub shows nothing for a while, which proves nothing."""
    ids = {decision.id for decision in decisions}
    if DecisionId.ERROR_STUCK in ids:
        return False
    if reason is LockReason.CONFLICT:
        return context.merge is not MergeState.UNKNOWN
    if reason is not LockReason.STUCK and any(decision.is_pending for decision in decisions):
        return False
    if reason is LockReason.BLOCKED:
        is_free = context.merge not in (MergeState.BLOCKED, MergeState.UNKNOWN) or DecisionId.MERGE_UNKNOWN in ids
        return is_free or approvals.approval(context) is not None
    if reason in (LockReason.PERSISTENT_FAILURE, LockReason.NEEDS_PERSON, LockReason.RULE_BUDGET):
        return not any_implies(decisions, Trait.UNDECIDED)
    if reason is LockReason.BASE_FIXED:
        return DecisionId.BASE_BROKEN not in ids and not any_implies(decisions, Trait.UNDECIDED)
    if reason in (LockReason.ESCALATION, LockReason.FIX_ROUNDS):
        return DecisionId.FIX_UNREAD not in ids
    return reason is LockReason.STUCK or DecisionId.CHECKS_NONE not in ids
