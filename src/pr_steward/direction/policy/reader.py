"""The built-in reading of a project's policy on AI. What speaks of AI in words that are not plain is unclear."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from pr_steward.direction.model import PolicyFile
from pr_steward.direction.policy.text import PHRASES, Statement, statements_in
from pr_steward.direction.verdict import Policy, PolicyKind, PolicyLine


class PolicyRule(Enum):
    """What a sentence lays down.

    A `DOUBT` could be a ban. So could `WARINESS`, unless AI is plainly permitted. A `MENTION` only speaks of AI.
    """

    BAN = auto()
    BAN_ON_AGENTS = auto()
    DOUBT = auto()
    WARINESS = auto()
    PERMISSION = auto()
    DISCLOSURE = auto()
    MENTION = auto()


Rules = dict[PolicyRule, PolicyLine]


def read_policy(documents: Sequence[PolicyFile]) -> Policy:
    """Return the project's policy. The owner's defaults count only if the repository takes no stand."""
    rules = _first_lines(each for each in documents if not each.inherited)
    if rules.keys() <= {PolicyRule.MENTION, PolicyRule.BAN_ON_AGENTS}:
        rules = _first_lines(documents)
    unread = next((each for each in documents if each.text is None), None)
    if unread and not rules:
        return Policy(PolicyKind.UNCLEAR, PolicyLine(unread.path, 1, "(could not be read)"))
    kind, evidence = _decide(rules)
    disclosure = None if kind is PolicyKind.FORBIDDEN else rules.get(PolicyRule.DISCLOSURE)
    return Policy(kind, evidence, disclosure, rules.get(PolicyRule.BAN_ON_AGENTS))


def _decide(rules: Rules) -> tuple[PolicyKind, PolicyLine | None]:
    if PolicyRule.BAN in rules:
        kind = PolicyKind.UNCLEAR if PolicyRule.PERMISSION in rules else PolicyKind.FORBIDDEN
        return kind, rules[PolicyRule.BAN]
    if PolicyRule.WARINESS in rules and PolicyRule.PERMISSION not in rules:
        return PolicyKind.UNCLEAR, rules.get(PolicyRule.DOUBT) or rules[PolicyRule.WARINESS]
    for rule, kind in (
        (PolicyRule.DOUBT, PolicyKind.UNCLEAR),
        (PolicyRule.DISCLOSURE, PolicyKind.DISCLOSURE),
        (PolicyRule.PERMISSION, PolicyKind.ALLOWED),
        (PolicyRule.MENTION, PolicyKind.UNCLEAR),
    ):
        if rule in rules:
            return kind, rules[rule]
    return PolicyKind.ALLOWED, None


def _first_lines(documents: Iterable[PolicyFile]) -> Rules:
    """Return the first line that lays down each rule. A sentence is better evidence than a heading."""
    statements = [each for document in documents for each in statements_in(document) if each.near_ai]
    rules: Rules = {}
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
    if _demands_disclosure(statement):
        yield PolicyRule.DISCLOSURE
    if not statement.about_ai and not is_absolute:
        return
    yield PolicyRule.MENTION
    if PHRASES.has("talk", text) and not PHRASES.has("code", PHRASES.remove("talk", text)):
        return
    is_narrow = PHRASES.has("careless", text) or PHRASES.has("autonomous", text)
    if is_absolute or (refuses and not is_narrow):
        is_plain = PHRASES.has("banning", unreassured) and not PHRASES.has("qualifying", text)
        yield PolicyRule.BAN if is_plain and not statement.is_a_box else PolicyRule.DOUBT
    elif PHRASES.has("permitting", text) and not PHRASES.has("limiting", unreassured):
        yield PolicyRule.PERMISSION
    elif PHRASES.has("wary", unreassured) and not is_narrow:
        yield PolicyRule.WARINESS


def _demands_disclosure(statement: Statement) -> bool:
    text = statement.plain
    is_on_ai = statement.about_ai or PHRASES.has("tool", text)
    return is_on_ai and PHRASES.has("disclosing", text) and not PHRASES.has("optional", text)
