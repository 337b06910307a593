"""Turns a stream of chunks into blocks of whole lines, with bounded memory."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

_BLOCK_BYTES = 64 * 1024
_LINE_END_BYTES = 8 * 1024


def blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield UTF-8 blocks, with a line feed before each line. A line longer than a block loses its middle."""
    unfinished = b"\n"
    for piece in _as_utf8(_pieces(chunks)):
        text = unfinished + piece.replace(b"\r", b"\n")
        end = text.rfind(b"\n")
        if end:
            yield text[:end]
        unfinished = text[end:]
        if len(unfinished) > _BLOCK_BYTES:
            unfinished = unfinished[:_LINE_END_BYTES] + unfinished[-_LINE_END_BYTES:]
    yield unfinished


def _pieces(chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        for start in range(0, len(chunk), _BLOCK_BYTES):
            yield chunk[start : start + _BLOCK_BYTES]


def _as_utf8(pieces: Iterator[bytes]) -> Iterator[bytes]:
    opening = b""
    while len(opening) < len(codecs.BOM_UTF8) and (piece := next(pieces, b"")):
        opening += piece
    if not opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return chain([opening.removeprefix(codecs.BOM_UTF8)], pieces)
    decoder = codecs.getincrementaldecoder("utf-16")(errors="replace")
    return (decoder.decode(piece).encode() for piece in chain([opening], pieces))
