"""Blame by the set of failing tests: each case is a situation in which one cause line misleads."""

from itertools import permutations

import pytest

from tests.sandbox.ci import Fails
from tests.support.stage import INFRA, status, stored
from tests.support.tools import ROOT

RUNS = ROOT / "tests/ci/logs/runs"


def failed(*names, file="tests/test_search.py", error="assert 2 == 1", stated=None, then=()):
    lines = [f"FAILED {file}::test_{name} - {error}" for name in names]
    return Fails(*lines, *then, f"=== {stated or len(names)} failed, 30 passed in 4.20s ===")


def on_main(stage, results):
    stage.main.push()
    return stage.main.ci(results, event="push")


def first(stage, pull, *flags):
    report = stage.round(pull, *flags).pull()
    return (report["actions"] + report["decisions"])[0]


def verdict(decision):
    return decision["id"], decision["facts"].get("why")


def names(decision, group):
    return [test["id"].partition("::test_")[2] for test in decision["facts"]["tests"][group]["tests"]]


def pull_with(stage, results, **facts):
    pull = stage.open_pull(**facts)
    return pull, pull.ci(results)


def test_twelve_failures_give_the_count_the_first_by_name_and_the_rest_folded(stage):
    pull, _ = pull_with(stage, {"unit": failed(*"abcdefghijkl")})
    assert first(stage, pull)["facts"]["tests"]["count"] == 12
    shown, _, folded = status(pull).partition("<details>")
    assert "11 more" in shown and "::test_a" in shown and "::test_l" not in shown and "::test_l" in folded


@pytest.mark.parametrize("order", list(permutations("abc")))
def test_a_new_failure_beside_the_bases_is_the_changes_in_any_order(stage, order):
    on_main(stage, {"unit": failed("c", "a")})
    pull, _ = pull_with(stage, {"unit": failed(*order)})
    decision = first(stage, pull)
    assert (verdict(decision), names(decision, "new"), names(decision, "base")) == (
        ("check.failed", "new"),
        ["b"],
        ["a", "c"],
    )
    assert "test_b" in decision["facts"]["cause"] and not decision["facts"]["assumed"]


@pytest.mark.parametrize("shards", [("test (1/3)", "test (2/3)", "test (3/3)"), ("test-api", "test-web", "test-cli")])
def test_a_subset_of_the_bases_failures_is_the_bases_in_any_shard(stage, shards):
    on_main(stage, dict(zip(shards, (failed("a"), "success", failed("b", "c")), strict=True)))
    pull, _ = pull_with(stage, dict(zip(shards, ("success", failed("b"), "success"), strict=True)))
    assert verdict(first(stage, pull)) == ("base.broken", "base")


def test_the_same_test_with_another_error_is_new(stage):
    on_main(stage, {"unit": failed("a")})
    pull, _ = pull_with(stage, {"unit": failed("a", error="KeyError: 'total'")})
    assert first(stage, pull)["id"] == "check.failed"


@pytest.mark.parametrize("result", [failed("a", stated=9), failed("a", then=["!!!!! stopping after 1 failures !!!!!"])])
def test_a_list_that_may_be_incomplete_clears_nobody(stage, result):
    on_main(stage, {"unit": failed("a")})
    pull, _ = pull_with(stage, {"unit": result})
    assert verdict(first(stage, pull)) == ("check.failed", "incomplete")


def test_a_lint_error_beside_the_bases_failing_test_is_new(stage):
    on_main(stage, {"unit": failed("a")})
    pull, _ = pull_with(stage, {"unit": failed("a", then=["src/legacy.py:3:1: F401 'os' imported but unused"])})
    decision = first(stage, pull)
    assert verdict(decision) == ("check.failed", "new") and "F401" in decision["facts"]["cause"]


