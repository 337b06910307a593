"""Finds the people who own a test, from CODEOWNERS."""

import re
from collections.abc import Mapping
from contextlib import suppress

from pr_steward.domain.findings import FailedTest

FILES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")

_PERSON = re.compile(r"@([\w-]+)")


def owners_of(failure: FailedTest, files: Mapping[str, str]) -> list[str]:
    """Return the people in the last rule that matches. A team or an address cannot be assigned."""
    from pathspec import GitIgnoreSpec

    path = next((path for path in failure.paths if path in failure.id), next(iter(failure.paths), ""))
    text = next((files[name] for name in FILES if name in files), "")
    for line in reversed(text.removeprefix("\ufeff").splitlines()) if path else ():
        pattern, *owners = re.split(r"(?<!\\)\s+", line.strip().partition(" #")[0])
        # Unlike in .gitignore, `docs/*` does not reach into the folders below.
        is_too_deep = (
            pattern.endswith("/*") and path.count("/") > pattern.lstrip("/").count("/") and "**" not in pattern
        )
        with suppress(ValueError):
            if GitIgnoreSpec.from_lines([pattern]).match_file(path) and not is_too_deep:
                return [found[1] for found in map(_PERSON.fullmatch, owners) if found]
    return []
