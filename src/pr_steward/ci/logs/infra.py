"""Decides whether the signs of infrastructure trouble in a step explain its failure."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pr_steward.ci.logs.fingerprint import portable
from pr_steward.ci.logs.line_matches import FAR, NEAR, SAME_MESSAGE, LineMatch, firm, with_role, with_trait

_LAST_FAULTS = 20
_NEVER_CONSEQUENCES = ("test", "lint", "types")
_WORD = re.compile(r"[a-z]{3,}")
_COMMON_WORDS = re.compile(
    r"error|fatal|fail(?:ed)?|such|file|directory|found|find|not|can(?:not)?|could|module|named|import|package|line"
    r"|command|the|for|from|open|load|name|invalid|src|lib|bin|usr|com|org|net|github|https?|home|runner|work|temp|tmp"
)


def explaining_fault(matches: Sequence[LineMatch], unrecovered: Sequence[LineMatch]) -> LineMatch | None:
    faults = _outages(matches, unrecovered) or _behind_absence(matches, unrecovered) or _transient(matches, unrecovered)
    return clearest(faults) if faults else None


def _outages(matches: Sequence[LineMatch], unrecovered: Sequence[LineMatch]) -> list[LineMatch]:
    """Return the outages that explain the failure.

    A full disk can break a compiler, but it does not explain a failed assertion or errors that begin much later.
    """
    outages = firm(with_role(unrecovered, "outage"))
    proof = with_role(matches, "certain", "bland")
    if not outages or any(match.kind in _NEVER_CONSEQUENCES for match in proof):
        return []
    if proof and proof[0].index > outages[-1].index + FAR:
        return []
    return _inside_failing_test(outages, matches) if with_role(matches, "heading") else outages


def _behind_absence(matches: Sequence[LineMatch], unrecovered: Sequence[LineMatch]) -> list[LineMatch]:
    """Return a failed download if the script went on, and its first error is that the downloaded thing is missing."""
    faults = firm(with_role(unrecovered, "transient"))
    errors = with_role(matches, "certain", "bland", "likely")
    if not faults or not errors or "absent" not in errors[0].traits or errors[0].index < faults[0].index:
        return []
    around = range(faults[0].index - 2 * SAME_MESSAGE, min(faults[0].index + SAME_MESSAGE, errors[0].index))
    fetched = {word for match in matches if match.index in around and match.kind != "trace" for word in _words(match)}
    return faults if fetched & _words(errors[0]) else []


def _words(match: LineMatch) -> set[str]:
    return {word for word in _WORD.findall(portable(match.text).lower()) if not _COMMON_WORDS.fullmatch(word)}


def _transient(matches: Sequence[LineMatch], unrecovered: Sequence[LineMatch]) -> list[LineMatch]:
    # A compiler's own assertion follows the line that says that it crashed.
    messages_of_crashes = {match.index + 1 for match in with_role(matches, "lost")}
    if any(match.index not in messages_of_crashes for match in with_role(matches, "certain", "bland")):
        return []
    faults = with_role(unrecovered, "transient", "outage")
    if with_role(matches, "heading"):
        # A test may provoke a network error on purpose, or cause one. Only a failed fetch is outside its control.
        return _inside_failing_test(with_trait(with_trait(firm(faults), "fetch"), "remote"), matches)
    if lost := with_role(matches, "lost"):
        return lost
    return faults if any(_ended_the_step(fault, unrecovered) for fault in faults[-_LAST_FAULTS:]) else []


def _inside_failing_test(faults: Sequence[LineMatch], matches: Sequence[LineMatch]) -> list[LineMatch]:
    """Return the faults within the failing tests, or none if another test failed with an error of its own."""
    headings = with_role(matches, "heading")
    inside = [fault for fault in faults if fault.index >= headings[0].index - SAME_MESSAGE]
    if not inside:
        return []
    own = [match for match in with_role(matches, "likely") if not match.traits & {"fetch", "recap"}]
    first, last = inside[0].index, inside[-1].index
    apart = any(
        match.index < heading.index < first or last < heading.index < match.index
        for match in own[:1] + own[-1:]
        for heading in headings
    )
    return [] if apart else inside


def _ended_the_step(fault: LineMatch, matches: Sequence[LineMatch]) -> bool:
    later = _past_wrappers([match for match in matches if match.index >= fault.index])
    errors = with_role(later, "likely", "vague", "symptom", "homemade")
    output = len(with_role(later, "plain"))
    aftermath = [match for match in errors if match.role == "symptom" or "fetch" in match.traits]
    if aftermath and any(_is_new_error(match, aftermath[-1]) for match in errors):
        return False
    if "warning" in fault.traits:
        return bool(aftermath) if errors else output <= SAME_MESSAGE
    if aftermath or "marked" in fault.traits:
        return True
    own = with_role(errors, "likely")
    if any(match.index > fault.index + SAME_MESSAGE or _is_new_error(match, fault) for match in own):
        return False
    return output <= (FAR if "error" in fault.traits else NEAR)


def _past_wrappers(from_fault: Sequence[LineMatch]) -> list[LineMatch]:
    """Return the lines after a fault, without the errors right after it that only say that a command failed."""
    later, said = [], 0
    for above, match in pairwise(from_fault):
        said += match.role not in ("noise", "closing") and above.kind != "trace"
        if said > SAME_MESSAGE or match.role != "likely" or "summary" not in match.traits:
            later.append(match)
    return later


def _is_new_error(match: LineMatch, fetch: LineMatch) -> bool:
    """Whether the error is independent of the failed download, and not a wrapper of it or a file that it lacks."""
    reach = SAME_MESSAGE if match.kind == "runtime" else 0
    return match.role == "likely" and match.index > fetch.index + reach and "absent" not in match.traits


def clearest(faults: Sequence[LineMatch]) -> LineMatch:
    """Choose the line to show: the last exception of a traceback, or else the first error."""
    errors = firm(faults)
    if not errors:
        return faults[-1]
    specific = [match for match in errors if "summary" not in match.traits] or errors
    return (
        with_trait(specific, "marked")
        or with_trait(specific, "raised")[-1:]
        or with_trait(specific, "error")
        or specific
    )[0]
