"""Builds the list of failed tests that logs and reports both yield."""

import re
from collections.abc import Iterable, Sequence

from pr_steward.ci.logs.excerpt import MAX_EXCERPT_LINES, clipped, excerpt
from pr_steward.ci.logs.fingerprint import fingerprint_of_errors, fingerprint_of_set, named_paths, portable
from pr_steward.ci.logs.reading.lines import shortened
from pr_steward.domain.findings import FailedTest, FailedTests, Finding
from pr_steward.text.redact import redact

_WINDOWS_FILE = re.compile(r"\\[\w.-]{1,200}\.[a-z]{2,4}\b")
_MAY_BE_VOLATILE = re.compile(r"0x|-[0-9a-fA-F]{4}-|[Tt]e?mp|/var/folders|@[0-9a-f]{6}|\d\d:\d\d:\d\d")
_VOLATILE = re.compile(
    r"(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})|0x[0-9a-fA-F]{9,16}|(?<=\w@)[0-9a-f]{6,8}\b"
    r"""|(?:(?<![\w.])/tmp|(?:/private)?/var/folders|[A-Z]:\S{0,100}?[/\\](?:Temp|_temp)|/\S{0,100}?/_temp)[/\\]"""
    r"""(?=[^\s'"\]),]{0,200}\d|tmp)[^\s'"\]),]{1,300}"""
    r"|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d\.\d{3,9}"
)

MAX_TESTS = 20_000
# Searching output for paths is slow, and a few tests are enough to tell whether the change touches them.
TESTS_WITH_PATHS = 30
_LINES_WITH_PATHS = 60
_MAX_ERROR = 400
_MAX_MESSAGE = 200


def stable_id(written: str) -> str:
    """Spell a test's id the same on every system."""
    return re.sub(r"^\./", "", portable(written) if "/" in written or _WINDOWS_FILE.search(written) else written)


def stable_name(name: str) -> str:
    """Replace the parts of a test's name that change with every run."""
    return _VOLATILE.sub("ID", name) if _MAY_BE_VOLATILE.search(name) else name


def failed_test(test_id: str, errors: Sequence[str], output: str, secrets: Sequence[str]) -> FailedTest:
    """Build a failure from the errors of the test's attempts, redacted and cut to size."""
    lines = map(shortened, output.split("\n", _LINES_WITH_PATHS)[:_LINES_WITH_PATHS])
    test_id = redact(test_id, secrets)
    errors = [redact(shortened(error, _MAX_ERROR), secrets) for error in errors]
    return FailedTest(
        clipped(test_id, 1000),
        clipped(errors[0], _MAX_MESSAGE) if errors else "",
        fingerprint_of_errors(errors),
        tuple(redact(path, secrets) for path in named_paths([test_id, *lines])),
    )


def merged(parts: Iterable[FailedTests]) -> FailedTests:
    """Join the lists of several reports."""
    parts = list(parts)
    failed = sorted(
        {test.key: test for part in parts for test in part.failed}.values(),
        key=lambda test: (test.id, test.fingerprint),
    )
    return FailedTests(
        failed=tuple(failed[:MAX_TESTS]),
        found=len(failed),
        others=sum(part.others for part in parts),
        stated=len(failed),
        retried=tuple(test for part in parts for test in part.retried)[:MAX_TESTS],
        complete=len(failed) <= MAX_TESTS and all(part.complete for part in parts),
        from_report=True,
        unread_reports=tuple(name for part in parts for name in part.unread_reports),
    )


def finding_of_report(tests: FailedTests) -> Finding:
    """Return the finding that a report gives."""
    if not tests.failed:
        return Finding(tests=tests)
    lines = [test.summary for test in tests.failed[:MAX_EXCERPT_LINES]]
    return Finding(
        category="real",
        kind="test",
        cause=clipped(lines[0]),
        excerpt=excerpt(lines, 0),
        fingerprint=fingerprint_of_set(tests.failed),
        paths=tests.failed[0].paths,
        tests=tests,
    )
