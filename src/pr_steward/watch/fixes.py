"""The review loop: which replies are owed, and whether a fix round is to start, is under way, or may not."""

from collections.abc import Iterator

from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import AnswerReview, StartFix
from pr_steward.domain.evidence import CanPush
from pr_steward.domain.fixes import MAX_ITEMS, Item
from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.fix.message import HEADLINES
from pr_steward.fix.proposals import fingerprint
from pr_steward.watch import failures, fix_items, oversized, publishing
from pr_steward.watch.conversations import Reading
from pr_steward.watch.fix_history import History
from pr_steward.watch.memory import progress
from pr_steward.watch.situation import Situation
from pr_steward.watch.slash import Orders

_CI_HAS_NOT_STARTED = {"checks.none", "checks.expected", "checks.missing", "checks.awaiting-person"}


def decide(decisions: list[Decision], orders: Orders, situation: Situation) -> Iterator[Decision]:
    grants = oversized.commands(orders, situation)
    yield from oversized.decide(grants, situation)
    if not situation.requested:
        return
    fix = situation.settings.fix
    reading = Reading(situation, with_bodies="reviews" in fix)
    if grants:
        fix_items.reopen_oversized(reading.conversations)
    if fix:
        yield from _Loop(decisions, reading, situation, oversized=bool(grants)).decide()
    yield from _listing(reading, situation)


def _listing(reading: Reading, situation: Situation) -> Iterator[Decision]:
    fixing, groups = "reviews" in situation.settings.fix, dict[tuple[str, str], list[Item]]()
    for talk in reading.conversations:
        if talk.escalation:
            groups.setdefault(("review.escalated", talk.escalation), []).append(talk.item)
        elif fixing and fix_items.is_capped(talk):
            groups.setdefault(("review.capped", ""), []).append(talk.item)
        elif (talk.waits or talk.is_left) and talk.item.id not in situation.notes.being_fixed:
            groups.setdefault(("review.open", ""), []).append(talk.item)
    for (decision_id, why), items in groups.items():
        links = {item.name: item.url for item in items}
        facts = {"links": links, "count": len(items), "why": why, "limit": fix_items.MAX_REPLIES}
        yield Decision(decision_id, tuple(links), facts)
    if reading.ignored:
        yield Decision("review.ignored", tuple(reading.ignored))


