"""State as one line of JSON that is safe inside an HTML comment."""

import base64
import zlib

import msgspec

from pr_steward.domain.effects import digest
from pr_steward.domain.errors import NewerState
from pr_steward.domain.state import VERSION, State

_PACK_ABOVE = 16_000
_MAX_UNPACKED = 4_000_000


class _Version(msgspec.Struct):
    version: int


class _Envelope(msgspec.Struct, omit_defaults=True):
    """`check` shows up an edit by hand. It is no signature: whoever may edit the comment is trusted."""

    version: int
    check: str
    state: msgspec.Raw = msgspec.Raw()
    packed: str = ""


def encode(state: State) -> str:
    text = msgspec.json.encode(state, order="deterministic").decode()
    for character in "<>@":
        text = text.replace(character, f"\\u{ord(character):04x}")
    if len(text) <= _PACK_ABOVE:
        envelope = _Envelope(VERSION, digest(text), state=msgspec.Raw(text))
    else:
        envelope = _Envelope(VERSION, digest(text), packed=base64.b64encode(zlib.compress(text.encode())).decode())
    return msgspec.json.encode(envelope).decode()


def decode(line: str, how_to_reset: str) -> State | None:
    """None if the state is corrupt."""
    try:
        version = msgspec.json.decode(line, type=_Version).version
        if version > VERSION:
            raise NewerState(
                f"The state has version {version} and this release reads up to {VERSION}, so it is left alone. "
                f"Upgrade PR Steward, or {how_to_reset} to start afresh."
            )
        envelope = msgspec.json.decode(line, type=_Envelope)
        text = _unpacked(envelope.packed) if envelope.packed else bytes(envelope.state).decode()
        return msgspec.json.decode(text, type=State) if digest(text) == envelope.check else None
    except (ValueError, msgspec.MsgspecError, zlib.error, RecursionError):
        return None


def _unpacked(packed: str) -> str:
    return zlib.decompressobj().decompress(base64.b64decode(packed), _MAX_UNPACKED).decode()
