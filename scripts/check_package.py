"""Installs PR Steward outside the checkout, as a user would, and runs it there. Needs uv and git on the PATH.

With no argument it takes the quickest route. `--all` takes a wheel and a git URL, each with pip and with `uv tool`.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = "Scripts" if sys.platform == "win32" else "bin"
OURS_OR_A_TOKEN = ("GITHUB_", "GH_", "STEWARD_", "PYTHON", "VIRTUAL_ENV")
# `flakes` needs a repository, so the sandbox serves one in which a job has flaked.
RUN_FLAKES = """
import os, subprocess, sys
from tests.sandbox import gateway, loopback, repo
served = repo.Repo()
run = served.open_pull().ci({"e2e": "failure"})
run.rerun_failed("maintainer")
run.report({"e2e": "success"})
with loopback.serving(gateway.Gateway(served)) as url:
    os.environ.update(GITHUB_API_URL=url, GITHUB_TOKEN=served.issue_token("maintainer"))
    os.environ.update(no_proxy="127.0.0.1", XDG_STATE_HOME=os.getcwd())
    subprocess.run([sys.argv[1], "flakes", "--repo", served.full_name], check=True)
"""


def run(*command: object, cwd: Path = ROOT, **variables: object) -> str:
    environ = {name: value for name, value in os.environ.items() if not name.startswith(OURS_OR_A_TOKEN)}
    environ |= {name: str(value) for name, value in variables.items()}
    words = list(map(str, command))
    done = subprocess.run(words, cwd=cwd, env=environ, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        raise SystemExit(f"{' '.join(words)} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return done.stdout.decode()


def built_wheel(folder: Path) -> Path:
    """uv builds it from the source distribution, so that is checked too."""
    run("uv", "build", "--out-dir", folder)
    (wheel,) = folder.glob("*.whl")
    tracked = run("git", "ls-files", "src", "templates").splitlines()
    wanted = {path.removeprefix("src/") if path.startswith("src/") else f"pr_steward/{path}" for path in tracked}
    with zipfile.ZipFile(wheel) as archive:
        if missing := wanted - set(archive.namelist()):
            raise SystemExit(f"The wheel lacks {', '.join(sorted(missing))}.")
    return wheel


def install(installer: str, source: object, home: Path, python: str) -> Path:
    """Gives the folder of the environment's programs."""
    if installer == "pip":
        run(python, "-m", "venv", home)
        run(home / BIN / "python", "-m", "pip", "install", source)
        return home / BIN
    run("uv", "tool", "install", "--python", python, source, UV_TOOL_DIR=home, UV_TOOL_BIN_DIR=home / "links")
    return home / "pr-steward" / BIN


def use(programs: Path, repository: Path) -> None:
    repository.mkdir()
    (repository / "job.log").write_text("curl: (56) Recv failure: Connection reset by peer\n", encoding="utf-8")
    steward = programs / "pr-steward"
    for command, expected in [
        ((programs / "python", "-m", "pr_steward", "--version"), "pr-steward "),
        ((steward, "init", "--private", "--uses", "octo-org/pr-steward"), "Wrote .github/workflows/pr-steward.yml"),
        ((steward, "doctor", "--offline", "--strict"), "No problems found."),
        ((steward, "triage", "job.log", "--json"), '"class": "infra"'),
        ((steward, "direction", "--help"), "examples:"),
        ((steward, "demo"), "🤖 Automated: "),
        ((sys.executable, "-c", RUN_FLAKES, steward), "| `CI / e2e` | 1 |"),
    ]:
        if expected not in (output := run(*command, cwd=repository)):
            raise SystemExit(f"{command} did not say {expected!r}:\n{output}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="the git URL gives the last commit, not the working tree")
    parser.add_argument("--python", default=sys.executable)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="pr-steward-") as scratch:
        sources = {"wheel": built_wheel(Path(scratch, "dist")), "git URL": f"git+{ROOT.as_uri()}"}
        routes = itertools.product(sources, ("uv tool", "pip")) if arguments.all else [("wheel", "uv tool")]
        for number, (source, installer) in enumerate(routes):
            began = time.monotonic()
            programs = install(installer, sources[source], Path(scratch, f"home{number}"), arguments.python)
            use(programs, Path(scratch, f"dépôt {number}"))
            print(f"ok: {source}, {installer} ({time.monotonic() - began:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
