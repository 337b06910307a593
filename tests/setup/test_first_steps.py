"""The README's steps for a repository, as real processes, and then its workflow under act."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.sandbox import bodies
from tests.support.desk import SETTINGS_FILE, WORKFLOW
from tests.support.stage import INFRA, status
from tests.support.tools import ROOT

pytestmark = pytest.mark.isolated


def test_the_readme_leads_to_a_workflow_that_reruns_a_flaky_job_once(bare_stage, act, tmp_path):
    (repository := tmp_path / "new").mkdir()
    steps = re.findall(r"^pr-steward ((?:init|doctor).*)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert len(steps) == 2
    for step in steps:
        command = [sys.executable, "-m", "pr_steward", *shlex.split(step, comments=True)]
        subprocess.run(command, cwd=repository, env={"PATH": ""}, stdin=subprocess.DEVNULL, check=True)
    bare_stage.configure((repository / SETTINGS_FILE).read_text("utf-8"))
    run = (pull := bare_stage.open_pull()).ci({"e2e": INFRA})
    event = {"action": "completed", "workflow_run": bodies.run(bare_stage, run, 1)}
    polled = f"GET /repos/{bare_stage.full_name}/actions/runs/{run.id}"
    bare_stage.meanwhile(polled, lambda: run.report({"e2e": "success"}, 1))
    act("workflow_run", event, workflow := (repository / WORKFLOW).read_text("utf-8"))
    assert (bare_stage.take_effects(), "All checks have passed" in status(pull)) == (["rerun CI"], True)
    act("workflow_run", event, workflow)
    assert {request.is_write for request in bare_stage.gateway.requests} == {False}
