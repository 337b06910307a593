"""Weighs the clues of a step: which class, and which line."""

from collections.abc import Sequence

from msgspec import Struct

from pr_steward.domain.findings import Category
from pr_steward.logs.clues import NEAR, SAME_MESSAGE, Clue, firm, with_role, with_trait
from pr_steward.logs.faults import explaining_fault

_BEFORE_TESTS_RUN = ("compile", "types", "lint", "lockfile")


class Verdict(Struct, frozen=True):
    """`heading` is the line that names the failing test. A `generic` line could close any failure."""

    category: Category
    kind: str
    index: int
    heading: int | None = None
    generic: bool = False


def weigh(clues: Sequence[Clue]) -> Verdict | None:
    if users := with_role(clues, "user-real"):
        return Verdict("real", users[0].kind, users[0].index)
    if users := with_role(clues, "user-infra"):
        return Verdict("infra", users[0].kind, users[0].index)
    recovery = max((clue.index for clue in with_trait(clues, "success")), default=-1)
    unrecovered = [clue for clue in clues if clue.index > recovery]
    if fault := explaining_fault(clues, unrecovered):
        return Verdict("infra", fault.kind, fault.index)
    return (
        _failing_test(clues)
        or _own_failure(clues, unrecovered)
        or _fatal_warning(clues)
        or _best_guess(unrecovered)
        or _last_words(unrecovered or clues)
    )


def _failing_test(clues: Sequence[Clue]) -> Verdict | None:
    headings = with_role(clues, "heading")
    proof = with_role(clues, "certain", "bland")
    kind = proof[0].kind if proof else None
    if kind in _BEFORE_TESTS_RUN or not (headings or kind == "test"):
        return None
    first = headings[0].index if headings else proof[0].index
    detail = _first_detail(clues, first)
    if detail is None:
        return Verdict("real", "test", first, first)
    # Most runners name a test before its error; some name it after.
    heading = next(
        (clue.index for clue in reversed(headings) if clue.index < detail.index), first if headings else None
    )
    shown = heading if detail.role == "bland" and heading is not None else detail.index
    return Verdict("real", "test", shown, heading)


def _first_detail(clues: Sequence[Clue], first_heading: int) -> Clue | None:
    """The first failing test's error, or an assertion that closely follows it."""
    errors = firm(with_role(clues, "certain", "bland", "likely", "transient", "homemade"))
    details = [clue for clue in errors if clue.index >= first_heading or clue.kind == "test"]
    if not details:
        return None
    if details[0].role in ("certain", "bland"):
        return details[0]
    close = [clue for clue in details if clue.index <= details[0].index + SAME_MESSAGE]
    near = [clue for clue in details if clue.index <= details[0].index + NEAR and "recap" not in clue.traits]
    reported = [clue for clue in near if clue.kind == "test"]
    return (with_role(close, "certain") or with_role(reported, "certain") or reported or details)[0]


def _own_failure(clues: Sequence[Clue], unrecovered: Sequence[Clue]) -> Verdict | None:
    symptoms = sorted(with_role(unrecovered, "symptom"), key=lambda clue: clue.rank)
    found = (
        with_role(unrecovered, "certain")
        or with_role(clues, "certain")
        or _innermost(with_role(unrecovered, "likely"))
        or [clue for clue in symptoms if clue.kind != "unknown"]
    )
    return Verdict("real", found[0].kind, found[0].index) if found else None


def _innermost(clues: list[Clue]) -> list[Clue]:
    return with_trait(clues, "raised")[-1:] or clues


def _fatal_warning(clues: Sequence[Clue]) -> Verdict | None:
    located = with_trait(with_role(clues, "warned"), "located")
    return Verdict("real", "lint", located[0].index) if located and with_trait(clues, "strict") else None


def _best_guess(clues: Sequence[Clue]) -> Verdict | None:
    """No signature decides. Of the last lines that sound like errors, take the first that tells the most."""
    vague = with_role(clues, "vague", "symptom", "homemade")
    if not vague:
        return None
    recent = [clue for clue in vague if clue.index >= vague[-1].index - NEAR]
    return Verdict("unknown", "unknown", max(recent, key=_tells).index)


def _tells(clue: Clue) -> int:
    points = {"marked": 3, "located": 2, "error": 1, "summary": -4}
    gives_reason = clue.rank > 0
    return 2 * gives_reason + sum(points.get(trait, 0) for trait in clue.traits)


def _last_words(clues: Sequence[Clue]) -> Verdict | None:
    closing = with_role(clues, "closing")
    stopped = [clue for clue in closing if clue.kind == "stopped"]
    said = with_role(clues, "plain", "warned")
    if not stopped and (located := with_trait(said[-NEAR:], "located")):
        return Verdict("unknown", "unknown", located[0].index)
    last = stopped[:1] or said[-1:] or closing[:1]
    return Verdict("unknown", "unknown", last[0].index, generic=True) if last else None
