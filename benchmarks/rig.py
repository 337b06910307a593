"""The sandbox on loopback, and real processes run against it with their time and memory measured."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tests.sandbox.gateway import Gateway
from tests.sandbox.loopback import serving
from tests.sandbox.repo import Repo

ROOT = Path(__file__).resolve().parent.parent
STEWARD = [sys.executable, "-m", "pr_steward"]

# A child's peak memory starts at its parent's, so a small process of its own does the measuring.
_METER = """
import resource, subprocess, sys, time
began = time.perf_counter()
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - began, used.ru_maxrss, used.ru_utime + used.ru_stime)
sys.exit(code)
"""


class Cost(NamedTuple):
    requests: int
    points: int
    writes: int
    seconds: float
    megabytes: float
    cpu_seconds: float = 0


@dataclass
class Rig:
    gateway: Gateway
    url: str
    folder: Path

    def environ(self, login: str = "github-actions[bot]") -> dict[str, str]:
        kept = {
            name: value for name, value in os.environ.items() if not name.startswith(("GITHUB_", "STEWARD_", "GH_"))
        }
        kept.pop("PYTHONDONTWRITEBYTECODE", None)
        return kept | {
            "GITHUB_ACTIONS": str(login.endswith("[bot]")).lower(),
            "GITHUB_API_URL": self.url,
            "GITHUB_REPOSITORY": self.gateway.repo.full_name,
            "GITHUB_TOKEN": self.gateway.repo.issue_token(login),
            "XDG_STATE_HOME": str(self.folder),
            "no_proxy": "127.0.0.1",
        }

    def event(self, name: str, payload: str = "{}") -> dict[str, str]:
        """The environment of a step in a workflow."""
        (path := self.folder / f"{name}.json").write_text(payload, encoding="utf-8")
        files = {"GITHUB_EVENT_PATH": str(path), "GITHUB_OUTPUT": str(self.folder / "outputs")}
        return self.environ() | files | {"GITHUB_EVENT_NAME": name, "GITHUB_STEP_SUMMARY": os.devnull}

    def measure(self, command: Sequence[str], environ: Mapping[str, str]) -> Cost:
        self.gateway.requests.clear()
        self.gateway.quota.used.clear()
        metered = [sys.executable, "-S", "-c", _METER, *command]
        done = subprocess.run(metered, env=environ, cwd=self.folder, stdout=subprocess.PIPE, text=True, check=True)
        (seconds, peak, cpu), requests = map(float, done.stdout.split()), self.gateway.requests
        megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
        writes = sum(request.is_write for request in requests)
        return Cost(len(requests), self.gateway.quota.used["graphql"], writes, seconds, megabytes, cpu)


@contextmanager
def rigged(repo: Repo) -> Iterator[Rig]:
    gateway = Gateway(repo)
    with serving(gateway) as url, tempfile.TemporaryDirectory() as folder:
        yield Rig(gateway, url, Path(folder))
