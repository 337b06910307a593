"""Decides where `init` puts the settings: in a new settings file, or beside one that it must not touch."""

import json
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pr_steward.settings.sources import FILE_NAMES, Overrides, SettingsFile, given_in, read_overrides, resolve
from pr_steward.settings.table import SETTINGS
from pr_steward.setup.workflows import Step

# The defaults suit a person who waits at a terminal. A workflow that runs day and night needs longer clocks.
RECOMMENDED = {"blocked-after": "4h", "silence-after": "24h", "handoff-on": "none"}

_HEADER = "# PR Steward's settings. The Action and local runs both read this file, from the default branch.\n"
_COMMENTS = {
    "blocked-after": "tell of a pull request that has been blocked this long",
    "silence-after": "tell of one on which nothing has happened this long",
    "handoff-on": "no later job of the workflow starts a coding agent",
}
_SET_BY_THE_TEMPLATE = ("command", "target", "error-level")
_NEEDS_NO_QUOTES = re.compile(r"[\w$][^:#\n]*")


@dataclass(frozen=True)
class SettingsPlacement:
    """Where the settings go. The mappings hold YAML values.

    `text` is that of a new file, and is empty if there is one already. Settings that such a file does not reflect stay
    inputs (`as_inputs`), so that they still take effect. `to_add` are recommended settings that it lacks.
    """

    path: str
    text: str
    as_inputs: Mapping[str, str]
    to_add: Mapping[str, str]


def watch_inputs(steps: Sequence[Step]) -> dict[str, str]:
    """Return the inputs that the user gave to the watch step of a workflow that is to be replaced."""
    watch = next((step for step in steps if step.command == "watch"), None)
    if watch is None:
        return {}
    return {name: text for name in watch.inputs if name not in _SET_BY_THE_TEMPLATE and (text := watch.input(name))}


def place_settings(typed: Mapping[str, str], file: SettingsFile | None) -> SettingsPlacement:
    """Place the settings that the flags give."""
    written = as_yaml(typed)
    to_add = {name: value for name, value in RECOMMENDED.items() if name not in (*given_in(file), *typed)}
    if file is None:
        return SettingsPlacement(FILE_NAMES[0], _text(written | to_add), {}, {})
    chosen: Overrides = read_overrides(typed, {})
    from_file = resolve({}, file)
    differing = {name for name, value in chosen.items() if value != getattr(from_file, name)}
    as_inputs = {name: value for name, value in written.items() if SETTINGS[name].attribute in differing}
    return SettingsPlacement(file.path, "", as_inputs, to_add)


def is_plain_setting(name: str, text: str) -> bool:
    """Whether the input could stand in the settings file, and so holds for every job."""
    return name in SETTINGS and SETTINGS[name].in_file and "${{" not in text


def _text(values: Mapping[str, str]) -> str:
    comments = {name: f" # {_COMMENTS[name]}" for name, value in RECOMMENDED.items() if values[name] == value}
    return _HEADER + "".join(f"{name}: {value}{comments.get(name, '')}\n" for name, value in values.items())


def as_yaml(values: Mapping[str, str]) -> dict[str, str]:
    """Return each value as it is written in YAML."""
    return {name: _scalar(text) for name, text in values.items()}


def _scalar(text: str) -> str:
    if "\n" in text:
        return "|\n" + textwrap.indent(text, "  ")
    return text if _NEEDS_NO_QUOTES.fullmatch(text) else json.dumps(text, ensure_ascii=False)
