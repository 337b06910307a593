"""Finds text that looks drawn at random, as keys and passwords do, and names do not."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

# The letters that usually follow each letter in English words and in identifiers.
_FOLLOWERS = {
    "a": "bcdfgiklmnprstuvxy", "b": "aceijlorsuy", "c": "acehiklortu", "d": "adeilorsu", "e": "abcdefgilmnpqrstvwxy",
    "f": "aefilortu", "g": "aehilnorsu", "h": "aeiort", "i": "abcdefgklmnoprstvxz", "j": "aeosu", "k": "eis",
    "l": "adefilostuy", "m": "abeimopsu", "n": "acdefgiklnopstuvy", "o": "abcdefgiklmnoprstuvw", "p": "aeiloprstuy",
    "q": "u", "r": "acdefgiklmnorstuy", "s": "acehiklopstuwy", "t": "acdehiloprstuwy", "u": "abcdefgilmnprst",
    "v": "aei", "w": "aehinors", "x": "aceipt", "y": "iopst", "z": "e",
}  # fmt: skip
_SHORTEST = 16
_SHORTEST_IN_PARTS = 18
_ODD_SHARE = 0.45

_CANDIDATE = re.compile(rf"[A-Za-z0-9+/_-]{{{_SHORTEST},}}+=*")
_PART = re.compile(r"[A-Za-z0-9]+")
_HEX = re.compile(r"[0-9a-f]+|[0-9A-F]+")
_COMMIT_LENGTH = 40
_SHORTEST_HEX_KEY = 24
_NAMES_A_DIGEST = re.compile(r"(?i)(?:sha-?\d*|md5|digest|hash|checksum|commit|integrity)\W{1,3}(?:\w{1,12}\W{1,3})?$")
# An id of GitHub's, a mangled symbol, an address, and a digest that names its algorithm.
_PUBLIC = re.compile(r"[A-Z]{1,5}_[kl][A-Za-z][DA]|_{1,2}[ZR][A-Z\d]|0x[\dA-Fa-f]{1,16}$|sha\d{1,3}-")


def random_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each such text, in order. Commit ids and labelled digests are left out."""
    for candidate in _CANDIDATE.finditer(text):
        if _PUBLIC.match(candidate[0]):
            continue
        parts = _PART.finditer(text, *candidate.span())
        # Base64 has slashes and dashes, which paths and names have too. So odd parts that are adjacent count as one.
        for is_odd, adjacent in groupby(parts, key=lambda part: _may_be_random(part[0])):
            if is_odd:
                yield from _spans_among(list(adjacent), text)


def _spans_among(parts: list[re.Match[str]], text: str) -> Iterator[tuple[int, int]]:
    joined = "".join(part[0] for part in parts)
    if len(parts) > 1 and len(joined) >= _SHORTEST_IN_PARTS and _has_both_cases(joined) and _is_odd(joined):
        yield parts[0].start(), parts[-1].end()
        return
    for part in (part for part in parts if len(part[0]) >= _SHORTEST):
        if not _HEX.fullmatch(part[0]) or _is_a_hex_key(part[0], text[max(part.start() - 30, 0) : part.start()]):
            yield part.span()


def _is_a_hex_key(digits: str, before: str) -> bool:
    is_long = len(digits) >= _SHORTEST_HEX_KEY and len(digits) != _COMMIT_LENGTH
    is_in_a_name = before.endswith(("/", "-", "@"))
    return is_long and not (digits.isdecimal() or is_in_a_name or _NAMES_A_DIGEST.search(before))


def _may_be_random(part: str) -> bool:
    return len(part) < 3 or bool(_HEX.fullmatch(part)) or _is_odd(part)


def _has_both_cases(text: str) -> bool:
    """Whether neither case is rare, as one is in a path or a constant."""
    upper, lower = sum(map(str.isupper, text)), sum(map(str.islower, text))
    return min(upper, lower) >= len(text) / 6


def _is_odd(text: str) -> bool:
    text = text[:200]
    return sum(_is_an_odd_pair(*pair) for pair in pairwise(text)) >= _ODD_SHARE * (len(text) - 1)


def _is_an_odd_pair(first: str, second: str) -> bool:
    if first.isdigit() or second.isdigit():
        return first.isdigit() != second.isdigit()
    return (first.islower() and second.isupper()) or second.lower() not in _FOLLOWERS[first.lower()]
