"""Compares texts by their words, whatever their letter case, punctuation and line breaks."""

import re
import unicodedata


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold())


def has_phrase(text: str, phrase: str) -> bool:
    """Whether the phrase's words stand together in the text."""
    return f" {' '.join(words_of(phrase))} " in f" {' '.join(words_of(text))} "
