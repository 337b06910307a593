"""Classifies a step in which tests failed. The result is the same in whichever order they were printed."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pr_steward.ci.logs.diagnostics import KINDS, as_failures
from pr_steward.ci.logs.excerpt import Redacted, clipped, excerpt
from pr_steward.ci.logs.failed_tests.from_log import LoggedTests
from pr_steward.ci.logs.failed_tests.listing import TESTS_WITH_PATHS, failed_test
from pr_steward.ci.logs.failed_tests.runs import LoggedTest
from pr_steward.ci.logs.fingerprint import fingerprint, fingerprint_of_errors, fingerprint_of_set
from pr_steward.ci.logs.infra import clearest
from pr_steward.ci.logs.line_matches import SAME_MESSAGE, LineMatch, firm, match_lines, with_role, with_trait
from pr_steward.ci.logs.reading.lines import Line, shortened
from pr_steward.domain.findings import FailedTest, FailedTests, Finding
from pr_steward.text.redact import redact

_MAX_TESTS_WEIGHED = 40
_LINES_WEIGHED = 400


def with_tests(
    finding: Finding, logged: LoggedTests, matches: Sequence[LineMatch], texts: Redacted, secrets: Sequence[str]
) -> Finding:
    """Return the finding of a step's lines, corrected by its failed tests."""
    outside = as_failures(_errors_outside(logged.failed, matches), matches, texts)
    failed = listed_by_id(logged.failed, secrets)
    first = failed[logged.failed[0].id]
    listed = tuple(sorted((*outside, *failed.values()), key=lambda test: (test.id, test.fingerprint)))
    ends_cleanly = has_a_clean_end(logged)
    is_whole = ends_cleanly and logged.is_counted
    tests = FailedTests(
        failed=listed,
        found=len(listed),
        others=len(outside) + sum(not test.is_test for test in logged.failed),
        stated=logged.stated,
        complete=is_whole and not logged.stopped_early,
        stopped_early=is_whole and logged.stopped_early,
        closed_with=logged.stated if ends_cleanly and not (outside or logged.stopped_early) else None,
    )
    paths = tuple(dict.fromkeys(path for test in (first, *listed[:TESTS_WITH_PATHS]) for path in test.paths))[:10]
    finding = replace(finding, tests=tests, fingerprint=fingerprint_of_set(listed), paths=paths)
    if with_role(matches, "user-real", "user-infra"):
        return finding
    if fault := _fault_behind(logged.failed, matches):
        cause = redact(fault.text, secrets)
        shown = _shown(cause, cause, texts)
        return replace(finding, category="infra", kind=fault.kind, fingerprint=fingerprint(cause), paths=(), **shown)
    if finding.category != "unknown" and not any(test.name for test in logged.failed) and not finding.needs_a_person:
        return finding  # nothing loaded, and the lines say why
    return _with_cause(replace(finding, category="real", kind="test"), logged.failed, failed, matches, texts)


def has_a_clean_end(logged: LoggedTests) -> bool:
    """Whether the tests ran to their end, and nothing failed afterwards. Any unknown line of another program may."""
    if not logged.has_ended:
        return False
    names = [test.name for test in logged.failed[:_MAX_TESTS_WEIGHED] if test.name]
    for match in firm(match_lines([Line(shortened(line)) for line in logged.aftermath], ())):
        is_listed = match.role == "certain" and match.kind in KINDS
        is_closing = match.role in ("noise", "closing", "heading") or "summary" in match.traits
        if not (is_listed or is_closing or any(name in match.text for name in names)):
            return False
    return True


def _with_cause(
    finding: Finding,
    tests: Sequence[LoggedTest],
    failed: dict[str, FailedTest],
    matches: Sequence[LineMatch],
    texts: Redacted,
) -> Finding:
    """Keep a cause line that is a failed test's error, complete one that names a test, and replace any other."""
    early = tests[:_MAX_TESTS_WEIGHED]
    role = next((match.role for match in matches if match.text == finding.cause), "")
    if any(_overlap(error, finding.cause) for test in early for error in test.errors):
        return finding
    if role == "certain" and any(finding.cause.encode() in test.output for test in early):
        return finding
    named = next((failed[test.id] for test in early if (test.name or test.suite) in finding.cause), None)
    if role == "heading" and named:
        return replace(finding, cause=clipped(" - ".join(filter(None, (finding.cause, named.message)))))
    first = failed[tests[0].id]
    index = _line_of(first.message, texts)
    cause = first.summary
    if index is not None and texts[index].strip().endswith(first.message):
        cause = texts[index].strip()
    return replace(finding, **_shown(cause, first.message or tests[0].name, texts))


