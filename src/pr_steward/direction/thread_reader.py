"""The built-in reading of an issue's thread."""

from pr_steward.direction import mood
from pr_steward.direction.case import Case, Remark
from pr_steward.direction.cues import hits, mentions
from pr_steward.direction.gates import invites_a_patch
from pr_steward.direction.moves import move_of
from pr_steward.direction.readings import Move, Reading, Stance, ThreadReading
from pr_steward.direction.sentences import Sentence, plain, spoken
from pr_steward.direction.stances import Setting, stance_of

SENTENCES_READ = 40


def read_thread(case: Case) -> ThreadReading:
    standing: dict[str, Stance] = {}
    readings, invited = [], invites_a_patch(case)
    question = ""
    for remark in case.remarks:
        readings.append(
            reading := _read(remark, standing, question, invited=invited) if remark.by_a_person else Reading()
        )
        question = next((each.plain for each in _ends_of(remark.body)[-1:] if each.is_a_question), "")
        if remark.by_a_maintainer and reading.stance is not Stance.NEUTRAL:
            standing.pop(remark.author.casefold(), None)
            standing[remark.author.casefold()] = reading.stance
    body = _ends_of(case.body)
    move, quote = move_of(body, by_a_maintainer=False)
    opening = Reading(move=move, move_quote=quote) if move in (Move.CLAIMS, Move.ASKS) else Reading()
    return ThreadReading(comments=tuple(readings), opening=opening, discussion=_discussion(case.title, body))


def _read(remark: Remark, standing: dict[str, Stance], question: str, *, invited: bool) -> Reading:
    """`standing` holds each maintainer's stance so far, the latest last."""
    sentences, author = _ends_of(remark.body), remark.author.casefold()
    others = [name for name in standing if name != author]
    answered = [name for name in others if f"@{name}" in remark.body.casefold()] or others
    setting = Setting(
        own=standing.get(author, Stance.NEUTRAL),
        others=standing[answered[-1]] if answered else Stance.NEUTRAL,
        question=question,
        invited=invited or not {Stance.ACCEPTS, Stance.RETRACTS}.isdisjoint(standing.values()),
    )
    stance, (move, quote) = stance_of(sentences, setting), move_of(sentences, by_a_maintainer=remark.by_a_maintainer)
    # Talk of who does the work is no comment on whether it should be done.
    if stance[0] is Stance.UNSURE and move not in (Move.NONE, Move.GRANTS):
        stance = Stance.NEUTRAL, ""
    return Reading(*stance, move, quote)


def _ends_of(markdown: str) -> tuple[Sentence, ...]:
    """The middle of a very long text is a pasted log more often than a decision."""
    sentences, half = spoken(markdown), SENTENCES_READ // 2
    return sentences if len(sentences) <= SENTENCES_READ else (*sentences[:half], *sentences[-half:])


def _discussion(title: str, body: tuple[Sentence, ...]) -> str:
    """The words in which an issue calls itself a discussion. It takes two kinds of mere wondering."""
    heading = Sentence(title, plain(title[:300]))
    if mentions("discussion", "title", heading.plain):
        return title
    if body and mentions("discussion", "heading", body[0].plain):
        return " ".join(sentence.written for sentence in body[:2])
    wondering: dict[str, str] = {}
    for sentence in (heading, *body):
        text = sentence.plain
        if any(not mood.is_denied(text, hit) for hit in hits("discussion", "declaring", text)):
            return sentence.written
        wondering |= {hit.kind: sentence.written for hit in hits("discussion", "wondering", text)}
    return next(iter(wondering.values())) if len(wondering) > 1 else ""
