"""Finds the issues that a branch names, by the same rules as the watch."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from pr_steward.authoring.github import issue_title
from pr_steward.authoring.model import BranchCommit, IssueReference, Preview
from pr_steward.authoring.text import issues_block, markdown
from pr_steward.authoring.text.commit_messages import parse
from pr_steward.connection import Connection
from pr_steward.domain.cards import Card
from pr_steward.domain.errors import NoAnswer, Refused
from pr_steward.domain.notes import Note
from pr_steward.pulls.cards.references import cards_of
from pr_steward.text.sanitize import CLOSING
from pr_steward.trackers import github
from pr_steward.trackers.base import traits_in

MOST_LOOKED_UP = 5

_RELATIONS = ("closes", "named", "mentions")
_MARKED_IN_A_BRANCH = re.compile(
    r"(?i)(?:(?:^|/)(?:bug|bugfix|feat|feature|fix|hotfix)[-_/]|#)([1-9]\d{0,8})(?=$|[-_/][^\W\d])"
)
_YEAR = re.compile(r"#(?:19|20)\d\d")


def named_by(
    connection: Connection, commits: Sequence[BranchCommit], branch: str, title: str = "", body: str = ""
) -> tuple[IssueReference, ...]:
    """Return the issues, strongest reference first. A bare number or a possible year must be a real issue to count."""
    messages = [commit.message for commit in commits]
    stated = [_reference(card) for text in messages for card in _cards(connection, _telling_subject(text), text, "")]
    stated += map(_reference, _cards(connection, title, body, ""))
    only_part = {each.id for each in stated if each.relation == "mentions"}
    branched = [card.id for card in _cards(connection, "", "", branch)] + [
        f"#{n}" for n in _MARKED_IN_A_BRANCH.findall(branch)
    ]
    bare = [f"#{n}" for text in messages for n in re.findall(r"(?<![\w/&])#([1-9]\d{0,8})\b", text)]
    candidates = [*stated, *(IssueReference(found, "named") for found in branched if found not in only_part)]
    candidates += [IssueReference(found, "mentions") for found in bare]
    candidates.sort(key=lambda each: (_RELATIONS.index(each.relation), each.id not in branched))
    sure = {each.id for each in stated} | {found for found in branched if not _YEAR.fullmatch(found)}
    references: dict[str, IssueReference] = {}
    for each in candidates:
        references.setdefault(each.id, each)
    titles = {found: _title(connection, found) for found in list(references)[:MOST_LOOKED_UP] if found.startswith("#")}
    return tuple(
        IssueReference(each.id, each.relation, titles.get(each.id, ""))
        for rank, each in enumerate(references.values())
        if (each.id in sure or titles.get(each.id)) and (each.relation == "closes" or rank < MOST_LOOKED_UP)
    )


def _telling_subject(message: str) -> str:
    """Return the subject, unless it is a correction such as "Extra fixes for #7", which may name a review."""
    subject = message.partition("\n")[0]
    return "" if parse(message).minor and not CLOSING.search(subject) else subject


def _closed_by(connection: Connection, body: str) -> list[str]:
    return [card.id for card in _cards(connection, "", body, "") if card.source == "keyword"]


def keeping_links(connection: Connection, old: str, new: str) -> str:
    """Return the new text, with any closing references and Issues block that only the old one had."""
    kept = ["\n".join(f"Closes {found}" for found in _dropped(connection, old, new))]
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
    return IssueReference(card.id, "closes" if card.source == "keyword" else "named" if card.finishes else "mentions")


def _title(connection: Connection, issue: str) -> str:
    try:
        return issue_title(connection.client, issue)
    except (Refused, NoAnswer):
        return ""
