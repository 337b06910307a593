"""Splits one runner's marks into its runs, and finds each run's failures and whether their list is proven."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from pr_steward.ci.logs.failed_tests.listing import stable_id, stable_name
from pr_steward.ci.logs.failed_tests.marks import FAILING, MAX_OUTPUT, Mark, marks_of
from pr_steward.ci.logs.failed_tests.message import leading_error, marked_error
from pr_steward.ci.logs.failed_tests.runners import Runner, SearchedText, runner_catalog
from pr_steward.ci.logs.reading.script import Script

_MAX_OUTPUTS = 6
_LOCATION = re.compile(rb"\n(?:# |.{0,300} panicked at )?([^\s:]{1,300}+):\d")
_SHOWS_A_RUN = (*FAILING, "begins", "output", "failed_suite")
_OF_THE_RUN_BEFORE = ("stopped", "skips_suites", "adds_up", "count")

Outputs = dict[tuple[str, str], list[slice]]


@dataclass(slots=True)
class LoggedTest:
    """A failure as the log shows it. It is no test's if a file or package did not load, or a worker crashed."""

    id: str
    suite: str
    name: str
    is_test: bool = True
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


@dataclass(eq=False)
class LoggedRun:
    """One run of a runner: up to its closing line, or for Go one package."""

    runner: Runner
    marks: list[Mark] = field(default_factory=list)
    is_closed: bool = False
    failed: dict[str, LoggedTest] = field(default_factory=dict)
    flaky: dict[str, LoggedTest] = field(default_factory=dict)
    passed: set[str] = field(default_factory=set)
    stated: int | None = None
    has_ended: bool = False
    """Whether it ran all its tests and closed."""
    is_counted: bool = False
    """Whether `failed` agrees with the runner's count."""
    failed_fast: bool = False
    """Whether it closed after a failure, and left out the other tests."""
    skips_suites: bool = False

    @property
    def is_proven(self) -> bool:
        return self.has_ended and self.is_counted

    def having(self, *roles: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.role in roles]

    @property
    def suite(self) -> str:
        """The suite that the whole run is of, if the runner has a run for each."""
        suites = self.having("suite") if self.runner.suite_comes_last else ()
        return suites[-1].suite if suites else ""


def runs_of(runner: Runner, searched: SearchedText, script: Script) -> list[LoggedRun]:
    runs = _split(marks_of(runner, searched), runner)
    if runner.plan and len(runs) == 1:
        planned = sum(int(match[1][:9]) for match in searched.matches(runner.plan))
        runs[0].is_closed = planned == sum(1 for _ in searched.matches(runner.result))
    is_cut_short = searched.is_cut_short(runner.failure) or searched.is_cut_short(runner.listed)
    fails_fast = runner_catalog().any_runner.fails_fast
    for run in runs:
        run.is_counted = _read_failures(run, searched.text) and not is_cut_short
        run.has_ended = run.is_closed and not _has_stopped(run, script)
        crashes = [mark for mark in run.having("stopped") if not fails_fast.first_in(_line_at(mark, searched.text))]
        run.failed_fast = run.is_closed and not (run.has_ended or crashes or run.having("adds_up"))
        goes_on = runner.goes_on and any(re.search(runner.goes_on, each) for each in script.all_commands)
        run.skips_suites = bool(run.having("skips_suites")) and not goes_on
    return runs


def _line_at(mark: Mark, text: bytes) -> bytes:
    return b"\n" + text[mark.start : mark.start + 300].lstrip(b"\n").partition(b"\n")[0]


def _split(marks: list[Mark], runner: Runner) -> list[LoggedRun]:
    runs = [LoggedRun(runner)]
    for mark in marks:
        run = runs[-1]
        if run.is_closed:
            is_late = mark.role in _OF_THE_RUN_BEFORE or (runner.lists_after_summary and mark.role != "begins")
            if mark.role == "summary" or not is_late or _is_on_a_summary(mark, runner):
                runs.append(run := LoggedRun(runner))
        elif mark.role == "begins" and run.having("begins") and not runner.lists_after_summary:
            runs.append(run := LoggedRun(runner))
        run.marks.append(mark)
        run.is_closed |= mark.role == "summary"
    return [run for run in runs if run.is_closed or run.having(*_SHOWS_A_RUN)]


def _is_on_a_summary(mark: Mark, runner: Runner) -> bool:
    return mark.role in ("count", "opens", "closes") and runner.summary.first_in(mark.match[0]) is not None


def _has_stopped(run: LoggedRun, script: Script) -> bool:
    runner = run.runner
    for mark in run.having("adds_up"):
        *parts, total = (int(number[:9]) for number in mark.match.groups() if number)
        if sum(parts) < total:
            return True
    own = [each for each in script.all_commands if runner.stop_flag and runner.is_started_by(each)]
    if own:
        return bool(run.having("stopped")) or any(re.search(runner.stop_flag, each) for each in own)
    return bool(run.having("stopped") or (len(run.failed) == 1 and run.having("ends_at_the_failure")))


def _read_failures(run: LoggedRun, text: bytes) -> bool:
    """Fill in the run's failures, and return whether they agree with what the runner says of their number."""
    runner = run.runner
    counts = [int(number[:9]) for mark in run.having("count") for number in mark.match.groups() if number]
    if runner.count and (counts or (run.is_closed and not runner.plan and not runner.proof)):
        run.stated = sum(counts)
    _drop_printed_failures(run)
    named, outputs = _follow_tests(run, text)
    _assign_ambiguous_outputs(outputs, run.failed.values(), text)
    for test in (*run.failed.values(), *run.flaky.values()):
        _add_errors(test, outputs[test.suite, _heading(test)] or outputs["", _heading(test)], runner, text)
    _drop_parents(run)
    _add_failed_suites(run, text)

    tests = sum(test.is_test for test in run.failed.values())
    if runner.names_once and len(set(named)) < len(named):
        return False
    if run.stated is None:
        return bool(runner.plan or run.having("proof") or not run.failed)
    # Some runners also count a file that did not load, a test's parent, and an error in its teardown.
    return run.stated in (tests, len(run.failed), len(set(named)))


