"""Reads the output of a compiler, a type checker or a linter as a set of diagnostics."""

import re
from collections import Counter
from collections.abc import Sequence

from pr_steward.ci.logs.excerpt import clipped
from pr_steward.ci.logs.fingerprint import fingerprint, named_paths, portable
from pr_steward.ci.logs.line_matches import LineMatch, firm, with_role, with_trait
from pr_steward.ci.logs.reading.step_text import StepText
from pr_steward.domain.effects import digest
from pr_steward.domain.findings import FailedTest, FailedTests

KINDS = ("compile", "types", "lint", "lockfile", "coverage", "audit")
MAX_DIAGNOSTICS = 1000
_MANY = 20
_MAX_MESSAGE = 200
_LOCATION = re.compile(r" *(?:-->|┌─|╭─\[?|,-\[|at) *\S")
_ONLY_A_PATH = re.compile(r"(?:FILE: |Line +|In )?\S{1,300}\.\w{1,8}(?: line \d+:)?")
_LABEL = re.compile(r"\|[ _|-]{0,200}\^{1,200} (\S.{0,200})")
_NUMBER = re.compile(r"\d[\d.]{0,9}")
_STATED = re.compile(
    r"(?:\[ERROR\] )?Found (\d+) errors?\b|✖ \d+ problems? \((\d+) errors?|(\d+) errors?(?: generated\.)?$"
    r"|error: could not compile .{1,200} due to (\d+) previous errors?"
)
_CUT_SHORT = re.compile(
    r"too many errors|errors prevented further checking|only showing the first|exit code 1(?:24|3\d|43)"
)


def diagnostics_among(matches: Sequence[LineMatch]) -> list[LineMatch]:
    """Return the lines that each state one defect, also those of a shape that alone would not decide the class."""
    errors = [match for match in firm(with_role(matches, "certain", "likely")) if match.kind in KINDS]
    marked = with_trait(with_trait(with_role(matches, "vague"), "located"), "declared")
    found = [match for match in (*errors, *marked) if "summary" not in match.traits]
    if with_trait(matches, "strict"):
        found += with_trait(with_role(matches, "warned"), "located")
    return sorted(found, key=lambda match: match.index)


def as_failures(found: Sequence[LineMatch], matches: Sequence[LineMatch], texts: Sequence[str]) -> list[FailedTest]:
    """A diagnostic is its file and its message. Its line moves with every edit, so it only tells repeats apart."""
    places = {match.index: place for place, match in enumerate(matches)} if found else {}
    printed: set[tuple[str, str]] = set()
    repeats: Counter[str] = Counter()
    failures, heading = [], ""
    previous = 0
    for match in found[:MAX_DIAGNOSTICS]:
        place, text = places[match.index], texts[match.index].strip()
        above = (each for each in reversed(matches[previous:place]) if _ONLY_A_PATH.fullmatch(each.text))
        heading = next((texts[each.index].strip() for each in above), heading)
        below = next((each for each in matches[place + 1 : place + 3] if _LOCATION.match(each.text)), None)
        has_a_file = "located" in match.traits and not match.text[0].isdigit()
        nearby = texts[below.index].strip() if below else heading
        location = "" if has_a_file else nearby
        previous = place
        # Build tools print their errors again at the end, and pytest-cov words its one error in two ways.
        said = "total" if match.kind == "coverage" and "total" in text.lower() else text
        if (said, location) in printed:
            continue
        printed.add((said, location))
        paths = named_paths([text, location])[:1]
        # Coverage differs a little between any two commits.
        message = _NUMBER.sub("", text) if match.kind == "coverage" else text
        labels = [label[1] for each in matches[place + 1 : place + 7] if below and (label := _LABEL.match(each.text))]
        identity = fingerprint(message, *(paths or [portable(location).rpartition("/")[2]]), *labels[:1])
        repeats[identity] += 1
        shown = f"{paths[0]}: {text}" if paths and paths[0] not in portable(text) else text
        ordinal = digest(identity, repeats[identity]) if repeats[identity] > 1 else identity
        failures.append(FailedTest("", clipped(shown, _MAX_MESSAGE), ordinal, paths))
    return failures


def diagnostic_list(matches: Sequence[LineMatch], texts: Sequence[str], step: StepText) -> FailedTests:
    """Return the list, which is complete if all the output was seen and the tool states no more than were found."""
    found = diagnostics_among(matches)
    failures = sorted(as_failures(found, matches, texts), key=lambda each: (each.paths, each.fingerprint))
    closing = [match.text for match in matches if match.role not in ("plain", "noise")]
    stated = [int(number) for text in closing if (count := _STATED.match(text)) for number in count.groups() if number]
    # A linter's lines have no landmark, but if they are many, they may well reach into the part that was left out.
    is_whole = not (step.omits_a_landmark or (step.is_abridged and len(found) >= _MANY))
    complete = is_whole and max(stated, default=0) <= len(found) <= MAX_DIAGNOSTICS
    complete = complete and not any(map(_CUT_SHORT.search, closing))
    return FailedTests(failed=tuple(failures), found=len(failures), others=len(failures), complete=complete)
