"""Installs PR Steward's locked dependencies into a private folder and runs it there.

Standard library only, and valid on any Python 3 that a runner may have, so that it can look for a newer one.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST = (3, 11)
MINORS = (14, 13, 12, 11)
IDLE_OUTPUTS = "actions=0\nneeds-attention=false\nhandoff=[]\nfix=[]\nstatus=\n"

# -I keeps the caller's checkout and PYTHONPATH out; -S keeps the runner's own packages out.
ISOLATED = ["-I", "-S", "-B"]
START = "import sys; sys.path[:0] = sys.argv[1:]; from pr_steward.commands.cli import main; sys.exit(main(['run']))"
INSTALL = "-I -m pip install --quiet --require-hashes --no-deps --only-binary :all: --no-compile --no-cache-dir"
MOST_PIPS = 4
PIP_SETTINGS = {
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "PIP_NO_INPUT": "1",
    "PIP_REQUIRE_VIRTUALENV": "0",
    "PIP_ROOT_USER_ACTION": "ignore",
    "PIP_USER": "0",
}
# A mirror's settings are kept. These would send the packages elsewhere, or add to them.
PIP_DROPPED = ("PIP_CONSTRAINT", "PIP_PREFIX", "PIP_REQUIREMENT", "PIP_ROOT", "PIP_TARGET")


def fail(message: str) -> int:
    level = "warning" if os.environ.get("STEWARD_ERROR_LEVEL", "").strip().lower() == "warning" else "error"
    print(f"::{level} title=PR Steward::{message}", file=sys.stderr)
    return 1


def concerns_no_pull_request() -> bool:
    """Only the cases that are certain from the event alone. Anything odd is left to the real routing."""
    if any(os.environ.get(f"STEWARD_{name}", "").strip() for name in ("COMMAND", "TARGET", "REPO")):
        return False
    try:
        name, event = os.environ["GITHUB_EVENT_NAME"], json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
        if name == "issue_comment":
            return "pull_request" not in event["issue"] and "/steward" not in event["comment"]["body"].lower()
        if name not in ("workflow_run", "check_run", "check_suite"):
            return False
        check, home = event[name], event["repository"]
        if name == "workflow_run" and f"/{check['path']}@" in os.environ.get("GITHUB_WORKFLOW_REF", ""):
            return True
        # A fork's branch may have the same name. Its checks then name no branch, and its runs name the fork.
        at_home = check.get("head_repository", home)["id"] == home["id"]
        on_default = check.get("check_suite", check)["head_branch"] == home["default_branch"]
        return at_home and on_default and all(p["base"]["repo"]["id"] != home["id"] for p in check["pull_requests"])
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False


def end_idle() -> int:
    print("This event concerns no open pull request.")
    if outputs := os.environ.get("GITHUB_OUTPUT"):
        with Path(outputs).open("a", encoding="utf-8") as file:
            file.write(IDLE_OUTPUTS)
    return 0


def suitable_python() -> str | None:
    if sys.version_info[:2] >= OLDEST:
        # A job may have activated a virtual environment without pip, as uv makes them.
        return sys.executable if find_spec("pip") else getattr(sys, "_base_executable", sys.executable)
    cache = Path(os.environ.get("RUNNER_TOOL_CACHE", ROOT), "Python")
    for minor in MINORS:
        found = shutil.which(f"python3.{minor}") or max(cache.glob(f"3.{minor}.*/*/bin/python3"), default=None)
        if found:
            return str(found)
    return None


def install(python: str, folder: Path) -> list[str] | None:
    """The folders that hold the packages. pip works on one package at a time, so each processor gets a pip."""
    hidden = ("STEWARD_", "GITHUB_TOKEN", "GH_TOKEN")  # pip sees neither the token nor the inputs
    environ = {key: value for key, value in os.environ.items() if not key.startswith(hidden) and key not in PIP_DROPPED}
    packages = re.split(r"\n(?=\w)", (ROOT / "action" / "requirements.txt").read_text(encoding="utf-8"))[1:]
    count, pips = min(os.cpu_count() or 1, MOST_PIPS), {}
    for index in range(count):
        target, listed = folder / str(index), folder / f"{index}.txt"
        listed.write_text("\n".join(packages[index::count]), encoding="utf-8")
        command = [python, *INSTALL.split(), "--target", str(target), "--requirement", str(listed)]
        pips[str(target)] = subprocess.Popen(command, env={**environ, **PIP_SETTINGS}, cwd=folder)
    exit_codes = [pip.wait() for pip in pips.values()]
    return None if any(exit_codes) else list(pips)


def main() -> int:
    if concerns_no_pull_request():
        return end_idle()
    python = suitable_python()
    if python is None:
        return fail("Python 3.11 or later is needed. Use a newer runner, or add actions/setup-python before this step.")
    with tempfile.TemporaryDirectory(prefix="pr-steward-", dir=os.environ.get("RUNNER_TEMP") or None) as folder:
        if not (installed := install(python, Path(folder))):
            return fail("pip could not install the dependencies; its message is above. The runner must reach PyPI.")
        return subprocess.run([python, *ISOLATED, "-c", START, str(ROOT / "src"), *installed], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