def test_more_failures_than_are_stored_are_still_compared_in_full(stage):
    many = [f"n{number}" for number in range(300)]
    on_main(stage, {"unit": "success"})
    pull, _ = pull_with(stage, {"unit": failed(*many)})
    assert first(stage, pull)["id"] == "check.failed"
    assert "test_n299" not in repr(stored(pull))
    on_main(stage, {"unit": failed(*many, "other")})
    assert verdict(first(stage, pull)) == ("base.broken", "base")


@pytest.mark.parametrize(
    ("pushed", "expected", "effects"),
    [
        (["src/cart.py"], ("check.failed", "touched"), []),
        (["src/cart/totals.py"], ("check.failed", "touched"), []),
        (["tests/conftest.py"], ("check.failed", "touched"), []),
        (["README.md"], ("rerun.start", "green-earlier"), ["rerun CI"]),
    ],
)
def test_green_earlier_excuses_nothing_that_the_commits_since_touch(stage, pushed, expected, effects):
    pull, _ = pull_with(stage, {"unit": "success"}, files=["src/cart.py", "README.md"])
    pull.push().files = pushed
    pull.ci({"unit": failed(*"abcdefghijkl", file="tests/test_cart.py")})
    assert (verdict(first(stage, pull)), stage.take_effects()) == (expected, effects)


def test_failures_that_each_passed_once_on_this_commit_are_left_to_a_person(stage):
    pull, run = pull_with(stage, {"unit": failed("a")}, files=["README.md"])
    run.rerun_failed("maintainer")
    run.report({"unit": failed("b")}, minutes=6)
    result = stage.round(pull)
    assert (result.ids(), result.decision("rerun.spent")["facts"]["why"]) == (["rerun.spent"], "flaky")


def test_a_test_in_a_suite_that_another_attempt_never_reached_did_not_pass_there(stage):
    def cargo(test, target):
        summary = "test result: FAILED. 3 passed; 1 failed; 0 ignored"
        return Fails(f"test {test} ... FAILED", summary, f"error: test failed, to rerun pass `--test {target}`")

    pull, run = pull_with(stage, {"unit": cargo("sums", "cart")}, files=["README.md"])
    run.rerun_failed("maintainer")
    run.report({"unit": cargo("finds", "search")}, minutes=6)
    assert stage.round(pull).ids() == ["check.failed"]


def test_failures_that_are_all_flaky_get_one_rerun_and_a_new_one_among_them_none(stage):
    _, run = pull_with(stage, {"unit": failed("a", "b")}, state="MERGED")
    run.rerun_failed("maintainer")
    run.report({"unit": "success"}, minutes=5)
    mixed = first(stage, pull_with(stage, {"unit": failed("a", "z")})[0])
    assert (verdict(mixed), names(mixed, "flaky"), stage.take_effects()) == (("check.failed", "new"), ["a"], [])
    flaky = first(stage, pull_with(stage, {"unit": failed("b")})[0])
    assert (verdict(flaky), stage.take_effects()) == (("rerun.start", "history"), ["rerun CI"])


def test_blame_with_no_evidence_says_that_it_is_an_assumption(stage):
    pull, _ = pull_with(stage, {"unit": failed("a")})
    assert first(stage, pull)["facts"]["assumed"] and "you" not in status(pull)


FOR_A_PERSON = {
    "a preview": ("Vercel", "Authorization required to deploy.", "authorization"),
    "an agreement": ("license/cla", "Contributor License Agreement is not signed yet.", "agreement"),
    "an agreement by its name alone": ("cla/google", "", "agreement"),
    "a label": ("labels", "Label error. Requires exactly 1 of: patch, minor, major", "label"),
    "the account": ("ci", "The job was not started because recent account payments have failed", "account"),
}


@pytest.mark.parametrize(("name", "description", "why"), FOR_A_PERSON.values(), ids=FOR_A_PERSON)
def test_what_only_a_person_can_clear_wakes_no_agent(stage, name, description, why):
    stage.connect("webhook")
    pull = stage.requested()
    pull.set_status(name, "failure", description)
    stage.clock.advance(minutes=5)
    (output := stage.folder / "output").touch()
    result = stage.round(pull, GITHUB_OUTPUT=str(output))
    assert result.decision("check.needs-person")["facts"]["why"] == why
    assert "check.failed" not in result.ids() and "needs-attention=false" in output.read_text()
    assert stage.take_notices() == ["locked needs-person"]


