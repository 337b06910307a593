"""Reads a JUnit XML report as a stream."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from xml.parsers import expat

from msgspec.structs import replace

from pr_steward.ci.logs.failed_tests.junit_ids import id_in_a_log
from pr_steward.ci.logs.failed_tests.listing import MAX_TESTS, TESTS_WITH_PATHS, failed_test, merged
from pr_steward.ci.logs.failed_tests.message import leading_error, marked_error
from pr_steward.ci.logs.reading.blocks import blocks
from pr_steward.ci.logs.reading.lines import cleaned, plain_text
from pr_steward.domain.findings import FailedTest, FailedTests

MAX_BYTES = 100_000_000
MAX_DEPTH = 50
_MAX_OUTPUT = 32 * 1024
_XML_START = re.compile(rb"\s*<(?:\?xml|testsuite|!--|!DOCTYPE testsuite)")
_SOURCE_FILE = re.compile(r"[^\s:]+\.(?:py|[cm]?[jt]sx?)")
_SUITES = ("testsuites", "testsuite")
_FAILURES = ("failure", "error")
# Surefire and nextest write these for the failed attempts of a test that then passed.
_FLAKES = ("flakyFailure", "flakyError")
_SAYS_NOTHING = ("failed", "test failure", "test failed", "failure", "error")


class BadReport(Exception):
    """The report cannot be read. It `is_foreign` if it is sound XML of another kind, so that no failure is lost."""

    def __init__(self, reason: str, *, is_foreign: bool = False) -> None:
        super().__init__(reason)
        self.is_foreign = is_foreign


@dataclass(slots=True)
class _TestCase:
    """One `testcase` element."""

    id: str
    file: str
    is_of_pytest: bool
    failed: bool = False
    flaky: bool = False
    skipped: bool = False
    message: str = ""
    output: str = ""

    @property
    def stands_for_a_file(self) -> bool:
        return _SOURCE_FILE.fullmatch(self.id) is not None

    def add_attempt(self, tag: str, message: str) -> None:
        if self.failed or (self.flaky and tag in _FLAKES):
            self.output += "\n"
        else:
            self.failed = tag in _FAILURES
            self.flaky = tag in _FLAKES
            self.message, self.output = message[:_MAX_OUTPUT], ""


def is_xml(start: bytes) -> bool:
    """Whether a file that starts with these bytes is a report and not a log."""
    return _XML_START.match(b"".join(blocks([start[:1000]]))) is not None


def read_report(chunks: Iterable[bytes], secrets: Sequence[str] = ()) -> FailedTests:
    """Return the tests that failed on their last attempt. Raises `BadReport`.

    `complete` only says that the report's failures are all listed. Whether the runner got to its end, only a log shows.
    """
    collector = _Collector(secrets)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = collector.start, collector.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = collector.text, _refuse_entity
    size = 0
    try:
        for chunk in chunks:
            size += len(chunk)
            if size > MAX_BYTES:
                raise BadReport(f"it is larger than {MAX_BYTES // 1_000_000} MB")
            parser.Parse(chunk if size > len(chunk) else chunk.lstrip(), False)
        parser.Parse(b"", True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two for an encoding that expat lacks
        raise BadReport(f"it is not well-formed XML ({error})") from None
    return collector.result()


def _refuse_entity(*_: object) -> None:
    raise BadReport("it declares an XML entity")


class _Collector:
    """Collects the failures from the parser's events."""

    def __init__(self, secrets: Sequence[str]) -> None:
        self._retried: list[FailedTest] = []
        self._secrets = secrets
        self._open: list[tuple[str, dict[str, str]]] = []
        self._case: _TestCase | None = None
        self._previous: _TestCase | None = None
        self._failed: dict[str, FailedTest] = {}
        self._complete = True
        self._stated = self._failures_seen = 0
        self._others: set[str] = set()
        # Both are of the current suite only, since another may run the same tests in another browser.
        self._passed: set[int] = set()
        self._attempted: dict[str, FailedTest] = {}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open and tag not in _SUITES:
            raise BadReport(f"it is not JUnit XML, since it starts with <{tag[:40]}>", is_foreign=True)
        if len(self._open) == MAX_DEPTH:
            raise BadReport(f"it nests elements more than {MAX_DEPTH} deep")
        if tag == "testcase":
            self._case = self._new_case(attributes)
        elif self._case and (tag == "skipped" or attributes.get("type", "").endswith("RiskyTestError")):
            self._case.skipped = True
        elif tag in (*_FAILURES, *_FLAKES) and self._case:
            self._case.add_attempt(tag, attributes.get("message", ""))
        elif tag in _FAILURES:  # a suite that failed before any test ran
            self._complete = False
        self._failures_seen += tag.casefold().endswith(_FAILURES)
        if not self._open:
            self._stated = sum(
                int(count) for name in ("failures", "errors") if (count := attributes.get(name, "")[:9]).isdecimal()
            )
        self._open.append((tag, attributes))

    def text(self, text: str) -> None:
        if self._case and len(self._case.output) < _MAX_OUTPUT:
            outer, tag = self._open[-2][0], self._open[-1][0]
            if tag in _FAILURES or (self._case.flaky and (outer if tag == "stackTrace" else tag) in _FLAKES):
                self._case.output += text[:_MAX_OUTPUT]

    def end(self, tag: str) -> None:
        self._open.pop()
        if tag in _SUITES:
            self._complete &= self._failed.keys().isdisjoint(self._attempted)  # they may be two tests of one name
            self._failed |= self._attempted
            self._passed, self._attempted = set(), {}
        elif tag == "testcase" and self._case:
            self._add(self._case)
            self._case = None

    def result(self) -> FailedTests:
        # Go reports a test as failed, with no error of its own, if one of its subtests failed.
        parents = {test_id[: slash.start()] for test_id in self._failed for slash in re.finditer("/", test_id)}
        failed = tuple(test for test in self._failed.values() if test.message or test.id not in parents)
        others = sum(test.id in self._others for test in failed)
        tests = merged(
            [FailedTests(failed=failed, others=others, complete=self._complete, retried=tuple(self._retried))]
        )
        return replace(tests, stated=self._stated, complete=False) if self._stated > self._failures_seen else tests

    def _add(self, case: _TestCase) -> None:
        """Some tools write each attempt as a case of its own, so the last case of a name decides."""
        if case.failed and not case.skipped:
            self._add_failure(case)
        elif not case.skipped:
            earlier = self._attempted.pop(case.id, None) or (case.flaky and self._failure(case))
            # pytest-rerunfailures writes each early attempt as an empty case, right before the last.
            earlier = earlier or (self._is_another_attempt(case) and failed_test(case.id, [], "", self._secrets))
            if earlier and len(self._retried) < MAX_TESTS and earlier not in self._retried[-1:]:
                self._retried.append(earlier)
            self._passed.add(hash(case.id))
        self._previous = case

    def _add_failure(self, case: _TestCase) -> None:
        is_another_attempt = self._is_another_attempt(case)
        if is_another_attempt and self._retried and self._retried[-1].id == case.id:
            self._retried.pop()
        if not is_another_attempt and (case.id in self._attempted or hash(case.id) in self._passed):
            self._complete = False  # they may be two tests of one name
        if len(self._failed) + len(self._attempted) < MAX_TESTS:
            self._attempted.setdefault(case.id, self._failure(case))
            if case.stands_for_a_file:
                self._others.add(case.id)
        else:
            self._complete = False

    def _is_another_attempt(self, case: _TestCase) -> bool:
        """Whether it goes on from the case before. pytest's names are unique, which Jest's and others' are not."""
        return case.is_of_pytest and self._previous is not None and self._previous.id == case.id

    def _new_case(self, attributes: dict[str, str]) -> _TestCase:
        suite = next((found for tag, found in reversed(self._open) if tag == "testsuite"), {})
        is_of_pytest = suite.get("name") == "pytest"
        test_id = id_in_a_log(attributes, suite, is_of_pytest=is_of_pytest)
        return _TestCase(test_id or "(no name)", attributes.get("file", ""), is_of_pytest)

    def _failure(self, case: _TestCase) -> FailedTest:
        output, message = (plain_text(cleaned(f"\n{text}".encode())) for text in (case.output, case.message))
        stated = "" if case.message.strip().casefold() in _SAYS_NOTHING else leading_error(message)
        leading = leading_error(output)
        # The text often repeats the message with the exception's type before it, as a log does.
        error = marked_error(output) or (leading if stated in leading or (leading and leading in stated) else stated)
        needs_paths = len(self._failed) + len(self._attempted) < TESTS_WITH_PATHS
        naming = case.file + output.decode() if needs_paths else case.file
        return failed_test(case.id, [error] if error else [], naming, self._secrets)
