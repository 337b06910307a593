"""Who can write. A crowd of strangers must not use up a round's look-ups."""

from collections.abc import Collection

from pr_steward.domain.evidence import CanWrite, Unavailable, Writers
from pr_steward.watch.situation import Situation

CROWD = 20


def can_write(login: str, everyone: Collection[str], situation: Situation) -> bool | Unavailable:
    """`everyone` are the people who may be asked about along with this one."""
    if len(everyone) > CROWD and not isinstance(writers := situation.evidence[Writers()], Unavailable):
        return login in writers
    return situation.evidence[CanWrite(login)]
