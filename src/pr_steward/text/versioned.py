"""Reads and writes the JSON documents that we store, each of which names the version of its format."""

import re
from typing import TypeVar

import msgspec

T = TypeVar("T")


class Damaged(Exception):
    """The document is not JSON, or not of the expected shape. The message says where."""


class LaterVersion(Exception):
    def __init__(self, version: int) -> None:
        self.version = version


class _Versioned(msgspec.Struct):
    version: int


def decode(content: str | bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(content, type=shape)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise Damaged(str(error)) from None


def decode_up_to(newest: int, content: str | bytes, shape: type[T]) -> T:
    """Decode a document of this version or an earlier one. A later one may have any shape, so that is checked first."""
    version = decode(content, _Versioned).version
    if version > newest:
        raise LaterVersion(version)
    return decode(content, shape)


def json_for_a_comment(value: object) -> str:
    """Return JSON that can neither end an HTML comment nor mention anyone."""
    text = msgspec.json.encode(value, order="deterministic").decode()
    return re.sub("[<>@]", lambda found: f"\\u{ord(found[0]):04x}", text)
