"""Slack's incoming webhooks."""

import html
from typing import Any

from pr_steward.channels.base import Channel
from pr_steward.channels.markup import (
    code_span,
    inert,
    quoted_url,
    without_emphasis,
    without_pings,
)
from pr_steward.channels.truncate import truncated, utf16_length
from pr_steward.domain.notices import ChatMessage
from pr_steward.render.escape import is_linkable

MAX_CHARACTERS = 4_000


class SlackMarkup:
    strong = "*"

    def text(self, text: str) -> str:
        return html.escape(without_emphasis(inert(text, 600)), quote=False)

    def code(self, text: str) -> str:
        return html.escape(code_span(text), quote=False)

    def link(self, label: str, url: str) -> str:
        if not is_linkable(url):
            return label
        target = html.escape(quoted_url(url), quote=False)
        return f"<{target}>" if label in (url, self.text(url)) else f"<{target}|{label}>"


def _payload(message: ChatMessage) -> dict[str, Any]:
    text = truncated(without_pings(message.text, "&lt;"), MAX_CHARACTERS, utf16_length)
    return {"text": text, "link_names": False, "unfurl_links": False, "unfurl_media": False}


CHANNEL = Channel(service="Slack", medium=SlackMarkup(), payload=_payload)
