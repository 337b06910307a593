"""Plays each real log through a whole round, and prints the causes and the reruns.

uv run benchmarks/real_rounds.py FOLDER ...

A folder has gzipped logs, and `labels.jsonl` with each one's `file`, its `class` or `label`, and perhaps its `job`.
Each log is the failed job of a new pull request that changes one source file, in a repository with no history.
It is played twice: with a base that has no CI, so that the log is the only evidence, and in a realistic setting. There
the workflow file can be read, the base passes the job, and so does a second job of the run.
"""

import argparse
import gzip
import json
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from pr_steward.ci.verdicts import Cause
from tests.support.stage import Stage
from tests.support.wire import wired


class Played(NamedTuple):
    label: str
    cause: Cause
    was_rerun: bool
    requests: int


def play(folder: Path, row: dict[str, Any], *, is_realistic: bool) -> Played:
    name = row.get("job", "test")
    with tempfile.TemporaryDirectory() as scratch:
        stage = Stage(Path(scratch))
        others = {}
        if is_realistic:
            others = {"docs": "success"}
            stage.add_workflow(f"work: {{name: {json.dumps(name)}, steps: [run: ./ci.sh]}}\ndocs: {{}}")
            stage.main.ci({name: "success"} | others, event="push")
        pull = stage.open_pull()
        job = pull.ci({name: "failure"} | others).jobs[name]
        job.log = gzip.decompress((folder / row["file"]).read_bytes()).decode(errors="replace")
        with wired(stage.gateway):
            result = stage.round(pull)
    if result.code:
        raise SystemExit(f"{row['file']}: {result.err}")
    first = [*result.pull()["actions"], *result.pull()["decisions"]][0]
    return Played(row.get("class") or row["label"], cause_of(first), "rerun CI" in stage.effects, len(result.requests))


def cause_of(decision: dict[str, Any]) -> Cause:
    """Return the cause that a decision in the JSON output stands for."""
    match decision["id"].partition("."), decision["facts"]:
        case ("rerun", _, _), {"why": why}:
            return Cause.INFRA if why == "infra" else Cause.FLAKY
        case ("base", _, _), _:
            return Cause.BASE
        case ("check", _, "needs-person"), _:
            return Cause.PERSON
        case ("check", _, "unread"), _:
            return Cause.PENDING
        case ("check", _, "failed"), {"assumed": assumed}:
            return Cause.UNKNOWN if assumed else Cause.CHANGE
    raise SystemExit(f"{decision['id']} is no verdict.")


def print_table(name: str, rounds: list[Played]) -> None:
    shown = [cause for cause in Cause if any(each.cause is cause for each in rounds)]
    print(f"\n| {name} | logs | {' | '.join(shown)} | rerun |")
    print("|---" * (len(shown) + 3) + "|")
    for label in (*sorted({each.label for each in rounds}), "all"):
        chosen = [each for each in rounds if label in ("all", each.label)]
        causes = Counter(each.cause for each in chosen)
        counts = [len(chosen), *(causes[cause] for cause in shown), sum(each.was_rerun for each in chosen)]
        print(f"| {label} | {' | '.join(map(str, counts))} |")
    unknown = sum(each.cause is Cause.UNKNOWN for each in rounds) / len(rounds)
    requests = sum(each.requests for each in rounds) / len(rounds)
    print(f"\nUnknown: {unknown:.0%}. Requests per round: {requests:.1f}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", metavar="FOLDER", nargs="+", type=Path)
    for folder in parser.parse_args().folders:
        rows = list(map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()))
        for setting, is_realistic in (("the log alone", False), ("realistic", True)):
            print_table(f"{folder.name}, {setting}", [play(folder, row, is_realistic=is_realistic) for row in rows])


if __name__ == "__main__":
    main()
