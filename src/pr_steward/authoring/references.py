"""Finds the issues that a branch names, by the same rules as the watch."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from pr_steward.authoring.github import issue_title
from pr_steward.authoring.model import BranchCommit, IssueReference, Preview
from pr_steward.authoring.text import closing_keywords, issues_block, markdown
from pr_steward.connection import Connection
from pr_steward.domain.cards import Card
from pr_steward.domain.errors import NoAnswer, Refused
from pr_steward.domain.notes import Note
from pr_steward.pulls.cards.references import cards_of
from pr_steward.trackers import github
from pr_steward.trackers.base import traits_in

MOST_LOOKED_UP = 5

_RELATIONS = ("closes", "named", "mentions")
_IN_A_BRANCH = re.compile(r"(?i)(?:(?:^|/)(?:bug|bugfix|feat|feature|fix|hotfix)[-_/]|#)([1-9]\d{0,8})(?=$|[-_/]\D)")


def named_by(
    connection: Connection, commits: Sequence[BranchCommit], branch: str, title: str = "", body: str = ""
) -> tuple[IssueReference, ...]:
    """Return the issues, strongest reference first. A number with no keyword before it must be a real issue."""
    texts = [*((commit.subject, commit.message) for commit in commits), (title, body)]
    cards = [card for text in texts for card in _as_meant(connection, *text)]
    stated = {card.id for card in cards if card.source in ("keyword", "part", "mention")}
    cards += [card for card in _cards(connection, "", "", branch) if card.id not in stated]
    cards += [Card(f"#{number}", "branch", finishes=False) for number in _IN_A_BRANCH.findall(branch)]
    strongest: dict[str, IssueReference] = {}
    for each in sorted(map(_reference, cards), key=lambda each: _RELATIONS.index(each.relation)):
        strongest.setdefault(each.id, each)
    references = []
    for rank, each in enumerate(strongest.values()):
        if rank < MOST_LOOKED_UP and "#" in each.id:
            each = replace(each, title=_title(connection, each.id))
        if each.title or each.id in stated or "#" not in each.id:
            references.append(each)
    return tuple(references)


def _as_meant(connection: Connection, title: str, body: str) -> Iterator[Card]:
    """Yield a text's cards. One that follows a closing keyword by accident is only mentioned."""
    meant = _closed_by(connection, "\n\n".join(closing_keywords.meant_in(body)))
    for card in _cards(connection, title, body, ""):
        is_accident = card.source == "keyword" and card.id not in meant
        yield Card(card.id, "mention", finishes=False) if is_accident else card


def _closed_by(connection: Connection, body: str) -> list[str]:
    return [card.id for card in _cards(connection, "", body, "") if card.source == "keyword"]


def keeping_links(connection: Connection, old: str, new: str) -> str:
    """Return the new text, with the Issues block and the meant closing references that only the old one had."""
    meant = [card.id for card in _as_meant(connection, "", old) if card.source == "keyword"]
    kept = ["\n".join(f"Closes {found}" for found in _dropped(connection, old, new) if found in meant)]
    kept += [] if issues_block.blocks_in(new) else [block.text for block in issues_block.blocks_in(old)]
    return reduce(markdown.with_paragraph, kept, new)


def with_dropped_closings(connection: Connection, preview: Preview) -> Preview:
    """Add a warning to the preview if the new text no longer closes an issue that the old one closed."""
    notes = [note for note in preview.notes if note.id != "write.closings-dropped"]
    if dropped := _dropped(connection, preview.change.old_body, preview.change.body):
        notes.append(Note("write.closings-dropped", {"issues": dropped}))
    return replace(preview, notes=tuple(notes))


def _dropped(connection: Connection, old: str, new: str) -> list[str]:
    still = _closed_by(connection, new)
    return [found for found in _closed_by(connection, old) if found not in still]


def _cards(connection: Connection, title: str, body: str, branch: str) -> Iterator[Card]:
    for tracker in dict.fromkeys((github.TRACKER.traits, traits_in(connection))):
        yield from cards_of(title, body, branch, tracker, str(connection.client.repository), most=None)


def _reference(card: Card) -> IssueReference:
    if card.source == "keyword":
        return IssueReference(card.id, "closes")
    return IssueReference(card.id, "named" if card.finishes else "mentions")


def _title(connection: Connection, issue: str) -> str:
    try:
        return issue_title(connection.client, issue)
    except (Refused, NoAnswer):
        return ""
