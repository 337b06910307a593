"""Decides what a matching rule does, within its budget: wait, comment, cancel or request a rerun."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct

from pr_steward.ci.respond import RerunRequest
from pr_steward.domain.checks import links
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, unread_checks
from pr_steward.domain.effects import PostComment, digest, same_text
from pr_steward.domain.evidence import LookupFailed
from pr_steward.domain.pulls import MergeState
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures.budgets import BudgetUse, uses_of
from pr_steward.pulls.failures.rules import RuleMatch

# For a rule with no `after`: how long its action gets to work before it is repeated or given up.
LEAST_GAP = timedelta(minutes=10)
# Some CI shows nothing until its new result is in, so only after this long do we assume that it ignored us.
HEEDED_WITHIN = timedelta(hours=2)


class RuleDecisions(Struct, frozen=True):
    """`counted_comment_ids` count against each budget from now on, even if they are deleted."""

    decisions: list[Decision]
    requests: list[RerunRequest]
    counted_comment_ids: dict[str, tuple[int, ...]]


def decide(matches: list[RuleMatch], context: DecisionContext) -> RuleDecisions:
    decisions, requests = [], []
    counted = dict(context.state.counted_comment_ids)
    due: dict[str, list[tuple[RuleMatch, dict[str, Any]]]] = defaultdict(list)
    for match in matches:
        try:
            uses = uses_of(match, context)
        except LookupFailed as failed:
            decisions.append(unread_checks(match.condition.subjects, failed))
            continue
        if uses.comment_ids:
            counted[match.budget] = tuple(sorted({*counted.get(match.budget, ()), *uses.comment_ids}))

        facts = _facts(match, uses.count)
        if reason := _not_now(match, uses, context):
            decision_id, more = reason
            # The round that asks for a rerun does not see it queued, and the next would edit the comment just for that.
            is_restarting = match.condition.check in context.current_checks.restarting
            if not (decision_id is DecisionId.RULE_WATCHING and is_restarting):
                decisions.append(Decision(decision_id, match.condition.subjects, facts | more, unread=uses.doubt))
        elif match.rule.body:
            due[match.rule.body].append((match, facts))
        elif match.condition.check:
            requests.append(RerunRequest(match.condition.check, facts | {"why": "rule"}, match.budget))
    decisions += [_comment(body, wanting, context) for body, wanting in due.items()]
    return RuleDecisions(decisions, requests, counted)


def _facts(match: RuleMatch, used: int) -> dict[str, Any]:
    rule, check = match.rule, match.condition.check
    return {
        "rule": rule.position,
        "trigger": rule.trigger,
        "body": rule.body,
        "used": min(used, rule.max_per_head),
        "limit": rule.max_per_head,
        "links": links([check] if check else []),
    }


def _not_now(match: RuleMatch, uses: BudgetUse, context: DecisionContext) -> tuple[DecisionId, dict[str, Any]] | None:
    """Return the decision id and facts that say why the rule does not act yet, or None if it is due."""
    rule, due_at = match.rule, _due_at(match, uses)
    pending = [entry.effect for entry in context.state.spent() if entry.outcome.open]
    if any(isinstance(effect, PostComment) and same_text(effect.body, rule.body) for effect in pending):
        return DecisionId.RULE_UNCONFIRMED, {}
    if rule.trigger == "failed" and uses.answered:
        unheeded = uses.last is not None and context.now - uses.last >= HEEDED_WITHIN
        return (DecisionId.RULE_UNHEEDED if unheeded else DecisionId.RULE_DONE), {}
    if uses.count >= rule.max_per_head:
        if rule.trigger == "failed" or context.now >= due_at:
            return DecisionId.RULE_SPENT, {}
        return (DecisionId.RULE_DONE if uses.answered else DecisionId.RULE_WATCHING), {"until": None}
    mergeability_in_doubt = not match.condition.name and context.pull.merge is MergeState.UNKNOWN
    if context.now < due_at or mergeability_in_doubt:
        # A check that is merely running is no reason to start a status comment.
        healthy = rule.trigger == "stale-pending" and not uses.answered
        return (DecisionId.RULE_WATCHING if healthy else DecisionId.RULE_WAITING), {"until": due_at}
    return (DecisionId.RULE_UNVERIFIED, {"reason": uses.doubt.reason}) if uses.doubt else None


def _due_at(match: RuleMatch, uses: BudgetUse) -> datetime:
    first = match.condition.since + match.rule.after
    if uses.last is None or match.rule.trigger == "failed":
        return first
    return max(first, uses.last + (match.rule.after or LEAST_GAP))


def _comment(body: str, wanting: list[tuple[RuleMatch, dict[str, Any]]], context: DecisionContext) -> Decision:
    """Return one comment for all the checks whose rules post this body."""
    snapshot = context.snapshot
    effect = PostComment(
        body=body,
        occasion=digest(snapshot.pull.head, body, sorted((match.budget, facts["used"]) for match, facts in wanting)),
        author=snapshot.viewer,
        after_id=max((comment.id for comment in snapshot.comments if same_text(comment.body, body)), default=0),
    )
    subjects = tuple(dict.fromkeys(name for match, _ in wanting for name in match.condition.subjects))
    budgets = tuple(match.budget for match, _ in wanting)
    return Decision(DecisionId.RULE_COMMENT, subjects, wanting[0][1], effect, budgets)
