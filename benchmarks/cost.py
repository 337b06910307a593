"""What a watch costs in requests, GraphQL points, writes, time and memory, as whole processes against the sandbox.

uv run benchmarks/cost.py [--cold]

--cold also times the Action's step against venv + pip, and needs a package index.
"""

import argparse
import json
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import busy
import history
import jobs
import peer_gh
from rig import ROOT, STEWARD, Cost, Rig, rigged

from tests.sandbox.ci import Fails
from tests.sandbox.repo import Repo

Row = tuple[str, Cost]

RUN = [*STEWARD, "run"]
GREEN = {"lint": "success", "unit": "success"}
REAL = Fails("src/list.ts(41,18): error TS2339: Property 'due' does not exist on type 'Widget'.")
INFRA = Fails("npm error code ECONNRESET")


def repository(pulls: int = 0, troubled: bool = False) -> Repo:
    """If `troubled`, a tenth are red and a tenth are blocked."""
    repo = Repo()
    repo.main.required_by_ruleset = list(GREEN)
    for index in range(pulls):
        pull = repo.open_pull(review_decision="REVIEW_REQUIRED" if troubled and index % 10 == 5 else None)
        pull.ci(GREEN | ({"lint": REAL} if troubled and index % 10 == 0 else {}), minutes=0.01)
    return repo


def of_pull_request(rig: Rig) -> dict[str, str]:
    return rig.event("pull_request", json.dumps({"pull_request": {"number": 1}}))


def medians(times: int, **measures: Callable[[], Cost]) -> Iterator[Row]:
    """They take turns, so that a busy moment is shared. The first turn only warms the caches."""
    turns = [[measure() for measure in measures.values()] for _ in range(times + 1)][1:]
    for name, costs in zip(measures, zip(*turns, strict=True), strict=True):
        yield name, Cost(*map(statistics.median_low, zip(*costs, strict=True)))


def settle(rig: Rig, event: str, payload: dict[str, Any] | None = None) -> dict[str, str]:
    """Do what there is to do, so that the next round is idle. Return that round's environment."""
    for _ in range(4):
        jobs.job(rig, event, payload)
    return rig.event(event, json.dumps(payload or {})) | {"STEWARD_HANDOFF_ON": "none"}


def one_pull_request() -> Iterator[Row]:
    with rigged(repository(1)) as rig:
        environ = of_pull_request(rig)
        measures = {
            "one quiet green pull request": lambda: rig.measure(RUN, environ),
            '`python -c "import github, yaml"`': lambda: rig.measure(
                [sys.executable, "-c", "import github, yaml"], environ
            ),
        }
        yield from medians(15, **measures)
        if peer_gh.is_at_hand():
            yield from medians(5, **{"`gh pr view`, `gh pr checks` and `gh api`": lambda: peer_gh.look_at(rig, 1)})
    with rigged(repo := repository()) as rig:
        repo.open_pull().ci(GREEN | {"unit": INFRA})
        yield "one infra failure, triaged, rerun and recorded", rig.measure(RUN, of_pull_request(rig))


def huge_pull_request() -> Iterator[Row]:
    pull = (repo := repository()).open_pull(labels=["steward"])
    pull.ci(GREEN | {f"job {n}": "success" for n in range(497)} | {"types": REAL})
    for n in range(1000):
        pull.comment("octocat", f"Note {n}")
    for n in range(300):
        pull.review_comment("maintainer", "Why?", line=n + 1)
    with rigged(repo) as rig:
        environ = settle(rig, "pull_request", {"pull_request": {"number": 1}})
        yield "one with 500 checks, 1,000 comments and 300 threads, idle", rig.measure(RUN, environ)


def sweeps() -> Iterator[Row]:
    for count, troubled in ((100, False), (100, True), (1000, True)):
        with rigged(repository(count, troubled)) as rig:
            environ = settle(rig, "schedule")
            name = f"idle sweep, {count:,} {'with a fifth red or blocked' if troubled else 'green'}"
            yield name, rig.measure(RUN, environ)
            if count == 1000:
                yield (
                    "the same, handing off review threads",
                    rig.measure(RUN, environ | {"STEWARD_HANDOFF_ON": "review"}),
                )


def cold_start() -> Iterator[Row]:
    with rigged(repository(1)) as rig:
        environ = of_pull_request(rig) | {"PIP_NO_CACHE_DIR": "1", "UV_NO_CACHE": "1"}
        python = str(Path(sys.executable).resolve())  # the one behind the virtual environment, which has pip
        launch = [python, "-I", str(ROOT / "action/launch.py")]

        def with_pip() -> Cost:
            with tempfile.TemporaryDirectory() as venv:
                script = (
                    f"{python} -m venv {venv} && {venv}/bin/pip install -q --no-deps -r {ROOT}/action/requirements.txt"
                )
                return rig.measure(["sh", "-c", script], environ)

        step = {"the Action's step, install included": lambda: rig.measure(launch, environ)}
        yield from medians(3, **step, **{"venv + pip of the same packages": with_pip})
        idle = rig.event("issue_comment", json.dumps({"issue": {"number": 9}, "comment": {"body": "Hello"}}))
        yield "the step, for an event that concerns no pull request", rig.measure(launch, idle)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cold", action="store_true")
    parts = [one_pull_request, sweeps, huge_pull_request, history.known_tests, *[cold_start] * parser.parse_args().cold]
    print("| work | requests | points | writes | seconds | MB |\n|---|---|---|---|---|---|")
    for name, cost in (row for part in parts for row in part()):
        print("| {} | {} | {} | {} | {:.2f} | {:.0f} |".format(name, *cost), flush=True)
    print("\n| work | requests | of them REST | points | edits | reruns |\n|---|---|---|---|---|---|")
    for part in (busy.pushes, busy.hour, history.outage, history.known_flake, history.report):
        for name, usage in part():
            print("| {} | {} | {} | {} | {} | {} |".format(name, *usage), flush=True)
    if not peer_gh.is_at_hand():
        print("\ngh is left out: it must be on the PATH, and .ci/install must have fetched GitHub's schema.")


if __name__ == "__main__":
    main()
