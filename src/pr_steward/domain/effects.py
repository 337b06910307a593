"""The writes that a decision can ask for.

Each has a `key`, which is the same whenever the same write is meant, and `find`, which tells whether a snapshot shows
that it has happened. Field names and tags are stored, so they must not change.
"""

import hashlib
from datetime import datetime
from typing import ClassVar

from msgspec import Struct, field

from pr_steward.domain.checks import CheckState
from pr_steward.domain.fixes import Answer
from pr_steward.domain.notices import AS_COMMENT, IN_STATUS, TO_TERMINAL
from pr_steward.domain.pulls import OUR_MARKS, Comment, Snapshot, is_bot


def digest(*parts: object) -> str:
    """Return a 12-character hash, which keeps stored keys short."""
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:12]


def same_text(one: str, other: str) -> bool:
    """Compare two comment bodies, ignoring the CRLF that browsers save and the whitespace that GitHub trims."""
    return one.replace("\r\n", "\n").strip() == other.replace("\r\n", "\n").strip()


class _BaseEffect(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    """The properties that tell the gate and the status comment how to treat an effect.

    `capped`: it counts against the `max-actions-*` caps.

    `essential`: if it fails, the round stops with an error.

    `listed`: the status comment lists it once done, with the message `did.KIND`.
    """

    capped: ClassVar[bool] = True
    essential: ClassVar[bool] = True
    listed: ClassVar[bool] = True

    @property
    def retried(self) -> bool:
        """Whether it is sent again if its outcome stays unknown and `find` does not see it."""
        return True

    @property
    def needs_fresh_read(self) -> bool:
        """Whether the next step depends on its result, so that the round reads GitHub again."""
        return False

    @property
    def sends_request(self) -> bool:
        """Whether performing it sends a request, as opposed to only adding to this run's output."""
        return True

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class _NeedsFreshRead(_BaseEffect, frozen=True):
    @property
    def needs_fresh_read(self) -> bool:
        return True


class _InTheOutput(_BaseEffect, frozen=True):
    """An effect that only adds to this run's output, where no other run can look for it."""

    listed: ClassVar[bool] = False
    capped: ClassVar[bool] = False

    @property
    def retried(self) -> bool:
        return False

    @property
    def sends_request(self) -> bool:
        return False

    def find(self, snapshot: Snapshot) -> bool:
        return False


class Rerun(_BaseEffect, frozen=True, tag="rerun"):
    """Restart the failed and cancelled jobs of one attempt of a workflow run, or just one of them."""

    run_id: int
    run_attempt: int
    job_id: int = 0

    @property
    def key(self) -> str:
        return f"rerun:{self.run_id}:{self.run_attempt}"

    def find(self, snapshot: Snapshot) -> bool:
        run = snapshot.run(self.run_id)
        return run is not None and run.attempt > self.run_attempt


class Rerequest(_BaseEffect, frozen=True, tag="rerequest"):
    """Ask another app to run its check again. `own_check` is true if the token is known to be that app's."""

    check_id: int
    own_check: bool
    failed_at: datetime

    @property
    def key(self) -> str:
        return f"rerequest:{self.check_id}"

    def find(self, snapshot: Snapshot) -> bool:
        # GitHub itself only resets the suite; the app then updates the check run or makes a new one.
        check = next((check for check in snapshot.checks if check.id == self.check_id), None)
        if check is None or check.state is not CheckState.FAILED or not check.suite_finished:
            return True
        if check.changed_at != self.failed_at:
            return True
        return any(other.identity == check.identity and other.id > check.id for other in snapshot.checks)


class Cancel(_BaseEffect, frozen=True, tag="cancel"):
    """Cancel a workflow run that hangs, so that it can be rerun."""

    run_id: int
    run_attempt: int

    @property
    def key(self) -> str:
        return f"cancel:{self.run_id}:{self.run_attempt}"

    def find(self, snapshot: Snapshot) -> bool:
        run = snapshot.run(self.run_id)
        return run is not None and (run.state.finished or run.attempt > self.run_attempt)


class PostComment(_BaseEffect, frozen=True, tag="comment"):
    """Post a rule's body, exactly as written. `after_id` is the newest comment that already had this body."""

    body: str
    occasion: str
    author: str
    after_id: int

    @property
    def key(self) -> str:
        return f"comment:{self.occasion}"

    def find(self, snapshot: Snapshot) -> bool:
        return any(map(self.is_posted_as, snapshot.comments))

    def is_posted_as(self, comment: Comment) -> bool:
        by_us = comment.author.casefold() == self.author.casefold() if self.author else comment.ours
        return by_us and comment.id > self.after_id and same_text(comment.body, self.body)


class HandOff(_InTheOutput, frozen=True, tag="handoff"):
    """Pass work to an agent through the current workflow run's outputs.

    A `lasting` one is not repeated after a push.
    """

    items: str
    run_id: int
    run_attempt: int
    lasting: bool = False

    @property
    def key(self) -> str:
        return f"handoff:{self.items}"


class _Marked(_BaseEffect, frozen=True):
    """An effect that is posted as a comment. A hidden mark at the end of the comment lets `find` recognise it."""

    capped: ClassVar[bool] = False

    @property
    def key(self) -> str:
        return ":".join((self.kind, *(str(getattr(self, name)) for name in self.__struct_fields__)))

    @property
    def mark(self) -> str:
        return f"{OUR_MARKS}{self.kind} {digest(self.key)} -->"

    def find(self, snapshot: Snapshot) -> bool:
        """Look for the mark in comments by us or a bot. A copy posted by anyone else must not suppress the effect."""
        marked = (comment for comment in snapshot.comments if comment.body.rstrip().endswith(self.mark))
        return any(comment.ours or is_bot(comment.author) or self._is_local(comment, snapshot) for comment in marked)

    def _is_local(self, comment: Comment, snapshot: Snapshot) -> bool:
        return False


class Reply(_Marked, frozen=True, tag="reply"):
    """Answer a slash command, with a comment or a 👍. A second 👍 changes nothing, so it is safe to retry."""

    listed: ClassVar[bool] = False

    comment_id: int

    def _is_local(self, comment: Comment, snapshot: Snapshot) -> bool:
        """Whether a local watch may have posted the comment. It posts as its user, and keeps no shared state."""
        commanders = (other.author for other in snapshot.comments if other.id == self.comment_id)
        return comment.author in (snapshot.pull.author, *commanders)


class Notify(_Marked, frozen=True, tag="notice"):
    """Send one notice to one channel. Only a comment can be looked for, so a chat message is never sent again."""

    essential: ClassVar[bool] = False
    listed: ClassVar[bool] = False

    event: str
    reason: str
    occasion: str
    channel: str

    @property
    def sends_request(self) -> bool:
        return self.channel not in (TO_TERMINAL, IN_STATUS)

    @property
    def retried(self) -> bool:
        return self.channel == AS_COMMENT

    @property
    def needs_fresh_read(self) -> bool:
        return self.channel == AS_COMMENT  # it outdates the notice before it


class Minimize(_BaseEffect, frozen=True, tag="minimize"):
    """Fold a comment away as outdated. Its text stays, and with it its mark."""

    capped: ClassVar[bool] = False
    essential: ClassVar[bool] = False
    listed: ClassVar[bool] = False

    node_id: str

    @property
    def key(self) -> str:
        return f"minimize:{self.node_id}"

    def find(self, snapshot: Snapshot) -> bool:
        return all(comment.minimized for comment in snapshot.comments if comment.node_id == self.node_id)


class _OnCard(_BaseEffect, frozen=True):
    """A write to a tracker. Snapshots do not include cards, so the card decider confirms these in place of `find`."""

    capped: ClassVar[bool] = False

    card: str
    occasion: str

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.card}:{self.occasion}"

    def find(self, snapshot: Snapshot) -> bool:
        return False


