"""Text cut into sentences, each also in a plain spelling that phrases can be written against."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from pr_steward.text.markdown import GAP, Paragraph, paragraphs_of

MAX_SENTENCE = 700
MAX_COMMENT = 65_536  # GitHub's own limit

_END = re.compile(
    r"(?<=[.!?…])(?<!\b[ei]\.[ge]\.)(?<!\bvs\.)(?<!\betc\.)(?<!\.\.\.)\s+|(?<=[.!?][\"')*\u201d])\s+|(?<=[.!?]\*\*)\s+"
    r"|(?<=[\u3002\uff01\uff1f])|\n(?=[A-Z/@])"
)
_PUNCTUATION = str.maketrans(
    {"\u2019": "'", "\u2018": "'", "\u201c": '"', "\u201d": '"', "\u2014": " - ", "\u2013": " - "}
)
_RESPELLINGS = tuple(
    (re.compile(written), plain)
    for written, plain in (
        (r"https?://\S+", "_link_"),
        (r"(?<![\w/])@[\w-]+", "_name_"),
        (r"(?<=\w)-(?=\w)|\*+", " "),
        (r"\bwon'?t ?(?=fix)|\bwon'?t\b|\bshan't\b", "will not "),
        (r"\bcan'?t\b|\bcannot\b", "can not"),
        (r"\b(do|does|did|is|are|was|were|has|have|had|would|could|should|must|need)n'?t\b", r"\1 not"),
        (r"\bi'?m\b", "i am"),
        (r"\blet'?s\b", "let us"),
        (r"\bgonna\b", "going to"),
        (r"\b(it|that|there|what|here|this|who|he|she)'s\b|\b(that|there|what)s\b", r"\1\2 is"),
        (r"'re\b", " are"),
        (r"'ll\b", " will"),
        (r"'ve\b|(?<=\bi)ve\b", " have"),
        (r"'d\b", " would"),
        (r"\b(?:pull|merge) requests?\b|\b[pm]r'?s\b", "pr"),
        (r"\bbehaviour", "behavior"),
    )
)
# Words that only add colour, and would otherwise have to be allowed for in every phrase.
_PADDING = re.compile(
    r"\b(?:really|actually|honestly|frankly|personally|quite|definitely|certainly|absolutely|totally|basically|currently"
    r"|probably|unfortunately|sadly|generally|genuinely|truly|plainly|simply|also|very|pretty|super|tbh|imh?o|in fact) "
)


class Sentence(Struct, frozen=True):
    written: str
    plain: str


@lru_cache(maxsize=512)
def spoken(markdown: str) -> tuple[Sentence, ...]:
    """Split a comment's own prose into sentences. Inline code is kept for quoting, but is not matched."""
    paragraphs = paragraphs_of(markdown[:MAX_COMMENT])
    return tuple(sentence for paragraph in paragraphs for sentence in _sentences_of(paragraph))


def split(text: str) -> Iterator[str]:
    for sentence in _END.split(text):
        flat = " ".join(sentence.split())
        yield from (flat[start : start + MAX_SENTENCE] for start in range(0, len(flat), MAX_SENTENCE))


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Return the text in lower case, with no accents, contractions, hyphens or padding."""
    text = text.casefold().replace(GAP, " _code_ ")
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_PUNCTUATION))
        text = "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))
    for written, respelling in _RESPELLINGS:
        text = written.sub(respelling, text)
    return re.sub(r" (?=[,.;:!?])", "", " ".join(_PADDING.sub("", text).split()))


def _sentences_of(paragraph: Paragraph) -> Iterator[Sentence]:
    code = iter(paragraph.code)
    if paragraph.text.startswith("[ ]"):  # a box of an issue form that was not ticked
        return
    for text in split(paragraph.text):
        written = re.sub(GAP, lambda _: f"`{span}`" if (span := next(code, "")) else "…", text)
        if text.strip(f"{GAP} "):
            yield Sentence(written, plain(text))
