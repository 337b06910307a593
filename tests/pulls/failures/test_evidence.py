"""The evidence for and against a change: the base, the diff, the other legs, the history, and how a run ended."""

import pytest

from tests.sandbox.ci import Fails, Runs, Step
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, status

PYTEST = "unit: {steps: [run: pip install ., run: pytest]}"


def verdict(stage, pull, *flags):
    report = stage.round(pull, *flags).pull()
    first = (report["actions"] + report["decisions"])[0]
    return first["id"], first["facts"].get("why")


def failing(stage, result=UNRELATED_TEST, name="unit", **facts):
    pull = stage.open_pull(**facts)
    pull.ci({name: result})
    return pull


def on_main(stage, result, name="unit", workflow="CI", event="push"):
    stage.main.push()
    return stage.main.ci({name: result}, workflow, event)


def cured(stage, result, annotations=()):
    pull = stage.open_pull(state="MERGED")
    run = pull.ci({"unit": result}, minutes=30)
    run.jobs["unit"].annotations = list(annotations)
    run.rerun_failed("maintainer")
    run.report({"unit": "success"}, minutes=5)
    return run


def test_a_base_on_which_the_job_passes_is_linked(stage):
    passed = on_main(stage, "success").jobs["unit"]
    pull = failing(stage)
    assert stage.round(pull).decision("check.failed")["facts"]["assumed"] is False
    assert f"/job/{passed.id}) on `main`" in status(pull)
    assert stage.round(pull).writes == []


def test_a_base_whose_run_goes_on_proves_nothing_yet(stage):
    on_main(stage, "success")
    run = on_main(stage, "in_progress")
    pull = failing(stage)
    assert verdict(stage, pull) == ("check.failed", "default")
    run.report({"unit": "success"})
    assert verdict(stage, pull) == ("check.failed", "green-base")


def test_the_changed_file_that_a_test_covers_is_named(stage):
    pull = failing(stage, files=["README.md", "src/search.py"])
    assert verdict(stage, pull) == ("check.failed", "covered")
    assert "you changed `src/search.py`" in status(pull)


def test_an_advisory_against_unchanged_dependencies_is_not_put_down_to_the_change(stage):
    on_main(stage, "success")
    pull = failing(stage, Fails("error: 2 vulnerabilities found!"))
    assert verdict(stage, pull) == ("check.needs-person", "advisory")
    assert "so `main` needs an update." in status(pull)


NOT_FOUND = Fails("npm error network request to https://npm.exmaple.org/a failed, reason: getaddrinfo ENOTFOUND")


@pytest.mark.parametrize(
    ("file", "patch", "expected"),
    [
        (".npmrc", "@@ -1 +1 @@\n-registry=https://npm.example.org\n+registry=https://npm.exmaple.org", "new-host"),
        (".npmrc", "@@ -1 +1,2 @@\n a=https://npm.exmaple.org\n+b=https://npm.exmaple.org", "infra"),
        (".npmrc", "@@ -0,0 +1 @@\n+registry=https://old-npm.exmaple.org", "infra"),
        ("README.md", "@@ -0,0 +1 @@\n+See https://npm.exmaple.org.", "infra"),
        ("src/links.js", "@@ -0,0 +1 @@\n+// see https://npm.exmaple.org/a", "infra"),
        (".github/workflows/release.yml", "@@ -0,0 +1 @@\n+  registry-url: https://npm.exmaple.org", "infra"),
    ],
)
def test_a_host_that_the_change_adds_is_its_own_fault(stage, file, patch, expected):
    pull = failing(stage, NOT_FOUND, files=[file], patches={file: patch})
    assert (verdict(stage, pull)[1], stage.take_effects()) == (expected, ["rerun CI"] * (expected == "infra"))
    assert expected == "infra" or "`npm.exmaple.org`, which you add in `.npmrc`" in status(pull)


