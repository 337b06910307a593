"""The real action.yml and the real starter workflow, run by act against the sandbox."""

import json
import re

import pytest

from tests.sandbox import bodies
from tests.sandbox.ci import Fails
from tests.sandbox.messages import Response
from tests.support.act import ACTION, OLD_STARTER, STARTER
from tests.support.history import flake
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, status
from tests.support.tools import ROOT

pytestmark = pytest.mark.isolated


def writes(stage):
    return [str(request) for request in stage.gateway.requests if request.is_write]


def test_a_rules_input_nudges_a_failed_status_once(bare_stage, act):
    pull = bare_stage.open_pull()
    pull.set_status("ci/prow/unit", "failure", "Pod was evicted")
    rules = """rules: |
            - on: Failed
              match: "ci/prow/*"
              summary: /evicted|lost contact/
              act: comment(/retest "$HOME" #1: [now])"""
    for _ in range(2):
        act("status", {"sha": pull.head.sha, "state": "failure"}, f"{STARTER}          {rules}\n")
    assert writes(bare_stage) == []
    assert bare_stage.take_effects() == ['comment /retest "$HOME" #1: [now]']


def test_the_documented_workflow_wakes_an_agent_once(bare_stage, act):
    pull = bare_stage.open_pull()
    run = pull.ci({"types": TYPE_ERROR})
    workflow = (ROOT / "templates/workflows/wake-an-agent.yml").read_text()
    workflow = re.sub(r"      - uses: actions/checkout.*\n(        .*\n)+", "", workflow)
    workflow = workflow.replace("your-agent", "grep cause | sed s/^/woken/")
    event = {"action": "completed", "workflow_run": bodies.run(bare_stage, run, 1)}
    assert re.search(r"woken .*Incompatible return value", act("workflow_run", event, workflow))
    assert "| woken" not in act("workflow_run", event, workflow)


def test_a_merge_moves_the_card_sends_one_notice_and_gives_the_status_line(bare_stage, act):
    bare_stage.linear.add_card("ENG-12")
    bare_stage.merge(bare_stage.requested(body="Fixes ENG-12"))
    workflow = f"""{STARTER}          tracker: linear
          linear-url: ${{{{ env.GITHUB_API_URL }}}}/linear/graphql
          linear-api-key: {bare_stage.linear.api_key}
          webhook-url: ${{{{ env.GITHUB_API_URL }}}}/hooks/webhook/x
        id: steward
      - run: echo "got $STATUS"
        env:
          STATUS: ${{{{ steps.steward.outputs.status }}}}
"""
    output = act("pull_request", {"action": "closed", "pull_request": {"number": 1}}, workflow)
    assert "| got Status: merged · PR #1 · card ENG-12 → Done" in output
    assert (bare_stage.take_notices(), bare_stage.take_effects()) == (["merged"], ["move ENG-12 to Done"])


def test_the_starter_workflow_drops_useless_events_and_no_others(bare_stage, act):
    probe = STARTER.partition("    steps:")[0] + "    steps:\n      - run: echo the job ran\n"
    on_main = {"name": "CI", "head_branch": "main"}
    for event, payload, runs in [
        ("workflow_run", {"workflow_run": {"name": "PR Steward"}}, False),
        ("workflow_run", {"workflow_run": {"name": "CI", "conclusion": "success"}}, True),
        ("workflow_run", {"workflow_run": on_main | {"event": "push"}}, True),
        ("workflow_run", {"workflow_run": on_main | {"event": "pull_request"}}, True),
        ("status", {"state": "pending"}, False),
        ("status", {"state": "success", "branches": [{"name": "topic"}]}, True),
        ("status", {"state": "error"}, True),
        ("check_run", {"check_run": {"conclusion": "success", "check_suite": {"head_branch": "topic"}}}, True),
        ("pull_request", {"pull_request": {"head": {"repo": {"id": 1}}, "base": {"repo": {"id": 1}}}}, True),
        ("pull_request", {"pull_request": {"head": {"repo": {"id": 2}}, "base": {"repo": {"id": 1}}}}, False),
        ("check_run", {"check_run": {"conclusion": "timed_out"}}, True),
        ("issue_comment", {"comment": {"body": "Thanks!"}}, False),
        ("issue_comment", {"comment": {"body": "/steward"}}, True),
        ("schedule", {}, True),
    ]:
        assert ("| the job ran" in act(event, payload, probe)) == runs, (event, payload)


