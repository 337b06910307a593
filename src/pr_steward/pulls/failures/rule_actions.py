"""Decides what a matching rule does, within its budget: wait, comment, cancel or request a rerun."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Budget, Decision
from pr_steward.domain.effects import PostComment, digest, same_text
from pr_steward.domain.pulls import MergeState
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.current_checks import links
from pr_steward.pulls.failures.budgets import BudgetUse
from pr_steward.pulls.failures.reruns import RerunRequest
from pr_steward.pulls.failures.rules import RuleMatch, applies_to

# For a rule with no `after`: how long its action gets to work before it is repeated or given up.
LEAST_GAP = timedelta(minutes=10)
# Some CI shows nothing until its new result is in, so only after this long do we assume that it ignored us.
HEEDED_WITHIN = timedelta(hours=2)


def decide(matches: list[tuple[RuleMatch, BudgetUse]], context: DecisionContext) -> Iterator[Decision | RerunRequest]:
    due: dict[str, list[tuple[RuleMatch, dict[str, Any]]]] = defaultdict(list)
    for match, uses in matches:
        facts = _facts(match, uses.count)
        context.draft.credit(match.budget, uses.comment_ids)
        if reason := _not_now(match, uses, context):
            # The round that asks for a rerun does not see it queued, and the next would edit the comment just for that.
            if (
                reason[0] is not DecisionId.RULE_WATCHING
                or match.condition.check not in context.current_checks.restarting
            ):
                yield Decision(reason[0], match.condition.subjects, facts | reason[1])
        elif match.rule.body:
            due[match.rule.body].append((match, facts))
        elif match.condition.check:
            yield RerunRequest(match.condition.check, facts | {"why": "rule"}, match.budget)
    for body, wanting in due.items():
        yield _comment(body, wanting, context)


def budgets(matches: list[tuple[RuleMatch, BudgetUse]], context: DecisionContext) -> tuple[Budget, ...]:
    """Return how much of each rule's budget is used. Budgets are per check, so the check that used most counts."""
    drawn = Counter(budget for entry in context.state.spent() for budget in entry.spends)
    drawn.update({budget: len(comment_ids) for budget, comment_ids in context.state.credits.items()})
    listed: dict[int, Budget] = {}
    for rule in (rule for rule in context.settings.rules if applies_to(rule, context.pull)):
        counts = [count for budget, count in drawn.items() if budget.endswith(f".{rule.fingerprint}")]
        counts += [uses.count for match, uses in matches if match.rule.position == rule.position]
        # A rule with several triggers is listed once for each.
        counts.append(listed[rule.position].used if rule.position in listed else 0)
        listed[rule.position] = Budget(rule.position, min(max(counts), rule.max_per_head), rule.max_per_head)
    return tuple(listed.values())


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
    return (DecisionId.RULE_UNVERIFIED, {"reason": uses.doubt}) if uses.doubt else None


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
    return Decision(
        DecisionId.RULE_COMMENT, subjects, wanting[0][1], effect, tuple(match.budget for match, _ in wanting)
    )
