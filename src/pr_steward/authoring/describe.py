"""Drafts a description from a pull request's commits, files, issues and checks."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from pr_steward.authoring import check_results, edit_body, references
from pr_steward.authoring.commit_diffs import surviving
from pr_steward.authoring.github import commits_of, text_file
from pr_steward.authoring.model import BranchWork, NothingToDo, Preview, PullText, Submission, WriteResult
from pr_steward.authoring.preview_store import PreviewStore
from pr_steward.authoring.read_back import read_pull, same_body
from pr_steward.authoring.render import description
from pr_steward.authoring.text import issues_block, llm_summary, markdown, sanitize, section, template, titles
from pr_steward.authoring.text.commit_messages import parse
from pr_steward.authoring.text.summary import ChangeSummary, summarise_work, tells_of_testing
from pr_steward.connection import Connection
from pr_steward.domain.errors import NoAnswer, Refused, StewardError
from pr_steward.domain.notes import Note
from pr_steward.github.commits import pull_files
from pr_steward.system.llm import Model
from pr_steward.text import file_kinds
from pr_steward.text.redact import redact


@dataclass(frozen=True)
class DescribePull:
    """The `describe` command. `body` is a text to set as it is. `replaces` drops the author's own text."""

    connection: Connection
    previews: PreviewStore
    number: int
    body: str | None = None
    replaces: bool = False

    @property
    def request(self) -> dict[str, str]:
        given = {"body": self.body, "replace": "yes" if self.replaces else None}
        return {"command": "describe", "pull": str(self.number)} | {k: v for k, v in given.items() if v is not None}

    def draft(self, *, repeatable: bool) -> Preview:
        model = None if repeatable else self.connection.model()
        pull = read_pull(self.connection.client, self.number)
        if self.body is None:
            preview = self._drafted(pull, model)
        else:
            preview = edit_body.preview_of(self.previews, pull, self.body)
        if same_body(pull.body, preview.change.body):
            raise NothingToDo(Note("write.already"), pull)
        return self.reviewed(preview)

    def reviewed(self, edited: Preview) -> Preview:
        return references.with_dropped_closings(self.connection, edited)

    def carry_out(self, change: Submission, *, dry_run: bool) -> WriteResult | None:
        return edit_body.set_body(self.previews, change, dry_run=dry_run)

    def _drafted(self, pull: PullText, model: Model | None) -> Preview:
        work, wording = self._work(pull), self.connection.messages.markdown
        kept = "" if self.replaces else pull.body
        authors = section.authors_text(kept)
        title = parse(pull.title)
        change_summary = summarise_work(work, title.summary if title.telling else titles.summary_of(work))
        change_summary, notes, by_model = _without_repeats(change_summary, authors), [], False
        if model:
            try:
                change_summary, by_model = self._by_model(model, change_summary, work, pull), True
            except StewardError as error:
                notes.append(Note("describe.no-model", {"problem": str(error)}))
        text = self._text(change_summary, work, pull, authors)
        if not text:
            raise NothingToDo(Note("describe.complete"), pull)
        text += f"\n\n{wording.message('body.by-model')}" if by_model else ""
        body = references.keeping_links(self.connection, pull.body, section.with_section(kept, text))
        if (disclosure := wording.message("body.disclosure")) in pull.body and disclosure not in body:
            body = markdown.with_paragraph(body, disclosure)
        return edit_body.preview_of(self.previews, pull, body, *notes, by_model=by_model)

    def _work(self, pull: PullText) -> BranchWork:
        client = self.connection.client
        if not (files := pull_files(client, pull.number)):
            raise NothingToDo(Note("describe.empty"), pull)
        with suppress(Refused, NoAnswer):
            files = file_kinds.with_attributes(files, text_file(client, ".gitattributes"))
        commits = surviving(commits_of(client, pull.number))
        named = references.named_by(self.connection, commits, pull.branch, pull.title, pull.body)
        return BranchWork(branch=pull.branch, commits=commits, files=files, references=named)

    def _by_model(self, model: Model, change_summary: ChangeSummary, work: BranchWork, pull: PullText) -> ChangeSummary:
        hide = partial(redact, secrets=self.connection.client.secrets)
        evidence = llm_summary.evidence_for(work, pull.title, section.authors_text(pull.body), hide)
        prose = model.ask(*llm_summary.question(work, evidence, self.connection.settings.language), llm_summary.Prose)
        if written := llm_summary.with_prose(change_summary, prose, work, evidence):
            return written
        raise StewardError("Nothing in the model's summary had evidence.")

    def _text(self, change_summary: ChangeSummary, work: BranchWork, pull: PullText, authors: str) -> str:
        wording = self.connection.messages.markdown
        snapshot = check_results.snapshot_of(self.connection, pull.number)
        seen = (
            check_results.results_in(self.connection, snapshot)
            if snapshot and snapshot.pull.head == pull.head
            else None
        )
        observed = description.observed(pull.head, None, seen)
        is_told = template.has_part(authors, "testing") or any(map(tells_of_testing, sanitize.sentences(authors)))
        tested = description.testing(observed, wording) if observed or not is_told else ""
        issues = [each for each in work.references if not issues_block.mentions(authors, each.id)]
        return description.sections(change_summary, issues, tested, wording)


def _without_repeats(change_summary: ChangeSummary, authors: str) -> ChangeSummary:
    points, breaking = (
        [text for text in texts if not section.says(authors, text)]
        for texts in (change_summary.points, change_summary.breaking)
    )
    lead = "" if section.says(authors, change_summary.lead) else change_summary.lead
    more = change_summary.more if points else 0
    return replace(change_summary, lead=lead, points=tuple(points), breaking=tuple(breaking), more=more)
