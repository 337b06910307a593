"""The real retry/action.yml, run by act against the sandbox."""

import re
import shutil

import pytest

from pr_steward.ci.logs.classify import classify
from tests.retry.job import TestJob, as_job_log, recorded
from tests.support.act import ACTION
from tests.support.tools import ROOT

pytestmark = pytest.mark.isolated

WORKFLOW = """
on: pull_request
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - run: cp -r {project} shop
      - uses: {action}
        with:
          run: test -z "$GITHUB_TOKEN$STEWARD_RETRY_TOKEN"
      - uses: {action}
        with:
          run: pytest -q $TARGET
          working-directory: shop
          tries: 1
        env:
          TARGET: tests
      - run: echo "left behind:" $(ls -A "$RUNNER_TEMP" | grep pr-steward) .
"""


@pytest.fixture
def job(bare_stage, act, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "retry", tmp_path / "action/retry")
    return TestJob(bare_stage, "python", monkeypatch)


def played(act, job, *, fails=False, **plans):
    workflow = WORKFLOW.format(project=job.folder, action=ACTION.replace("@", "/retry@"))
    event = {"pull_request": {"number": job.pull.number}}
    variables = {name: job.stage.environ[name] for name in ("RUNS", "PYTEST_DISABLE_PLUGIN_AUTOLOAD")}
    return act("pull_request", event, workflow, fails=fails, **variables, **plans)


def test_one_flake_passes_its_retry_and_another_is_excused(job, act):
    second, flaky = job.failures_in_the_log("pytest -q", flaky="fail", second="fail")
    job.open_issue([flaky])
    job.open_issue([second], quarantined=True)
    output = played(act, job, FLAKY="fail pass", SECOND="fail")
    assert job.runs == {"flaky": 2, "second": 2, "steady": 1}
    assert {(each.failure, each.outcome) for each in recorded(output)} == {(flaky, "passed"), (second, "excused")}
    assert "test_second failed, but is quarantined" in output and "| left behind: ." in output


def test_a_step_that_stays_red_leaves_a_log_that_reads_like_a_run_steps(job, act):
    failures = job.failures_in_the_log("pytest -q", second="fail")
    job.open_issue(failures)
    output = played(act, job, fails=True, SECOND="fail")
    printed = re.findall(r"(?m)^\[.*?\] +(?:\||\S+ +(?=::)) ?(.*)", output)
    log = re.sub(r"(?m)^::(\w+).*?::", r"##[\1]", "\n".join(printed))
    finding = classify([as_job_log("exec python3 start.py", log, 1)])
    assert (finding.failures, finding.complete, job.runs["second"]) == (failures, True, 2)
