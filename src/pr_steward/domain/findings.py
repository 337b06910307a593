"""What a job's log or test report says about its failure."""

import re
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

Category = Literal["infra", "real", "unknown"]

NO_LOG = "no-log"
# What GitHub's annotations say of a job that it reports as cancelled, although nobody cancelled it.
TIME_LIMIT = "exceeded the maximum execution time"
TIMED_OUT = "timed-out"
"""The fingerprint of a job that showed no error until its time limit."""
LOST_RUNNER = re.compile(r"lost communication with the server|received a shutdown signal|runner encountered an error")

_DETERMINISTIC = frozenset({"compile", "lint", "types", "lockfile"})
_FOR_A_PERSON = frozenset({"authorization", "agreement", "label", "title", "account", "secret"})
_SOURCE_EXTENSION = re.compile(r"\.(?:py|[cm]?[jt]sx?|rb|php)\b")


class FailedTest(Struct, frozen=True, omit_defaults=True):
    """One failure: a test, and the fingerprint of its own error.

    `id` is the same on every shard, system and attempt. It is empty for a failure that is not a test's, such as a
    compiler's. `message` is redacted, and `paths` are the source files that the test's output names.
    """

    id: str
    message: str = ""
    fingerprint: str = ""
    paths: tuple[str, ...] = ()

    @property
    def name_key(self) -> str:
        """The id in a spelling that a log and a report share, such as `tests/a.py::b` and `tests.a.b`."""
        return re.sub(r"[\s./:#>\u203a\\]+", " ", _SOURCE_EXTENSION.sub("", self.id)).strip()

    @property
    def key(self) -> tuple[str, str]:
        """Two failures with one key are the same failure."""
        return (self.name_key, self.fingerprint)

    @property
    def summary(self) -> str:
        """The id and the error, as pytest's summary has them."""
        return " - ".join(filter(None, (self.id, self.message)))


class FailedTests(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The list of one job's failures, sorted by id: its tests, a tool's diagnostics, and what else failed."""

    failed: tuple[FailedTest, ...] = ()
    found: int = 0
    """How many were found. Stored state keeps `failed` only if that is few."""
    others: int = 0
    """How many of those are no tests: diagnostics, low coverage, files that did not load and crashed workers."""
    stated: int | None = None
    """How many tests failed according to the runner's own summary."""
    complete: bool = True
    """Whether it is proven that nothing else failed, and that everything ran."""
    stopped_early: bool = field(default=False, name="skipped_suites")
    """Whether it is incomplete only because the tests after a failure were left out, as with fail-fast."""
    closed_with: int | None = None
    """The runner's count, if it ran to its end and nothing else failed. A report with as many is complete."""
    retried: tuple[FailedTest, ...] = ()
    """The tests that failed, and then passed on the runner's or the script's own retry."""
    from_report: bool = False
    unread_reports: tuple[str, ...] = ()
    """The test reports that were damaged or in another format."""

    @property
    def count(self) -> int:
        """How many tests failed. A log that ran the same tests twice states more than there are."""
        named = self.found - self.others
        return named if self.complete else max(named, self.stated or 0)


class Finding(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Why a job failed. `cause` and `excerpt` are redacted, and `paths` are the source files that the failure names."""

    category: Category = "unknown"
    kind: str = "unknown"
    cause: str = ""
    excerpt: str = ""
    fingerprint: str = ""
    """Equal for two jobs with the same cause or the same set of failures. Empty if only a generic line was found."""
    paths: tuple[str, ...] = ()
    tests: FailedTests | None = None
    """None if no log was searched for tests, as in state of version 1."""
    only_reports: bool = False
    """Whether the failing step ran no program, like a gate's `exit 1`. What it reports went wrong elsewhere."""
    had_secrets: bool = False
    """Whether the failing step was given a value that GitHub masks in the log. It masks none in a report."""
    side_effect: str = ""
    """A command that the job ran, if it changes the outside world, such as `terraform apply`."""

    @property
    def deterministic(self) -> bool:
        return self.category == "real" and self.kind in _DETERMINISTIC

    @property
    def needs_a_person(self) -> bool:
        """Whether neither a rerun nor a change to the code can clear it."""
        return self.category == "real" and self.kind in _FOR_A_PERSON

    @property
    def has_a_list(self) -> bool:
        return self.tests is not None and self.tests.found > 0

    @property
    def has_tests(self) -> bool:
        return self.tests is not None and self.tests.found > self.tests.others

    @property
    def complete(self) -> bool:
        """Whether `failures` are all that failed. A cause line cannot stand for tests that could not be listed."""
        return self.tests.complete if self.tests and self.tests.found else self.kind != "test"

    @property
    def may_be_a_known_flake(self) -> bool:
        """Whether nothing shows a failure beside `failures`. A rerun also runs whatever was left out."""
        return self.complete or not self.has_a_list or bool(self.tests and self.tests.stopped_early)

    @property
    def failures(self) -> tuple[FailedTest, ...]:
        """The listed failures. A job with none is a set of one, its cause line, unless that is generic."""
        if self.tests and self.tests.found:
            return self.tests.failed
        return (FailedTest("", self.cause, self.fingerprint, self.paths),) if self.fingerprint else ()

    def without_quotes(self) -> "Finding":
        tests = self.tests and replace(self.tests, failed=_without_messages(self.tests.failed), retried=())
        return replace(self, cause="", excerpt="", tests=tests)


class FailureGroup(Struct, frozen=True):
    """`shown` are the first few of `count` failures, and `links` lead to the jobs that are the evidence."""

    count: int = 0
    shown: tuple[FailedTest, ...] = ()
    links: tuple[str, ...] = ()


class FailureGroups(Struct, frozen=True):
    """A job's failures: those that the base has too, those that have also passed, and the rest."""

    new: FailureGroup
    base: FailureGroup = FailureGroup()
    flaky: FailureGroup = FailureGroup()

    def without_quotes(self) -> "FailureGroups":
        groups = (self.new, self.base, self.flaky)
        return FailureGroups(*(replace(group, shown=_without_messages(group.shown)) for group in groups))


def _without_messages(failures: tuple[FailedTest, ...]) -> tuple[FailedTest, ...]:
    return tuple(replace(failure, message="") for failure in failures)
