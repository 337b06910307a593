"""The answer of the direction check, and the evidence behind it."""

import re
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from pr_steward.direction.model import IssueComment, RelatedPull

QUOTE_LENGTH = 220
UNREAD = "unjudged"  # the id of a signal


class VerdictStatus(StrEnum):
    """The possible verdicts, strongest first."""

    AI_FORBIDDEN = "block:ai-forbidden"
    REJECTED_LABEL = "block:rejected-label"
    DUPLICATE_PR = "block:duplicate-pr"
    DISPUTED = "block:maintainer-disputed"
    DISCUSSION = "block:discussion-not-patch"
    CLAIMED = "yield:claimed"
    STALE_CLAIM = "yield:stale-claim"
    POLICY_UNCLEAR = "ambiguous:ai-policy-unclear"
    DISAGREEMENT = "ambiguous:maintainer-disagreement"
    POSSIBLE_DUPLICATE = "ambiguous:possible-duplicate-pr"
    STALE_ISSUE = "ambiguous:stale-issue"
    NEEDS_READING = "ambiguous:needs-reading"
    PROCEED = "proceed"


class PolicyKind(StrEnum):
    FORBIDDEN = "forbidden"
    UNCLEAR = "unclear"
    DISCLOSURE = "disclosure"
    ALLOWED = "allowed"


class PolicyLine(Struct, frozen=True):
    file: str
    line: int
    quote: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {quotation(self.quote)}"


class Policy(Struct, frozen=True):
    """`evidence` is None when the project is silent. The other lines are set when the project says so.

    `kind` is about code. `text_ban` and `text_doubt` are about descriptions and comments.
    """

    kind: PolicyKind = PolicyKind.ALLOWED
    evidence: PolicyLine | None = None
    disclosure: PolicyLine | None = None
    agents_barred: PolicyLine | None = None
    text_ban: PolicyLine | None = None
    text_doubt: PolicyLine | None = None


class Signal(Struct, frozen=True, omit_defaults=True):
    """One finding. `status` is the verdict that it would give alone."""

    id: str
    status: VerdictStatus
    reason: str
    who: str = ""
    role: str = ""
    at: datetime | None = None
    quote: str = ""
    url: str = ""


class DirectionVerdict(Struct, frozen=True, kw_only=True):
    """`signals` are strongest first. `open_pulls` close the issue, mention it or have a title like its own."""

    status: VerdictStatus
    reason: str
    policy: Policy
    signals: tuple[Signal, ...] = ()
    open_pulls: tuple[RelatedPull, ...] = ()
    reader: str = "built-in"
    notes: tuple[str, ...] = ()

    @property
    def needs_reading(self) -> bool:
        """Whether the thread has a possible refusal or claim that no reader judged with confidence."""
        unsure = (each for each in self.signals if each.id == "doubt" and each.status is not VerdictStatus.PROCEED)
        return any(signal.id == UNREAD for signal in self.signals) or any(unsure)

    @property
    def disclosure_required(self) -> bool:
        return self.policy.disclosure is not None


def quotation(text: str) -> str:
    flat = " ".join(text.split())
    if len(flat) > QUOTE_LENGTH:
        flat = re.sub(r" \S*$", "", flat[:QUOTE_LENGTH]) + "…"
    return f'"{flat}"'


def cited(comment: IssueComment, quote: str) -> str:
    return f"{comment.author} ({comment.role}) on {comment.at:%Y-%m-%d}: {quotation(quote)}"


def signal_from(comment: IssueComment, quote: str, signal_id: str, status: VerdictStatus, reason: str) -> Signal:
    return Signal(signal_id, status, reason, comment.author, comment.role, comment.at, quote, comment.url)
