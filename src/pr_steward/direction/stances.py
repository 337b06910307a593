"""Where one comment stands on the issue. Each kind of speech in it adds its weight, for or against."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.direction import mood
from pr_steward.direction.cues import Hit, hits, mentions
from pr_steward.direction.readings import Stance
from pr_steward.direction.sentences import Sentence

# For each role of speech/stance.yml: its weight when asserted, and when denied.
_WEIGHTS = {
    "refusing": (-4.0, 1.0),
    "closing": (-3.0, 0.0),
    "objecting": (-2.5, 2.0),
    "challenging": (-2.0, 0.0),
    "puzzled": (-2.0, 0.0),
    "hinting": (-1.0, 0.0),
    "neutral": (0.0, 0.0),
    "leaning": (1.0, 0.0),
    "confirming": (2.0, 0.0),
    "approving": (2.0, -2.5),
    "welcoming": (3.0, -3.0),
}
_CLEAR = 2.0
_ARGUING = 0.5  # for each kind of arguing in a comment that is nothing harmless
_REPAIRING = 0.75  # and against that, for each kind of talk about a fault and its repair
_ARGUED = 1.5
_SUBSTANTIAL = 8  # words
_CONCEDED = 0.25  # what is left of "nice idea" once "but" follows
_CONTRAST = re.compile(r"\b(?:but|however|that said|still,|even so|nevertheless|, though)")
_SOMETHING_ELSE = re.compile(
    r"\b(?:docs?|document\w*|readme|faq|wording|error message|plugin|fork|(?:separate|new|another) issue)\b"
)
_OPPOSITE = {Stance.DISPUTES: Stance.ACCEPTS, Stance.ACCEPTS: Stance.DISPUTES, Stance.RETRACTS: Stance.DISPUTES}


class _Point(Struct, frozen=True):
    """`place` is the sentence's index and the offset in it."""

    role: str
    kind: str
    weight: float
    place: tuple[int, int]


class Setting(Struct, frozen=True):
    """Where the author stood before, where the maintainer whom they answer stands, and whether a patch was invited.

    `question` is how the comment before ended, if it asked something.
    """

    own: Stance = Stance.NEUTRAL
    others: Stance = Stance.NEUTRAL
    invited: bool = False
    question: str = ""


def stance_of(sentences: Sequence[Sentence], setting: Setting) -> tuple[Stance, str]:
    points = _in_context([point for index, each in enumerate(sentences) for point in _points(index, each)], sentences)
    points = _as_an_answer(points, sentences, setting.question)
    balance = _balance(points)
    strongest = (min if balance < 0 else max)(points, key=lambda point: point.weight, default=None)
    quote = sentences[strongest.place[0]].written if strongest else ""
    if balance > -2 * _CLEAR and (turn := _turn(sentences, setting.own, setting.others, balance)):
        return turn
    if balance <= -_CLEAR:
        return Stance.DISPUTES, quote
    if said := _saying("deferring", sentences):
        return Stance.DEFERS, said
    if balance >= _CLEAR:
        return Stance.ACCEPTS, quote
    if any(point.weight >= _CLEAR for point in points) or _inquires(sentences):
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
    if against < (_CLEAR if setting.invited else _ARGUING if has_substance else 1):
        return Stance.NEUTRAL, ""
    quote = max(rest or sentences, key=lambda each: len(kinds.get(each, ()))).written
    return Stance.DISPUTES if against >= _ARGUED and not setting.invited else Stance.UNSURE, quote


def _inquires(sentences: Sequence[Sentence]) -> bool:
    asked = [each for each in sentences if each.is_a_question and not mentions("stance", "puzzled", each.plain)]
    return bool(asked) or any(mentions("stance", "inquiring", each.plain) for each in sentences)


