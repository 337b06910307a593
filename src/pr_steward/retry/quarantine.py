"""Tells whether a change touches the file of a failed test."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from pr_steward.ci.diff import changed_among
from pr_steward.domain.findings import FailedTest
from pr_steward.retry.runners import SelectiveRunner


def is_touched(failure: FailedTest, runner: SelectiveRunner, changed: Sequence[str], workspace: Path) -> bool:
    """Go's and Rust's ids have no file. There, the files in the error count, and any that defines the function."""
    test = re.fullmatch(runner.test_id, failure.id)
    parts = test.groupdict() if test else {}
    paths = (parts["file"].rpartition("../")[2],) if "file" in parts else failure.paths
    if not paths:
        return bool(changed)
    if changed_among([replace(failure, paths=paths)], changed):
        return True
    sources = (workspace / file for file in changed if "function" in parts and file.endswith((".go", ".rs")))
    texts = (source.read_text("utf-8", "replace") for source in sources if source.is_file())
    return any(re.search(rf"\b(?:fn|func) {parts['function']}\b", text) for text in texts)
