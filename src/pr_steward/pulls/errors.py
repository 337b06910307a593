"""Records and clears a round's error in the pull request's state."""

from msgspec.structs import replace

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, Plan, ranked, with_id
from pr_steward.domain.effects import PublishFix
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.reports import RoundFailure
from pr_steward.domain.state import Outcome, RoundError
from pr_steward.settings.table import Settings

_FIX_GOES_ON = (DecisionId.FIX_RUNNING, DecisionId.FIX_WANTED)


def after_failure(plan: Plan, snapshot: Snapshot, settings: Settings, failure: RoundFailure) -> Plan:
    """Return the plan with this round's error recorded and all of its effects held back."""
    last = plan.state.error
    error = RoundError(
        phase=failure.phase,
        message=failure.message[:600],
        head=snapshot.pull.head,
        at=snapshot.now,
        count=(last.count if last else 0) + (not failure.transient),
        trouble_since=((last and last.trouble_since) or snapshot.now) if failure.transient else None,
    )
    rest = [each for each in plan.holding(DecisionId.HOLD_ERROR).decisions if each.id is not DecisionId.CARD_ERROR]
    watch = plan.state.watch
    if pending := tuple(card.id for card in watch.named_cards or () if card.id not in watch.cards):
        rest.append(Decision(DecisionId.CARD_PENDING, pending, {"head": snapshot.pull.head[:7], "needs_commit": False}))
    decisions = ranked([error_decision(error, settings), *rest])
    return replace(plan, decisions=decisions, state=replace(plan.state, error=error))


def after_success(plan: Plan) -> Plan:
    """Return the plan with the stored error cleared.

    The error stays while the round only waits for an unknown outcome, or to retry a refused fix.
    """
    waiting = any(entry.outcome.open and entry.effect.retried for entry in plan.state.on_head())
    commits = [entry.outcome for entry in plan.state.on_head() if isinstance(entry.effect, PublishFix)]
    retries_a_fix = commits[-1:] == [Outcome.FAILED] and with_id(plan.decisions, *_FIX_GOES_ON)
    if plan.read_only or waiting or retries_a_fix or plan.has(DecisionId.ERROR_STUCK):
        return plan
    return replace(plan, state=replace(plan.state, error=None))


def error_decision(error: RoundError, settings: Settings) -> Decision:
    facts = {"phase": error.phase, "problem": error.message, "at": error.at, "count": error.count}
    facts |= {"retry_at": error.retry_at if error.trouble_since else None, "limit": settings.max_retries}
    is_stuck = error.count >= settings.max_retries
    return Decision(DecisionId.ERROR_STUCK if is_stuck else DecisionId.ERROR_ROUND, facts=facts)
