"""The user's own rules, as written in the settings."""

import re
from datetime import timedelta

from msgspec import Struct

from pr_steward.domain.effects import digest
from pr_steward.domain.pulls import MARKER
from pr_steward.settings import values
from pr_steward.settings.bare_bodies import quote_bare_bodies
from pr_steward.settings.patterns import Pattern
from pr_steward.settings.suggest import squashed
from pr_steward.settings.yaml_nodes import Node, parse

TRIGGERS = ("failed", "missing", "stale-pending", "conflict", "behind")
MAX_RULES = 100
MAX_BODY = 2000

_KEYS = ("on", "match", "summary", "act", "body", "after", "max-per-head", "labels", "authors", "base")
_CALL = re.compile(r"comment\s*\((.*)\)", re.DOTALL | re.IGNORECASE)
_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")
_STALE_AFTER = timedelta(hours=1)
_POINTLESS = {"missing": ("summary",), "conflict": ("match", "summary"), "behind": ("match", "summary")}


class Rule(Struct, frozen=True, kw_only=True):
    """One rule for one trigger. `body` is empty for a rerun, and an empty filter matches everything."""

    position: int
    trigger: str
    body: str
    after: timedelta
    max_per_head: int
    match: tuple[Pattern, ...]
    summary: tuple[Pattern, ...]
    labels: tuple[Pattern, ...]
    authors: tuple[Pattern, ...]
    base: tuple[Pattern, ...]

    @property
    def fingerprint(self) -> str:
        """A hash of the rule that does not depend on its position."""
        filters = (self.match, self.summary, self.labels, self.authors, self.base)
        return digest(self.trigger, self.body, [[pattern.text for pattern in each] for each in filters])[:6]


def read(node: Node) -> tuple[Rule, ...]:
    listed = _listed(node)
    if len(listed) > MAX_RULES:
        raise node.wrong(f"more than {MAX_RULES} rules. Use patterns to join some.")
    return tuple(rule for position, item in enumerate(listed, 1) for rule in _rules(item, position))


def _listed(node: Node, keys_left: int = 2) -> list[Node]:
    """Return the rules' nodes, from a list or a single rule, perhaps under a `rules` key or inside a string."""
    if node.text is not None:
        if squashed(node.text) in ("", "none", "off"):
            return []
        node = parse(quote_bare_bodies(node.text), node.place)
    if keys_left and node.pairs and len(node.pairs) == 1 and squashed(node.pairs[0][0].text or "") == "rules":
        return _listed(node.pairs[0][1], keys_left - 1)
    return [item for item in (node.items if node.items is not None else (node,)) if not item.empty]


def _rules(node: Node, position: int) -> list[Rule]:
    """Parse one written rule into a `Rule` for each trigger that it names."""
    node = node.about(f"rule {position}")
    written = node.fields(_KEYS, "key")
    for key in ("match", "summary"):
        if (value := written.get(key)) and (value.empty or value.items == ()):
            raise value.wrong(f"'{key}' is empty. Put quotes around a value that starts with #, or remove the key.")
    given = {key: value for key, value in written.items() if not value.empty}
    if "on" not in given or not values.items(given["on"]):
        raise node.wrong(f"'on' is missing. Add one of: {', '.join(TRIGGERS)}.")
    body = _body(node, given)
    triggers = dict.fromkeys(values.Choice(TRIGGERS)(item) for item in values.items(given["on"]))
    for trigger in triggers:
        _refuse_what_cannot_work(trigger, body, given)
    return [
        Rule(
            position=position,
            trigger=trigger,
            body=body,
            after=_after(given.get("after"), trigger),
            max_per_head=values.Count(0)(given["max-per-head"]) if "max-per-head" in given else 1,
            match=values.patterns(given["match"]) if "match" in given else (),
            summary=values.phrases(given["summary"]) if "summary" in given else (),
            labels=values.patterns(given["labels"]) if "labels" in given else (),
            authors=values.login_patterns(given["authors"]) if "authors" in given else (),
            base=values.patterns(given["base"]) if "base" in given else (),
        )
        for trigger in triggers
    ]


def _body(rule: Node, given: dict[str, Node]) -> str:
    if "act" not in given:
        raise rule.wrong("'act' is missing. Add 'act: rerun' or 'act: comment(TEXT)'.")
    act, written = given["act"], given.get("body")
    if call := _CALL.fullmatch(values.text(act)):
        if written:
            raise written.wrong("the text is given twice. Keep 'comment(TEXT)' or 'body'.")
        quoted = _QUOTED.fullmatch(call[1].strip())
        return _checked((quoted[1] or quoted[2] or "") if quoted else call[1].strip(), act)
    if values.text(act).count("(") > values.text(act).count(")"):
        raise act.wrong("the closing bracket is missing. If the text has a comma or a #, put quotes around the value.")
    if values.Choice(("rerun", "comment"))(act) == "rerun":
        if written:
            raise written.wrong("a rerun posts no 'body'. Remove it, or use 'act: comment'.")
        return ""
    return _checked(values.exact_text(written), written) if written else _checked("", act)


def _checked(body: str, node: Node) -> str:
    if not body.strip():
        raise node.wrong("the comment has no text. Write 'act: comment(TEXT)', or add 'body'.")
    if len(body) > MAX_BODY:
        raise node.wrong(f"the comment is longer than {MAX_BODY} characters. Shorten it.")
    if body.lstrip().startswith(MARKER):
        raise node.wrong("the comment starts with the status comment's marker. Remove that.")
    return body


def _refuse_what_cannot_work(trigger: str, body: str, given: dict[str, Node]) -> None:
    if not body and trigger in _POINTLESS:
        raise given["act"].wrong(f"'rerun' cannot work with 'on: {trigger}', where no run exists. Use 'comment(TEXT)'.")
    for key in _POINTLESS.get(trigger, ()):
        if key in given and (key != "match" or given[key].text != "*"):
            raise given[key].wrong(f"'{key}' has nothing to look at with 'on: {trigger}'. Remove it.")


def _after(node: Node | None, trigger: str) -> timedelta:
    if node is None:
        return _STALE_AFTER if trigger == "stale-pending" else timedelta()
    after = values.duration(node)
    if after is None:
        raise node.wrong("'after' cannot be off. Give a duration such as 5m, or remove it.")
    return after
