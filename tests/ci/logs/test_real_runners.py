"""What real test runners printed when they passed, failed, crashed, stopped early and retried. See runs.toml."""

import tomllib
from pathlib import Path

import pytest

from pr_steward.ci.logs.classify import classify
from pr_steward.ci.logs.failed_tests.junit import read_report

FOLDER = Path(__file__).with_name("runs")
RUNS = tomllib.loads(FOLDER.with_suffix(".toml").read_text("utf-8"))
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