@pytest.mark.parametrize(
    "lines",
    [
        [
            "error: Failed to fetch: `https://{}/simple/a/`",
            "  Caused by: dns error: failed to lookup address information",
        ],
        ["> Could not GET 'https://{}/maven/lib-2.0.pom'.", "   > {}: Name or service not known"],
        [
            "W: Failed to fetch https://{}/InRelease  Could not resolve '{}'",
            "E: Unable to locate package a",
        ],
        ['go: a@v1: Get "https://{}/a/@v/v1.mod": dial tcp: lookup {} on 127.0.0.53:53: no such host'],
        ["wget: unable to resolve host address '{}'"],
    ],
)
def test_whichever_tool_missed_the_host(stage, lines):
    result = Fails(*(line.replace("{}", "pkgs.exmaple.org") for line in lines))
    patch = "@@ -1 +1 @@\n-url=https://pkgs.example.org\n+url=https://pkgs.exmaple.org"
    assert verdict(stage, failing(stage, result, files=["conf.ini"], patches={"conf.ini": patch}))[1] == "new-host"


def test_a_job_that_only_says_that_it_failed_is_not_blamed_for_a_green_base(stage):
    on_main(stage, "success")
    assert verdict(stage, failing(stage, Fails(script="exit 1"))) == ("check.failed", "default")


def test_a_base_that_runs_out_of_time_too_is_broken(stage):
    def time_out(run):
        run.jobs["unit"].annotations = ["The job has exceeded the maximum execution time of 30m0s"]

    on_main(stage, "success")
    for _ in range(3):
        stage.main.push()
        time_out(stage.main.ci({"unit": "cancelled"}, event="push", minutes=30))
    pull = stage.open_pull(files=["src/other.py"])
    time_out(pull.ci({"unit": "cancelled"}, minutes=30))
    assert verdict(stage, pull)[0] == "base.broken"


@pytest.mark.parametrize("others", ["success", "cancelled"])
def test_one_leg_that_prose_cannot_have_broken_gets_one_rerun_and_no_blame(stage, others):
    stage.add_workflow("e2e: {name: '${{ matrix.browser }}', strategy: {matrix: {browser: [chrome, firefox, edge]}}}")
    on_main(stage, "success", "edge")
    pull = stage.open_pull(files=["README.md"])
    run = pull.ci({"chrome": others, "firefox": others, "edge": UNRELATED_TEST})
    assert (verdict(stage, pull), stage.take_effects()) == (("rerun.start", "minority"), ["rerun CI"])
    run.report({"edge": UNRELATED_TEST} | dict.fromkeys(("chrome", "firefox") * (others != "success"), "success"), 6)
    assert verdict(stage, pull) == ("rerun.spent", "unrelated")


STOPS_EARLY = Fails(
    "FAILED tests/test_search.py::test_ranking - assert 2 == 1",
    "!!!!!!!! stopping after 1 failures !!!!!!!!",
    "=== 1 failed, 3 passed in 4.20s ===",
    script="pytest -x",
)
CURABLE = {
    "a tool's error": Fails("Error: port 8080 is taken"),
    "a crash": Fails("./ci.sh: line 3:  2041 Segmentation fault      (core dumped) ./render"),
    "a compiler's error": Fails("gen/api.c:4:1: error: unknown type name 'reply_t'", "1 error generated."),
    "a test under fail-fast": STOPS_EARLY,
}


@pytest.mark.parametrize("result", CURABLE.values(), ids=CURABLE)
def test_any_failure_that_a_rerun_has_cured_before_is_worth_one(stage, result):
    on_main(stage, "success")
    cured(stage, result)
    assert (verdict(stage, failing(stage, result)), stage.take_effects()) == (("rerun.start", "history"), ["rerun CI"])


def test_so_is_a_job_that_hangs_until_its_time_limit(stage):
    notes = ["The job has exceeded the maximum execution time of 30m0s"]
    cured(stage, "cancelled", notes)
    pull = stage.open_pull()
    pull.ci({"unit": "cancelled"}, minutes=30).jobs["unit"].annotations = notes
    assert (verdict(stage, pull), stage.take_effects()) == (("rerun.start", "history"), ["rerun CI"])


