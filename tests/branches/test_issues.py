import json
from datetime import timedelta

import pytest

from tests.sandbox.ci import Fails
from tests.sandbox.gateway import Fault
from tests.support import faults
from tests.support.branches import event_of, heard, night, push, swept, visible
from tests.support.races import at_once
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, status
from tests.support.texts import compare, without_ids

both_ways = pytest.mark.parametrize("play", [heard, swept])


@pytest.fixture(autouse=True)
def with_issues(bare_stage):
    bare_stage.configure("open-issues: broken-branch")


def broken(stage, *titles, play=swept, results=UNRELATED_TEST):
    push(stage, {"unit": "success", "lint": "success"})
    assert play(stage, push(stage, results, *titles)).code == 0
    *_, issue = stage.issues.values()
    assert stage.take_effects()[0] == f"open #{issue.number}"
    return issue


@both_ways
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_break_from_its_first_failure_to_its_fix(stage, play, language):
    stage.configure(f"open-issues: broken-branch\nlanguage: {language}")
    stage.connect("webhook")
    issue = broken(stage, "Round prices", "Rename @everyone", play=play)
    assert (issue.labels, play(stage, stage.main.head.suites[0]).writes) == (["broken-branch"], [])
    said = [issue.title, visible(issue)]
    play(stage, push(stage, {"unit": UNRELATED_TEST, "lint": TYPE_ERROR}))
    said.append(visible(issue))
    play(stage, push(stage, {"unit": "success", "lint": "success"}))
    notices = [(body["event"], body["number"], body["branch"]) for _, body in stage.chat]
    assert notices == [("branch-broken", None, "main"), ("branch-fixed", None, "main")]
    compare(
        "\n---\n".join(map(without_ids, [*said, visible(issue), *(b["text"] for _, b in stage.chat)])),
        language,
        "break",
    )
    assert (stage.take_effects(), issue.comments) == (["set #3 closed", "notify webhook"], [])
    assert swept(stage).writes == []


def test_only_one_commit_and_a_failure_seen_twice_name_anybody(stage):
    issue = broken(stage, "Round prices")
    swept(stage, push(stage, Fails("FAILED tests/test_a.py::test_b - KeyError: 1", "1 failed in 1.0s")))
    assert "@" not in visible(issue)
    swept(stage, push(stage, UNRELATED_TEST))
    assert visible(issue).startswith("🤖 Automated: @octocat ")


def test_a_run_that_skipped_the_job_is_not_the_last_pass(stage):
    push(stage, "success")
    push(stage, {"unit": "skipped", "docs": "success"}, "Round prices")
    swept(stage, push(stage, UNRELATED_TEST, "Rename the cart"))
    assert ("Round prices" in visible(stage.issues[3]), stage.take_effects()) == (True, ["open #3"])


@pytest.mark.parametrize(
    "no_result",
    [
        lambda stage: push(stage, {"unit": "skipped", "lint": "success"}),
        lambda stage: push(stage, {"unit": "cancelled"}),
        lambda stage: push(stage, "success", workflow="Other"),
        lambda stage: stage.main.ci({"unit": "success"}, event="push"),
        lambda stage: stage.open_pull().ci({"unit": "success"}),
    ],
)
def test_what_does_not_close_it(stage, no_result):
    issue = broken(stage)
    swept(stage, no_result(stage))
    assert issue.state == "open"


def test_it_waits_for_every_job(stage):
    issue = broken(stage, results={"unit": UNRELATED_TEST, "lint": TYPE_ERROR})
    swept(stage, push(stage, {"unit": "success", "lint": "skipped"}))
    assert (issue.state, "test_ranking" in visible(issue)) == ("open", False)
    swept(stage, push(stage, {"unit": "skipped", "lint": "success"}))
    assert stage.take_effects() == ["set #1 closed"]


def test_a_flake_that_passes_on_its_rerun_gets_no_issue_and_one_that_does_not_gets_one(stage):
    for ending, effects in (("success", []), (INFRA, ["open #1"])):
        swept(stage, run := push(stage, INFRA))
        assert stage.take_effects() == ["rerun CI"]
        run.report({"unit": ending}, minutes=3)
        swept(stage)
        assert stage.take_effects() == effects


def test_peoples_edits_stay(stage):
    issue = broken(stage)
    issue.title, issue.labels = "Search is off", []
    issue.edit(f"Mine first.\r\n{issue.body}\r\nMine last.".replace("\n\n", "\r\n\r\n"))
    swept(stage, push(stage, {"unit": UNRELATED_TEST, "lint": TYPE_ERROR}))
    assert (issue.title, issue.labels, "Incompatible return" in issue.body) == ("Search is off", [], True)
    assert issue.body.startswith("Mine first.") and issue.body.endswith("Mine last.")


