"""The part of a description that `describe` wrote, between two hidden marks. The rest is the author's."""

from pr_steward.authoring.text import markdown
from pr_steward.text.words import has_phrase

START, END = "<!-- pr-steward:description -->", "<!-- pr-steward:description-end -->"


def around(body: str) -> tuple[str, str] | None:
    """Return the text before and after our section, if there is one. Marks in code or a quotation do not count."""
    lines = markdown.lines_of(body)
    blocks = (token for token in markdown.tokens_of(body) if token.type == "html_block" and token.level == 0)
    start = None
    for token in blocks:
        if token.content.strip() == START:
            start = markdown.span(token).start
        elif token.content.strip() == END and start is not None:
            last = markdown.span(token).start
            return "".join(lines[:start]), lines[last].partition(END)[2] + "".join(lines[last + 1 :])
    return None


def authors_text(body: str) -> str:
    return "".join(around(body) or (body,))


def with_section(body: str, text: str) -> str:
    marked = f"{START}\n{text}\n{END}"
    if parts := around(body):
        return marked.join(parts)
    return markdown.with_paragraph(body, marked)


def says(body: str, text: str) -> bool:
    """Whether the body has these words already, however they are wrapped or marked up."""
    return has_phrase(markdown.COMMENT.sub("", body), text)
