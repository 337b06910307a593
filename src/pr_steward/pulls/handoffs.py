"""Hands work that needs judgement to the agent that the workflow starts, once per commit."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any

from pr_steward.ci.needs import RunAttempt
from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import HandOff, digest
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.state import Entry
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.fixes.review_threads import ReviewThreads
from pr_steward.pulls.work import Failures, comment_document

MAX_PER_RUN = 40
MAX_OFFERS = 3
RUNS_FOLLOWED_FOR = timedelta(days=3)
_FAILURES_SHOWN = 5
_THREADS_SHOWN = 20

HandoffItems = dict[str, Any]


def decide(
    decisions: list[Decision], failures: Failures, being_fixed: frozenset[str], context: DecisionContext
) -> Iterator[Decision]:
    handoff_run, ids = context.options.handoff_run, {decision.id for decision in decisions}
    if handoff_run is None:
        return
    sources: dict[str, Callable[[], HandoffItems]] = {
        "failure": lambda: {job.label: (job, facts) for job, facts in failures.facts(without=being_fixed).items()},
        "conflict": lambda: {"conflict": None} if DecisionId.MERGE_CONFLICT in ids else {},
        "review": lambda: _unanswered_threads(being_fixed, context),
        "passed": lambda: (
            {"passed": None} if DecisionId.CHECKS_PASSED in ids and DecisionId.MERGE_CONFLICT not in ids else {}
        ),
    }
    room = MAX_PER_RUN - context.round.handoffs_so_far
    for reason in (reason for reason in sources if reason in context.options.handoff_reasons(context.settings)):
        items = {digest(reason, name): item for name, item in sources[reason]().items()}
        fresh = {budget: item for budget, item in items.items() if not _taken(budget, context)}
        if fresh and room > 0:
            room -= 1
            yield _offer(reason, fresh, handoff_run, context)


def _offer(reason: str, items: HandoffItems, handoff_run: tuple[int, int], context: DecisionContext) -> Decision:
    budgets = tuple(items)[: _THREADS_SHOWN if reason == "review" else None]
    offered = [items[budget] for budget in budgets]
    failures = _by_cause(offered) if reason == "failure" else []
    facts = {
        "reason": reason,
        "cause": failures[0]["cause"] if failures else "",
        "excerpt": failures[0]["excerpt"] if failures else "",
        "tests": failures[0]["tests"] if failures else None,
        "failures": failures,
        "threads": offered if reason == "review" else [],
    }
    effect = HandOff(digest(context.pull.head, *sorted(budgets)), *handoff_run, lasting=reason == "review")
    return Decision(DecisionId.HANDOFF_OFFER, (), facts, effect, budgets)


def _taken(budget: str, context: DecisionContext) -> bool:
    offers = [entry for entry in context.state.ledger if entry.outcome.spends and budget in entry.spends]
    offers = [e for e in offers if e.head == context.pull.head or (isinstance(e.effect, HandOff) and e.effect.lasting)]
    return bool(offers) and (len(offers) >= MAX_OFFERS or not _never_used(offers[-1], context))


def _never_used(entry: Entry, context: DecisionContext) -> bool:
    """Whether the run that got this handoff was cancelled, or failed before it could set its outputs."""
    effect = entry.effect
    if not isinstance(effect, HandOff) or not effect.run_id or context.now - entry.at > RUNS_FOLLOWED_FOR:
        return False
    if (effect.run_id, effect.run_attempt) == context.options.handoff_run:
        return False
    run = context.evidence[RunAttempt(effect.run_id, effect.run_attempt)]
    if isinstance(run, Unavailable):
        return False
    return run.state is CheckState.CANCELLED or (entry.outcome.open and run.failed)


def _by_cause(failures: list[tuple[Job, dict[str, Any]]]) -> list[dict[str, Any]]:
    """Group the failures by cause, with known causes first."""
    groups: dict[str, dict[str, Any]] = {}
    for job, facts in sorted(failures, key=lambda failure: not failure[1]["cause"]):
        cause = {name: facts[name] for name in ("kind", "cause", "excerpt", "tests", "assumed")}
        group = groups.setdefault(repr((facts["cause"], facts["tests"])), {"checks": [], "url": job.url, **cause})
        if len(group["checks"]) < _FAILURES_SHOWN:
            group["checks"].append(job.label[:200])
    return list(groups.values())[:_FAILURES_SHOWN]


def _unanswered_threads(being_fixed: frozenset[str], context: DecisionContext) -> HandoffItems:
    """Return the threads that await an answer, including those that a fix round left for the author."""
    fixing = context.requested and "reviews" in context.settings.fix
    threads = ReviewThreads(context, with_bodies=fixing)
    owed = (each.item for each in threads.conversations if each.is_for_the_author(context.pull.author, being_fixed))
    return {item.comment_id: comment_document(item, 500) | {"path": item.path} for item in owed}
