"""Decides whether the signs of infrastructure trouble in a step explain its failure."""

import re
from collections.abc import Sequence

from pr_steward.logs.clues import FAR, NEAR, SAME_MESSAGE, Clue, firm, with_role, with_trait
from pr_steward.logs.identity import portable

_LAST_FAULTS = 20
_NEVER_CONSEQUENCES = ("test", "lint", "types")
_WORD = re.compile(r"[a-z]{3,}")
_COMMON_WORDS = re.compile(
    r"error|fatal|fail(?:ed)?|such|file|directory|found|find|not|can(?:not)?|could|module|named|import|package|line"
    r"|command|the|for|from|open|load|name|invalid|src|lib|bin|usr|com|org|net|github|https?|home|runner|work|temp|tmp"
)


def explaining_fault(clues: Sequence[Clue], unrecovered: Sequence[Clue]) -> Clue | None:
    faults = _outages(clues, unrecovered) or _behind_absence(clues, unrecovered) or _transient(clues, unrecovered)
    return _clearest(faults) if faults else None


def _outages(clues: Sequence[Clue], unrecovered: Sequence[Clue]) -> list[Clue]:
    """A full disk breaks a compiler, but it does not make an assertion fail, nor anything long afterwards."""
    outages = firm(with_role(unrecovered, "outage"))
    proof = with_role(clues, "certain", "bland")
    if not outages or any(clue.kind in _NEVER_CONSEQUENCES or clue.index > outages[-1].index + FAR for clue in proof):
        return []
    return _inside_failing_test(outages, clues) if with_role(clues, "heading") else outages


def _behind_absence(clues: Sequence[Clue], unrecovered: Sequence[Clue]) -> list[Clue]:
    """A script carried on after a fetch had failed, and its first error misses the very thing that was fetched."""
    faults = firm(with_role(unrecovered, "transient"))
    errors = with_role(clues, "certain", "bland", "likely")
    if not faults or not errors or "absent" not in errors[0].traits or errors[0].index < faults[0].index:
        return []
    around = range(faults[0].index - 2 * SAME_MESSAGE, min(faults[0].index + SAME_MESSAGE, errors[0].index))
    fetched = {word for clue in clues if clue.index in around and clue.kind != "trace" for word in _words(clue)}
    return faults if fetched & _words(errors[0]) else []


def _words(clue: Clue) -> set[str]:
    return {word for word in _WORD.findall(portable(clue.text).lower()) if not _COMMON_WORDS.fullmatch(word)}


def _transient(clues: Sequence[Clue], unrecovered: Sequence[Clue]) -> list[Clue]:
    if with_role(clues, "certain", "bland"):
        return []
    faults = with_role(unrecovered, "transient", "outage")
    if with_role(clues, "heading"):
        # A test may provoke a network error on purpose, or cause one. Only a failed fetch is outside its control.
        return _inside_failing_test(with_trait(with_trait(firm(faults), "fetch"), "remote"), clues)
    if lost := with_role(clues, "lost"):
        return lost
    return faults if any(_ended_the_step(fault, unrecovered) for fault in faults[-_LAST_FAULTS:]) else []


def _inside_failing_test(faults: Sequence[Clue], clues: Sequence[Clue]) -> list[Clue]:
    """None, if another test failed with an error of its own."""
    headings = with_role(clues, "heading")
    inside = [fault for fault in faults if fault.index >= headings[0].index - SAME_MESSAGE]
    if not inside:
        return []
    own = [clue for clue in with_role(clues, "likely") if not clue.traits & {"fetch", "recap"}]
    first, last = inside[0].index, inside[-1].index
    apart = any(
        clue.index < heading.index < first or last < heading.index < clue.index
        for clue in own[:1] + own[-1:]
        for heading in headings
    )
    return [] if apart else inside


def _ended_the_step(fault: Clue, clues: Sequence[Clue]) -> bool:
    later = [clue for clue in clues if clue.index > fault.index]
    errors = with_role(later, "likely", "vague", "symptom", "homemade")
    output = len(with_role(later, "plain"))
    aftermath = [clue for clue in errors if clue.role == "symptom" or "fetch" in clue.traits]
    if aftermath and any(_is_new_error(clue, aftermath[-1]) for clue in errors):
        return False
    if "warning" in fault.traits:
        return bool(aftermath) if errors else output <= SAME_MESSAGE
    if aftermath or "marked" in fault.traits:
        return True
    own = with_role(errors, "likely")
    if any(clue.index > fault.index + SAME_MESSAGE or _is_new_error(clue, fault) for clue in own):
        return False
    return output <= (FAR if "error" in fault.traits else NEAR)


def _is_new_error(clue: Clue, fetch: Clue) -> bool:
    """An exception right after a failed fetch may only wrap it, and a missing file may be what was not fetched."""
    reach = SAME_MESSAGE if clue.kind == "runtime" else 0
    return clue.role == "likely" and clue.index > fetch.index + reach and "absent" not in clue.traits


def _clearest(faults: Sequence[Clue]) -> Clue:
    """A traceback ends with its point; other output starts with it."""
    errors = firm(faults)
    if not errors:
        return faults[-1]
    specific = [clue for clue in errors if "summary" not in clue.traits] or errors
    return (
        with_trait(specific, "marked")
        or with_trait(specific, "raised")[-1:]
        or with_trait(specific, "error")
        or specific
    )[0]