def test_the_starter_workflow_of_the_first_release_still_reruns_once_and_tells_of_the_merge(bare_stage, act):
    pull = bare_stage.requested()
    run = pull.ci({"e2e": INFRA})
    bare_stage.meanwhile(
        f"GET /repos/{bare_stage.full_name}/actions/runs/{run.id}", lambda: run.report({"e2e": "success"}, 1)
    )
    act("workflow_run", {"action": "completed", "workflow_run": bodies.run(bare_stage, run, 1)}, OLD_STARTER)
    assert "Passed on a rerun" in status(pull)
    act("schedule", {}, OLD_STARTER)
    assert bare_stage.take_effects() == ["rerun CI", "notice"]
    bare_stage.merge(pull)
    act("pull_request", {"action": "closed", "pull_request": {"number": 1}}, OLD_STARTER)
    assert (bare_stage.take_effects(), "Merged into" in status(pull)) == ([], True)


def test_the_callers_job_is_left_as_it_was_and_cannot_shadow_a_module(bare_stage, act):
    bare_stage.open_pull().ci({"e2e": "failure"})
    snapshot = '{ env | grep -v -e ^GITHUB_ -e ^_= | sort; ls -A . "$RUNNER_TEMP"; }'
    workflow = f"""
on: workflow_dispatch
jobs:
  job:
    runs-on: ubuntu-latest
    steps:
      - run: |
          for name in yaml json github tempfile pip; do echo 'raise SystemExit(9)' > $name.py; done
          {snapshot} > ../before
      - uses: {ACTION}
        id: steward
        with:
          target: '#1'
          wait-for-rerun: off
          flaky-checks: |
            "; touch injected; $(touch injected)
            e2e
      - run: |
          {snapshot} | diff ../before -
          echo "actions: ${{{{ steps.steward.outputs.actions }}}}"
"""
    output = act("workflow_dispatch", {}, workflow, PYTHONPATH=".", PIP_USER="1", PIP_REQUIRE_VIRTUALENV="1")
    assert "| actions: 1" in output
    assert bare_stage.take_effects() == ["rerun CI"]


def test_state_in_an_artifact_outlives_a_failed_round(bare_stage, act):
    pull = bare_stage.requested({"e2e": INFRA}, mergeable="CONFLICTING")
    bare_stage.when("rerun", Response(403, {"message": "Resource not accessible by integration"}))
    workflow = f"""{STARTER}          comments: false
          webhook-url: ${{{{ env.GITHUB_API_URL }}}}/hooks/webhook/x
"""
    act("schedule", {}, workflow, fails=True)
    assert [artifact.name for artifact in bare_stage.artifacts.uploaded] == ["pr-steward-state"]
    act("schedule", {}, workflow)
    assert (bare_stage.take_notices(), bare_stage.take_effects()) == (["locked conflict"], ["rerun CI"])
    states = [artifact for artifact in bare_stage.artifacts.uploaded if artifact.name == "pr-steward-state"]
    assert (pull.comments, len(states)) == ([], 2)
    ledger = json.loads(states[-1].files["state.json"])["pulls"]["1"]["state"]["state"]["ledger"]
    assert [entry["outcome"] for entry in ledger if entry["effect"]["kind"] == "rerun"] == ["failed", "done"]


def test_a_junit_report_reaches_triage(bare_stage, act):
    pull = bare_stage.open_pull()
    run = pull.ci({"unit": Fails("1 of 40 did not pass")})
    report = b'<testsuite><testcase classname="cart" name="sums"><failure message="30 != 31"/></testcase></testsuite>'
    bare_stage.artifacts.upload("junit-unit", {"report.xml": report}, run)
    event = {"action": "completed", "workflow_run": bodies.run(bare_stage, run, 1)}
    act("workflow_run", event, f"{STARTER}          test-reports: junit-*\n")
    assert "cart.sums" in status(pull) and "30 != 31" in status(pull)


def test_a_sweep_uploads_the_history_and_a_later_run_uses_it(bare_stage, act):
    flake(bare_stage, state="MERGED")
    bare_stage.configure("wait-for-rerun: off")
    act("schedule", {})
    assert [artifact.name for artifact in bare_stage.artifacts.uploaded] == ["pr-steward-history"]
    bare_stage.clock.advance(days=15)  # beyond the look-up that serves without a history
    run = bare_stage.open_pull().ci({"unit": UNRELATED_TEST})
    act("workflow_run", {"action": "completed", "workflow_run": bodies.run(bare_stage, run, 1)})
    assert bare_stage.take_effects() == ["rerun CI"]


def test_our_own_failure_is_a_warning_on_a_pull_request_and_fails_the_sweep(bare_stage, act):
    bare_stage.open_pull()
    bare_stage.configure("flaky-cheks: e2e")
    on_the_pull_request = act("pull_request", {"action": "opened", "pull_request": {"number": 1}})
    assert "::warning title=PR Steward::" in on_the_pull_request
    assert "::error title=PR Steward::" in act("schedule", {}, fails=True)
