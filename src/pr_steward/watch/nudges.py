"""What a rule does about its case: wait, comment, cancel or ask for a rerun, within its budget."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from pr_steward.domain.decisions import Budget, Decision
from pr_steward.domain.effects import PostComment, digest, same_text
from pr_steward.domain.pulls import Merge
from pr_steward.watch.budgets import Uses, uses_of
from pr_steward.watch.picture import links
from pr_steward.watch.reruns import Wish
from pr_steward.watch.rules import Case, applies_to
from pr_steward.watch.situation import Situation

# For a rule with no `after`: how long its action gets to work before it is repeated or given up.
LEAST_GAP = timedelta(minutes=10)
# Some CI shows nothing until its new result is in, so a failure that stands this long is the first sign of a deaf one.
HEEDED_WITHIN = timedelta(hours=2)


def decide(cases: list[Case], situation: Situation) -> Iterator[Decision | Wish]:
    due: dict[str, list[tuple[Case, dict[str, Any]]]] = defaultdict(list)
    for case in cases:
        uses = uses_of(case, situation)
        facts = _facts(case, uses.count)
        situation.notes.used(case.rule.position, uses.count)
        if reason := _not_now(case, uses, situation):
            # The round that asks for a rerun does not see it queued, and the next would edit the comment just for that.
            if reason[0] != "rule.watching" or case.condition.check not in situation.picture.restarting:
                yield Decision(reason[0], case.condition.subjects, facts | reason[1])
        elif case.rule.body:
            due[case.rule.body].append((case, facts))
        elif case.condition.check:
            yield Wish(case.condition.check, facts | {"why": "rule"}, case.budget)
    for body, wanting in due.items():
        yield _comment(body, wanting, situation)


def budgets(situation: Situation) -> tuple[Budget, ...]:
    """Each rule's budget is per check, so this is the use of the check that has used most."""
    listed: dict[int, Budget] = {}
    for rule in (rule for rule in situation.settings.rules if applies_to(rule, situation.pull)):
        suffix = f".{rule.fingerprint}"
        drawn = [budget for entry in situation.state.spent() for budget in entry.spends if budget.endswith(suffix)]
        drawn += [budget for budget, ids in situation.notes.credits.items() if budget.endswith(suffix) for _ in ids]
        known = (
            situation.notes.uses.get(rule.position, 0),
            listed[rule.position].used if rule.position in listed else 0,
        )
        used = min(max(*known, *map(drawn.count, set(drawn))), rule.max_per_head)
        listed[rule.position] = Budget(rule.position, used, rule.max_per_head)
    return tuple(listed.values())


def _facts(case: Case, used: int) -> dict[str, Any]:
    rule, check = case.rule, case.condition.check
    return {
        "rule": rule.position,
        "trigger": rule.trigger,
        "body": rule.body,
        "used": min(used, rule.max_per_head),
        "limit": rule.max_per_head,
        "links": links([check] if check else []),
    }


def _not_now(case: Case, uses: Uses, situation: Situation) -> tuple[str, dict[str, Any]] | None:
    rule, due_at = case.rule, _due_at(case, uses)
    pending = [entry.effect for entry in situation.state.spent() if entry.outcome.open]
    if any(isinstance(effect, PostComment) and same_text(effect.body, rule.body) for effect in pending):
        return "rule.unconfirmed", {}
    if rule.trigger == "failed" and uses.answered:
        unheeded = uses.last is not None and situation.now - uses.last >= HEEDED_WITHIN
        return ("rule.unheeded" if unheeded else "rule.done"), {}
    if uses.count >= rule.max_per_head:
        if rule.trigger == "failed" or situation.now >= due_at:
            return "rule.spent", {}
        return ("rule.done" if uses.answered else "rule.watching"), {"until": None}
    mergeability_in_doubt = not case.condition.name and situation.pull.merge is Merge.UNKNOWN
    if situation.now < due_at or mergeability_in_doubt:
        # A check that is merely running is no reason to start a status comment.
        healthy = rule.trigger == "stale-pending" and not uses.answered
        return ("rule.watching" if healthy else "rule.waiting"), {"until": due_at}
    return ("rule.unverified", {"reason": uses.doubt}) if uses.doubt else None


def _due_at(case: Case, uses: Uses) -> datetime:
    first = case.condition.since + case.rule.after
    if uses.last is None or case.rule.trigger == "failed":
        return first
    return max(first, uses.last + (case.rule.after or LEAST_GAP))


def _comment(body: str, wanting: list[tuple[Case, dict[str, Any]]], situation: Situation) -> Decision:
    """Several checks that want the same body get one comment."""
    snapshot = situation.snapshot
    effect = PostComment(
        body=body,
        occasion=digest(snapshot.pull.head, body, sorted((case.budget, facts["used"]) for case, facts in wanting)),
        author=snapshot.viewer,
        after_id=max((comment.id for comment in snapshot.comments if same_text(comment.body, body)), default=0),
    )
    subjects = tuple(dict.fromkeys(name for case, _ in wanting for name in case.condition.subjects))
    return Decision("rule.comment", subjects, wanting[0][1], effect, tuple(case.budget for case, _ in wanting))
