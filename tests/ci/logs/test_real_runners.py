"""What real test runners printed when they passed, failed, crashed, stopped early and retried. See runs.toml."""

import re
import tomllib
from pathlib import Path

import pytest

from pr_steward.ci.logs.classify import classify
from pr_steward.ci.logs.failed_tests.junit import read_report

FOLDER = Path(__file__).with_name("runs")
LISTED = tomllib.loads(FOLDER.with_suffix(".toml").read_text("utf-8"))
RUNS = {name: run for name, run in LISTED.items() if "failed" in run}
SEVERAL_RUNS = ("cargo",)


def log_of(name):
    return (FOLDER / f"{name}.log").read_bytes()


@pytest.mark.parametrize("name", RUNS)
def test_a_run(name):
    run, finding = RUNS[name], classify([log_of(name)])
    tests, others = finding.tests, run.get("others", [])
    assert [test.id for test in tests.failed] == sorted(run["failed"] + others)
    assert [test.id for test in tests.retried] == run.get("flaky", [])
    assert (tests.complete, tests.others) == (run["complete"], len(others))


@pytest.mark.parametrize("name", [name for name, run in RUNS.items() if run["complete"] and name not in SEVERAL_RUNS])
def test_a_log_that_breaks_off_before_its_last_failure_is_never_complete(name):
    lines = log_of(name).splitlines(keepends=True)
    whole = classify(lines).tests.count
    for length in range(0, len(lines), 1 + len(lines) // 40):
        finding = classify([b"".join(lines[:length])])
        assert not (finding.has_tests and finding.complete) or finding.tests.count >= whole, length


@pytest.mark.parametrize("name", sorted(LISTED.keys() - RUNS.keys()))
def test_a_tools_output_is_a_set_of_diagnostics(name):
    finding = classify([log_of(name)])
    assert (finding.deterministic, finding.complete, finding.has_tests) == (True, True, False)
    assert [path for each in finding.failures for path in each.paths] == LISTED[name]["diagnostics"]
    assert len({each.key for each in finding.failures}) == len(finding.failures)

    moved = re.sub(rb"(?<=[:( ])\d(?=[:,]\d)", rb"9\g<0>", log_of(name))
    assert classify([moved]).fingerprint == finding.fingerprint


@pytest.mark.parametrize("report", sorted(FOLDER.glob("*.xml")), ids=lambda path: path.stem)
def test_a_report_gives_the_ids_of_its_log(report):
    logged, reported = classify([log_of(report.stem)]).tests, read_report([report.read_bytes()])
    assert [test.id for test in reported.failed] == [test.id for test in logged.failed]
    assert [test.id for test in reported.retried] == [test.id for test in logged.retried]
    assert reported.complete


@pytest.mark.parametrize(
    "names",
    [
        ("pytest", "pytest-colour", "pytest-quiet", "xdist"),
        ("go", "go-one-package", "go-json"),
        ("jest", "jest-colour", "jest-by-npm"),
        ("node", "node-tap"),
    ],
)
def test_the_reporter_and_the_colours_change_no_failure(names):
    assert len({tuple(test.key for test in classify([log_of(name)]).failures) for name in names}) == 1
