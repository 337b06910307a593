"""Drafts a pull request from the branch that is checked out."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from pr_steward.compose import boxes, markdown, template, titles
from pr_steward.compose.account import account_of
from pr_steward.compose.messages import standing
from pr_steward.domain.changes import Blocked, Change, Note, NothingToDo, Outcome, Preview, Proposal, Written
from pr_steward.domain.work import LocalCheck, Work
from pr_steward.engine.steward import Steward
from pr_steward.engine.writing import background, prerequisites, publishing, references, verifying
from pr_steward.engine.writing.confirming import Person
from pr_steward.engine.writing.footing import Against, Footing
from pr_steward.github import pull_writes
from pr_steward.render import descriptions
from pr_steward.stores.previews import Previews


class Wishes(Struct, frozen=True, kw_only=True):
    """The options that shape the pull request."""

    quick: bool = False
    title: str = ""
    body: str | None = None
    base: str = ""
    template: str = ""
    draft: bool = False
    ai_assisted: bool = False
    human: bool = False
    update: int = 0
    recreate: bool = False
    merge_base: bool = False
    hand_over: bool = False


@dataclass(frozen=True)
class Creating:
    """`person` is asked along the way, and is None without a terminal."""

    steward: Steward
    previews: Previews
    footing: Footing
    wishes: Wishes
    person: Person | None

    @property
    def request(self) -> dict[str, str]:
        unset = asdict(Wishes())
        given = {name: str(value) for name, value in asdict(self.wishes).items() if value != unset[name]}
        check = "" if self.wishes.quick else self.steward.settings.check_command
        digest = {"check": hashlib.sha256(check.encode(errors="replace")).hexdigest()} if check else {}
        return {"command": "create", **given, **digest}

    def draft(self, *, repeatable: bool) -> Preview:
        steward, footing, wishes = self.steward, self.footing, self.wishes
        branch = footing.branch()
        head = footing.clean_head(self.person)
        pull, action = self._existing(branch)
        ended = None if pull else pull_writes.last_ended(steward.client, footing.route.head_repository, branch)
        base = self._base(branch, pull)
        against = footing.against(base, branch, head)
        pushes = pull is None or pull_writes.is_from(pull, footing.route.head_repository, branch)
        is_pushed = pushes and footing.pushed_tip(branch, head) == head
        merges = pushes and self._merges(against, base)
        check = None if wishes.quick else footing.check(steward.settings, steward.client.secrets, may_fail=wishes.draft)
        messages = standing(footing.clone.messages(against.tip, head))
        files = footing.clone.changed(against.fork_point, head)
        named = references.named_by(steward, messages, branch, wishes.title, wishes.body or "")
        work = Work(branch=branch, messages=messages, files=files, references=named)
        body, notes = self._body(work, head, check, pull, against.tip if base == footing.default_branch else "")
        proposal = Proposal(
            title=wishes.title or self._title(work, against.tip),
            draft=wishes.draft or action == "update",
            base=base,
            branch=branch,
            head_repository=footing.route.head_repository,
            pushes=pushes,
            merge=against.tip if merges else "",
            label=steward.settings.watch_label if wishes.hand_over else "",
            old_title=pull.title if pull else "",
            old_base=pull.base if pull else "",
            old_head=pull.head if pull else "",
            follows=ended.number if ended else 0,
        )
        change = Change(
            repository=self.previews.repository,
            action=action,
            number=pull.number if pull else 0,
            head=pull.head if pull and not pushes else head,
            old_body=pull.body if pull else "",
            body=body,
            proposal=proposal,
        )
        if pull and action == "update" and not merges and publishing.shows(pull, change, change.head):
            raise NothingToDo(Note("write.already"), pull)
        known = prerequisites.known_of(steward, pull, head, check, is_pushed=is_pushed)
        notes = [*self._about_the_branch(change, proposal, pull, against, work), *notes]
        notes += [Note("create.follows", {"url": ended.url, "merged": ended.state == "merged"})] if ended else []
        notes += prerequisites.advice(steward, proposal, work, known)
        return self.reviewed(Preview(change=change, pull=pull, notes=tuple(notes), prerequisites=known))

    def reviewed(self, edited: Preview) -> Preview:
        return references.with_dropped_closings(self.steward, edited)

    def carry_out(self, change: Change, *, dry_run: bool) -> Outcome | None:
        return publishing.publish(self.steward, self.previews, self.footing, change, dry_run=dry_run)

    def _existing(self, branch: str) -> tuple[Written | None, Literal["open", "update", "recreate"]]:
        client, wishes = self.steward.client, self.wishes
        own = pull_writes.open_from(client, self.footing.route.head_repository, branch)
        if wishes.update:
            pull = verifying.read_pull(client, wishes.update)
            if pull.state != "open" or not pull.draft:
                state = "ready for review" if pull.state == "open" else pull.state
                way_out = f"To change only its description, use 'pr-steward describe {pull.number}'."
                raise Blocked(
                    "not-a-draft", f"#{pull.number} is {state}, and only an open draft is updated. {way_out}", pull
                )
            return pull, "update"
        if not own:
            return None, "open"
        pull = min(own, key=lambda each: each.base != (wishes.base or self.footing.default_branch))
        answer = "recreate" if wishes.recreate else self._what_about(pull)
        if answer == "stop":
            raise publishing.already_open(pull)
        return pull, "recreate" if answer == "recreate" else "update"

    def _what_about(self, pull: Written) -> str:
        if self.person is None or (self.wishes.quick and pull.draft):
            return "update" if pull.draft else "stop"
        facts = {"number": pull.number, "title": pull.title, "url": pull.url, "draft": pull.draft}
        answer = self.person.choose(Note("ask.existing", facts), "view", *["update"] * pull.draft, "recreate", "stop")
        if answer == "view":
            self.person.browse(pull.url)
            raise NothingToDo(Note("create.viewed", facts), pull)
        return answer

    def _base(self, branch: str, pull: Written | None) -> str:
        """A draft keeps its base, which may be another pull request's branch."""
        footing = self.footing
        usual = footing.clone.setting(f"branch.{branch}.gh-merge-base") or footing.default_branch
        base = self.wishes.base or (pull.base if pull else usual)
        asks = self.person if self.wishes.quick and not self.wishes.base else None
        if asks and asks.choose(Note("ask.base", {"base": base}), "yes", "no") == "no":
            base = asks.ask(Note("ask.other-base"))
            if not base:
                raise NothingToDo(Note("write.rejected"))
        if base == branch and footing.route.head_repository.lower() == self.previews.repository:
            raise Blocked("no-base", f"{branch} cannot be its own base. Name another with --base.")
        return base

    def _merges(self, against: Against, base: str) -> bool:
        if not against.behind or self.wishes.merge_base:
            return bool(against.behind)
        question = Note("ask.merge", {"base": base, "count": against.behind})
        return bool(self.person and self.wishes.quick and self.person.choose(question, "yes", "no") == "yes")

    def _title(self, work: Work, base_tip: str) -> str:
        history = self.footing.clone.subjects(base_tip)
        conventional = titles.uses_conventional_commits(work, history, self.footing.clone.paths_at(base_tip))
        return titles.title_of(work, history, conventional=conventional)

    def _body(
        self, work: Work, head: str, check: LocalCheck | None, pull: Written | None, default_tip: str
    ) -> tuple[str, list[Note]]:
        steward, wishes, wording = self.steward, self.wishes, self.steward.voice.markdown
        expected = background.expectations(steward, work.references, pull.number if pull else 0, human=wishes.human)
        old, line = pull.body if pull else "", wording.message("body.disclosure")
        disclosure = line if wishes.ai_assisted or expected.disclosure or (line in old and not wishes.human) else ""
        if wishes.body is not None:
            missing = "" if disclosure in wishes.body else disclosure
            return markdown.with_paragraph(wishes.body, missing), [*expected.notes]
        form, notes = "", list[Note]()
        if not wishes.quick:
            form, notes = background.template_of(
                steward, self.footing.clone, default_tip, titles.type_of(work), wishes.template
            )
        parts = descriptions.parts_of_a_new_one(
            account_of(work, titles.summary_of(work)), descriptions.observed(head, check, None), wording
        )
        evidence = boxes.evidence_in(work, check, ai_assisted=bool(disclosure))
        body = template.fill(form, parts | {"disclosure": template.Part("", disclosure)}, work.references, evidence)
        return references.keeping_links(steward, old, body), [*expected.notes, *notes]

    def _about_the_branch(
        self, change: Change, proposal: Proposal, pull: Written | None, against: Against, work: Work
    ) -> list[Note]:
        notes = list(against.notes)
        if pull and not proposal.pushes:
            notes.append(Note("create.other-branch", {"number": pull.number, "branch": pull.branch}))
        elif pull and change.action == "update" and not (self.person or self.wishes.update):
            notes.append(Note("create.has-draft", {"number": pull.number, "url": pull.url}))
        if against.behind and not proposal.merge and not (self.person and self.wishes.quick):
            notes.append(Note("create.behind", {"base": proposal.base, "count": against.behind}))
        return notes + ([] if work.files else [Note("create.empty")])
