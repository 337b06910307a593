"""The output of `triage`. `jobs` maps each failed job's name, which may be empty, to its finding."""

from collections.abc import Sequence
from typing import Any

from pr_steward.domain.findings import FailedTest, FailedTests, Finding
from pr_steward.render.escape import inert_for_runner, one_line, printable

_TESTS_SHOWN = 20
_DECISIVE_FIRST = ("real", "unknown", "infra")


def findings_document(jobs: dict[str, Finding]) -> dict[str, Any]:
    """Describe the whole by its most decisive job, since a rerun cures a run only if every failure in it is infra."""
    described = [{"name": name, **_described(finding)} for name, finding in jobs.items()]
    counts = [job["tests_failed"] for job in described if job["tests_failed"] is not None]
    tests = {(test["id"], test["message"]): test for job in described for test in job["tests"]}
    return _described(_decisive(jobs)) | {
        "tests": list(tests.values()),
        "tests_failed": sum(counts) if counts else None,
        "flaky_tests": [test for job in described for test in job["flaky_tests"]],
        "tests_complete": all(job["tests_complete"] for job in described),
        "jobs": [job for job in described if job["name"]],
    }


def findings_for_terminal(jobs: dict[str, Finding]) -> str:
    if len(jobs) == 1:
        parts = [_lines(_decisive(jobs))]
    else:
        parts = [[f"class: {_decisive(jobs).category} ({len(jobs)} failed jobs)"]]
        parts += [[f"job:   {one_line(name)}", *_lines(finding)] for name, finding in jobs.items()]
    return inert_for_runner("\n\n".join("\n".join(lines).strip() for lines in parts) + "\n")


def _decisive(jobs: dict[str, Finding]) -> Finding:
    return min(jobs.values(), key=lambda finding: (_DECISIVE_FIRST.index(finding.category), finding.needs_a_person))


def _described(finding: Finding) -> dict[str, Any]:
    tests = finding.tests or FailedTests()
    return {
        "class": finding.category,
        "kind": finding.kind,
        "cause": finding.cause,
        "excerpt": finding.excerpt,
        "fingerprint": finding.fingerprint,
        "paths": finding.paths,
        "tests": [{"id": test.id, "message": test.message} for test in tests.failed if test.id],
        "tests_failed": tests.stated,
        "tests_complete": tests.complete and any(test.id for test in tests.failed),
        "flaky_tests": [{"id": test.id, "message": test.message} for test in tests.retried],
        "diagnostics": [{"message": each.message, "paths": each.paths} for each in tests.failed if not each.id],
    }


def _lines(finding: Finding) -> list[str]:
    lines = [f"class: {finding.category}", f"kind:  {finding.kind}", f"cause: {one_line(finding.cause) or '-'}"]
    tests = finding.tests or FailedTests()
    named, unnamed = ([each for each in tests.failed if bool(each.id) is has_id] for has_id in (True, False))
    if named:
        others = len(named) - tests.found + tests.others
        count = f"{tests.count} failed" + f", and {others} could not run" * bool(others)
        lines += _listed("tests", count + ", and the list may be incomplete" * (not tests.complete), named)
    if len(unnamed) > (0 if named else 1):
        lines += _listed("other", f"{len(unnamed)} reported", unnamed)
    if tests.retried:
        lines += _listed("flaky", f"{len(tests.retried)} passed on a retry", tests.retried)
    return [*lines, "", *(f"  | {printable(line)}" for line in finding.excerpt.splitlines())]


def _listed(label: str, count: str, failures: Sequence[FailedTest]) -> list[str]:
    shown = [one_line(each.summary) for each in failures[:_TESTS_SHOWN]]
    if len(failures) > _TESTS_SHOWN:
        shown.append(f"and {len(failures) - _TESTS_SHOWN} more (--json lists all)")
    return [f"{label}: {count}", *(f"  {line}" for line in shown)]
