"""The step around runners that .ci/install does not bring, so this file is only run by name.

It needs on PATH: go, jest, vitest with @vitest/coverage-v8, cargo, cargo-nextest, and pytest with pytest-cov and xdist.
"""

import pytest

from tests.retry.job import TestJob, recorded

CALLS = [
    ("python", "pytest -p xdist -n 2 -v tests"),
    ("python", "pytest -p pytest_cov --cov tests --cov-fail-under=70 tests"),
    ("go", "go test ./..."),
    ("go", "CGO_ENABLED=0 go test -v -run 'Total|Other' -coverprofile c.out ./... -timeout 1m"),
    ("go", "go test -json -short ./cart ./other"),
    ("node", "jest"),
    ("node", "jest --ci --colors -t 'cart|coupon' --coverage test"),
    ("node", "vitest run --globals"),
    ("node", "FORCE_COLOR=1 vitest --globals --reporter dot --shard=1/1 test"),
    ("rust", "cargo test --no-fail-fast"),
    ("rust", "cargo test -q --no-fail-fast -- --test-threads 1"),
    ("rust", "cargo nextest run --no-fail-fast"),
    ("rust", "cargo nextest run --no-fail-fast -E 'all()' --status-level fail --color always"),
]


@pytest.fixture
def job(stage, project, monkeypatch):
    return TestJob(stage, project, monkeypatch)


@pytest.mark.parametrize(("project", "script"), CALLS)
def test_only_the_failed_tests_run_again(job, script):
    failures = job.failures_in_the_log(script, flaky="fail", second="fail")
    job.open_issue(failures)
    result = job.retry(script, flaky="fail fail pass", second="fail pass")
    assert (result.code, job.runs) == (0, {"flaky": 3, "second": 2, "steady": 1}), result.err
    assert {(each.failure.key, each.outcome) for each in recorded(result.out)} == {
        (failure.key, "passed") for failure in failures
    }


@pytest.mark.parametrize(("project", "script"), CALLS)
def test_a_quarantined_test_is_excused_only_for_its_error_and_an_unchanged_file(job, script):
    job.open_issue(job.failures_in_the_log(script, second="fail"), quarantined=True)
    assert job.retry(script, "--tries=1", second="fail").code == 0
    assert job.retry(script, "--tries=0", second="other").code != 0
    job.pull.files = ["tests/test_cart.py", "cart/cart_test.go", "cart.test.js", "tests/more.rs"]
    assert "the test's own file" in job.retry(script, "--tries=0", second="fail").err


@pytest.mark.parametrize(("project", "script"), [call for call in CALLS if call[0] != "rust"])
def test_a_skipped_test_has_not_passed(job, script):
    job.open_issue(job.failures_in_the_log(script, second="fail"))
    result = job.retry(script, second="fail skip")
    assert (result.code, "did not run every test" in result.err) == (1, True), result.err


@pytest.mark.parametrize(
    ("project", "script"),
    [
        ("python", "pytest -p xdist -n 1 -x"),
        ("go", "go test -failfast ./..."),
        ("go", "export GOFLAGS=-failfast; go test ./..."),
        ("node", "jest --bail -i"),
        ("node", "vitest run --globals --bail 1"),
        ("node", "vitest run --globals --coverage"),
        ("rust", "cargo test"),
        ("rust", "cargo nextest run -j1"),
    ],
)
def test_an_incomplete_list_gets_the_whole_command_and_no_excuse(job, script):
    job.open_issue(job.failures_in_the_log(script, flaky="fail"), quarantined=True)
    result = job.retry(script, flaky="fail pass")
    assert (result.code, "Retrying the command" in result.err, job.runs["second"] > 0) == (0, True, True), result.err
    assert job.retry(script, "--tries=0", flaky="fail").code != 0


@pytest.mark.parametrize(
    ("project", "script", "coverage"),
    [
        ("python", "pytest -p pytest_cov", "--cov tests --cov-fail-under=100"),
        ("node", "jest", """--coverage --coverageThreshold '{"global": {"functions": 100}}'"""),
    ],
)
def test_low_coverage_stays_red(job, script, coverage):
    job.open_issue(job.failures_in_the_log(script, flaky="fail"), quarantined=True)
    assert job.retry(f"{script} {coverage}", flaky="fail pass").code == 1
    assert job.retry(f"{script} {coverage}", flaky="fail").code == 1
