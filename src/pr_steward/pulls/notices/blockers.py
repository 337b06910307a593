"""Tracks the blocker reasons. Each is announced once, and again only after it has cleared and come back."""

from collections.abc import Iterable

from pr_steward.domain.decision_ids import BlockerReason, DecisionId, Trait
from pr_steward.domain.decisions import Decision, any_implies, with_id
from pr_steward.domain.effects import digest
from pr_steward.domain.pulls import MergeState
from pr_steward.domain.state import Blocker
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.notices import approvals
from pr_steward.settings.patterns import Pattern
from pr_steward.settings.table import Settings

# Each removal from the merge queue is a notice of its own, so it has no blocker to open and clear.
_LASTING = tuple(reason for reason in BlockerReason if reason is not BlockerReason.MERGE_QUEUE)


def current_blockers(
    decisions: list[Decision], context: DecisionContext, reasons: Iterable[BlockerReason] = _LASTING
) -> tuple[dict[str, Blocker], dict[BlockerReason, list[Decision]]]:
    """Return the blockers as they now stand, and the decisions that show each reason that holds."""
    blockers = dict(context.state.watch.blockers)
    holding: dict[BlockerReason, list[Decision]] = {}
    for reason in reasons:
        if reason is BlockerReason.BASE_FIXED and with_id(decisions, DecisionId.BASE_BROKEN):
            continue  # an update would still leave it red
        blocker = blockers.get(reason, Blocker())
        signs = [each for each in decisions if each.id.blocker_reason is reason]
        if not signs:
            may_clear = blocker.open and _could_have_raised(reason, blocker, decisions, context)
            if may_clear and _has_cleared(reason, decisions, context):
                blockers[reason.value] = Blocker(blocker.episode, open=False)
        elif reason is not BlockerReason.BLOCKED or not any(
            other.open for name, other in blockers.items() if name != reason
        ):
            turn = signs[0].facts.get("turn", "")
            is_news = not blocker.open or (turn == "reviewer" != blocker.turn)  # the reviewers have not been asked yet
            under = {*blocker.raised_under, _settings_behind(reason, context.settings)}
            blockers[reason.value] = Blocker(
                blocker.episode + is_news, True, turn, context.pull.head[:12], tuple(sorted(under))
            )
            holding[reason] = signs
    return blockers, holding


def _settings_behind(reason: BlockerReason, settings: Settings) -> str:
    """Return a digest of the settings that decide whether a run finds this reason."""
    rules = [rule.fingerprint for rule in settings.rules]
    ignored = _texts(settings.ignore_checks)
    bots = _texts(settings.review_bots)
    reruns = _texts((*settings.flaky_checks, *settings.never_rerun, *settings.test_reports))
    triage = (rules, ignored, reruns, settings.auto_rerun, settings.read_logs, len(settings.log_signatures))
    fixes = (settings.fix, settings.max_fix_rounds, bots)
    by_reason = {
        BlockerReason.PERSISTENT_FAILURE: triage,
        BlockerReason.NEEDS_PERSON: triage,
        BlockerReason.BASE_FIXED: triage,
        BlockerReason.RULE_BUDGET: (rules, ignored),
        BlockerReason.APPROVAL: ignored,
        BlockerReason.ESCALATION: fixes,
        BlockerReason.FIX_ROUNDS: fixes,
        BlockerReason.REVIEWER: (bots, settings.reviewer_stuck_after),
        BlockerReason.STUCK: settings.max_retries,
    }
    return digest(by_reason.get(reason))


def _texts(patterns: Iterable[Pattern]) -> list[str]:
    return [pattern.text for pattern in patterns]


def _could_have_raised(
    reason: BlockerReason, blocker: Blocker, decisions: list[Decision], context: DecisionContext
) -> bool:
    """Only a run with the same settings, or a new green commit, may clear this blocker."""
    has_the_settings = not blocker.raised_under or _settings_behind(reason, context.settings) in blocker.raised_under
    is_green = any(decision.id is DecisionId.CHECKS_PASSED for decision in decisions)
    return has_the_settings or (is_green and not context.pull.head.startswith(blocker.head))


def _has_cleared(reason: BlockerReason, decisions: list[Decision], context: DecisionContext) -> bool:
    """Whether the reason is really gone. Just after a push GitHub shows nothing for a while, which proves nothing."""
    ids = {decision.id for decision in decisions}
    if DecisionId.ERROR_STUCK in ids:
        return False
    if reason is BlockerReason.CONFLICT:
        return context.merge is not MergeState.UNKNOWN
    if reason is not BlockerReason.STUCK and any(decision.is_pending for decision in decisions):
        return False
    if reason is BlockerReason.BLOCKED:
        is_free = context.merge not in (MergeState.BLOCKED, MergeState.UNKNOWN) or DecisionId.MERGE_UNKNOWN in ids
        return is_free or approvals.approval(context) is not None
    if reason in (BlockerReason.PERSISTENT_FAILURE, BlockerReason.NEEDS_PERSON, BlockerReason.RULE_BUDGET):
        return not any_implies(decisions, Trait.UNDECIDED)
    if reason is BlockerReason.BASE_FIXED:
        return DecisionId.BASE_BROKEN not in ids and not any_implies(decisions, Trait.UNDECIDED)
    if reason in (BlockerReason.ESCALATION, BlockerReason.FIX_ROUNDS):
        return DecisionId.FIX_UNREAD not in ids
    return reason is BlockerReason.STUCK or DecisionId.CHECKS_NONE not in ids
