"""Discord's webhooks."""

import re
from typing import Any

from pr_steward.channels.base import Channel
from pr_steward.channels.markup import (
    LINE_MARKER,
    code_span,
    inert,
    quoted_url,
)
from pr_steward.channels.truncate import truncated, utf16_length
from pr_steward.domain.notices import ChatMessage
from pr_steward.render.escape import is_linkable
from pr_steward.text.sanitize import INVISIBLE_BREAK

MAX_CHARACTERS = 2_000
_SUPPRESS_EMBEDS = 1 << 2
_MARKUP = re.compile(r"[\\`*_~|\[\]<>]")


class DiscordMarkup:
    strong = "**"

    def text(self, text: str) -> str:
        return LINE_MARKER.sub(INVISIBLE_BREAK, _MARKUP.sub(r"\\\g<0>", inert(text, 600)))

    def code(self, text: str) -> str:
        return code_span(text)

    def link(self, label: str, url: str) -> str:
        if not is_linkable(url):
            return label
        # Discord does not render a link whose label is itself an address.
        return f"<{quoted_url(url)}>" if label in (url, self.text(url)) else f"[{label}]({quoted_url(url)})"


def _payload(message: ChatMessage) -> dict[str, Any]:
    content = truncated(message.text, MAX_CHARACTERS, utf16_length)
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def _with_wait(url: str) -> str:
    """Add `wait=true` to the URL. Without it, Discord does not report a message that it failed to save."""
    address, _, query = url.partition("#")[0].partition("?")
    others = [pair for pair in query.split("&") if pair and not pair.startswith("wait=")]
    return f"{address}?{'&'.join([*others, 'wait=true'])}"


CHANNEL = Channel(service="Discord", medium=DiscordMarkup(), payload=_payload, endpoint=_with_wait)
