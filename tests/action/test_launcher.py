"""An event that concerns no pull request ends before anything is installed."""

import json
import subprocess
import sys

import pytest

from tests.support.tools import ROOT

HOME = {"id": 42, "default_branch": "main"}
RUN = {"path": ".github/workflows/ci.yml", "head_branch": "main", "head_sha": "1" * 40, "head_repository": HOME}
RUN["pull_requests"] = [{"number": 5, "base": {"repo": {"id": 7}}}]
FROM_MAIN = [{"number": 1, "base": {"repo": HOME}}]


def is_idle(folder, name, payload, **environ):
    (folder / "event.json").write_text(json.dumps({"repository": HOME} | payload))
    environ |= {"GITHUB_EVENT_NAME": name, "GITHUB_EVENT_PATH": folder / "event.json"}
    environ["GITHUB_WORKFLOW_REF"] = "o/r/.github/workflows/own.yml@refs/heads/main"
    script = f"import runpy; print(runpy.run_path({str(ROOT / 'action/launch.py')!r})['concerns_no_pull_request']())"
    return subprocess.run([sys.executable, "-IS", "-c", script], env=environ, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("name", "payload", "idle"),
    [
        ("issue_comment", {"issue": {}, "comment": {"body": "Hello"}}, True),
        ("issue_comment", {"issue": {}, "comment": {"body": "/Steward direction"}}, False),
        ("issue_comment", {"issue": {"pull_request": {}}, "comment": {"body": "Hello"}}, False),
        ("workflow_run", {"workflow_run": RUN}, True),
        ("workflow_run", {"workflow_run": RUN | {"head_branch": "topic", "path": ".github/workflows/own.yml"}}, True),
        ("workflow_run", {"workflow_run": RUN | {"head_branch": "topic"}}, False),
        ("workflow_run", {"workflow_run": RUN | {"head_repository": {"id": 7}}}, False),
        ("workflow_run", {"workflow_run": RUN | {"pull_requests": FROM_MAIN}}, False),
        ("check_run", {"check_run": {"check_suite": {"head_branch": "main"}, "pull_requests": []}}, True),
        ("check_run", {"check_run": {"check_suite": {"head_branch": None}, "pull_requests": []}}, False),
        ("workflow_run", {"workflow_run": None}, False),
        ("schedule", {}, False),
    ],
)
def test_which_events_are_certain_to_concern_none(tmp_path, name, payload, idle):
    assert is_idle(tmp_path, name, payload) == f"{idle}\n"


def test_a_command_is_run_whatever_the_event(tmp_path):
    assert is_idle(tmp_path, "workflow_run", {"workflow_run": RUN}, STEWARD_COMMAND="sweep") == "False\n"


def test_such_an_event_gives_the_outputs_that_the_engine_would(stage, tmp_path):
    stage.event("issue_comment", {"issue": {}, "comment": {"body": "Hi"}}, GITHUB_OUTPUT=str(tmp_path / "engine"))
    environ = {"GITHUB_EVENT_NAME": "issue_comment", "GITHUB_EVENT_PATH": tmp_path / "event.json", "PIP_NO_INDEX": "1"}
    command = [sys.executable, "-I", ROOT / "action/launch.py"]
    subprocess.run(command, env=environ | {"GITHUB_OUTPUT": tmp_path / "launcher"}, check=True)
    assert (tmp_path / "launcher").read_text() == (tmp_path / "engine").read_text()