def listed_by_id(tests: Sequence[LoggedTest], secrets: Sequence[str]) -> dict[str, FailedTest]:
    return {
        test.id: failed_test(
            test.id, test.errors, test.output.decode(errors="replace") if place < TESTS_WITH_PATHS else "", secrets
        )
        for place, test in enumerate(sorted(tests, key=lambda test: test.id))
    }


def _overlap(error: str, line: str) -> bool:
    """Whether the line is the error's first, with at most a prefix."""
    return bool(line) and (error[:60] in line or error.startswith(line.removeprefix("E ").strip()))


def _line_of(error: str, texts: Redacted) -> int | None:
    lines = enumerate(texts.as_printed) if error else ()
    return next((index for index, text in lines if error[:20] in text and _overlap(error, text.strip())), None)


def _shown(cause: str, error: str, texts: Redacted) -> dict[str, Any]:
    """Return the fields `cause` and `excerpt`, the latter from around the error's line."""
    index = _line_of(error, texts)
    around = clipped(cause) if index is None else excerpt(texts, index)
    return {"cause": clipped(cause), "excerpt": around}


def _fault_behind(tests: Sequence[LoggedTest], matches: Sequence[LineMatch]) -> LineMatch | None:
    """Return the infrastructure fault that explains every failed test, if there is one.

    A test is explained by a fault in its own output, or by a missing file beside a fault that another shows.
    """
    faults = []
    for test in _one_of_each_error(tests):
        errors = match_lines([Line(error) for error in test.errors], ())
        # An assertion is the test's own verdict, unless it only says that a command failed.
        if any("summary" not in error.traits for error in with_role(errors, "certain", "bland")):
            return None
        own = _faults_in(test, errors)
        if not own and errors and not with_trait(errors, "absent"):
            return None
        faults += own
    faults = faults or firm(with_role(matches, "outage"))
    return clearest(faults) if faults else None


def _errors_outside(tests: Sequence[LoggedTest], matches: Sequence[LineMatch]) -> list[LineMatch]:
    """Return the errors of a compiler, a linter or a coverage check that are in no test's output."""
    errors = [match for match in with_role(matches, "certain") if match.kind in KINDS][: _MAX_TESTS_WEIGHED * 5]
    for test in tests:
        if not errors:
            break
        output = test.output.decode(errors="replace") + test.message
        errors = [
            error
            for error in errors
            if error.kind == "coverage"
            or (error.text not in output and not (test.message and test.message in error.text))
        ]
    return errors


def _one_of_each_error(tests: Sequence[LoggedTest]) -> list[LoggedTest]:
    by_error = {
        fingerprint_of_errors(test.errors): test
        for test in sorted(tests, key=lambda test: test.id)[: _MAX_TESTS_WEIGHED * 10]
    }
    return list(by_error.values())


def _faults_in(test: LoggedTest, errors: Sequence[LineMatch]) -> list[LineMatch]:
    """A test may provoke a network error on purpose, or cause one. Only an outage or a failed remote fetch counts."""
    lines = test.output.decode(errors="replace").split("\n")[-_LINES_WEIGHED:]
    wraps = bool(with_trait(errors, "summary"))  # then the command's own error is in what the test captured
    output = match_lines([Line(shortened(line)) for line in lines if not (wraps and " Captured " in line)], ())
    return with_role(firm([*errors, *output]), "outage") or [*_failed_fetches(errors), *_failed_fetches(output)]


def _failed_fetches(matches: Sequence[LineMatch]) -> list[LineMatch]:
    """Return the faults whose message, which may go over a few lines, says that something was fetched from outside."""
    found = []
    for fault in firm(with_role(matches, "transient")):
        message = [
            match for match in matches if 0 <= fault.index - match.index < SAME_MESSAGE and match.role != "noise"
        ]
        if with_trait(message, "fetch") and with_trait(message, "remote"):
            found.append(fault)
    return found
