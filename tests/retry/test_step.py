"""The step around real pytest, against the sandbox."""

import pytest

from pr_steward.ci.issues.flaky import hidden_line
from pr_steward.ci.retry_records import RetryRecord
from pr_steward.domain.pulls import WORKFLOW_BOT
from tests.retry.job import FLAKY, TestJob, recorded
from tests.sandbox.messages import Response

PYTEST = "pytest -q tests"
RESET = "echo 'curl: (56) Recv failure: Connection reset by peer'"
FAILS_ONCE = 'echo run >> "$RUNS"; test "$(wc -l < "$RUNS")" -gt 1 || {{ {}; exit 56; }}'
# What pytest-cov does below its bar. real_runners.py tries the plugin itself.
LOW_COVERAGE = """
def pytest_terminal_summary(terminalreporter):
    terminalreporter.line("FAIL Required test coverage of 90% not reached. Total coverage: 71.00%")
"""
_logged = []


@pytest.fixture
def job(stage, monkeypatch):
    return TestJob(stage, "python", monkeypatch)


@pytest.fixture
def flaky(job):
    """The failure of `test_flaky`, as the sweep reads it from a job's log."""
    _logged[:] = _logged or job.failures_in_the_log(PYTEST, flaky="fail", second="fail")
    return next(failure for failure in _logged if failure.id == FLAKY)


@pytest.fixture
def second(flaky):
    return next(failure for failure in _logged if failure != flaky)


def outcomes(result):
    return {record.failure.id.split("::test_")[1][:5]: record.outcome for record in recorded(result.out)}


def test_a_green_run_asks_nothing_and_says_nothing(job):
    result = job.retry(PYTEST)
    assert (result.code, result.requests, result.out, result.err) == (0, [], "", "")


def test_a_known_flake_alone_runs_again_and_is_recorded_as_the_sweep_would_read_it(job, flaky):
    job.open_issue([flaky], title="Retitled", labels=["bug"])
    result = job.retry(PYTEST, flaky="fail fail pass")
    assert (result.code, job.runs, result.writes) == (0, {"flaky": 3, "second": 1, "steady": 1}, [])
    assert recorded(result.out) == [RetryRecord(flaky, "passed")]


def test_a_time_at_the_start_of_an_error_does_not_change_its_fingerprint(job):
    script = FAILS_ONCE.format("echo '2026-03-01T10:00:00Z error: the ledger is locked'")
    (failure,) = job.failures_in_the_log(script)
    job.open_issue([failure])
    assert recorded(job.retry(script).out) == [RetryRecord(failure, "passed")]


def test_a_known_flake_that_keeps_failing_is_red(job, flaky):
    job.open_issue([flaky])
    result = job.retry(PYTEST, "--tries=1", flaky="fail")
    assert (result.code, job.runs["flaky"], outcomes(result)) == (1, 2, {"flaky": "failed"})


@pytest.mark.parametrize("plans", [{"flaky": "other pass"}, {"flaky": "fail pass", "steady": "fail pass"}])
def test_another_error_or_another_test_is_red_at_once(job, flaky, plans):
    job.open_issue([flaky], quarantined=True)
    result = job.retry(PYTEST, **plans)
    assert (result.code, job.runs["flaky"], result.out) == (1, 1, "")
    assert "No open issue about flaky tests has this failure" in result.err


def test_a_new_error_on_the_retry_is_red(job, flaky):
    job.open_issue([flaky], quarantined=True)
    assert (job.retry(PYTEST, flaky="fail other pass").code, job.runs["flaky"]) == (1, 2)


@pytest.mark.parametrize("script", [PYTEST, f"true; {PYTEST}"])
def test_a_retry_that_skips_the_test_is_no_pass(job, flaky, script):
    job.open_issue([flaky])
    result = job.retry(script, flaky="fail skip")
    assert (result.code, outcomes(result)) == (1, {"flaky": "failed"})


@pytest.mark.parametrize("script", ["pytest -x", f"cd . && {PYTEST}"])
def test_an_incomplete_list_or_a_script_gets_the_whole_command(job, second, script):
    job.open_issue([second])
    result = job.retry(script, second="fail pass")
    assert (result.code, job.runs["flaky"], outcomes(result)) == (0, 2, {"secon": "passed"})


def test_nobody_elses_issue_counts_nor_a_closed_one_nor_a_pull_request(job, flaky):
    job.open_issue([flaky], quarantined=True, author="mallory")
    job.open_issue([flaky], quarantined=True, state="closed")
    job.stage.open_pull(author=WORKFLOW_BOT, body=hidden_line([flaky]), labels=["quarantined"])
    assert (job.retry(PYTEST, flaky="fail pass").code, job.runs["flaky"]) == (1, 1)


@pytest.mark.parametrize(("flags", "file"), [(["--state-author=Steward[bot]"], ""), ([], "state-author: steward[bot]")])
def test_an_apps_issue_counts_once_it_is_named(job, flaky, flags, file):
    job.stage.configure(file)
    job.open_issue([flaky], author="steward[bot]", quarantined=True)
    for _ in range(100):
        job.open_issue([], author="steward[bot]")
    assert job.retry(PYTEST, "--tries=0", *flags, flaky="fail").code == 0


def test_an_infra_fault_is_retried_even_without_a_token(job):
    job.stage.environ["GITHUB_TOKEN"] = ""
    result = job.retry(FAILS_ONCE.format(RESET))
    assert (result.code, [(each.failure.id, each.outcome) for each in recorded(result.out)]) == (0, [("", "passed")])


