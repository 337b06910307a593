"""Finds a failed test's error in its output."""

import re

from pr_steward.ci.logs.failed_tests.runners import runner_catalog
from pr_steward.ci.logs.reading.lines import shortened

_DETAIL_LINES = 4
_CHANGED_LINES = 4
_LINES_SEARCHED = 30
_MAX_LINE = 500
_CHANGED = re.compile(rb"[-+](?![-+]| ?(?i:expected|received|actual|snapshot)\b)")


def marked_error(output: bytes) -> str:
    """Return the error if the output marks it, as pytest does with `E`. A line feed must come before each line."""
    patterns = runner_catalog().any_runner
    match = patterns.error.first_in(output) or next(reversed(list(patterns.last_error.all_in(output))), None)
    if match is None:
        return ""
    return _with_details(output[match.start("error") :].split(b"\n", _LINES_SEARCHED)[:_LINES_SEARCHED])


def leading_error(output: bytes) -> str:
    """Return the first line that sounds like an error, or else the first that is no preamble."""
    patterns = runner_catalog().any_runner
    lines = output.split(b"\n", _LINES_SEARCHED)[:_LINES_SEARCHED]
    first = None
    for index, line in enumerate(lines):
        if line and not patterns.preamble.first_in(b"\n" + line):
            if patterns.likely_error.first_in(b"\n" + line):
                return _with_details(lines[index:])
            first = index if first is None else first
    return "" if first is None else _with_details(lines[first:])


def _with_details(lines: list[bytes]) -> str:
    """Join the first line with those that complete it. `expect(received).toBe(expected)` alone fits any failure."""
    detail = runner_catalog().any_runner.detail
    kept = lines[:1]
    for line in lines[1 : _DETAIL_LINES + 1]:
        if not ((kept[-1].endswith(b":") and not line.startswith(b"at ")) or detail.first_in(b"\n" + line)):
            break
        kept.append(line.removeprefix(b"E ").strip())
    if len(kept) == 1 and runner_catalog().any_runner.before_diff.first_in(b"\n" + kept[0]):
        kept += list(filter(_CHANGED.match, lines))[:_CHANGED_LINES]
    return " ".join(word for line in kept for word in shortened(line.decode(errors="replace"), _MAX_LINE).split())
