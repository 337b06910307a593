"""The demo's script, which `scripts/generate.py` records."""

from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from pr_steward.ci.issues.inputs import IssueInputs
from pr_steward.domain.checks import Run
from pr_steward.domain.history import History
from pr_steward.engine.saved_round import SavedLookup, SavedRound

FILE = Path(__file__).with_name("script.json")


class Scene(Struct, frozen=True):
    """Something that happens, and each round that follows.

    A round is saved at each of its steps that had effects, and at its end.
    """

    happening: str
    rounds: list[list[SavedRound]]


class BranchScene(Struct, frozen=True):
    """Something that happens on the default branch, and what the round that follows begins with."""

    happening: str
    runs: list[Run]
    inputs: IssueInputs
    lookups: tuple[SavedLookup, ...]


class DemoScript(Struct, frozen=True):
    """A story is a list of scenes. `settings` apply from the `other_stories` on, and the rest is how it all ends."""

    first_stories: list[list[Scene]]
    settings: str
    other_stories: list[list[Scene]]
    on_main: list[BranchScene]
    now: datetime
    history: History
    last_rounds: list[SavedRound]


def load() -> DemoScript:
    return msgspec.json.decode(FILE.read_bytes(), type=DemoScript)
