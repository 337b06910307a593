"""Defaults from `docs/agents/`, where a project tells coding agents about its tracker and its reviews.

The files are another tool's, and are prose around a few fields. So what cannot be read there is passed over.
"""

import re

from pr_steward.settings.values import LANGUAGES

_KEY_START = r"^[-*`|\ufeff \t]*"
_KEY_END = r"""["'`*]*[ \t]*[:|][*]*[ \t]*"""
_LOGIN = re.compile(r"@?[A-Za-z0-9][\w./-]{0,80}(?:\[bot])?")
_NOBODY = ("none", "null", "n/a", "tbd", "todo", "false")
_LANGUAGE = re.compile(rf"""{_KEY_START}language{_KEY_END}["'`]?([^\W\d_]+)""", re.I | re.M)
_STATE = r"""(?:"([^"\n]{1,60})"|'([^'\n]{1,60})'|(\w[^,}#\n]{0,59}))"""
_DONE = re.compile(
    rf"\bstates{_KEY_END}(?:\{{[^}}]{{0,1000}}?"
    rf"|(?:#.*)?\r?\n(?:[ \t]+\S.*\n){{0,30}}?[ \t]+(?:- )?)(?<![\w-])[\"']?done{_KEY_END}"
    rf"{_STATE}",
    re.IGNORECASE,
)
_DONE_STATE = re.compile(rf"{_KEY_START}done[ _-]state{_KEY_END}{_STATE}", re.I | re.M)
_REVIEWER_KEYS = {
    "review-bots": r"(?:(?:review(?:er)?[ _-])?bots?(?:[ _-](?:user(?:name)?|login|name|handle))?|reviewer|username)",
    "escalate-to": r"escalat(?:e|ion)(?:[ _-](?:to|target|user|contact))?",
}


def tracker_defaults(text: str) -> dict[str, str]:
    """Return the values that `tracker.md` gives for `language` and `done-state`."""
    done = _DONE.search(text) or _DONE_STATE.search(text)
    values = {
        "language": LANGUAGES.get(language_in(text).casefold(), ""),
        "done-state": "".join(done.groups("")).strip() if done else "",
    }
    # A value such as <state> is the unfilled template.
    return {name: value for name, value in values.items() if value and value[0] not in "<.…"}


def language_in(text: str) -> str:
    return found[1] if (found := _LANGUAGE.search(text)) else ""


def reviewer_defaults(text: str) -> dict[str, str]:
    """Return the values that `reviewer.md` gives for `review-bots` and `escalate-to`."""
    values = {}
    for setting, key in _REVIEWER_KEYS.items():
        field = re.search(rf"{_KEY_START}{key}{_KEY_END}([^#(|\r\n]{{1,300}})", text, re.I | re.M)
        names = [name.strip("\"'`* \t") for name in _unlisted(field[1]).split(",")] if field else []
        if names and all(_LOGIN.fullmatch(name) and name.casefold() not in _NOBODY for name in names):
            values[setting] = ", ".join(names)
    return values


def _unlisted(value: str) -> str:
    """Take the brackets off a list. A bot's name ends in one too."""
    return value.strip()[1:-1] if value.strip().startswith("[") else value
