"""The patterns in runners.yml, compiled."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

import msgspec
from msgspec import Struct

from pr_steward.text.data_files import load_data_file


class LinePatterns:
    """Regular expressions, one per line of `written`, that match from the start of a line.

    They are compiled on first use, since a log needs few of them.
    """

    def __init__(self, written: str = "") -> None:
        self.sources = written.splitlines()

    @cached_property
    def regexes(self) -> list[re.Pattern[bytes]]:
        # A search skips ahead to a leading line feed, but tries a leading ^ at every character.
        return [re.compile(f"\n(?:{source})".encode(), re.MULTILINE) for source in self.sources]

    def all_in(self, text: bytes) -> Iterator[re.Match[bytes]]:
        return (match for regex in self.regexes for match in regex.finditer(text))

    def first_in(self, text: bytes) -> re.Match[bytes] | None:
        return next(self.all_in(text), None)


class Runner(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """How one test runner prints its failures.

    A pattern names a test in the groups `suite` and `name`, and may give its `message`, its `status` (used if nothing
    says more) and the `attempt`. With a suite and no name, it names a file that did not load. A test's output ends at
    the next line that any pattern fits.
    """

    hints: tuple[str, ...]
    """Texts of which one must be in the step. Without one, this runner's patterns are not tried."""
    needs: LinePatterns = LinePatterns()
    """A line that must be in the step, where the other patterns could fit another tool."""
    replaces: str = ""
    """The runner whose output this one repeats."""
    failure: LinePatterns = LinePatterns()
    """Names a failed test, whose output follows."""
    listed: LinePatterns = LinePatterns()
    """Names a failed test, whose output is elsewhere."""
    failed_suite: LinePatterns = LinePatterns()
    """Names a file or package that failed. It counts as a failure if none of its tests does."""
    fallback: LinePatterns = LinePatterns()
    """Serves as `failure` if no `failure` or `listed` is found."""
    output: LinePatterns = LinePatterns()
    """Starts the output of a test, which may have passed."""
    passed: LinePatterns = LinePatterns()
    """Names a test that passed, which cancels its earlier failure."""
    ignored: LinePatterns = LinePatterns()
    """In a test's output, shows that only its subtests failed."""
    suite: LinePatterns = LinePatterns()
    """Names the suite of the tests that follow, or with `suite-comes-last` of those before."""
    opens: LinePatterns = LinePatterns()
    closes: LinePatterns = LinePatterns()
    """Failures do not count from here until `opens`, nor at first with `starts-closed`."""
    end: LinePatterns = LinePatterns()
    count: LinePatterns = LinePatterns()
    """The summary. The sum of all groups of all matches is the number of failed tests."""
    stopped: LinePatterns = LinePatterns()
    """Shows that the runner stopped early, or met an error outside of the tests."""
    skips_suites: LinePatterns = LinePatterns()
    """Shows that this suite ran to its end, but later ones may not have run."""
    separator: str = ""
    """Joins suite and name into the id."""
    subtests: str = ""
    """Joins a test's name to that of its subtest."""
    starts_closed: bool = False
    suite_comes_last: bool = False
    output_comes_first: bool = False
    shares_output: bool = False
    """Whether tests with the same error are named one after another, above one copy of it."""


class AnyRunner(Struct, frozen=True, rename="kebab"):
    """The patterns that hold for every runner. runners.yml explains each."""

    stopped: LinePatterns
    error: LinePatterns
    last_error: LinePatterns
    preamble: LinePatterns
    likely_error: LinePatterns
    before_diff: LinePatterns
    detail: LinePatterns


class RunnerCatalog(Struct, frozen=True, rename="kebab"):
    runners: dict[str, Runner]
    any_runner: AnyRunner


@cache
def runner_catalog() -> RunnerCatalog:
    written = load_data_file(Path(__file__).with_name("runners.yml"))
    return msgspec.convert(written, RunnerCatalog, dec_hook=lambda _, lines: LinePatterns(lines))
