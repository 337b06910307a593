"""Tells whether a change touches the files that its failures name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from pr_steward.ci.needs import ChangedSince
from pr_steward.ci.verdicts import Change
from pr_steward.domain.evidence import Evidence, looking_up
from pr_steward.domain.findings import FailedTest

FILES_LISTED = 3000  # the most that GitHub lists of a pull request, and of a comparison
FILES_COMPARED = 300
_PROSE = re.compile(
    r"\.(?:md|markdown|rst|adoc)$|(?:^|/)(?:readme|licen[cs]e|copying|notice|authors|changelog|codeowners)(?:\.txt)?$"
    r"|^(?:docs?|\.github)/.*\.(?:txt|png|jpe?g|gif|svg)$|^\.github/issue_template/"
)
_READ_BY_TESTS = re.compile(r"(?:^|/)(?:tests?|specs?|testdata|fixtures|templates|snapshots|__\w+__)/")
_DEPENDENCIES = re.compile(
    r"lock\b|requirements|constraints|(?:^|/)(?:package\.json|pyproject|setup\.|cargo\.toml|go\.(?:mod|sum)|gemfile|pom\.xml"
    r"|composer|mix\.exs|dockerfile|deny\.toml|audit\.toml)|\.(?:gradle(?:\.kts)?|[cf]sproj|props|gemspec)$|versions\.toml"
)
_FIXTURES = ("conftest", "spec_helper", "rails_helper", "test_helper")
_COMMON_NAMES = {
    "", "src", "lib", "app", "test", "tests", "spec", "__tests__", "unit", "integration", "e2e", "index", "main",
}  # fmt: skip
_TEST_AFFIX = re.compile(r"^tests?_|[._-]?(tests?|specs?)$")


def is_prose(path: str) -> bool:
    path = path.casefold()
    return bool(_PROSE.search(path)) and not (_READ_BY_TESTS.search(path) or _DEPENDENCIES.search(path))


@looking_up("diff")
def scope_of(change: Change, evidence: Evidence) -> str:
    """Return `prose` if the change touches nothing else, `dependencies` if it may change those, or else `code`."""
    if change.files is None:
        return "dependencies"
    changed = evidence.require(change.files)
    if len(changed) >= FILES_LISTED or any(_DEPENDENCIES.search(path.casefold()) for path in changed):
        return "dependencies"
    return "prose" if all(map(is_prose, changed)) else "code"


@looking_up("diff")
def relation_to(change: Change, failures: Sequence[FailedTest], evidence: Evidence) -> tuple[str, str]:
    """Compare the failures' files with the change's. Return the relation, and the changed file that shows it.

    `named`: one of them is changed. `subject`: what one of them tests is. `unrelated`: neither. `unclear`: a failure
    names no file, or GitHub does not list every changed one.
    """
    if change.files is None:
        return "unclear", ""
    changed = evidence.require(change.files)
    is_sure = len(changed) < FILES_LISTED and all(failure.paths for failure in failures)
    return _relation(failures, changed) or ("unrelated" if is_sure else "unclear", "")


@looking_up("diff")
def touched_since(commit: str, change: Change, failures: Iterable[FailedTest], evidence: Evidence) -> bool:
    """Whether the commits after this one change a file that a failure names, or the file that it tests."""
    changed = evidence.require(ChangedSince(commit, change.head))
    return len(changed) >= FILES_COMPARED or bool(_relation(failures, changed))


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


def _relation(failures: Iterable[FailedTest], changed: Sequence[str]) -> tuple[str, str] | None:
    by_subject = _by_subject(changed)
    paths = sorted({path for failure in failures for path in failure.paths})
    pairs = [(path, file) for path in paths for file in by_subject.get(_subject(path), ())]
    for path, file in pairs:
        if _same_file(path, file):
            return "named", file

    tested = {module for path in paths for module in _tested_by(path)} - _COMMON_NAMES
    namesakes = [file for _, file in pairs]
    for file in (file for file in (*namesakes, *changed) if not is_prose(file)):
        place = PurePosixPath(file)
        folder = f"{place.parent}/".removeprefix("./")
        is_their_fixture = place.stem in _FIXTURES and any(path.startswith(folder) for path in paths)
        if file in namesakes or is_their_fixture or tested & {_subject(file), place.parent.name.casefold()}:
            return "subject", file
    return None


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
