"""Finds the lines of one test runner in a step, each with the output that belongs to it."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from pr_steward.ci.logs.failed_tests.listing import stable_id
from pr_steward.ci.logs.failed_tests.runners import Runner, SearchedText

MAX_OUTPUT = 32 * 1024
FAILING = ("failure", "listed")

# Where two fit one line, the first of these comes first. Of those that name a test, only the first counts.
_BOUNDS = ("begins", "opens", "closes", "flakes", "final_list", "count", "proof", "suite", "failed_suite")
_NAMING = (*FAILING, "retried", "output", "passed")
_ENDS = ("end", "summary")
# These may stand inside a test's output, and do not end it.
_SIGNS = ("captured", "repeats", "stopped", "ends_at_the_failure", "skips_suites", "adds_up")
_SCRIPT = re.compile(r"\S{1,400}\.[cm]?[jt]s")


@dataclass(slots=True)
class Mark:
    """A line that one of a runner's patterns fits."""

    role: str
    match: re.Match[bytes]
    start: int
    suite: str = ""
    name: str = ""
    output: slice | None = None

    def group(self, name: str) -> str:
        return (self.match.groupdict().get(name) or b"").decode(errors="replace")


def marks_of(runner: Runner, searched: SearchedText) -> list[Mark]:
    """Return the marks in order, each test with its suite, and without those that a test only printed."""
    found: dict[tuple[int, str], Mark] = {}
    for role in (*_SIGNS, *_BOUNDS, *_NAMING, *_ENDS):
        for match in searched.matches(getattr(runner, role)):
            found.setdefault((match.start(), "test" if role in _NAMING else role), Mark(role, match, match.start()))
    marks = _without_inner_runs(sorted(found.values(), key=lambda mark: mark.start))
    _close_sections(marks, runner)
    _add_outputs([mark for mark in marks if mark.role not in _SIGNS], runner, len(searched.text))
    _add_names(marks, runner, searched.text)
    return marks


def _without_inner_runs(marks: list[Mark]) -> list[Mark]:
    """Drop the runs that a test started and printed, as the tests of a runner's plugin do."""
    kept, depth, is_captured = [], 0, False
    for mark in marks:
        depth += mark.role == "begins" and is_captured
        if depth:
            depth -= mark.role == "summary"
        else:
            kept.append(mark)
            is_captured = mark.role == "captured" or (is_captured and mark.role not in ("output", "summary"))
    return kept


def _close_sections(marks: list[Mark], runner: Runner) -> None:
    """Change the role of each failure that is named in a closed section, or in that of the flakes."""
    roles = {"opens": "", "closes": "end", "flakes": "retried"}
    instead = "end" if runner.starts_closed else ""
    for mark in marks:
        if mark.role in roles:
            instead = roles[mark.role]
        elif instead and mark.role in FAILING:
            mark.role = instead


def _add_outputs(marks: list[Mark], runner: Runner, length: int) -> None:
    """Give each mark the text from it to the next one, or from the one before."""
    starts = [*(mark.start for mark in marks), length]
    for index in reversed(range(len(marks))):
        mark = marks[index]
        if mark.role not in ("failure", "output", "failed_suite"):
            continue
        if runner.output_comes_first:
            mark.output = slice(max(starts[index - 1] if index else 0, mark.start - MAX_OUTPUT), mark.start)
            continue
        start = mark.match.end()
        end = min(starts[bisect_left(starts, start, index)], start + MAX_OUTPUT)
        if end > start:
            mark.output = slice(start, end)
        elif runner.shares_output and index + 1 < len(marks) and marks[index + 1].role == "failure":
            mark.output = marks[index + 1].output


def _add_names(marks: list[Mark], runner: Runner, text: bytes) -> None:
    current = ""
    for mark in reversed(marks) if runner.suite_comes_last else marks:
        if mark.role not in (*_NAMING, "suite", "failed_suite"):
            continue
        groups = mark.match.groupdict()
        suite = groups.get("suite")
        name = groups.get("name") or b""
        if mark.role == "failure" and mark.output and (below := runner.suite_below.first_in(text[mark.output])):
            suite = below["suite"]
        mark.name = name.decode(errors="replace").replace("\n", " > ")
        mark.suite = stable_id(" ".join(suite.decode(errors="replace").split())) if suite else current
        if mark.role == "suite":
            current = mark.suite
        elif mark.role in FAILING and _SCRIPT.fullmatch(mark.name):
            # node:test reports a file that did not load, or that crashed, as a test of that name.
            mark.suite, mark.name = stable_id(mark.name), ""
