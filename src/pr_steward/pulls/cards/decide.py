"""Decides what happens to a pull request's cards when it is merged or closed. Each card is handled once."""

from typing import Any

from msgspec import Struct

from pr_steward.domain.cards import Card, CardStatus
from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import Decision, any_implies
from pr_steward.domain.effects import CommentOnCard, Effect, FinishCard
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.state import SettledCard
from pr_steward.pulls.cards.landing import why_not_landed
from pr_steward.pulls.cards.references import cards_in, cards_of
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.needs import CardRead, OpenPulls


def named_cards(context: DecisionContext) -> tuple[Card, ...]:
    """Return the pull request's cards. The first round after a close stores them, so later edits change nothing."""
    stored = context.state.watch.named_cards
    return cards_in(context.snapshot, context.tracker) if stored is None else stored


def card_links(context: DecisionContext) -> dict[str, str]:
    links = {}
    for card in named_cards(context):
        if card_url := context.tracker.card_url:
            links[card.id] = card_url(card.id, context.pull)
        else:
            status = _status(card, context)
            links[card.id] = "" if isinstance(status, Unavailable) else status.url
    return links


class CardDecisions(Struct, frozen=True):
    """All but `decisions` is for the state. `confirmed` are our writes that the tracker shows."""

    decisions: list[Decision]
    named: tuple[Card, ...]
    settled: dict[str, SettledCard]
    confirmed: list[Effect]


def decide_cards(context: DecisionContext) -> CardDecisions:
    result = CardDecisions([], named_cards(context), dict(context.state.watch.cards), [])
    for card in result.named:
        if card.id not in result.settled:
            decision = _for_card(card, context)
            if decision.id in (DecisionId.CARD_DONE, DecisionId.CARD_COMMENTED, DecisionId.CARD_PENDING):
                result.confirmed.append(_effect_on(card, context))
            if decision.implies(Trait.CARD_UNSETTLED) or decision.id is DecisionId.CARD_PENDING:
                result.decisions.append(decision)
                if decision.id is DecisionId.CARD_ERROR:
                    break
                continue
            result.settled[card.id] = SettledCard(decision.id.value, **decision.facts)
        known = result.settled[card.id]
        facts = {"state": known.state, "url": known.url, "why": known.why}
        result.decisions.append(Decision(DecisionId.stored_as(known.outcome), (card.id,), facts))
    return result


def _effect_on(card: Card, context: DecisionContext) -> FinishCard | CommentOnCard:
    pull = context.pull
    occasion = f"{pull.number}-{pull.closed_at or pull.updated_at:%Y%m%dT%H%M%S}"
    return FinishCard(card.id, occasion) if pull.state == "merged" else CommentOnCard(card.id, occasion)


def are_settled(decisions: list[Decision]) -> bool:
    return not any_implies(decisions, Trait.CARD_UNSETTLED)


def _status(card: Card, context: DecisionContext) -> CardStatus | Unavailable:
    """Read the card. It is read again after each of our writes to it, and after the round has waited."""
    attempts = [entry for entry in context.state.ledger if getattr(entry.effect, "card", None) == card.id]
    return context.evidence[CardRead(card.id, len(attempts), context.round.waited)]


def _for_card(card: Card, context: DecisionContext) -> Decision:
    status = _status(card, context)
    if isinstance(status, Unavailable) and status.missing:
        return Decision(DecisionId.CARD_NOT_FOUND, (card.id,))
    if isinstance(status, Unavailable):
        return Decision(DecisionId.CARD_ERROR, (card.id,), {"problem": status.reason})
    pull, facts = context.pull, {"state": status.state, "url": status.url}
    effect = _effect_on(card, context)
    if isinstance(effect, FinishCard):
        return _after_merge(card, status, effect, facts, context)
    if not context.tracker.takes_comments or context.lacks_consent or status.done or not card.finishes:
        return Decision(DecisionId.CARD_KEPT, (card.id,), facts | {"why": "unmerged"})
    about = {"number": pull.number, "title": pull.title, "pull_url": pull.url}
    done = any(effect.mark in comment for comment in status.comments)
    made = _once(effect, done, DecisionId.CARD_COMMENTED, facts, context)
    return made or Decision(DecisionId.CARD_COMMENT, (card.id,), facts | about, effect)


def _after_merge(
    card: Card, status: CardStatus, effect: FinishCard, facts: dict[str, Any], context: DecisionContext
) -> Decision:
    if outcome := _once(effect, status.done, DecisionId.CARD_DONE, facts, context):
        pending = {"state": "pending", "url": status.url, "head": context.pull.head[:7], "needs_commit": True}
        return Decision(DecisionId.CARD_PENDING, (card.id,), pending) if status.needs_commit else outcome
    why: str | Unavailable = "partial" if card.source == "part" else "mentioned"
    if card.finishes:
        why = why_not_landed(context) or _other_open_pulls(card, context)
    if isinstance(why, Unavailable):
        return Decision(DecisionId.CARD_ERROR, (card.id,), {"problem": why.reason})
    if not why and context.tracker.closed_by_github:
        why = _why_github_left_it_open(card, context)
        if why == "auto-close-off" and not context.round.waited:
            return Decision(DecisionId.CARD_WAITING, (card.id,), facts)  # GitHub closes it a moment after the merge
        why = "" if context.settings.close_issues else why
    if why:
        return Decision(DecisionId.CARD_KEPT, (card.id,), facts | {"why": why})
    return Decision(DecisionId.CARD_MOVE, (card.id,), facts | {"needs_commit": context.tracker.in_checkout}, effect)


def _once(
    effect: FinishCard | CommentOnCard,
    shows: bool,
    outcome: DecisionId,
    facts: dict[str, Any],
    context: DecisionContext,
) -> Decision | None:
    """Return the decision for a write that was already made or attempted, or None if it is still to be made.

    `shows` says whether the tracker shows the write. A card that someone moved back is not moved again.
    """
    entries = [entry for entry in context.state.ledger if entry.effect == effect and entry.outcome.spends]
    if shows or any(not entry.outcome.open for entry in entries):
        return Decision(outcome, (effect.card,), facts)
    return Decision(DecisionId.CARD_WAITING, (effect.card,), facts) if entries else None


def _other_open_pulls(card: Card, context: DecisionContext) -> str | Unavailable:
    others = context.evidence[OpenPulls()]
    if isinstance(others, Unavailable):
        return others
    tracker, repository = context.tracker, context.pull.repository
    # Anyone can open a pull request from a fork, and must not keep a card open with it.
    for other in (other for other in others if other.number != context.pull.number and not other.fork):
        theirs = cards_of(other.title, other.body, other.branch, tracker, repository)
        if any(each.id == card.id and each.source != "mention" for each in theirs):
            return "shared"
    return ""


def _why_github_left_it_open(card: Card, context: DecisionContext) -> str:
    if card.source != "keyword":
        return "no-keyword"
    return "auto-close-off" if context.pull.base == context.snapshot.default_branch else "other-base"
