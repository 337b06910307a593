"""Measures the titles and summaries that `create` writes with no model, on pull requests that were really merged.

uv run benchmarks/descriptions.py CLONE ... [--held-out] [--show]

It takes each merged pull request with 2 to 30 commits. GitHub's merge commit holds the title that its author chose, and
ours counts as close to it if the two share half of their words. A third of them, by commit id, is kept for --held-out.
"""

import argparse
import os
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pr_steward.authoring.clone import Clone
from pr_steward.authoring.model import BranchWork
from pr_steward.authoring.render import description
from pr_steward.authoring.text import titles
from pr_steward.authoring.text.summary import summarise_work
from pr_steward.authoring.text.undone import without_reverted
from pr_steward.render.wording import ENGLISH


def merged_pulls(folder: Path, *, held_out: bool) -> Iterator[tuple[str, str, str, str]]:
    """Yield each pull request's base, head, branch and title."""
    command = ["git", "log", "--all", "--merges", "--format=%H %P %s%n%b%n"]
    log = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True, errors="replace").stdout
    for merge, base, head, branch, title in re.findall(r"(\w+) (\w+) (\w+) Merge pull request .*?/(\S+)\n(.+)", log):
        if (int(merge, 16) % 3 == 0) == held_out:
            yield base, head, branch, title


def is_close(one: str, other: str) -> bool:
    first, second = (set(re.findall(r"\w+", title.casefold())) for title in (one, other))
    return 2 * len(first & second) >= len(first | second)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", nargs="+", type=Path)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--show", action="store_true", help="print each title and summary")
    arguments, counts = parser.parse_args(), Counter[str]()
    for folder in arguments.clones:
        clone = Clone(os.environ, folder)
        for base, head, branch, chosen in merged_pulls(folder, held_out=arguments.held_out):
            commits = clone.commits(base, head)
            if not 2 <= len(commits) <= 30:
                continue
            files = clone.changed(clone.fork_point(base, head), head)
            work = BranchWork(branch=branch, commits=without_reverted(commits), files=files)
            title, summary = titles.title_of(titles.first_subject(work), work, conventional=False), summarise_work(work)
            counts["pull requests"] += 1
            counts["our title is close to the author's"] += is_close(title, chosen)
            counts["the first commit's subject is close to it"] += is_close(commits[0].subject, chosen)
            counts["with the note on undone work"] += summary.partly_undone
            if arguments.show:
                print(f"== {head[:7]} {branch}: {chosen}", *(f"commit: {each.subject}" for each in commits), sep="\n")
                print(f"title: {title}\n{description.summary(summary, ENGLISH.markdown)}\n")
    for name, count in counts.items():
        print(f"{count:4} {name}")


if __name__ == "__main__":
    main()
