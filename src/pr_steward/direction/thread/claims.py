"""Who has taken the work, and whether they still hold it."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.direction.model import (
    Assignee,
    CommentReading,
    IssueComment,
    IssueFacts,
    Move,
    RelatedPull,
    ThreadReading,
    looks_like_a_bot,
    same_person,
)
from pr_steward.direction.verdict import Signal, VerdictStatus, cited, signal_from

HOLDS_FOR = timedelta(days=14)

_MENTION = re.compile(r"(?<![\w/])@([\w-]+)(?![\w/-])")


class _Claim(Struct, frozen=True):
    """A claim on the work. `remark` gives the holder's name and the claim's date."""

    remark: IssueComment
    quote: str
    evidence: str


class _ClaimTracker:
    """Follows claims, requests and releases through the comments, in order."""

    def __init__(self) -> None:
        self.claims: dict[str, _Claim] = {}
        self._asking: dict[str, _Claim] = {}

    def hear(self, remark: IssueComment, reading: CommentReading) -> None:
        name, move = remark.author.casefold(), reading.move
        said = _Claim(remark, reading.move_quote, cited(remark, reading.move_quote))
        if move is Move.CLAIMS or (move is Move.REPORTS_PROGRESS and name in self.claims | self._asking):
            self._hold(said)
        elif move is Move.ASKS:
            self._asking.pop(name, None)
            self._asking[name] = said
        elif move is Move.WITHDRAWS or (move is Move.RELEASES and not remark.by_a_maintainer):
            self.claims.pop(name, None)
            self._asking.pop(name, None)
        elif move is Move.RELEASES:
            self.claims.clear()
            self._asking.clear()
        elif move in (Move.GRANTS, Move.ASSIGNS) and remark.by_a_maintainer:
            self._grant(said, unasked=move is Move.ASSIGNS)

    def _hold(self, claim: _Claim) -> None:
        name = claim.remark.author.casefold()
        self._asking.pop(name, None)
        self.claims.pop(name, None)
        self.claims[name] = claim

    def _grant(self, yes: _Claim, *, unasked: bool) -> None:
        named = _MENTION.findall(yes.quote) or _MENTION.findall(yes.remark.body)
        asking = [name for name in self._asking if not named or any(same_person(name, each) for each in named)]
        if asking:
            asked = self._asking[asking[-1]]
            evidence = f"{asked.evidence}, with a yes from {yes.evidence}"
            self._hold(_Claim(replace(asked.remark, at=yes.remark.at), asked.quote, evidence))
        elif named and unasked:
            holder = replace(yes.remark, author=named[-1], role="")
            self._hold(_Claim(holder, yes.quote, f"{named[-1]}, assigned by {yes.evidence}"))


def claim_signals(case: IssueFacts, thread: ThreadReading, open_pulls: Sequence[RelatedPull]) -> Iterator[Signal]:
    claims = _standing_claims(case, thread)
    if not claims:
        return
    claim = claims[-1]
    holder, age = claim.remark, case.now - claim.remark.at
    if case.user and same_person(holder.author, case.user):
        yield signal_from(holder, claim.quote, "own-claim", VerdictStatus.PROCEED, f"your own claim, {claim.evidence}")
        fresh = [each for each in claims[:-1] if case.now - each.remark.at <= HOLDS_FOR]
        if not fresh:
            return
        claim, holder, age = fresh[-1], fresh[-1].remark, case.now - fresh[-1].remark.at
    if age <= HOLDS_FOR or any(same_person(pull.author, holder.author) for pull in open_pulls):
        yield signal_from(holder, claim.quote, "claim", VerdictStatus.CLAIMED, f"claimed by {claim.evidence}")
    else:
        reason = f"claimed {age.days} days ago, with no pull request since, by {claim.evidence}"
        yield signal_from(holder, claim.quote, "stale-claim", VerdictStatus.STALE_CLAIM, reason)


def _standing_claims(case: IssueFacts, thread: ThreadReading) -> list[_Claim]:
    """Return the claims that still hold, oldest first."""
    tracker = _ClaimTracker()
    for remark, reading in thread.by_people(case):
        tracker.hear(remark, reading)
    for assignee in case.assignees:
        name = assignee.login.casefold()
        if not looks_like_a_bot(name) and (claim := _assignment(case, thread, assignee, tracker.claims.get(name))):
            tracker.claims[name] = claim
    return sorted(tracker.claims.values(), key=lambda claim: claim.remark.at)


def _assignment(case: IssueFacts, thread: ThreadReading, assignee: Assignee, spoken: _Claim | None) -> _Claim | None:
    """Return the assignment as a claim, or None if a later comment supersedes it.

    An undated assignment is dated by the issue's last update.
    """
    moves = [
        (remark.at, reading.move)
        for remark, reading in zip(case.remarks, thread.comments, strict=True)
        if same_person(remark.author, assignee.login) or (reading.move is Move.RELEASES and remark.by_a_maintainer)
    ]
    later = [(at, move) for at, move in moves if assignee.since is None or at >= assignee.since]
    if any(move in (Move.WITHDRAWS, Move.RELEASES) for _, move in later):
        return None
    if spoken and (assignee.since is None or spoken.remark.at >= assignee.since):
        return None
    progress = [at for at, move in later if move is Move.REPORTS_PROGRESS]
    at = max(progress, default=assignee.since or case.updated_at or case.now)
    when = f"since {assignee.since:%Y-%m-%d}" if assignee.since else f"as of {at:%Y-%m-%d}"
    return _Claim(
        IssueComment(author=assignee.login, role="", body="", at=at), "", f"{assignee.login}, the assignee {when}"
    )
