"""What withholds `ready` although GitHub may allow the merge: a label, an open parent, a writer's thread."""

from collections.abc import Iterator

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.evidence import ParentPull, Threads, Unavailable
from pr_steward.domain.pulls import OUR_MARKS, Thread, is_bot
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.permissions import can_write
from pr_steward.settings.patterns import any_matches


def decide_holds(context: DecisionContext) -> Iterator[Decision]:
    pull = context.pull
    if held := tuple(label for label in pull.labels if any_matches(context.settings.hold_labels, label)):
        yield Decision(DecisionId.MERGE_HELD, held)
    if pull.base != context.snapshot.default_branch:
        yield from _open_parent(context)
    if context.gets_notices and context.snapshot.has_threads:
        yield from _writers_threads(context)


def _open_parent(context: DecisionContext) -> Iterator[Decision]:
    base = context.pull.base
    parent = context.evidence[ParentPull(base)]
    if isinstance(parent, Unavailable):
        yield Decision(DecisionId.MERGE_STACKED, facts={"base": base, "parent": None, "url": ""})
    elif parent:
        yield Decision(DecisionId.MERGE_STACKED, facts={"base": base, "parent": parent.number, "url": parent.url})


def _writers_threads(context: DecisionContext) -> Iterator[Decision]:
    threads = context.evidence[Threads(context.pull.number)]
    if isinstance(threads, Unavailable):
        yield Decision(DecisionId.MERGE_UNRESOLVED, facts={"count": None, "url": "", "answered": False})
    elif held := [thread for thread in threads if not thread.resolved and _writers_in(thread, context)]:
        answered = all(thread.comments[-1].author == context.pull.author for thread in held)
        writers = tuple(dict.fromkeys(login for thread in held for login in _writers_in(thread, context)))
        facts = {"count": len(held), "url": held[0].url, "answered": answered}
        yield Decision(DecisionId.MERGE_UNRESOLVED, writers, facts)


def _writers_in(thread: Thread, context: DecisionContext) -> list[str]:
    """Return who took part, besides the author, and has write access or may have."""
    people = (each.author for each in thread.comments if not is_bot(each.author) and OUR_MARKS not in each.body)
    return [login for login in dict.fromkeys(people) if login != context.pull.author and can_write(login, context)]
