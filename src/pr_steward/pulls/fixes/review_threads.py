"""Reads review threads and review bodies: whose comments count, and which still need an answer."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from pr_steward.domain.effects import Reply
from pr_steward.domain.evidence import LookupFailed, Unavailable
from pr_steward.domain.fixes import UNREAD, AnswerMark, FixItem
from pr_steward.domain.pulls import OUR_MARKS, Comment, Review, Thread, is_bot
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.fixes.suggestions import stands_alone, suggestions_in
from pr_steward.pulls.needs import Threads, ThumbsUp
from pr_steward.pulls.notices.approvals import is_review_bot
from pr_steward.pulls.permissions import is_writer
from pr_steward.pulls.slash_commands import ANSWERED_WITHIN, FIX, command_in, may_hold_a_command

_HISTORY_KEPT = 10
_PLEASANTRY = re.compile(
    r"(?:(?:lgtm|sgtm|looks? (?:good|great|fine)(?: to me)?(?: now)?|sounds good|makes sense|thanks?(?: you)?|thx|ty"
    r"|(?:nice|great|good)(?: work| job| catch| one)?|perfect|agreed?|approved|ship ?it|fair enough|cool|merci"
    r"|see (?:my |the )?(?:inline )?comments(?: inline| below)?|\+1|tada|rocket|thumbsup"
    r"|ok(?:ay)?|done|fixed|resolved|addressed)(?: |$))*"
)


@dataclass
class Conversation:
    """One thread, review body or `/steward fix`.

    `item` is its latest comment that counts, and `waits` is true if that has no answer. `marks` are our answers, and
    `last_answer` is the latest of them, until a writer replies to it.
    """

    item: FixItem
    thread_root_id: int = 0
    marks: list[AnswerMark] = field(default_factory=list)
    waits: bool = True
    last_answer: AnswerMark | None = None

    @property
    def is_a_command(self) -> bool:
        text = self.item.text
        return self.item.kind == "command" or ("/steward" in text.casefold() and command_in(text) == FIX)

    def is_for_the_author(self, author: str, being_fixed: frozenset[str]) -> bool:
        """Whether it awaits the author's answer, and neither a fix round nor a maintainer has it."""
        waits = self.is_left or (self.waits and self.item.author != author)
        return waits and not self.escalation and self.item.id not in being_fixed

    def add_answer(self, mark: AnswerMark) -> None:
        self.marks.append(mark)
        self.last_answer = mark
        self.waits = self.waits and mark.comment_id != self.item.comment_id

    @property
    def escalation(self) -> str:
        """The reason for an escalation that no writer has replied to, or an empty string."""
        return self.last_answer.why if self.last_answer and self.last_answer.verdict == "escalated" else ""

    @property
    def is_left(self) -> bool:
        return self.last_answer is not None and self.last_answer.verdict in ("left", "unfixed")


