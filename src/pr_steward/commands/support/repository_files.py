"""The settings file and the workflows, as they are on this disk."""

import os
import re
from pathlib import Path

from pr_steward.domain.checks import WORKFLOWS_FOLDER
from pr_steward.domain.errors import BadInput
from pr_steward.settings.sources import FILE_NAMES, SettingsFile
from pr_steward.setup.workflows import Workflows
from pr_steward.system.files import read_yaml_text

_STRAY = re.compile(r"\.?(pr[-_]?)?steward\.(ya?ml|json)(\.txt)?", re.IGNORECASE)


def settings_file_in(root: Path) -> SettingsFile | None:
    found = [name for name in FILE_NAMES if os.path.lexists(root / name)]
    if len(found) > 1:
        raise BadInput(f"both {' and '.join(found)} exist. Keep one.")
    return SettingsFile(found[0], _text_of(root, found[0])) if found else None


def stray_settings_files_in(root: Path) -> list[str]:
    """Return files that look like the settings file but have the wrong place, spelling or letter case."""
    paths = (path for folder in (root, root / ".github") for path in folder.glob("*") if _STRAY.fullmatch(path.name))
    return sorted({path.relative_to(root).as_posix() for path in paths} - set(FILE_NAMES))


def workflows_in(root: Path) -> Workflows:
    files, unreadable = {}, {}
    for path in (root / WORKFLOWS_FOLDER).glob("*"):
        if path.suffix not in (".yml", ".yaml"):
            continue
        name = f"{WORKFLOWS_FOLDER}/{path.name}"
        try:
            files[name] = _text_of(root, name)
        except BadInput as error:
            unreadable[name] = str(error)
    workflows = Workflows.read(files)
    return Workflows(workflows.parsed, workflows.unreadable | unreadable)


def _text_of(root: Path, name: str) -> str:
    if not (root / name).is_file():
        raise BadInput(f"{name} is not a file. Remove it, or replace it with one.")
    return read_yaml_text(str(root / name))
