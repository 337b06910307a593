import os
import shutil
import subprocess

import pytest

from scripts import picture
from tests.support.tools import ROOT

FAKE_GH = """#!/bin/sh
echo "$*" >> calls
[ "$1" != api ] || mkdir tag
"""


def test_the_readmes_picture_is_current():
    assert picture.PICTURE.read_text("utf-8") == picture.picture(picture.comment_from_the_demo()), (
        "run scripts/picture.py"
    )


@pytest.mark.parametrize(("version", "releases"), [("1.2.3", 1), ("1.2", 0)])
def test_a_full_version_is_released_once(tmp_path, version, releases):
    files = {"src/pr_steward/__init__.py": f'__version__ = "{version}"\n', "gh": FAKE_GH, "calls": ""}
    files |= {f"dist/pr_steward-{version}{ending}": "" for ending in ("-py3-none-any.whl", ".tar.gz")}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "gh").chmod(0o755)
    shutil.copytree(ROOT / "schema", tmp_path / "schema")
    environ = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "GITHUB_REPOSITORY": "o/r", "GITHUB_SHA": "abc"}
    codes = [subprocess.run(ROOT / "scripts/release", cwd=tmp_path, env=environ).returncode for _ in range(2)]
    assert (codes, (tmp_path / "calls").read_text().count(f"release create v{version} ")) == (
        [1 - releases, 1],
        releases,
    )
