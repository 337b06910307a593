"""`/steward ship-oversized`, with which a writer lifts the size budget.

It adds a callout to the description and requests a review, and then replies.
"""

from collections.abc import Iterator

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import AskForReview, NoteSize, Reply
from pr_steward.domain.pulls import Comment
from pr_steward.domain.state import Outcome
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.needs import Threads
from pr_steward.pulls.permissions import is_writer
from pr_steward.pulls.refresh_state import progress
from pr_steward.pulls.slash_commands import ANSWERED_WITHIN, OVERSIZED, SlashCommands, command_in, may_hold_a_command


def granted_by(commands: SlashCommands, context: DecisionContext) -> list[Comment]:
    """Return the comments that gave the command, oldest first.

    One in a thread still counts after the thread is resolved, so threads are also read if the callout is there.
    """
    given = [command.comment for command in commands.given if command.verb == OVERSIZED and not command.refusal]
    snapshot = context.snapshot
    if context.requested and (snapshot.has_threads or NoteSize.mark in snapshot.body):
        threads = context.evidence.require(Threads(context.pull.number))
        said = (comment for thread in threads for comment in thread.comments)
        typed = (comment for comment in said if may_hold_a_command(comment) and command_in(comment.body) == OVERSIZED)
        given += [comment for comment in typed if is_writer(comment.author, context)]
    return sorted(given, key=lambda comment: comment.created_at)


def decide(given: list[Comment], context: DecisionContext) -> Iterator[Decision]:
    if not given or context.now - given[-1].created_at > ANSWERED_WITHIN or not context.may_comment:
        return
    command, pull, settings = given[-1], context.pull, context.settings
    if progress(reply := Reply(command.id), context) != "due":
        return
    reviewers = tuple(name for name in settings.escalate_to if name.casefold() != pull.author.casefold())
    note = NoteSize(command.id)
    request = AskForReview(command.id, reviewers)
    if progress(note, context) == "due":
        facts = {"by": command.author, "lines": pull.changed_lines, "budget": settings.size_budget}
        yield Decision(DecisionId.SIZE_NOTE, facts=facts | {"payload": context.snapshot.body}, effect=note)
    if progress(request, context) == "due":
        yield Decision(DecisionId.SIZE_REVIEW, reviewers, effect=request)
    if progress(note, context) == progress(request, context) == "over":
        tries = (entry for entry in context.state.ledger if entry.effect.key == request.key)
        problem = next((entry.detail for entry in tries if entry.outcome is Outcome.IMPOSSIBLE), "")
        asked = {name.casefold() for name in context.snapshot.asked_to_review}
        named = tuple(name for name in reviewers if not (problem and name.casefold() in asked))
        facts = {"verb": OVERSIZED, "refusal": "", "about": (), "why": problem}
        yield Decision(DecisionId.COMMAND_REPLY, named or reviewers, facts, reply)
