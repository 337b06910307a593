"""The test runners that can be told to run only some tests."""

import re
from collections.abc import Callable

from msgspec import Struct

Selection = list[re.Match[str]]


class SelectiveRunner(Struct, frozen=True, kw_only=True):
    """How to call one runner for some of its tests. Each text is a regular expression."""

    command: str
    test_id: str
    """Fits the ids that can be selected. It gives the test's `file` or its `function`, and how it is `shown`."""
    passed: str
    """Fits the line that shows a test to have passed."""
    dropped: str
    """The options that the selection replaces, with their values."""
    switches: str = ""
    """Options that take no value, so that the word after one says what to test."""
    arguments: Callable[[list[str], Selection], list[str]]
    """Adds the selection to the options that are left."""
    failure_code: int = 1
    """The exit code that means failed tests, and nothing else."""


def _pytest(options: list[str], tests: Selection) -> list[str]:
    return [*options, "-rfEp", *(test[0] for test in tests)]


def _go(options: list[str], tests: Selection) -> list[str]:
    names = ("/".join(f"^{re.escape(level)}$" for level in test["shown"].split("/")) for test in tests)
    packages = dict.fromkeys(test["package"] for test in tests)
    # Any count keeps Go's cache out, and a later one wins. The packages must come before a flag of the tests' own.
    return ["-count=1", "-v", f"-run={'|'.join(names)}", *packages, *options]


def _jest(options: list[str], tests: Selection) -> list[str]:
    files = dict.fromkeys(f"/{re.escape(test['file'])}$" for test in tests)
    return [*options, "--reporters=default", "--verbose", "--coverage=false", _name_pattern(tests, "\u203a"), *files]


def _vitest(options: list[str], tests: Selection) -> list[str]:
    files = dict.fromkeys(test["file"] for test in tests)
    return [*options, "--reporter=verbose", _name_pattern(tests, ">"), *files]


def _name_pattern(tests: Selection, separator: str) -> str:
    """The separator stands between a group and its test, or is a part of either name."""
    names = (f"(?: {separator})? ".join(map(re.escape, test["name"].split(f" {separator} "))) for test in tests)
    return f"--testNamePattern=^ ?(?:{'|'.join(names)})$"


def _cargo(options: list[str], tests: Selection) -> list[str]:
    divider = [] if "--" in options else ["--"]
    return [*options, *divider, "--format=pretty", "--exact", *(test["shown"] for test in tests)]


def _nextest(options: list[str], tests: Selection) -> list[str]:
    filters = (f"(binary_id(={test['binary']}) & test(={test['name']}))" for test in tests)
    return ["--status-level=pass", "-E", " | ".join(filters), *options]


_RUST_TEST = r"(?:\w+::)*(?P<function>\w+)"

RUNNERS = (
    SelectiveRunner(
        command=r"py\.?test",
        test_id=r"(?P<shown>(?P<file>[^-@].*?)::.+)",
        passed=r"^PASSED (.+)",
        dropped=r"--|--splits|--group|--shard-id|--num-shards|--test-group(-count)?",
        switches=r"-[qvsl]+|-[rnkmpW].+|--(verbose|quiet|showlocals|doctest-modules|cov-branch|(no|strict|disable)-.+)",
        arguments=_pytest,
    ),
    SelectiveRunner(
        command=r"go test(?: -C[ =]\S+)?",
        test_id=r"(?!command-line-)(?P<package>\w\S*?)\.(?P<shown>(?P<function>(?:Test|Example|Fuzz)\w*)(?:/\S+)?)",
        passed=r"--- PASS: (\S+) \(",
        dropped=r"--?(run|coverprofile)",
        switches=r"--?([avx]|race|[am]san|short|json|cover|trimpath|fullpath|benchmem|buildvcs|work)",
        arguments=_go,
    ),
    SelectiveRunner(
        command=r"jest(?:\.js)?",
        test_id=r"(?:[^\u203a]* )?(?P<file>\w\S*) \u203a (?P<name>(?:.* \u203a )?(?P<shown>.+))",
        passed=r"^[✓√] (.+?)(?: \([\d.]+ m?s\))?$",
        dropped=r"-[to]|--(test\w+Patterns?|shard|reporters|verbose|coverage|runTestsByPath|selectProjects)",
        switches=r"-i|--(ci|runInBand|silent|colors|forceExit|passWithNoTests|no-.+)",
        arguments=_jest,
    ),
    SelectiveRunner(
        command=r"vitest(?: run)?",
        test_id=r"(?P<shown>(?:[^>]* )?(?P<file>[\w.]\S*) > (?P<name>.+))",
        passed=r"^✓ (.+?)(?: \d+ms)?(?: \(re\w+ x\d+\))*$",
        dropped=r"-t|--(testNamePattern|shard|reporter|changed)",
        switches=r"--(run|globals|passWithNoTests|no-.+)",
        arguments=_vitest,
    ),
    SelectiveRunner(
        command=r"cargo(?: \+\S+)? test",
        test_id=rf"(?:\w+ )?(?P<shown>{_RUST_TEST})",
        passed=r"^test (\S+)(?: - should panic)? \.\.\. ok$",
        dropped=r"--(exact|format|no-?capture)",
        arguments=_cargo,
        failure_code=101,
    ),
    SelectiveRunner(
        command=r"cargo(?: \+\S+)? nextest run",
        test_id=rf"(?P<shown>(?P<binary>[\w:/-]+) (?P<name>{_RUST_TEST}))",
        passed=r"^(?:TRY \d+ )?(?:PASS|LEAK) \[.*?\] (?:\(.*?\) )?(\S+ \S+)$",
        dropped=r"-E|--(filterset|filter-expr|partition|status-level)",
        arguments=_nextest,
        failure_code=100,
    ),
)
