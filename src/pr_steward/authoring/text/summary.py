"""Summarises a change for its reviewer, from its commits, files and issues."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from pr_steward.authoring.model import BranchWork
from pr_steward.authoring.text import closing_keywords, sanitize, undone
from pr_steward.authoring.text.commit_messages import CommitMessage, capitalised, parse
from pr_steward.domain.notes import Note
from pr_steward.domain.pulls import ChangedFile
from pr_steward.text import file_kinds

MOST_POINTERS, MOST_COMMITS = 3, 20
LARGE_CHANGE = 90
LONGEST_NOTE, LONGEST_PROSE = 1000, 20_000

_DESTROYS_DATA = re.compile(
    r"^\+.{0,200}?\b(?:drop[ _](?:table|column)|truncate table|delete from|remove_?(?:column|field)|deletemodel)\b",
    re.I | re.M,
)
_ROLLBACK = re.compile(r"^\+\W*(?:def down(?:grade)?\b|.{0,20}\bdown\b\W*$)", re.I | re.M)
_SENSITIVE = re.compile(
    r"(?<![a-z])(?:o?auth[nz]?|authenticat\w+|authori[sz]\w+|security|crypto|permissions?|passwords?)(?![a-z])"
)


class ChangeSummary(Struct, frozen=True, kw_only=True):
    """The contents of a description, as Markdown that is safe to publish.

    `lead` is the only commit's message or a model's prose, and `points` are the messages of several commits. `more`
    counts the commits that were left out, and `skipped` the generated files. `look_first` maps each file to a model's
    reason for reading it, if any. Only a model gives a `title`.
    """

    lead: str
    title: str = ""
    by_model: bool = False
    points: tuple[str, ...] = ()
    more: int = 0
    partly_undone: bool = False
    look_first: dict[ChangedFile, str] = {}
    skipped: int = 0
    breaking: tuple[str, ...] = ()
    migrations: tuple[Note, ...] = ()
    risks: tuple[Note | str, ...] = ()


def summarise_work(work: BranchWork) -> ChangeSummary:
    """Summarise the work in its authors' words. Trivial commits are listed only if there are no others."""
    messages = [message for message in map(parse, work.messages) if message.summary or message.body]
    listed = list(dict.fromkeys([message for message in messages if not message.trivial] or messages))
    shown = listed[:MOST_COMMITS]
    texts = tuple(_as_prose(message, LONGEST_PROSE // len(shown)) for message in shown)
    written = file_kinds.hand_written(work.files)
    breaking = (_quoted(capitalised(each.breaking), LONGEST_NOTE) for each in messages if each.breaking)
    return ChangeSummary(
        lead=texts[0] if len(texts) == 1 else "",
        points=texts if len(texts) > 1 else (),
        more=len(listed) - len(shown),
        partly_undone=undone.undoes_earlier_work(work.commits),
        look_first=dict.fromkeys(_worth_reading(written), "") if len(work.files) > 1 else {},
        skipped=len(work.files) - len(written),
        breaking=tuple(dict.fromkeys(breaking)),
        migrations=tuple(_migrations(work.files)),
        risks=tuple(_risks(work.files)),
    )


def _as_prose(message: CommitMessage, room: int) -> str:
    """Return a commit's subject as a sentence, and as much of its explanation as fits."""
    subject = capitalised(message.summary)
    if subject and subject[-1] not in "?!。:":
        subject += "."
    return _quoted(f"{subject}\n\n{message.body}".strip("\n"), room)


def _quoted(text: str, room: int) -> str:
    return sanitize.inert(closing_keywords.only_meant(sanitize.shortened(text, room)))


def _worth_reading(written: list[ChangedFile]) -> list[ChangedFile]:
    """Return the largest source files, or with none the largest others. A change note is never the work."""
    work = [file for file in written if not file_kinds.is_change_note(file)] or written
    source = sorted(file_kinds.of_kind(work, "source", "migration"), key=file_kinds.is_data)
    main = source or sorted(work, key=lambda file: -file.lines)
    return ([file for file in main if file.status != "removed" and file.lines] or main)[:MOST_POINTERS]


def _migrations(files: Sequence[ChangedFile]) -> Iterator[Note]:
    migrations = file_kinds.of_kind(files, "migration")
    added = [file for file in migrations if file.status == "added"]
    destructive = [file for file in added if _destroys_data(file)]
    yield from _about("migration.destructive", destructive)
    yield from _about("migration.added", [file for file in added if file not in destructive])
    yield from _about("migration.changed", [file for file in migrations if file.status != "added"])


def _destroys_data(file: ChangedFile) -> bool:
    """Whether a migration drops or deletes data. Its rollback part is ignored, since that only undoes it."""
    return not re.search(r"\bdown\.sql$", file.path) and bool(_DESTROYS_DATA.search(_ROLLBACK.split(file.patch)[0]))


def _risks(files: Sequence[ChangedFile]) -> Iterator[Note]:
    source = file_kinds.of_kind(files, "source")
    yield from _about("risk.removed", [file for file in source if file.status == "removed"])
    yield from _about("risk.sensitive", [file for file in source if _SENSITIVE.search(file.path.casefold())])
    yield from _about("risk.ci", file_kinds.of_kind(files, "ci"))
    if file_kinds.of_kind(files, "lock"):
        yield from _about("risk.dependencies", file_kinds.of_kind(files, "manifest"))
    tests = file_kinds.of_kind(files, "test")
    yield from _about("risk.tests-removed", [file for file in tests if file.status == "removed"])
    code = [file for file in source if file.status != "removed" and not file_kinds.is_data(file)]
    if not tests and sum(file.lines for file in code) >= LARGE_CHANGE:
        yield Note("risk.untested")


def _about(note_id: str, files: Sequence[ChangedFile]) -> Iterator[Note]:
    if files:
        yield Note(note_id, {"paths": [file.path for file in files]})
