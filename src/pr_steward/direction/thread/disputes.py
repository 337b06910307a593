"""Finds each maintainer's final position on the issue."""

from collections.abc import Iterator

from pr_steward.direction.model import CommentReading, IssueComment, IssueFacts, Stance, ThreadReading
from pr_steward.direction.verdict import Signal, VerdictStatus, cited, signal_from

ReadComment = tuple[IssueComment, CommentReading]


def dispute_signals(case: IssueFacts, thread: ThreadReading) -> Iterator[Signal]:
    standing: dict[str, ReadComment] = {}
    for remark, reading in zip(case.remarks, thread.comments, strict=True):
        if remark.by_a_maintainer and reading.stance is not Stance.NEUTRAL:
            yield from _record_stance(standing, remark, reading)
    latest_first = list(reversed(standing.values()))
    accepting = [said for said in latest_first if said[1].stance in (Stance.ACCEPTS, Stance.RETRACTS)]
    for remark, reading in latest_first:
        signal_id, status, reason = _finding(remark, reading, accepting)
        yield signal_from(remark, reading.stance_quote, signal_id, status, reason)


def _record_stance(standing: dict[str, ReadComment], remark: IssueComment, reading: CommentReading) -> Iterator[Signal]:
    """Record a maintainer's latest position. An unclear remark does not replace a clear objection."""
    name = remark.author.casefold()
    if reading.stance is Stance.UNSURE and name in standing and standing[name][1].stance is Stance.DISPUTES:
        return
    earlier = standing.pop(name, None)
    standing[name] = remark, reading
    if earlier and earlier[1].stance is Stance.DISPUTES and reading.stance in (Stance.ACCEPTS, Stance.RETRACTS):
        reason = f"a maintainer took back an objection, {cited(remark, reading.stance_quote)}"
        yield signal_from(remark, reading.stance_quote, "retraction", VerdictStatus.PROCEED, reason)


def _finding(
    remark: IssueComment, reading: CommentReading, accepting: list[ReadComment]
) -> tuple[str, VerdictStatus, str]:
    evidence = cited(remark, reading.stance_quote)
    if reading.stance is Stance.DISPUTES and accepting:
        other = cited(accepting[0][0], accepting[0][1].stance_quote)
        return (
            "disagreement",
            VerdictStatus.DISAGREEMENT,
            f"maintainers disagree, so ask for a decision: {evidence}; {other}",
        )
    if reading.stance is Stance.DISPUTES:
        return "dispute", VerdictStatus.DISPUTED, f"disputed by {evidence}"
    if reading.stance in (Stance.ACCEPTS, Stance.RETRACTS):
        return "acceptance", VerdictStatus.PROCEED, f"accepted by {evidence}"
    if any(other.at >= remark.at for other, _ in accepting):
        return "doubt", VerdictStatus.PROCEED, f"a doubt came before the acceptance, from {evidence}"
    if reading.stance is Stance.DEFERS:
        return "discussion", VerdictStatus.DISCUSSION, f"a decision must come before a patch, says {evidence}"
    return (
        "doubt",
        VerdictStatus.DISAGREEMENT,
        f"ask whether a pull request is wanted, since this may be a no: {evidence}",
    )
