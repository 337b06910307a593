"""Decisions and plans. A decision is an id with facts, which every kind of output renders through templates."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.decision_ids import DecisionId, Tone, Trait
from pr_steward.domain.effects import Effect
from pr_steward.domain.evidence import LookupFailed, Unavailable
from pr_steward.domain.state import Entry, Grounds, State

TEST_GROUPS = ("new", "base", "flaky")


class Decision(Struct, frozen=True):
    """One conclusion about a pull request, with the write that it asks for, if any.

    `subjects` are usually check labels. `spends` names the budgets that the effect counts against.
    `unread` is set if a look-up that the decision depends on has failed.
    """

    id: DecisionId
    subjects: tuple[str, ...] = ()
    facts: dict[str, Any] = {}
    effect: Effect | None = None
    spends: tuple[str, ...] = ()
    unread: Unavailable | None = None

    @property
    def is_pending(self) -> bool:
        """Whether it waits for a look-up that is likely to work in a later round."""
        return self.unread is not None and self.unread.transient

    @property
    def tone(self) -> Tone:
        return self.id.tone

    @property
    def rank(self) -> int:
        return self.id.rank

    @property
    def is_action(self) -> bool:
        """Whether its effect counts against the `max-actions-*` caps."""
        return bool(self.effect and self.effect.capped and self.spends)

    @property
    def in_the_background(self) -> bool:
        """Whether it is a write, such as a notice or a reply, that is left out of the pull request's status."""
        return bool(self.effect and not self.effect.capped)

    @property
    def grounds(self) -> Grounds:
        """The facts to store with its effect, so that the status comment can go on saying why it was made."""
        if not self.is_action:
            return Grounds()
        kept = {name: self.facts[name] for name in Grounds.__struct_fields__ if name in self.facts}
        kept |= {name: self.failure[name] for name in ("test", "other_tests")}
        return Grounds(**kept, url=next(iter(self.facts.get("links", {}).values()), "")[:300])

    @property
    def failure(self) -> dict[str, Any]:
        """The first `test` that it is about, the number of `other_tests` like it, and the `error`."""
        groups = [self.facts["tests"][name] for name in TEST_GROUPS] if self.facts.get("tests") else []
        group = next((group for group in groups if group["count"]), None)
        # Tests that a fault brought down are not the news.
        if group and group["tests"] and group["tests"][0]["id"] and self.facts.get("why") != "infra":
            first = group["tests"][0]
            return {"test": first["id"], "other_tests": group["count"] - 1, "error": first["message"]}
        return {"test": "", "other_tests": 0, "error": self.facts.get("cause", "")}

    @property
    def is_quiet(self) -> bool:
        """Whether GitHub's own page makes this problem plain: a wait for approval, or a label or title check."""
        why = self.facts.get("why")
        if self.id is DecisionId.CHECK_NEEDS_PERSON:
            return why in ("label", "title")
        return self.id is DecisionId.CHECKS_AWAITING_PERSON or (self.implies(Trait.NO_CI_YET) and why == "approval")

    @property
    def is_unexpected(self) -> bool:
        """Whether a card has not ended up as the pull request said that it would."""
        if self.id is DecisionId.CARD_KEPT:
            return self.facts["why"] not in ("mentioned", "partial", "unmerged")
        return self.id in (DecisionId.CARD_NOT_FOUND, DecisionId.CARD_PENDING, DecisionId.CARD_ERROR)

    def implies(self, trait: Trait) -> bool:
        return trait in self.id.traits

    def with_facts(self, **facts: Any) -> "Decision":
        return replace(self, facts=self.facts | facts)

    def held(self, why: DecisionId, **facts: Any) -> "Decision":
        """Return a `hold.*` decision that says why this one's effect is not performed."""
        kind = self.effect.kind if self.effect else ""
        return Decision(why, self.subjects, {"action": kind, "body": self.facts.get("body", ""), **facts})


def unread_checks(subjects: tuple[str, ...], failed: LookupFailed) -> Decision:
    """Return the decision for checks about which nothing can be concluded until a look-up works."""
    facts: dict[str, Any] = {"why": failed.topic, "unavailable": (failed.topic,), "links": {}}
    if not failed.error.transient:
        facts["refusal"] = failed.error.reason
    return Decision(DecisionId.CHECK_UNREAD, subjects, facts, unread=failed.error)


