"""Our issues about flaky tests, as the sweep writes them and the retry step reads them.

The body has a hidden line that lists the failures. Installed retry steps read that line, so its format only grows.
"""

import re
from collections.abc import Iterable

from pr_steward.domain.findings import FailedTest
from pr_steward.text import versioned
from pr_steward.text.versioned import json_for_a_comment

FLAKY_TEST = "flaky-test"

_LINE = re.compile(r"^<!-- pr-steward:flaky-test (\[.*\]) -->\r?$", re.MULTILINE)


def hidden_line(failures: Iterable[FailedTest]) -> str:
    """Return the line that names these failures, each by its test and the fingerprint of its error."""
    text = json_for_a_comment([(failure.id, failure.fingerprint) for failure in failures])
    return f"<!-- pr-steward:flaky-test {text} -->"


def failures_in(body: str) -> tuple[FailedTest, ...]:
    """Return the failures that an issue is about, or none if its hidden line is missing or damaged."""
    line = _LINE.search(body)
    try:
        pairs = versioned.decode(line[1], list[tuple[str, str]]) if line else []
    except versioned.Damaged:
        return ()
    return tuple(FailedTest(test, fingerprint=fingerprint) for test, fingerprint in pairs)
