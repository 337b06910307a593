"""Tells a closing keyword that an author meant from the same word in a sentence. GitHub acts on both."""

import re

from pr_steward.text.sanitize import CLOSING, CLOSING_KEYWORD, INVISIBLE_BREAK

# A keyword is meant if it opens a clause. A line break may only be a wrap, unless it ends the subject.
# In lower case, "closed #5" is too often an adjective to count.
_MEANT = re.compile(
    r"(?:\A(?:.*\n)??|\n\n|[.!?;:,\d]\s|[(\[]|\s[-*]\s|\n(?=(?-i:[A-Z])))\s{0,4}"
    r"(?:(?:this|it|and|also|commit|change|patch|pr)\s){0,3}"
    rf"(?P<keyword>(?!(?-i:closed)){CLOSING_KEYWORD})\b",
    re.IGNORECASE,
)


def meant_in(message: str) -> list[str]:
    """Return each closing keyword that is meant, with the rest of its line."""
    return [message[start : start + 300].partition("\n")[0] for start in _starts(message)]


def only_meant(text: str) -> str:
    """Disable the closing keywords that are not meant, as in "does not fix #4"."""
    starts = set(_starts(text))
    return CLOSING.sub(lambda found: found[0] if found.start() in starts else found[0] + INVISIBLE_BREAK, text)


def _starts(text: str) -> list[int]:
    return [found.start("keyword") for found in _MEANT.finditer(text)]