class _Loop:
    def __init__(self, decisions: list[Decision], reading: Reading, situation: Situation, *, oversized: bool) -> None:
        fix = situation.settings.fix
        self._situation = situation
        self._oversized = oversized
        self._reading = reading
        self._ids = {decision.id for decision in decisions}
        self._talks = reading.conversations if "reviews" in fix else []
        blamed = failures.blamed(decisions, situation) if "ci" in fix else {}
        self._failures = fix_items.failures_by_cause(blamed, situation.pull.head)

    def decide(self) -> Iterator[Decision]:
        situation = self._situation
        if not (self._talks or self._failures or self._reading.unread or self._has_a_past()):
            return
        history = History(self._reading.conversations, situation)
        if unread := history.unread or self._reading.unread:
            situation.notes.being_fixed.update(self._names([*(talk.item for talk in self._talks), *self._failures]))
            yield Decision("fix.unread", facts={"reason": unread})
            return
        yield from self._replies(history)
        for head in history.last_commits(1):
            about = {"round": head.round, "limit": situation.settings.max_fix_rounds, "comments": len(head.answers)}
            yield Decision("fix.pushed", facts=about | {"checks": tuple(sorted(head.checks))})
            if head.author == WORKFLOW_BOT and self._ids & _CI_HAS_NOT_STARTED:
                yield Decision("fix.ci-waits")
        beyond = dict(fix_items.beyond_fixing(self._failures, history, situation, oversized=self._oversized))
        yield from beyond.values()
        items = [talk.item for talk in self._talks if fix_items.wants_work(talk)]
        items = [item for item in items if item.id not in situation.notes.being_fixed]
        yield from self._next_step([*items, *(item for item in self._failures if item not in beyond)], history)

    def _has_a_past(self) -> bool:
        """Saves the look-up of the commits for a pull request that has never needed a fix."""
        situation = self._situation
        is_fix = any(headline.startswith(HEADLINES) for _, headline in situation.snapshot.last_commits[-1:])
        unsettled = any(entry.outcome.open for entry in situation.state.ledger)
        return is_fix or unsettled or situation.occasion.proposal is not None

    def _replies(self, history: History) -> Iterator[Decision]:
        """A result has a commit only once GitHub lists it, so no reply can run ahead of the push."""
        talks, notes = {talk.item.id: talk for talk in self._talks}, self._situation.notes
        for result, answer in ((each, answer) for each in history.results for answer in each.answers):
            if (talk := talks.get(answer.id)) is None:
                continue
            effect = AnswerReview(answer.word, result.round, talk.under)
            if any(mark.round >= result.round for mark in talk.marks):
                notes.found.add(effect.key)
                continue
            stage = progress(effect, self._situation)
            if stage != "over" or answer.word == talk.item.word:  # a deleted reply must not silence later comments
                notes.being_fixed.add(answer.id)
            if stage == "due":
                facts = {"answer": answer, "commit": result.commit, "in_thread": bool(talk.under)}
                link = {"commit_url": f"{self._situation.pull.url}/commits/{result.commit}" if result.commit else ""}
                yield Decision("review.answer", (talk.item.name,), facts | link, effect)

    def _next_step(self, items: list[Item], history: History) -> Iterator[Decision]:
        situation, proposal = self._situation, self._situation.occasion.proposal
        if proposal and history.has_published(fingerprint(proposal)):
            proposal = None
        if history.unconfirmed:
            situation.notes.being_fixed.update(self._names(items))
            yield Decision("fix.confirming")
        elif not items and not proposal:
            return
        elif why := _barrier(situation):
            yield Decision("fix.refused" if proposal else "fix.barred", facts={"why": why})
        elif history.used >= situation.settings.max_fix_rounds and not self._may_finish(history):
            yield Decision("fix.spent", facts={"limit": situation.settings.max_fix_rounds})
        else:
            situation.notes.being_fixed.update(self._names(items))
            number = history.used + (not self._may_finish(history))
            guards = publishing.guards(situation, oversized=self._oversized)
            if proposal:
                yield publishing.publish(proposal, items, guards, number, situation)
            elif situation.occasion.wants_task:
                yield publishing.task(items[:MAX_ITEMS], guards, self._about(items, number), situation)
            else:
                yield from self._start(items, number, history)

    def _may_finish(self, history: History) -> bool:
        """Is there a round that has been started, and that this process is to finish or to wait for?"""
        occasion = self._situation.occasion
        return history.started is not None and bool(occasion.proposal or occasion.wants_task or history.is_running)

    def _start(self, items: list[Item], number: int, history: History) -> Iterator[Decision]:
        about, fixer = self._about(items, number), self._situation.occasion.fixer
        yield Decision("fix.running" if history.is_running else "fix.wanted", facts=about)
        if fixer and not history.is_running:
            yield Decision("fix.start", facts=about, effect=StartFix(number, fixer))

    def _about(self, items: list[Item], number: int) -> dict[str, object]:
        checks = tuple(label for item in items for label in self._failures.get(item, ()))
        comments = sum(item.kind != "failure" for item in items)
        return {
            "round": number,
            "limit": self._situation.settings.max_fix_rounds,
            "comments": comments,
            "checks": checks,
        }

    def _names(self, items: list[Item]) -> list[str]:
        return [name for item in items for name in self._failures.get(item, (item.id,))]


def _barrier(situation: Situation) -> str:
    pull, snapshot = situation.pull, situation.snapshot
    if pull.fork and (situation.occasion.in_actions or not _can_push(situation)):
        return "fork"
    if pull.head_branch in (pull.base, snapshot.default_branch):
        return "main-line"
    if snapshot.in_merge_queue:
        return "merge-queue"
    return "" if situation.may_comment else "no-comments"


def _can_push(situation: Situation) -> bool:
    fork = situation.pull.head_repository
    return bool(fork) and situation.evidence[CanPush(fork)] is True
