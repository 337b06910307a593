"""What needs judgement, offered once per commit to whatever agent the workflow starts."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any

from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import HandOff, digest
from pr_steward.domain.evidence import RunAttempt, Unavailable
from pr_steward.domain.state import Entry
from pr_steward.watch.conversations import Reading
from pr_steward.watch.failures import blamed
from pr_steward.watch.situation import Situation

MAX_PER_RUN = 40
MAX_OFFERS = 3
RUNS_FOLLOWED_FOR = timedelta(days=3)
_FAILURES_SHOWN = 5
_THREADS_SHOWN = 20

Items = dict[str, Any]


def decide(decisions: list[Decision], situation: Situation) -> Iterator[Decision]:
    taker, ids = situation.occasion.taker, {decision.id for decision in decisions}
    if taker is None:
        return
    sources: dict[str, Callable[[], Items]] = {
        "failure": lambda: _failures(decisions, situation),
        "conflict": lambda: {"conflict": None} if "merge.conflict" in ids else {},
        "review": lambda: _unanswered_threads(situation),
        "passed": lambda: {"passed": None} if "checks.passed" in ids and "merge.conflict" not in ids else {},
    }
    room = MAX_PER_RUN - situation.occasion.handoffs_so_far
    for reason in (reason for reason in sources if reason in situation.settings.handoff_on):
        items = {digest(reason, name): item for name, item in sources[reason]().items()}
        fresh = {budget: item for budget, item in items.items() if not _taken(budget, situation)}
        if fresh and room > 0:
            room -= 1
            yield _offer(reason, fresh, taker, situation)


def _offer(reason: str, items: Items, taker: tuple[int, int], situation: Situation) -> Decision:
    budgets = tuple(items)[: _THREADS_SHOWN if reason == "review" else None]
    offered = [items[budget] for budget in budgets]
    failures = _by_cause(offered) if reason == "failure" else []
    facts = {
        "reason": reason,
        "cause": failures[0]["cause"] if failures else "",
        "excerpt": failures[0]["excerpt"] if failures else "",
        "failures": failures,
        "threads": offered if reason == "review" else [],
    }
    effect = HandOff(digest(situation.pull.head, *sorted(budgets)), *taker, lasting=reason == "review")
    return Decision("handoff.offer", (), facts, effect, budgets)


def _taken(budget: str, situation: Situation) -> bool:
    offers = [entry for entry in situation.state.ledger if entry.outcome.spends and budget in entry.spends]
    offers = [
        e for e in offers if e.head == situation.pull.head or (isinstance(e.effect, HandOff) and e.effect.lasting)
    ]
    return bool(offers) and (len(offers) >= MAX_OFFERS or not _never_used(offers[-1], situation))


def _never_used(entry: Entry, situation: Situation) -> bool:
    """The run that took it was cancelled, or it failed before it could give its outputs."""
    effect = entry.effect
    if not isinstance(effect, HandOff) or not effect.run_id or situation.now - entry.at > RUNS_FOLLOWED_FOR:
        return False
    if (effect.run_id, effect.run_attempt) == situation.occasion.taker:
        return False
    run = situation.evidence[RunAttempt(effect.run_id, effect.run_attempt)]
    conclusion = "" if isinstance(run, Unavailable) else run.conclusion
    return conclusion == "cancelled" or (entry.outcome.open and conclusion in ("failure", "timed_out"))


def _failures(decisions: list[Decision], situation: Situation) -> Items:
    failed = blamed(decisions, situation).items()
    return {label: (label, facts) for label, facts in failed if label not in situation.notes.being_fixed}


def _by_cause(failures: list[tuple[str, dict[str, Any]]]) -> list[dict[str, Any]]:
    """Those with a known cause come first."""
    groups: dict[str, dict[str, Any]] = {}
    for label, facts in sorted(failures, key=lambda failure: not failure[1]["cause"]):
        told = {"url": facts["links"][label], **{name: facts[name] for name in ("kind", "cause", "excerpt")}}
        checks = groups.setdefault(facts["cause"], {"checks": [], **told})["checks"]
        checks += [label[:200]] if len(checks) < _FAILURES_SHOWN else []
    return list(groups.values())[:_FAILURES_SHOWN]


def _unanswered_threads(situation: Situation) -> Items:
    """Also those that a fix round has left for the author."""
    fixing = situation.requested and "reviews" in situation.settings.fix
    items: Items = {}
    for talk in Reading(situation, with_bodies=fixing).conversations:
        item, taken = talk.item, talk.escalation or talk.item.id in situation.notes.being_fixed
        if (talk.is_left or (talk.waits and item.author != situation.pull.author)) and not taken:
            place = {"id": item.id, "path": item.path, "line": item.lines and item.lines[1], "url": item.url}
            items[item.word] = place | {"author": item.author, "body": item.text[:500]}
    return items
