"""Finds the people who own a test, from CODEOWNERS."""

import re
from collections.abc import Sequence
from contextlib import suppress

from pr_steward.domain.findings import FailedTest

FILES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")

_PERSON = re.compile(r"@([\w-]+)")


def owners_of(failure: FailedTest, codeowners: str, files: Sequence[str], *, is_complete: bool) -> list[str]:
    """Return the people who own the test's file, among the repository's `files`.

    A runner prints paths from the folder that it runs in. Of several files that end that way, common owners count.
    """
    printed = next((path for path in failure.paths if path in failure.id), next(iter(failure.paths), ""))
    if not printed:
        return []
    if printed in files:
        return _in_the_last_rule_for(printed, codeowners)
    if not is_complete:
        return []  # the test's file may be among those that GitHub left out
    first, *others = [file for file in files if file.endswith(f"/{printed}")] or [printed]
    owners_of_others = [_in_the_last_rule_for(path, codeowners) for path in others]
    return [name for name in _in_the_last_rule_for(first, codeowners) if all(name in each for each in owners_of_others)]


def _in_the_last_rule_for(path: str, codeowners: str) -> list[str]:
    """A team or an address cannot be assigned, and so is left out."""
    from pathspec import GitIgnoreSpec

    for line in reversed(codeowners.removeprefix("\ufeff").splitlines()):
        pattern, *owners = re.split(r"(?<!\\)\s+", line.strip().partition(" #")[0])
        # Unlike in .gitignore, `docs/*` does not reach into the folders below.
        is_one_level = pattern.endswith("/*") and "**" not in pattern
        if is_one_level and path.count("/") > pattern.lstrip("/").count("/"):
            continue
        with suppress(ValueError):
            if GitIgnoreSpec.from_lines([pattern]).match_file(path):
                return [found[1] for found in map(_PERSON.fullmatch, owners) if found]
    return []
