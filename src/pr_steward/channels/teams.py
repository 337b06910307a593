"""Microsoft Teams' Workflows webhooks, which take an Adaptive Card."""

import json
import re
from typing import Any

from pr_steward.channels.base import Channel
from pr_steward.channels.markup import (
    LINE_MARKER,
    break_after,
    inert,
    quoted_url,
    without_emphasis,
)
from pr_steward.channels.truncate import truncated
from pr_steward.domain.notices import ChatMessage
from pr_steward.render.escape import is_linkable, one_line
from pr_steward.text.sanitize import INVISIBLE_BREAK

MAX_BYTES = 13_000  # Stays under the 28 KB of a whole message even when that is counted in UTF-16.
_CARD_MARKUP = str.maketrans(
    {
        "[": "\N{FULLWIDTH LEFT SQUARE BRACKET}",
        "]": "\N{FULLWIDTH RIGHT SQUARE BRACKET}",
        "<": "\N{FULLWIDTH LESS-THAN SIGN}",
        ">": "\N{FULLWIDTH GREATER-THAN SIGN}",
        "\\": "\N{FULLWIDTH REVERSE SOLIDUS}",
    }
)
_CARD_ENTITY_OR_FUNCTION = re.compile(r"&(?=#?\w+;)|\{(?=\{)")


class TeamsMarkup:
    strong = "**"

    def text(self, text: str) -> str:
        plain = without_emphasis(inert(text, 600)).translate(_CARD_MARKUP)
        return LINE_MARKER.sub(INVISIBLE_BREAK, break_after(_CARD_ENTITY_OR_FUNCTION, plain))

    def code(self, text: str) -> str:
        """Quote the text, since Adaptive Cards have no code spans."""
        return f"'{self.text(one_line(text, 300))}'"

    def link(self, label: str, url: str) -> str:
        return f"[{label}]({quoted_url(url)})" if is_linkable(url) else label


def _payload(message: ChatMessage) -> dict[str, Any]:
    # A card shows a single line break as a space. It pings only those listed as entities, and none are.
    text = truncated(re.sub(r"\n+", "\n\n", message.text), MAX_BYTES, _json_length)
    card = {
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": [{"type": "TextBlock", "text": text, "wrap": True}],
    }
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "contentUrl": None, "content": card}
    return {"type": "message", "attachments": [attachment]}


def _json_length(text: str) -> int:
    return len(json.dumps(text)) - len('""')


CHANNEL = Channel(service="Teams", medium=TeamsMarkup(), payload=_payload)