@pytest.mark.parametrize(
    ("on_the_base", "expected"),
    [
        (["success", UNRELATED_TEST], "rerun.start"),
        ([TYPE_ERROR, UNRELATED_TEST], "rerun.start"),
        ([UNRELATED_TEST, "success"], "rerun.start"),
        ([UNRELATED_TEST, UNRELATED_TEST], "base.broken"),
    ],
)
def test_a_known_flake_stays_known_until_the_base_fails_it_twice(stage, on_the_base, expected):
    cured(stage, UNRELATED_TEST)
    for result in on_the_base:
        on_main(stage, result)
    assert verdict(stage, failing(stage))[0] == expected
    assert stage.take_effects() == ["rerun CI"] * (expected == "rerun.start")


@pytest.mark.parametrize("commits", [5, 60])
@pytest.mark.parametrize("since", [None, "skipped", "cancelled"])
@pytest.mark.parametrize(("result", "why"), [(UNRELATED_TEST, "base"), ("success", "green-base")])
def test_the_bases_verdict_is_its_last_result_however_long_ago(stage, commits, since, result, why):
    on_main(stage, "success" if why == "base" else UNRELATED_TEST)
    on_main(stage, result)
    for _ in range(commits):
        on_main(stage, since) if since else stage.main.push()
    assert verdict(stage, failing(stage))[1] == why


def test_a_base_that_was_fixed_some_commits_ago_is_fixed(stage):
    on_main(stage, UNRELATED_TEST)
    pull = failing(stage)
    assert verdict(stage, pull) == ("base.broken", "base")
    on_main(stage, "success")
    for _ in range(6):
        stage.main.push()
    assert (stage.round(pull).ids()[0], stage.take_effects()) == ("base.fixed", ["notice"])


def test_a_forks_branch_of_the_same_name_is_not_the_base(stage):
    failing(stage, branch="main", fork=True, state="CLOSED")
    for _ in range(5):
        stage.main.push()
    assert verdict(stage, failing(stage)) == ("check.failed", "default")


CALLS = "{name}: {{uses: ./.github/workflows/tests.yml}}"


@pytest.mark.parametrize("commits_since", [0, 6])
@pytest.mark.parametrize(
    ("ours", "theirs", "names", "expected"),
    [
        (CALLS.format(name="pr"), CALLS.format(name="all"), ("pr / unit", "all / unit"), "base"),
        (PYTEST, PYTEST.replace("pytest", "pytest --slow"), ("unit", "unit"), "base"),
        (PYTEST, PYTEST.replace("unit", "everything"), ("unit", "everything"), "base"),
        (PYTEST, PYTEST.replace("pytest", "mkdocs build"), ("unit", "unit"), "default"),
        ("unit: {steps: [run: npm test]}", "unit: {steps: [run: go test]}", ("unit", "unit"), "default"),
    ],
)
def test_the_base_may_run_the_same_job_in_another_workflow(stage, ours, theirs, names, expected, commits_since):
    stage.add_workflow(PYTEST, "tests", on="workflow_call")
    stage.add_workflow(ours, on="pull_request")
    stage.add_workflow(theirs, "main", on="push")
    on_main(stage, UNRELATED_TEST, names[1], "Main")
    for _ in range(commits_since):
        stage.main.push()
    assert verdict(stage, failing(stage, name=names[0]))[1] == expected


def test_without_the_files_a_job_of_the_same_name_is_the_same_job(stage):
    on_main(stage, UNRELATED_TEST, workflow="Main")
    assert verdict(stage, failing(stage)) == ("base.broken", "base")


def cancelled(stage, result):
    pull = stage.open_pull()
    run = pull.ci({"build": result, "e2e": "cancelled"})
    run.cancelled = True
    return pull


