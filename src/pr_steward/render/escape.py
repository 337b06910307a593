"""Escapes text from a pull request, a log or a model for the place where it is written."""

import re
from collections.abc import Hashable
from typing import Protocol
from urllib.parse import quote

from pr_steward.text.sanitize import CONTROL, INVISIBLE_BREAK, fence_for, without_closing_keywords

_UNPRINTABLE = re.compile(rf"\x1b\[[0-9;?]*[ -/]*[@-~]|{CONTROL.pattern}|[\n\ud800-\udfff]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&$]")
# At the start of a line: a heading, a list, a rule, or a command to a bot such as Prow.
_OPENS_A_LINE = re.compile(r"^(?=(?:#{1,6}|[-+]|/[\w-]+)(?: |$)|[-=][-= ]*$)|^\d{1,9}(?=[.)](?: |$))")
_REFERENCE = re.compile(r"@(?=\w)|#(?=\d)|\bGH(?=-\d)|:(?=//)|\bwww(?=\.)", re.IGNORECASE)
# Bots do not parse Markdown to find their mention or their mark, so a code span alone would not stop them.
_SEEN_IN_CODE = re.compile(r"(?<!\w)@(?=\w)|<(?=!--)")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text.expandtabs(4))


def one_line(text: str, limit: int = 400) -> str:
    flat = printable(" ".join(text[: limit * 4].split())).strip()
    return flat if len(flat) <= limit else flat[: limit - 1] + "…"


def inert_for_runner(text: str) -> str:
    """Break workflow commands. The runner obeys `::name` after leading space, and `##[name]` anywhere in a line."""
    return re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1: ", text.replace("##[", "## ["))


class Medium(Hashable, Protocol):
    """Escapes values for one kind of output. `strong` is what it puts around bold text."""

    strong: str

    def text(self, text: str) -> str: ...

    def code(self, text: str) -> str: ...

    def link(self, label: str, url: str) -> str:
        """Format a link. The label is already escaped."""


class Markdown:
    """GitHub's Markdown. Escaped text cannot mention anyone, cross-reference, link, or open any markup."""

    strong = "**"

    def text(self, text: str) -> str:
        escaped = _MARKDOWN.sub(r"\\\g<0>", one_line(text, 600))
        return _OPENS_A_LINE.sub(r"\g<0>\\", _REFERENCE.sub(rf"\g<0>{INVISIBLE_BREAK}", escaped))

    def code(self, text: str) -> str:
        # A description may become a squashed commit's message, where a code span means nothing.
        text = without_closing_keywords(_SEEN_IN_CODE.sub(rf"\g<0>{INVISIBLE_BREAK}", one_line(text, 300))) or " "
        fence = fence_for(text, shortest=1)
        return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"

    def link(self, label: str, url: str) -> str:
        if not is_linkable(url):
            return label
        return f"[{label}]({quote(url, safe=':/?#@!$&*+,;=%', errors='replace')})"


class Plain:
    strong = ""

    def text(self, text: str) -> str:
        return one_line(text, 600)

    def code(self, text: str) -> str:
        return f"'{one_line(text, 300)}'"

    def link(self, label: str, url: str) -> str:
        return label


class Backticks(Plain):
    """Plain text with code in backticks, for advice about YAML and commands that have quotes of their own."""

    def code(self, text: str) -> str:
        return f"`{one_line(text, 300)}`"


def is_linkable(url: str) -> bool:
    return url.startswith(("https://", "http://")) and len(url) <= 500
