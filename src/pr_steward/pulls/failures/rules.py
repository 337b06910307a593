"""Matches the user's rules to checks and to conditions of the branch. Rules never read logs."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from msgspec import Struct

from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.effects import digest
from pr_steward.domain.pulls import MergeState, PullRequest
from pr_steward.pulls.checks.required import required_status
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.scope import authored_by
from pr_steward.settings.patterns import any_matches
from pr_steward.settings.rules import Rule


class Condition(Struct, frozen=True):
    """Something that can trigger a rule. `name` is the check's name, or empty if it is about the branch."""

    trigger: str
    since: datetime
    name: str = ""
    check: Job | None = None

    @property
    def subjects(self) -> tuple[str, ...]:
        name = self.check.label if self.check else self.name
        return (name,) if name else ()


class RuleMatch(Struct, frozen=True):
    """A condition and the first rule that matches it. `unrelated` holds the fingerprints of rules that do not match."""

    condition: Condition
    rule: Rule
    unrelated: frozenset[str]

    @property
    def budget(self) -> str:
        """The budget's name, `CHECK.RULE`. The first part alone identifies the check and the trigger."""
        condition = self.condition
        identity = condition.check.identity if condition.check else (condition.name,)
        return f"{digest(condition.trigger, *identity)}.{self.rule.fingerprint}"

    def is_drawn_on_by(self, budget: str) -> bool:
        """Whether a use of that budget counts against this one.

        It does if the rule has since been edited, or if it was made by another rule that also matches here.
        """
        check, _, fingerprint = budget.partition(".")
        return check == self.budget.partition(".")[0] and fingerprint not in self.unrelated


def matches(context: DecisionContext) -> Iterator[RuleMatch]:
    everyone = {rule: rule.fingerprint for rule in context.settings.rules}
    rules = [rule for rule in everyone if applies_to(rule, context.pull)]
    if not rules:
        return
    missing = required_status(context).missing if any(rule.trigger == "missing" for rule in rules) else ()
    for condition in _conditions(context, missing):
        if matching := [rule for rule in rules if _matches(rule, condition)]:
            unrelated = frozenset(everyone.values()) - {everyone[rule] for rule in matching}
            yield RuleMatch(condition, matching[0], unrelated)


def applies_to(rule: Rule, pull: PullRequest) -> bool:
    return (
        (not rule.labels or any_matches(rule.labels, *pull.labels))
        and (not rule.authors or authored_by(pull, rule.authors))
        and (not rule.base or any_matches(rule.base, pull.base))
    )


def _matches(rule: Rule, condition: Condition) -> bool:
    summary = condition.check.summary if condition.check else ""
    return (
        rule.trigger == condition.trigger
        and (not rule.match or any_matches(rule.match, condition.name, *condition.subjects))
        and (not rule.summary or any_matches(rule.summary, summary, *summary.splitlines()))
    )


def _conditions(context: DecisionContext, missing: Iterable[str]) -> Iterator[Condition]:
    current = context.current_checks
    for check in current.having(CheckState.FAILED):
        yield Condition("failed", check.changed_at, check.name, check)
    for check in (*current.checks, *current.restarting):
        if check.state.pending and not current.is_being_cancelled(check):
            yield Condition("stale-pending", check.started_at, check.name, check)
    for name in missing:
        yield Condition("missing", context.pushed_at, name)
    if context.merge in (MergeState.CONFLICT, MergeState.BEHIND):
        yield Condition(context.merge.value, context.state.conditions[context.merge])
