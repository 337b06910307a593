"""The JSON Schema of the settings file, for editors. It knows the documented spellings; the readers take more."""

from collections.abc import Callable
from typing import Any

from pr_steward.settings import rules, signatures, values
from pr_steward.settings.table import SETTINGS, Setting
from pr_steward.settings.yaml_nodes import Node

Schema = dict[str, Any]
ValueReader = Callable[[Node], Any]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _one_or_more(item: Schema, *otherwise: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}, *otherwise]}


def _mapping(properties: Schema, **more: Any) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False, **more}


def _with_commas(names: tuple[str, ...]) -> Schema:
    name = f"({'|'.join(names)})"
    return {"type": "string", "pattern": rf"^\s*{name}(\s*[,\n]\s*{name})+\s*$"}


def _described(meaning: str, schema: Schema) -> Schema:
    """Add a description. A `$ref` is wrapped, since draft 7 ignores keys beside one."""
    return {"description": meaning} | ({"allOf": [schema]} if "$ref" in schema else schema)


_TEXT: Schema = {"type": ["string", "number"]}
# An editor that reads YAML 1.1 sees `off` as false.
_OFF: Schema = {"enum": ["off", "none", False]}
_SWITCH: Schema = {"enum": [True, False, "yes", "no", "on", "off"]}
_RULE = {
    "on": _described("What the rule waits for.", _one_or_more({"enum": rules.TRIGGERS}, _with_commas(rules.TRIGGERS))),
    "act": _described(
        "rerun, comment(TEXT), or comment with a body.",
        {"anyOf": [{"enum": ["rerun", "comment"]}, {"type": "string", "pattern": r"^comment\s*\([\s\S]+\)\s*$"}]},
    ),
    "body": _described("The comment, posted exactly as written.", {"type": "string", "maxLength": rules.MAX_BODY}),
    "match": _described("Patterns for the check's name, or for 'workflow / job'.", _ref("list")),
    "summary": _described("A pattern found anywhere in the check's title, summary or description.", _ref("list")),
    "after": _described("How long the condition must have held.", _ref("duration")),
    "max-per-head": _described("The rule's budget for each check and commit.", {"type": "integer", "minimum": 0}),
    "labels": _described("Patterns for the pull request's labels.", _ref("list")),
    "authors": _described("Patterns for the pull request's author.", _ref("list")),
    "base": _described("Patterns for the base branch.", _ref("list")),
}
_SIGNATURE = {
    **dict.fromkeys(("pattern", "match"), _described("Text, a glob or a /regex/ to find in a line.", _ref("list"))),
    "regex": _described("A regular expression to find in a line.", _ref("list")),
    "class": _described("What such a line means.", {"enum": ["infra", "real"]}),
    "kind": _described("One short word, such as network or lint.", {"type": "string"}),
}
_DEFINITIONS = {
    "list": _one_or_more(_TEXT),
    "duration": {
        "anyOf": [
            {"type": "string", "pattern": rf"^(\d+(\.\d+)?\s*({'|'.join(values.SECONDS)})[\s,]*)+$"},
            {"const": 0},
        ],
        "examples": ["90s", "10m", "1h30m", "3d"],
    },
    "rule": _mapping(_RULE, required=["on", "act"]),
    "signatures": _one_or_more({"anyOf": [_TEXT, _mapping(_SIGNATURE)]}),
}
_BY_READER: dict[ValueReader, Schema] = {
    **dict.fromkeys((values.line, values.sentence), _TEXT),
    **dict.fromkeys(
        (values.patterns, values.patterns_if_given, values.login_patterns, values.logins, values.names), _ref("list")
    ),
    values.switch: _SWITCH,
    values.switch_or_auto: {"enum": ["auto", *_SWITCH["enum"]]},
    values.duration: {"anyOf": [_ref("duration"), _OFF]},
    values.limit: {"anyOf": [{"type": "integer", "minimum": 0}, _OFF]},
    values.language: {"enum": ["en", "fr"]},
    rules.read: _one_or_more(_ref("rule"), {"type": "string"}),
    signatures.read: {"anyOf": [_ref("signatures"), _mapping(dict.fromkeys(("infra", "real"), _ref("signatures")))]},
}


def json_schema() -> Schema:
    """Return the schema. It also accepts a file with nothing but comments."""
    properties = {name: _property(setting) for name, setting in SETTINGS.items() if setting.in_file}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "PR Steward settings",
        "description": "The file .github/pr-steward.yml. Secrets, URLs and commands may not stand in it.",
        **_mapping(properties, type=["object", "null"]),
        "definitions": _DEFINITIONS,
    }


def _property(setting: Setting) -> Schema:
    written = setting.default
    default = int(written) if written.isdecimal() else {"true": True, "false": False}.get(written, written)
    return _described(setting.meaning, _schema_of(setting.read)) | ({"default": default} if written else {})


def _schema_of(read: ValueReader) -> Schema:
    match read:
        case values.Choice(names, off):
            return {"enum": [*names, *[False] * bool(off)]}
        case values.Choices(names):
            return _one_or_more({"enum": names}, _with_commas(names), {"enum": ["all", "both", *_OFF["enum"]]})
        case values.Count(least):
            return {"type": "integer", "minimum": least}
    return _BY_READER[read]
