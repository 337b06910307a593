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
        sys.exit("::error title=PR Steward::The input run is empty. Give it the command, such as: pytest -q")
    if tries not in map(str, running.TRIES):
        sys.exit(f"::error title=PR Steward::The input tries must be a whole number from 0 to {running.TRIES[-1]}.")
    if when not in running.WHEN:
        sys.exit("::error title=PR Steward::The input when must be known or any.")
    with tempfile.TemporaryDirectory(prefix="pr-steward-", dir=os.environ.get("RUNNER_TEMP") or None) as folder:
        os.write(2, os.fsencode(running.step_heading(script)))
        environ = running.without_inputs(os.environ)
        first = running.run_captured(running.in_a_shell(script), environ, Path(folder, "log"))
        if first.exit_code == 0 or first.cut_short:
            return first.exit_code
        flags = [f"--tries={tries}", f"--when={when}", f"--state-author={given('STATE_AUTHOR')}"]
        return hand_over(first, [*flags, "--resume", str(first.exit_code), str(first.output), "--", script])


def hand_over(first: running.CommandRun, arguments: list[str]) -> int:
    import launch  # here, so that a green run does not pay for it

    python = launch.suitable_python()
    installed = python and launch.install(python, first.output.parent)
    if not (python and installed):
        print("\n::warning title=PR Steward::Nothing was retried. That needs Python 3.11 or later, pip and PyPI.")
        return first.exit_code
    steward = [python, *launch.ISOLATED, "-c", START, os.pathsep.join([str(ROOT / "src"), *installed])]
    return running.run_captured([*steward, "retry", *arguments], os.environ, Path(os.devnull)).exit_code


if __name__ == "__main__":
    sys.exit(main())
