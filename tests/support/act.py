"""Runs a workflow, with the real action.yml, by act against the sandbox. Its tests must be marked `isolated`."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.sandbox import bodies
from tests.sandbox.artifacts import STEWARDS_WORKFLOW
from tests.sandbox.loopback import serving
from tests.support.tools import ROOT, installed, program

STARTER = (ROOT / "templates/workflows/pr-steward.yml").read_text()
OLD_STARTER = (ROOT / "tests/action/samples/starter-0.1.0.yml").read_text()
ACTION = re.search(r"- uses: (\S+)", STARTER)[1]
UPLOAD = re.search(r"uses: (actions/upload-artifact@\w+)", (ROOT / "action.yml").read_text())[1]


@pytest.fixture
def act(bare_stage, tmp_path):
    home, checkout, action = (tmp_path / name for name in ("home", "checkout", "action"))
    workflow_file = checkout / ".github/workflows/pr-steward.yml"
    workflow_file.parent.mkdir(parents=True)
    for name in ("src", "templates", "action"):
        shutil.copytree(ROOT / name, action / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "action.yml", action)

    def run(event, payload, workflow=STARTER, *, fails=False, **variables):
        workflow_file.write_text(workflow)
        (tmp_path / "event.json").write_text(json.dumps({"repository": bodies.repository(bare_stage)} | payload))
        bare_stage.gateway.requests.clear()
        # act sets no workflow reference, and gives every run the id 1.
        own = {"GITHUB_WORKFLOW_REF": f"{bare_stage.full_name}/{STEWARDS_WORKFLOW}@refs/heads/main"}
        variables = own | {"GITHUB_RUN_ID": str(bare_stage.artifacts.run(event).id)} | variables
        with serving(bare_stage.gateway) as url:
            variables |= {"GITHUB_REPOSITORY": bare_stage.full_name, "GITHUB_API_URL": url}
            variables |= {"GITHUB_GRAPHQL_URL": f"{url}/graphql", "GITHUB_SERVER_URL": url}
            variables |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": installed("wheels")}
            command = [program("act"), event, "-W", workflow_file, "-e", tmp_path / "event.json"]
            command += ["-P", "ubuntu-latest=-self-hosted", "--no-cache-server", "--container-daemon-socket", "-"]
            command += ["-P", "ubuntu-slim=-self-hosted"]
            command += ["--cache-server-addr", "127.0.0.1", "--artifact-server-addr", "127.0.0.1"]
            command += ["-s", f"GITHUB_TOKEN={bare_stage.environ['GITHUB_TOKEN']}"]
            for address in {ACTION, *re.findall(r"uses: (\S+/pr-steward@\S+)", workflow)}:
                command += ["--local-repository", f"{address}={action}"]
            command += ["--local-repository", f"{UPLOAD}={ROOT / 'tests/support/upload-artifact'}"]
            command += [f"--env={name}={value}" for name, value in variables.items()]
            environ = {"HOME": home, "PATH": f"{ROOT / '.venv/bin'}{os.pathsep}{os.environ['PATH']}"}
            environ |= {"ACT_DISABLE_VERSION_CHECK": "1", "DOCKER_HOST": f"unix://{home}/none.sock"}
            done = subprocess.run(command, cwd=checkout, env=environ, capture_output=True, text=True, timeout=180)
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stdout

    return run
