"""Tells whether a step failed for want of a secret, in a job that was given none."""

import re
from collections.abc import Sequence

from pr_steward.domain.findings import Finding

_WORD_STARTS = r"(?-i:(?<![a-z])|(?=[A-Z]))"
_SECRET = r"(?:token|secret|password|passphrase|credentials?|(?:api|access|private|ssh|license)[ _-]?key)"
_EMPTY_INPUT = re.compile(rf" *([\w-]{{0,60}}(?:{_SECRET}|_key|_pat)[\w-]{{0,40}}):", re.IGNORECASE)
_ABSENT = (
    r"(?:required|missing|empty|not (?:been )?(?:set|supplied|provided|found|defined)|unset|must be (?:set|provided))"
)
_SAYS_SO = re.compile(
    rf"{_WORD_STARTS}{_SECRET}\b.{{0,60}}\b{_ABSENT}"
    rf"|\b(?:{_ABSENT}|no|set the|could not load|unable to locate)\b.{{0,40}}{_WORD_STARTS}{_SECRET}\b"
    r"|resource not accessible by integration|input required and not supplied",
    re.IGNORECASE,
)
_ABOUT_CODE = re.compile(r"\b(?:Attribute|Type|Name|Import|ModuleNotFound|Reference|Syntax)Error\b|notarget")
_REFUSED = re.compile(r"\bE?40[13]\b|unauthori[sz]ed|authenticat|bad credentials|ENEEDAUTH|forbidden", re.IGNORECASE)


def lacks_a_secret(finding: Finding, echo: Sequence[str]) -> bool:
    """`echo` has the step's inputs and variables. A secret that the job may not read shows there as empty."""
    if finding.category == "infra" or finding.deterministic or finding.needs_a_person:
        return False
    empty = [found[1] for found in map(_EMPTY_INPUT.fullmatch, echo) if found]

    def names_an_empty_one(error: str) -> bool:
        return any(name in error for name in empty)

    if finding.has_tests:
        # A test may well be about tokens, so only the variable's own name counts.
        return all(names_an_empty_one(failure.message) for failure in finding.failures)
    cause = finding.cause
    says_so = _SAYS_SO.search(cause) and not _ABOUT_CODE.search(cause)
    return bool(names_an_empty_one(cause) or says_so or (empty and _REFUSED.search(cause)))