def _drop_printed_failures(run: LoggedRun) -> None:
    """Drop the lines that only look like failures: before the runner's own list, or of a test that never began."""
    final_list = max((mark.start for mark in run.having("final_list")), default=-1)
    begun = {mark.name for mark in run.having("output")} if run.runner.suite_comes_last else None
    is_green = run.runner.suite_comes_last and run.is_closed and not run.having("failed_suite")
    for mark in run.having(*FAILING):
        if is_green or (begun and mark.name not in begun):
            mark.role = "end"
        elif mark.start < final_list:
            mark.role = "output"


def _follow_tests(run: LoggedRun, text: bytes) -> tuple[list[tuple[str, ...]], Outputs]:
    """Follow each test to its last result. Return what each line of a failure names, and the tests' outputs."""
    runner, named = run.runner, []
    outputs: Outputs = defaultdict(list)
    for mark in run.having(*FAILING, "output", "passed", "retried"):
        if mark.output:
            outputs[mark.suite, _heading(mark)].append(mark.output)
        if mark.role == "output":
            continue
        name = stable_name(mark.name)
        if mark.role == "failure" and runner.dots_classes:
            dotted, bracket, parameters = name.partition("[")
            name = dotted.replace(".", runner.separator) + bracket + parameters
        test_id = runner.separator.join(filter(None, (mark.suite, name)))
        if mark.role == "passed":
            run.passed.add(test_id)
            if test_id in run.failed:
                run.flaky[test_id] = run.failed.pop(test_id)
        elif mark.role == "retried":
            run.flaky.setdefault(test_id, LoggedTest(test_id, mark.suite, mark.name))
        elif test_id and not (mark.output and runner.ignored.first_in(text[mark.output])):
            named.append((test_id, mark.group("outcome"), mark.group("attempt")))
            _add_failure(run, test_id, mark)
    # A test that is absent from the last round of reruns passed in one of them.
    last_attempt = max((test.attempt for test in run.failed.values()), default=0)
    for test in [test for test in run.failed.values() if test.attempt < last_attempt and test.is_test]:
        run.flaky[test.id] = run.failed.pop(test.id)
    run.flaky = {test_id: test for test_id, test in run.flaky.items() if test_id not in run.failed}
    run.passed -= run.failed.keys()
    return [each for each in named if each[0] not in run.flaky or last_attempt], outputs


def _add_failure(run: LoggedRun, test_id: str, mark: Mark) -> None:
    test = run.failed.setdefault(test_id, LoggedTest(test_id, mark.suite, mark.name))
    test.is_test = bool(mark.name) and not mark.group("crash")
    test.message = test.message or mark.group("message")
    test.status = mark.group("status")
    test.attempt = max(test.attempt, int(mark.group("attempt")[:6] or 0))


def _add_failed_suites(run: LoggedRun, text: bytes) -> None:
    explained = {test.suite for test in run.failed.values()}
    for mark in run.having("failed_suite"):
        if mark.suite not in explained:
            explained.add(mark.suite)
            below = b"" if run.runner.suite_comes_last else text[mark.match.end() : mark.match.end() + MAX_OUTPUT // 8]
            errors = list(filter(None, [mark.group("message") or leading_error(below)]))
            run.failed[mark.suite] = LoggedTest(mark.suite, mark.suite, "", is_test=False, errors=errors)


def _heading(test: Mark | LoggedTest) -> str:
    """Return the name above a test's output. pytest writes `A.b` there, and `A::b` in its list."""
    return test.name.replace("::", ".") or test.suite


def _assign_ambiguous_outputs(outputs: Outputs, tests: Iterable[LoggedTest], text: bytes) -> None:
    """File an output whose heading has no suite, and fits tests in several files, under the file that it mentions."""
    suites = defaultdict(set)
    for test in tests:
        suites[_heading(test)].add(test.suite)
    for heading, candidates in suites.items():
        if len(candidates) == 1:
            continue
        for output in outputs.pop(("", heading), ()):
            mentioned = (stable_id(found.decode(errors="replace")) for found in _LOCATION.findall(text[output]))
            outputs[next((file for file in mentioned if file in candidates), ""), heading].append(output)


def _add_errors(test: LoggedTest, outputs: list[slice], runner: Runner, text: bytes) -> None:
    test.outputs = [memoryview(text)[output] for output in outputs[:_MAX_OUTPUTS]]
    texts = [b"\n" + bytes(output).lstrip() for output in test.outputs]
    test.errors = (
        list(filter(None, map(marked_error, texts)))
        or list(filter(None, [test.message]))
        or ([] if runner.output_comes_first else list(filter(None, map(leading_error, texts))))
        or list(filter(None, [test.status]))
    )


def _drop_parents(run: LoggedRun) -> None:
    """Drop the tests that failed only because a subtest did."""
    if not run.runner.subtests:
        return
    for tests in (run.failed, run.flaky):
        parents = {
            (test.suite, test.name[: found.start()])
            for test in tests.values()
            for found in re.finditer(run.runner.subtests, test.name)
        }
        for test in [test for test in tests.values() if (test.suite, test.name) in parents]:
            if not marked_error(test.output):
                del tests[test.id]
