"""Weighs the clues of a step: which class, and which line."""

from collections.abc import Sequence

from msgspec import Struct

from pr_steward.domain.findings import Category
from pr_steward.logs.clues import Clue

# How many lines of other output may follow a fault before it no longer explains the end of the step.
_REACH_OF_WARNING = 3
_REACH_OF_REMARK = 15
_REACH_OF_HEADING = 40


class Verdict(Struct, frozen=True):
    """`heading` is the line that names the failing test. A `generic` line could close any failure."""

    category: Category
    kind: str
    index: int
    heading: int | None = None
    generic: bool = False


def weigh(clues: Sequence[Clue]) -> Verdict | None:
    if users := _with(clues, "user-real"):
        return Verdict("real", users[0].kind, users[0].index)
    if users := _with(clues, "user-infra"):
        return Verdict("infra", users[0].kind, users[0].index)
    recovery = max((clue.index for clue in clues if "success" in clue.traits), default=-1)
    unrecovered = [clue for clue in clues if clue.index > recovery or clue.role == "lost"]
    if faults := _faults(clues, unrecovered):
        fault = _clearest(faults)
        return Verdict("infra", fault.kind, fault.index)
    return _failing_test(clues) or _own_failure(clues, unrecovered) or _best_guess(clues, unrecovered)


def _with(clues: Sequence[Clue], *roles: str) -> list[Clue]:
    return [clue for clue in clues if clue.role in roles]


def _firm(clues: Sequence[Clue]) -> list[Clue]:
    return [clue for clue in clues if "warning" not in clue.traits]


def _faults(clues: Sequence[Clue], unrecovered: Sequence[Clue]) -> list[Clue]:
    """The signs of infrastructure trouble that explain the failure."""
    proof = _with(clues, "certain", "bland")
    outages = _firm(_with(unrecovered, "outage"))
    if outages and not any(
        clue.kind in ("test", "lint", "types") or clue.index > outages[-1].index + _REACH_OF_HEADING for clue in proof
    ):
        return outages
    if proof:
        return []
    faults = _with(unrecovered, "transient", "outage")
    if _with(clues, "heading"):
        # A test may provoke a network error on purpose, or cause one. Only a failed fetch is outside its control.
        fetches = [clue for clue in _firm(faults) if "fetch" in clue.traits]
        return [] if any(clue.kind == "test" for clue in _with(clues, "likely")) and not fetches else fetches
    return _with(clues, "lost") or (faults if any(_explains(each, unrecovered) for each in faults[-20:]) else [])


def _explains(fault: Clue, clues: Sequence[Clue]) -> bool:
    later = [clue for clue in clues if clue.index > fault.index]
    errors = _with(later, "likely", "vague", "symptom")
    follows = any(clue.role == "symptom" or "fetch" in clue.traits for clue in errors)
    if "warning" in fault.traits:
        return follows if errors else len(_with(later, "plain")) <= _REACH_OF_WARNING
    if follows or "marked" in fault.traits:
        return True
    if any(clue.role == "likely" and clue.index > fault.index + _REACH_OF_WARNING for clue in errors):
        return False
    return "error" in fault.traits or len(_with(later, "plain")) <= _REACH_OF_REMARK


def _clearest(faults: Sequence[Clue]) -> Clue:
    """A traceback ends with its point; other output starts with it."""
    firm = _firm(faults)
    if not firm:
        return faults[-1]
    specific = [clue for clue in firm if "summary" not in clue.traits] or firm
    raised = [clue for clue in specific if "raised" in clue.traits]
    marked = [clue for clue in specific if "marked" in clue.traits]
    return marked[0] if marked else raised[-1] if raised else specific[0]


def _failing_test(clues: Sequence[Clue]) -> Verdict | None:
    headings = _with(clues, "heading")
    proof = _with(clues, "certain", "bland")
    if not headings and not (proof and proof[0].kind == "test"):
        return None
    if proof and proof[0].kind in ("compile", "types", "lint", "lockfile"):
        return None
    first = headings[0].index if headings else 0
    details = _with(clues, "certain", "bland", "likely", "transient")
    details = [clue for clue in _firm(details) if clue.index > first or clue.kind == "test"]
    detail = next(iter(details), None)
    if detail and detail.role not in ("certain", "bland"):
        detail = next((clue for clue in proof if 0 < clue.index - detail.index <= _REACH_OF_WARNING), detail)
    if detail is None:
        return Verdict("real", "test", first, first)
    heading = _heading_of(detail, headings)
    shown = heading if detail.role == "bland" and heading is not None else detail.index
    return Verdict("real", "test", shown, heading)


def _heading_of(detail: Clue, headings: Sequence[Clue]) -> int | None:
    """Most runners name a test before its error; some name it after."""
    before = [clue.index for clue in headings if clue.index < detail.index]
    return before[-1] if before else headings[0].index if headings else None


def _own_failure(clues: Sequence[Clue], unrecovered: Sequence[Clue]) -> Verdict | None:
    found = (
        _with(unrecovered, "certain", "bland")
        or _with(clues, "certain", "bland")
        or _innermost(_with(unrecovered, "likely"))
        or sorted(_with(unrecovered, "symptom"), key=lambda clue: clue.rank)
        or _innermost(_with(clues, "likely"))
    )
    if not found:
        return None
    clue = found[0]
    unsure = clue.role == "symptom" and clue.kind == "unknown"
    return Verdict("unknown" if unsure else "real", clue.kind, clue.index)


def _innermost(clues: list[Clue]) -> list[Clue]:
    return [clue for clue in clues if "raised" in clue.traits][-1:] or clues


def _best_guess(clues: Sequence[Clue], unrecovered: Sequence[Clue]) -> Verdict | None:
    """No signature decides: a line that sounds like an error, or else the last thing that the step said."""
    vague = _with(unrecovered, "vague") or _with(clues, "vague")
    recent = [clue for clue in vague if clue.index >= vague[-1].index - _REACH_OF_REMARK]
    if (
        found := [clue for clue in recent if "marked" in clue.traits]
        or [each for each in recent if "error" in each.traits]
        or recent
    ):
        return Verdict("unknown", "unknown", found[0].index)
    if warned := [clue for clue in _with(unrecovered, "warned") if clue.kind != "unknown"]:
        return Verdict("unknown", warned[0].kind, warned[0].index)
    closing = _with(clues, "closing")
    stopped = [clue for clue in closing if clue.kind == "stopped"]
    last = stopped[:1] or _with(unrecovered, "plain", "warned")[-1:] or closing[:1]
    return Verdict("unknown", "unknown", last[0].index, generic=True) if last else None
