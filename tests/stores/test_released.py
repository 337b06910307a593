"""State that a release has stored opens, whole, in every later one. The samples must never be edited."""

import json
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from pr_steward.ci.issues.flaky import failures_in
from pr_steward.domain.effects import digest
from pr_steward.domain.pulls import MARKER
from pr_steward.domain.state import VERSION, Cache, State
from pr_steward.stores import codec
from pr_steward.stores.marker import state_in
from pr_steward.stores.select import Stores

SAMPLES = Path(__file__).with_name("samples")
NO_LONGER_CACHED = ("base_url", "recoveries")  # both repeat links that `groups` holds


def fields_of(kind):
    """Every field and every allowed word, at any depth."""
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            yield f"{kind.tag or kind.cls.__name__}.{field.encode_name}"
            yield from fields_of(field.type)
    yield from (f"'{word}'" for word in getattr(kind, "values", ()))
    yield from (f"'{member}'" for member in (kind.cls if isinstance(kind, inspect.EnumType) else ()))
    inner = (getattr(kind, name, None) for name in ("type", "item_type", "value_type"))
    for each in filter(None, (*inner, *getattr(kind, "types", ()))):
        yield from fields_of(each)


def in_a_comment(stage, pull, folder):
    pull.comment("github-actions[bot]", (folder / "comment.md").read_text("utf-8"))


def in_a_file(stage, pull, folder):
    stage.go_local()
    (home := stage.folder / "state/pr-steward/api.github.test/octo-org/widgets").mkdir(parents=True)
    (home / "1.json").write_bytes((folder / "file.json").read_bytes())


def in_an_artifact(stage, pull, folder):
    stage.configure("state: artifact")
    stage.artifacts.upload("pr-steward-state", {"state.json": (folder / "artifact.json").read_bytes()})


def in_any_order(state):
    return state | {"ledger": sorted(state["ledger"], key=lambda entry: entry["effect"]["kind"])}


@pytest.mark.parametrize("version", range(1, VERSION + 1))
@pytest.mark.parametrize("put", [in_a_comment, in_a_file, in_an_artifact])
def test_every_version_opens_whole_from_every_store(stage, monkeypatch, put, version):
    folder, loaded, load = SAMPLES / f"v{version}", [], Stores.load
    monkeypatch.setattr(Stores, "load", lambda *given: loaded.append(load(*given)) or loaded[-1])
    put(stage, stage.open_pull(), folder)
    assert stage.cli("watch", 1, "--once", "--dry-run").code == 0
    stored = json.loads((folder / "file.json").read_bytes())["state"]
    for diagnosis in stored["diagnoses"].values():
        for name in NO_LONGER_CACHED:
            diagnosis.pop(name, None)
    opened = json.loads(msgspec.json.encode(loaded[0]))
    assert in_any_order(opened.pop("cache") | opened) == in_any_order(stored)


def test_an_issue_about_a_flaky_test_opens_whole():
    body = (SAMPLES / "v3/flaky-issue.md").read_text("utf-8")
    stored = json.loads(body.partition(" -->")[0].removeprefix(MARKER))["state"]["issue"]
    assert json.loads(msgspec.json.encode(state_in(body).issue)) == stored
    assert [failure.key for failure in failures_in(body)] == [("a b", "f00")]


def test_a_new_field_outside_the_cache_means_a_new_version():
    released = set((SAMPLES / f"v{VERSION}/fields.txt").read_text().splitlines())
    lasting = [field for field in inspect.type_info(State).fields if field.name != "cache"]
    assert {name for field in lasting for name in (f"State.{field.encode_name}", *fields_of(field.type))} <= released


def test_a_cache_that_cannot_be_read_is_dropped_and_the_rest_opens():
    state = json.loads((SAMPLES / "v2/file.json").read_bytes())["state"]
    text = json.dumps(state | {"diagnoses": {"7": {"base": "a word of a later release"}}})
    opened = codec.decode(f'{{"version":2,"check":"{digest(text)}","state":{text}}}', "")
    assert (len(opened.ledger), opened.cache) == (len(state["ledger"]), Cache())
