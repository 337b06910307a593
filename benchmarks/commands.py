"""Times each command that reads a repository, at three sizes, from the command line and as the Action calls it.

uv run benchmarks/commands.py [PULL_REQUESTS ...]

A repository of N pull requests has 2N runs. A tenth of the pull requests are red, a tenth had a flake, and the first
has N comments, as has an issue. The default branch is broken. The seconds are the command's own processor time, so
they leave out the sandbox, the pauses between writes and the Action's install.
"""

import shlex
import sys
import tempfile

from rig import ROOT, STEWARD, Rig, rigged

from tests.sandbox.ci import Fails
from tests.sandbox.repo import Repo
from tests.support.stage import TYPE_ERROR

ISSUE = 90_000
COMMANDS = (
    "sweep --dry-run",
    "watch 1 --once --dry-run",
    "diagnose 1",
    "diagnose",
    "flakes",
    "backtest",
    "doctor",
    f"direction {ISSUE}",
    "describe 1 --dry-run",
)


def repository(size: int) -> Repo:
    repo = Repo()
    workflow = (ROOT / "templates/workflows/pr-steward.yml").read_text("utf-8").replace("OWNER", "octo-org")
    repo.files[".github/workflows/pr-steward.yml"] = workflow.encode()
    for number in range(size):
        repo.clock.advance(days=2 / size)
        repo.main.push()
        repo.main.ci({"unit": "success" if number < size - 1 else Fails("make: *** Error 2")}, event="push", minutes=0)
        flake = Fails(f"FAILED tests/test_a.py::test_{number % 50} - assert 0", "1 failed in 1.0s")
        run = repo.open_pull().ci({"unit": {0: TYPE_ERROR, 5: flake}.get(number % 10, "success")}, minutes=0)
        if number % 10 == 5:
            run.rerun_failed("maintainer")
            run.report({"unit": "success"}, minutes=0)
    issue = repo.open_issue(ISSUE)
    for number in range(size):
        repo.pulls[1].comment("octocat", f"Note {number}")
        issue.comment(repo.clock, "octocat", f"I see this too, on version {number}.")
    return repo


def measured(rig: Rig, command: str, *, in_the_action: bool) -> str:
    words = shlex.split(command)
    environ = rig.environ("octocat")
    if in_the_action:
        is_a_watch = words[0] in ("sweep", "watch")
        inputs = {"COMMAND": words[0] if is_a_watch else command, "DRY_RUN": str("--dry-run" in words)}
        inputs |= {"TARGET": "1"} if words[0] == "watch" else {}
        environ = rig.event("workflow_dispatch") | {f"STEWARD_{name}": value for name, value in inputs.items()}
        words = ["run"]
    with tempfile.TemporaryDirectory() as empty:
        cost = rig.measure([*STEWARD, *words], environ | {"XDG_STATE_HOME": empty, "RUNNER_TEMP": empty})
    return f"{cost.cpu_seconds:.1f}" if in_the_action else f"{cost.requests}, {cost.cpu_seconds:.1f}"


def main() -> None:
    sizes = list(map(int, sys.argv[1:])) or [10, 100, 1000]
    rows: dict[str, list[str]] = {command: [] for command in COMMANDS}
    for size in sizes:
        with rigged(repository(size)) as rig:
            for command, cells in rows.items():
                terminal, action = (measured(rig, command, in_the_action=each) for each in (False, True))
                cells.append(f"{terminal} ({action})")
    print("| requests, seconds (in the Action) |", " | ".join(map(str, sizes)), "|")
    for command, cells in rows.items():
        print(f"| `{command}` |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
