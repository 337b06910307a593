"""Decides where `init` puts the settings: in a new settings file, or beside one that it must not touch."""

import json
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pr_steward.settings.sources import FILE_NAMES, Overrides, SettingsFile, read_overrides, resolve
from pr_steward.settings.table import SETTINGS
from pr_steward.setup.workflows import Step

_HEADER = "# PR Steward's settings. The Action and local runs both read this file, from the default branch.\n"
_SET_BY_THE_TEMPLATE = ("command", "target", "error-level")
_NEEDS_NO_QUOTES = re.compile(r"[\w$][^:#\n]*")


@dataclass(frozen=True)
class SettingsPlacement:
    """Where the settings go. The mappings hold YAML values.

    `text` is that of a new file, and is empty if there is one already or nothing to set. Settings that an
    existing file does not reflect stay inputs (`as_inputs`), so that they still take effect.
    """

    path: str
    text: str
    as_inputs: Mapping[str, str]


def watch_inputs(steps: Sequence[Step]) -> dict[str, str]:
    """Return the inputs that the user gave to the watch step of a workflow that is to be replaced."""
    watch = next((step for step in steps if step.command == "watch"), None)
    if watch is None:
        return {}
    ours = (*_SET_BY_THE_TEMPLATE, "dry-run") if watch.is_a_trial else _SET_BY_THE_TEMPLATE
    return {name: text for name in watch.inputs if name not in ours and (text := watch.input(name))}


def place_settings(typed: Mapping[str, str], file: SettingsFile | None) -> SettingsPlacement:
    """Place the settings that the flags give."""
    written = as_yaml(typed)
    if file is None:
        lines = "".join(f"{name}: {value}\n" for name, value in written.items())
        return SettingsPlacement(FILE_NAMES[0], lines and _HEADER + lines, {})
    chosen: Overrides = read_overrides(typed, {})
    from_file = resolve({}, file)
    differing = {name for name, value in chosen.items() if value != getattr(from_file, name)}
    as_inputs = {name: value for name, value in written.items() if SETTINGS[name].attribute in differing}
    return SettingsPlacement(file.path, "", as_inputs)


def is_plain_setting(name: str, text: str) -> bool:
    """Whether the input could stand in the settings file, and so holds for every job."""
    return name in SETTINGS and SETTINGS[name].in_file and "${{" not in text


def as_yaml(values: Mapping[str, str]) -> dict[str, str]:
    """Return each value as it is written in YAML."""
    return {name: _scalar(text) for name, text in values.items()}


def _scalar(text: str) -> str:
    if "\n" in text:
        return "|\n" + textwrap.indent(text, "  ")
    return text if _NEEDS_NO_QUOTES.fullmatch(text) else json.dumps(text, ensure_ascii=False)
