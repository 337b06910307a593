"""Turns a proposal, of which nothing is believed, into changes and answers that may be published."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.fixes import Answer, Changes, Claim, Item, Proposal, Task
from pr_steward.fix import suggestions
from pr_steward.fix.guards import ESCALATED, Breach, breach
from pr_steward.fix.suggestions import stopped
from pr_steward.logs.redact import holds_a_secret, redact

REASONS_TO_ESCALATE = ("irreversible", "far-reaching", "contradicts-card", *ESCALATED)
STOPS = (*ESCALATED, "outside", "too-large", "timeout", "crashed", "garbled", "unasked", "unanswered", "setup", "check")
_BY_THE_AGENT = ("apply", "choose", "decline", "answer", "escalate")
_LONGEST_TEXT = 600
_SHORTEST_QUOTE = 10


class Verified(Struct, frozen=True):
    """With a `refusal`, nothing is published and nothing is answered."""

    answers: tuple[Answer, ...] = ()
    changes: Changes = {}
    refusal: str = ""


def unasked(proposal: Proposal, items: tuple[Item, ...]) -> bool:
    """Also true when a thread has been resolved, or has got a new comment, since the proposal was made."""
    answered = [(claim.id, claim.word) for claim in proposal.claims]
    return len(set(answered)) < len(answered) or not set(answered) <= {(item.id, item.word) for item in items}


def verify(proposal: Proposal, task: Task) -> Verified:
    """`task` holds the items that the proposal answers, and the head's files that it touches."""
    claims, before = {claim.id: claim for claim in proposal.claims}, task.files
    if any(item.suggestions and claims[item.id].action in _BY_THE_AGENT for item in task.items):
        return Verified(refusal="unexplained")
    exact = [item for item in task.items if item.suggestions and claims[item.id].action == "suggestion"]
    settled = suggestions.settle(exact, before, task.guards)
    answers = {item: settled.answers.get(item.id) or _judged(claims[item.id], item, task) for item in task.items}
    changes = {path: file for path, file in proposal.changes.items() if file != before.get(path)}
    if found := breach(changes, before, task.guards):
        return _stopped_by(found, answers, claims)
    if changes == settled.changes:
        idle = (item for item, answer in answers.items() if answer.is_committed and answer.by_model)
        answers |= {item: stopped(item, Breach("no-change")) for item in idle}
    elif any(answer.is_committed and answer.by_model for answer in answers.values()):
        applied = (item for item in exact if answers[item].is_committed)
        undone = (item for item in applied if not suggestions.is_kept(item, before[item.path], changes.get(item.path)))
        answers |= {item: stopped(item, Breach("overwritten")) for item in undone}
    else:
        return Verified(refusal="unexplained")
    if not changes:
        answers |= {item: stopped(item, Breach("no-change")) for item, each in answers.items() if each.is_committed}
    return Verified(tuple(answers.values()), changes) if answers else Verified(refusal="empty")


def changing(items: Sequence[Item], claims: dict[str, Claim]) -> list[Item]:
    return [item for item in items if claims[item.id].action in ("apply", "choose")]


def to_blame(items: Sequence[Item], claims: dict[str, Claim]) -> Sequence[Item]:
    """For a patch that breaks a guard: the items that it was made for, or all if the agent owns up to no change."""
    return changing(items, claims) or items


def _stopped_by(found: Breach, answers: dict[Item, Answer], claims: dict[str, Claim]) -> Verified:
    """Suggestions are not blamed for what the agent did. They stay open for a round of their own."""
    blamed = to_blame([item for item in answers if claims[item.id].action in _BY_THE_AGENT], claims)
    if not blamed and not any(answer.why == found.why for answer in answers.values()):
        blamed = [item for item, answer in answers.items() if answer.is_committed]
    rest = [answer for item, answer in answers.items() if item not in blamed and not answer.is_committed]
    told = (*(stopped(item, found) for item in blamed), *rest)
    return Verified(told) if any(answer.why == found.why for answer in told) else Verified(refusal="unexplained")


def _judged(claim: Claim, item: Item, task: Task) -> Answer:
    if claim.action in ("leave", "suggestion"):
        return Answer(id=item.id, word=item.word, verdict="left")
    if claim.action == "fail":
        known = claim.reason in (*STOPS, "not-reproduced")
        return stopped(item, Breach(claim.reason, _harmless(claim.reply)) if known else Breach("garbled"))
    said = Answer(id=item.id, word=item.word, verdict="answered", text=_harmless(claim.reply), by_model=True)
    if claim.action == "decline":
        quote, source = _harmless(claim.quote), source_of(claim.quote, task.sources)
        declined = replace(said, verdict="declined", aside=quote, source=source)
        return declined if source else stopped(item, Breach("unquoted"))
    if claim.action == "escalate":
        holds = claim.reason in REASONS_TO_ESCALATE and not (claim.reason == "size" and task.guards.room is None)
        return replace(said, verdict="escalated", why=claim.reason) if holds else stopped(item, Breach("groundless"))
    if claim.action == "answer":
        return said if said.text else stopped(item, Breach("unanswered"))
    other_way = _harmless(claim.alternative) if claim.action == "choose" else ""
    return replace(said, verdict="chosen" if other_way else "applied", aside=other_way)


def source_of(quote: str, sources: dict[str, str]) -> str:
    """The name of the text that really has these words, in this order. Wrapping and emphasis may differ."""
    wanted = _words(quote)
    found = (name for name, text in sources.items() if f" {wanted} " in f" {_words(text)} ")
    return next(found, "") if len(wanted) >= _SHORTEST_QUOTE else ""


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def _harmless(text: str) -> str:
    """It goes into the state too, where anyone can read it."""
    flat = " ".join((redact(text) if holds_a_secret(text) else text).split()).encode(errors="replace").decode()
    return flat if len(flat) <= _LONGEST_TEXT else flat[: _LONGEST_TEXT - 1] + "…"
