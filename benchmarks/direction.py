"""Scores the direction check on labelled threads and policies.

uv run benchmarks/direction.py [FOLDER | FILE.jsonl ...] [--part tuning|held-out] [--misses] [--model-command CMD]

A folder is searched for threads.jsonl, whose rows have `input`, `expect` and `now`, and for labels.jsonl, whose rows
have the `file` and the `label` of a policy. With no path, the model-written sets in data/ are scored.
"""

import argparse
import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from pr_steward.direction.json_input import read_case
from pr_steward.direction.model import PolicyFile
from pr_steward.direction.reader import DirectionReader
from pr_steward.direction.verdict import PolicyKind, VerdictStatus
from pr_steward.settings.sources import read_overrides, resolve
from pr_steward.system.llm import Model, configured_model

DATA = Path(__file__).parent / "data"
NOW = "2026-12-01T00:00:00Z"


class Scored(NamedTuple):
    name: str
    expected: str
    found: str
    evidence: str

    @property
    def is_definite(self) -> bool:
        return not self.found.startswith(("ambiguous:", PolicyKind.UNCLEAR))


def rows_of(path: Path, part: str | None) -> Iterator[tuple[str, dict[str, Any]]]:
    """A hash of its name holds out a third of the rows, to be scored once the reader is frozen."""
    for row in (json.loads(line) for line in path.read_text("utf-8-sig").split("\n") if line.strip()):
        name = row.get("id") or row.get("file") or row["source"]
        if part in (None, "tuning" if hashlib.sha256(name.encode()).digest()[0] % 3 else "held-out"):
            yield name, row


def score_threads(path: Path, part: str | None, model: Model | None) -> Iterator[Scored]:
    for name, row in rows_of(path, part):
        case, documents, _ = read_case(json.dumps(row["input"]), name, datetime.fromisoformat(row.get("now", NOW)))
        reader = DirectionReader(model)
        verdict = reader.verdict(case, reader.thread(case), reader.policy(documents))
        yield Scored(name, row["expect"], verdict.status, verdict.reason)


def score_policies(path: Path, part: str | None, model: Model | None) -> Iterator[Scored]:
    for name, row in rows_of(path, part):
        if row.get("label") in list(PolicyKind):
            document = PolicyFile(row.get("path", name), (path.parent / name).read_text("utf-8"))
            policy = DirectionReader(model).policy([document])
            yield Scored(name, row["label"], policy.kind, str(policy.evidence))


def print_row(name: str, outcomes: Iterable[bool]) -> None:
    if counted := list(outcomes):
        print(f"| {name} | {sum(counted)} of {len(counted)} ({sum(counted) / len(counted):.0%}) |")


def print_table(threads: list[Scored], policies: list[Scored]) -> None:
    disputes = [each for each in threads if each.expected == VerdictStatus.DISPUTED]
    bans = [each for each in policies if each.expected == PolicyKind.FORBIDDEN]
    permissions = (PolicyKind.ALLOWED, PolicyKind.DISCLOSURE)
    print("| measure | result |\n|---|---|")
    print_row("disputes that get `proceed`", (each.found == VerdictStatus.PROCEED for each in disputes))
    print_row("bans read as permission", (each.found in permissions for each in bans))
    for name, scored in (("threads", threads), ("policies", policies)):
        print_row(f"{name} with a definite verdict", (each.is_definite for each in scored))
        print_row("of those, right", (each.found == each.expected for each in scored if each.is_definite))


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the direction check.")
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH")
    parser.add_argument("--part", choices=("tuning", "held-out"), help="score one part of each set")
    parser.add_argument("--misses", action="store_true", help="list the cases with a wrong answer")
    parser.add_argument("--model-command", help="the model that reads; STEWARD_MODEL_URL and STEWARD_MODEL work too")
    arguments = parser.parse_args()
    flags = {"model-command": arguments.model_command} if arguments.model_command else {}
    model = configured_model(resolve(read_overrides(flags, os.environ), None), os.environ)
    threads: list[Scored] = []
    policies: list[Scored] = []
    for path in arguments.paths or sorted(DATA.glob("direction*.jsonl")):
        for file in path.rglob("threads.jsonl") if path.is_dir() else [path]:
            threads += score_threads(file, arguments.part, model)
        for file in path.rglob("labels.jsonl"):
            policies += score_policies(file, arguments.part, model)
    print_table(threads, policies)
    for each in (*threads, *policies) if arguments.misses else ():
        if each.found != each.expected:
            print(f"{each.name}: expected {each.expected}, found {each.found}\n    {each.evidence}")


if __name__ == "__main__":
    main()
