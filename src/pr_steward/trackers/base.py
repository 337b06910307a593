"""What a tracker's file declares, as `TRACKER`, and how the rest of the program gets at it."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from pr_steward.connection import Connection
from pr_steward.domain.cards import CardNotation, CardStatus, TrackerTraits
from pr_steward.domain.errors import Refused
from pr_steward.settings.table import SETTINGS


class TrackerClient(Protocol):
    """Reads and changes cards. Each method raises `NotFound` if there is no such card."""

    def read(self, card_id: str) -> CardStatus: ...

    def finish(self, card_id: str) -> None:
        """Move the card to done, and read it back to verify that. A card that is already done is left alone."""

    def comment(self, card_id: str, text: str) -> None: ...


@dataclass(frozen=True)
class Tracker:
    traits: TrackerTraits
    connect: Callable[[Connection], TrackerClient]
    prefixes_in: Callable[[Connection], tuple[str, ...]] = lambda _: ()
    """Finds the prefixes of ids that the repository has chosen."""
    notation_with: Callable[..., CardNotation] | None = None


def traits_of(name: str, prefixes: tuple[str, ...] = ()) -> TrackerTraits:
    """Return the traits for a value of the `tracker` setting, where ids may also have these prefixes."""
    tracker = _tracker_named(name)
    if tracker.notation_with and prefixes:
        return replace(tracker.traits, notation=tracker.notation_with(*prefixes))
    return tracker.traits


def prefixes_in(connection: Connection) -> tuple[str, ...]:
    return _tracker_named(connection.settings.tracker).prefixes_in(connection)


def traits_in(connection: Connection) -> TrackerTraits:
    """Return the traits of the tracker in the settings, with the ids as this repository writes them."""
    return traits_of(connection.settings.tracker, prefixes_in(connection))


def open_tracker(connection: Connection) -> TrackerClient:
    """Return a client for the tracker in the settings. Raise `Refused` if its key is missing."""
    settings = connection.settings
    tracker = _tracker_named(settings.tracker)
    if (key := SETTINGS.get(tracker.traits.key_setting)) and not getattr(settings, key.attribute):
        raise Refused(f"tracker: {settings.tracker} needs a key. Give the input {key.name}, or {key.variable}.")
    return tracker.connect(connection)


def _tracker_named(name: str) -> Tracker:
    tracker: Tracker = importlib.import_module(f"{__package__}.{name}").TRACKER
    return tracker
