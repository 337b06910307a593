"""Combines the metadata checks, the thread and the policy into one verdict."""

from collections.abc import Iterator

from pr_steward.direction import metadata_checks
from pr_steward.direction.duplicate_pulls import pull_signals
from pr_steward.direction.model import MAINTAINERS, IssueFacts, Stance, ThreadReading
from pr_steward.direction.thread.claims import claim_signals
from pr_steward.direction.thread.disputes import dispute_signals
from pr_steward.direction.thread.unread import unread_signals
from pr_steward.direction.verdict import DirectionVerdict, Policy, PolicyKind, Signal, VerdictStatus, quotation

_NOTHING_FOUND = "no rejecting label, rival pull request, refusal or claim was found"
_FOR_PROCEEDING = ("help-wanted", "retraction", "acceptance", "own-claim")
_CONDITIONS = ("disclosure-required", "autonomous-agents-barred", "ai-text-barred")


def judge(case: IssueFacts, thread: ThreadReading, policy: Policy) -> DirectionVerdict:
    rivals = list(pull_signals(case))
    open_pulls = tuple(pull for pull, _ in rivals if pull.state == "open")
    found = [
        *_policy_signals(policy),
        *(signal for _, signal in rivals),
        *dispute_signals(case, thread),
        *_discussion_signals(case, thread),
        *metadata_checks.label_signals(case),
        *claim_signals(case, thread, open_pulls),
        *metadata_checks.state_signals(case),
        *sorted(unread_signals(case, thread), key=lambda signal: signal.role not in MAINTAINERS),
    ]
    signals = tuple(sorted(found, key=lambda signal: list(VerdictStatus).index(signal.status)))
    status = signals[0].status if signals else VerdictStatus.PROCEED
    reason = _reason_to_proceed(signals) if status is VerdictStatus.PROCEED else signals[0].reason
    return DirectionVerdict(status=status, reason=reason, policy=policy, signals=signals, open_pulls=open_pulls)


def _policy_signals(policy: Policy) -> Iterator[Signal]:
    line = policy.evidence
    if line and policy.kind is PolicyKind.FORBIDDEN:
        reason = f"the project forbids AI-generated contributions in {line}"
        yield Signal("ai-forbidden", VerdictStatus.AI_FORBIDDEN, reason, quote=line.quote)
        return
    if line and policy.kind is PolicyKind.UNCLEAR:
        reason = f"read the policy on AI first, since it gives no plain yes or no: {line}"
        yield Signal("ai-policy-unclear", VerdictStatus.POLICY_UNCLEAR, reason, quote=line.quote)
    if line := policy.disclosure:
        reason = f"the pull request needs a disclosure of AI use, says {line}"
        yield Signal("disclosure-required", VerdictStatus.PROCEED, reason, quote=line.quote)
    if line := policy.agents_barred:
        reason = f"a person must do the submitting, since autonomous agents are barred by {line}"
        yield Signal("autonomous-agents-barred", VerdictStatus.PROCEED, reason, quote=line.quote)
    if line := policy.text_ban:
        reason = f"a person must write the description and comments, says {line}"
        yield Signal("ai-text-barred", VerdictStatus.PROCEED, reason, quote=line.quote)


def _discussion_signals(case: IssueFacts, thread: ThreadReading) -> Iterator[Signal]:
    """Yield a signal if the issue asks for discussion, unless maintainers have accepted it and invite a patch."""
    stances = [reading.stance for comment, reading in thread.by_people(case) if comment.by_a_maintainer]
    if thread.discussion and not (metadata_checks.invites_a_patch(case) and Stance.ACCEPTS in stances):
        reason = f"the issue asks for a discussion, not a patch: {quotation(thread.discussion)}"
        yield Signal("discussion", VerdictStatus.DISCUSSION, reason, who=case.author, quote=thread.discussion)


def _reason_to_proceed(signals: tuple[Signal, ...]) -> str:
    reasons = {signal.id: signal.reason for signal in reversed(signals)}
    best = next((reasons[name] for name in _FOR_PROCEEDING if name in reasons), _NOTHING_FOUND)
    conditions = [reasons[name] for name in _CONDITIONS if name in reasons]
    return "; ".join([best, *conditions])
