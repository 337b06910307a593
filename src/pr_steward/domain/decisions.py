"""A decision is an id and facts, never prose. Comment, summary, JSON and terminal all render this value."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.effects import Effect
from pr_steward.domain.state import Grounds, State


class Tone(StrEnum):
    """A problem or an action is worth a status comment; the rest only keeps one up to date."""

    PROBLEM = "problem"
    ACTION = "action"
    WAITING = "waiting"
    GOOD = "good"
    NOTE = "note"


# Most important first: the first decision of a round is its headline.
TONES: dict[str, Tone] = {
    "error.stuck": Tone.PROBLEM,
    "error.round": Tone.PROBLEM,
    "pull.merged": Tone.GOOD,
    "pull.closed": Tone.NOTE,
    "hold.closing": Tone.PROBLEM,
    "card.error": Tone.PROBLEM,
    "card.move": Tone.ACTION,
    "card.comment": Tone.ACTION,
    "card.pending": Tone.WAITING,
    "card.waiting": Tone.WAITING,
    "card.done": Tone.GOOD,
    "card.kept": Tone.NOTE,
    "card.commented": Tone.NOTE,
    "card.not-found": Tone.NOTE,
    "skip.stopped": Tone.NOTE,
    "skip.unverified-stop": Tone.NOTE,
    "skip.closed": Tone.NOTE,
    "skip.fork": Tone.NOTE,
    "skip.other-author": Tone.NOTE,
    "skip.not-requested": Tone.NOTE,
    "skip.draft": Tone.NOTE,
    "skip.wip-title": Tone.NOTE,
    "skip.diff-too-large": Tone.NOTE,
    "skip.idle": Tone.NOTE,
    "fix.refused": Tone.PROBLEM,
    "merge.conflict": Tone.PROBLEM,
    "review.escalated": Tone.PROBLEM,
    "fix.escalated": Tone.PROBLEM,
    "fix.gave-up": Tone.PROBLEM,
    "fix.spent": Tone.PROBLEM,
    "fix.ci-waits": Tone.PROBLEM,
    "check.failed": Tone.PROBLEM,
    "fix.unfixed": Tone.PROBLEM,
    "run.failed": Tone.PROBLEM,
    "rerun.spent": Tone.PROBLEM,
    "base.broken": Tone.PROBLEM,
    "base.fixed": Tone.PROBLEM,
    "rerun.off": Tone.PROBLEM,
    "rerun.too-old": Tone.PROBLEM,
    "rerun.unsupported": Tone.PROBLEM,
    "rerun.refused": Tone.PROBLEM,
    "rule.spent": Tone.PROBLEM,
    "rule.unheeded": Tone.PROBLEM,
    "rule.unverified": Tone.PROBLEM,
    "hold.cap-head": Tone.PROBLEM,
    "hold.cap-hour": Tone.PROBLEM,
    "hold.cap-run": Tone.PROBLEM,
    "hold.locked": Tone.PROBLEM,
    "hold.no-comments": Tone.PROBLEM,
    "hold.error": Tone.PROBLEM,
    "hold.race": Tone.WAITING,
    "hold.fixing": Tone.WAITING,
    "checks.awaiting-person": Tone.PROBLEM,
    "merge.dequeued": Tone.PROBLEM,
    "review.stuck": Tone.PROBLEM,
    "checks.missing": Tone.PROBLEM,
    "fix.publish": Tone.ACTION,
    "fix.confirming": Tone.ACTION,
    "fix.running": Tone.ACTION,
    "size.note": Tone.ACTION,
    "size.review": Tone.ACTION,
    "rerun.start": Tone.ACTION,
    "rule.comment": Tone.ACTION,
    "rule.cancel": Tone.ACTION,
    "rerun.resume": Tone.ACTION,
    "rerun.cancelling": Tone.ACTION,
    "rule.unconfirmed": Tone.ACTION,
    "rule.done": Tone.ACTION,
    "rule.waiting": Tone.ACTION,
    "rerun.running": Tone.ACTION,
    "rerun.unconfirmed": Tone.ACTION,
    "fix.wanted": Tone.WAITING,
    "fix.unread": Tone.WAITING,
    "rerun.waiting": Tone.WAITING,
    "rerun.other-failure": Tone.WAITING,
    "checks.running": Tone.WAITING,
    "rule.watching": Tone.WAITING,
    "checks.expected": Tone.WAITING,
    "checks.cancelled": Tone.WAITING,
    "checks.none": Tone.WAITING,
    "merge.behind": Tone.WAITING,
    "merge.blocked": Tone.WAITING,
    "merge.queued": Tone.WAITING,
    "merge.long-blocked": Tone.WAITING,
    "checks.required-unknown": Tone.WAITING,
    "checks.passed": Tone.GOOD,
    "review.approved": Tone.GOOD,
    "fix.pushed": Tone.NOTE,
    "fix.barred": Tone.NOTE,
    "fix.dropped": Tone.NOTE,
    "review.open": Tone.NOTE,
    "review.capped": Tone.NOTE,
    "review.ignored": Tone.NOTE,
    "watch.silent": Tone.NOTE,
    "checks.skipped": Tone.NOTE,
    "check.rides-along": Tone.NOTE,
    "fix.start": Tone.NOTE,
    "review.answer": Tone.NOTE,
    "command.reply": Tone.NOTE,
    "notice.send": Tone.NOTE,
    "handoff.offer": Tone.NOTE,
}
_RANK = {name: rank for rank, name in enumerate(TONES)}


class Decision(Struct, frozen=True):
    """`subjects` are check labels. `spends` names the budgets that the effect draws on."""

    id: str
    subjects: tuple[str, ...] = ()
    facts: dict[str, Any] = {}
    effect: Effect | None = None
    spends: tuple[str, ...] = ()

    @property
    def tone(self) -> Tone:
        return TONES[self.id]

    @property
    def rank(self) -> int:
        return _RANK[self.id]

    @property
    def is_action(self) -> bool:
        """Does it count against the caps?"""
        return bool(self.effect and self.effect.capped and self.spends)

    @property
    def in_the_background(self) -> bool:
        """A write that says nothing about what the pull request waits for."""
        return bool(self.effect and not self.effect.capped)

    @property
    def grounds(self) -> Grounds:
        if not self.is_action:
            return Grounds()
        kept = {name: self.facts[name] for name in Grounds.__struct_fields__ if name in self.facts}
        return Grounds(**kept, url=next(iter(self.facts.get("links", {}).values()), "")[:300])

    def held(self, why: str, **facts: Any) -> "Decision":
        """The same wish, with its effect withheld."""
        kind = self.effect.kind if self.effect else ""
        return Decision(why, self.subjects, {"action": kind, "body": self.facts.get("body", ""), **facts})


def ranked(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    return tuple(sorted(decisions, key=lambda decision: decision.rank))


def grouped(decisions: Iterable[Decision]) -> list[Decision]:
    """Decisions that differ only in their check become one."""
    groups: dict[object, Decision] = {}
    for decision in decisions:
        key = (decision.id, decision.effect, repr(decision.facts | {"links": None}))
        if first := groups.get(key):
            links = {"links": first.facts["links"] | decision.facts["links"]} if "links" in first.facts else {}
            subjects = tuple(dict.fromkeys((*first.subjects, *decision.subjects)))
            decision = replace(first, subjects=subjects, facts=first.facts | links)
        groups[key] = decision
    return list(groups.values())


class Budget(Struct, frozen=True):
    rule: int
    used: int
    limit: int


class Plan(Struct, frozen=True):
    """A round's decisions and the state that goes with them. With `hands_off`, nothing may be written."""

    decisions: tuple[Decision, ...]
    state: State
    hands_off: bool = False
    budgets: tuple[Budget, ...] = ()
    requested: bool = False

    def has(self, decision_id: str) -> bool:
        return any(decision.id == decision_id for decision in self.decisions)

    @property
    def actions(self) -> dict[str, Decision]:
        return {decision.effect.key: decision for decision in self.decisions if decision.effect}

    def holding(self, why: str) -> "Plan":
        kept = (decision for decision in self.decisions if not decision.in_the_background)
        decisions = tuple(decision.held(why) if decision.effect else decision for decision in kept)
        return replace(self, decisions=decisions)

    @property
    def worth_keeping(self) -> bool:
        """Is there anything to tell or to remember?"""
        tells = any(decision.tone in (Tone.PROBLEM, Tone.ACTION) for decision in self.decisions)
        return tells or self.requested or bool(self.state.ledger or self.state.diagnoses or self.state.sightings)
