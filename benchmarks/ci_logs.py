"""Scores the log classifier on labelled logs beside a keyword baseline, or measures its speed.

uv run benchmarks/ci_logs.py [FILE.jsonl ...] [--misses]
uv run benchmarks/ci_logs.py --speed
"""

import argparse
import json
import re
import resource
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from pr_steward.domain.findings import Finding
from pr_steward.logs.classify import classify

DATA = Path(__file__).parent / "data"
SPEED_BYTES = 200_000_000

_INFRA_WORDS = re.compile(
    r"timed out|timeout|connection re(?:set|fused)|econnreset|could not resolve|network|rate limit|no space left"
    r"|\b50[0234]\b|service unavailable|shutdown signal|lost communication",
    re.IGNORECASE,
)
_ERROR_WORDS = re.compile(r"error|fail", re.IGNORECASE)
_STAMP = "2025-01-01T00:00:00.0000000Z "
_SPEED_LINES = {
    "plain": ["tests/test_orders.py::test_total_is_rounded PASSED [ 42%]", "   Compiling serde v1.0.210"],
    "adversarial": [
        "##[error]src/a.c:1:1: error: connection reset, error: FAILED, timed out 503 Service Unavailable",
        "error expected coverage lockfile password= ://" * 40,
        "a." * 900,
        "download request dial expected: _test.go:1: https://a.b " * 35,
        "echo ##[group]Run ##[error]Process completed with exit code " * 5,
    ],
    "one line": [],
    "tiny steps": ["##[group]Run true", "##[endgroup]"],
}


class Case(NamedTuple):
    id: str
    label: str
    cause: str
    log: str


def steward(log: str) -> Finding:
    return classify([log.encode()])


def keywords(log: str) -> Finding:
    """Infra if any line has a network word. The cause is that line, or else the first that says error or fail."""
    lines = log.splitlines()
    if line := next(filter(_INFRA_WORDS.search, lines), ""):
        return Finding(category="infra", cause=line)
    return Finding(category="real", cause=next(filter(_ERROR_WORDS.search, lines), ""))


def read_cases(path: Path) -> list[Case]:
    rows = (json.loads(row) for row in path.read_text("utf-8").split("\n") if row.strip())
    return [Case(*(row[field] for field in Case._fields)) for row in rows]


def class_is_right(case: Case, finding: Finding) -> bool:
    return (finding.category == "infra") == (case.label == "infra")


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)}/{len(outcomes)} ({sum(outcomes) / max(len(outcomes), 1):.0%})"


def score(name: str, judge: Callable[[str], Finding], cases: list[Case]) -> None:
    results = [(case, judge(case.log)) for case in cases]
    right = share([class_is_right(case, finding) for case, finding in results])
    costly = share([finding.category == "infra" for case, finding in results if case.label == "real"])
    causes = share([case.cause in finding.cause for case, finding in results])
    print(f"  {name:<12}{right:<16}{costly:<20}{causes}")


def list_misses(cases: list[Case]) -> None:
    for case in cases:
        finding = steward(case.log)
        if not class_is_right(case, finding) or case.cause not in finding.cause:
            print(f"  {case.id}: {'cause' if class_is_right(case, finding) else 'CLASS'}")
            print(f"    labelled {case.label}: {case.cause}")
            print(f"    found {finding.category} ({finding.kind}): {finding.cause}")


def generated(shape: str) -> Iterator[bytes]:
    unit = "".join(f"{_STAMP}{line}\n" for line in _SPEED_LINES[shape]).encode() or b"error "
    chunk = unit * (65_536 // len(unit))
    for _ in range(SPEED_BYTES // len(chunk) + 1):
        yield chunk
    yield f"\n{_STAMP}##[error]Process completed with exit code 1.\n".encode()


def measure(shape: str) -> str:
    started = time.perf_counter()
    classify(generated(shape))
    seconds = time.perf_counter() - started
    peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return f"{shape:<12} 200 MB in {seconds:.1f} s, peak memory of the process {peak_bytes / 1e6:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the log classifier, or measure its speed.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE.jsonl", help="default: every set in data/")
    parser.add_argument("--misses", action="store_true", help="list the cases with a wrong class or cause")
    parser.add_argument("--speed", action="store_true", help="time generated logs of 200 MB")
    arguments = parser.parse_args()
    if arguments.speed:
        with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as fresh_processes:
            print(*fresh_processes.map(measure, _SPEED_LINES), sep="\n")
        return
    for path in arguments.files or sorted(DATA.glob("ci-logs*.jsonl"), key=lambda path: path.stem):
        cases = read_cases(path)
        print(f"{path.name}\n  {'':<12}{'class right':<16}{'real called infra':<20}cause right")
        score("pr-steward", steward, cases)
        score("keywords", keywords, cases)
        if arguments.misses:
            list_misses(cases)


if __name__ == "__main__":
    main()