def test_a_strangers_copy_is_not_ours(stage):
    issue = broken(stage)
    issue.author = "stranger"
    swept(stage)
    assert stage.take_effects() == ["open #2"]


def test_closed_by_a_person_it_stays_closed_until_the_next_break(stage):
    broken(stage).close(stage.clock)
    swept(stage, push(stage, UNRELATED_TEST))
    assert stage.take_effects() == []
    push(stage, "success")
    swept(stage, push(stage, UNRELATED_TEST))
    assert stage.take_effects() == ["open #2"]


def test_reopened_by_a_person_it_stays_open(stage):
    issue = broken(stage)
    swept(stage, push(stage, "success"))
    issue.state, issue.closed_at = "open", None
    swept(stage, push(stage, "success"))
    assert stage.take_effects() == ["set #1 closed"]


@both_ways
def test_a_nightly_workflow_reuses_its_issue(stage, play):
    for result in ("success", UNRELATED_TEST, UNRELATED_TEST, "success", UNRELATED_TEST, UNRELATED_TEST):
        play(stage, night(stage, result))
    assert stage.take_effects() == ["open #1", "set #1 closed", "set #1 open"]
    assert "The same commit passed before" in visible(stage.issues[1])


def test_a_push_that_skips_the_nightly_job_hides_no_nightly_failure(stage):
    stage.main.ci({"unit": "success", "slow": UNRELATED_TEST}, event="schedule")
    swept(stage, push(stage, {"unit": "success", "slow": "skipped"}))
    assert stage.take_effects() == ["open #1"]


def test_a_pull_request_that_fails_because_of_it_links_to_it(stage):
    broken(stage)
    (pull := stage.open_pull()).ci({"unit": UNRELATED_TEST})
    stage.round(pull)
    assert f"[this issue]({stage.web_url}/issues/1)" in status(pull)


@pytest.mark.parametrize("lacking", ["issues", "write", "read"])
def test_without_issues_it_says_so_once_and_goes_on_rerunning(stage, lacking):
    stage.quirks.has_issues = lacking != "issues"
    granted = dict.fromkeys(("checks", "contents", "statuses", "pull_requests", "actions"), "write")
    if lacking != "issues":
        stage.sign_in("github-actions[bot]", **granted, issues="read" if lacking == "write" else "none")
    for workflow, result in (("A", INFRA), ("B", TYPE_ERROR), ("C", TYPE_ERROR)):
        push(stage, result, workflow=workflow)
    result = swept(stage)
    assert (result.code, result.summary.count("No issue is opened"), stage.take_effects()) == (0, 1, ["rerun A"])


def test_a_lost_reply_and_a_list_that_lags_make_no_second_issue(stage):
    stage.quirks.issue_list_lags = timedelta(minutes=1)
    push(stage, TYPE_ERROR)
    stage.when("POST /repos/octo-org/widgets/issues", Fault.DROPPED_AFTER)
    swept(stage)
    swept(stage)
    assert stage.take_effects() == ["open #1"]


def test_an_issue_that_lands_late_is_closed_as_a_duplicate_and_sends_nothing(stage):
    a_new_break(stage)
    stage.when("POST /repos/octo-org/widgets/issues", Fault.LANDS_LATE)
    for _ in range(4):
        swept(stage)
        stage.clock.advance(minutes=1)
    assert stage.take_effects() == ["open #2", "notify slack", "open #3", "set #3 closed"]
    assert stage.issues[3].body == "🤖 Automated: Duplicate of #2\n"


def a_new_break(stage):
    stage.configure("open-issues: broken-branch")
    stage.connect("slack")
    push(stage, "success")
    push(stage, TYPE_ERROR, "Round prices")
    return ["open #2", "notify slack"]


def a_fixed_break(stage):
    a_new_break(stage)
    stage.sweep()
    stage.take_effects()
    push(stage, "success")
    return ["set #2 closed", "notify slack"]


def a_fault_on_the_branch(stage):
    push(stage, INFRA)
    return ["rerun CI"]


@pytest.mark.parametrize("fault", [fault for fault in Fault if fault is not Fault.LANDS_LATE])
@pytest.mark.parametrize("scenario", [a_new_break, a_fixed_break, a_fault_on_the_branch])
def test_no_fault_repeats_or_loses_anything(tmp_path, scenario, fault):
    assert faults.survives(scenario, fault, tmp_path, in_full=False)


