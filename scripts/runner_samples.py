"""Runs real test runners and linters on small projects, and keeps their output as the samples in tests/ci/logs/runs.

uv run scripts/runner_samples.py [NAME ...]

tests/ci/logs/runs.toml lists the runs. Their programs must be on the PATH, and NODE_PATH must name the folder
that has Jest, Vitest, Mocha and Playwright. pytest needs its plugins cov, rerunfailures, timeout and xdist.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parents[1] / "tests" / "ci" / "logs"
WORKSPACE = "/home/runner/work/shop/shop"
_AS_ON_A_RUNNER = {"CI": "true", "LOGNAME": "runner", "NPM_CONFIG_USERCONFIG": os.devnull}
_INSTALLED = re.compile(r"(?:(?:\.\./)+|/)[\w./-]*?/(?=node_modules/|lib/python3|src/(?:testing|runtime)/|bin/python)")
_HOST = re.compile(r'hostname="[^"]+"')


def sample(name: str, run: dict[str, Any]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(shutil.copytree(FOLDER / "projects" / run["project"], Path(scratch, "shop")))
        for path, text in run.get("files", {}).items():
            (project / path).parent.mkdir(exist_ok=True)
            (project / path).write_text(text, "utf-8")
        environ = os.environ | _AS_ON_A_RUNNER | {"CASE": run.get("case", "")}
        command = ["bash", "-ec", f"exec 2>&1\n{run['script']}"]
        result = subprocess.run(command, cwd=project, env=environ, stdout=subprocess.PIPE, text=True, check=False)
        if result.returncode in (0, 127):
            sys.exit(f"{name} ended with {result.returncode}:\n{result.stdout}")

        echo = [f"##[group]Run {run['script'].splitlines()[0]}", run["script"], "shell: /usr/bin/bash -e {0}"]
        end = f"##[error]Process completed with exit code {result.returncode % 256}."
        _keep(f"{name}.log", "\n".join([*echo, "##[endgroup]", result.stdout, end, ""]), project)
        if (report := project / "report.xml").exists():
            _keep(f"{name}.xml", _HOST.sub('hostname="runner"', report.read_text("utf-8")), project)


def _keep(file: str, text: str, project: Path) -> None:
    """Write the text as a hosted runner would have printed it, without this machine's paths."""
    text = _INSTALLED.sub("/opt/hostedtoolcache/", text.replace(str(project), WORKSPACE))
    (FOLDER / "runs" / file).write_text(text, "utf-8")


def main(names: list[str]) -> None:
    runs = tomllib.loads((FOLDER / "runs.toml").read_text("utf-8"))
    for name in names or runs:
        sample(name, runs[name])


if __name__ == "__main__":
    main(sys.argv[1:])