class ReviewThreads:
    """The open conversations of a pull request.

    `ignored` holds the authors whose comments do not count, and `unread` the error if the list may be incomplete.
    """

    def __init__(self, context: DecisionContext, requests: Iterable[Comment] = (), *, with_bodies: bool) -> None:
        self._context = context
        self.ignored: dict[str, None] = {}
        self.unread: Unavailable | None = None
        threads = context.evidence[Threads(context.pull.number)] if context.snapshot.has_threads else ()
        if isinstance(threads, Unavailable):
            self.unread, threads = threads, ()
        readers = [partial(self._of_thread, thread) for thread in threads if not thread.resolved]
        if with_bodies:
            readers += [partial(self._of_review, review) for review in self._reviews_in_force()]
        readers += [partial(self._of_command, comment) for comment in requests]

        self.conversations: list[Conversation] = []
        for read in readers:
            try:
                if conversation := read():
                    self.conversations.append(conversation)
            except LookupFailed as failed:
                self.unread = failed.error

    def _of_thread(self, thread: Thread) -> Conversation | None:
        """Read one thread.

        Strangers' comments are skipped, so they can neither start an agent nor answer a reviewer.
        """
        conversation, history = None, list[tuple[str, str]]()
        for comment in thread.comments:
            if mark := self._our_mark(comment):
                if conversation:
                    conversation.add_answer(mark)
            elif conversation and self._is_the_authors_answer(comment, conversation):
                conversation.waits, conversation.last_answer = False, None
            elif not conversation and self._is_the_authors_note(comment, thread):
                pass
            elif self._counts(comment.author):
                conversation = self._with_comment(comment, thread, conversation, tuple(history[-_HISTORY_KEPT:]))
            else:
                continue
            history.append((comment.author, comment.body))
        if conversation and conversation.item.suggestions:
            self._note_the_authors_consent(conversation)
        return conversation

    def _note_the_authors_consent(self, conversation: Conversation) -> None:
        """A thumbs up stands in for reading the comment, and takes up a suggestion that was left for want of that."""
        item, context = conversation.item, self._context
        was_left = conversation.last_answer is not None and conversation.last_answer.why == UNREAD
        if not context.settings.fix or not (conversation.waits or was_left) or stands_alone(item.text):
            return
        if context.pull.author not in context.evidence.require(ThumbsUp(int(item.comment_id))):
            conversation.item = replace(item, needs_reading=True)
        elif was_left:
            conversation.waits, conversation.last_answer = True, None

    def _is_the_authors_note(self, comment: Comment, thread: Thread) -> bool:
        """Whether the author only explains their own diff, in a thread that no reviewer has joined."""
        author = self._context.pull.author
        if comment.author != author or suggestions_in(comment.body) or _command_of(comment) == FIX:
            return False
        others = (each for each in thread.comments if each.author != author and not self._our_mark(each))
        return not any(self._counts(each.author) for each in others)

    def _is_the_authors_answer(self, comment: Comment, conversation: Conversation) -> bool:
        """Whether the pull request's author is answering. A suggestion of theirs is a new comment, not a reply."""
        by_the_author = comment.author == self._context.pull.author != conversation.item.author
        is_a_request = suggestions_in(comment.body) or _command_of(comment) == FIX
        return by_the_author and conversation.waits and not conversation.escalation and not is_a_request

    def _with_comment(
        self, comment: Comment, thread: Thread, conversation: Conversation | None, history: tuple[tuple[str, str], ...]
    ) -> Conversation | None:
        by_a_person = not is_bot(comment.author)
        if asks_nothing(comment.body) or _command_of(comment) not in (None, FIX):
            if conversation and conversation.last_answer and by_a_person:
                # "Approved" ends an escalation, and the work is still to be done.
                conversation.last_answer = (
                    replace(conversation.last_answer, verdict="left") if conversation.escalation else None
                )
            return conversation
        item = FixItem(
            kind="thread",
            id=thread.id,
            comment_id=str(comment.id),
            text=comment.body,
            author=comment.author,
            url=thread.url,
            path=thread.path,
            lines=thread.lines,
            history=history,
            suggestions=suggestions_in(comment.body),
        )
        if conversation is None:
            return Conversation(item, thread.comments[0].id)
        last_answer = None if by_a_person else conversation.last_answer
        return Conversation(item, thread.comments[0].id, conversation.marks, last_answer=last_answer)

    def _reviews_in_force(self) -> Iterator[Review]:
        """Yield the reviews that are not dismissed, and not older than their author's latest approval."""
        reviews = self._context.snapshot.reviews
        approvals = {review.author: index for index, review in enumerate(reviews) if review.state == "approved"}
        for index, review in enumerate(reviews):
            if review.state != "dismissed" and index >= approvals.get(review.author, 0):
                yield review

    def _of_review(self, review: Review) -> Conversation | None:
        if asks_nothing(review.body) or review.author == self._context.pull.author or not self._counts(review.author):
            return None
        url = self._context.pull.url
        return self._outside_threads(
            FixItem(kind="review", id=review.id, comment_id=review.id, text=review.body, author=review.author, url=url)
        )

    def _of_command(self, comment: Comment) -> Conversation | None:
        """Read `/steward fix`. One that was refused at the time, or is old and was never taken up, is passed over."""
        context, name = self._context, f"comment-{comment.id}"
        url = f"{context.pull.url}#issuecomment-{comment.id}"
        conversation = self._outside_threads(
            FixItem(kind="command", id=name, comment_id=name, text=comment.body, author=comment.author, url=url)
        )
        is_past = Reply(comment.id).find(context.snapshot) or context.now - comment.created_at > ANSWERED_WITHIN
        return None if is_past and not conversation.marks else conversation

    def _outside_threads(self, item: FixItem) -> Conversation:
        conversation = Conversation(item)
        for comment in self._context.snapshot.comments:
            mark = AnswerMark.ending(comment.body)
            if mark and mark.comment_id == item.comment_id and self._our_mark(comment):
                conversation.add_answer(mark)
            elif not mark and conversation.escalation and self._is_a_writers_reply(comment):
                conversation.last_answer = None
        return conversation

    def _is_a_writers_reply(self, comment: Comment) -> bool:
        automated = is_bot(comment.author) or OUR_MARKS in comment.body.rstrip().split("\n")[-1]
        return not automated and is_writer(comment.author, self._context)

    def _our_mark(self, comment: Comment) -> AnswerMark | None:
        """Return the comment's mark if we may have posted it.

        That includes other bots and writers: `apply` may use another token, and a local watch posts as its user.
        """
        if (mark := AnswerMark.ending(comment.body)) is None:
            return None
        known = comment.ours or is_bot(comment.author)
        return mark if known or is_writer(comment.author, self._context) else None

    def _counts(self, author: str) -> bool:
        """Whether the author is a writer or a listed review bot."""
        counts = is_review_bot(author, self._context) if is_bot(author) else is_writer(author, self._context)
        if not counts:
            self.ignored[author] = None
        return counts


def _command_of(comment: Comment) -> str | None:
    return command_in(comment.body) if may_hold_a_command(comment) else None


def asks_nothing(body: str) -> bool:
    """Whether the comment is only praise, thanks or agreement."""
    words = " ".join(re.findall(r"\+1|[^\W_]+|[?`👎❌]", body[:200].casefold()))
    return len(body) < 200 and _PLEASANTRY.fullmatch(words) is not None
