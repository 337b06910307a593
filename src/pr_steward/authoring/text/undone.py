"""Finds work that a branch's later commits took back, since the earlier messages still describe it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from pr_steward.authoring.model import BranchCommit
from pr_steward.authoring.text.commit_messages import parse
from pr_steward.text.words import words_of

SHORTEST_NAME = 4


def without_reverted(commits: Sequence[BranchCommit]) -> list[BranchCommit]:
    """Drop each commit that a later one reverts by name, and the revert itself."""
    kept: list[BranchCommit] = []
    for commit in commits:
        reverted = [each for each in kept if commit.subject == f'Revert "{each.subject}"']
        if reverted:
            kept.remove(reverted[-1])
        else:
            kept.append(commit)
    return kept


def undoes_earlier_work(commits: Sequence[BranchCommit]) -> bool:
    """Whether a commit takes back more words of earlier ones than it adds, or rewrites what their subjects name.

    Words are compared, so that moving, reformatting or extending a line undoes nothing.
    """
    earlier = Counter[tuple[str, str]]()
    named = set[str]()
    for commit in commits:
        changed = _changed_lines(commit)
        message = parse(commit.message)
        old = _words(text for (file, text), count in changed.items() if count * earlier[file, text] < 0)
        new = _words(text for (file, text), count in changed.items() if count > 0 and earlier[file, text] >= 0)
        if len(old - new) > len(new - old) or (old - new and old & named and not message.trivial):
            return True
        earlier.update(changed)
        named |= {word for word in _words([message.summary]) if len(word) >= SHORTEST_NAME}
    return False


def _changed_lines(commit: BranchCommit) -> Counter[tuple[str, str]]:
    """Count each line, by file and text: up if the commit adds it, and down if it removes it."""
    counts = Counter[tuple[str, str]]()
    for file, patch in commit.patches.items():
        for sign, text in re.findall(r"^([+-])(.*)", patch, re.MULTILINE):
            counts[file, text.strip()] += 1 if sign == "+" else -1
    return counts


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in words_of(text)}
