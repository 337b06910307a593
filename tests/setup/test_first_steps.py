"""The README's workflow and the manual's first steps, as a newcomer follows them."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.sandbox import bodies
from tests.support.desk import WORKFLOW
from tests.support.stage import INFRA, status
from tests.support.tools import ROOT, program

README = (ROOT / "README.md").read_text("utf-8")
TO_PASTE = re.search(r"```yaml\n(.*?)```", README, re.DOTALL)[1]


def test_the_readmes_workflow_is_short_and_passes_doctor_actionlint_and_zizmor(desk):
    desk.write(WORKFLOW, TO_PASTE)
    assert (len(TO_PASTE.splitlines()) <= 35, desk.findings()) == (True, [])
    for command in (["actionlint"], ["zizmor", "--offline"]):
        done = subprocess.run([program(command[0]), *command[1:], desk.root / WORKFLOW], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


def test_the_readmes_comment_is_a_real_one():
    real = (ROOT / "tests/render/texts/en/a_known_flake_is_rerun.md").read_text("utf-8")
    assert re.search("^> (.*)", README, re.MULTILINE)[1] in re.sub(r"\[(.*?)\]\(LINK\)", r"\1", real)


def written_by_init(folder):
    folder.mkdir()
    steps = re.findall(r"^pr-steward ((?:init|doctor).*)", (ROOT / "docs/setup.md").read_text("utf-8"), re.MULTILINE)
    assert len(steps) == 2
    for step in steps:
        command = [sys.executable, "-m", "pr_steward", *shlex.split(step, comments=True)]
        subprocess.run(command, cwd=folder, env={"PATH": ""}, stdin=subprocess.DEVNULL, check=True)
    return (folder / WORKFLOW).read_text("utf-8")


@pytest.mark.isolated
@pytest.mark.parametrize("source", ["README", "init"])
def test_the_first_workflow_reruns_a_flaky_job_once(bare_stage, act, tmp_path, source):
    workflow = TO_PASTE if source == "README" else written_by_init(tmp_path / "new")
    run = (pull := bare_stage.open_pull()).ci({"e2e": INFRA})
    event = {"action": "completed", "workflow_run": bodies.run(bare_stage, run, 1)}
    polled = f"GET /repos/{bare_stage.full_name}/actions/runs/{run.id}"
    bare_stage.meanwhile(polled, lambda: run.report({"e2e": "success"}, 1))
    act("workflow_run", event, workflow)
    assert (bare_stage.take_effects(), "Passed on a rerun" in status(pull)) == (["rerun CI"], True)
    act("workflow_run", event, workflow)
    assert {request.is_write for request in bare_stage.gateway.requests} == {False}
