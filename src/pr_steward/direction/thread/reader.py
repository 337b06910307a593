"""The built-in reading of an issue's thread. It knows a few plain phrases, and reports the rest as unread."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from pr_steward.direction.model import CommentReading, IssueComment, IssueFacts, Move, Stance, ThreadReading
from pr_steward.direction.phrases import Phrases
from pr_steward.direction.sentences import Sentence, plain, spoken

_PHRASES = Phrases(Path(__file__).with_name("phrases.yml"))
_CLAUSE_END = re.compile(r"[,;:] | - ")
_MOVES = {
    "withdrawing": Move.WITHDRAWS,
    "assigning": Move.ASSIGNS,
    "claiming": Move.CLAIMS,
    "asking": Move.ASKS,
    "progressing": Move.REPORTS_PROGRESS,
    "releasing": Move.RELEASES,
    "hinting": Move.MAY_CLAIM,
    "granting": Move.GRANTS,
}
_HARMLESS = ("inviting", "accepting", "claiming", "assigning", "releasing", "routine")
_OFFERS = (Move.CLAIMS, Move.MAY_CLAIM, Move.ASKS)


def read_thread(case: IssueFacts) -> ThreadReading:
    body = spoken(case.body)
    move, quote = _move(body, hints=True)
    opening = CommentReading(move=move, move_quote=quote) if move in _OFFERS else CommentReading()
    readings = []
    objectors = set()
    for comment in case.comments:
        # A bare "yes" is understood only right after an offer, and "scratch that" only after one's own refusal.
        harmless = list(_HARMLESS)
        harmless += ["granting"] if move in _OFFERS else []
        harmless += ["retracting"] if comment.author in objectors else []
        reading = _read_comment(comment, harmless) if comment.by_a_person else CommentReading()
        readings.append(reading)
        move = reading.move if comment.by_a_person else move
        if reading.stance is Stance.DISPUTES:
            objectors.add(comment.author)
        elif reading.stance is not Stance.NEUTRAL:
            objectors.discard(comment.author)
    return ThreadReading(comments=tuple(readings), opening=opening, discussion=_discussion(case.title, body))


def _read_comment(comment: IssueComment, harmless: Sequence[str]) -> CommentReading:
    """Read one comment. `harmless` names the lists of phrases that need no further reading."""
    sentences = spoken(comment.body)
    if not sentences:
        return CommentReading(unread=comment.body.strip())
    reading = _stance(sentences, harmless)
    # A maintainer's hint at a claim is unread already, unless it is routine.
    move, quote = _move(sentences, hints=not comment.by_a_maintainer)
    if move is Move.NONE and reading.invites:
        move, quote = Move.GRANTS, reading.stance_quote
    return replace(reading, move=move, move_quote=quote)


def _stance(sentences: Sequence[Sentence], harmless: Sequence[str]) -> CommentReading:
    refusal = _saying("doubting", sentences) or _stating("refusing", sentences)
    invitation = None if _saying("redirecting", sentences) else _saying("inviting", sentences)
    retraction = _stating("retracting", sentences)
    if refusal:
        # Praise often comes before a refusal. After one, it may be about the part of the issue that matters.
        later = sentences[sentences.index(refusal) + 1 :]
        if invitation or retraction or _saying("accepting", later) or _saying("softening", later):
            return CommentReading(unread=" ".join(each.written for each in sentences))
        return CommentReading(Stance.DISPUTES, refusal.written)
    if deferral := _stating("deferring", sentences):
        return CommentReading(Stance.DEFERS, deferral.written)
    unsettled = sentences[sentences.index(invitation) + 1 :] if invitation else sentences
    unread = " ".join(each.written for each in unsettled if not _consists_of(harmless, each))
    if acceptance := invitation or _stating("accepting", sentences):
        return CommentReading(Stance.ACCEPTS, acceptance.written, unread=unread, invites=invitation is not None)
    if retraction and "retracting" in harmless:
        return CommentReading(Stance.RETRACTS, retraction.written, unread=unread)
    return CommentReading(unread=unread)


def _move(sentences: Sequence[Sentence], *, hints: bool) -> tuple[Move, str]:
    """Return what the sentences do about who takes the work. With `hints`, a possible claim counts too."""
    for name, move in _MOVES.items():
        if move is Move.MAY_CLAIM:
            sentence = (_saying("claiming", sentences) or _saying(name, sentences)) if hints else None
        elif move is Move.ASKS:
            sentence = _saying(name, sentences)
        else:
            sentence = _stating(name, sentences)
        if sentence:
            return move, sentence.written
    return Move.NONE, ""


def _discussion(title: str, body: Sequence[Sentence]) -> str:
    """Return the words with which an issue calls itself a discussion."""
    if _PHRASES.has("discussion-title", plain(title[:300])):
        return title
    sentence = _stating("discussion-body", body)
    return sentence.written if sentence else ""


def _saying(name: str, sentences: Sequence[Sentence]) -> Sentence | None:
    """Return the first sentence that has a phrase of the list."""
    return next((each for each in sentences if _PHRASES.has(name, each.plain)), None)


def _stating(name: str, sentences: Sequence[Sentence]) -> Sentence | None:
    """Return the first sentence that states a phrase of the list outright."""
    for sentence in sentences:
        if any(_states(name, part) for part in sentence.plain.split(" but ")):
            return sentence
    return None


def _states(name: str, text: str) -> bool:
    """Whether the text has a phrase of the list, with no hedge, and no negation in the same clause."""
    if not _PHRASES.has(name, text) or _PHRASES.has("hedging", text):
        return False
    beside = [_PHRASES.remove(name, clause) for clause in _CLAUSE_END.split(text) if _PHRASES.has(name, clause)]
    return not any(_PHRASES.has("negating", words) for words in beside)


def _consists_of(names: Sequence[str], sentence: Sentence) -> bool:
    """Whether the sentence has nothing but punctuation and phrases of these lists. An emoji may be a no."""
    rest = sentence.plain
    for name in names:
        rest = _PHRASES.remove(name, rest)
    return re.fullmatch(r"[\s.,;:!?()/'👍🙏🎉❤-]*", rest) is not None
