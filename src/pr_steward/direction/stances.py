"""Where one comment stands on the issue."""

from collections.abc import Sequence

from msgspec import Struct

from pr_steward.direction import mood
from pr_steward.direction.cues import hits, mentions
from pr_steward.direction.points import CLEAR, balance_of, inquires, points_in
from pr_steward.direction.readings import Stance
from pr_steward.direction.sentences import Sentence

_ARGUING = 0.5  # for each kind of arguing in a comment that is nothing harmless
_REPAIRING = 0.75  # and against that, for each kind of talk about a fault and its repair
_ARGUED = 1.5
_SUBSTANTIAL = 8  # words
_OPPOSITE = {Stance.DISPUTES: Stance.ACCEPTS, Stance.ACCEPTS: Stance.DISPUTES, Stance.RETRACTS: Stance.DISPUTES}


class Setting(Struct, frozen=True):
    """Where the author stood before, where the maintainer whom they answer stands, and whether a patch was invited.

    `question` is how the comment before ended, if it asked something.
    """

    own: Stance = Stance.NEUTRAL
    others: Stance = Stance.NEUTRAL
    invited: bool = False
    question: str = ""


def stance_of(sentences: Sequence[Sentence], setting: Setting) -> tuple[Stance, str]:
    points = points_in(sentences, setting.question)
    balance = balance_of(points)
    strongest = (min if balance < 0 else max)(points, key=lambda point: point.weight, default=None)
    quote = sentences[strongest.place[0]].written if strongest else ""
    if balance > -2 * CLEAR and (turn := _turn(sentences, setting.own, setting.others, balance)):
        return turn
    if balance <= -CLEAR:
        return Stance.DISPUTES, quote
    if said := _saying("deferring", sentences):
        return Stance.DEFERS, said
    if balance >= CLEAR:
        return Stance.ACCEPTS, quote
    if any(point.weight >= CLEAR for point in points) or inquires(sentences):
        return (Stance.UNSURE, quote) if balance <= -1 else (Stance.NEUTRAL, "")
    return _by_elimination(sentences, balance, setting)


def _by_elimination(sentences: Sequence[Sentence], balance: float, setting: Setting) -> tuple[Stance, str]:
    """There are few ways to thank, ask or confirm, and endless ways to refuse. So what is left over may be a no."""
    rest = [
        each for each in sentences if not any(mentions("stance", role, each.plain) for role in ("routine", "neutral"))
    ]
    kinds = {each: {hit.kind for hit in hits("stance", "arguing", each.plain)} for each in rest}
    repairing = {hit.kind for each in rest for hit in hits("stance", "repairing", each.plain)}
    against = _ARGUING * len(set().union(*kinds.values())) - _REPAIRING * len(repairing) - balance
    has_substance = sum(len(each.plain.split()) for each in rest) >= _SUBSTANTIAL
    if against < (CLEAR if setting.invited else 0 if has_substance else 1):
        return Stance.NEUTRAL, ""
    quote = max(rest or sentences, key=lambda each: len(kinds.get(each, ()))).written
    return Stance.DISPUTES if against >= _ARGUED and not setting.invited else Stance.UNSURE, quote


def _turn(sentences: Sequence[Sentence], own: Stance, others: Stance, balance: float) -> tuple[Stance, str] | None:
    """Some words take their meaning from what was said before."""
    objected = own in (Stance.DISPUTES, Stance.UNSURE, Stance.DEFERS)
    recanted = _saying("recanting", sentences)
    if objected and balance > -CLEAR and (said := recanted or _saying("conceding", sentences)):
        return Stance.RETRACTS, said
    if balance >= CLEAR or balance <= -CLEAR:
        return None
    if own is Stance.ACCEPTS and recanted and balance <= 0:
        return Stance.DISPUTES, recanted
    if said := _saying("contradicting", sentences):
        return (own if objected else _OPPOSITE.get(others, Stance.DISPUTES)), said
    if said := _saying("echoing", sentences):
        return (others if others in (Stance.DISPUTES, Stance.DEFERS) else Stance.ACCEPTS), said
    return None


def _saying(role: str, sentences: Sequence[Sentence]) -> str:
    for sentence in sentences:
        text = sentence.plain
        if any(mood.is_asserted(text, hit) and not mood.is_denied(text, hit) for hit in hits("stance", role, text)):
            return sentence.written
    return ""
