"""Finds the failed tests in a step's text, with the patterns of each test runner."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.logs.failed_tests.listing import MAX_TESTS, stable_id
from pr_steward.ci.logs.failed_tests.message import leading_error, marked_error
from pr_steward.ci.logs.failed_tests.runners import Runner, runner_catalog

_MAX_OUTPUT = 32 * 1024
_MAX_OUTPUTS = 6
_MAX_MARKS = 100_000
_LOCATION = re.compile(rb"\n(?:# |.{0,300} panicked at )?([^\s:]{1,300}+):\d")
_SCRIPT = re.compile(r"\S{1,400}\.[cm]?[jt]s")
# Where two fit one line, the first of these comes first.
_ROLES = ("opens", "closes", "count", "suite", "failure", "listed", "output", "passed", "end")
_NAMING_ROLES = ("failure", "listed", "output", "passed")


@dataclass(slots=True)
class LoggedTest:
    """A failed test as the log shows it. With no `name`, it is a file or package that did not load."""

    id: str
    suite: str
    name: str
    message: str = ""
    """The error, if the line that names the test gives it."""
    status: str = ""
    attempt: int = 0
    outputs: list[memoryview] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """One for each output that has an error."""

    @property
    def output(self) -> bytes:
        return b"".join(self.outputs)


class LoggedTests(Struct, frozen=True):
    """The failed tests in the order of printing. The other fields are those of `FailedTests`."""

    failed: list[LoggedTest]
    stated: int | None
    complete: bool
    skipped_suites: bool


@dataclass(slots=True)
class _Mark:
    """A line that one of a runner's patterns fits."""

    role: str
    start: int
    end: int
    suite: str = ""
    name: str = ""
    message: str = ""
    status: str = ""
    attempt: int = 0


def logged_tests(text: bytes, *, whole: bool) -> LoggedTests:
    """Search a step's plain text. `whole` is false if parts of it that may name tests were dropped."""
    catalog = runner_catalog()
    by_runner = {name: found for name, runner in catalog.runners.items() if (found := _of_runner(runner, text))}
    replaced = {catalog.runners[name].replaces for name in by_runner}
    results = [found for name, found in by_runner.items() if name not in replaced]
    failed = list({test.id: test for found in results for test in found.failed}.values())
    counts = [found.stated for found in results if found.stated is not None]
    all_counted = len(counts) == len(results)
    complete = all(found.complete for found in results) and (whole or all_counted) and len(failed) <= MAX_TESTS
    stopped = bool(failed) and catalog.any_runner.stopped.first_in(text)
    skipped_suites = any(found.skipped_suites for found in results)
    return LoggedTests(failed[:MAX_TESTS], sum(counts) if counts else None, complete and not stopped, skipped_suites)


def _of_runner(runner: Runner, text: bytes) -> LoggedTests | None:
    if not any(hint.encode() in text for hint in runner.hints):
        return None
    required = (runner.needs, runner.opens) if runner.starts_closed else (runner.needs,)
    if any(patterns.sources and not patterns.first_in(text) for patterns in required):
        return None
    if not (runner.failure.first_in(text) or runner.listed.first_in(text)):
        if not (runner.fallback.first_in(text) or runner.failed_suite.first_in(text)):
            return None
        runner = replace(runner, failure=runner.fallback)
    marks = _marks(runner, text)
    failed = _without_parents(_failed(runner, marks, text), runner)
    failed += _failed_suites(runner, text, {test.suite for test in failed})
    if not failed:
        return None
    counts = [int(number[:9]) for match in runner.count.all_in(text) for number in match.groups() if number]
    # One test is counted again for each run of it, and for an error in its teardown.
    mentions = sum(mark.role in ("failure", "listed") for mark in marks)
    all_named = len(failed) >= max(counts, default=0) and max(mentions, len(failed)) >= sum(counts)
    complete = all_named and len(marks) < _MAX_MARKS and not runner.stopped.first_in(text)
    return LoggedTests(failed, sum(counts) or None, complete, bool(runner.skips_suites.first_in(text)))


