"""What each line of a step says, taken alone."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from pr_steward.domain.signatures import Signature
from pr_steward.logs.catalog import Haystack, expressions
from pr_steward.logs.lines import Line
from pr_steward.logs.passing import incidental

# Where several signatures match one line, the first of these roles wins.
_PRECEDENCE = (
    "noise",
    "closing",
    "heading",
    "certain",
    "bland",
    "outage",
    "lost",
    "transient",
    "symptom",
    "likely",
    "vague",
)
_INFRA_ROLES = ("outage", "lost", "transient")


class Clue(Struct, frozen=True):
    """`rank` is the signature's place in the catalog. `traits` are the names in traits.yml that fit the line."""

    index: int
    role: str
    kind: str
    rank: int = 0
    traits: frozenset[str] = frozenset()


def find_clues(lines: Sequence[Line], extra: Sequence[Signature]) -> list[Clue]:
    """In the order of the lines, at most one for each."""
    texts = [line.text.lstrip() for line in lines]
    skipped = incidental(texts) - {index for index, line in enumerate(lines) if line.level == "error"}
    skipped |= {index for index, line in enumerate(lines) if line.level == "command"}
    haystack = Haystack("" if index in skipped else text for index, text in enumerate(texts))
    catalog = [each for file in ("noise", "real", "infra") for each in expressions(file)]
    catalog.sort(key=lambda each: _PRECEDENCE.index(each.role))
    ranks = {id(each): rank for rank, each in enumerate(catalog)}
    matched = haystack.search(catalog)
    traits = _traits(haystack, lines)
    clues = []
    for index, text in enumerate(texts):
        if index in skipped:
            continue
        own, found = frozenset(traits[index]), matched.get(index)
        clue = Clue(index, found.role, found.kind, ranks[id(found)], own) if found else _unmatched(index, own)
        clues.append(_by_user(clue, text, extra) or _in_context(clue))
    return clues


def _traits(haystack: Haystack, lines: Sequence[Line]) -> dict[int, set[str]]:
    traits: dict[int, set[str]] = defaultdict(set)
    listed = expressions("traits")
    for name in {each.kind for each in listed}:
        for index in haystack.search(each for each in listed if each.kind == name):
            traits[index].add(name)
    for index, line in enumerate(lines):
        if line.level == "error":
            traits[index] = traits[index] - {"warning"} | {"marked", "error"}
        elif line.level in ("warning", "notice"):
            traits[index].add("warning")
    return traits


def _unmatched(index: int, traits: frozenset[str]) -> Clue:
    return Clue(index, "vague" if "error" in traits else "plain", "unknown", len(_PRECEDENCE) * 1000, traits)


def _by_user(clue: Clue, text: str, extra: Sequence[Signature]) -> Clue | None:
    if clue.kind in ("passed", "source"):
        return None
    signature = next((each for each in extra if each.regex.search(text)), None)
    return signature and Clue(clue.index, f"user-{signature.category}", signature.kind)


def _in_context(clue: Clue) -> Clue:
    """The rest of a line can take back what a signature says."""
    role, kind = clue.role, clue.kind
    if role in _INFRA_ROLES and "staged" in clue.traits:
        role, kind = "likely", "runtime"
    elif role == "transient" and "local" in clue.traits:
        role, kind = "vague", "unknown"
    if role in ("certain", "likely", "symptom", "vague") and "warning" in clue.traits:
        role = "warned"
    return Clue(clue.index, role, kind, clue.rank, clue.traits)
