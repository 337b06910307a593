"""What someone must still read before the verdict can be `proceed`."""

from collections.abc import Iterator

from pr_steward.direction.model import IssueFacts, Move, Stance, ThreadReading
from pr_steward.direction.verdict import UNREAD, Signal, VerdictStatus, cited, signal_from


def unread_signals(case: IssueFacts, thread: ThreadReading) -> Iterator[Signal]:
    """Yield maintainers' unread words and possible claims, latest first.

    A maintainer's refusal, or invitation to send a pull request, settles what came before it.
    """
    said = thread.by_people(case)
    known = {comment.author for comment, reading in said if reading.move in (Move.CLAIMS, Move.ASKS)}
    known |= {assignee.login for assignee in case.assignees}
    for comment, reading in reversed(said):
        is_new_progress = reading.move is Move.REPORTS_PROGRESS and comment.author not in known
        if comment.by_a_maintainer and reading.unread:
            reason = f"read this first, since it may be a no: {cited(comment, reading.unread)}"
            yield signal_from(comment, reading.unread, UNREAD, VerdictStatus.NEEDS_READING, reason)
        elif (reading.move is Move.MAY_CLAIM or is_new_progress) and not case.is_the_user(comment.author):
            reason = f"read this first, since it may be a claim: {cited(comment, reading.move_quote)}"
            yield signal_from(comment, reading.move_quote, UNREAD, VerdictStatus.NEEDS_READING, reason)
        if comment.by_a_maintainer and (reading.invites or reading.stance is Stance.DISPUTES):
            return
    if case.unread_comments:
        reason = f"read the oldest {case.unread_comments} comments first, since they were not fetched"
        yield Signal(UNREAD, VerdictStatus.NEEDS_READING, reason)
