"""Decides what happens to a pull request's cards when it is merged or closed. Each card is handled once."""

from collections.abc import Iterator
from typing import Any

from pr_steward.domain.cards import Card, CardStatus
from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import Decision, any_implies
from pr_steward.domain.effects import CommentOnCard, FinishCard
from pr_steward.domain.evidence import CardRead, OpenPulls, Unavailable
from pr_steward.domain.state import SettledCard
from pr_steward.pulls.cards.landing import why_not_landed
from pr_steward.pulls.cards.references import cards_in, cards_of
from pr_steward.pulls.context import DecisionContext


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


def decide_cards(context: DecisionContext) -> Iterator[Decision]:
    settled, context.draft.named_cards = context.draft.settled_cards, named_cards(context)
    for card in named_cards(context):
        if card.id not in settled:
            decision = _for_card(card, context)
            if decision.implies(Trait.CARD_UNSETTLED) or decision.id is DecisionId.CARD_PENDING:
                yield decision
                if decision.id is DecisionId.CARD_ERROR:
                    return
                continue
            settled[card.id] = SettledCard(decision.id.value, **decision.facts)
        known = settled[card.id]
        yield Decision(
            DecisionId.stored_as(known.outcome), (card.id,), {"state": known.state, "url": known.url, "why": known.why}
        )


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
    occasion = f"{pull.number}-{pull.closed_at or pull.updated_at:%Y%m%dT%H%M%S}"
    if pull.state == "merged":
        return _after_merge(card, status, FinishCard(card.id, occasion), facts, context)
    if not context.tracker.takes_comments or status.done or not card.finishes:
        return Decision(DecisionId.CARD_KEPT, (card.id,), facts | {"why": "unmerged"})
    effect, about = CommentOnCard(card.id, occasion), {"number": pull.number, "title": pull.title, "pull_url": pull.url}
    done = any(effect.mark in comment for comment in status.comments)
    return _once(effect, done, DecisionId.CARD_COMMENTED, facts, context) or Decision(
        DecisionId.CARD_COMMENT, (card.id,), facts | about, effect
    )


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
        context.draft.confirm(effect)
        return Decision(outcome, (effect.card,), facts)
    return Decision(DecisionId.CARD_WAITING, (effect.card,), facts) if entries else None


def _other_open_pulls(card: Card, context: DecisionContext) -> str | Unavailable:
    others = context.evidence[OpenPulls()]
    if isinstance(others, Unavailable):
        return others
    tracker, repository = context.tracker, context.pull.repository
    forks_count = context.settings.forks == "watch"
    for other in (other for other in others if other.number != context.pull.number and (forks_count or not other.fork)):
        if any(
            theirs.id == card.id and theirs.source != "mention"
            for theirs in cards_of(other.title, other.body, other.branch, tracker, repository)
        ):
            return "shared"
    return ""


def _why_github_left_it_open(card: Card, context: DecisionContext) -> str:
    if card.source != "keyword":
        return "no-keyword"
    return "auto-close-off" if context.pull.base == context.snapshot.default_branch else "other-base"