def _failed_suites(runner: Runner, text: bytes, explained: set[str]) -> list[LoggedTest]:
    suites: dict[str, LoggedTest] = {}
    for match in islice(runner.failed_suite.all_in(text), _MAX_MARKS):
        mark = _mark("failure", match)
        if mark.suite not in explained and mark.suite not in suites:
            below = b"" if runner.suite_comes_last else text[mark.end : mark.end + _MAX_OUTPUT // 8]
            errors = list(filter(None, [mark.message or leading_error(below)]))
            suites[mark.suite] = LoggedTest(mark.suite, mark.suite, "", errors=errors)
    return list(suites.values())


def _marks(runner: Runner, text: bytes) -> list[_Mark]:
    """Return the marks in order, each test with its suite, and without the failures that are in a closed section."""
    found: dict[tuple[int, str], _Mark] = {}
    for role in _ROLES:
        for match in islice(getattr(runner, role).all_in(text), _MAX_MARKS):
            place = (match.start(), "test" if role in _NAMING_ROLES else role)
            if place not in found:
                found[place] = _mark(role, match)
    marks = sorted(found.values(), key=lambda mark: mark.start)
    suite = ""
    for mark in reversed(marks) if runner.suite_comes_last else marks:
        suite = mark.suite if mark.role == "suite" else suite
        mark.suite = mark.suite or suite
    is_open = not runner.starts_closed
    for mark in marks:
        is_open = {"opens": True, "closes": False}.get(mark.role, is_open)
        if not is_open and mark.role in ("failure", "listed"):
            mark.role = "end"
    return marks


def _mark(role: str, match: re.Match[bytes]) -> _Mark:
    groups = {name: (value or b"").decode(errors="replace") for name, value in match.groupdict().items()}
    suite, name = " ".join(groups.get("suite", "").split()), groups.get("name", "").replace("\n", " > ")
    if name == suite or _SCRIPT.fullmatch(name):  # node:test reports a file that did not load as a test of that name
        suite, name = name, ""
    attempt = int(groups.get("attempt", "")[:6] or 0)
    message, status = groups.get("message", ""), groups.get("status", "")
    return _Mark(role, match.start(), match.end(), stable_id(suite), name, message, status, attempt)


def _failed(runner: Runner, marks: list[_Mark], text: bytes) -> list[LoggedTest]:
    tests: dict[str, LoggedTest] = {}
    outputs: dict[tuple[str, str], list[memoryview]] = defaultdict(list)
    for mark, output in _with_outputs(runner, marks, text):
        test_id = runner.separator.join(filter(None, (mark.suite, mark.name)))
        if mark.role == "passed":
            tests.pop(test_id, None)
        if (
            mark.role in ("failure", "listed")
            and test_id
            and not (runner.ignored.sources and runner.ignored.first_in(bytes(output)))
        ):
            test = tests.setdefault(test_id, LoggedTest(test_id, mark.suite, mark.name))
            test.message, test.status = test.message or mark.message, mark.status
            test.attempt = max(test.attempt, mark.attempt)
        if mark.role in ("failure", "output") and output:
            outputs[mark.suite, _heading(mark)].append(output)
    _assign_ambiguous_outputs(outputs, tests.values())
    for test in tests.values():
        _add_errors(test, outputs[test.suite, _heading(test)] or outputs["", _heading(test)], runner)
    # A test that is absent from the last round of reruns passed in one of them.
    last_attempt = max((test.attempt for test in tests.values()), default=0)
    return [test for test in tests.values() if test.attempt == last_attempt or not test.name]


def _with_outputs(runner: Runner, marks: list[_Mark], text: bytes) -> list[tuple[_Mark, memoryview]]:
    """Pair each mark with the text from it to the next one, or from the one before."""
    view, starts = memoryview(text), [*(mark.start for mark in marks), len(text)]
    if runner.output_comes_first:
        return [
            (mark, view[max(start, mark.start - _MAX_OUTPUT) : mark.start])
            for start, mark in zip([0, *starts], marks, strict=False)
        ]
    outputs = [view[mark.end : starts[bisect_left(starts, mark.end)]][:_MAX_OUTPUT] for mark in marks]
    if runner.shares_output:
        for index in reversed(range(len(marks) - 1)):
            if not outputs[index] and marks[index + 1].role == "failure":
                outputs[index] = outputs[index + 1]
    return list(zip(marks, outputs, strict=True))


def _heading(test: _Mark | LoggedTest) -> str:
    """Return the name above a test's output. pytest writes `A.b` there, and `A::b` in its list."""
    return test.name.replace("::", ".") or test.suite


def _assign_ambiguous_outputs(outputs: dict[tuple[str, str], list[memoryview]], tests: Iterable[LoggedTest]) -> None:
    """File an output whose heading has no suite, and fits tests in several files, under the file that it mentions."""
    suites = defaultdict(set)
    for test in tests:
        suites[_heading(test)].add(test.suite)
    for heading, candidates in suites.items():
        for output in outputs.pop(("", heading), ()) if len(candidates) > 1 else ():
            mentioned = (stable_id(found.decode(errors="replace")) for found in _LOCATION.findall(output))
            outputs[next((file for file in mentioned if file in candidates), ""), heading].append(output)


def _add_errors(test: LoggedTest, outputs: list[memoryview], runner: Runner) -> None:
    test.outputs = outputs[:_MAX_OUTPUTS]
    texts = [b"\n" + bytes(output).lstrip() for output in test.outputs]
    test.errors = (
        list(filter(None, map(marked_error, texts)))
        or list(filter(None, [test.message]))
        or ([] if runner.output_comes_first else list(filter(None, map(leading_error, texts))))
        or list(filter(None, [test.status]))
    )


def _without_parents(tests: list[LoggedTest], runner: Runner) -> list[LoggedTest]:
    """Drop the tests that failed only because a subtest did."""
    if not runner.subtests:
        return tests
    parents = {
        (test.suite, test.name[: found.start()]) for test in tests for found in re.finditer(runner.subtests, test.name)
    }
    return [test for test in tests if (test.suite, test.name) not in parents or marked_error(test.output)]
