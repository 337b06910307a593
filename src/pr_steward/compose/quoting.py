"""Prose from a commit or a model, made fit to stand in a description."""

import re

from pr_steward.compose import markdown

_CODE_SPAN = re.compile(r"((?<!`)(`{1,8})(?!`).{1,2000}?(?<!`)\2(?!`))")
_OPENS_MARKUP = re.compile(r"<(?!https?://)(?=[A-Za-z!/?])|(?<=!)\[")
_SHAPES_THE_PAGE = re.compile(r"^( {0,3})(?=#{1,6}(?:\s|$)|[=-]+\s*$)")
_MENTION = re.compile(r"(?<![\w/])@(?=\w)")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(\s+)|(\n(?=\s*[-*] )|\n\n)")


def inert(text: str) -> str:
    """It keeps its code and its emphasis, but cannot ping, add a heading, or open a comment, a tag or an image."""
    text = _CONTROL.sub("", text)
    blocks = [token for token in markdown.tokens_of(text, html=False) if token.type in ("fence", "code_block")]
    code = {number for token in blocks for number in markdown.span(token)}
    lines = [line if number in code else _inert_line(line) for number, line in enumerate(text.split("\n"))]
    return markdown.closed("\n".join(lines)).rstrip("\n")


def _inert_line(line: str) -> str:
    pieces = _CODE_SPAN.split(line)
    prose = [_MENTION.sub("@\u200b", _OPENS_MARKUP.sub(r"\\\g<0>", piece)) for piece in pieces[::3]]
    joined = "".join(words + span for words, span in zip(prose, [*pieces[1::3], ""], strict=True))
    return _SHAPES_THE_PAGE.sub(r"\1\\", joined)


def sentences(text: str) -> list[str]:
    """Each with the space after it, so that joining them gives the text back."""
    pieces = [piece or "" for piece in _SENTENCE_END.split(text)]
    return ["".join(pieces[start : start + 3]) for start in range(0, len(pieces), 3)]


def shortened(text: str, limit: int) -> str:
    """Whole sentences, unless the first is itself far too long."""
    first, *rest = sentences(text)
    if len(first) > 2 * limit:
        return first[:limit].rsplit(" ", 1)[0] + "…"
    for sentence in rest:
        if len(first) + len(sentence.rstrip()) > limit:
            break
        first += sentence
    return first.rstrip()
