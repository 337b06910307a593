"""Markdown as a reader sees it once it is rendered."""

from markdown_it import MarkdownIt


def tables_in(markdown):
    """The rows under each heading, as the text of their cells. Markup of any kind shows as its token's name."""
    tables, heading, inside = {}, "", ""
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown):
        if token.type == "inline":
            parts = (c.content if c.type in ("text", "code_inline") else f"<<{c.type}>>" for c in token.children)
            text = "".join(parts).replace("\u200b", "")
            if inside == "heading_open":
                tables[heading := text] = []
            elif inside == "td_open":
                tables[heading][-1].append(text)
        elif token.type == "td_open" and inside == "tr_open":
            tables[heading].append([])
        inside = token.type
    return tables
