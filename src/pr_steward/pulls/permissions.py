"""Tells who has write access."""

from pr_steward.domain.evidence import LookupFailed, Unavailable
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.needs import CanWrite, Writers

CROWD = 40


def can_write(login: str, context: DecisionContext) -> bool | Unavailable:
    """Look up one login. With many commenters, list all writers once, so that they cannot use up the look-ups."""
    if len(context.commenters) > CROWD and not isinstance(writers := context.evidence[Writers()], Unavailable):
        return login in writers
    answer = context.evidence[CanWrite(login)]
    # A contributor's own watch can change nothing in the repository, so the badge on a comment is enough for it.
    return login in context.snapshot.insiders if answer is None else answer


def is_writer(login: str, context: DecisionContext) -> bool:
    """Like `can_write`, but raise `LookupFailed` if that is unknown."""
    answer = can_write(login, context)
    if isinstance(answer, Unavailable):
        raise LookupFailed(answer)
    return answer
