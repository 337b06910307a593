"""Whoever adds a decision, an effect, a look-up, a tracker, a channel or a secret is told what is still missing."""

import ast
import pkgutil
import subprocess
import sys
from importlib import import_module
from typing import get_args

import pytest

from pr_steward import channels, trackers
from pr_steward.channels.base import Channel
from pr_steward.ci.needs import JobFinding, KnownFlakes, RecentFlakes, SummaryFinding
from pr_steward.domain import effects
from pr_steward.domain.decision_ids import BlockerReason, DecisionId, Trait
from pr_steward.domain.evidence import Need
from pr_steward.domain.notices import AS_COMMENT, TO_TERMINAL
from pr_steward.github import fetchers
from pr_steward.pulls.needs import CardRead
from pr_steward.render.templates import built_in
from pr_steward.settings.table import CHANNEL_SETTINGS, SECRET_SETTINGS, SETTINGS
from pr_steward.system.shell import without_secrets
from pr_steward.trackers.base import Tracker, traits_of
from tests.sandbox.ci import Fails
from tests.support.source import MODULES
from tests.support.tools import ROOT

MESSAGES = built_in("en")  # test_language.py holds the other languages to the same ids
EFFECTS = get_args(effects.Effect)
TRACKER_NAMES = SETTINGS["tracker"].read.names


def declared_in(package, name, kind):
    modules = (import_module(f"{package.__name__}.{each.name}") for each in pkgutil.iter_modules(package.__path__))
    return {module.__name__.rpartition(".")[2] for module in modules if isinstance(getattr(module, name, None), kind)}


def texts_in(node):
    return {each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str)}


def subclasses(base):
    return {each for child in base.__subclasses__() for each in (child, *subclasses(child))}


def test_no_decision_id_is_spelled_out_beside_its_row():
    spelled = {path: texts_in(tree) & set(DecisionId) for path, tree in MODULES.items()}
    assert [path for path, ids in spelled.items() if ids] == ["domain/decision_ids.py"]


def test_every_lock_reason_and_trait_belongs_to_a_decision():
    assert {each.blocker_reason for each in DecisionId} == {None, *BlockerReason}
    assert {trait for each in DecisionId for trait in each.traits} == set(Trait)


def test_every_effect_is_in_the_union_that_is_stored_and_performed():
    assert {each for each in subclasses(effects._BaseEffect) if not each.__name__.startswith("_")} == set(EFFECTS)


@pytest.mark.parametrize("effect", EFFECTS, ids=lambda effect: effect.__name__)
def test_every_effect_has_its_wording(effect):
    kind = effect.__struct_config__.tag
    assert (f"did.{kind}" in MESSAGES) == effect.listed
    assert (f"wish.{kind}" in MESSAGES) == (effect.capped or effect is effects.StartFix)


def test_an_effect_with_no_performer_fails_mypy(tmp_path):
    performer = ROOT / "src/pr_steward/engine/perform.py"
    (changed := tmp_path / "perform.py").write_text(performer.read_text().replace(" | effects.StartFix()", ""))
    command = [sys.executable, "-m", "mypy", f"--cache-dir={tmp_path}", "--shadow-file", performer, changed, performer]
    assert (
        'has incompatible type "StartFix"' in subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    )


def test_every_need_has_a_look_up():
    with_a_case_of_their_own = {CardRead, JobFinding, KnownFlakes, RecentFlakes, SummaryFinding}
    assert subclasses(Need) == {*fetchers.BY_REST, *fetchers.BY_GRAPHQL, *with_a_case_of_their_own}


def test_the_trackers_are_those_of_the_setting():
    assert declared_in(trackers, "TRACKER", Tracker) == set(TRACKER_NAMES)


@pytest.mark.parametrize("name", TRACKER_NAMES)
def test_a_tracker_names_a_real_secret_and_a_real_message(name):
    traits = traits_of(name)
    assert traits.key_setting in ("", *(setting.name for setting in SECRET_SETTINGS))
    assert traits.init_step in ("", *MESSAGES)


def test_the_channels_are_those_of_the_settings_and_each_has_its_wording():
    assert declared_in(channels, "CHANNEL", Channel) == set(CHANNEL_SETTINGS)
    assert [name for name in (*CHANNEL_SETTINGS, AS_COMMENT, TO_TERMINAL) if f"channel.{name}" not in MESSAGES] == []


def test_nothing_compares_the_name_of_a_tracker_or_a_channel():
    compared = [
        f"{path}:{node.lineno}"
        for path, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare)
        and any(word in ast.unparse(node).casefold() for word in ("tracker", "channel"))
        and texts_in(node) & {*TRACKER_NAMES, *CHANNEL_SETTINGS}
    ]
    assert compared == []


@pytest.mark.parametrize("setting", SECRET_SETTINGS, ids=lambda setting: setting.name)
def test_every_secret_setting_is_masked_and_kept_from_commands(stage, setting):
    secret = "https://vault.test/correct-horse"
    pull = stage.open_pull()
    pull.ci({"unit": Fails(f"FAILED tests/test_a.py::test_b - assert '{secret}' == ''")})
    assert "assert '***' == ''" in stage.round(pull, **{setting.variable: secret}).out
    assert without_secrets({setting.variable: secret, "COPY": secret, "HOME": "/h"}) == {"HOME": "/h"}
