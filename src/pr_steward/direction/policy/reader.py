"""The built-in reading of a project's policy on AI. What speaks of AI in words that are not plain is unclear."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from pr_steward.direction.model import PolicyFile
from pr_steward.direction.policy.text import PHRASES, Statement, statements_in
from pr_steward.direction.verdict import Policy, PolicyKind, PolicyLine


class PolicyRule(Enum):
    """What a sentence lays down, strongest first."""

    BAN = auto()
    DOUBT = auto()  # could be a ban
    WARINESS = auto()  # could be a ban, unless AI is plainly permitted
    DISCLOSURE = auto()
    PERMISSION = auto()
    MENTION = auto()
    BAN_ON_AGENTS = auto()


_KINDS = {
    PolicyRule.BAN: PolicyKind.FORBIDDEN,
    PolicyRule.DISCLOSURE: PolicyKind.DISCLOSURE,
    PolicyRule.PERMISSION: PolicyKind.ALLOWED,
}


def read_policy(documents: Sequence[PolicyFile]) -> Policy:
    """Return the project's policy. The owner's defaults count only if the repository says nothing on AI."""
    rules = _first_lines(each for each in documents if not each.inherited) or _first_lines(documents)
    if not rules:
        unread = [PolicyLine(each.path, 1, "(could not be read)") for each in documents if each.text is None]
        return Policy(PolicyKind.UNCLEAR, unread[0]) if unread else Policy()
    if PolicyRule.PERMISSION in rules:
        rules.pop(PolicyRule.WARINESS, None)
        if PolicyRule.BAN in rules:  # The policy contradicts itself, or the ban has a scope that was missed.
            rules[PolicyRule.DOUBT] = rules.pop(PolicyRule.BAN)
    strongest = next(rule for rule in PolicyRule if rule in rules)
    disclosure = None if strongest is PolicyRule.BAN else rules.get(PolicyRule.DISCLOSURE)
    kind = _KINDS.get(strongest, PolicyKind.UNCLEAR)
    return Policy(kind, rules[strongest], disclosure, rules.get(PolicyRule.BAN_ON_AGENTS))


def _first_lines(documents: Iterable[PolicyFile]) -> dict[PolicyRule, PolicyLine]:
    """Return the first line that lays down each rule. A sentence is better evidence than a heading."""
    statements = [each for each in statements_in(documents) if each.near_ai]
    rules: dict[PolicyRule, PolicyLine] = {}
    for statement in sorted(statements, key=lambda each: each.is_heading):
        for rule in _rules_in(statement):
            rules.setdefault(rule, statement.line)
    return rules


def _rules_in(statement: Statement) -> Iterator[PolicyRule]:
    text = statement.plain
    unreassured = PHRASES.remove("reassuring", text)
    refuses = PHRASES.has("refusing", unreassured)
    is_absolute = refuses and PHRASES.has("regardless", text)
    if refuses and PHRASES.has("autonomous", text):
        yield PolicyRule.BAN_ON_AGENTS
    names_a_tool = statement.about_ai or PHRASES.has("tool", text)
    if names_a_tool and PHRASES.has("disclosing", text) and not PHRASES.has("optional", text):
        yield PolicyRule.DISCLOSURE
    if not statement.about_ai and not is_absolute:
        return
    yield PolicyRule.MENTION
    if PHRASES.has("talk", text) and not PHRASES.has("code", PHRASES.remove("talk", text)):
        return
    is_narrow = PHRASES.has("careless", text) or PHRASES.has("autonomous", text)
    if is_absolute or (refuses and not is_narrow):
        is_plain = PHRASES.has("banning", unreassured) and not PHRASES.has("qualifying", text)
        yield PolicyRule.BAN if is_plain else PolicyRule.DOUBT
    elif PHRASES.has("permitting", text) and not PHRASES.has("limiting", unreassured):
        yield PolicyRule.PERMISSION
    elif PHRASES.has("wary", unreassured) and not is_narrow:
        yield PolicyRule.WARINESS
