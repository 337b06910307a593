"""Turns a file's bytes into text."""

import math

from pr_steward.domain.errors import BadInput

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of preference


def decode(content: bytes, source: str) -> str:
    """Decode UTF-8, UTF-16 with a byte order mark, or Windows-1252. `source` names the file in the error."""
    from charset_normalizer import from_bytes  # loaded only by runs that read a file

    # Without an infinite threshold, valid text with many symbols or emoji would be rejected as noise.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None or "\0" in str(match):
        raise not_text(source)
    return str(match)


def not_text(source: str) -> BadInput:
    return BadInput(f"{source} is not a text file in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
