"""Outside tools and GitHub's published specs, which .ci/install puts under .tools."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools"


def lacking(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI may not skip. Run .ci/install.")
    pytest.skip(f"needs {what}; run .ci/install")


def installed(relative):
    path = TOOLS / relative
    return path if path.exists() else lacking(f".tools/{relative}")


def program(name):
    return shutil.which(name, path=f"{TOOLS / 'conda' / 'bin'}{os.pathsep}{os.environ['PATH']}") or lacking(name)
