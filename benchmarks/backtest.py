"""Measures `backtest`: its cost at two sizes, and its accuracy on a real project's failures, played in order.

uv run benchmarks/backtest.py [FOLDER]

FOLDER has gzipped logs and `labels.jsonl`, oldest first, with each log's `file`, `job` and `label`. Each log is the
failed job of a new pull request, an hour after the one before, while the base passes. A job labelled `passed-on-rerun`
is then rerun and passes. No other is rerun, so the labels that people gave teach the history nothing.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from rig import STEWARD, rigged

from tests.sandbox.ci import Fails
from tests.sandbox.repo import Repo
from tests.support.stage import INFRA, TYPE_ERROR, Stage
from tests.support.wire import wired


def accuracy(folder: Path) -> None:
    rows = list(map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()))
    with tempfile.TemporaryDirectory() as scratch:
        stage, is_intermittent = Stage(Path(scratch)), {}
        stage.main.ci(dict.fromkeys((row["job"] for row in rows), "success"), event="push")
        for row in rows:
            stage.clock.advance(hours=1)
            run = stage.open_pull().ci({row["job"]: "failure"})
            job = run.jobs[row["job"]]
            job.log = gzip.decompress((folder / row["file"]).read_bytes()).decode(errors="replace")
            is_intermittent[job.id] = row["label"] != "regular-by-hand"
            if row["label"] == "passed-on-rerun":
                run.rerun_failed("maintainer")
                run.report({row["job"]: "success"}, minutes=5)
        with wired(stage.gateway):
            jobs = stage.cli("backtest", "--json").json["jobs"]
    rerun = {job["id"] for job in jobs if job["would_rerun"]}
    flaky = {job_id for job_id, label in is_intermittent.items() if label}
    right = len(rerun & flaky)
    print(f"{len(jobs)} jobs, {len(flaky)} intermittent. Would rerun {len(rerun)}, {right} of them rightly.")
    print(f"F1: {2 * right / (len(rerun) + len(flaky)):.2f}")


def cost(runs: int) -> None:
    with rigged(repo := Repo()) as rig:
        for number in range(runs):
            repo.clock.advance(days=13 / runs)
            if number % 10 != 9:
                repo.main.ci({"unit": "success"}, event="push", minutes=0)
                repo.main.push() if number % 10 == 0 else None
                continue
            failed_test = Fails(f"FAILED tests/test_a.py::test_{number % 70} - assert 0", "1 failed in 1.0s")
            run = repo.open_pull().ci(
                {"unit": (failed_test, INFRA, TYPE_ERROR, Fails("no"))[number // 10 % 4]}, minutes=0
            )
            if number % 30 == 9:
                run.rerun_failed("maintainer")
                run.report({"unit": "success"})
        for name in ("first", "second"):
            used = rig.measure([*STEWARD, "backtest", "--json"], rig.environ("octocat"))
            downloads = sum("log-storage" in request.path for request in rig.gateway.requests)
            print(f"{runs:,} runs, {name}: {used.requests - downloads} requests, {downloads} downloads,", end=" ")
            print(f"{used.cpu_seconds:.1f} processor seconds, {used.megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    for folder in sys.argv[1:]:
        accuracy(Path(folder))
    for size in () if sys.argv[1:] else (2_000, 20_000):
        cost(size)
