"""Finds the cause of a failure that no signature decides, from the shape of the step's last output."""

from collections.abc import Sequence

from pr_steward.ci.logs.line_matches import FAR, NEAR, SAME_MESSAGE, LineMatch, LogClass, with_role, with_trait

_POINTS = {"marked": 1, "declared": 3, "located": 2, "error": 1, "summary": -5}
_FIRM = {"declared", "located"}
_SHORTEST_ENTRY = 13
_SOUNDS_WRONG = ("vague", "symptom", "homemade")


def in_its_own_words(matches: Sequence[LineMatch], unrecovered: Sequence[LineMatch]) -> LogClass | None:
    """Take an error near the end, else a report of results, else any error, else the last thing that was said."""
    said = with_role(unrecovered, "plain", "warned", *_SOUNDS_WRONG)
    errors = with_role(said, *_SOUNDS_WRONG)
    specific = [match for match in errors if "summary" not in match.traits]
    ending = said[-FAR:]
    is_recent = bool(specific) and specific[-1].index >= ending[0].index
    best = _most_telling(specific or errors, errors) if errors else None
    is_firm = best is not None and is_recent and bool(best.traits & _FIRM or best.kind == "rejection")

    is_stopped = any(match.kind == "stopped" for match in with_role(unrecovered, "closing"))
    reported = None
    if not (is_firm or is_stopped):
        reported = _failed_result(said) or _first_listed(ending, unrecovered) or _first_located(ending[-NEAR:])
    if reported:
        return _classed(reported, matches, decides=True)
    if best:
        exits = any(0 < match.index - best.index <= NEAR for match in with_role(matches, "closing"))
        decides = "declared" in best.traits or (best.kind == "rejection" and exits)
        return _classed(best, matches, decides=decides and best.role == "vague" and "summary" not in best.traits)
    return _last_line(unrecovered or matches)


def _most_telling(specific: Sequence[LineMatch], errors: Sequence[LineMatch]) -> LineMatch:
    """Choose among the last lines that sound like errors. Of two that tell as much, the earlier is the cause."""
    declared = [match for match in with_trait(specific, "declared") if match.index >= specific[-1].index - FAR]
    recent = [match for match in errors if match.index >= (declared or specific)[-1].index - NEAR]
    return max(recent, key=lambda match: 2 * (match.rank > 0) + sum(_POINTS.get(each, 0) for each in match.traits))


def _failed_result(said: Sequence[LineMatch]) -> LineMatch | None:
    return next((match for match in with_trait(said, "verdict") if match.role != "warned"), None)


def _first_listed(ending: Sequence[LineMatch], matches: Sequence[LineMatch]) -> LineMatch | None:
    """Return the first entry below the last heading such as `Issues:`. A short line only groups entries."""
    for heading in with_trait(matches[-2 * FAR :], "list")[-1:]:
        below = [match for match in ending if 0 < match.index - heading.index <= SAME_MESSAGE]
        entries = (match for match in below if not match.text.endswith(":") and len(match.text) >= _SHORTEST_ENTRY)
        return next(entries, None)
    return None


def _first_located(ending: Sequence[LineMatch]) -> LineMatch | None:
    return next((match for match in with_trait(ending, "located") if match.role != "warned"), None)


def _classed(cause: LineMatch, matches: Sequence[LineMatch], *, decides: bool) -> LogClass:
    """It is the job's own failure if the line `decides`, and nothing near it hints at infrastructure."""
    around = [match for match in matches if match.index >= cause.index - NEAR and match.role != "noise"]
    sounds_wrong = (*with_role(around, "vague", "symptom", "closing"), cause)
    doubts = with_role(around, "homemade", "transient", "outage") or with_trait(sounds_wrong, "interrupted")
    if not decides or doubts:
        return LogClass("unknown", "unknown", cause.index)
    return LogClass("real", "test" if "verdict" in cause.traits else "error", cause.index)


def _last_line(matches: Sequence[LineMatch]) -> LogClass | None:
    closing = with_role(matches, "closing")
    stopped = [match for match in closing if match.kind == "stopped"]
    last = stopped[:1] or with_role(matches, "plain", "warned")[-1:] or closing[:1]
    return LogClass("unknown", "unknown", last[0].index, generic=True) if last else None