@pytest.mark.parametrize("seed", range(2))
def test_several_runs_at_once_leave_one_open_issue_and_send_one_notice(bare_stage, seed):
    a_new_break(bare_stage)
    rerun = push(bare_stage, INFRA, workflow="Docs")
    errors = at_once(
        bare_stage, seed, "workflow_run", json.dumps(event_of(bare_stage, bare_stage.main.commits[-2].suites[0]))
    )
    effects = [each for each in bare_stage.take_effects() if not each.startswith(("open", "set"))]
    assert (errors, sorted(effects), rerun.attempt) == ([], ["notify slack", "rerun Docs"], 2)
    assert [issue.number for issue in bare_stage.issues.values() if issue.state == "open"] == [2]


def land(stage, title, author, results):
    stage.land(stage.open_pull(title, author=author))
    return stage.main.ci(results, event="push")


def test_a_fix_and_a_new_break_between_two_sweeps_are_two_issues(stage):
    first = broken(stage, "Round prices")
    land(stage, "Revert it", "octocat", {"unit": "success"})
    land(stage, "Sort prices", "bob", {"unit": UNRELATED_TEST})
    swept(stage)
    *_, second = stage.issues.values()
    assert stage.take_effects() == [f"set #{first.number} closed", f"open #{second.number}"]
    assert ("Sort prices" in visible(second), "@" in visible(first) + visible(second)) == (True, False)


def test_an_earlier_failure_of_another_kind_is_not_the_start(stage):
    push(stage, "success")
    push(stage, INFRA, "Round prices")
    swept(stage, push(stage, TYPE_ERROR, "Sort prices"))
    assert ("Sort prices" in visible(stage.issues[3]), stage.take_effects()) == (True, ["open #3"])


def test_the_range_and_the_mention_go_with_the_job_that_passes_again(stage):
    issue = broken(stage, "Round prices", results={"unit": UNRELATED_TEST, "lint": "success"})
    swept(stage, land(stage, "Add types", "bob", {"unit": UNRELATED_TEST, "lint": TYPE_ERROR}))
    assert "@octocat" in visible(issue)
    swept(stage, land(stage, "Mend prices", "octocat", {"unit": "success", "lint": TYPE_ERROR}))
    assert [text in visible(issue) for text in ("@octocat", "Round prices", "Add types")] == [False, False, True]


@pytest.mark.parametrize("then", [{"unit": "success", "lint": TYPE_ERROR}, {"lint": TYPE_ERROR}])
def test_another_jobs_break_is_not_hidden_by_an_issue_that_a_person_closed(stage, then):
    broken(stage).close(stage.clock)
    swept(stage, push(stage, {"lint": "success"}))
    swept(stage, push(stage, then))
    assert stage.take_effects() == ["open #2"]


@pytest.mark.parametrize(("workflow", "effects"), [("lint: {}", ["set #1 closed"]), ("unit: {}, lint: {}", [])])
def test_it_closes_when_its_job_is_taken_out_of_the_workflow(stage, workflow, effects):
    def pushed(jobs, results):
        stage.commit(stage.main, {".github/workflows/ci.yml": f"on: push\njobs: {{{jobs}}}".encode()})
        swept(stage, stage.main.ci(results, event="push"))

    stage.environ["STEWARD_OPEN_ISSUES"] = "broken-branch"
    pushed("unit: {}, lint: {}", {"unit": UNRELATED_TEST, "lint": "success"})
    (issue,), _ = stage.issues.values(), stage.take_effects()
    pushed(workflow, {"lint": "success"})
    assert (stage.take_effects(), issue.state == "open") == (effects, not effects)


def test_a_run_that_cannot_be_read_does_not_join_two_breaks(stage):
    first = broken(stage)
    green = push(stage, "success")
    for _ in range(6):
        push(stage, UNRELATED_TEST)
    stage.when(f"/runs/{green.id}/jobs", Fault.ERROR_BEFORE, times=99)
    assert swept(stage).writes == []
    stage.heal()
    swept(stage)
    assert stage.take_effects() == [f"set #{first.number} closed", "open #2"]


def test_ignoring_the_job_is_not_a_pass(stage):
    issue = broken(stage)
    stage.configure("open-issues: broken-branch\nignore-checks: unit")
    swept(stage, push(stage, UNRELATED_TEST))
    assert issue.state == "open"