CANCELS_ITSELF = Runs(Step("mypy", "failure", ("a.py:1: error: Bad  [misc]",)), Step("gh run cancel 7", "cancelled"))


@pytest.mark.parametrize("result", [TYPE_ERROR, CANCELS_ITSELF])
def test_a_failure_is_reported_although_its_run_was_then_cancelled(stage, result):
    pull = cancelled(stage, result)
    assert (stage.round(pull).ids(), "error: " in status(pull)) == (["check.failed"], True)
    assert (stage.round(pull).ids(), stage.round(pull).writes) == (["check.failed"], [])


def test_but_not_if_a_newer_run_took_its_place(stage):
    pull = cancelled(stage, TYPE_ERROR)
    pull.ci({"build": "in_progress"}, event="push")
    assert "check.failed" not in stage.round(pull).ids()


@pytest.mark.parametrize(("script", "effects"), [("gh run cancel $RUN", ["rerun CI"]), ("./report.sh", [])])
def test_only_a_run_that_cancels_itself_is_rerun(stage, script, effects):
    stage.add_workflow(f"build: {{steps: [run: make, {{if: failure(), run: {script}}}]}}\ne2e: {{}}")
    pull = cancelled(stage, INFRA)
    stage.round(pull)
    assert stage.take_effects() == effects
    assert effects or "its run was cancelled" in status(pull)


@pytest.mark.parametrize(
    ("jobs", "expected"), [(None, "checks.passed"), ("unit: {}", "checks.passed"), ("unit: {}\ne2e: {}", "run.failed")]
)
def test_a_run_whose_jobs_all_passed_has_not_failed_unless_one_never_started(stage, jobs, expected):
    if jobs:
        stage.add_workflow(jobs)
    pull = stage.open_pull()
    pull.ci({"unit": "success"}).held = "failure"
    assert stage.round(pull).ids() == [expected]


def without_secrets(source, *prints, env="API_TOKEN: "):
    result = Fails(*prints, script=f"./upload.sh\nshell: /usr/bin/bash -e {{0}}\nenv:\n  {env}")
    result.log = f"2026-12-01T09:00:00.0000000Z Secret source: {source}\n{result.log}"
    return result


NO_TOKEN = "Error: Input required and not supplied: token"


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (without_secrets("Dependabot", NO_TOKEN), "secret"),
        (without_secrets("None", "Error: 401 Unauthorized"), "secret"),
        (without_secrets("None", "FAILED test_a.py::test_b - KeyError: 'API_TOKEN'", "= 1 failed in 1s ="), "secret"),
        (without_secrets("Dependabot", "Error: Input required and not supplied: app-id"), "secret"),
        (without_secrets("Actions", NO_TOKEN), "default"),
        (without_secrets("None", "Error: cannot find tiktoken", env="CI: true"), "default"),
        (without_secrets("None", "AttributeError: 'Config' object has no attribute 'token'", env="CI: 1"), "default"),
        (without_secrets("None", "Error: 401 Unauthorized", env="CI: true"), "default"),
        (without_secrets("None", "FAILED test_a.py::test_b - missing token", "= 1 failed in 1s ="), "default"),
        (without_secrets("Dependabot", "a.py:1: error: Missing argument token  [call-arg]"), "deterministic"),
    ],
)
def test_a_secret_that_the_run_was_not_given_needs_a_person(stage, result, expected):
    decision_id = "check.needs-person" if expected == "secret" else "check.failed"
    assert verdict(stage, failing(stage, result)) == (decision_id, expected)


@pytest.mark.parametrize(
    "result", [without_secrets("Dependabot", NO_TOKEN), Fails("Label error. Requires exactly 1 of: patch, minor")]
)
def test_what_a_person_cleared_is_no_flake(stage, result):
    cured(stage, result)
    report = stage.cli("flakes", "--json").json
    assert (report["jobs"], report["tests"]) == ([], [])
