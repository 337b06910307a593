"""Drafts a pull request from the branch that is checked out."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from pr_steward.authoring import model_draft, prerequisites, project_context, references
from pr_steward.authoring.branch_checks import BaseComparison, BranchChecks
from pr_steward.authoring.confirm import Prompter
from pr_steward.authoring.github import is_from, last_closed_pull, open_pulls_from
from pr_steward.authoring.model import (
    Blocked,
    BranchWork,
    LocalCheck,
    NewPull,
    NothingToDo,
    Preview,
    PullText,
    Submission,
    WriteResult,
)
from pr_steward.authoring.preview_store import PreviewStore
from pr_steward.authoring.publish import already_open, matches_change, publish
from pr_steward.authoring.read_back import read_pull
from pr_steward.authoring.render import description
from pr_steward.authoring.text import checkboxes, markdown, template, titles
from pr_steward.authoring.text.commit_messages import parse
from pr_steward.authoring.text.summary import ChangeSummary
from pr_steward.authoring.text.undone import without_reverted
from pr_steward.connection import Connection
from pr_steward.domain.notes import Note


class CreateOptions(Struct, frozen=True, kw_only=True):
    """The options that shape the pull request."""

    quick: bool = False
    title: str = ""
    body: str | None = None
    base: str = ""
    template: str = ""
    draft: bool = False
    ai_assisted: bool = False
    human: bool = False
    policy_allows_ai: bool = False
    update: int = 0
    recreate: bool = False
    merge_base: bool = False
    hand_over: bool = False


@dataclass(frozen=True)
class CreatePull:
    """The `create` command. `person` is None without a terminal."""

    connection: Connection
    previews: PreviewStore
    branch_checks: BranchChecks
    options: CreateOptions
    person: Prompter | None

    @property
    def request(self) -> dict[str, str]:
        unset = asdict(CreateOptions())
        given = {name: str(value) for name, value in asdict(self.options).items() if value != unset[name]}
        check = "" if self.options.quick else self.connection.settings.check_command
        digest = {"check": hashlib.sha256(check.encode(errors="replace")).hexdigest()} if check else {}
        return {"command": "create", **given, **digest}

    def draft(self, *, repeatable: bool) -> Preview:
        connection = self.connection
        branch_checks = self.branch_checks
        options = self.options
        branch = branch_checks.branch()
        head = branch_checks.clean_head(self.person)
        pull, action = self._existing(branch)
        ended = None if pull else last_closed_pull(connection.client, branch_checks.remotes.head_repository, branch)
        base = self._base(branch, pull)
        against = branch_checks.against(base, branch, head)
        pushes = pull is None or is_from(pull, branch_checks.remotes.head_repository, branch)
        is_pushed = pushes and branch_checks.pushed_tip(branch, head) == head
        merges = pushes and against.behind > 0 and (options.quick or options.merge_base)
        check = None
        if not options.quick:
            check = branch_checks.check(connection.settings, connection.client.secrets, may_fail=options.draft)
        commits = without_reverted(branch_checks.clone.commits(against.tip, head))
        files = branch_checks.clone.changed(against.fork_point, head)
        named = references.named_by(connection, commits, branch, options.title, options.body or "")
        work = BranchWork(branch=branch, commits=commits, files=files, references=named)
        use_model = not repeatable and not (options.title and options.body is not None)
        summary, notes = model_draft.summarise(
            connection, work, options.title, options.body or "", use_model=use_model, vouched=options.policy_allows_ai
        )
        title, about_the_title = self._title(work, summary, against.tip)
        default_tip = against.tip if base == branch_checks.default_branch else ""
        body, about_the_body = self._body(work, summary, head, check, pull, default_tip)
        known = prerequisites.summarise(connection, pull, head, check, is_pushed=is_pushed)
        is_draft = options.draft or action == "update"
        unfinished = [] if is_draft else prerequisites.reasons_for_a_draft(work, options.title, known)
        proposal = NewPull(
            title=title,
            draft=is_draft or bool(unfinished),
            base=base,
            branch=branch,
            head_repository=branch_checks.remotes.head_repository,
            pushes=pushes,
            merge=against.tip if merges else "",
            label=connection.settings.watch_label if options.hand_over else "",
            old_title=pull.title if pull else "",
            old_base=pull.base if pull else "",
            old_head=pull.head if pull else "",
            follows=ended.number if ended else 0,
        )
        change = Submission(
            repository=self.previews.repository,
            action=action,
            number=pull.number if pull else 0,
            head=pull.head if pull and not pushes else head,
            old_body=pull.body if pull else "",
            body=body,
            proposal=proposal,
        )
        if pull and action == "update" and not merges and matches_change(pull, change, change.head):
            raise NothingToDo(Note("write.already"), pull, *notes)
        notes += [*self._about_the_branch(change, proposal, pull, against, work), *unfinished]
        notes += [*about_the_title, *about_the_body, *prerequisites.about_the_token(connection.graph.viewer)]
        notes += [Note("create.follows", {"url": ended.url, "merged": ended.state == "merged"})] if ended else []
        preview = Preview(change=change, pull=pull, notes=tuple(notes), prerequisites=known, by_model=summary.by_model)
        return self.reviewed(preview)

    def reviewed(self, edited: Preview) -> Preview:
        return references.with_dropped_closings(self.connection, edited)

    def carry_out(self, change: Submission, *, dry_run: bool) -> WriteResult | None:
        stored = self.previews.find(change.token)
        quick = self.options.quick or (stored is not None and "quick" in stored.request)
        return publish(self.connection, self.previews, self.branch_checks, change, quick=quick, dry_run=dry_run)

    def _existing(self, branch: str) -> tuple[PullText | None, Literal["open", "update", "recreate"]]:
        client, options = self.connection.client, self.options
        own = open_pulls_from(client, self.branch_checks.remotes.head_repository, branch)
        if options.update:
            pull = read_pull(client, options.update)
            if pull.state != "open" or not pull.draft:
                state = "ready for review" if pull.state == "open" else pull.state
                remedy = f"To change only its description, use 'pr-steward describe {pull.number}'."
                raise Blocked(
                    "not-a-draft", f"#{pull.number} is {state}, and only an open draft is updated. {remedy}", pull
                )
            return pull, "update"
        if not own:
            return None, "open"
        pull = min(own, key=lambda each: each.base != (options.base or self.branch_checks.default_branch))
        answer = "recreate" if options.recreate else self._what_about(pull)
        if answer == "stop":
            raise already_open(pull)
        return pull, "recreate" if answer == "recreate" else "update"

    def _what_about(self, pull: PullText) -> str:
        if self.person is None or (self.options.quick and pull.draft):
            return "update" if pull.draft else "stop"
        facts = {"number": pull.number, "title": pull.title, "url": pull.url, "draft": pull.draft}
        answer = self.person.choose(Note("ask.existing", facts), "view", *["update"] * pull.draft, "recreate", "stop")
        if answer == "view":
            self.person.browse(pull.url)
            raise NothingToDo(Note("create.viewed", facts), pull)
        return answer

    def _base(self, branch: str, pull: PullText | None) -> str:
        """Choose the base branch. An existing draft keeps its own, which may be another pull request's branch."""
        branch_checks = self.branch_checks
        usual = branch_checks.clone.setting(f"branch.{branch}.gh-merge-base") or branch_checks.default_branch
        base = self.options.base or (pull.base if pull else usual)
        asks = self.person if self.options.quick and not self.options.base else None
        if asks and asks.choose(Note("ask.base", {"base": base}), "yes", "no") == "no":
            base = asks.ask(Note("ask.other-base"))
            if not base:
                raise NothingToDo(Note("write.rejected"))
        if base == branch and branch_checks.remotes.head_repository.lower() == self.previews.repository:
            raise Blocked("no-base", f"{branch} cannot be its own base. Name another with --base.")
        return base

    def _title(self, work: BranchWork, summary: ChangeSummary, base_tip: str) -> tuple[str, list[Note]]:
        if self.options.title:
            return self.options.title, []
        clone = self.branch_checks.clone
        conventional = titles.uses_conventional_commits(work, clone.subjects(base_tip), clone.paths_at(base_tip))
        subject = parse(summary.title) if summary.title else titles.first_subject(work)
        notes = [Note("create.undone")] if summary.partly_undone else []
        if conventional and not titles.type_of(subject, work):
            notes.append(Note("create.no-type"))
        return titles.title_of(subject, work, conventional=conventional), notes

    def _body(
        self,
        work: BranchWork,
        summary: ChangeSummary,
        head: str,
        check: LocalCheck | None,
        pull: PullText | None,
        default_tip: str,
    ) -> tuple[str, list[Note]]:
        connection = self.connection
        options = self.options
        wording = self.connection.messages.markdown
        rule, notes = project_context.expectations(
            connection, work.references, pull.number if pull else 0, human=options.human
        )
        old = pull.body if pull else ""
        line = wording.message("body.disclosure")
        ai_assisted, about_ai = self._ai_helped(work, rule, was_disclosed=line in old)
        disclosure = line if ai_assisted else ""
        if options.body is not None:
            missing = "" if disclosure in options.body else disclosure
            return markdown.with_paragraph(options.body, missing), notes + about_ai
        form, about_the_form = "", list[Note]()
        if not options.quick:
            change_type = titles.type_of(titles.first_subject(work), work)
            form, about_the_form = project_context.template_of(
                connection, self.branch_checks.clone, default_tip, change_type, options.template
            )
        parts = description.parts_of_a_new_one(summary, description.observed(head, check, None), wording)
        headings = {name: wording.message(f"heading.{name}") for name in parts}
        evidence = checkboxes.evidence_in(work, check, ai_assisted=ai_assisted)
        body = template.fill(form, parts | {"disclosure": disclosure}, headings, work.references, evidence)
        return references.keeping_links(connection, old, body), notes + about_ai + about_the_form

    def _ai_helped(self, work: BranchWork, rule: str, *, was_disclosed: bool) -> tuple[bool, list[Note]]:
        """Tell whether AI helped. `rule` is the project's request for disclosure, which is no sign that it did."""
        if self.options.human:
            return False, []
        if self.options.ai_assisted or was_disclosed:
            return True, []
        if any(parse(text).by_ai for text in work.messages):
            return True, [Note("create.ai-trailer")]
        if rule and self.person:
            return self.person.choose(Note("ask.ai", {"line": rule}), "yes", "no") == "yes", []
        return False, [Note("create.disclosure", {"line": rule})] if rule else []

    def _about_the_branch(
        self, change: Submission, proposal: NewPull, pull: PullText | None, against: BaseComparison, work: BranchWork
    ) -> list[Note]:
        notes = list(against.notes)
        if pull and not proposal.pushes:
            notes.append(Note("create.other-branch", {"number": pull.number, "branch": pull.branch}))
        elif pull and change.action == "update" and not (self.person or self.options.update):
            notes.append(Note("create.has-draft", {"number": pull.number, "url": pull.url}))
        if against.behind and not proposal.merge:
            notes.append(Note("create.behind", {"base": proposal.base, "count": against.behind}))
        return notes + ([] if work.files else [Note("create.empty")])
