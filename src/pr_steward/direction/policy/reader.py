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
    OPENNESS = auto()  # speaks of disclosure, which is a demand if AI is plainly permitted
    BAN_ON_AGENTS = auto()
    TEXT_BAN = auto()
    TEXT_DOUBT = auto()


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
        if PolicyRule.OPENNESS in rules:
            rules.setdefault(PolicyRule.DISCLOSURE, rules[PolicyRule.OPENNESS])
        if PolicyRule.BAN in rules:  # The policy contradicts itself, or the ban has a scope that was missed.
            rules[PolicyRule.DOUBT] = rules.pop(PolicyRule.BAN)
    strongest = next(rule for rule in PolicyRule if rule in rules)
    return Policy(
        kind=_KINDS.get(strongest, PolicyKind.UNCLEAR),
        evidence=rules[strongest],
        disclosure=None if strongest is PolicyRule.BAN else rules.get(PolicyRule.DISCLOSURE),
        agents_barred=rules.get(PolicyRule.BAN_ON_AGENTS),
        text_ban=rules.get(PolicyRule.TEXT_BAN),
        text_doubt=rules.get(PolicyRule.TEXT_DOUBT),
    )


def _first_lines(documents: Iterable[PolicyFile]) -> dict[PolicyRule, PolicyLine]:
    """Return the first line that lays down each rule. A sentence is better evidence than a heading."""
    statements = [each for each in statements_in(documents) if each.near_ai]
    rules: dict[PolicyRule, PolicyLine] = {}
    for statement in sorted(statements, key=lambda each: each.is_heading):
        for rule in _rules_in(statement):
            rules.setdefault(rule, statement.line)
    return rules


def _rules_in(statement: Statement) -> Iterator[PolicyRule]:
    """Ask about agents, disclosure, text and code separately, since one sentence may answer several."""
    text = statement.plain
    if _refuses(text) and PHRASES.has("autonomous", text):
        yield PolicyRule.BAN_ON_AGENTS
    yield from filter(None, (_rule_on_disclosure(statement), _rule_on_text(statement)))
    if statement.about_ai or _refuses_regardless(text):
        yield PolicyRule.MENTION
        if rule := _rule_on_code(text):
            yield rule


def _rule_on_disclosure(statement: Statement) -> PolicyRule | None:
    text = statement.plain
    is_optional = PHRASES.has("optional", text) and not PHRASES.has("obliging", text)
    is_for_media = PHRASES.has("media", text) and not PHRASES.has("code", text)
    if is_optional or is_for_media:
        return None
    if PHRASES.has("disclosing", text) and (statement.about_ai or PHRASES.has("tool", text)):
        return PolicyRule.DISCLOSURE
    return PolicyRule.OPENNESS if PHRASES.has("openness", text) and not statement.is_heading else None


def _rule_on_text(statement: Statement) -> PolicyRule | None:
    """Return a ban or a doubt if the sentence restricts descriptions or comments, or singles them out with no yes."""
    is_a_disclosure = _rule_on_disclosure(statement) is not None
    text = PHRASES.remove("place", statement.plain) if is_a_disclosure else statement.plain
    if not PHRASES.has("talk", text):
        return None
    if PHRASES.has("own-words", text):
        return PolicyRule.TEXT_BAN if PHRASES.has("writing", text) else PolicyRule.TEXT_DOUBT
    if PHRASES.has("banning", _unreassured(text)) and not _is_narrow(text):
        return PolicyRule.TEXT_BAN
    is_negative = _refuses(text) or PHRASES.has("excepting", _unreassured(text))
    is_a_yes = is_a_disclosure or PHRASES.has("permitting", text)
    is_singled_out = statement.about_ai and _leaves_code_alone(text)
    return PolicyRule.TEXT_DOUBT if is_negative or (is_singled_out and not is_a_yes) else None


def _rule_on_code(text: str) -> PolicyRule | None:
    if _leaves_code_alone(text):
        return None
    if _refuses_regardless(text) or (_refuses(text) and not _is_narrow(text)):
        if PHRASES.has("banning", _unreassured(text)) and not PHRASES.has("qualifying", text):
            return PolicyRule.BAN
        is_conditional = PHRASES.has("condition", text) and not _refuses_regardless(text)
        return PolicyRule.WARINESS if is_conditional else PolicyRule.DOUBT
    is_limited = any(PHRASES.has(name, _unreassured(text)) for name in ("limiting", "excepting"))
    if PHRASES.has("permitting", text) and not is_limited:
        return PolicyRule.PERMISSION
    if PHRASES.has("wary", _unreassured(text)) and not _is_narrow(text):
        return PolicyRule.WARINESS
    return None


def _leaves_code_alone(text: str) -> bool:
    """Whether the sentence is only about what AI writes or draws beside a patch."""
    rest = PHRASES.remove("media", PHRASES.remove("talk", text))
    if rest != text and not PHRASES.has("code", rest):
        return True
    rest = PHRASES.remove("talk-by-ai", text)
    return rest != text and not PHRASES.has("ai", rest)


def _is_narrow(text: str) -> bool:
    return PHRASES.has("careless", text) or PHRASES.has("autonomous", text)


def _refuses(text: str) -> bool:
    return PHRASES.has("refusing", _unreassured(text))


def _refuses_regardless(text: str) -> bool:
    return _refuses(text) and PHRASES.has("regardless", text)


def _unreassured(text: str) -> str:
    return PHRASES.remove("reassuring", text)
