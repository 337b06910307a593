"""Runs the step's command. Only if that fails does it install the dependencies, and hand over to `pr-steward retry`.

Standard library only, and valid on Python 3.8, since the job may have chosen an old one for its tests.
"""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "src"), str(ROOT / "action")]

import launch  # noqa: E402

from pr_steward.retry import running  # noqa: E402

START = (
    "import os, sys; sys.path[:0] = sys.argv.pop(1).split(os.pathsep); "
    "from pr_steward.commands.cli import main; sys.exit(main())"
)


def given(name: str, default: str = "") -> str:
    return os.environ.get(running.INPUT_PREFIX + name, "").strip() or default


def main() -> int:
    script, tries, when = given("RUN"), given("TRIES", "2"), given("WHEN", "known")
    if not script:
        return launch.fail("The input run is empty. Give it the command, such as: pytest -q")
    if tries not in map(str, running.TRIES):
        return launch.fail(f"The input tries must be a whole number from 0 to {running.TRIES[-1]}.")
    if when not in running.WHEN:
        return launch.fail("The input when must be known or any.")
    with tempfile.TemporaryDirectory(prefix="pr-steward-", dir=os.environ.get("RUNNER_TEMP") or None) as folder:
        os.write(2, os.fsencode(running.step_heading(script)))
        first = running.run_captured(
            running.in_a_shell(script), running.without_inputs(os.environ), Path(folder, "log")
        )
        if first.exit_code == 0 or first.cut_short:
            return first.exit_code
        python = launch.suitable_python()
        installed = python and launch.install(python, Path(folder))
        if not (python and installed):
            print("\n::warning title=PR Steward::Nothing was retried. That needs Python 3.11 or later, pip and PyPI.")
            return first.exit_code
        steward = [python, *launch.ISOLATED, "-c", START, os.pathsep.join([str(ROOT / "src"), *installed]), "retry"]
        flags = [f"--tries={tries}", f"--when={when}", f"--state-author={given('STATE_AUTHOR')}"]
        resume = ["--resume", str(first.exit_code), str(first.output), "--", script]
        return running.run_captured([*steward, *flags, *resume], os.environ, Path(os.devnull)).exit_code


if __name__ == "__main__":
    sys.exit(main())
