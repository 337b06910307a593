"""Drafts a description from a pull request's commits, files, issues and checks."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from pr_steward.compose import issues_block, markdown, modelled, paths, quoting, section, template, titles
from pr_steward.compose.account import Account, account_of, tells_of_testing
from pr_steward.compose.messages import parse, standing
from pr_steward.domain.changes import Change, Note, NothingToDo, Outcome, Preview, Written
from pr_steward.domain.errors import NoAnswer, Refused, StewardError
from pr_steward.domain.work import Work
from pr_steward.engine.steward import Steward
from pr_steward.engine.writing import editing, references, results, verifying
from pr_steward.github import pull_contents
from pr_steward.logs.redact import redact
from pr_steward.render import descriptions
from pr_steward.services.model import Model
from pr_steward.stores.previews import Previews


@dataclass(frozen=True)
class Describing:
    """`body` is a text to set as it is. With `replaces`, the author's text makes way for the draft."""

    steward: Steward
    previews: Previews
    number: int
    body: str | None = None
    replaces: bool = False

    @property
    def request(self) -> dict[str, str]:
        given = {"body": self.body, "replace": "yes" if self.replaces else None}
        return {"command": "describe", "pull": str(self.number)} | {k: v for k, v in given.items() if v is not None}

    def draft(self, *, repeatable: bool) -> Preview:
        model = None if repeatable else Model.of(self.steward.settings)
        pull = verifying.read_pull(self.steward.client, self.number)
        if self.body is None:
            preview = self._drafted(pull, model)
        else:
            preview = editing.preview_of(self.previews, pull, self.body)
        if verifying.same_text(pull.body, preview.change.body):
            raise NothingToDo(Note("write.already"), pull)
        return self.reviewed(preview)

    def reviewed(self, edited: Preview) -> Preview:
        return references.with_dropped_closings(self.steward, edited)

    def carry_out(self, change: Change, *, dry_run: bool) -> Outcome | None:
        return editing.set_body(self.previews, change, dry_run=dry_run)

    def _drafted(self, pull: Written, model: Model | None) -> Preview:
        work, wording = self._work(pull), self.steward.voice.markdown
        kept = "" if self.replaces else pull.body
        authors = section.authors_text(kept)
        title = parse(pull.title)
        account = account_of(work, title.summary if title.telling else titles.summary_of(work))
        account, notes, by_model = _unsaid(account, authors), [], False
        if model:
            try:
                account, by_model = self._by_model(model, account, work, pull), True
            except StewardError as error:
                notes.append(Note("describe.no-model", {"problem": str(error)}))
        text = self._text(account, work, pull, authors)
        if not text:
            raise NothingToDo(Note("describe.complete"), pull)
        text += f"\n\n{wording.message('body.by-model')}" if by_model else ""
        body = references.keeping_links(self.steward, pull.body, section.with_section(kept, text))
        if (disclosure := wording.message("body.disclosure")) in pull.body and disclosure not in body:
            body = markdown.with_paragraph(body, disclosure)
        return editing.preview_of(self.previews, pull, body, *notes, by_model=by_model)

    def _work(self, pull: Written) -> Work:
        client = self.steward.client
        if not (files := pull_contents.files(client, pull.number)):
            raise NothingToDo(Note("describe.empty"), pull)
        with suppress(Refused, NoAnswer):
            files = paths.with_attributes(files, pull_contents.text_file(client, ".gitattributes"))
        messages = standing(pull_contents.messages(client, pull.number))
        named = references.named_by(self.steward, messages, pull.branch, pull.title, pull.body)
        return Work(branch=pull.branch, messages=messages, files=files, references=named)

    def _by_model(self, model: Model, account: Account, work: Work, pull: Written) -> Account:
        hide = partial(redact, secrets=self.steward.client.secrets)
        evidence = modelled.evidence_for(work, pull.title, section.authors_text(pull.body), hide)
        prose = model.ask(*modelled.question(work, evidence, self.steward.settings.language), modelled.Prose)
        if written := modelled.with_prose(account, prose, work, evidence):
            return written
        raise StewardError("Nothing in the model's summary had evidence.")

    def _text(self, account: Account, work: Work, pull: Written, authors: str) -> str:
        wording = self.steward.voice.markdown
        snapshot = results.snapshot_of(self.steward, pull.number)
        seen = results.results_in(self.steward, snapshot) if snapshot and snapshot.pull.head == pull.head else None
        observed = descriptions.observed(pull.head, None, seen)
        is_told = template.has_part(authors, "testing") or any(map(tells_of_testing, quoting.sentences(authors)))
        tested = descriptions.testing(observed, wording) if observed or not is_told else ""
        issues = [each for each in work.references if not issues_block.mentions(authors, each.id)]
        return descriptions.sections(account, issues, tested, wording)


def _unsaid(account: Account, authors: str) -> Account:
    points, breaking = (
        [text for text in texts if not section.says(authors, text)] for texts in (account.points, account.breaking)
    )
    return replace(account, points=tuple(points), breaking=tuple(breaking), more=account.more if points else 0)
