import pytest

from pr_steward import __version__
from tests.support.branches import push
from tests.support.history import flake
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST
from tests.support.texts import compare, without_ids
from tests.support.uploads import job


@pytest.mark.parametrize("language", ["en", "fr"])
def test_diagnose_opens_with_the_answer(stage, language):
    push(stage, "success")
    stage.open_pull().ci({"unit": UNRELATED_TEST})
    text = stage.cli("diagnose", 1, "--language", language).out
    assert text.endswith(f"PR Steward {__version__}\n")
    compare(
        without_ids(text.replace(__version__, "VERSION").replace(stage.pulls[1].head.sha[:7], "COMMIT")),
        language,
        "diagnose",
    )


@pytest.mark.parametrize(
    ("result", "flags", "setting"),
    [
        (INFRA, [], "auto-rerun: off"),
        (INFRA, ["--auto-rerun=off"], "'auto-rerun' is off"),
        (INFRA, ["--never-rerun=unit"], "never-rerun"),
        (TYPE_ERROR, [], "flaky-checks"),
        ("failure", [], "log-signatures"),
    ],
)
def test_it_names_the_setting_that_would_change_the_rerun(stage, result, flags, setting):
    stage.open_pull().ci({"unit": result})
    (check,) = stage.cli("diagnose", 1, "--json", *flags).json["checks"]
    assert (check["names"], setting in check["rerun"], "the log" in check["evidence"]) == (["CI / unit"], True, True)


def test_a_dry_runs_summary_shows_the_comments_and_reruns_that_it_would_have_made(stage):
    flake(stage)
    stage.open_pull().ci({"unit": UNRELATED_TEST})
    stage.requested({"unit": TYPE_ERROR})
    result = job(stage, STEWARD_DRY_RUN="true")
    assert (result.writes, result.summary.count("It would have commented:"), "Would do:" in result.summary) == (
        [],
        3,
        True,
    )
    assert "> 🤖 Automated: @octocat **" in result.summary


def test_a_dry_sweep_with_a_persons_token_shows_everybodys_pull_requests(stage):
    stage.open_pull(author="someone").ci({"unit": TYPE_ERROR})
    stage.go_local()
    assert [stage.sweep(*flags).ids() for flags in (["--dry-run"], [])] == [["check.failed"], ["skip.other-author"]]


@pytest.mark.parametrize(
    ("on", "warned"), [("[workflow_run, schedule]", []), ("[pull_request]", ["workflow_run", "schedule"])]
)
def test_a_workflow_that_lacks_a_trigger_is_warned(stage, on, warned):
    stage.add_workflow("steward: {steps: [uses: octo-org/pr-steward@v1]}", "pr-steward", on)
    err = job(stage).err
    assert [name for name in ("workflow_run", "schedule") if f"has no '{name}' trigger" in err] == warned


@pytest.mark.parametrize(("later", "handoffs"), [("run: echo hi", 0), ("run: echo ${{ steps.s.outputs.handoff }}", 1)])
def test_nothing_is_handed_off_unless_the_workflow_reads_it(stage, later, handoffs):
    steps = f"steward:\n  steps:\n  - {{id: s, uses: octo-org/pr-steward@v1}}\n  - {later}"
    stage.add_workflow(steps, "pr-steward", "[workflow_run, schedule]")
    stage.open_pull().ci({"unit": TYPE_ERROR})
    result = job(stage)
    assert (len(result.json["handoff"]), "agent" in result.summary) == (handoffs, False)
