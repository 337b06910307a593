"""Tells whether a change touches the files that its failures name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from pr_steward.ci.needs import ChangedSince
from pr_steward.ci.verdicts import Change
from pr_steward.domain.evidence import Evidence, looking_up
from pr_steward.domain.findings import FailedTest

_FILES_LISTED = 3000
_FILES_COMPARED = 300
_PROSE = (".md", ".rst", ".txt", ".adoc")
_FIXTURES = ("conftest", "spec_helper", "rails_helper", "test_helper")
_COMMON_NAMES = {
    "",
    "src",
    "lib",
    "app",
    "test",
    "tests",
    "spec",
    "__tests__",
    "unit",
    "integration",
    "e2e",
    "index",
    "main",
}
_TEST_AFFIX = re.compile(r"^tests?_|[._-]?(tests?|specs?)$")


@looking_up("diff")
def relation_to(change: Change, failures: Sequence[FailedTest], evidence: Evidence) -> str:
    """Compare the failures' files with the change's.

    `named`: one of them is changed. `subject`: what one of them tests is. `unrelated`: neither. `unclear`: a failure
    names no file, or GitHub does not list every changed one.
    """
    changed = evidence.require(change.files)
    is_sure = len(changed) < _FILES_LISTED and all(failure.paths for failure in failures)
    return _relation(failures, changed) or ("unrelated" if is_sure else "unclear")


@looking_up("diff")
def touched_since(commit: str, change: Change, failures: Iterable[FailedTest], evidence: Evidence) -> bool:
    """Whether the commits after this one change a file that a failure names, or the file that it tests."""
    changed = evidence.require(ChangedSince(commit, change.head))
    return len(changed) >= _FILES_COMPARED or bool(_relation(failures, changed))


def changed_among(failures: Sequence[FailedTest], changed: Sequence[str]) -> frozenset[int]:
    """Return the positions of the failures that name a changed file. A test that names none may be in any test file."""
    by_subject = _by_subject(changed)
    changes_tests = any(_TEST_AFFIX.search(PurePosixPath(file).stem.casefold()) for file in changed)

    def is_changed(failure: FailedTest) -> bool:
        pairs = ((path, file) for path in failure.paths for file in by_subject.get(_subject(path), ()))
        return any(_same_file(*pair) for pair in pairs) if failure.paths else bool(failure.id) and changes_tests

    return frozenset(position for position, failure in enumerate(failures) if is_changed(failure))


def _by_subject(files: Iterable[str]) -> dict[str, list[str]]:
    by_subject = defaultdict(list)
    for file in files:
        by_subject[_subject(file)].append(file)
    return by_subject


def _relation(failures: Iterable[FailedTest], changed: Sequence[str]) -> str:
    by_subject = _by_subject(changed)
    paths = {path for failure in failures for path in failure.paths}
    pairs = [(path, file) for path in paths for file in by_subject.get(_subject(path), ())]
    if any(_same_file(*pair) for pair in pairs):
        return "named"
    code = [PurePosixPath(file) for file in changed if not file.endswith(_PROSE)]
    modules = {name.casefold() for file in code for name in (_subject(file.name), file.parent.name)} - _COMMON_NAMES
    fixtures = tuple(f"{file.parent}/".removeprefix("./") for file in code if file.stem in _FIXTURES)
    return "subject" if pairs or any(path.startswith(fixtures) or modules & _tested_by(path) for path in paths) else ""


def _tested_by(path: str) -> set[str]:
    """Return the modules that a test may be about: `cart` for `test_cart_totals.py` and for `cart/test_api.py`."""
    subject = _subject(path)
    return {subject, re.split(r"[._-]", subject)[0], PurePosixPath(path).parent.name.casefold()}


def _same_file(logged: str, changed: str) -> bool:
    """Whether two paths mean one file. A log may give a longer or a shorter path, or a class name with no extension."""
    logged, forms = f"/{logged}", (f"/{changed}", f"/{changed.rpartition('.')[0] or changed}")
    return any(form.endswith(logged) for form in forms) or logged.endswith(forms[0])


def _subject(path: str) -> str:
    """Return the file's name without test affixes: `cart` for `cart.py`, `test_cart.py` and `CartTest.java`."""
    return _TEST_AFFIX.sub("", PurePosixPath(path).stem.casefold())