def any_implies(decisions: Iterable[Decision], trait: Trait) -> bool:
    return any(decision.implies(trait) for decision in decisions)


def with_id(decisions: Iterable[Decision], *ids: DecisionId) -> list[Decision]:
    return [decision for decision in decisions if decision.id in ids]


def in_the_status(decisions: Iterable[Decision]) -> list[Decision]:
    """Leave out the writes, such as notices and replies, that the pull request's status does not show."""
    return [decision for decision in decisions if not decision.in_the_background]


def ranked(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    return tuple(sorted(decisions, key=lambda decision: decision.rank))


def grouped(decisions: Iterable[Decision]) -> list[Decision]:
    """Merge decisions that differ only in their subjects, their links and what was checked."""
    groups: dict[object, Decision] = {}
    for decision in decisions:
        facts = repr(decision.facts | {"links": None, "checked": None})
        key = (decision.id, decision.effect, decision.is_pending, facts)
        if first := groups.get(key):
            links = {"links": first.facts["links"] | decision.facts["links"]} if "links" in first.facts else {}
            subjects = tuple(dict.fromkeys((*first.subjects, *decision.subjects)))
            decision = replace(first, subjects=subjects, facts=first.facts | links)
        groups[key] = decision
    return list(groups.values())


class NextAction(StrEnum):
    """What the author's agent should do, most urgent first."""

    RESOLVE_CONFLICT = "resolve-conflict"
    FIX_CI = "fix-ci"
    ANSWER_REVIEW = "answer-review"
    UPDATE_BRANCH = "update-branch"
    ASK_PERSON = "ask-person"
    WAIT = "wait"
    DONE = "done"


class NextStep(Struct, frozen=True):
    """An action, the decisions that call for it, and the failures or comments to work on."""

    action: NextAction
    reasons: tuple[Decision, ...] = ()
    work: tuple[dict[str, Any], ...] = ()
    base_remote: str = ""


class Awaited(Struct, frozen=True):
    """What a subject waits for after our rerun, whose end may raise no event.

    `runs` maps each unfinished run to the first attempt whose end is news. `needs_rounds` is set if only a whole round
    can see what else is awaited, such as a log that was not there yet.
    """

    since: datetime
    runs: dict[int, int]
    needs_rounds: bool = False


class Plan(Struct, frozen=True):
    """A round's decisions and the state that goes with them. With `read_only`, nothing may be written.

    `recovered` is our rerun that has passed.
    `should_wait` asks for a pause and another read, since GitHub is about to show a change that may raise no event.
    `excuses_failure` means that the round's failure does not matter, since nothing would have been done anyway.
    """

    decisions: tuple[Decision, ...]
    state: State
    read_only: bool = False
    recovered: Entry | None = None
    requested: bool = False
    next_step: NextStep | None = None
    should_wait: bool = False
    awaited: Awaited | None = None
    excuses_failure: bool = False

    def has(self, decision_id: DecisionId) -> bool:
        return bool(with_id(self.decisions, decision_id))

    @property
    def actions(self) -> dict[str, Decision]:
        return {decision.effect.key: decision for decision in self.decisions if decision.effect}

    def holding(self, why: DecisionId) -> "Plan":
        """Return this plan with no effects. Each that the status would show becomes a `hold.*` decision."""
        kept = in_the_status(self.decisions)
        return replace(self, decisions=tuple(each.held(why) if each.effect else each for each in kept))

    @property
    def worth_keeping(self) -> bool:
        """Whether there is enough to report or to remember to start storing state for this pull request."""
        has_news = any(each.tone.tells and not each.is_quiet for each in self.decisions)
        if has_news or self.state.ledger or self.state.issue:
            return True
        if any(each.id.topic == "pull" for each in self.decisions):
            return any(each.is_unexpected for each in self.decisions)
        is_quiet = any(each.is_quiet for each in self.decisions) and not any(each.is_pending for each in self.decisions)
        return self.requested or bool(self.state.first_seen_at or (self.state.cache.diagnoses and not is_quiet))
