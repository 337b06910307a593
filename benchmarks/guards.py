"""Removes each guard in turn, in a copy of the source, and requires that its test fails: uv run benchmarks/guards.py

Words after the command pick the guards whose names hold one of them.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = Path("src", "pr_steward")
TESTS_FAILED = 1


@dataclass(frozen=True)
class Guard:
    """It is removed by putting `instead` for `code` in `file`."""

    name: str
    file: str
    code: str
    instead: str
    test: str

    def removed_from(self, source: str) -> str:
        if (count := source.count(self.code)) != 1:
            raise ValueError(f"{self.file} has the code of '{self.name}' {count} times. Update benchmarks/guards.toml.")
        return source.replace(self.code, self.instead)


def guards() -> list[Guard]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [Guard(name, **removal) for name, removal in table.items()]


def pytest_in(copy: Path, *tests: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "pytest", "-n0", "-qx", "--tb=short", *(f"tests/{test}" for test in tests)]
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(copy / ".bytecode")}
    environ = os.environ | bytecode | {"PYTHONPATH": str(copy / "src")}
    return subprocess.run(command, cwd=copy, env=environ, capture_output=True, text=True, check=False)


def verdict_on(guard: Guard, copy: Path) -> str:
    """A removal that merely crashes the program would fail any test, and so shows nothing."""
    file = copy / PACKAGE / guard.file
    source = file.read_text("utf-8")
    try:
        file.write_text(guard.removed_from(source), "utf-8")
        result = pytest_in(copy, guard.test)
    finally:
        file.write_text(source, "utf-8")
    if result.returncode == 0:
        return "MISSED"
    crashed = result.returncode != TESTS_FAILED or "Please report it, with the output" in result.stdout
    return "CRASHED" if crashed else "caught"


def main(words: list[str]) -> int:
    chosen = [guard for guard in guards() if not words or any(word in guard.name for word in words)]
    if not chosen:
        sys.exit(f"No guard has such a name. They are: {'; '.join(guard.name for guard in guards())}.")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"), dirs_exist_ok=True)
        if (intact := pytest_in(copy, *(guard.test for guard in chosen))).returncode:
            sys.exit(f"The tests must pass with every guard in place.\n{intact.stdout}{intact.stderr}")
        caught = 0
        for guard in chosen:
            verdict = verdict_on(guard, copy)
            caught += verdict == "caught"
            print(f"{verdict:8}{guard.name}: {guard.test}", flush=True)
    print(f"{caught} of {len(chosen)} removals were caught.")
    return int(caught < len(chosen))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
