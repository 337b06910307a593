"""YAML or JSON text as a tree of strings that know where they stood.

Every scalar stays text, so `off` and `on` never turn into booleans, and `3.10` keeps its zero.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import yaml
from msgspec import Struct

from pr_steward.domain.errors import BadInput
from pr_steward.settings.suggest import quoted, spelled, suggestion

MAX_BYTES = 128 * 1024
MAX_DEPTH = 12
MAX_NODES = 20_000
MAX_EXPANDED = 4 * MAX_BYTES

# PyYAML lets the last two through for an escape that is no character.
_UNREADABLE = (yaml.YAMLError, ValueError, OverflowError)
_NULLS = ("", "~", "null", "Null", "NULL")
_TABS = re.compile(r"^[ \t]+|(?<=:)\t", re.MULTILINE)


class Node(Struct, frozen=True):
    """A string, a list, a mapping or nothing, with its place in the file.

    `size`, `length` and `depth` count aliases as if they were expanded.
    """

    place: str
    text: str | None = None
    items: tuple["Node", ...] | None = None
    pairs: tuple[tuple["Node", "Node"], ...] | None = None
    size: int = 1
    length: int = 0
    depth: int = 0

    @property
    def empty(self) -> bool:
        return not (self.text or "").strip() and self.items is None and self.pairs is None

    def about(self, subject: str) -> "Node":
        """Return this node with the subject added to its place, and to its children's, for error messages."""
        items = self.items and tuple(item.about(subject) for item in self.items)
        pairs = self.pairs and tuple((key.about(subject), value.about(subject)) for key, value in self.pairs)
        return Node(f"{self.place}, {subject}", self.text, items, pairs, self.size, self.length, self.depth)

    def child(self, key: str) -> "Node | None":
        """The value under exactly this key."""
        return next((value for name, value in self.pairs or () if name.text == key), None)

    def wrong(self, problem: str) -> BadInput:
        return BadInput(f"{self.place}: {problem}")

    def fields(self, names: Iterable[str], noun: str) -> dict[str, "Node"]:
        """Return the mapping's values under their proper names. A written key outranks a merged one (`<<`)."""
        names = list(names)
        if self.pairs is None:
            raise self.wrong(f"expected 'key: value' lines, with a space after the colon. Keys: {', '.join(names)}.")
        merged: dict[str, Node] = {}
        written: dict[str, Node] = {}
        for key, value in self.pairs:
            if key.text == "<<":
                for source in value.items or (value,):
                    merged = source.fields(names, noun) | merged
                continue
            name = spelled(key.text or "", names)
            if name is None:
                raise key.wrong(f"unknown {noun} {quoted(key.text or '')}. {suggestion(key.text or '', names)}")
            if name in written:
                raise key.wrong(f"'{name}' is given twice. Keep one.")
            written[name] = value
        return merged | written


def at(node: Node, *keys: str) -> Node:
    """Return the node at a path of keys, or an empty node if a key is missing."""
    for key in keys:
        node = node.child(key) or Node(node.place)
    return node


def entries(node: Node) -> dict[str, Node]:
    return {key.text or "": value for key, value in node.pairs or ()}


def texts(node: Node) -> list[str]:
    """Return a list's strings. GitHub also accepts a single value in place of a list."""
    return [item.text for item in node.items or (node,) if item.text]


def scalars(node: Node) -> Iterator[str]:
    """Yield every string in the node, at any depth, without the keys."""
    if node.text:
        yield node.text
    for child in (*(node.items or ()), *entries(node).values()):
        yield from scalars(child)


def too_large(source: str) -> BadInput:
    return BadInput(f"{source} is larger than {MAX_BYTES // 1024} KiB. Shorten it.")


def parse(text: str, source: str) -> Node:
    if len(text) > MAX_BYTES:
        raise too_large(source)
    with suppress(*_UNREADABLE):
        return _Composer(yaml.parse(text, Loader=yaml.CSafeLoader), source).document()
    # JSON may be indented with tabs, which YAML forbids, and may spell an emoji in a way that libyaml refuses.
    with_spaces = _TABS.sub(lambda found: found[0].replace("\t", "  "), text)
    try:
        return _Composer(yaml.parse(with_spaces, Loader=yaml.SafeLoader), source).document()
    except _UNREADABLE as error:
        raise _syntax_error(error, source) from None


def _syntax_error(error: Exception, source: str) -> BadInput:
    mark = getattr(error, "problem_mark", None)
    place = f"{source}, line {mark.line + 1}" if mark else source
    problem = getattr(error, "problem", None) or getattr(error, "reason", "unreadable text")
    return BadInput(
        f"{place}: not valid YAML ({problem}). Check the indentation, and put quotes around "
        "a value that starts with * or @, or contains ': ' or brackets."
    )


class _Composer:
    """Builds nodes from parser events, so that it can refuse deep nesting and alias bombs before expanding them."""

    def __init__(self, events: Iterator[yaml.Event], source: str) -> None:
        self._events = events
        self._source = source
        self._anchors: dict[str, Node] = {}

    def document(self) -> Node:
        roots = [self._node(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        roots = [root for root in roots if not root.empty]
        if len(roots) > 1:
            raise roots[1].wrong("a second YAML document starts here. Remove the '---' line above it.")
        return roots[0] if roots else Node(self._source)

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        place = f"{self._source}, line {event.start_mark.line + 1}" if event.start_mark else self._source
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", place)
        if getattr(event, "tag", None) and not str(getattr(event, "tag", "")).startswith("tag:yaml.org"):
            raise BadInput(f"{place}: YAML reads a leading ! as a tag. Put quotes around the value.")
        node = _scalar(event, place) if isinstance(event, yaml.ScalarEvent) else self._collection(event, place, depth)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, anchor: str, place: str) -> Node:
        if anchor not in self._anchors:
            raise BadInput(f"{place}: YAML reads a leading * as an alias. Put quotes around '*{anchor}'.")
        return self._anchors[anchor]

    def _collection(self, start: yaml.NodeEvent, place: str, depth: int) -> Node:
        if depth >= MAX_DEPTH:
            raise _too_deep(place)
        children: list[Node] = []
        while isinstance(event := next(self._events), yaml.NodeEvent):
            children.append(self._node(event, depth + 1))
        size = 1 + sum(child.size for child in children)
        length = sum(child.length for child in children)
        levels = 1 + max((child.depth for child in children), default=0)
        if depth + levels > MAX_DEPTH:
            raise _too_deep(place)
        if size > MAX_NODES:
            raise BadInput(f"{place}: more than {MAX_NODES} values, counting aliases. Shorten it.")
        if length > MAX_EXPANDED:
            raise BadInput(f"{place}: more than {MAX_EXPANDED // 1024} KiB of text, counting aliases. Shorten it.")
        if isinstance(start, yaml.SequenceStartEvent):
            return Node(place, None, tuple(children), None, size, length, levels)
        return Node(place, None, None, tuple(zip(children[::2], children[1::2], strict=True)), size, length, levels)


def _too_deep(place: str) -> BadInput:
    return BadInput(f"{place}: nested more than {MAX_DEPTH} levels deep. No setting needs that.")


def _scalar(event: yaml.ScalarEvent, place: str) -> Node:
    if not event.style and event.value in _NULLS:
        return Node(place)
    # JSON spells an emoji as two escapes, which YAML leaves as two halves.
    return Node(
        place, event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), length=len(event.value)
    )
