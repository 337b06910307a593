"""Who has taken the work, and whether they still hold it."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta

from msgspec.structs import replace

from pr_steward.direction.model import CommentReading, IssueComment, IssueFacts, Move, RelatedPull, ThreadReading
from pr_steward.direction.verdict import Signal, VerdictStatus, cited, signal_from

HOLDS_FOR = timedelta(days=14)

_MENTION = re.compile(r"(?<![\w/])@([\w-]+)(?![\w/-])")


def claim_signals(case: IssueFacts, thread: ThreadReading, open_pulls: Sequence[RelatedPull]) -> Iterator[Signal]:
    """Yield the user's own claim, and the latest of anyone else's."""
    claims = sorted(_claims_in_force(case, thread), key=lambda claim: claim.at or case.now)
    others = [claim for claim in claims if not case.is_the_user(claim.who)]
    for own in (claim for claim in claims if claim not in others):
        yield replace(own, id="own-claim", status=VerdictStatus.PROCEED, reason=f"your own claim, {own.reason}")
    if not others:
        return
    claim = others[-1]
    age = case.now - (claim.at or case.now)
    if age <= HOLDS_FOR or any(pull.author.casefold() == claim.who.casefold() for pull in open_pulls):
        yield replace(claim, reason=f"claimed by {claim.reason}")
    elif claim is claims[-1]:
        reason = f"claimed {age.days} days ago, with no pull request since, by {claim.reason}"
        yield replace(claim, id="stale-claim", status=VerdictStatus.STALE_CLAIM, reason=reason)


def _claims_in_force(case: IssueFacts, thread: ThreadReading) -> list[Signal]:
    """Follow claims, requests and releases in order, and return the claims that still hold."""
    claims: dict[str, Signal] = {}
    requests: dict[str, Signal] = {}
    for comment, reading in _with_assignments(case, thread):
        name, move = comment.author.casefold(), reading.move
        evidence = cited(comment, reading.move_quote) if comment.role else f"{comment.author}, {comment.body}"
        said = signal_from(comment, reading.move_quote, "claim", VerdictStatus.CLAIMED, evidence)
        if move is Move.CLAIMS or (move is Move.REPORTS_PROGRESS and (name in claims or name in requests)):
            requests.pop(name, None)
            claims[name] = said
        elif move is Move.ASKS:
            requests[name] = said
        elif move is Move.RELEASES and comment.by_a_maintainer:
            claims, requests = {}, {}
        elif move in (Move.WITHDRAWS, Move.RELEASES):
            claims.pop(name, None)
            requests.pop(name, None)
        elif move in (Move.GRANTS, Move.ASSIGNS) and comment.by_a_maintainer:
            named = _MENTION.findall(said.quote) or _MENTION.findall(comment.body)
            answered = [each for each in requests if not named or each in map(str.casefold, named)]
            if answered:
                request = requests.pop(answered[-1])
                reason = f"{request.reason}, with a yes from {evidence}"
                claims[answered[-1]] = replace(request, at=comment.at, reason=reason)
            elif named and move is Move.ASSIGNS:
                reason = f"{named[-1]}, assigned by {evidence}"
                claims[named[-1].casefold()] = replace(said, who=named[-1], role="", reason=reason)
    return list(claims.values())


def _with_assignments(case: IssueFacts, thread: ThreadReading) -> list[tuple[IssueComment, CommentReading]]:
    """Return the comments in order, with each assignment as a claim that has no role.

    An undated assignment comes first, so that any comment supersedes it, and is as young as the last update.
    """
    events = thread.by_people(case)
    for assignee in case.assignees:
        at = assignee.since or case.updated_at or case.now
        text = f"the assignee {'since' if assignee.since else 'as of'} {at:%Y-%m-%d}"
        assignment = IssueComment(author=assignee.login, role="", body=text, at=at)
        place = sum(comment.at < at for comment, _ in events) if assignee.since else 0
        if assignment.by_a_person:
            events.insert(place, (assignment, CommentReading(move=Move.CLAIMS)))
    return events
