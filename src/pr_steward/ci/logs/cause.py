"""Builds a finding from a step's matched lines: its class, cause line, fingerprint and files."""

from collections.abc import Iterator, Sequence

from pr_steward.ci.logs.excerpt import MAX_EXCERPT_LINES, clipped, excerpt
from pr_steward.ci.logs.fingerprint import fingerprint, fingerprint_of_errors, named_paths
from pr_steward.ci.logs.line_matches import LineMatch, LogClass, with_role, with_trait
from pr_steward.ci.logs.log_class import weigh
from pr_steward.domain.findings import Finding

_MAX_NAMING_LINES = 200
_ERRORS_COMPARED = 20
_LINES_TO_LOCATION = 2


def finding_of_lines(matches: Sequence[LineMatch], texts: Sequence[str]) -> Finding:
    """`texts` are the step's lines, redacted."""
    log_class = weigh(matches)
    if log_class is None:
        return Finding()
    shown = _cause_line(log_class, matches, texts)
    names_files = not log_class.generic and log_class.category != "infra"
    return Finding(
        category=log_class.category,
        kind=log_class.kind,
        cause=clipped(f"{_introduction(shown, matches, texts)} {texts[shown].strip()}{_reason(shown, texts)}".strip()),
        excerpt=excerpt(texts, log_class.index),
        fingerprint="" if log_class.generic else _fingerprint(log_class, shown, matches, texts),
        paths=named_paths(_naming(log_class, matches, texts)) if names_files else (),
    )


def _fingerprint(log_class: LogClass, shown: int, matches: Sequence[LineMatch], texts: Sequence[str]) -> str:
    """Cover every error of the cause's kind, so that one more error is another failure, and another order is not."""
    named = with_role(matches, "heading", "certain", "bland") if log_class.category == "real" else []
    errors = {match.text: match.index for match in named if match.kind == log_class.kind}
    if len(errors) > 1:
        first = [texts[errors[text]] for text in sorted(errors)[:_ERRORS_COMPARED]]
        return fingerprint_of_errors([*first, str(len(errors))])
    return fingerprint(texts[shown], *_context(log_class, texts))


def _cause_line(log_class: LogClass, matches: Sequence[LineMatch], texts: Sequence[str]) -> int:
    """Return the index of the line to show as the cause.

    That is the next line if this one only introduces it, or pytest's summary line, which adds the test's name.
    """
    match = next(match for match in matches if match.index == log_class.index)
    if "announces" in match.traits and match.index + 1 < len(texts):
        return match.index + 1
    message = f" - {match.text.removeprefix('E ').strip()}"
    return next((recap.index for recap in with_trait(matches, "recap") if recap.text.endswith(message)), match.index)


def _introduction(index: int, matches: Sequence[LineMatch], texts: Sequence[str]) -> str:
    """Return the line above if it says what failed and this one only why, as Gradle's name of the task does."""
    introduces = any(each.index == index - 1 and "task" in each.text for each in with_trait(matches, "explained"))
    is_vague = any(match.index == index for match in with_role(matches, "vague"))
    return texts[index - 1].strip() if introduces and is_vague else ""


def _reason(index: int, texts: Sequence[str]) -> str:
    """Return the last of the reasons below the line. Rust's tools chain them with `Caused by:`, and Gradle with `>`."""
    last = index
    while last + 1 < len(texts):
        if texts[last + 1].strip() == "Caused by:" and last + 2 < len(texts):
            last += 2
        elif 0 <= _depth(texts[last]) < _depth(texts[last + 1]):
            last += 1
        else:
            break
    return f": {texts[last].strip().removeprefix('> ')}" if last > index else ""


def _depth(text: str) -> int:
    """Return the column of a leading `>`, or -1."""
    return text.index(">") if text.lstrip().startswith("> ") else -1


def _context(log_class: LogClass, texts: Sequence[str]) -> Sequence[str]:
    """Return text for the fingerprint that tells apart failures with the same message: the test's name or the file."""
    if log_class.heading is not None:
        return [texts[log_class.heading]]
    if log_class.category == "infra" or named_paths([texts[log_class.index]]):
        return []
    reach = MAX_EXCERPT_LINES if log_class.kind == "test" else _LINES_TO_LOCATION
    return named_paths(texts[log_class.index : log_class.index + reach + 1])[:1]


def _naming(log_class: LogClass, matches: Sequence[LineMatch], texts: Sequence[str]) -> Iterator[str]:
    """Return the lines that may name the failure's files, nearest first."""
    near = range(log_class.index - _LINES_TO_LOCATION, log_class.index + MAX_EXCERPT_LINES)
    around = [
        match.index
        for match in matches
        if match.index in near and match.kind not in ("passed", "generic", "advice") and "warning" not in match.traits
    ]
    others = [match.index for match in matches if match.role in ("heading", "certain")]
    return (texts[index] for index in [log_class.index, *around, *others[:_MAX_NAMING_LINES]])
