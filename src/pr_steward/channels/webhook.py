"""A generic webhook, which gets each notice as JSON."""

from typing import Any

from pr_steward.channels.base import Channel
from pr_steward.channels.markup import (
    PING,
    break_after,
    quoted_url,
    without_pings,
)
from pr_steward.channels.truncate import truncated
from pr_steward.domain.notices import ChatMessage
from pr_steward.render.escape import Plain, is_linkable

MAX_CHARACTERS = 16_000


class WebhookMarkup(Plain):
    """Plain text with mentions disabled, since receivers often forward it to a chat."""

    def text(self, text: str) -> str:
        return break_after(PING, super().text(text))

    def code(self, text: str) -> str:
        return break_after(PING, super().code(text))

    def link(self, label: str, url: str) -> str:
        if not is_linkable(url):
            return label
        return quoted_url(url) if label in (url, self.text(url)) else f"{label} ({quoted_url(url)})"


def _payload(message: ChatMessage) -> dict[str, Any]:
    return {
        "event": message.event,
        "reason": message.reason,
        "repository": message.repository,
        "number": message.number,
        **({"branch": message.branch} if message.branch else {}),
        "url": message.url,
        "text": truncated(without_pings(message.text, "<\u200b"), MAX_CHARACTERS, len),
    }


CHANNEL = Channel(service="the webhook", medium=WebhookMarkup(), payload=_payload)
