"""Lists of plain phrases, loaded from a YAML file.

A phrase is a regular expression that matches whole words of a sentence's plain spelling. `{name}` stands for one of the
file's `words`.
"""

import re
from functools import cached_property
from pathlib import Path

from pr_steward.text.data_files import load_data_file

_EDGE = r"(?:(?<![a-z0-9_])|(?![a-z0-9_]))"  # Not \b, since a phrase may end in punctuation.
_WORD_NAME = re.compile(r"{([a-z-]+)}")


class Phrases:
    def __init__(self, path: Path) -> None:
        self._path = path

    def has(self, name: str, text: str) -> bool:
        """Whether the text holds a phrase of the list `name`."""
        return any(phrase.search(text) for phrase in self._lists[name])

    def remove(self, name: str, text: str) -> str:
        """Return the text without the phrases of the list `name`."""
        for phrase in self._lists[name]:
            text = phrase.sub("", text)
        return text

    @cached_property
    def _lists(self) -> dict[str, list[re.Pattern[str]]]:
        lists = dict(load_data_file(self._path))
        words = lists.pop("words")
        return {name: [_compile(line, words) for line in lines.splitlines()] for name, lines in lists.items()}


def _compile(phrase: str, words: dict[str, str]) -> re.Pattern[str]:
    while _WORD_NAME.search(phrase):
        phrase = _WORD_NAME.sub(lambda name: f"(?:{words[name[1]].replace('| ', '|')})", phrase)
    return re.compile(f"{_EDGE}(?:{phrase}){_EDGE}")
