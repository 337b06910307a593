"""State as one line of JSON that is safe inside an HTML comment."""

import base64
import zlib
from typing import Literal

import msgspec
from msgspec.structs import replace

from pr_steward.domain.effects import digest
from pr_steward.domain.errors import NewerState
from pr_steward.domain.state import VERSION, Cache, State
from pr_steward.text import versioned
from pr_steward.text.versioned import json_for_a_comment

Flaw = Literal["duplicate", "edited", "corrupt", "newer"]

_PACK_ABOVE = 16_000
MAX_BYTES = 4_000_000


class _Envelope(msgspec.Struct, omit_defaults=True):
    """The stored form. `check` detects an edit by hand; it is no signature, since whoever may edit is trusted.

    In a comment, `shown` is the same for the visible text.
    """

    version: int
    check: str
    state: msgspec.Raw = msgspec.Raw()
    packed: str = ""
    shown: str = ""


def encode(state: State, shown: str = "") -> str:
    # The cache's keys are stored beside the others.
    fields = msgspec.to_builtins(state, str_keys=True)
    fields |= fields.pop("cache", {})
    text = json_for_a_comment(fields)
    if len(text) <= _PACK_ABOVE:
        envelope = _Envelope(VERSION, digest(text), state=msgspec.Raw(text))
    else:
        envelope = _Envelope(VERSION, digest(text), packed=base64.b64encode(zlib.compress(text.encode())).decode())
    return msgspec.json.encode(replace(envelope, shown=shown)).decode()


def decode(line: str, how_to_reset: str) -> State | None:
    """Return the state, or None if it is corrupt or was edited. Raise `NewerState`."""
    try:
        state = _read(line)
    except versioned.LaterVersion as later:
        raise newer_state(later.version, how_to_reset) from None
    return state if isinstance(state, State) else None


def shown_in(line: str) -> str:
    try:
        return versioned.decode(line, _Envelope).shown
    except versioned.Damaged:
        return ""


def flaw_in(line: str) -> Flaw | None:
    try:
        state = _read(line)
    except versioned.LaterVersion:
        return "newer"
    return None if isinstance(state, State) else state


def newer_state(version: int, how_to_reset: str) -> NewerState:
    return NewerState(
        f"The state has version {version} and this release reads up to {VERSION}, so it is left alone. "
        f"Upgrade PR Steward, or {how_to_reset} to start afresh."
    )


def _read(line: str) -> State | Flaw:
    try:
        envelope = versioned.decode_up_to(VERSION, line, _Envelope)
        text = _unpacked(envelope.packed) if envelope.packed else bytes(envelope.state).decode()
        state = versioned.decode(text, State)
    except (versioned.Damaged, ValueError, zlib.error):
        return "corrupt"
    if digest(text) != envelope.check:
        return "edited"
    try:
        return replace(state, cache=versioned.decode(text, Cache))
    except versioned.Damaged:
        return state


def _unpacked(packed: str) -> str:
    text = zlib.decompressobj().decompress(base64.b64decode(packed), MAX_BYTES + 1)
    if len(text) > MAX_BYTES:
        raise ValueError("too large")
    return text.decode()
