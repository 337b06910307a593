"""Extracts the prose of a Markdown text, without code, quotations, struck text or HTML comments."""

import re
from functools import cache
from html.parser import HTMLParser
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

GAP = "\ufffc"  # Stands for what was left out, so that the words around it do not join up.

_NOT_PROSE = frozenset({"blockquote", "code", "del", "pre", "q", "s", "samp", "script", "style", "tt"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | {"details", "div", "hr", "li", "ol", "p", "summary", "td", "th", "ul"}
_ISSUE_PATH = re.compile(r"/issues?/")


class Paragraph(Struct, frozen=True):
    """A paragraph or a list item, with the heading that it stands under. `code` has one entry for each GAP."""

    text: str
    heading: str
    in_list: bool
    code: tuple[str, ...] = ()


def paragraphs_of(markdown: str) -> list[Paragraph]:
    # Going through HTML treats Markdown's quotes and code like those written as tags, as Dependabot's are.
    rendered = parser(strikethrough=True).render(markdown.replace(GAP, " "))
    reader = _ProseParser()
    reader.feed(rendered.replace("<![", "&lt;!["))  # Some Pythons raise on an unknown marked section.
    reader.end_paragraph()  # Not close(), which may turn an unclosed comment into text.
    return reader.paragraphs


@cache
def parser(*, html: bool = True, inline: bool = True, strikethrough: bool = False) -> "MarkdownIt":
    """Return a CommonMark parser. Inline markup takes most of its time."""
    from markdown_it import MarkdownIt

    chosen = MarkdownIt("commonmark", {"html": html})
    return chosen.enable(["strikethrough"] if strikethrough else []).disable([] if inline else ["inline"])


class _ProseParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[Paragraph] = []
        self._pieces: list[str] = []
        self._code: list[str] = []
        self._heading = ""
        self._target = ""
        self._open = ""
        self._skipped_depth = 0
        self._list_depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._open = tag
        if tag in _NOT_PROSE:
            self._skipped_depth += 1
            self._pieces.append(GAP)
            self._code.append("")
        elif tag == "a":
            self._target = dict(attrs).get("href") or ""
        elif tag == "br":
            self._pieces.append("\n")
        elif tag in _BLOCKS:
            self.end_paragraph()
            self._list_depth += tag == "li"

    def handle_endtag(self, tag: str) -> None:
        if tag in _NOT_PROSE:
            self._skipped_depth = max(0, self._skipped_depth - 1)
        elif tag == "a":
            self._target = ""
        elif tag in _BLOCKS:
            text = self.end_paragraph()
            if tag in _HEADINGS and not self._skipped_depth:
                self._heading = text
            self._list_depth = max(0, self._list_depth - (tag == "li"))

    def handle_data(self, data: str) -> None:
        if self._skipped_depth:
            if self._code and self._open == "code":
                self._code[-1] += data
            return
        # A link labelled #12 may lead to any repository, so it counts as its target.
        is_only_label = data.startswith("#") or (_ISSUE_PATH.search(self._target) and not re.search(r"\d", data))
        self._pieces.append(self._target if self._target and is_only_label else data)

    def end_paragraph(self) -> str:
        text = "".join(self._pieces).strip()
        self._pieces.clear()
        if text:
            self.paragraphs.append(Paragraph(text, self._heading, self._list_depth > 0, tuple(self._code)))
        self._code.clear()
        return text
