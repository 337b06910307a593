"""`/steward ship-oversized`: a writer lifts the size budget. A callout, a request for review, and then the reply."""

from collections.abc import Iterator

from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import AskForReview, NoteSize, Reply
from pr_steward.domain.evidence import Threads, Unavailable
from pr_steward.domain.pulls import Comment
from pr_steward.domain.state import Outcome
from pr_steward.watch.memory import progress
from pr_steward.watch.permissions import can_write
from pr_steward.watch.situation import Situation
from pr_steward.watch.slash import ANSWERED_WITHIN, OVERSIZED, Orders, command_in, may_hold_a_command


def commands(orders: Orders, situation: Situation) -> list[Comment]:
    """Oldest first. One in a thread holds after the thread is resolved; the callout says to look there."""
    given = [order.comment for order in orders.given if order.verb == OVERSIZED and not order.refusal]
    snapshot = situation.snapshot
    if situation.requested and (snapshot.has_threads or NoteSize.mark in snapshot.body):
        threads = situation.evidence[Threads(situation.pull.number)]
        said = (c for thread in (() if isinstance(threads, Unavailable) else threads) for c in thread.comments)
        typed = (comment for comment in said if may_hold_a_command(comment) and command_in(comment.body) == OVERSIZED)
        given += [comment for comment in typed if can_write(comment.author, situation) is True]
    return sorted(given, key=lambda comment: comment.created_at)


def decide(given: list[Comment], situation: Situation) -> Iterator[Decision]:
    if not given or situation.now - given[-1].created_at > ANSWERED_WITHIN or not situation.may_comment:
        return
    command, pull, settings = given[-1], situation.pull, situation.settings
    if progress(reply := Reply(command.id), situation) != "due":
        return
    reviewers = tuple(name for name in settings.escalate_to if name.casefold() != pull.author.casefold())
    note, request = NoteSize(command.id), AskForReview(command.id, reviewers)
    if progress(note, situation) == "due":
        facts = {"by": command.author, "lines": pull.changed_lines, "budget": settings.size_budget}
        yield Decision("size.note", facts=facts | {"payload": situation.snapshot.body}, effect=note)
    if progress(request, situation) == "due":
        yield Decision("size.review", reviewers, effect=request)
    if progress(note, situation) == progress(request, situation) == "over":
        tries = (entry for entry in situation.state.ledger if entry.effect.key == request.key)
        problem = next((entry.detail for entry in tries if entry.outcome is Outcome.IMPOSSIBLE), "")
        yield Decision(
            "command.reply", reviewers, {"verb": OVERSIZED, "refusal": "", "about": (), "why": problem}, reply
        )
