"""Finds the failed tests in a step's text, and tells whether anything proves that there are no others."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.logs.failed_tests.listing import MAX_TESTS
from pr_steward.ci.logs.failed_tests.runners import Runner, SearchedText, runner_catalog
from pr_steward.ci.logs.failed_tests.runs import LoggedRun, LoggedTest, runs_of
from pr_steward.ci.logs.reading.script import Script

_MAX_AFTERMATH = 64 * 1024
_MAY_RUN_TESTS = re.compile(r"(?:npm|yarn|pnpm|make|just|tox|nox|rake)\b.{0,200}(?:test|e2e|spec)|(?:\./|(?:ba)?sh )\S")
_LAST_FRAME = re.compile(rb"(?s:.*)\nat .*")


class LoggedTests(Struct, frozen=True, kw_only=True):
    """The failures in the order of printing, and the tests that passed on a retry.

    `has_ended` says that every run came to an orderly end, and `is_counted` that the list agrees with their counts.
    With `stopped_early`, that end was at a failure, and later tests were left out.
    `aftermath` is what other programs may have printed after the last run.
    """

    failed: list[LoggedTest] = []
    flaky: list[LoggedTest] = []
    stated: int | None = None
    has_ended: bool = False
    is_counted: bool = False
    stopped_early: bool = False
    aftermath: list[str] = []


def logged_tests(text: bytes, script: Script, *, whole: bool) -> LoggedTests:
    """Search a step's plain text. `whole` is false if parts of it that may name tests were dropped."""
    searched, common = SearchedText(text), runner_catalog().any_runner
    runs = _own_runs(_all_runs(searched, script), script)
    if not runs:
        return LoggedTests()

    announces_retries = script.retries or searched.has(common.repeats)
    # Commands that the script spells out one after another are no retries of each other.
    may_retry = not searched.has(common.variants) and (announces_retries or _runs_called_for(script) < 2)
    in_force, is_sure = _after_retries(runs, announces_retries, may_retry=may_retry)
    failed = {test.id: test for run in in_force for test in run.failed.values()}
    flaky = {test.id: test for run in runs for test in run.flaky.values() if test.id not in failed}
    counts = [max(run.stated - _others_counted(run), 0) for run in in_force if run.stated is not None]
    has_ended = (
        all(run.has_ended or run.failed_fast for run in in_force)
        and not script.may_hide_a_failure
        and not searched.has(common.stopped)
    )
    stopped_early = (
        any(run.skips_suites or run.failed_fast for run in in_force)
        or len(runs) < _runs_called_for(script)
        or script.fails_fast
    )
    is_counted = (
        is_sure
        and all(run.is_counted for run in in_force)
        and (whole or len(counts) == len(in_force))
        and len(failed) <= MAX_TESTS
        and not _has_namesakes(in_force)
    )
    return LoggedTests(
        failed=list(failed.values())[:MAX_TESTS],
        flaky=list(flaky.values())[:MAX_TESTS],
        stated=sum(counts) if counts else None,
        has_ended=has_ended,
        is_counted=is_counted,
        stopped_early=stopped_early,
        aftermath=[] if runs[-1].runner.is_started_by(script.last_command) else _aftermath(runs[-1], text),
    )


def _all_runs(searched: SearchedText, script: Script) -> list[LoggedRun]:
    """Return the runs of each runner that shows a failure, or that the script starts."""
    runners = runner_catalog().runners
    found = {name: _runs(runner, searched, script) for name, runner in runners.items()}
    replaced = {runners[name].replaces for name, runs in found.items() if any(run.failed for run in runs)}
    runs = (run for name, listed in found.items() if name not in replaced for run in listed)
    return sorted(runs, key=lambda run: run.marks[-1].start)


def _runs(runner: Runner, searched: SearchedText, script: Script) -> list[LoggedRun]:
    if (runner.needs and not searched.has(runner.needs)) or (runner.starts_closed and not searched.has(runner.opens)):
        names_a_failure = False
    elif not (names_a_failure := searched.has(runner.failure) or searched.has(runner.listed)):
        names_a_failure = searched.has(runner.fallback) or searched.has(runner.failed_suite)
        runner = replace(runner, failure=runner.fallback)
    is_started = searched.has(runner.summary) and runner.is_started_by(*script.all_commands)
    runs = runs_of(runner, searched, script) if names_a_failure or is_started else []
    return runs if is_started or any(run.failed or run.flaky for run in runs) else []