def test_a_missing_sign_off_is_the_authors_to_mend(stage):
    pull = stage.open_pull()
    pull.set_status("DCO", "failure", "1 commit is not signed off")
    assert stage.round(pull).ids() == ["check.failed"]


def test_a_test_that_quotes_an_agreement_is_the_changes(stage):
    pull, _ = pull_with(
        stage, {"unit": failed("a", error="assert 'Contributor License Agreement is not signed' == ''")}
    )
    assert first(stage, pull)["id"] == "check.failed"


def half_done(script):
    return Fails("Error: 504 Gateway Timeout from https://registry.example.org/upload", script=script)


@pytest.mark.parametrize(
    ("job", "script"),
    [
        ("infra", "terraform apply -auto-approve"),
        ("ship", "npm ci && npm publish"),
        ("Deploy to staging", "./go.sh"),
        ("infra", "echo ready; cat app.yml | kubectl apply -f -"),
    ],
)
def test_a_job_that_changes_the_outside_is_not_rerun_unasked(stage, job, script):
    pull, _ = pull_with(stage, {job: half_done(script)})
    assert (stage.round(pull).ids(), stage.take_effects()) == (["rerun.unsafe"], [])
    assert "/steward rerun" in status(pull)


@pytest.mark.parametrize(
    "script", ["cargo build --release", "npm publish --dry-run", "echo 'npm publish'", "terraform plan"]
)
def test_a_job_that_only_sounds_like_one_is_rerun(stage, script):
    stage.round(pull_with(stage, {"build": half_done(script)})[0])
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize("setting", ["flaky-checks: infra", "rules: {on: failed, match: infra, act: rerun}"])
def test_a_setting_that_names_the_job_is_asking(stage, setting):
    stage.configure(setting)
    stage.round(pull_with(stage, {"infra": half_done("terraform apply")})[0])
    assert stage.take_effects() == ["rerun CI"]


def test_never_rerun_adds_to_them(stage):
    stage.configure("never-rerun: [load*]")
    pull, _ = pull_with(stage, {"load test": INFRA})
    assert (stage.round(pull).ids(), stage.take_effects()) == (["rerun.unsafe"], [])


def test_a_rerun_does_not_restart_a_deployment_on_the_side(stage):
    pull, run = pull_with(stage, {"unit": INFRA, "infra": half_done("terraform apply")})
    stage.round(pull)
    assert len(stage.take_effects()) == 1
    assert (run.jobs["unit"].status, run.jobs["infra"].status) == ("queued", "completed")


def test_a_cancelled_job_whose_runner_was_lost_gets_one_rerun(stage):
    pull, run = pull_with(stage, {"unit": "cancelled"})
    run.jobs["unit"].log = None
    run.jobs["unit"].annotations = ["The self-hosted runner lost communication with the server."]
    stage.clock.advance(minutes=3)
    assert verdict(first(stage, pull)) == ("rerun.start", "infra")
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI"]


def report(*names):
    cases = "".join(
        f'<testcase classname="cart" name="{name}"><failure message="1 != 2"/></testcase>' for name in names
    )
    return f"<testsuite>{cases}</testsuite>".encode()


def test_a_report_names_the_tests_that_the_log_does_not(stage):
    stage.configure("test-reports: junit-*")
    pull, run = pull_with(stage, {"unit": Fails("2 of 40 did not pass")})
    stage.artifacts.upload("junit-unit", {"a/report.xml": report("adds", "sums")}, run)
    stage.artifacts.upload("coverage", {"report.xml": report("other")}, run)
    assert [test["id"] for test in first(stage, pull)["facts"]["tests"]["new"]["tests"]] == ["cart.adds", "cart.sums"]


