"""Who can write. A crowd of strangers must not use up a round's look-ups."""

from pr_steward.domain.evidence import CanWrite, Unavailable, Writers
from pr_steward.watch.situation import Situation

CROWD = 40


def can_write(login: str, situation: Situation) -> bool | Unavailable:
    if len(situation.speakers) > CROWD and not isinstance(writers := situation.evidence[Writers()], Unavailable):
        return login in writers
    return situation.evidence[CanWrite(login)]