def _own_runs(runs: list[LoggedRun], script: Script) -> list[LoggedRun]:
    """Drop the runs that a test printed: they are unfinished, and lie within another runner's proven run."""
    spans = []
    for run in (run for run in runs if run.is_proven):
        begins = run.having("begins")
        is_started = run.runner.is_started_by(*script.all_commands)
        if begins or is_started:
            spans.append((run.runner, begins[0].start if begins else -1, run.marks[-1].start))

    def is_printed(run: LoggedRun) -> bool:
        first = next((mark.start for mark in run.having("failure", "listed")), run.marks[0].start)
        is_inside = any(runner != run.runner and start < first < end for runner, start, end in spans)
        return is_inside and not run.runner.is_started_by(*script.all_commands)

    return [run for run in runs if run.is_closed or not is_printed(run)]


def _after_retries(runs: Sequence[LoggedRun], is_announced: bool, *, may_retry: bool) -> tuple[list[LoggedRun], bool]:
    """Let the last run of each test decide. Return the runs that still stand, and whether each retry was certain.

    A failure that a later run undid moves to the flakes of its own run.
    """
    in_force: list[LoggedRun] = []
    failing: list[LoggedRun] = []
    is_sure = True
    for run in runs:
        for earlier in [each for each in failing[-50:] if each.runner == run.runner and may_retry]:
            if run.is_proven and (is_announced or run.having("repeats")) and _covers(run, earlier):
                undone = earlier.failed.keys() - run.failed.keys()
                in_force.remove(earlier)
                failing.remove(earlier)
            else:
                # Without a word of a retry, the same tests may be running in another configuration.
                undone = earlier.failed.keys() & run.passed if run.failed or is_announced else set()
                is_sure = is_sure and (is_announced or not undone)
            earlier.flaky |= {test_id: earlier.failed.pop(test_id) for test_id in undone}
        in_force.append(run)
        failing += [run] if run.failed or run.stated else []
    return in_force, is_sure


def _covers(run: LoggedRun, earlier: LoggedRun) -> bool:
    """Whether a run that follows a retry has tried the earlier one's failures again."""
    if run.suite or earlier.suite:
        return run.suite == earlier.suite
    return bool(
        run.having("repeats") or run.failed.keys() & earlier.failed.keys() or earlier.failed.keys() <= run.passed
    )


def _others_counted(run: LoggedRun) -> int:
    """Count the failures that are no tests, if the runner's count includes them."""
    others = sum(not test.is_test for test in run.failed.values())
    return others if (run.stated or 0) >= len(run.failed) else 0


def _has_namesakes(runs: Sequence[LoggedRun]) -> bool:
    """Whether two runs have a failure of one name, and the log leaves out the suites that would tell them apart."""
    names = [test.id for run in runs if run.runner.suite for test in run.failed.values() if not test.suite]
    return len(set(names)) < len(names)


def _runs_called_for(script: Script) -> int:
    """Count the commands that run tests. Under `bash -e`, none starts after one has failed."""
    return max(_test_commands(script.commands[:100]), _test_commands(script.traced[-100:]))


def _test_commands(commands: Sequence[str]) -> int:
    """Count those that start a runner, and after the last of them those that may."""
    runners = runner_catalog().runners.values()
    starts = [place for place, each in enumerate(commands) if any(runner.is_started_by(each) for runner in runners)]
    later = commands[starts[-1] + 1 :] if starts else ()
    return len(starts) + sum(_MAY_RUN_TESTS.match(each) is not None for each in later)


def _aftermath(last: LoggedRun, text: bytes) -> list[str]:
    """Return the lines after the run, but for those that runners and their wrappers print at the end."""
    mark = max(last.marks, key=lambda mark: mark.match.end())
    start = mark.match.end()
    if mark.role == "failure" and mark.output:  # the list came after the summary
        frame = _LAST_FRAME.match(text[mark.output])
        start = start + frame.end() if frame else mark.output.stop
    rest = text[start : start + _MAX_AFTERMATH].split(b"\n")[1:]
    epilogue = runner_catalog().any_runner.epilogue
    return [line.decode(errors="replace") for line in rest if not epilogue.first_in(b"\n" + line)]
