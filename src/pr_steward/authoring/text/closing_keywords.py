"""Tells a closing keyword that an author meant from the same word in a sentence. GitHub acts on both."""

import re

from pr_steward.text.sanitize import CLOSING, CLOSING_KEYWORD, INVISIBLE_BREAK

# A line break may only be a wrap, unless it ends the subject or a heading, or a capital follows.
_CLAUSE_OPENING = (
    r"(?:\A(?:.*\n)??|\n\r?\n|\n#.*\n|\n(?=[*_#]{0,6}[ ]?(?-i:[A-Z]))"
    r"|[.!?;:,\d\]>]\s|[(\[]|\s[-*+]\s|\sand\s(?=\w+es\b))"
    r"[^\w`\"]{0,6}"  # spaces, Markdown or an emoji
    r"(?:(?:this|it|and|also|commit|change|patch|pr)\s){0,3}"
)
# "fixes #5" can only be a statement. "fix #5" may be a plan, and "fixed #5" an adjective, so these must open the
# subject or be their whole clause. In lower case, "closed #5" is too often an adjective even then.
_SUBJECT_OPENING = r"\A(?:\S{1,60}: )?(?!closed)"
_CLAUSE_END = rf"\W{{1,4}}\S{{0,200}}?\d+(?: *(?:[-.:;)\]\r\n]|\Z| by\b)|,? (?:and )?(?:#|{CLOSING_KEYWORD}))"
_MEANT = re.compile(
    rf"(?:{_SUBJECT_OPENING}|{_CLAUSE_OPENING}(?=\w+es\b|(?!(?-i:closed))\w+{_CLAUSE_END}))"
    rf"(?P<keyword>{CLOSING_KEYWORD})\b",
    re.IGNORECASE,
)


def meant_in(message: str) -> list[str]:
    """Return each closing keyword that is meant, with the rest of its line."""
    return [message[start : start + 300].partition("\n")[0].replace("*", "") for start in _starts(message)]


def only_meant(text: str) -> str:
    """Disable the closing keywords that are not meant, as in "does not fix #4"."""
    starts = set(_starts(text))
    return CLOSING.sub(lambda found: found[0] if found.start() in starts else found[0] + INVISIBLE_BREAK, text)


def _starts(text: str) -> list[int]:
    return [found.start("keyword") for found in _MEANT.finditer(text)]
