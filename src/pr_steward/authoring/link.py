"""Adds the Issues block."""

from dataclasses import dataclass

from pr_steward.authoring import edit_body
from pr_steward.authoring.github import issue_title
from pr_steward.authoring.model import Blocked, NothingToDo, Preview, Submission, WriteResult
from pr_steward.authoring.preview_store import PreviewStore
from pr_steward.authoring.read_back import read_pull
from pr_steward.authoring.text import issues_block
from pr_steward.domain.errors import NoAnswer, Refused
from pr_steward.domain.notes import Note


@dataclass(frozen=True)
class LinkIssue:
    """The `link` command.

    `issue` and `ticket` are as typed. `issue_id` is the issue as `owner/name#9`, or empty if it is on another host.
    """

    previews: PreviewStore
    number: int
    issue: str
    ticket: str
    issue_id: str

    @property
    def request(self) -> dict[str, str]:
        return {"command": "link", "pull": str(self.number), "issue": self.issue, "ticket": self.ticket}

    def draft(self, *, repeatable: bool) -> Preview:
        pull = read_pull(self.previews.client, self.number)
        if issues_block.holds(pull.body, self.issue, self.ticket):
            raise NothingToDo(Note("link.already", {"issue": self.issue, "ticket": self.ticket}), pull)
        try:
            body = issues_block.with_block(pull.body, self.issue, self.ticket)
        except Blocked as stop:
            stop.pull = pull
            raise
        return edit_body.preview_of(self.previews, pull, body, *(() if repeatable else self._about_the_issue()))

    def reviewed(self, edited: Preview) -> Preview:
        if not issues_block.holds(edited.change.body, self.issue, self.ticket):
            raise Blocked("other-block", f"It needs one Issues block, with just {self.issue} and {self.ticket}.")
        return edited

    def carry_out(self, change: Submission, *, dry_run: bool) -> WriteResult | None:
        """Set the previewed body, which already holds the block."""
        return edit_body.set_body(self.previews, change, dry_run=dry_run)

    def _about_the_issue(self) -> list[Note]:
        """Return a note with the issue's title, so that a mistyped number shows in the preview."""
        notes = [Note("link.bare", {"issue": self.issue})] if self.issue.isdecimal() else []
        if not self.issue_id:
            return notes
        try:
            title = issue_title(self.previews.client, self.issue_id)
        except (Refused, NoAnswer):
            return [*notes, Note("link.unseen", {"issue": self.issue})]
        return [*notes, Note("link.issue", {"issue": self.issue, "title": title})]
