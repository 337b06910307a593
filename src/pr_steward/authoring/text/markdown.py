"""Locates parts of a Markdown text by line, so that an edit leaves the rest of it unchanged."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from pr_steward.text.markdown import parser

COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def tokens_of(text: str, *, html: bool = True, inline: bool = False) -> list[Token]:
    """Parse the text. Inline markup, which takes most of the time, is parsed only with `inline`."""
    return parser(html=html, inline=inline).parse(text.removeprefix("\ufeff"))


def lines_of(text: str) -> list[str]:
    """Split the text into lines, with their endings, as the parser counts them. `splitlines` counts differently."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def span(token: Token) -> range:
    return range(*token.map) if token.map else range(0)


def readable(text: str) -> Iterator[str]:
    """Yield the visible text outside code, and the targets of links."""
    for token in tokens_of(text, inline=True):
        if token.type == "html_block":
            yield COMMENT.sub(" ", token.content)
        for child in token.children or ():
            if child.type in ("text", "html_inline"):
                yield COMMENT.sub(" ", child.content)
            yield str(child.attrs.get("href", ""))


def appended(text: str, more: str) -> str:
    """Append text after a blank line."""
    return text.removesuffix("\n") + "\n\n" + more if text else more


def with_paragraph(text: str, more: str) -> str:
    """Add a paragraph at the end, or at the start if an unclosed fence or comment would hide it."""
    if not more:
        return text
    return appended(more, text) if ends_open(text) else appended(text, more)


def ends_open(text: str) -> bool:
    """Whether a code fence or a comment that is never closed would swallow whatever came next."""
    return tokens_of(appended(text, "# End"))[-1].type != "heading_close"


def closed(text: str) -> str:
    """Close the text's last code fence or comment, if it is left open."""
    if not ends_open(text):
        return text
    last = tokens_of(text)[-1]
    return text.removesuffix("\n") + f"\n{last.markup if last.type == 'fence' else '-->'}\n"


def code_lines(text: str) -> set[int]:
    """Return the numbers of the lines in code blocks, counted from 0."""
    blocks = (token for token in tokens_of(text, html=False) if token.type in ("fence", "code_block"))
    return {number for token in blocks for number in span(token)}
