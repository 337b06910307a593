"""Drafts a description from a pull request's commits, files, issues and checks."""

import re
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from pr_steward.authoring import check_results, edit_body, model_draft, references
from pr_steward.authoring.github import commits_of
from pr_steward.authoring.model import BranchCommit, BranchWork, NothingToDo, Preview, PullText, Submission, WriteResult
from pr_steward.authoring.preview_store import PreviewStore
from pr_steward.authoring.read_back import read_pull, same_body
from pr_steward.authoring.render import description
from pr_steward.authoring.text import issues_block, markdown, section
from pr_steward.authoring.text.commit_messages import parse
from pr_steward.authoring.text.summary import ChangeSummary
from pr_steward.authoring.text.undone import without_reverted
from pr_steward.connection import Connection
from pr_steward.domain.errors import NoAnswer, Refused
from pr_steward.domain.notes import Note
from pr_steward.github.commits import pull_files
from pr_steward.github.files import file_text
from pr_steward.text import file_kinds

_TELLS_OF_TESTING = re.compile(r"\b(?:test|verif|validat|qa\b)", re.IGNORECASE)


@dataclass(frozen=True)
class DescribePull:
    """The `describe` command. `body` is a text to set as it is. `replaces` drops the author's own text."""

    connection: Connection
    previews: PreviewStore
    number: int
    body: str | None = None
    replaces: bool = False
    policy_allows_ai: bool = False

    @property
    def request(self) -> dict[str, str]:
        given = {"body": self.body, "replace": "yes" if self.replaces else None}
        return {"command": "describe", "pull": str(self.number)} | {k: v for k, v in given.items() if v is not None}

    def draft(self, *, repeatable: bool) -> Preview:
        pull = read_pull(self.connection.client, self.number)
        if self.body is None:
            preview = self._drafted(pull, use_model=not repeatable)
        else:
            preview = edit_body.preview_of(self.previews, pull, self.body)
        if same_body(pull.body, preview.change.body):
            raise NothingToDo(Note("write.already"), pull, *preview.notes)
        return self.reviewed(preview)

    def reviewed(self, edited: Preview) -> Preview:
        return references.with_dropped_closings(self.connection, edited)

    def carry_out(self, change: Submission, *, dry_run: bool) -> WriteResult | None:
        return edit_body.set_body(self.previews, change, dry_run=dry_run)

    def _drafted(self, pull: PullText, *, use_model: bool) -> Preview:
        work, wording = self._work(pull), self.connection.messages.markdown
        kept = "" if self.replaces else pull.body
        authors = section.authors_text(kept)
        described = section.authors_text(pull.body)
        change_summary, notes = model_draft.summarise(
            self.connection, work, pull.title, described, use_model=use_model, vouched=self.policy_allows_ai
        )
        text = self._text(_without_repeats(change_summary, authors), work, pull, authors)
        if not text:
            raise NothingToDo(Note("describe.complete"), pull, *notes)
        body = references.keeping_links(self.connection, pull.body, section.with_section(kept, text))
        if (disclosure := wording.message("body.disclosure")) in pull.body and disclosure not in body:
            body = markdown.with_paragraph(body, disclosure)
        return edit_body.preview_of(self.previews, pull, body, *notes, by_model=change_summary.by_model)

    def _work(self, pull: PullText) -> BranchWork:
        client = self.connection.client
        if not (files := pull_files(client, pull.number)):
            raise NothingToDo(Note("describe.empty"), pull)
        with suppress(Refused, NoAnswer):
            files = file_kinds.with_attributes(files, file_text(client, ".gitattributes") or "")
        commits = without_reverted(commits_of(client, pull.number))
        named = references.named_by(self.connection, commits, pull.branch, pull.title, pull.body)
        if all(parse(commit.message).vague for commit in commits):
            commits.insert(0, BranchCommit(pull.title))
        return BranchWork(branch=pull.branch, commits=commits, files=files, references=named)

    def _text(self, change_summary: ChangeSummary, work: BranchWork, pull: PullText, authors: str) -> str:
        wording = self.connection.messages.markdown
        snapshot = check_results.snapshot_of(self.connection, pull.number)
        seen = None
        if snapshot and snapshot.pull.head == pull.head:
            seen = check_results.results_in(self.connection, snapshot)
        observed = description.observed(pull.head, None, seen)
        tested = description.testing(observed, wording) if observed or not _TELLS_OF_TESTING.search(authors) else ""
        issues = [each for each in work.references if not issues_block.mentions(authors, each.id)]
        return description.sections(change_summary, issues, tested, wording)


def _without_repeats(change_summary: ChangeSummary, authors: str) -> ChangeSummary:
    points, breaking = (
        [text for text in texts if not section.says(authors, text)]
        for texts in (change_summary.points, change_summary.breaking)
    )
    lead = "" if section.says(authors, change_summary.lead) else change_summary.lead
    if not (lead or points):
        change_summary = replace(change_summary, more=0, partly_undone=False)
    return replace(change_summary, lead=lead, points=tuple(points), breaking=tuple(breaking))
