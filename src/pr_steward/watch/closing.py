"""What becomes of a pull request's cards when it is merged or closed. Each card is settled once."""

from collections.abc import Iterator
from typing import Any

from pr_steward.domain.cards import Card, CardStatus
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import CommentOnCard, FinishCard
from pr_steward.domain.evidence import CardRead, OpenPulls, Unavailable
from pr_steward.domain.state import SettledCard
from pr_steward.watch.cards import cards_of
from pr_steward.watch.situation import Situation

_UNSETTLED = ("card.error", "card.move", "card.comment", "card.waiting")


def cards(situation: Situation) -> tuple[Card, ...]:
    """Fixed by the first round after the close, since an author can still edit the description then."""
    pull = situation.pull
    if situation.notes.named_cards is not None:
        return situation.notes.named_cards
    return cards_of(pull.title, situation.snapshot.body, pull.head_branch, situation.settings.tracker, pull.repository)


def card_links(situation: Situation) -> dict[str, str]:
    links = {}
    for card in cards(situation):
        if situation.settings.tracker == "github":
            repository, _, number = card.id.partition("#")
            server = situation.pull.url.rpartition(f"/{situation.pull.repository}/")[0]
            links[card.id] = f"{server}/{repository or situation.pull.repository}/issues/{number}"
        else:
            status = _status(card, situation)
            links[card.id] = "" if isinstance(status, Unavailable) else status.url
    return links


def decide(situation: Situation) -> Iterator[Decision]:
    settled, situation.notes.named_cards = situation.notes.settled_cards, cards(situation)
    for card in cards(situation):
        if card.id not in settled:
            decision = _for_card(card, situation)
            if decision.id in _UNSETTLED:
                yield decision
                if decision.id == "card.error":
                    return
                continue
            settled[card.id] = SettledCard(decision.id, **decision.facts)
        known = settled[card.id]
        yield Decision(known.outcome, (card.id,), {"state": known.state, "url": known.url, "why": known.why})


def is_over(decisions: list[Decision]) -> bool:
    return not any(decision.id in _UNSETTLED for decision in decisions)


def _status(card: Card, situation: Situation) -> CardStatus | Unavailable:
    """Asked anew after each thing that may have changed it."""
    attempts = [entry for entry in situation.state.ledger if getattr(entry.effect, "card", None) == card.id]
    return situation.evidence[CardRead(card.id, len(attempts), situation.occasion.waited)]


def _for_card(card: Card, situation: Situation) -> Decision:
    status = _status(card, situation)
    if isinstance(status, Unavailable) and status.missing:
        return Decision("card.not-found", (card.id,))
    if isinstance(status, Unavailable):
        return Decision("card.error", (card.id,), {"problem": status.reason})
    pull, facts = situation.pull, {"state": status.state, "url": status.url}
    occasion = f"{pull.number}-{pull.closed_at or pull.updated_at:%Y%m%dT%H%M%S}"
    if pull.state == "merged":
        return _after_merge(card, status, FinishCard(card.id, occasion), facts, situation)
    if situation.settings.tracker == "files" or status.done or not card.finishes:
        return Decision("card.kept", (card.id,), facts | {"why": "unmerged"})
    effect, about = CommentOnCard(card.id, occasion), {"number": pull.number, "title": pull.title, "pull_url": pull.url}
    done = any(effect.mark in comment for comment in status.comments)
    return _once(effect, done, "card.commented", facts, situation) or Decision(
        "card.comment", (card.id,), facts | about, effect
    )


def _after_merge(
    card: Card, status: CardStatus, effect: FinishCard, facts: dict[str, Any], situation: Situation
) -> Decision:
    if outcome := _once(effect, status.done, "card.done", facts, situation):
        return outcome
    why = "partial" if not card.finishes else _other_open_pulls(card, situation)
    if isinstance(why, Unavailable):
        return Decision("card.error", (card.id,), {"problem": why.reason})
    if not why and situation.settings.tracker == "github":
        why = _why_github_left_it_open(card, situation)
        if why == "auto-close-off" and not situation.occasion.waited:
            return Decision("card.waiting", (card.id,), facts)  # GitHub closes it a moment after the merge
        why = "" if situation.settings.close_issues else why
    if why:
        return Decision("card.kept", (card.id,), facts | {"why": why})
    return Decision("card.move", (card.id,), facts | {"needs_commit": situation.settings.tracker == "files"}, effect)


def _once(
    effect: FinishCard | CommentOnCard, shows: bool, outcome: str, facts: dict[str, Any], situation: Situation
) -> Decision | None:
    """The tracker shows whether an unconfirmed write has landed. A card that someone has moved back stays there."""
    entries = [entry for entry in situation.state.ledger if entry.effect == effect and entry.outcome.spends]
    if shows or any(not entry.outcome.open for entry in entries):
        situation.notes.found.add(effect.key)
        return Decision(outcome, (effect.card,), facts)
    return Decision("card.waiting", (effect.card,), facts) if entries else None


def _other_open_pulls(card: Card, situation: Situation) -> str | Unavailable:
    others = situation.evidence[OpenPulls()]
    if isinstance(others, Unavailable):
        return others
    tracker, repository = situation.settings.tracker, situation.pull.repository
    forks_count = situation.settings.forks == "watch"
    for other in (
        other for other in others if other.number != situation.pull.number and (forks_count or not other.fork)
    ):
        if any(
            theirs.id == card.id and theirs.source != "mention"
            for theirs in cards_of(other.title, other.body, other.branch, tracker, repository)
        ):
            return "shared"
    return ""


def _why_github_left_it_open(card: Card, situation: Situation) -> str:
    if card.source != "keyword":
        return "no-keyword"
    return "auto-close-off" if situation.pull.base == situation.snapshot.default_branch else "other-base"
