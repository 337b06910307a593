"""Chooses a step's class and cause line from its matched lines."""

from collections.abc import Sequence

from pr_steward.ci.logs.infra import explaining_fault
from pr_steward.ci.logs.line_matches import FAR, NEAR, SAME_MESSAGE, LineMatch, LogClass, firm, with_role, with_trait
from pr_steward.ci.logs.own_words import in_its_own_words

_BEFORE_TESTS_RUN = ("compile", "types", "lint", "lockfile")


def weigh(matches: Sequence[LineMatch]) -> LogClass | None:
    if users := with_role(matches, "user-real"):
        return LogClass("real", users[0].kind, users[0].index)
    if users := with_role(matches, "user-infra"):
        return LogClass("infra", users[0].kind, users[0].index)
    recovery = max((match.index for match in with_trait(matches, "success")), default=-1)
    unrecovered = [match for match in matches if match.index > recovery]
    if (person := firm(with_role(unrecovered, "person"))) and not _has_own_defect(matches, person[-1]):
        return LogClass("real", person[0].kind, person[0].index)
    if fault := explaining_fault(matches, unrecovered):
        return LogClass("infra", fault.kind, fault.index)
    return (
        _failing_test(matches)
        or _own_failure(*_without_housekeeping(matches, unrecovered))
        or _fatal_warning(matches)
        or _earlier_outage(matches)
        or in_its_own_words(matches, unrecovered)
    )


def _has_own_defect(matches: Sequence[LineMatch], request: LineMatch) -> bool:
    """Whether the code is at fault too, or the step went on from the request to a person and then met an error."""
    errors = with_role(matches, "heading", "certain", "bland", "likely")
    return any(match.kind in ("test", *_BEFORE_TESTS_RUN) or match.index > request.index for match in errors)


def _failing_test(matches: Sequence[LineMatch]) -> LogClass | None:
    headings = with_role(matches, "heading")
    proof = with_role(matches, "certain", "bland")
    kind = proof[0].kind if proof else None
    if kind in _BEFORE_TESTS_RUN or not (headings or kind == "test"):
        return None
    first = headings[0].index if headings else proof[0].index
    detail = _first_detail(matches, first)
    if detail is None:
        return LogClass("real", "test", first, first)
    # Most runners name a test before its error; some name it after.
    heading = next(
        (match.index for match in reversed(headings) if match.index < detail.index), first if headings else None
    )
    shown = heading if detail.role == "bland" and heading is not None else detail.index
    return LogClass("real", "test", shown, heading, generic=detail.role == "bland" and heading is None)


def _first_detail(matches: Sequence[LineMatch], first_heading: int) -> LineMatch | None:
    """The first failing test's error, or an assertion that closely follows it."""
    errors = firm(with_role(matches, "certain", "bland", "likely", "transient", "homemade"))
    details = [match for match in errors if match.index >= first_heading or match.kind == "test"]
    if not details:
        return None
    if details[0].role in ("certain", "bland"):
        return details[0]
    close = [match for match in details if match.index <= details[0].index + SAME_MESSAGE]
    near = [match for match in details if match.index <= details[0].index + NEAR and "recap" not in match.traits]
    reported = [match for match in near if match.kind == "test"]
    return (with_role(close, "certain") or with_role(reported, "certain") or reported or details)[0]


def _without_housekeeping(*lists: Sequence[LineMatch]) -> tuple[Sequence[LineMatch], ...]:
    """Leave out the trouble with saving results, if another error came before it."""
    chores = with_trait(lists[0], "housekeeping")
    errors = firm(with_role(lists[0], "certain", "likely")) if chores else ()
    if not any(error.index < chores[0].index for error in errors):
        return lists
    return tuple([match for match in matches if "housekeeping" not in match.traits] for matches in lists)


def _own_failure(matches: Sequence[LineMatch], unrecovered: Sequence[LineMatch]) -> LogClass | None:
    symptoms = sorted(with_role(unrecovered, "symptom"), key=lambda match: match.rank)
    found = (
        _in_the_last_list(with_role(unrecovered, "certain"), matches)
        or with_role(matches, "certain")
        or _innermost(with_role(unrecovered, "likely"))
        or [match for match in symptoms if match.kind != "unknown"]
    )
    return LogClass("real", found[0].kind, _start_of_message(found[0], matches).index) if found else None


def _in_the_last_list(errors: list[LineMatch], matches: Sequence[LineMatch]) -> list[LineMatch]:
    """Prefer the errors below a closing heading such as `Issues:`, if the tool got past those before it."""
    start = max((match.index for match in with_trait(matches[-2 * FAR :], "list")), default=-1)
    return [match for match in errors if match.index > start or match.kind not in ("config", "dependency")] or errors


def _innermost(matches: list[LineMatch]) -> list[LineMatch]:
    """Return the exception that ended the program, unless it only says that a command failed."""
    specific = [match for match in matches if "summary" not in match.traits] or matches
    return with_trait(specific, "raised")[-1:] or specific


def _start_of_message(line: LineMatch, matches: Sequence[LineMatch]) -> LineMatch:
    """Return the `error:` line that this one goes on from, if it is the rest of a sentence."""
    if "continues" not in line.traits or line.traits & {"declared", "located"}:
        return line
    above = [match for match in matches if line.index - SAME_MESSAGE <= match.index < line.index]
    return next((match for match in with_trait(above, "declared") if "summary" not in match.traits), line)


def _earlier_outage(matches: Sequence[LineMatch]) -> LogClass | None:
    """Blame a full disk that the step seemed to get past, if nothing else explains the failure."""
    outages = firm(with_role(matches, "outage"))
    return LogClass("infra", outages[0].kind, outages[0].index) if len(outages) > SAME_MESSAGE else None


def _fatal_warning(matches: Sequence[LineMatch]) -> LogClass | None:
    located = with_trait(with_role(matches, "warned"), "located")
    return LogClass("real", "lint", located[0].index) if located and with_trait(matches, "strict") else None
