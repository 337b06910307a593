"""Removes control characters and closing keywords from outside text."""

import re

# C0 apart from tab and line feed, C1, and whatever turns the direction of writing.
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
CLOSING_KEYWORD = r"(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)"
# The part of a closing keyword's reference that comes before the number.
CLOSING = re.compile(rf"\b{CLOSING_KEYWORD}" r"\W{1,4}(?:\S{0,140}#|gh-|https?://\S{0,200}/)(?=\d)", re.IGNORECASE)
INVISIBLE_BREAK = "\u200b"


def encodable(text: str) -> str:
    """Replace lone surrogates, which JSON and the command line can hold but UTF-8 cannot.

    They become U+FFFD, since the usual "?" would turn a statement into a question.
    """
    return text if text.isascii() else re.sub(r"[\ud800-\udfff]", "\ufffd", text)


def without_closing_keywords(text: str) -> str:
    return CLOSING.sub(rf"\g<0>{INVISIBLE_BREAK}", text)


def fence_for(text: str, shortest: int = 3) -> str:
    """Return a run of backticks that is longer than any in the text."""
    return "`" * max(shortest, 1 + max(map(len, re.findall("`+", text)), default=0))


def fenced(text: str, language: str = "text") -> str:
    fence = fence_for(text)
    return f"{fence}{language}\n{text}\n{fence}"
