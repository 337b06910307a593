"""Draws docs/status-comment.svg from a status comment of the demo."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pr_steward.demo.play import our_comments
from pr_steward.demo.script import load

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "status-comment.svg"
CHOSEN = "3 tests failed"
WIDTH, MARGIN, HEADER, LINE, GAP, INDENT = 760, 18, 38, 21, 9, 22
# An SVG does not wrap text, and the reader's font is unknown, so lines are broken by a generous guess.
PIXELS_A_CHARACTER = 7.3
BYLINE = '<tspan class="strong">github-actions</tspan><tspan class="quiet" dx="5">commented</tspan>'
STYLE = """
svg { font: 14px -apple-system, "Segoe UI", "Noto Sans", Helvetica, Arial, sans-serif; fill: #1f2328 }
.box { fill: #fff; stroke: #d1d9e0 } .head { fill: #f6f8fa; stroke: #d1d9e0 } .bar { fill: #d1d9e0 }
.strong { font-weight: 600 } .link { fill: #0969da } .quiet, .sub { fill: #59636e } .sub { font-size: 12px }
.code { font-family: ui-monospace, Menlo, Consolas, monospace; font-size: 92% }
"""


class Word(NamedTuple):
    text: str
    styles: str


def comment_from_the_demo() -> str:
    endings = (story[-1].rounds[-1][-1] for story in load().first_stories)
    for _, body in (comment for saved in endings for comment in our_comments(saved)):
        if CHOSEN in body:
            return body
    raise SystemExit(f"No status comment of the demo mentions {CHOSEN}. Choose another.")


def picture(markdown: str) -> str:
    shapes, y, depth, quoted, bullet = [], HEADER + GAP, 0, False, False
    for token in MarkdownIt().parse(markdown):
        depth += token.nesting * token.type.startswith(("bullet_list", "blockquote"))
        quoted = token.nesting > 0 if token.type.startswith("blockquote") else quoted
        bullet |= token.type == "list_item_open"
        if token.type == "inline":
            x = MARGIN + depth * INDENT
            lines = list(_lines(_words(token), (WIDTH - MARGIN - x) / PIXELS_A_CHARACTER))
            shapes += [f'<text x="{x - 14}" y="{y + LINE}">•</text>'] * bullet
            shapes += [f'<rect class="bar" x="{x - 14}" y="{y + 6}" width="3" height="{LINE * len(lines)}"/>'] * quoted
            shapes += [_text(line, x, y + LINE * number, quoted) for number, line in enumerate(lines, 1)]
            y, bullet = y + LINE * len(lines) + GAP, False
    return _framed(shapes, y + GAP)


def _words(inline: Token) -> Iterator[Word]:
    styles: set[str] = set()
    for token in inline.children or ():
        if token.type in ("text", "code_inline", "softbreak"):
            classes = " ".join(sorted(styles | ({"code"} if token.type == "code_inline" else set())))
            yield from (
                Word(word, classes)
                for word in re.findall(r"\s*\S+|\s+", token.content or " " * (token.type == "softbreak"))
            )
        else:
            styles ^= {token.content.strip("</>") or token.type.partition("_")[0]}


def _lines(words: Iterator[Word], room: float) -> Iterator[list[Word]]:
    line: list[Word] = []
    for word in words:
        if word.text.startswith(" ") and sum(len(each.text) for each in (*line, word)) > room:
            yield line
            line, word = [], word._replace(text=word.text.lstrip())
        line.append(word)
    yield line


def _text(line: list[Word], x: int, y: int, quoted: bool) -> str:
    runs = ((styles, "".join(word.text for word in words)) for styles, words in groupby(line, lambda word: word.styles))
    spans = "".join(f'<tspan class="{styles}">{escape(text)}</tspan>' for styles, text in runs)
    return f'<text class="{"quiet" * quoted}" x="{x}" y="{y}" xml:space="preserve">{spans}</text>'.replace(
        ' class=""', ""
    )


def _framed(shapes: list[str], height: int) -> str:
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">',
        f"<style>{STYLE}</style>",
        f'<rect class="box" x=".5" y=".5" width="{WIDTH - 1}" height="{height - 1}" rx="6"/>',
        f'<path class="head" d="M.5 {HEADER}V6.5q0-6 6-6H{WIDTH - 6.5}q6 0 6 6V{HEADER}z"/>',
        f'<text x="{MARGIN}" y="24">{BYLINE}</text>',
        *shapes,
        "</svg>\n",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    PICTURE.write_bytes(picture(comment_from_the_demo()).encode())
