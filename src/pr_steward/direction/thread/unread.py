"""What someone must still read before the verdict can be `proceed`."""

from collections.abc import Iterator

from pr_steward.direction.model import IssueFacts, Move, Stance, ThreadReading
from pr_steward.direction.verdict import UNREAD, Signal, VerdictStatus, cited, signal_from

_CLEAR_MOVES = (Move.CLAIMS, Move.WITHDRAWS)


def unread_signals(case: IssueFacts, thread: ThreadReading) -> Iterator[Signal]:
    """Yield maintainers' unread words and possible claims, latest first.

    A maintainer's refusal, or invitation to send a pull request, settles what came before it.
    """
    no_rivals = {case.user.casefold()}
    said = thread.by_people(case)
    takers = {remark.author.casefold() for remark, reading in said if reading.move in (Move.CLAIMS, Move.ASKS)}
    takers |= {assignee.login.casefold() for assignee in case.assignees}
    for remark, reading in reversed(said):
        name = remark.author.casefold()
        may_claim = reading.move is Move.MAY_CLAIM or (reading.move is Move.REPORTS_PROGRESS and name not in takers)
        if remark.by_a_maintainer and reading.unread:
            reason = f"read this first, since it may be a no: {cited(remark, reading.unread)}"
            yield signal_from(remark, reading.unread, UNREAD, VerdictStatus.NEEDS_READING, reason)
        elif may_claim and name not in no_rivals:
            reason = f"read this first, since it may be a claim: {cited(remark, reading.move_quote)}"
            yield signal_from(remark, reading.move_quote, UNREAD, VerdictStatus.NEEDS_READING, reason)
        if remark.by_a_maintainer and (reading.invites or reading.stance is Stance.DISPUTES):
            return
        if reading.move in _CLEAR_MOVES:
            no_rivals.add(name)
    if case.unread_comments:
        reason = f"read the oldest {case.unread_comments} comments first, since they were not fetched"
        yield Signal(UNREAD, VerdictStatus.NEEDS_READING, reason)
