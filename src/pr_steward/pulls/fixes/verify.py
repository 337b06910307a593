"""Checks an untrusted proposal, and returns the changes and answers that may be published."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.fixes import UNREAD, Answer, Changes, FixItem, FixProposal, FixTask, ProposedAnswer
from pr_steward.pulls.fixes import merging, suggestions
from pr_steward.pulls.fixes.guards import ESCALATED, Breach, breach, without_litter
from pr_steward.pulls.fixes.suggestions import stopped
from pr_steward.text.redact import holds_a_secret, redact
from pr_steward.text.sanitize import encodable
from pr_steward.text.words import has_phrase, words_of

REASONS_TO_ESCALATE = ("irreversible", "far-reaching", "contradicts-card", *ESCALATED)
_AGENT_TROUBLE = ("timeout", "crashed", "garbled", "unasked", "unanswered")
STOPS = (*ESCALATED, *_AGENT_TROUBLE, "outside", "too-large", "setup", "check", "ignored")
_BY_THE_AGENT = ("apply", "choose", "decline", "answer", "escalate")
_LONGEST_TEXT = 600
_SHORTEST_QUOTE = 10


class VerifiedFix(Struct, frozen=True):
    """The result of verification. With a `refusal`, nothing is published and nothing is answered."""

    answers: tuple[Answer, ...] = ()
    changes: Changes = {}
    refusal: str = ""


def unasked(proposal: FixProposal, items: tuple[FixItem, ...]) -> bool:
    """Whether the proposal answers something that is not open, such as a thread that has since got a new comment."""
    answered = [(proposed.id, proposed.comment_id) for proposed in proposal.proposed_answers]
    return len(set(answered)) < len(answered) or not set(answered) <= {(item.id, item.comment_id) for item in items}


def verify(proposal: FixProposal, task: FixTask) -> VerifiedFix:
    """Verify the proposal against `task`, which holds the items that it answers and the files that it touches."""
    proposed_answers = {proposed.id: proposed for proposed in proposal.proposed_answers}
    before = task.files
    if any(item.suggestions and proposed_answers[item.id].action == "apply" for item in task.items):
        return VerifiedFix(refusal="unexplained")
    exact = [item for item in task.items if item.suggestions and proposed_answers[item.id].action == "suggestion"]
    settled = suggestions.apply_all(exact, before, task.guards)
    answers = {
        item: settled.answers.get(item.id) or _judged(proposed_answers[item.id], item, task) for item in task.items
    }
    changes = {path: file for path, file in proposal.changes.items() if file != before.get(path)}
    changes = without_litter(changes, before, task.guards)
    if found := breach(changes, before, task.guards):
        return _stopped_by(found, answers, proposed_answers)
    weighed = [item for item in exact if answers[item].is_committed and proposed_answers[item.id].reply]
    weighed = [] if has_turned_one_down(proposed_answers) else weighed
    if changes == settled.changes:
        idle = (item for item, answer in answers.items() if answer.is_committed and answer.by_model)
        answers |= {item: stopped(item, Breach("no-change")) for item in idle}
    elif any(answer.is_committed and answer.by_model for answer in answers.values()) or weighed:
        # The agent has made the further edits that a suggestion needs, and says so.
        answers |= {
            item: replace(answers[item], text=_harmless(proposed_answers[item.id].reply), by_model=True)
            for item in weighed
        }
        applied = (item for item in exact if answers[item].is_committed)
        undone = (item for item in applied if not merging.is_kept(item, changes, before))
        answers |= {item: stopped(item, Breach("overwritten")) for item in undone}
    else:
        return VerifiedFix(refusal="unexplained")
    if not changes:
        answers |= {item: stopped(item, Breach("no-change")) for item, each in answers.items() if each.is_committed}
    return VerifiedFix(tuple(answers.values()), changes) if answers else VerifiedFix(refusal="empty")


def changing(items: Sequence[FixItem], proposed_answers: dict[str, ProposedAnswer]) -> list[FixItem]:
    return [item for item in items if proposed_answers[item.id].action in ("apply", "choose")]


def has_turned_one_down(proposed_answers: dict[str, ProposedAnswer]) -> bool:
    """If so, an accepted suggestion explains no further edit: that may be left over from the item turned down."""
    return any(answer.action in ("decline", "escalate") for answer in proposed_answers.values())


def to_blame(items: Sequence[FixItem], proposed_answers: dict[str, ProposedAnswer]) -> Sequence[FixItem]:
    """Return the items to fail when a patch breaks a guard: those that it was made for, or else all."""
    return changing(items, proposed_answers) or items


def _stopped_by(
    found: Breach, answers: dict[FixItem, Answer], proposed_answers: dict[str, ProposedAnswer]
) -> VerifiedFix:
    """Answer the items after a broken guard. Suggestions that were not at fault stay open for a later round."""
    blamed = to_blame([item for item in answers if proposed_answers[item.id].action in _BY_THE_AGENT], proposed_answers)
    if not blamed and not any(answer.why == found.why for answer in answers.values()):
        blamed = [item for item, answer in answers.items() if answer.is_committed]
    rest = [answer for item, answer in answers.items() if item not in blamed and not answer.is_committed]
    given = (*(stopped(item, found) for item in blamed), *rest)
    if any(answer.why == found.why for answer in given):
        return VerifiedFix(given)
    return VerifiedFix(refusal="unexplained")


def _judged(proposed: ProposedAnswer, item: FixItem, task: FixTask) -> Answer:
    if proposed.action in ("leave", "suggestion"):
        return Answer(id=item.id, comment_id=item.comment_id, verdict="left", why=UNREAD if item.needs_reading else "")
    if proposed.action == "fail":
        known = proposed.reason in (*STOPS, "not-reproduced")
        return stopped(item, Breach(proposed.reason, _harmless(proposed.reply)) if known else Breach("garbled"))
    said = Answer(
        id=item.id, comment_id=item.comment_id, verdict="answered", text=_harmless(proposed.reply), by_model=True
    )
    if proposed.action == "decline":
        quote = _harmless(proposed.quote)
        source = source_of(proposed.quote, task.sources)
        declined = replace(said, verdict="declined", aside=quote, source=source)
        return declined if source else stopped(item, Breach("unquoted"))
    if proposed.action == "escalate":
        holds = proposed.reason in REASONS_TO_ESCALATE and not (proposed.reason == "size" and task.guards.room is None)
        return replace(said, verdict="escalated", why=proposed.reason) if holds else stopped(item, Breach("groundless"))
    if proposed.action == "answer":
        return said if said.text else stopped(item, Breach("unanswered"))
    other_way = _harmless(proposed.alternative) if proposed.action == "choose" else ""
    return replace(said, verdict="chosen" if other_way else "applied", aside=other_way)


def source_of(quote: str, sources: dict[str, str]) -> str:
    """Return the name of the source that contains the quote, ignoring line wrapping and emphasis."""
    if len(" ".join(words_of(quote))) < _SHORTEST_QUOTE:
        return ""
    return next((name for name, text in sources.items() if has_phrase(text, quote)), "")


def _harmless(text: str) -> str:
    """Redact and shorten the agent's text. It is also stored in the state, which anyone can read."""
    safe = redact(text) if holds_a_secret(text) else text
    flat = encodable(" ".join(safe.split()))
    return flat if len(flat) <= _LONGEST_TEXT else flat[: _LONGEST_TEXT - 1] + "…"
