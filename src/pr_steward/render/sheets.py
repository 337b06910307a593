"""Headings, lines and tables, as Markdown or drawn in a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from msgspec import Struct

from pr_steward.render.escape import Markdown

WARNING = "⚠"

_UNDERSCORE_IN_A_WORD = re.compile(r"(?<=[^\W_])\\_(?=[^\W_])")
_HARMLESS = re.compile(r"(?:[A-Za-z0-9 ,/-]|(?<=[A-Za-z0-9])_(?=[A-Za-z0-9])){0,200}")
_BARE_PIPE = re.compile(r"(?<!\\)\|")
_NARROWEST_PROSE = 24


class SourceMarkdown(Markdown):
    """For Markdown that is read unrendered too. An underscore inside a word opens nothing, so it stays as it is."""

    def text(self, text: str) -> str:
        if _HARMLESS.fullmatch(text) and "GH-" not in text.upper():
            return text
        return _UNDERSCORE_IN_A_WORD.sub("_", super().text(text))


class Heading(Struct, frozen=True):
    text: str
    level: int = 3


class Table(Struct, frozen=True):
    """All text is escaped already."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Heading | Table | str


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def _markdown(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {block.text}"
    if isinstance(block, Table):
        return "\n".join(map(_row, (block.columns, ["---"] * len(block.columns), *block.rows)))
    return block


def _row(cells: Sequence[str]) -> str:
    """In a table, a pipe ends the cell even inside a code span."""
    return "| " + " | ".join(_BARE_PIPE.sub(r"\\|", cell) if "|" in cell else cell for cell in cells) + " |"


def draw(blocks: Iterable[Block], terminal: TextIO) -> None:
    """The text must be plain. It is never read as rich's markup."""
    from rich import box
    from rich import table as rich_table
    from rich.console import Console
    from rich.text import Text

    def styled(text: str) -> Text:
        return Text(text, "yellow" if text.startswith(WARNING) else "")

    console = Console(file=terminal, highlight=False)
    for block in blocks:
        if isinstance(block, Heading):
            console.print(Text(block.text, "bold underline" if block.level < 3 else "bold cyan"))
        elif isinstance(block, str):
            console.print(styled(block), end="\n\n")
        else:
            table, widths = _fitted(block, console.width)
            drawn = rich_table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
            for column, width in zip(table.columns, widths, strict=True):
                drawn.add_column(Text(column), overflow="fold", no_wrap=width < _NARROWEST_PROSE)
            for row in table.rows:
                drawn.add_row(*map(styled, row))
            console.print(drawn, "")
        if isinstance(block, Heading) and block.level < 3:
            console.print()


def _fitted(table: Table, room: int) -> tuple[Table, list[int]]:
    """Short cells are never wrapped. A table that is too wide for that is turned, with one line for each cell."""
    if sum(min(width, _NARROWEST_PROSE) + 2 for width in _widths(table)) - 2 > room and len(table.columns) > 2:
        table = Table([table.columns[0], ""], list(_turned(table)))
    return table, _widths(table)


def _turned(table: Table) -> Iterator[list[str]]:
    for first, *rest in table.rows:
        yield [first, "\n".join(f"{column}: {cell}" for column, cell in zip(table.columns[1:], rest, strict=True))]


def _widths(table: Table) -> list[int]:
    return [max(map(len, column)) for column in zip(table.columns, *table.rows, strict=True)]