def _turn(sentences: Sequence[Sentence], own: Stance, others: Stance, balance: float) -> tuple[Stance, str] | None:
    """Some words take their meaning from what was said before."""
    objected = own in (Stance.DISPUTES, Stance.UNSURE, Stance.DEFERS)
    recanted = _saying("recanting", sentences)
    if objected and balance > -_CLEAR and (said := recanted or _saying("conceding", sentences)):
        return Stance.RETRACTS, said
    if balance >= _CLEAR or balance <= -_CLEAR:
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


def _points(index: int, sentence: Sentence) -> Iterator[_Point]:
    text = sentence.plain
    found = [(role, hit) for role in _WEIGHTS for hit in hits("stance", role, text)]
    for role, hit in found:
        if not any(_covers(other, hit) for by, other in found if by not in ("hinting", "leaning")) and _counts(
            role, hit, text
        ):
            weight = _WEIGHTS[role][mood.is_denied(text, hit)]
            yield _Point(role, hit.kind, weight, (index, hit.start))


def _covers(outer: Hit, inner: Hit) -> bool:
    """The longer cue has seen more: "no reason not to" is not "no reason"."""
    return outer.start <= inner.start and inner.end <= outer.end and outer.end - outer.start > inner.end - inner.start


def _counts(role: str, hit: Hit, text: str) -> bool:
    if role == "closing" and mood.is_conditional(text):
        return False
    if role in ("challenging", "puzzled", "welcoming"):
        return role == "welcoming" or mood.is_asserted(text, hit)
    return mood.is_asserted(text, hit) and not mood.is_asked(text, hit)


def _in_context(points: list[_Point], sentences: Sequence[Sentence]) -> list[_Point]:
    if _inquires(sentences):
        challenged = any(point.role == "challenging" for point in points)
        points = [point for point in points if challenged or point.role not in ("puzzled", "hinting")]
    if any(point.weight <= -_CLEAR for point in points):
        # "It is intended, but a patch for the docs is welcome" does not welcome this patch.
        points = [p for p in points if p.weight < 0 or not _SOMETHING_ELSE.search(sentences[p.place[0]].plain)]
        points = [point for point in points if point.role != "leaning"]
    turns = [(index, found.start()) for index, each in enumerate(sentences) for found in _CONTRAST.finditer(each.plain)]
    return [
        replace(point, weight=point.weight * _CONCEDED) if _is_conceded(point, points, turns) else point
        for point in points
    ]


def _as_an_answer(points: list[_Point], sentences: Sequence[Sentence], question: str) -> list[_Point]:
    """After "Is this by design?" a yes objects, and a no does not."""
    answer = re.match(r"(?:(yes|yep|yeah|yup)|no|nope)\b(?![ ]\w)", sentences[0].plain) if sentences else None
    if answer is None or not any(mentions("stance", role, question) for role in ("objecting", "refusing")):
        return points
    return [
        _Point("answering", "answers", -_CLEAR if answer[1] else _CLEAR, (0, 0)),
        *(p for p in points if p.place != (0, 0)),
    ]


def _is_conceded(point: _Point, points: list[_Point], turns: list[tuple[int, int]]) -> bool:
    """Praise gives way to an objection after a "but"; an objection only to a closing invitation or admission."""
    if point.weight < 0:
        last = max((other for other in points if abs(other.weight) >= _CLEAR), key=lambda p: p.place, default=point)
        return (last.role == "welcoming" or last.kind == "calls it a fault") and last.weight > 0
    if point.kind == "saw it too" and any(other.place > point.place and other.weight < -_CLEAR for other in points):
        return True
    turn = next((turn for turn in turns if turn > point.place), None)
    return point.role != "welcoming" and any(turn and other.place >= turn and other.weight < 0 for other in points)


def _balance(points: list[_Point]) -> float:
    """Saying one kind of thing twice adds nothing."""
    return sum(
        {(point.kind, point.weight > 0): point.weight for point in sorted(points, key=lambda p: abs(p.weight))}.values()
    )
