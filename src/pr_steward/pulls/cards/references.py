"""Which cards a pull request works on, and whether it finishes them."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from pr_steward.domain.cards import Card, CardNotation, TrackerTraits
from pr_steward.domain.pulls import Snapshot
from pr_steward.text.markdown import GAP, paragraphs_of
from pr_steward.text.sanitize import CLOSING_KEYWORD

MAX_CARDS = 5

_Relation = Literal["closes", "part", "mentions", "other-work", "none"]

_KEYWORD_REACH = 60
_HEDGE = (
    r"(?:not|never|cannot|\w+n['\u2019]t|no longer)(?: (?:yet|quite|\w+ly|(?:by|in) itself)){0,2}"
    r"|(?:may|might|could)(?: also)?|maybe|perhaps|possibly|probably|hopefully|potentially"
    r"|(?:attempts?|try|tries|trying|needed) to|helps?(?: to)?"
    r"|(?:later|next|future|another|separate|second|follow[- ]?up)(?: \w+)? (?:will|would|should|can|to)(?: \w+)?"
)
_PART = (
    rf"part (?:\d+ )?of|towards?|contributes to|partial fix (?:for|of)|part(?:ly|ially) {CLOSING_KEYWORD}"
    r"|(?:prep|prepar\w+|groundwork|prerequisite|first step)(?: \S+){0,4} (?:for|of)"
)
_ASIDE = r"refs?|references?|related(?: to)?|relates to|see(?: also)?"
_OTHER_WORK = (
    r"follow[- ]?up (?:to|of|for|on)|follows|depends on|blocked (?:by|on)|(?:un)?blocks?|requires|stacked on|on top of"
    r"|(?:instead|in place|in favou?r) of|supersedes|(?:introduced|caused|broken) (?:in|by)"
    # Here the keyword describes the card, and does not act on it.
    r"|(?:of|the|an?|in|on|as|by|to|for|from|with|than|like|see|now|was|already|previously|recently|supersedes|replaces"
    r"|reopens?|revives?|that|which) (?:closed|fixed|resolved)"
)
_CLOSES = re.compile(rf"(?<![\w-]){CLOSING_KEYWORD}(?: ?: ?| )$", re.I)
_MENTIONS = re.compile(
    rf"\b(?:(?P<part>{_PART})|(?P<other>{_OTHER_WORK})|{_ASIDE}|(?:{_HEDGE}) {CLOSING_KEYWORD})"
    r" ?:? ?(?:(?:issue|card|task|ticket)s? )?$",
    re.I,
)
_OPENS_A_TAG = re.compile(r"(?:[(\[|:]| [-\u2013\u2014]) ?$")
_PART_AFTER = re.compile(r" ?\((?:partly|partial(?:ly)?|in part|part \d)", re.I)
_NUMBERED_PART = re.compile(r"(?:\bpart |[(\[])(\d{1,2}) ?(?:/|of) ?(\d{1,2})\b", re.I)
_LIST_SEPARATOR = re.compile(r" ?(?:,|&|,? ?and) ?| ", re.I)
_ITEM_OPENING = re.compile(r"(?:\[[ x]\] )?", re.I)
_ISSUES_HEADING = re.compile(r"issues?:?", re.I)

_TITLE_CODE = re.compile(r"`[^`]*`")
_REVERTED_TITLE = re.compile(r'(?<=revert) ".*"', re.I)
_COPIED_TITLE = re.compile(r"\b(?:revert|backport|cherry[- ]?pick)|^\[(?:v|release[-/ ])?\d+\.[\dx]", re.I)
_ORIGINAL_PULL = re.compile(r"\((?:#|gh-)\d+\)|\b(?:reverts?|backport|cherry[- ]?pick)(?: of)?:? #\d+", re.I)

_BRANCH_WITHOUT_CARD = re.compile(
    r"(?:^|/)(?:(?:dependabot|renovate|releases?|mergify)/|(?:backport|cherry-pick|revert|renovate)[-/])", re.I
)


class _CardMention(Struct, frozen=True):
    """An id in a text.

    `opens_item` is true if it starts its paragraph, alone or in a list of ids. `is_tag` is true if it is set
    apart from the sentence, as in `Fix it (#9)`. A lower-case key may be just a word.
    """

    id: str
    cue: _Relation
    opens_item: bool
    is_tag: bool
    is_lower_case: bool


def cards_in(snapshot: Snapshot, tracker: TrackerTraits) -> tuple[Card, ...]:
    pull = snapshot.pull
    return cards_of(pull.title, snapshot.body, pull.head_branch, tracker, pull.repository)


def cards_of(
    title: str, body: str, branch: str, tracker: TrackerTraits, repository: str, most: int | None = MAX_CARDS
) -> tuple[Card, ...]:
    """Return the cards that the pull request finishes, then those that it only mentions.

    The first source that names any is used: closing keywords, the Issues block, the title, the branch name.
    """
    notation = tracker.notation
    if notation is None:
        return ()
    in_body, in_block = _body_references(body, notation, repository)
    in_title = list(_references(_own_words(title), notation, repository))
    cued = [each for each in (*in_body, *in_title) if each.cue in ("part", "mentions", "other-work")]
    mentioned = [
        Card(each.id, "part" if each.cue == "part" else "mention", finishes=False)
        for each in cued
        if each.cue != "other-work"
    ]
    branched = ids_in_branch(branch, notation, repository)
    closed = [Card(reference.id, "keyword") for reference in in_body if reference.cue == "closes"]
    implied = (
        [Card(reference.id, "block") for reference in in_block]
        or [Card(found, "title") for found in _subjects_of_the_title(in_title, branched)]
        or [Card(found, "branch") for found in branched]
    )
    if (part := _NUMBERED_PART.search(title)) and int(part[1]) < int(part[2]):
        implied, mentioned = [], [*mentioned, *(Card(card.id, "part", finishes=False) for card in implied)]
    finished = closed or [card for card in implied if all(card.id != other.id for other in cued)]
    cards: dict[str, Card] = {}
    for card in (*finished, *mentioned):
        cards.setdefault(card.id, card)
    return tuple(cards.values())[:most]


def _subjects_of_the_title(mentions: list[_CardMention], branched: list[str]) -> list[str]:
    """Return the ids that the title is for. One inside its sentence counts only if nothing else names a card."""
    plain = [each for each in mentions if each.cue in ("closes", "none")]
    stated = [each.id for each in plain if each.opens_item or each.cue == "closes"]
    tags = [each.id for each in plain if each.is_tag and (not each.is_lower_case or each.id in branched)]
    inside = list(dict.fromkeys(each.id for each in plain if not each.is_lower_case))
    return stated or tags or (inside if len(inside) == 1 and not branched else [])


def _body_references(
    body: str, notation: CardNotation, repository: str
) -> tuple[list[_CardMention], list[_CardMention]]:
    """Return all ids in the description, and those that its Issues block lists."""
    if not notation.prefilter.search(body):
        return [], []
    everywhere: list[_CardMention] = []
    in_block: list[_CardMention] = []
    for paragraph in paragraphs_of(body):
        references = list(_references(paragraph.text, notation, repository))
        everywhere += references
        if paragraph.in_list and _ISSUES_HEADING.fullmatch(paragraph.heading):
            in_block += [reference for reference in references if reference.opens_item]
    return everywhere, in_block


def _own_words(title: str) -> str:
    """Remove code from the title, and the title and number that a revert or a backport repeats."""
    title = _REVERTED_TITLE.sub(GAP, _TITLE_CODE.sub(GAP, title))
    return _ORIGINAL_PULL.sub(GAP, title) if _COPIED_TITLE.search(title) else title


def _references(text: str, notation: CardNotation, repository: str) -> Iterator[_CardMention]:
    text = re.sub(r"[^\S\n]+", " ", text)
    cue: _Relation = "none"
    opens_item, is_tag, end = False, False, 0
    for match in notation.in_text.finditer(text):
        before = text[end : match.start()]
        if end and _LIST_SEPARATOR.fullmatch(before):
            cue = "none" if cue == "closes" and not notation.takes_lists else cue
        else:
            cue = _relation(before[-_KEYWORD_REACH:])
            opens_item = not end and bool(_ITEM_OPENING.fullmatch(before.removesuffix("[")))
            is_tag = bool(_OPENS_A_TAG.search(before))
        end = match.end()
        if found := notation.card_id(match, repository):
            own_cue = "part" if _PART_AFTER.match(text, end) else cue
            yield _CardMention(found, own_cue, opens_item, is_tag, is_lower_case=match[0] != found == match[0].upper())


def _relation(before: str) -> _Relation:
    if found := _MENTIONS.search(before.replace("\n", " ")):
        if found["part"]:
            return "part"
        return "other-work" if found["other"] else "mentions"
    return "closes" if _CLOSES.search(before) else "none"


def ids_in_branch(branch: str, notation: CardNotation, repository: str) -> list[str]:
    if _BRANCH_WITHOUT_CARD.search(branch):
        return []
    return [found for match in notation.in_branch.finditer(branch) if (found := notation.card_id(match, repository))]
