"""Scores the log reader on labelled logs beside a keyword baseline, or measures its speed.

uv run benchmarks/ci_logs.py FOLDER [--part held-out|tuning] [--misses]
uv run benchmarks/ci_logs.py [FILE.jsonl ...] [--misses]
uv run --with redherring==0.3.0 benchmarks/ci_logs.py FOLDER ... --peer
uv run benchmarks/ci_logs.py --speed

FOLDER holds the logs and `labels.jsonl`. Each row has `file`, and one of these:

- `class`, `causes`, `tests` and optionally `cause_lines` (ranges that start at 1);
- `marked` and `project`, as in LogChunks;
- `label`, as for Veloren.

With no folder, it scores model-written cases, which only guard against regressions.
"""

import argparse
import gzip
import hashlib
import json
import re
import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from pr_steward.ci.logs.classify import classify
from pr_steward.domain.findings import Finding

DATA = Path(__file__).parent / "data"
SPEED_BYTES = 200_000_000
SPEED_TESTS = 10_000

_INFRA_WORDS = re.compile(
    r"timed out|timeout|connection re(?:set|fused)|econnreset|could not resolve|network|rate limit|no space left"
    r"|\b50[0234]\b|service unavailable|shutdown signal|lost communication",
    re.IGNORECASE,
)
_ERROR_WORDS = re.compile(r"error|fail", re.IGNORECASE)
_DECORATION = re.compile(r"^.*?\d\d:\d\d:\d\d\.\d+Z |##\[\w+\]|(?:\x1b|\^\[)\[[0-9;]*[A-Za-z]")
_SHORTEST_CAUSE = 12
_CLASS_OF_RERUN = {"passed-on-rerun": "infra", "intermittent-by-hand": "infra", "regular-by-hand": "real"}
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
_PYTEST = ["________ test_{n} ________", *["    total = add(total, price)"] * 10, "E   assert {n} == 0"]
_JEST = ["FAIL src/cart{n}.test.js", "  ● sums {n}", "    expect(received).toBe(expected)", "    Expected: {n}"]
# For each runner: one failing test's lines, its line in the closing list, and the summary.
_RUNNER_LINES = {
    "pytest": (_PYTEST, "FAILED tests/test_cart.py::test_{n} - assert {n} == 0", "=== 10000 failed in 9.9s ==="),
    "Jest": ([*_JEST, *["      at Object.run (src/cart.js:9:36)"] * 10], "", "Tests: 10000 failed, 10000 total"),
}


class Case(NamedTuple):
    """A log and its labels. A cause is right if it holds one of `causes`, or is one of `cause_lines`."""

    id: str
    label: str
    log: bytes
    causes: list[str]
    cause_lines: list[str]
    tests: list[str]


def steward(log: bytes) -> Finding:
    return classify([log])


def keywords(log: bytes) -> Finding:
    """Infra if any line has a network word. The cause is that line, or else the first that says error or fail."""
    lines = [_DECORATION.sub("", line).strip() for line in log.decode(errors="replace").splitlines()]
    if line := next(filter(_INFRA_WORDS.search, lines), ""):
        return Finding(category="infra", cause=line)
    return Finding(category="real", cause=next(filter(_ERROR_WORDS.search, lines), ""))


def rows_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(row) for row in path.read_text("utf-8").split("\n") if row.strip()]


def written_cases(path: Path) -> list[Case]:
    return [Case(row["id"], row["label"], row["log"].encode(), [row["cause"]], [], []) for row in rows_of(path)]


def real_cases(folder: Path, part: str | None) -> Iterator[Case]:
    for row in rows_of(folder / "labels.jsonl"):
        is_held_out = int(hashlib.sha256(row.get("project", row["file"]).encode()).hexdigest(), 16) % 3 == 0
        if part and is_held_out != (part == "held-out"):
            continue
        log = (folder / row["file"]).read_bytes()
        log = gzip.decompress(log) if row["file"].endswith(".gz") else log
        lines = log.decode(errors="replace").split("\n")
        ranges = row.get("cause_lines") or ()
        marked = row.get("marked") or [line for first, last in ranges for line in lines[first - 1 : last]]
        cause_lines = [_DECORATION.sub("", line).strip() for line in marked]
        label = row.get("class") or _CLASS_OF_RERUN.get(row.get("label", ""), "")
        yield Case(row["file"], label, log, row.get("causes", []), cause_lines, row.get("tests", []))


def cause_is_right(case: Case, finding: Finding) -> bool:
    # A long cause loses its middle, so only its start is compared. Labels differ from logs in their spaces.
    start = " ".join(finding.cause.partition(" … ")[0].split())
    marked = (" ".join(line.split()) for line in case.cause_lines)
    lines = [line for line in marked if min(len(line), len(start)) >= _SHORTEST_CAUSE]
    return any(cause in finding.cause for cause in case.causes) or any(start in line or line in start for line in lines)


