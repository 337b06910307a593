"""Tells who has write access."""

from pr_steward.domain.evidence import CanWrite, Unavailable, Writers
from pr_steward.pulls.context import DecisionContext

CROWD = 40


def can_write(login: str, context: DecisionContext) -> bool | Unavailable:
    """Look up one login. With many commenters, list all writers once, so that they cannot use up the look-ups."""
    if len(context.commenters) > CROWD and not isinstance(writers := context.evidence[Writers()], Unavailable):
        return login in writers
    return context.evidence[CanWrite(login)]
