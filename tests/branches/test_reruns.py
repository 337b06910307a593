import pytest

from tests.sandbox.ci import Fails
from tests.support.branches import heard, night, push, swept
from tests.support.history import flake, green_runs
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST

both_ways = pytest.mark.parametrize("play", [heard, swept])


def ids(result):
    return [decision["id"] for branch in result.json["branches"] for decision in branch["decisions"]]


@both_ways
@pytest.mark.parametrize("failure", [INFRA, UNRELATED_TEST])
def test_a_fault_or_a_known_flake_is_rerun_once(stage, play, failure):
    flake(stage)
    run = push(stage, failure)
    assert (play(stage, run).code, play(stage, run).writes, stage.take_effects()) == (0, [], ["rerun CI"])
    run.report({"unit": failure}, minutes=3)
    result = play(stage, run)
    assert (ids(result), result.writes, "/steward" in result.summary) == (["rerun.spent"], [], False)


@both_ways
def test_a_nightly_run_is_rerun(stage, play):
    assert "Rerunning it." in play(stage, night(stage, INFRA)).summary
    assert stage.take_effects() == ["rerun Nightly"]


@both_ways
@pytest.mark.parametrize("failure", [TYPE_ERROR, UNRELATED_TEST])
def test_a_real_failure_gets_only_the_summary(stage, play, failure):
    push(stage, "success")
    result = play(stage, push(stage, failure))
    assert (ids(result), result.writes, "CI on main" in result.summary) == (["check.failed"], [], True)


@both_ways
@pytest.mark.parametrize("event", ["push", "workflow_dispatch"])
def test_only_the_newest_run_is_rerun(stage, play, event):
    run = push(stage, INFRA)
    stage.main.ci({"unit": "in_progress"}, event=event)
    assert ids(play(stage, run)) == ["rerun.superseded"]


@pytest.mark.parametrize(
    ("jobs", "later", "is_safe"),
    [
        ("unit: {}\ndocs: {needs: unit, steps: [run: make html]}", "docs", True),
        ("unit: {}\nship: {needs: unit, steps: [run: twine upload dist/*]}", "ship", False),
        ("unit: {}\nsmoke: {needs: unit, environment: staging, steps: [run: pytest]}", "smoke", False),
        ("unit: {}\nlast: {needs: unit, uses: ./.github/workflows/called.yml}", "last", False),
        ("unit: {steps: [run: ./ci.sh, run: npm publish]}", None, False),
        (None, "deploy", False),
    ],
)
def test_no_rerun_starts_a_deployment(stage, jobs, later, is_safe):
    stage.add_workflow("inner: {environment: production, steps: [run: ./go.sh]}", "called", "workflow_call")
    if jobs:
        stage.add_workflow(jobs)
    run = push(stage, INFRA)
    run.report({later: "skipped"} if later else {}, minutes=0.1)
    result = heard(stage, run)
    assert (stage.take_effects(), "rerun.unsafe" in ids(result)) == (["rerun CI"] * is_safe, not is_safe)


def test_an_outage_holds_the_rerun(stage):
    down = Fails("npm error 503 Service Unavailable - GET https://registry.npmjs.org/left-pad")
    for _ in range(2):
        stage.open_pull().ci({"unit": down}, minutes=1)
    assert ids(heard(stage, push(stage, down))) == ["rerun.held"]


@both_ways
def test_a_forks_branch_of_that_name_and_our_own_runs_are_not_the_branch(stage, play):
    theirs = push(stage, INFRA)
    theirs.fork = "stranger/fork"
    ours = push(stage, INFRA, workflow="PR Steward")
    assert [play(stage, run).json["branches"] for run in (theirs, ours)] == [[], []]


@both_ways
@pytest.mark.parametrize(("setting", "watched"), [("", "main"), ("none", None), ("[release/*]", "release/2")])
def test_watch_branches(stage, play, setting, watched):
    stage.configure(f"watch-branches: {setting}")
    for branch in (stage.main, stage.add_branch("release/2")):
        play(stage, push(stage, INFRA, branch=branch))
        assert stage.take_effects() == ["rerun CI"] * (branch.name == watched)


def test_the_sweep_finds_a_failure_behind_a_page_of_other_runs(stage):
    night(stage, INFRA)
    green_runs(stage, 120)
    swept(stage)
    assert stage.take_effects() == ["rerun Nightly"]


@pytest.mark.parametrize("issues", ["none", "broken-branch"])
def test_a_green_run_costs_one_request_and_an_idle_sweep_at_most_four(stage, issues):
    stage.configure(f"open-issues: {issues}")
    run = push(stage, "success")
    assert [len(play(stage, run).requests) for play in (heard, swept)] == [1, 3 + (issues != "none")]


def test_diagnose_and_a_dry_run_show_the_branch(stage):
    push(stage, INFRA)
    stage.go_local()
    assert "CI on main" in stage.cli("diagnose").out
    assert "Would do: " in stage.cli("sweep", "--dry-run").out
    assert stage.cli("sweep").writes == []


@pytest.mark.parametrize(("listed", "effects"), [("CI / *", []), ("publish", ["rerun CI"])])
def test_only_its_very_name_in_flaky_checks_reruns_a_deployment(stage, listed, effects):
    stage.configure(f"flaky-checks: {listed}")
    stage.add_workflow("publish: {environment: pypi, steps: [run: twine upload dist/*]}")
    swept(stage, push(stage, {"publish": INFRA}))
    assert stage.take_effects() == effects
