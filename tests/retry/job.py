"""A test job in the sandbox: a small project whose tests follow a plan, and the step run on it."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from pr_steward.ci.issues.flaky import hidden_line
from pr_steward.ci.logs.classify import classify
from pr_steward.ci.retry_records import TITLE, records_in
from pr_steward.domain.pulls import WORKFLOW_BOT

PROJECTS = Path(__file__).with_name("projects")
FLAKY = "tests/test_cart.py::test_flaky[a b; $(touch injected) 'c' %0A ##[d]]"


def as_job_log(script, output, exit_code):
    """The log that GitHub keeps of a `run:` step."""
    lines = [f"##[group]Run {script}", script, "shell: /usr/bin/bash -e {0}", "##[endgroup]", *output.splitlines()]
    lines.append(f"##[error]Process completed with exit code {exit_code}.")
    return "".join(f"2026-12-01T11:37:31.1234567Z {line}\n" for line in lines).encode()


def recorded(output):
    """The records in the step's annotations, as the runner unescapes them."""
    messages = re.findall(rf"::notice title={TITLE}::(.*)", output)
    return [record for each in messages for record in records_in(each.replace("%0A", "\n").replace("%25", "%"))]


class TestJob:
    """A plan such as `flaky="fail pass"` says what that test does on each turn. The last word repeats."""

    __test__ = False

    def __init__(self, stage, project, monkeypatch):
        self.stage, self.folder = stage, stage.folder / "project"
        shutil.copytree(PROJECTS / project, self.folder)
        monkeypatch.chdir(self.folder)
        self.pull = stage.open_pull()
        kept = {name: os.environ[name] for name in os.environ if re.match(r"HOME$|CARGO|RUSTUP|GO|CC$", name)}
        stage.environ |= kept | {"PATH": f"{os.environ['PATH']}{os.pathsep}{Path(sys.executable).parent}", "CI": "true"}
        stage.environ |= {"RUNS": str(self.folder / "runs"), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        stage.environ |= {"GITHUB_WORKSPACE": str(self.folder), "GITHUB_EVENT_PATH": str(stage.folder / "event.json")}
        stage.sign_in(WORKFLOW_BOT, contents="read", issues="read", pull_requests="read")
        self.on("pull_request", {"pull_request": {"number": self.pull.number}})

    def on(self, event, payload):
        self.stage.environ["GITHUB_EVENT_NAME"] = event
        (self.stage.folder / "event.json").write_text(json.dumps({"repository": {"default_branch": "main"}} | payload))

    def failures_in_the_log(self, script, **plans):
        """Run the script with no retry step, and read its log as the sweep does."""
        command, environ = ["bash", "-ec", f"exec 2>&1; {script}"], self.stage.environ | self._variables(plans)
        done = subprocess.run(command, env=environ, stdout=subprocess.PIPE, text=True)
        (self.folder / "runs").unlink(missing_ok=True)
        return classify([as_job_log(script, done.stdout, done.returncode)]).failures

    def open_issue(self, failures, *, quarantined=False, **facts):
        facts = {"author": WORKFLOW_BOT, "labels": ["quarantined"] if quarantined else []} | facts
        return self.stage.open_issue(100 + len(self.stage.issues), body=f"Flaky.\n{hidden_line(failures)}\n", **facts)

    def retry(self, script, *flags, **plans):
        result = self.stage.cli("retry", *flags, "--", script, **self._variables(plans))
        assert not (self.folder / "injected").exists()
        return result

    @property
    def runs(self):
        return Counter((self.folder / "runs").read_text().split())

    @staticmethod
    def _variables(plans):
        return {name.upper(): plan for name, plan in plans.items()}