class FinishCard(_OnCard, frozen=True, tag="finish-card"):
    """Move a card to done."""


class CommentOnCard(_OnCard, frozen=True, tag="card-comment"):
    """Say on a card that its pull request was closed unmerged."""

    @property
    def mark(self) -> str:
        return f"pr-steward-{digest(self.key)}"


class Fixer(Struct, frozen=True, omit_defaults=True):
    """Who runs a fix round: an attempt of a workflow run, or one poll of the local watch with the id `watch`."""

    run_id: int = 0
    attempt: int = 1
    watch: str = ""


class StartFix(_InTheOutput, frozen=True, tag="fix"):
    """Let the workflow's later jobs, or the local watch, run a fix round."""

    round: int
    fixer: Fixer

    @property
    def key(self) -> str:
        return f"fix:{self.round}"


class PublishFix(_NeedsFreshRead, frozen=True, tag="publish"):
    """Commit a round's changes, if it has any. The ledger keeps its answers for the replies that follow."""

    round: int
    proposal: str
    answers: tuple[Answer, ...]

    @property
    def key(self) -> str:
        return f"publish:{self.round}"

    @property
    def sends_request(self) -> bool:
        return any(answer.is_committed for answer in self.answers)

    def find(self, snapshot: Snapshot) -> bool:
        """True only if there is nothing to commit. `FixHistory` confirms a commit, from the commit messages."""
        return not self.sends_request


class AnswerReview(_NeedsFreshRead, frozen=True, tag="answer"):
    """Reply to a review comment.

    `comment_id` names the comment or review that is answered. `thread_root_id` is its thread's first comment, or 0 to
    answer a review's body with a comment on the pull request.
    """

    listed: ClassVar[bool] = False
    capped: ClassVar[bool] = False

    comment_id: str = field(name="word")
    round: int
    thread_root_id: int = field(default=0, name="under")

    @property
    def key(self) -> str:
        return f"answer:{self.comment_id}:{self.round}"

    def find(self, snapshot: Snapshot) -> bool:
        """Always false, since snapshots hold no threads. The fix decider confirms these."""
        return False


class NoteSize(_NeedsFreshRead, frozen=True, tag="size-note"):
    """Add the size callout to the pull request's description."""

    mark: ClassVar[str] = f"{OUR_MARKS}oversized -->"

    command_id: int

    @property
    def key(self) -> str:
        return f"size-note:{self.command_id}"

    def find(self, snapshot: Snapshot) -> bool:
        return self.mark in snapshot.body


class AskForReview(_NeedsFreshRead, frozen=True, tag="review-request"):
    """Request reviews. Requesting one twice changes nothing, so this is safe to retry."""

    command_id: int
    reviewers: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"review-request:{self.command_id}"

    def find(self, snapshot: Snapshot) -> bool:
        asked = {name.casefold() for name in snapshot.asked_to_review}
        return all(name.casefold() in asked for name in self.reviewers)


class SetIssueState(_NeedsFreshRead, frozen=True, tag="issue-state"):
    """Close or reopen an issue of ours, once for each occasion. A person who undoes that has the last word."""

    capped: ClassVar[bool] = False
    listed: ClassVar[bool] = False

    is_open: bool
    occasion: str

    @property
    def key(self) -> str:
        return f"issue-state:{self.is_open}:{self.occasion}"

    def find(self, snapshot: Snapshot) -> bool:
        return False


_OfTheWatch = Rerun | Rerequest | Cancel | PostComment | HandOff | Reply | Notify | FinishCard | CommentOnCard
Effect = _OfTheWatch | StartFix | PublishFix | AnswerReview | NoteSize | AskForReview | Minimize | SetIssueState
