"""The setting `log-signatures`: what lines of a log mean in this repository."""

import re
from functools import cached_property
from typing import Literal

from msgspec import Struct

from pr_steward.domain.errors import BadInput
from pr_steward.settings import values
from pr_steward.settings.patterns import Pattern
from pr_steward.settings.suggest import quoted, squashed
from pr_steward.settings.yaml_nodes import Node, parse
from pr_steward.text.timed_regex import TimedRegex

MAX_SIGNATURES = 100
MAX_PATTERN = 500

_Class = Literal["infra", "real"]
_CLASSES = ("infra", "real")
_PATTERN_KEYS = ("pattern", "match", "regex")
_KEYS = (*_PATTERN_KEYS, "class", "kind")
_STRUCTURED = re.compile(rf"""(?:#.*\n\s*)*+(?:- |[\[{{]|["']?(?:{"|".join(_KEYS + _CLASSES)})["']?:\s)""", re.I)
_BRACKETED_PHRASE = re.compile(r"\[[\w ]+\] *\S")
_KIND = re.compile(r"[a-z][a-z0-9-]{0,29}")


class Signature(Struct, frozen=True, kw_only=True, dict=True):
    """One entry of the setting. `text` is the pattern as the user wrote it."""

    text: str
    category: _Class = "infra"
    kind: str = "custom"

    @cached_property
    def regex(self) -> TimedRegex:
        """What to search in each line."""
        written = Pattern(self.text).regex
        return written if isinstance(written, TimedRegex) else _glob(self.text)


def read(node: Node) -> tuple[Signature, ...]:
    signatures = _signatures(_unpacked(node), "infra")
    if len(signatures) > MAX_SIGNATURES:
        raise node.wrong(f"more than {MAX_SIGNATURES} signatures. Use patterns to join some.")
    return tuple(signatures)


def _unpacked(node: Node) -> Node:
    """Parse a text value, which holds YAML or one pattern per line."""
    if node.text is None:
        return node
    typed = node.text.strip()
    if squashed(typed) in ("", "none", "off"):
        return Node(node.place)
    if _STRUCTURED.match(typed) and not _BRACKETED_PHRASE.match(typed):
        return parse(node.text, node.place)
    rows = (row for row in typed.splitlines() if not row.lstrip().startswith("#"))
    return Node(node.place, items=tuple(Node(node.place, row) for row in rows))


def _signatures(node: Node, category: _Class) -> list[Signature]:
    if node.empty:
        return []
    if node.items is not None:
        return [signature for item in node.items for signature in _signatures(item, category)]
    if node.pairs is None:
        return [_signature(node, category, "custom")]
    if any(squashed(key.text or "") in _CLASSES for key, _ in node.pairs):
        groups = node.fields(_CLASSES, "class").items()
        return [signature for name, group in groups for signature in _signatures(group, _class(name))]
    return _described(node, category)


def _class(name: str) -> _Class:
    return "real" if name == "real" else "infra"


def _described(node: Node, category: _Class) -> list[Signature]:
    try:
        given = {key: value for key, value in node.fields(_KEYS, "key").items() if not value.empty}
    except BadInput as error:
        raise BadInput(f"{error} If the line is a pattern that contains ': ', put quotes around it.") from None
    keys = [key for key in _PATTERN_KEYS if key in given]
    if not keys:
        raise node.wrong("'pattern' is missing. Add the text to look for.")
    if len(keys) > 1:
        raise given[keys[1]].wrong(f"'{keys[0]}' and '{keys[1]}' both give the pattern. Keep one.")
    if "class" in given:
        category = _class(values.Choice(_CLASSES)(given["class"]))
    kind = _kind(given["kind"]) if "kind" in given else "custom"
    written = given[keys[0]].items or (given[keys[0]],)
    return [_signature(_slashed(item) if keys == ["regex"] else item, category, kind) for item in written]


def _slashed(node: Node) -> Node:
    typed = values.text(node)
    return node if re.fullmatch(r"/.+/i?", typed) else Node(node.place, f"/{typed}/")


def _kind(node: Node) -> str:
    kind = "-".join(values.text(node).casefold().split())
    if not _KIND.fullmatch(kind):
        raise node.wrong(f"{quoted(values.text(node))} is not a kind. Write one short word, such as network or lint.")
    return kind


def _signature(node: Node, category: _Class, kind: str) -> Signature:
    typed = values.text(node)
    if len(typed) > MAX_PATTERN:
        raise node.wrong(f"the pattern is longer than {MAX_PATTERN} characters. Keep its most telling part.")
    signature = Signature(text=values.pattern(node).text, category=category, kind=kind)
    if signature.regex.search(""):
        raise node.wrong(f"{quoted(typed)} matches every line. Add the text to look for.")
    return signature


def _glob(typed: str) -> TimedRegex:
    """Compile a glob that matches anywhere. Brackets are literal, as in `[ERROR]`; atomic groups keep it linear."""
    parts = [re.escape(part).replace(r"\?", ".") for part in typed.split("*") if part]
    source = parts[0] if len(parts) == 1 else r"\A" + "".join(f"(?>.*?{part})" for part in parts)
    return TimedRegex(source, quoted(typed), re.IGNORECASE)
