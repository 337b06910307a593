"""Carries out a confirmed `create`: the push, then the pull request. No step is undone when a later one fails."""

from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import quote

from pr_steward.authoring.branch_checks import BranchChecks
from pr_steward.authoring.clone import GitFailed
from pr_steward.authoring.confirm import AGAIN
from pr_steward.authoring.github import add_label, create_pull, edit_pull, get_pull, last_closed_pull, open_pulls_from
from pr_steward.authoring.model import Blocked, NewPull, NothingToDo, PullText, Submission, WriteResult
from pr_steward.authoring.prerequisites import about_the_token
from pr_steward.authoring.preview_store import PreviewStore
from pr_steward.authoring.read_back import (
    Unverified,
    differences,
    error_kind,
    read_back,
    read_pull,
    require_unmoved,
    send_once,
)
from pr_steward.connection import Connection
from pr_steward.domain.errors import Forbidden, Refused, StewardError
from pr_steward.domain.notes import Note
from pr_steward.github.client import Client

_NOT_FOR_ACTIONS = (
    "Allow it under Settings > Actions > General > Workflow permissions, or pass an App's or a person's token."
)


def publish(
    connection: Connection,
    previews: PreviewStore,
    branch_checks: BranchChecks,
    change: Submission,
    *,
    quick: bool,
    dry_run: bool,
) -> WriteResult | None:
    if change.proposal is None:
        raise Blocked("wrong-token", f"That token is not of a preview by create. {AGAIN}")
    steps = _Publication(connection.client, branch_checks, change, change.proposal, change.head)
    steps.require_unmoved(needs_latest_base=quick)
    if dry_run:
        return None
    kept = str(previews.keep_body(change)) if change.action == "update" else ""
    try:
        pull = steps.run()
    except StewardError as error:
        if not (steps.done or isinstance(error, Unverified)):
            raise
        seen = (error.pull if isinstance(error, Blocked) else None) or steps.pull
        return WriteResult(
            result="partial-result",
            change=change,
            pull=seen,
            url=seen.url if seen else steps.url,
            kind=error_kind(error),
            cause=str(error).removesuffix(f" {AGAIN}"),  # the push was written
            done=tuple(steps.done),
            kept=kept,
        )
    notes = about_the_token(connection.graph.viewer if change.action == "update" else pull.author)
    return WriteResult(
        result="success", change=change, pull=pull, done=tuple(steps.done), kept=kept, notes=tuple(notes)
    )


def matches_change(pull: PullText, change: Submission, head: str) -> bool:
    """Whether the pull request already is everything that the change would make it."""
    proposal = change.proposal
    return proposal is not None and not differences(pull, _expected(change, proposal, head) | {"label": proposal.label})


def already_open(pull: PullText) -> Blocked:
    update = "update it by running this again without --confirm" if pull.draft else "push to it with 'git push'"
    return Blocked(
        "existing-pr",
        f"#{pull.number} is already open for {pull.branch}. View it at {pull.url}, {update}, "
        "or close it and open a new one with --recreate.",
        pull,
    )


def _expected(change: Submission, proposal: NewPull, head: str) -> dict[str, object]:
    texts = {"title": proposal.title, "body": change.body}
    return {"state": "open", **texts, "draft": proposal.draft, "head": head, "base": proposal.base}


