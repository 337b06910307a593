"""The rules of docs/development.md that import-linter cannot check."""

import ast
from collections import Counter, defaultdict
from pathlib import PurePosixPath

from tests.support.source import MODULES, PACKAGE
from tests.support.tools import ROOT


def types_in(tree):
    """Classes and type aliases. The latter are the names in CamelCase that a module assigns."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield node.name.lstrip("_")
        elif isinstance(node, ast.Assign):
            name = ast.unparse(node.targets[0]).lstrip("_")
            yield from [name] if name[0].isupper() and not name.isupper() else []


def test_a_types_name_means_one_thing():
    places = defaultdict(list)
    for path, tree in MODULES.items():
        for name in types_in(tree):
            places[name].append(path)
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def test_no_folder_holds_more_than_twenty_modules():
    sizes = Counter(PurePosixPath(path).parent for path in MODULES if not path.endswith("__init__.py"))
    assert {folder: size for folder, size in sizes.items() if size > 20} == {}


def test_the_sandbox_imports_nothing_from_the_product():
    files = (path for path in (ROOT / "tests/sandbox").rglob("*.py") if not path.name.startswith("test_"))
    assert [path.name for path in files if "pr_steward" in path.read_text("utf-8")] == []


def test_the_map_in_the_docs_has_every_package():
    page = (ROOT / "docs/development.md").read_text("utf-8")
    assert [path.parent.name for path in PACKAGE.glob("*/__init__.py") if f"`{path.parent.name}/`" not in page] == []
