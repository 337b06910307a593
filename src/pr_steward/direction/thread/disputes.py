"""Finds each maintainer's final position on the issue."""

from collections.abc import Iterator

from pr_steward.direction.model import CommentReading, IssueComment, IssueFacts, Stance, ThreadReading
from pr_steward.direction.verdict import Signal, VerdictStatus, cited, signal_from

ReadComment = tuple[IssueComment, CommentReading]


def dispute_signals(case: IssueFacts, thread: ThreadReading) -> Iterator[Signal]:
    positions: dict[str, ReadComment] = {}
    for comment, reading in thread.by_people(case):
        name = comment.author.casefold()
        has_objected = name in positions and positions[name][1].stance is Stance.DISPUTES
        is_weaker = reading.stance is Stance.NEUTRAL or (has_objected and reading.stance is Stance.UNSURE)
        if comment.by_a_maintainer and not is_weaker:
            positions.pop(name, None)
            positions[name] = comment, reading
    latest_first = list(reversed(positions.values()))
    accepting = [said for said in latest_first if said[1].stance in (Stance.ACCEPTS, Stance.RETRACTS)]
    for comment, reading in latest_first:
        yield signal_from(comment, reading.stance_quote, *_finding(comment, reading, accepting))


def _finding(
    comment: IssueComment, reading: CommentReading, accepting: list[ReadComment]
) -> tuple[str, VerdictStatus, str]:
    evidence = cited(comment, reading.stance_quote)
    if reading.stance is Stance.DISPUTES and accepting:
        both = f"{evidence}; {cited(accepting[0][0], accepting[0][1].stance_quote)}"
        return "disagreement", VerdictStatus.DISAGREEMENT, f"maintainers disagree, so ask for a decision: {both}"
    if reading.stance is Stance.DISPUTES:
        return "dispute", VerdictStatus.DISPUTED, f"disputed by {evidence}"
    if reading.stance is Stance.RETRACTS:
        return "retraction", VerdictStatus.PROCEED, f"a maintainer took back an objection, {evidence}"
    if reading.stance is Stance.ACCEPTS:
        return "acceptance", VerdictStatus.PROCEED, f"accepted by {evidence}"
    if any(other.at >= comment.at for other, _ in accepting):
        return "doubt", VerdictStatus.PROCEED, f"a doubt came before the acceptance, from {evidence}"
    if reading.stance is Stance.DEFERS:
        return "discussion", VerdictStatus.DISCUSSION, f"a decision must come before a patch, says {evidence}"
    return "doubt", VerdictStatus.DISAGREEMENT, f"ask before you start, since this may be a no: {evidence}"
