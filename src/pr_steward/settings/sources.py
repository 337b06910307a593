"""Resolves the settings. Strongest first: flags, the environment, the settings file, `docs/agents/`, the defaults."""

from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Any

from msgspec import Struct

from pr_steward.domain.errors import BadInput
from pr_steward.settings.agent_notes import reviewer_defaults, tracker_defaults
from pr_steward.settings.bare_bodies import quote_bare_bodies
from pr_steward.settings.suggest import nearest
from pr_steward.settings.table import SETTINGS, Settings
from pr_steward.settings.yaml_nodes import Node, parse

Overrides = dict[str, Any]

_FOLDERS = ("tasks-dir", "templates-dir")
FILE_NAMES = (".github/pr-steward.yml", ".github/pr-steward.yaml")


class SettingsFile(Struct, frozen=True):
    """The settings file, with the other files that give defaults. Without it, `path` and `text` are empty."""

    path: str
    text: str
    tracker_notes: str = ""
    reviewer_notes: str = ""
    own_workflow: str = ""


def read_overrides(flags: Mapping[str, str], environ: Mapping[str, str]) -> Overrides:
    """Read the settings from flags and variables. This comes first, so that a mistake in them costs no request."""
    _refuse_misspelt_variables(environ)
    nodes: dict[str, Node] = {}
    for name, setting in SETTINGS.items():
        if flags.get(name, "").strip():
            nodes[name] = Node(f"--{name}", flags[name])
        elif environ.get(setting.variable, "").strip():
            nodes[name] = Node(f"input {name} ({setting.variable})", environ[setting.variable])
    return _values(nodes)


def resolve(overrides: Overrides, file: SettingsFile | None, defaults: Overrides | None = None) -> Settings:
    """`defaults` are the command's own, and replace those of the table."""
    noted = tracker_defaults(file.tracker_notes) | reviewer_defaults(file.reviewer_notes) if file else {}
    beneath = _values({name: Node(name, text) for name, text in noted.items()})
    return Settings(**(defaults or {}) | beneath | _read_file(file) | overrides)


def given_in(file: SettingsFile | None) -> dict[str, Node]:
    """The settings to which the file gives a value."""
    if file is None or (document := parse(quote_bare_bodies(file.text), file.path)).empty:
        return {}
    return {name: node for name, node in document.fields(SETTINGS, "setting").items() if not node.empty}


def _read_file(file: SettingsFile | None) -> Overrides:
    nodes = given_in(file)
    for name in (name for name in nodes if not SETTINGS[name].in_file):
        raise nodes[name].wrong(
            f"'{name}' may not stand in a file that anyone with access can read or change. "
            f"Give it as the Action's input or as {SETTINGS[name].variable}, and replace it if it is a secret."
        )
    for name in (name for name in _FOLDERS if name in nodes and _leaves_the_repository(nodes[name].text or "")):
        raise nodes[name].wrong(f"'{name}' must be a folder inside the repository.")
    return _values({name: node.about(name) for name, node in nodes.items()})


def _leaves_the_repository(path: str) -> bool:
    return bool(PureWindowsPath(path).anchor) or ".." in PureWindowsPath(path).parts


def _values(nodes: Mapping[str, Node]) -> Overrides:
    return {SETTINGS[name].attribute: SETTINGS[name].read(node) for name, node in nodes.items() if not node.empty}


def _refuse_misspelt_variables(environ: Mapping[str, str]) -> None:
    """Refuse a near miss of a known variable. Other `STEWARD_` variables may be the user's own."""
    known = [setting.variable for setting in SETTINGS.values()]
    for variable, value in environ.items():
        if not variable.startswith("STEWARD_") or variable in known or not value.strip():
            continue
        if close := nearest(variable, known, cutoff=0.92):
            raise BadInput(f"unknown variable {variable}. Did you mean {close}?")
