"""Measures the masking of secrets: how many get past it, and how many real cause lines it changes needlessly.

uv run benchmarks/masking.py [FOLDER ...] [--show]

A folder holds gzipped logs. They come from public repositories, so whatever is masked in them counts as needless.
"""

import argparse
import gzip
import random
import string
from pathlib import Path
from unittest.mock import patch

from pr_steward.ci.logs.classify import classify
from pr_steward.text import redact

ALPHABETS = {
    "letters and digits": string.ascii_letters + string.digits,
    "lower case and digits": string.ascii_lowercase + string.digits,
    "upper case and digits": string.ascii_uppercase + string.digits,
    "base64": string.ascii_letters + string.digits + "+/",
    "base64 for URLs": string.ascii_letters + string.digits + "-_",
    "hexadecimal": "0123456789abcdef",
}
LENGTHS = (20, 32, 44)
TRIES = 2000
GIVES_IT_AWAY = 12


def share_masked(alphabet: str, length: int) -> float:
    """Return the share of random values, with no name before them, of which no long stretch is left."""
    draw, masked = random.Random(length), 0
    for _ in range(TRIES):
        value = "".join(draw.choices(alphabet, k=length))
        left = redact.redact(f"Error: could not use {value} here")
        masked += not any(value[at : at + GIVES_IT_AWAY] in left for at in range(length - GIVES_IT_AWAY + 1))
    return masked / TRIES


def quoted(log: bytes) -> list[str]:
    finding = classify([log])
    return [finding.cause, *(failure.id for failure in finding.failures if failure.id)]


def report_on(folder: Path, *, show: bool) -> None:
    logs = [gzip.decompress(path.read_bytes()) for path in sorted(folder.glob("*.gz"))]
    masked = list(map(quoted, logs))
    with patch.object(redact, "random_spans", lambda _: ()):
        by_name = list(map(quoted, logs))
    causes = [(new[0], old[0]) for new, old in zip(masked, by_name, strict=True) if new[0] != old[0]]
    tests = [name for new, old in zip(masked, by_name, strict=True) for name in set(old[1:]) - set(new[1:])]
    with_a_mask = sum(redact.MASK in each[0] for each in by_name)
    print(f"{folder.name}: of {len(logs)} cause lines, {len(causes)} are masked by their looks, and {with_a_mask} had")
    print(f"  a mask before that. Of {sum(len(each) - 1 for each in by_name)} test names, {len(tests)} are masked.")
    for line in [*(old for _, old in causes), *tests] if show else ():
        print(f"    {line[:200]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", metavar="FOLDER", nargs="*", type=Path)
    parser.add_argument("--show", action="store_true", help="list what was masked needlessly")
    arguments = parser.parse_args()
    print(f"| masked, by length | {' | '.join(map(str, LENGTHS))} |")
    for name, alphabet in ALPHABETS.items():
        print(f"| {name} | {' | '.join(f'{share_masked(alphabet, length):.1%}' for length in LENGTHS)} |")
    for folder in arguments.folders:
        report_on(folder, show=arguments.show)


if __name__ == "__main__":
    main()
