"""Finds the output of tests that passed, what a test merely printed, quoted source, and the body of a diff."""

import re
from collections.abc import Sequence
from functools import cache

from pr_steward.ci.logs.pattern_set import PatternSet

_GO_RUNS = re.compile(r"=== (?:RUN|CONT|NAME) +(\S+)")
_GO_ENDS = re.compile(r"--- (PASS|SKIP|FAIL): (\S+)")
_PYTEST_FRAME = re.compile(r"_[_ ]{2}|_ \S.{0,800} _$")
_DIFF = re.compile(r"diff --git |@@ -")
_CHANGED = re.compile(r"[+-](?!-)")
_STARTS = re.compile(r"\[ RUN +\] |\[INFO\] Running |Test [Cc]ase '.{1,300}' started|\S{1,300}::test\S{0,300}$")
_PASSES = re.compile(
    r"\[ +OK \] |\[INFO\] Tests run: \d+, Failures: 0, Errors: 0|Test [Cc]ase '.{1,300}' passed|PASSED\b"
)
_PRINTS = re.compile(
    r"PASS +\S|● Console|console\.(?:log|info|warn|error|debug)\b|std(?:out|err) \| |-{3,200} Captured "
    r"|={3,200} (?:warnings summary|PASSES) |.{1,300} STANDARD_(?:OUT|ERROR)$"
)
_STOPS_PRINTING = re.compile(
    r"FAIL\b|● (?!Console)|Test Suites:|Test Files |Tests:|[✓✗×❯⎯]|_{3,200} |={3,200} |Summary of all|> Task "  # noqa: RUF001
    r"|npm (?:error|ERR!)|Jest: |.{1,300} FAILED$"
)


def incidental(texts: Sequence[str]) -> set[int]:
    """The numbers of the lines that say nothing about why the step failed."""
    finders = (_of_passing_go_tests, _between_start_and_pass, _printed, _quoted_source, _changed_lines)
    (needed,) = _openings().fitting(["\n".join(texts).encode()])
    return {index for number in needed or () for index in finders[number](texts)}


@cache
def _openings() -> PatternSet:
    """For each finder, a line without which it finds nothing."""
    openings = (_GO_RUNS, _PASSES, _PRINTS, _PYTEST_FRAME, _DIFF)
    return PatternSet(f"(?m)^(?:{opening.pattern})" for opening in openings)


def _of_passing_go_tests(texts: Sequence[str]) -> set[int]:
    """Return the output lines of Go tests that passed. Go names the test each time that parallel tests switch."""
    passed: set[int] = set()
    output: dict[str, list[int]] = {}
    running = None
    for index, text in enumerate(texts):
        if runs := _GO_RUNS.match(text):
            running = runs[1]
        elif ends := _GO_ENDS.match(text):
            own = output.pop(ends[2], [])
            passed.update(own if ends[1] != "FAIL" else ())
            running = None
        elif running:
            output.setdefault(running, []).append(index)
    return passed


def _between_start_and_pass(texts: Sequence[str]) -> set[int]:
    passed: set[int] = set()
    start = None
    for index, text in enumerate(texts):
        if _STARTS.match(text):
            start = index
        elif start is not None and _PASSES.match(text):
            passed.update(range(start, index))
            start = None
    return passed


def _printed(texts: Sequence[str]) -> set[int]:
    """Return the lines of captured output. A section that never ends is kept, since it may hold the failure."""
    printed: set[int] = set()
    start = None
    for index, text in enumerate(texts):
        opens = _PRINTS.match(text)
        if start is not None and (opens or _STOPS_PRINTING.match(text)):
            printed.update(range(start, index))
            start = None
        if opens:
            start = index
    return printed


def _quoted_source(texts: Sequence[str]) -> set[int]:
    """Return the arguments and source that pytest prints for each frame, up to the line that it marks with `>`."""
    quoted: set[int] = set()
    start = None
    for index, text in enumerate(texts):
        if _PYTEST_FRAME.match(text):
            start = index + 1
        elif start is not None and text.startswith((">   ", "E   ", "===")):
            quoted.update(range(start, index) if text.startswith(">") else ())
            start = None
    return quoted


def _changed_lines(texts: Sequence[str]) -> set[int]:
    start = next((index for index, text in enumerate(texts) if _DIFF.match(text)), len(texts))
    return {index for index in range(start, len(texts)) if _CHANGED.match(texts[index])}
