import pytest

from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.pulls.checks.workflow_filters import excluding_filter
from tests.sandbox.gateway import Fault
from tests.support.stage import status

WORKFLOW = "on:\n  pull_request:\n    {filter}\njobs:\n  a:\n    name: e2e\n  build: {{}}\n"


@pytest.fixture
def pull(stage):
    stage.main.required_by_ruleset = ["e2e"]
    return stage.open_pull()


def reason(stage, pull):
    stage.clock.advance(minutes=11)
    (decision,) = [d for d in stage.round(pull).pull()["decisions"] if d["subjects"] == ["e2e"]]
    return decision["facts"]["why"], decision["facts"]["detail"]


def test_a_conflict(stage, pull):
    pull.mergeable = "CONFLICTING"
    assert reason(stage, pull) == ("conflict", "")


@pytest.mark.parametrize(
    ("held", "why"), [("action_required", "approval"), ("startup_failure", "failed-to-start"), (None, "queued")]
)
def test_a_run_that_has_not_started(stage, pull, held, why):
    pull.ci({}).held = held
    assert reason(stage, pull) == (why, "CI")


@pytest.mark.parametrize("run_waits", [False, True])
def test_a_push_with_the_workflow_token(stage, pull, run_waits):
    pull.pusher = WORKFLOW_BOT
    if run_waits:
        pull.ci({}).held = "action_required"
    assert reason(stage, pull)[0] == "workflow-token"
    assert run_waits or "with another token" in status(pull)
    assert bool(pull.comments) != run_waits


def test_a_path_filter_is_looked_up_once(stage, pull):
    stage.files[".github/workflows/e2e.yml"] = WORKFLOW.format(filter="paths: ['web/**']").encode()
    pull.ci({"e2e-report": "success"})
    assert reason(stage, pull) == ("paths", "e2e.yml")
    assert "query WorkflowFiles" not in map(str, stage.round(pull).requests)


@pytest.mark.parametrize(
    ("name", "why"),
    [("E2E", "renamed"), ("e2e (chrome)", "renamed"), ("tests / e2e", "renamed"), ("e2es", "renamed"), ("lint", "")],
)
def test_a_near_identical_name(stage, pull, name, why):
    pull.ci({name: "success"})
    assert reason(stage, pull) == (why, why and name)


def test_a_required_sibling_is_no_renamed_job(stage, pull):
    stage.main.required_by_ruleset.append("e2e2")
    pull.ci({"e2e2": "success"})
    assert reason(stage, pull) == ("", "")


def test_rules_that_cannot_be_read_for_a_moment_are_no_news(stage, pull):
    pull.ci({"lint": "success"})
    reason(stage, pull)
    stage.when("rules/", Fault.ERROR_BEFORE, times=3)
    assert stage.round(pull).writes == []


@pytest.mark.parametrize(
    ("written", "changed", "expected"),
    [
        ("paths: ['src/*']", ["src/a/b.py"], "paths"),
        ("paths: ['src/**']", ["README.md", "src/a/b.py"], None),
        ("paths: ['**/*.js']", ["a.js"], None),
        ("paths: ['**.jsx?']", ["a/b.js"], None),
        ("paths: ['src/**', '!src/docs/**']", ["src/docs/a.md"], "paths"),
        ("paths-ignore: ['**.md']", ["a.md", "docs/b.md"], "paths"),
        ("paths-ignore: ['**.md']", ["a.md", "b.py"], None),
        ("paths: ['src/**']", None, None),
        ("branches: [develop, 'v[0-9]+']", [], "branches"),
        ("branches: main", [], None),
        ("paths: [", [], None),
    ],
)
def test_filters_as_github_reads_them(written, changed, expected):
    text = WORKFLOW.format(filter=written)
    assert excluding_filter(text, "build (linux)", "main", lambda: changed) == expected
    assert excluding_filter(text, "builder", "main", lambda: changed) is None
