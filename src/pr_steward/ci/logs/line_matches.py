"""Matches each line of a step against the signatures."""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.logs.catalog import Catalog, expressions
from pr_steward.ci.logs.noise import incidental
from pr_steward.ci.logs.reading.lines import Line
from pr_steward.domain.findings import Category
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
_NO_TRAITS: frozenset[str] = frozenset()
_PLAIN, _VAGUE = ("plain", "unknown", 0), ("vague", "unknown", 0)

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


class LogClass(Struct, frozen=True):
    """The class, and the index of the cause line.

    `heading` is the line that names the failing test. A `generic` cause could end any failure.
    """

    category: Category
    kind: str
    index: int
    heading: int | None = None
    generic: bool = False


def with_role(matches: Sequence[LineMatch], *roles: str) -> list[LineMatch]:
    return [match for match in matches if match.role in roles]


def with_trait(matches: Sequence[LineMatch], trait: str) -> list[LineMatch]:
    return [match for match in matches if trait in match.traits]


def firm(matches: Sequence[LineMatch]) -> list[LineMatch]:
    """Return the matches that are not warnings."""
    return [match for match in matches if "warning" not in match.traits]


@cache
def _catalog() -> Catalog:
    listed = [each for file in ("noise", "real", "infra") for each in expressions(file)]
    listed.sort(key=lambda each: _PRECEDENCE.index(each.role))
    return Catalog([*listed, *expressions("traits")])


def match_lines(lines: Sequence[Line], extra: Sequence[Signature]) -> list[LineMatch]:
    """Return one match for each relevant line, in order."""
    texts = [line.text.lstrip() for line in lines]
    levels = {index: line.level for index, line in enumerate(lines) if line.level}
    skipped = incidental(texts) - {index for index, level in levels.items() if level == "error"}
    skipped |= {index for index, level in levels.items() if level == "command"}
    relevant = [index for index in range(len(texts)) if index not in skipped]
    roles, traits_of = _signatures({texts[index] for index in relevant})
    traits = _traits({index: traits_of[texts[index]] for index in relevant if texts[index] in traits_of}, levels)
    # In reverse, so that the first signature that fits a line is the one that stays.
    users = {index: signature for signature in reversed(extra) for index in signature.regex.matching(texts)}
    matches = []
    for index in relevant:
        text, own = texts[index], traits.get(index, _NO_TRAITS)
        role, kind, rank = roles.get(text) or (_VAGUE if "error" in own else _PLAIN)
        if (role != "certain" or kind == "test") and "declared" in own and "arrow" in traits.get(index + 1, _NO_TRAITS):
            role, kind = "certain", "lint"
        match = LineMatch(index, text, role, kind, rank, own)
        if index in users or role in _INFRA_ROLES or "warning" in own:
            match = _by_user(match, users.get(index)) or _in_context(match, traits)
        matches.append(match)
    return _without_tolerated(matches)


def _signatures(texts: set[str]) -> tuple[dict[str, tuple[str, str, int]], dict[str, frozenset[str]]]:
    """Return the role, kind and rank of each line's first signature, and each line's traits."""
    catalog = _catalog()
    roles, traits = {}, {}
    for text, ranks in catalog.search(list(texts)).items():
        role, traits[text] = _meaning(tuple(ranks))
        if role:
            roles[text] = role
    return roles, traits


@lru_cache(maxsize=4096)
def _meaning(ranks: tuple[int, ...]) -> tuple[tuple[str, str, int] | None, frozenset[str]]:
    listed = _catalog().expressions
    first = listed[min(ranks)]
    traits = frozenset(listed[rank].kind for rank in ranks if listed[rank].role == "trait")
    return None if first.role == "trait" else (first.role, first.kind, min(ranks) + 1), traits


def _traits(traits: dict[int, frozenset[str]], levels: dict[int, str]) -> dict[int, frozenset[str]]:
    """Correct the lines' traits by the runner's markers, and by the line above."""
    for index, own in list(traits.items()):
        if "fatal" in own:
            traits[index] -= {"warning"}
        if "explained" in own and "explained" not in traits.get(index + 1, _NO_TRAITS):
            traits[index + 1] = traits.get(index + 1, _NO_TRAITS) | {"declared", "error"}
    for index, level in levels.items():
        own = traits.get(index, _NO_TRAITS)
        if level == "error":
            traits[index] = own - {"warning"} | {"marked", "declared", "error"}
        elif level in ("warning", "notice"):
            traits[index] = own | {"warning"}
    return traits


def _by_user(match: LineMatch, signature: Signature | None) -> LineMatch | None:
    if signature is None or match.kind in ("passed", "source"):
        return None
    return replace(match, role=f"user-{signature.category}", kind=signature.kind)


def _is_local(index: int, traits: dict[int, frozenset[str]]) -> bool:
    """Whether the other end of a fault is the job's own. If the line does not say, the rest of its message may.

    Public services seldom refuse a connection, so a refusal is local unless the message points outside.
    """
    own = traits.get(index, _NO_TRAITS)
    if own & {"local", "remote"}:
        return "local" in own
    nearby = range(index - SAME_MESSAGE, index + SAME_MESSAGE + 1)
    message = {trait for near in nearby for trait in traits.get(near, ())}
    return "refused" in own and ("local" in message or not message & {"remote", "fetch"})


def _in_context(match: LineMatch, traits: dict[int, frozenset[str]]) -> LineMatch:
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
        if match.role == "plain":
            output += 1
            weighed.append(match)
            continue
        is_error = match.role in ("certain", "likely", "symptom", *_INFRA_ROLES) or (
            match.role == "vague" and "declared" in match.traits and "summary" not in match.traits
        )
        if is_error and "warning" not in match.traits:
            is_past = is_past or (fails_later and output > FAR)
            output, fails_later = 0, fails_later or "summary" not in match.traits
        elif match.role == "warned" or match.kind in ("advice", "passed"):
            output += 1
        tolerated = is_past and match.role in ("certain", "likely") and match.kind in _FATAL_KINDS
        weighed.append(replace(match, role="warned") if tolerated else match)
    return weighed[::-1]
