"""The patterns in runners.yml, and the search for them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate, compress
from pathlib import Path

import msgspec
from msgspec import Struct

from pr_steward.ci.logs.pattern_set import PatternSet
from pr_steward.text.data_files import load_data_file

_PART_BYTES = 1 << 20
MAX_MATCHES = 100_000
_LAUNCHERS = (
    r"(?:(?:[>$+]|\w{1,60}=\S{0,200}|(?:\S{0,200}/)?python[\d.]{0,5}|coverage|uvx?|poetry|pipenv|hatch|pdm|run"
    r"|bundle|exec|npx|pnpm|yarn|bunx|c8|nyc|cross-env|php|xvfb-run|time|timeout|sudo|env|then|do|else|if|until"
    r"|-\S{1,60}|\d{1,5}[smh]?) ){0,12}"
)


class LinePatterns:
    """Regular expressions, one per line of `written`, that match from the start of a line."""

    def __init__(self, written: str = "") -> None:
        self.sources = written.splitlines()

    def __bool__(self) -> bool:
        return bool(self.sources)

    def all_in(self, text: bytes) -> Iterator[re.Match[bytes]]:
        return (match for source in self.sources for match in _compiled(source).finditer(text))

    def first_in(self, text: bytes) -> re.Match[bytes] | None:
        return next(self.all_in(text), None)


@cache
def _compiled(source: str) -> re.Pattern[bytes]:
    # A search skips ahead to a leading line feed, but tries a leading ^ at every character.
    return re.compile(f"\n(?:{source})".encode(), re.MULTILINE)


class Runner(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """How one test runner prints its results.

    A pattern names a test in the groups `suite` and `name`. It may give its `message`, its `status` (used if nothing
    says more), and the `attempt`. With a suite and no name, or with the group `crash`, it names a failure that is no
    test's. A test's output ends at the next line that any pattern fits.
    """

    command: str = ""
    """Fits a command that starts this runner."""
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
    retried: LinePatterns = LinePatterns()
    """Names a test that the runner tried again. Unless it is also named as failed, it is a flake."""
    suite: LinePatterns = LinePatterns()
    """Names the suite of the tests that follow, or with `suite-comes-last` of those before."""
    suite_below: LinePatterns = LinePatterns()
    """In a test's output, names its suite."""
    ignored: LinePatterns = LinePatterns()
    """In a test's output, shows that only its subtests failed."""
    opens: LinePatterns = LinePatterns()
    closes: LinePatterns = LinePatterns()
    """Failures do not count from here until `opens`, nor at first with `starts-closed`."""
    flakes: LinePatterns = LinePatterns()
    """The failures that are named from here on have passed on a retry."""
    end: LinePatterns = LinePatterns()
    """Any other line of the runner's own."""

    begins: LinePatterns = LinePatterns()
    """Starts a run."""
    summary: LinePatterns = LinePatterns()
    """Closes a run, whatever its result. Without it, nothing proves the list complete."""
    count: LinePatterns = LinePatterns()
    """The sum of all groups of a run's matches is the number of its failed tests."""
    proof: LinePatterns = LinePatterns()
    """Where there is no count: a line that only a run which reached its end has."""
    plan: LinePatterns = LinePatterns()
    result: LinePatterns = LinePatterns()
    """In place of a summary: the step has as many lines with a `result` as its plans announce."""
    adds_up: LinePatterns = LinePatterns()
    """A line whose last group is the sum of its others, unless some tests did not run."""
    final_list: LinePatterns = LinePatterns()
    """Starts the runner's own list. In a run that has one, anything before it that names a failure was only printed."""
    captured: LinePatterns = LinePatterns()
    """Starts what a test printed. A run that begins there is that test's, and not the step's."""
    repeats: LinePatterns = LinePatterns()
    """Shows that this run repeats the tests that failed in the one before."""
    stopped: LinePatterns = LinePatterns()
    """Shows that the runner stopped early, or met an error outside of the tests."""
    ends_at_the_failure: LinePatterns = LinePatterns()
    """Shows that no test ran after the only failure, which is all that a silent fail-fast leaves to see."""
    stop_flag: str = ""
    """Fits the runner's only way to fail fast. A command without it outweighs `ends-at-the-failure`."""
    skips_suites: LinePatterns = LinePatterns()
    """Shows that later suites may not have run, unless a command fits `goes-on`."""
    goes_on: str = ""

    dots_classes: bool = False
    """Whether a failure's heading has dots where the id has the separator."""
    separator: str = ""
    """Joins suite and name into the id."""
    subtests: str = ""
    """Joins a test's name to that of its subtest."""
    starts_closed: bool = False
    suite_comes_last: bool = False
    output_comes_first: bool = False
    shares_output: bool = False
    """Whether tests with the same error are named one after another, above one copy of it."""
    lists_after_summary: bool = False
    """Whether the lines after a summary still belong to its run, until the next one `begins`."""
    names_once: bool = False
    """Whether two failures of one name in a run are two tests."""

    def is_started_by(self, *commands: str) -> bool:
        return any(map(_command(self.command).match, commands)) if self.command else False


