"""`/steward direction` on an issue: a writer's command gets one answer."""

import logging
from datetime import timedelta

from pr_steward.connection import Connection
from pr_steward.direction import render
from pr_steward.direction.github import IssueThread
from pr_steward.direction.verdict import DirectionVerdict
from pr_steward.domain.effects import Reply
from pr_steward.domain.errors import Forbidden, NotFound
from pr_steward.domain.pulls import Comment, is_bot
from pr_steward.github import comments
from pr_steward.github.client import Client

log = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=5)


def answer(connection: Connection, issue: IssueThread, command: Comment, verdict: DirectionVerdict) -> None:
    mark = Reply(command.id).mark
    if reason := _reason_for_silence(connection, issue, command, mark):
        log.info("No reply was posted: %s.", reason)
    else:
        body = f"{render.for_reply(verdict, connection.messages)}\n{mark}\n"
        comments.post(connection.client, issue.case.number, body, "issues: write")


def _reason_for_silence(connection: Connection, issue: IssueThread, command: Comment, mark: str) -> str:
    # A stranger must not be able to silence us with a copy of the mark.
    if any(each.body.rstrip().endswith(mark) and (each.ours or is_bot(each.author)) for each in issue.comments):
        return "this command has been answered"
    if issue.case.unread_comments and command.id < issue.comments[0].id:
        return "the command is too far up the thread to tell whether it was answered"
    if not connection.settings.comments:
        return "comments is false"
    if connection.client.read_only:
        return "this is a dry run"
    return "" if _is_our_turn(connection.client, command) else "another run took this command less than 5 minutes ago"


def _is_our_turn(client: Client, command: Comment) -> bool:
    """Whether this run should reply. It adds a reaction, and GitHub says whether another run did so first.

    That run's turn ends after `RETRY_AFTER`, in case it died.
    """
    try:
        taken_at = comments.react(client, command.id, "eyes")
    except (Forbidden, NotFound):
        return True  # With no reactions to be had, the mark alone guards the reply.
    return taken_at is None or client.now - taken_at >= RETRY_AFTER