@pytest.mark.parametrize("content", [report("adds")[:-5], b"<coverage/>"], ids=["damaged", "foreign"])
def test_a_report_that_cannot_be_read_is_named_and_the_log_serves(stage, content):
    stage.configure("test-reports: junit-*")
    pull, run = pull_with(stage, {"unit": failed("a")})
    stage.artifacts.upload("junit-unit", {"report.xml": content}, run)
    assert names(first(stage, pull), "new") == ["a"]
    assert "junit-unit/report.xml" in status(pull)


def test_a_secret_that_github_masked_in_the_log_is_not_shown_from_the_report(stage):
    stage.configure("test-reports: junit-*")
    pull, run = pull_with(stage, {"unit": Fails("Error: the login with *** was refused")})
    stage.artifacts.upload("junit-unit", {"report.xml": report("adds").replace(b"1 != 2", b"refused: swordfish")}, run)
    stage.round(pull)
    assert "cart.adds" in status(pull) and "swordfish" not in status(pull) + repr(stored(pull))


def types(*errors):
    lines = [f"src/{file}.py:{line}: error: Name 'x' is not defined  [name-defined]" for file, line in errors]
    return Fails(*lines, f"Found {len(errors)} errors in 2 files (checked 9 source files)")


@pytest.mark.parametrize(
    ("errors", "expected", "cause"),
    [
        ([("cart", 12)], "base.broken", "src/cart.py:12"),
        ([("tax", 7), ("cart", 30)], "base.broken", "src/tax.py:7"),
        ([("cart", 10), ("tax", 5), ("widget", 3)], "check.failed", "src/widget.py:3"),
        ([("cart", 10), ("cart", 11)], "check.failed", "src/cart.py:11"),
    ],
)
def test_a_type_checkers_errors_are_compared_with_the_bases_one_by_one(stage, errors, expected, cause):
    on_main(stage, {"types": types(("cart", 10), ("tax", 5))})
    decision = first(stage, pull_with(stage, {"types": types(*errors)})[0])
    assert (decision["id"], decision["facts"]["cause"].partition(": ")[0]) == (expected, cause)


@pytest.mark.parametrize(
    ("whole", "broken"),
    [
        ("pytest", "pytest-crash"),
        ("pytest", "xdist-crash"),
        ("pytest", "pytest-then-a-check"),
        ("pytest", "pytest-coverage"),
        ("go", "go-crash"),
        ("go", "go-killed"),
        ("go", "go-json-setup"),
        ("jest", "jest-crash"),
        ("vitest", "vitest-killed"),
        ("node", "node-crash"),
        ("cargo", "cargo-crash"),
        ("gradle", "gradle-crash"),
    ],
)
def test_a_crash_beside_the_bases_failure_is_not_put_down_to_the_base(stage, whole, broken):
    def decision_on(name):
        pull, run = pull_with(stage, {"unit": "failure"})
        run.jobs["unit"].log = (RUNS / f"{name}.log").read_text("utf-8")
        return first(stage, pull)["id"]

    on_main(stage, {"unit": "failure"}).jobs["unit"].log = (RUNS / f"{whole}.log").read_text("utf-8")
    assert (decision_on(whole), decision_on(broken)) == ("base.broken", "check.failed")


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (Fails("2 of 40 did not pass"), "check.failed"),
        (Fails("1 failed, 39 passed in 1.0s", script="pytest"), "base.broken"),
        (Fails("2 failed, 38 passed in 1.0s", script="pytest"), "check.failed"),
    ],
)
def test_a_report_is_complete_only_if_the_log_closes_with_its_count(stage, log, expected):
    stage.configure("test-reports: junit-*")
    stage.artifacts.upload("junit-unit", {"a.xml": report("adds")}, on_main(stage, {"unit": log}))
    pull, run = pull_with(stage, {"unit": log})
    stage.artifacts.upload("junit-unit", {"a.xml": report("adds")}, run)
    assert first(stage, pull)["id"] == expected