@cache
def _command(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?!.{{0,300}}\b(?:install|add|--version)\b){_LAUNCHERS}(?:\S{{0,200}}/)?(?:{name})(?!\S)")


class AnyRunner(Struct, frozen=True, rename="kebab"):
    """The patterns that hold for every runner. runners.yml explains each."""

    stopped: LinePatterns
    fails_fast: LinePatterns
    repeats: LinePatterns
    variants: LinePatterns
    epilogue: LinePatterns
    error: LinePatterns
    last_error: LinePatterns
    preamble: LinePatterns
    likely_error: LinePatterns
    before_diff: LinePatterns
    detail: LinePatterns


class RunnerCatalog(Struct, frozen=True, rename="kebab", dict=True):
    runners: dict[str, Runner]
    any_runner: AnyRunner

    @cached_property
    def sources(self) -> list[str]:
        """The patterns that are looked for in a whole step."""
        fields = (value for runner in self.runners.values() for value in msgspec.structs.astuple(runner))
        listed = [*fields, self.any_runner.stopped, self.any_runner.repeats, self.any_runner.variants]
        return list({source: None for each in listed if isinstance(each, LinePatterns) for source in each.sources})

    @cached_property
    def pattern_set(self) -> PatternSet:
        return PatternSet(self.sources, anchored=True)


@cache
def runner_catalog() -> RunnerCatalog:
    written = load_data_file(Path(__file__).with_name("runners.yml"))
    return msgspec.convert(written, RunnerCatalog, dec_hook=lambda _, lines: LinePatterns(lines))


class SearchedText:
    """A step's plain text. One pass finds the lines that each pattern may fit, and only those are then matched."""

    def __init__(self, text: bytes) -> None:
        self.text = text
        self._sources = runner_catalog().sources
        self._starts: dict[str, list[int]] = defaultdict(list)
        start = 0
        while 0 <= start < len(text):
            end = text.find(b"\n", start + _PART_BYTES)
            self._search(start, text[start + 1 : end if end > 0 else None].split(b"\n"))
            start = end

    def _search(self, start: int, lines: list[bytes]) -> None:
        fitting = list(runner_catalog().pattern_set.fitting(lines))
        lengths = accumulate(map(len, lines), initial=start)
        for row, (length, numbers) in compress(enumerate(zip(lengths, fitting, strict=False)), fitting):
            for number in numbers or ():
                starts = self._starts[self._sources[number]]
                if len(starts) < MAX_MATCHES:
                    starts.append(length + row)

    def is_cut_short(self, patterns: LinePatterns) -> bool:
        return any(len(self._starts.get(source, ())) == MAX_MATCHES for source in patterns.sources)

    def matches(self, patterns: LinePatterns) -> Iterator[re.Match[bytes]]:
        for source in patterns.sources:
            if starts := self._starts.get(source):
                match = _compiled(source).match
                yield from filter(None, (match(self.text, start) for start in starts))

    def has(self, patterns: LinePatterns) -> bool:
        return any(self.matches(patterns))
