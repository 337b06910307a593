"""What withholds `ready` although GitHub may allow the merge: a label, an open parent, a writer's thread."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.evidence import LookupFailed, Unavailable
from pr_steward.domain.pulls import OUR_MARKS, Thread, is_bot
from pr_steward.pulls.cards.landing import is_long_lived
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.needs import ParentPull, Threads
from pr_steward.pulls.notices.approvals import unread_approval
from pr_steward.pulls.permissions import is_writer
from pr_steward.settings.patterns import any_matches


def decide_holds(context: DecisionContext) -> Iterator[Decision]:
    pull = context.pull
    if held := tuple(label for label in pull.labels if any_matches(context.settings.hold_labels, label)):
        yield Decision(DecisionId.MERGE_HELD, held)
    if not is_long_lived(pull.base, context):  # a release from `develop` is no parent of what goes into it
        yield from _open_parent(context)
    if context.gets_notices and context.snapshot.has_threads:
        yield from _writers_threads(context)
    if context.followed and (error := unread_approval(context)):
        yield Decision(DecisionId.REVIEW_UNREAD, facts={"reason": error.reason}, unread=error)


def _open_parent(context: DecisionContext) -> Iterator[Decision]:
    base = context.pull.base
    parent = context.evidence[ParentPull(base)]
    if isinstance(parent, Unavailable):
        yield Decision(DecisionId.MERGE_STACKED, facts={"base": base, "parent": None, "url": ""}, unread=parent)
    elif parent:
        yield Decision(DecisionId.MERGE_STACKED, facts={"base": base, "parent": parent.number, "url": parent.url})


def _writers_threads(context: DecisionContext) -> Iterator[Decision]:
    try:
        threads = [thread for thread in context.evidence.require(Threads(context.pull.number)) if not thread.resolved]
        held = {thread: writers for thread in threads if (writers := _writers_in(thread, context))}
    except LookupFailed as failed:
        facts: dict[str, Any] = {"count": None, "url": "", "answered": False}
        yield Decision(DecisionId.MERGE_UNRESOLVED, facts=facts, unread=failed.error)
        return
    if held:
        answered = all(thread.comments[-1].author == context.pull.author for thread in held)
        facts = {"count": len(held), "url": next(iter(held)).url, "answered": answered}
        yield Decision(DecisionId.MERGE_UNRESOLVED, tuple(dict.fromkeys(chain(*held.values()))), facts)


def _writers_in(thread: Thread, context: DecisionContext) -> list[str]:
    """Return who took part, besides the author, and has write access."""
    people = (each.author for each in thread.comments if not is_bot(each.author) and OUR_MARKS not in each.body)
    return [login for login in dict.fromkeys(people) if login != context.pull.author and is_writer(login, context)]
