"""What each line of a step says, taken alone."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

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

# Distances between lines.
SAME_MESSAGE = 3
NEAR = 15
FAR = 40


class Clue(Struct, frozen=True):
    """`rank` is the signature's place in the catalog, or 0. `traits` are the names in traits.yml that fit the line."""

    index: int
    text: str
    role: str
    kind: str
    rank: int
    traits: frozenset[str]


def with_role(clues: Sequence[Clue], *roles: str) -> list[Clue]:
    return [clue for clue in clues if clue.role in roles]


def with_trait(clues: Sequence[Clue], trait: str) -> list[Clue]:
    return [clue for clue in clues if trait in clue.traits]


def firm(clues: Sequence[Clue]) -> list[Clue]:
    return [clue for clue in clues if "warning" not in clue.traits]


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
        clue = Clue(
            index, text, "vague" if "error" in traits[index] else "plain", "unknown", 0, frozenset(traits[index])
        )
        if found := matched.get(index):
            clue = replace(clue, role=found.role, kind=found.kind, rank=ranks[id(found)])
        clues.append(_by_user(clue, extra) or _in_context(clue))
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
        elif "fatal" in traits[index]:
            traits[index].discard("warning")
    return traits


def _by_user(clue: Clue, extra: Sequence[Signature]) -> Clue | None:
    if clue.kind in ("passed", "source"):
        return None
    signature = next((each for each in extra if each.regex.search(clue.text)), None)
    return replace(clue, role=f"user-{signature.category}", kind=signature.kind) if signature else None


def _in_context(clue: Clue) -> Clue:
    """The rest of a line can take back what a signature says. A `homemade` fault lies within the job."""
    role, kind = clue.role, clue.kind
    staged = role in _INFRA_ROLES and "staged" in clue.traits
    if staged or (role == "transient" and kind != "runner" and "local" in clue.traits):
        role, kind = "homemade", "unknown"
    if role in ("plain", "certain", "likely", "symptom", "vague", "homemade") and "warning" in clue.traits:
        role = "warned"
    return replace(clue, role=role, kind=kind)