def tests_are_named(case: Case, finding: Finding) -> bool:
    """Whether every labelled test has all its words in one id. Labels and ids differ in order and punctuation."""
    found = [set(re.findall(r"\w+", test.id)) for test in finding.failures]
    return all(any(set(re.findall(r"\w+", test)) <= words for words in found) for test in case.tests)


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / len(outcomes):.0%})" if outcomes else "-"


def checks(case: Case, finding: Finding) -> dict[str, bool]:
    """Return whether each thing is right that the case has a label for."""
    return {
        **({"class": finding.category == case.label} if case.label else {}),
        **({"cause": cause_is_right(case, finding)} if case.causes or case.cause_lines else {}),
        **({"tests": tests_are_named(case, finding)} if case.tests else {}),
    }


def scores(results: list[tuple[Case, Finding]]) -> dict[str, str]:
    outcomes = [checks(*result) for result in results]

    def right(name: str) -> str:
        return share([each[name] for each in outcomes if name in each])

    def called_infra(label: str) -> str:
        return share([finding.category == "infra" for case, finding in results if case.label == label])

    return {
        "class right, with unknown counted wrong": right("class"),
        "infra failures found": called_infra("infra"),
        "real failures called infra": called_infra("real"),
        "cause line right": right("cause"),
        "logs whose failing tests are named": right("tests"),
    }


def report(title: str, cases: list[Case], *, misses: bool) -> None:
    results = [(case, steward(case.log)) for case in cases]
    baseline = scores([(case, keywords(case.log)) for case in cases])
    print(f"{title:<42}{'PR Steward':<20}keywords")
    for name, figure in scores(results).items():
        if figure != "-":
            print(f"  {name:<40}{figure:<20}{baseline[name]}")
    for case, finding in results if misses else ():
        if wrong := [name for name, right in checks(case, finding).items() if not right]:
            print(f"  {case.id}: wrong {' and '.join(wrong)}")
            print(f"    labelled {case.label}: {(case.causes or case.cause_lines)[:3]} {case.tests[:3]}")
            print(f"    found {finding.category} ({finding.kind}): {finding.cause}")


def race(title: str, cases: list[Case]) -> None:
    """Time both readers on the same logs in this process. The first pass includes building the patterns."""
    from redherring.scan import explain_log  # type: ignore[import-not-found]

    readers = {"PR Steward": steward, "redherring": lambda log: explain_log(log.decode(errors="replace"))}
    for which in ("first", "second"):
        seconds = {}
        for name, read in readers.items():
            started = time.process_time()
            for case in cases:
                read(case.log)
            seconds[name] = time.process_time() - started
        print(f"{title}, {which} pass:", ", ".join(f"{name} {spent:.2f} s" for name, spent in seconds.items()))


def stamped(lines: list[str]) -> bytes:
    return "".join(f"{_STAMP}{line}\n" for line in lines).encode()


def generated(shape: str) -> Iterator[bytes]:
    """Yield 200 MB. In a runner's shape, passing tests come first, and then 10,000 failing ones."""
    unit = stamped(_SPEED_LINES.get(shape, _SPEED_LINES["plain"])) or b"error "
    chunk = unit * (65_536 // len(unit))
    for _ in range(SPEED_BYTES // len(chunk) + 1):
        yield chunk
    if shape in _RUNNER_LINES:
        section, listed, summary = _RUNNER_LINES[shape]
        for lines in (section, [listed]):
            for start in range(0, SPEED_TESTS, 50):
                yield stamped([line.format(n=number) for number in range(start, start + 50) for line in lines])
        yield stamped([summary])
    yield b"\n" + stamped(["##[error]Process completed with exit code 1."])


def measure(shape: str) -> str:
    started = time.perf_counter()
    tests = classify(generated(shape)).tests
    seconds = time.perf_counter() - started
    peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    found = tests.found if tests else 0
    return f"{shape:<12} 200 MB in {seconds:.1f} s, peak memory of the process {peak_bytes / 1e6:.0f} MB, {found} tests"


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the log reader, or measure its speed.")
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a folder of real logs, or a set in data/")
    parser.add_argument("--part", choices=("held-out", "tuning"), help="of a folder: a third by a hash, or the rest")
    parser.add_argument("--misses", action="store_true", help="list the cases with a wrong class, cause or tests")
    parser.add_argument("--speed", action="store_true", help="time generated logs of 200 MB")
    parser.add_argument("--peer", action="store_true", help="compare the processor time with redherring's")
    arguments = parser.parse_args()
    if arguments.speed:
        with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as fresh_processes:
            print(*fresh_processes.map(measure, [*_SPEED_LINES, *_RUNNER_LINES]), sep="\n")
        return
    for path in arguments.paths or sorted(DATA.glob("ci-logs*.jsonl"), key=lambda path: path.stem):
        if not (path / "labels.jsonl" if path.is_dir() else path).is_file():
            parser.error(f"{path} is neither a .jsonl file nor a folder with labels.jsonl")
        cases = list(real_cases(path, arguments.part)) if path.is_dir() else written_cases(path)
        if arguments.peer:
            race(path.name, cases)
        else:
            report(path.name, cases, misses=arguments.misses)


if __name__ == "__main__":
    main()
