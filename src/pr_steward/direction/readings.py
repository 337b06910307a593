"""What a reader, the built-in one or a model, made of the text. Who and when are weighed afterwards, in code."""

from enum import StrEnum

from msgspec import Struct


class Stance(StrEnum):
    DISPUTES = "disputes"
    UNSURE = "unsure"
    DEFERS = "defers"
    ACCEPTS = "accepts"
    RETRACTS = "retracts"
    NEUTRAL = "neutral"


class Move(StrEnum):
    """What a comment does about who takes the work."""

    CLAIMS = "claims"
    ASKS = "asks"
    REPORTS_PROGRESS = "reports-progress"
    WITHDRAWS = "withdraws"
    GRANTS = "grants"
    ASSIGNS = "assigns"
    RELEASES = "releases"
    NONE = "none"


class Reading(Struct, frozen=True):
    """Of one comment, with the words that each finding rests on."""

    stance: Stance = Stance.NEUTRAL
    stance_quote: str = ""
    move: Move = Move.NONE
    move_quote: str = ""


class ThreadReading(Struct, frozen=True, kw_only=True):
    """`comments` has one reading for each remark. `discussion` quotes where the issue calls itself one."""

    comments: tuple[Reading, ...]
    opening: Reading = Reading()
    discussion: str = ""
