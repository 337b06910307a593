import json

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from pr_steward.domain.errors import BadInput
from pr_steward.settings.bare_bodies import quote_bare_bodies
from pr_steward.settings.sources import SettingsFile, resolve
from pr_steward.settings.table import SETTINGS, Settings
from tests.support.tools import ROOT
from tests.test_docs import EXAMPLES

SCHEMA = json.loads((ROOT / "schema/pr-steward.schema.json").read_text("utf-8"))


def is_valid(text):
    """Editors read YAML 1.2, where `on` is text."""
    return Draft7Validator(SCHEMA).is_valid(YAML(typ="safe").load(quote_bare_bodies(text)))


def test_it_has_every_setting_of_the_file_with_its_default():
    Draft7Validator.check_schema(SCHEMA)
    assert list(SCHEMA["properties"]) == [name for name, setting in SETTINGS.items() if setting.in_file]
    defaults = json.dumps({name: each["default"] for name, each in SCHEMA["properties"].items() if "default" in each})
    assert (is_valid(defaults), resolve({}, SettingsFile("defaults", defaults))) == (True, Settings())


def test_it_accepts_the_manuals_examples_and_an_empty_file():
    assert [text for text in ["# nothing yet", *EXAMPLES] if "\njobs:" not in text and not is_valid(text)] == []


@pytest.mark.parametrize(
    "text",
    [
        "flaky-cheks: e2e",
        "slack-webhook-url: https://chat.test",
        "agent-command: make",
        "forks: maybe",
        "lookback: 3",
        "lookback: 3 moons",
        "max-retries: 0",
        "fix: [reviews, typos]",
        "notify-on: ready, redy",
        "flaky-checks: {a: b}",
        "rules: [{on: failed}]",
        "rules: [{on: flaked, act: rerun}]",
        "rules: [{on: failed, act: rerun, after: off}]",
        "log-signatures: [{pattern: x, class: flaky}]",
    ],
)
def test_it_refuses_what_the_readers_refuse(text):
    assert not is_valid(text)
    with pytest.raises(BadInput):
        resolve({}, SettingsFile("example", text))
