"""Preview and confirmation. Nothing is written until a person agrees, at a terminal or with the preview's token."""

import logging
from collections.abc import Mapping
from typing import Protocol

from msgspec.structs import replace

from pr_steward.authoring.model import MAX_BODY, MAX_TITLE, Blocked, NothingToDo, Preview, Submission, WriteResult
from pr_steward.authoring.preview_store import PreviewStore, StoredPreview
from pr_steward.domain.errors import BadInput, StewardError
from pr_steward.domain.notes import Note

log = logging.getLogger(__name__)

AGAIN = "Nothing was written. Run the command again without --confirm for a new preview."


class Prompter(Protocol):
    """Talks to the person at the terminal."""

    def show(self, preview: Preview) -> None: ...

    def tell(self, note: Note) -> None: ...

    def choose(self, question: Note, *answers: str) -> str:
        """Ask for one of the answers. The last one must be harmless, since it is returned when input ends."""

    def ask(self, question: Note) -> str: ...

    def edit(self, text: str) -> str:
        """Open the text in an editor. Raise a `StewardError` if the editor fails."""

    def browse(self, url: str) -> None: ...


class AuthoringCommand(Protocol):
    @property
    def request(self) -> Mapping[str, str]:
        """The options that were given and that shape the change."""

    def draft(self, *, repeatable: bool) -> Preview:
        """Build the preview, writing nothing remote.

        A `repeatable` draft uses no model. Raise `Blocked` or `NothingToDo`.
        """

    def reviewed(self, edited: Preview) -> Preview:
        """Check a preview that a person has edited. Raise `Blocked` if the edit defeats the command's purpose."""

    def carry_out(self, change: Submission, *, dry_run: bool) -> WriteResult | None:
        """Make the change. Raise `Blocked` if anything has changed since the preview. A dry run then returns None."""


def run(command: AuthoringCommand, previews: PreviewStore, person: Prompter | None, token: str | None) -> WriteResult:
    dry_run = previews.client.read_only
    if token is not None:
        change = _confirmed(command, previews, token.strip().lower())
    else:
        preview = _within_limits(command.draft(repeatable=False))
        if person is None or dry_run:
            return _offer(command, preview, previews)
        change = _agreed(command, preview, person)
    checked = Preview(change=change, notes=(Note("write.dry-run"),))
    return command.carry_out(change, dry_run=dry_run) or WriteResult(
        result="preview", preview=checked, token=change.token
    )


def _offer(command: AuthoringCommand, preview: Preview, previews: PreviewStore) -> WriteResult:
    token = preview.change.token
    if previews.client.read_only:
        token = "" if preview.by_model else token
    else:
        try:
            previews.store(StoredPreview(dict(command.request), preview.change))
        except StewardError as error:
            if preview.by_model:
                raise
            log.warning("%s The token works all the same, with the same options.", error)
    return WriteResult(result="preview", preview=preview, token=token, pull=preview.pull)


def _confirmed(command: AuthoringCommand, previews: PreviewStore, token: str) -> Submission:
    """Return the change that the token stands for. Options may be left out, but any that is given must match."""
    stored = previews.find(token)
    if stored and stored.change.repository == previews.repository and command.request.items() <= stored.request.items():
        return stored.change
    preview = command.draft(repeatable=True)
    if preview.change.token == token:
        return _within_limits(preview).change
    if stored:
        raise Blocked("wrong-token", f"That token is of a preview with other options or text. {AGAIN}", preview.pull)
    cause = "No stored preview has that token, and a new one differs: it is mistyped, or something has moved since."
    raise Blocked("stale-preview", f"{cause} {AGAIN}", preview.pull)


def _agreed(command: AuthoringCommand, preview: Preview, person: Prompter) -> Submission:
    """Ask until the person confirms or rejects. An unusable edit is offered for editing again, so it is not lost."""
    person.show(preview)
    typed = _as_text(preview.change)
    while (answer := person.choose(Note("ask.confirm"), "confirm", "edit", "reject")) != "confirm":
        if answer == "reject":
            raise NothingToDo(Note("write.rejected"), preview.pull)
        try:
            typed = person.edit(typed)
            preview = command.reviewed(_within_limits(replace(preview, change=_from_text(preview.change, typed))))
        except StewardError as error:
            person.tell(Note("write.edit-unused", {"problem": str(error)}))
        person.show(preview)
    return preview.change


def _as_text(change: Submission) -> str:
    return f"{change.proposal.title}\n\n{change.body}\n" if change.proposal else change.body


def _from_text(change: Submission, text: str) -> Submission:
    if change.proposal is None:
        return replace(change, body=text)
    title, _, body = text.strip().partition("\n")
    if not title:
        raise BadInput("The first line is the title, and it is empty.")
    return replace(change, body=body.strip("\r\n"), proposal=replace(change.proposal, title=title.strip()))


def _within_limits(preview: Preview) -> Preview:
    change = preview.change
    title = change.proposal.title if change.proposal else ""
    for name, text, most in (("title", title, MAX_TITLE), ("description", change.body, MAX_BODY)):
        if len(text) > most:
            cause = f"The {name} would have {len(text):,} characters, and GitHub takes {most:,}. Shorten it."
            raise Blocked("too-long", cause, preview.pull)
    return preview
