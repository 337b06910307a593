"""Matches each line of a step against the signatures."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.logs.catalog import JoinedLines, expressions
from pr_steward.ci.logs.lines import Line
from pr_steward.ci.logs.noise import incidental
from pr_steward.settings.signatures import Signature

# Where several signatures match one line, the first of these roles wins.
_PRECEDENCE = (
    "noise",
    "closing",
    "heading",
    "certain",
    "bland",
    "person",
    "outage",
    "lost",
    "transient",
    "symptom",
    "likely",
    "vague",
)
# A compiler or linter collects its errors and goes on. An error of these kinds ends the program, unless it is handled.
_FATAL_KINDS = ("config", "dependency", "runtime")
_INFRA_ROLES = ("outage", "lost", "transient")

# Distances between lines.
SAME_MESSAGE = 3
NEAR = 15
FAR = 40


class LineMatch(Struct, frozen=True):
    """One line and its signature.

    `rank` is the signature's position in the catalog, or 0. `traits` are the names in traits.yml that fit the line.
    """

    index: int
    text: str
    role: str
    kind: str
    rank: int
    traits: frozenset[str]


def with_role(matches: Sequence[LineMatch], *roles: str) -> list[LineMatch]:
    return [match for match in matches if match.role in roles]


def with_trait(matches: Sequence[LineMatch], trait: str) -> list[LineMatch]:
    return [match for match in matches if trait in match.traits]


def firm(matches: Sequence[LineMatch]) -> list[LineMatch]:
    """Return the matches that are not warnings."""
    return [match for match in matches if "warning" not in match.traits]


def match_lines(lines: Sequence[Line], extra: Sequence[Signature]) -> list[LineMatch]:
    """Return one match for each relevant line, in order."""
    texts = [line.text.lstrip() for line in lines]
    skipped = incidental(texts) - {index for index, line in enumerate(lines) if line.level == "error"}
    skipped |= {index for index, line in enumerate(lines) if line.level == "command"}
    joined = JoinedLines("" if index in skipped else text for index, text in enumerate(texts))
    catalog = [each for file in ("noise", "real", "infra") for each in expressions(file)]
    catalog.sort(key=lambda each: _PRECEDENCE.index(each.role))
    ranks = {id(each): rank for rank, each in enumerate(catalog)}
    matched = joined.search(catalog)
    traits = _traits(joined, lines)
    # In reverse, so that the first signature that fits a line is the one that stays.
    users = {index: signature for signature in reversed(extra) for index in signature.regex.matching(texts)}
    matches = []
    for index, text in enumerate(texts):
        if index in skipped:
            continue
        match = LineMatch(
            index, text, "vague" if "error" in traits[index] else "plain", "unknown", 0, frozenset(traits[index])
        )
        if found := matched.get(index):
            match = replace(match, role=found.role, kind=found.kind, rank=ranks[id(found)])
        matches.append(_by_user(match, users.get(index)) or _in_context(match, traits))
    return _without_tolerated(matches)


def _traits(joined: JoinedLines, lines: Sequence[Line]) -> dict[int, set[str]]:
    traits: dict[int, set[str]] = defaultdict(set)
    listed = expressions("traits")
    for name in {each.kind for each in listed}:
        for index in joined.search(each for each in listed if each.kind == name):
            traits[index].add(name)
    for index, line in enumerate(lines):
        if line.level == "error":
            traits[index] = traits[index] - {"warning"} | {"marked", "declared", "error"}
        elif line.level in ("warning", "notice"):
            traits[index].add("warning")
        elif "fatal" in traits[index]:
            traits[index].discard("warning")
        if "explained" in traits[index - 1] and "explained" not in traits[index]:
            traits[index] |= {"declared", "error"}
    return traits


def _by_user(match: LineMatch, signature: Signature | None) -> LineMatch | None:
    if signature is None or match.kind in ("passed", "source"):
        return None
    return replace(match, role=f"user-{signature.category}", kind=signature.kind)


def _is_local(index: int, traits: dict[int, set[str]]) -> bool:
    """Whether the other end of a fault is the job's own. If the line does not say, the rest of its message may.

    Public services seldom refuse a connection, so a refusal is local unless the message points outside.
    """
    own = traits[index]
    if own & {"local", "remote"}:
        return "local" in own
    message = {trait for near in range(index - SAME_MESSAGE, index + SAME_MESSAGE + 1) for trait in traits[near]}
    return "refused" in own and ("local" in message or not message & {"remote", "fetch"})


def _in_context(match: LineMatch, traits: dict[int, set[str]]) -> LineMatch:
    """Downgrade a match if its line is a warning, or if the fault is staged or local to the job (`homemade`)."""
    role, kind = match.role, match.kind
    staged = role in _INFRA_ROLES and "staged" in match.traits
    if staged or (role == "transient" and kind != "runner" and _is_local(match.index, traits)):
        role, kind = "homemade", "unknown"
    if role in ("plain", "certain", "likely", "symptom", "vague", "homemade") and "warning" in match.traits:
        role = "warned"
    return replace(match, role=role, kind=kind)


def _without_tolerated(matches: list[LineMatch]) -> list[LineMatch]:
    """Downgrade the fatal errors that the step got past: much other output follows them, and then another error."""
    output, fails_later, is_past = 0, False, False
    weighed = []
    for match in reversed(matches):
        is_error = match.role in ("certain", "likely", "symptom", *_INFRA_ROLES) or (
            match.role == "vague" and "declared" in match.traits and "summary" not in match.traits
        )
        if is_error and "warning" not in match.traits:
            is_past = is_past or (fails_later and output > FAR)
            output, fails_later = 0, fails_later or "summary" not in match.traits
        elif match.role in ("plain", "warned") or match.kind in ("advice", "passed"):
            output += 1
        tolerated = is_past and match.role in ("certain", "likely") and match.kind in _FATAL_KINDS
        weighed.append(replace(match, role="warned") if tolerated else match)
    return weighed[::-1]
