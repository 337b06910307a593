"""What the retry step costs, against running the whole command twice, as whole processes against the sandbox.

uv run benchmarks/retry.py [--rounds N] [SUITE ...]

The suite is a part of this project's own, with one test added that fails on its first run. The step installs its
dependencies from the package index each time.
"""

import argparse
import shlex
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from rig import ROOT, STEWARD, Rig, rigged

from pr_steward.ci.issues.flaky import hidden_line
from pr_steward.ci.logs.classify import classify
from pr_steward.retry.running import in_a_shell
from tests.sandbox.repo import Repo

SUITE = ["tests/ci", "tests/diagnose", "tests/flakes", "tests/settings"]
FLAKE = """
from pathlib import Path

def test_the_cache_is_warm():
    was_warm = Path("warm").exists()
    Path("warm").touch()
    assert was_warm
"""


def add_the_suite(rig: Rig) -> None:
    """Copy the project, add the flaky test, and open its issue as a sweep would."""
    for path in ROOT.iterdir():
        if path.name == "tests":
            shutil.copytree(path, rig.folder / path.name)
        else:
            (rig.folder / path.name).symlink_to(path)
    (rig.folder / "tests/test_flake.py").write_text(FLAKE)
    log = subprocess.run(pytest_on([]), cwd=rig.folder, capture_output=True).stdout
    rig.gateway.repo.open_issue(1, author="github-actions[bot]", body=hidden_line(classify([log]).failures))


def pytest_on(suite: list[str]) -> list[str]:
    return [sys.executable, "-m", "pytest", "-q", "-n0", "-p", "no:cacheprovider", *suite, "tests/test_flake.py"]


def step(rig: Rig, script: str) -> tuple[list[str], dict[str, str]]:
    """Return what action.yml runs, from a copy without bytecode, as a runner downloads it."""
    action = rig.folder / "downloaded"
    for name in ("action", "retry", "src", "templates"):
        shutil.copytree(ROOT / name, action / name, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
    start = shlex.join([sys.executable, "-I", "-B", str(action / "retry/start.py")])
    return in_a_shell(f"exec {start} 2>&1"), rig.environ() | {"STEWARD_RETRY_RUN": script}


def time_to_green(rig: Rig, suite: list[str], rounds: int) -> None:
    script = shlex.join(pytest_on(suite))
    ways = {"twice": (in_a_shell(f"{script} || {script}"), rig.environ()), "step": step(rig, script)}
    seconds: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(rounds):
        for name, way in ways.items():
            Path(rig.folder, "warm").unlink()
            seconds[name].append(rig.measure(*way).seconds)
    for name, taken in seconds.items():
        print(f"to green, {name}: best {min(taken):.1f} s of {', '.join(f'{each:.1f}' for each in taken)}")
    print(f"ratio of the best: {min(seconds['step']) / min(seconds['twice']):.2f}")


def added_to_a_green_run(rig: Rig) -> None:
    ways = {"bare": (in_a_shell("true"), rig.environ()), "Action": step(rig, "true")}
    ways["command line"] = ([*STEWARD, "retry", "--", "true"], rig.environ())
    rounds = [[rig.measure(*way).seconds for way in ways.values()] for _ in range(21)]
    medians = dict(zip(ways, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    for name in ("Action", "command line"):
        print(f"added to a green run, {name}: {medians[name] - medians['bare']:.3f} s")


def memory(rig: Rig) -> None:
    """The command fails once, so its output is read too."""
    for megabytes in (1, 100, 1000):
        Path(rig.folder, "warm").unlink()
        script = f"test -e warm && exit; touch warm; head -c {megabytes}000000 <(yes 'a line of output'); exit 1"
        cost = rig.measure([*STEWARD, "retry", "--when=any", "--", script], rig.environ())
        print(f"{megabytes} MB of output: peak {cost.megabytes:.0f} MB, {cost.seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="*", default=SUITE)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with rigged(Repo()) as rig:
        add_the_suite(rig)
        added_to_a_green_run(rig)
        memory(rig)
        time_to_green(rig, arguments.suite, arguments.rounds)


if __name__ == "__main__":
    main()