@dataclass
class _Publication:
    """The steps of one confirmed `create`. `head` moves if the base is merged in. `done` lists the finished steps."""

    client: Client
    branch_checks: BranchChecks
    change: Submission
    proposal: NewPull
    head: str
    pull: PullText | None = None
    opened: int = 0
    done: list[str] = field(default_factory=list)

    @property
    def url(self) -> str:
        """The link to give if no read showed the pull request: its page, or the page that opens one."""
        if self.opened:
            return f"{self.client.web_url}/pull/{self.opened}"
        head = f"{self.proposal.head_repository.partition('/')[0]}:{self.proposal.branch}"
        return f"{self.client.web_url}/compare/{quote(f'{self.proposal.base}...{head}', '/:')}"

    def require_unmoved(self, *, needs_latest_base: bool) -> None:
        change = self.change
        proposal = self.proposal
        branch_checks = self.branch_checks
        head = branch_checks.clone.head()
        found = self._current_pull()
        if found and matches_change(found, change, head if proposal.merge else change.head):
            raise NothingToDo(Note("write.already"), found)
        self._require_as_previewed(found)
        if change.action == "open":
            ended = last_closed_pull(self.client, proposal.head_repository, proposal.branch)
            if ended and ended.number != proposal.follows:
                cause = f"#{ended.number} was opened from {proposal.branch} after the preview, and is {ended.state}."
                raise Blocked("stale-preview", f"{cause} {AGAIN}", ended)
        if proposal.pushes:
            now = (branch_checks.clone.current_branch(), head, branch_checks.remotes.head_repository)
            if now != (proposal.branch, change.head, proposal.head_repository):
                raise Blocked("stale-preview", f"The branch, its head or its remote changed after the preview. {AGAIN}")
            branch_checks.require_no_edits()
            base = branch_checks.against(proposal.base, proposal.branch, head)  # it may have moved into a conflict
            if needs_latest_base and base.behind and base.tip != proposal.merge:
                raise Blocked("stale-preview", f"The base {proposal.base} moved after the preview. {AGAIN}")

    def run(self) -> PullText:
        if self.proposal.pushes:
            self._push()
            self._require_as_previewed(self._current_pull())
        if self.change.action == "recreate":
            self._close()
        pull = self._update() if self.change.action == "update" else self._open()
        return self._label(pull) if self.proposal.label else pull

    def _current_pull(self) -> PullText | None:
        """Read the draft that is to be updated, or else any open pull request that the preview did not know of."""
        if self.change.action == "update":
            return read_pull(self.client, self.change.number)
        return next((pull for pull in self._open_pulls() if pull.number != self.change.number), None)

    def _require_as_previewed(self, found: PullText | None) -> None:
        """Stop unless the pull request is as previewed. Its head may have moved only to the commit being pushed."""
        change, proposal = self.change, self.proposal
        if found and change.action != "update":
            raise already_open(found)
        if change.number:
            self.pull = found or read_pull(self.client, change.number)
            require_unmoved(
                self.pull,
                state="open",
                title=proposal.old_title,
                body=change.old_body,
                base=proposal.old_base,
                head=self.head if self.pull.head == self.head else proposal.old_head,
                **({"draft": True} if change.action == "update" else {}),
            )

    def _push(self) -> None:
        clone = self.branch_checks.clone
        remote = self.branch_checks.remotes.push_to
        proposal = self.proposal
        pushed = self.branch_checks.pushed_tip(proposal.branch, self.head)
        if proposal.merge:
            try:
                clone.merge(proposal.merge, f"Merge branch '{proposal.base}' into {proposal.branch}")
            except GitFailed as error:
                raise Blocked(
                    "git", f"Could not merge {proposal.base} ({error}). Merge it by hand, and run this again."
                ) from None
            self.head = clone.head()
        if pushed != self.head:
            try:
                clone.push(remote, self.head, proposal.branch)
            except GitFailed as error:
                self._require_landed(error)
            self.done.append(f"pushed {self.head[:7]} to {proposal.branch} of {proposal.head_repository}")
        clone.track(remote, proposal.branch)

    def _require_landed(self, failure: GitFailed) -> None:
        """Check whether a failed push arrived anyway: the connection can drop after the remote has accepted it."""
        clone, remote = self.branch_checks.clone, self.branch_checks.remotes.push_to
        try:
            if clone.remote_tip(remote, self.proposal.branch) == self.head:
                return
        except GitFailed:
            raise Unverified("unknown-outcome", f"The push failed, and may have landed: {failure}") from None
        remedy = (
            "Force is never used. Settle what git names; without write access, push to a fork (remote.pushDefault)."
        )
        merged = f" The merge of {self.proposal.base} stays in your clone." if self.proposal.merge else ""
        raise Blocked("push-rejected", f"The push was rejected: {failure}. {remedy}{merged}")

    def _close(self) -> None:
        number = self.change.number
        doubt = send_once(lambda: edit_pull(self.client, number, state="closed"))
        read_back(self.client, lambda: get_pull(self.client, number), {"state": "closed"}, doubt)
        self.done.append(f"closed #{number}")
        self.pull = None

    def _update(self) -> PullText:
        number, proposal = self.change.number, self.proposal
        fields = {"title": proposal.title, "body": self.change.body}
        fields |= {"base": proposal.base} if proposal.base != proposal.old_base else {}
        doubt = send_once(lambda: edit_pull(self.client, number, **fields))
        return self._verified(lambda: get_pull(self.client, number), doubt, "updated")

    def _open(self) -> PullText:
        numbers: list[int] = []
        try:
            doubt = send_once(lambda: numbers.append(create_pull(self.client, self.proposal, self.change.body)))
        except Refused as error:
            if isinstance(error, Forbidden) and "not permitted to create" in error.reason:
                raise Blocked(
                    "permission", f"Could not open the pull request ({error.reason}) {_NOT_FOR_ACTIONS}"
                ) from None
            if "already exists" in str(error) and (rivals := self._open_pulls()):
                raise already_open(rivals[0]) from None
            raise
        if any(numbers):
            self.done.append(f"opened #{numbers[0]}")
            self.opened = numbers[0]
            return self._verified(lambda: get_pull(self.client, numbers[0]), doubt)
        return self._verified(lambda: next(iter(self._open_pulls()), None), doubt, "opened")

    def _label(self, pull: PullText) -> PullText:
        label = self.proposal.label
        doubt = send_once(lambda: add_label(self.client, pull.number, label))
        expected = _expected(self.change, self.proposal, self.head) | {"label": label}
        labelled = read_back(self.client, lambda: get_pull(self.client, pull.number), expected, doubt)
        self.done.append(f"added the label {label}")
        return labelled

    def _verified(self, read: Callable[[], PullText | None], doubt: str, verb: str = "") -> PullText:
        self.pull = read_back(self.client, read, _expected(self.change, self.proposal, self.head), doubt)
        self.done += [f"{verb} #{self.pull.number}"] if verb else []
        return self.pull

    def _open_pulls(self) -> list[PullText]:
        return open_pulls_from(self.client, self.proposal.head_repository, self.proposal.branch)