def test_an_infra_fault_that_lasts_keeps_its_exit_code(job):
    assert (job.retry(f'echo run >> "$RUNS"; {RESET}; exit 56').code, job.runs) == (56, {"run": 3})


def test_a_command_that_publishes_is_not_repeated(job):
    result = job.retry(FAILS_ONCE.format(RESET) + "\nnpm publish")
    assert (result.code, job.runs, "`npm publish` changes something" in result.err) == (56, {"run": 1}, True)


def test_when_any_repeats_the_whole_command_whatever_failed(job):
    result = job.retry(PYTEST, "--when=any", flaky="other pass")
    assert (result.code, job.runs["steady"], outcomes(result)) == (0, 2, {"flaky": "passed"})


def test_a_quarantined_test_is_excused_with_a_warning_while_another_passes_its_retry(job, flaky, second):
    issue = job.open_issue([flaky], quarantined=True)
    job.open_issue([second])
    result = job.retry(PYTEST, flaky="fail", second="fail pass")
    assert (result.code, outcomes(result)) == (0, {"flaky": "excused", "secon": "passed"})
    assert (
        "::warning title=Quarantined tests::tests/test_cart.py::test_flaky[a b; $(touch injected) 'c' %250A ## [d]] "
        f"failed, but is quarantined: {job.stage.web_url}/issues/{issue.number}\n"
    ) in result.out


@pytest.mark.parametrize(
    ("script", "plans", "files"),
    [
        pytest.param("pytest -x", {}, {}, id="-x"),
        pytest.param(PYTEST, {}, {"pytest.ini": "[pytest]\naddopts = --maxfail=1"}, id="maxfail"),
        pytest.param(PYTEST, {"steady": "interrupt"}, {}, id="an interrupt"),
        pytest.param(PYTEST, {}, {"tests/conftest.py": LOW_COVERAGE}, id="low coverage"),
        pytest.param("pytest -v", {"steady": "crash"}, {}, id="a crash"),
        pytest.param(PYTEST, {}, {"tests/conftest.py": "import atexit, os; atexit.register(os.abort)"}, id="an abort"),
        pytest.param(f"{PYTEST} && ./check", {}, {}, id="a command after &&"),
        pytest.param(f"{PYTEST}\n./check", {}, {}, id="a second line"),
        pytest.param(PYTEST, {"flaky": "other"}, {}, id="a new error"),
        pytest.param(PYTEST, {"second": "fail"}, {}, id="a failure that is only known"),
    ],
)
def test_what_quarantine_leaves_red(job, flaky, second, script, plans, files):
    job.open_issue([flaky], quarantined=True)
    job.open_issue([second])
    for name, text in files.items():
        (job.folder / name).write_text(text)
    result = job.retry(script, "--tries=0", **{"flaky": "fail"} | plans)
    assert (result.code != 0, result.out, "The step stays red." in result.err) == (True, "", True)


@pytest.mark.parametrize("route", ["/issues", "/files"])
def test_quarantine_is_red_if_a_list_cannot_be_read(job, flaky, route):
    job.open_issue([flaky], quarantined=True)
    job.stage.when(route, Response(403, {"message": "Resource not accessible by integration"}))
    result = job.retry(PYTEST, "--tries=0", flaky="fail")
    assert (result.code, ": read" in result.err) == (1, True)


@pytest.mark.parametrize(
    ("event", "files", "code"),
    [
        ("pull_request", ["tests/test_cart.py"], 1),
        ("pull_request", ["cart.py", "other/tests/test_carts.py"], 0),
        ("merge_group", ["tests/test_cart.py"], 1),
        ("merge_group", ["cart.py"], 0),
        ("push", ["tests/test_cart.py"], 1),
        ("push", ["cart.py"], 0),
        ("push", [f"{number}.py" for number in range(300)], 1),
        ("schedule", ["tests/test_cart.py"], 0),
        ("workflow_run", ["cart.py"], 1),
    ],
)
def test_quarantine_needs_a_change_that_leaves_the_tests_file_alone(job, flaky, event, files, code):
    job.open_issue([flaky], quarantined=True)
    job.pull.files, base = files, job.pull.head.sha
    job.pull.push()
    payloads = {
        "pull_request": {"pull_request": {"number": job.pull.number}},
        "merge_group": {"merge_group": {"base_sha": base, "head_sha": job.pull.head.sha}},
        "push": {"ref": "refs/heads/main", "before": base, "after": job.pull.head.sha},
    }
    job.on(event, payloads.get(event, {}))
    assert job.retry(PYTEST, "--tries=0", flaky="fail").code == code


def test_a_push_to_another_branch_is_compared_with_the_default_branch(job, flaky):
    job.open_issue([flaky], quarantined=True)
    job.on("push", {"ref": "refs/heads/topic", "before": "0" * 40, "after": job.pull.head.sha})
    result = job.retry(PYTEST, "--tries=0", flaky="fail")
    assert result.requests[-1].path.endswith(f"/compare/main...{job.pull.head.sha}")


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ([], 2, "no command"),
        (["--tries", "-1", "--", "true"], 2, "invalid choice"),
        (["--when", "always", "--", "true"], 2, "invalid choice"),
        (["--", "no-such-program", "-q"], 127, "could not run no-such-program"),
    ],
)
def test_bad_usage_names_the_cause(job, words, code, said):
    result = job.stage.cli("retry", *words)
    assert (result.code, said in result.err) == (code, True)
