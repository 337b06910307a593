"""The Issues block of a description: one issue and one ticket under a heading."""

import re
from collections.abc import Iterator
from itertools import takewhile

from markdown_it.token import Token
from msgspec import Struct

from pr_steward.authoring.model import Blocked
from pr_steward.authoring.text import markdown

HEADING = "#### Issues"
_LISTS = ("bullet_list_open", "ordered_list_open")


class IssuesBlock(Struct, frozen=True):
    """One block. `entries` are its list items and any text before them; `text` is its Markdown source."""

    entries: tuple[str, ...]
    text: str


def blocks_in(body: str) -> list[IssuesBlock]:
    tokens = markdown.tokens_of(body)
    lines = markdown.lines_of(body)
    blocks = []
    for index, token in enumerate(tokens):
        if _opens_a_block(token, tokens[index + 1 : index + 2]):
            inside = list(takewhile(_is_inside_a_block, tokens[index + 3 :]))
            last = max(markdown.span(each).stop for each in (token, *inside) if each is token or each.type in _LISTS)
            text = "".join(lines[markdown.span(token).start : last]).rstrip()
            blocks.append(IssuesBlock(tuple(_entries(inside)), text))
    return blocks


def holds(body: str, issue: str, ticket: str) -> bool:
    """Whether there is one block, with exactly this pair."""
    return [sorted(block.entries) for block in blocks_in(body)] == [sorted((issue, ticket))]


def with_block(body: str, issue: str, ticket: str) -> str:
    """Append the block. Raise `Blocked` if the body already has one or names either id, or would hide the block."""
    blocks, by_hand = blocks_in(body), "Edit the description by hand"
    if len(blocks) > 1:
        raise Blocked("two-blocks", f"The description has {len(blocks)} Issues blocks. {by_hand} so that one is left.")
    if blocks:
        held = ", ".join(blocks[0].entries) or "nothing"
        raise Blocked("other-block", f"The Issues block holds {held}, not just {issue} and {ticket}. {by_hand}.")
    if found := [reference for reference in (issue, ticket) if mentions(body, reference)]:
        cause = f"The description already names {' and '.join(found)} outside an Issues block."
        raise Blocked("outside-block", f"{cause} {by_hand}: add the block there, or remove the mention.")
    if markdown.ends_open(body):
        cause = "The description ends inside a code fence or a comment, which would hide the block."
        raise Blocked("unclosed-markup", f"{cause} {by_hand} to close it.")
    return markdown.appended(body, f"{HEADING}\n\n- {issue}\n- {ticket}")


def mentions(body: str, reference: str) -> bool:
    """Whether the body names the reference outside code and comments. `#12` matches neither `#123` nor `o/r#12`."""
    wanted = re.escape(f"#{reference}" if reference.isdecimal() else reference)
    pattern = re.compile(rf"(?<![a-z0-9_&]){wanted}(?![a-z0-9])", re.IGNORECASE)
    return reference.casefold() in body.casefold() and any(map(pattern.search, markdown.readable(body)))


def _opens_a_block(token: Token, following: list[Token]) -> bool:
    is_heading = (token.type, token.tag, token.level) == ("heading_open", "h4", 0)
    return is_heading and following[0].content.rstrip(": ").casefold() == "issues"


def _is_inside_a_block(token: Token) -> bool:
    return token.level > 0 or token.type not in ("heading_open", "hr")


def _entries(tokens: list[Token]) -> Iterator[str]:
    """Yield the block's entries. Text after the list, such as a bot's footer, is not part of it."""
    after_list = in_list = False
    for token in tokens:
        if token.level == 0:
            in_list = token.type in _LISTS
            after_list |= in_list
        if (text := markdown.COMMENT.sub("", token.content).strip()) and (in_list or not after_list):
            yield text
