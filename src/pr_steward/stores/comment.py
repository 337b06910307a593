"""State in a pull request's status comment, or in the body of an issue of ours.

Comments have no compare-and-swap, but a comment's edit history puts all writes in one order. A run may perform an
effect only if its own revision is the first that holds that attempt.
"""

import logging
from collections.abc import Iterable
from datetime import datetime
from itertools import takewhile
from typing import Protocol

from msgspec.structs import replace

from pr_steward.domain.decisions import Plan
from pr_steward.domain.effects import same_text
from pr_steward.domain.errors import LostRace, NoAnswer, NotFound, RateLimited
from pr_steward.domain.pulls import Comment
from pr_steward.domain.state import State
from pr_steward.github.client import Timer
from pr_steward.github.comments import EditHistory
from pr_steward.stores.codec import Flaw
from pr_steward.stores.marker import CommentRenderer, body_of, flaw_in, state_in, was_edited

log = logging.getLogger(__name__)

REVISIONS = 20
SETTLE_SECONDS = 2.0
_HISTORY_READS = 3


class CommentPlace(Protocol):
    """Where the text is that holds the state. `found` is what was there at first, the one that counts in front."""

    found: list[Comment]

    def read(self) -> list[Comment]: ...

    def post(self, body: str, plan: Plan) -> Comment: ...

    def in_order(self, found: list[Comment]) -> list[Comment]: ...

    def edit(self, comment: Comment, body: str) -> None: ...

    def history(self, comment: Comment) -> EditHistory: ...

    def remove(self, duplicate: Comment, original: Comment) -> None: ...


class CommentStore:
    in_comment = True

    def __init__(self, place: CommentPlace, timer: Timer, prose: CommentRenderer) -> None:
        self._place = place
        self._timer = timer
        self._prose = prose
        self._comments = list(place.found)
        self._claimed = False
        self._holds_our_intents = False
        self._unanswered_post = ""

    def load(self) -> State:
        states = [state_in(comment.body) or self._recovered(comment) for comment in self._comments]
        state = states[0].merged_with(states) if states else State()
        is_edited = any(was_edited(each.body) or flaw_in(each.body) == "edited" for each in self._comments)
        return state.without_quotes() if is_edited else state

    def flaws(self) -> set[Flaw]:
        damage = {flaw for comment in self._comments if (flaw := flaw_in(comment.body))}
        return damage | {"duplicate"} if len(self._comments) > 1 else damage

    def claim(self, plan: Plan, nonce: str, now: datetime) -> State:
        if not self._comments and self._create(plan, now):
            self._claimed = True
            return State()  # a comment's first text comes before all of its edits
        started_from = self._comments[0].body
        known = self.load()
        try:
            self._edit(replace(plan, state=plan.state.merged_with([known])), now)
        except NoAnswer:
            self._holds_our_intents = True  # the edit may have landed
            raise
        self._holds_our_intents = True
        earlier = self._states_before(nonce, started_from)
        self._claimed = True
        return (earlier[-1] if earlier else known).merged_with([*earlier, known])

    def save(self, plan: Plan, now: datetime) -> State | None:
        if not self._comments and not plan.worth_keeping:
            return None
        if not self._comments and not self._create(plan, now):
            return self.load().merged_with([plan.state])
        if not self._shows(plan, now) and (merged := self._update(plan, now)):
            return merged
        self._delete_duplicates()
        return None

    def release(self, plan: Plan, now: datetime) -> None:
        if self._unanswered_post:
            listed = self._place.read()
            self._comments = [comment for comment in listed if same_text(comment.body, self._unanswered_post)]
        if self._comments and (self._holds_our_intents or self._unanswered_post):
            self._edit(plan, now)

    def _update(self, plan: Plan, now: datetime) -> State | None:
        """Edit the comment, unless another run has since we read it. Then look whether one came in between."""
        started_from = self._comments[0].body
        if not self._claimed and not same_text((history := self._history()).body, started_from):
            return plan.state.merged_with(_states([history.body, *history.revisions]))
        try:
            self._edit(plan, now)
        except NoAnswer:
            self._edit(plan, now)  # the same text again does no harm, and settles whether the outcomes are stored
        try:
            revisions, ours = self._history().revisions, self._comments[0].body
        except (NoAnswer, RateLimited):
            if self._claimed:
                return None  # the outcomes are stored, and a handoff among them must still be delivered
            raise
        since = takewhile(lambda body: not same_text(body, started_from), revisions)
        overwrote = any(not same_text(body, ours) for body in since)
        whole = plan.state.merged_with(_states(revisions))
        return whole if overwrote or whole.pruned(now) != plan.state.pruned(now) else None

    def _shows(self, plan: Plan, now: datetime) -> bool:
        """Whether the comment is up to date, apart from entries that are due to be pruned."""
        shown = self._comments[0].body
        return same_text(shown, body_of(plan, self._prose)) or same_text(shown, self._body(plan, now))

    def _recovered(self, comment: Comment) -> State:
        log.warning("%s: the stored state is damaged; rebuilding it from what GitHub shows.", self._place)
        states = _states(self._place.history(comment).revisions)
        return states[-1].merged_with(states) if states else State()

    def _create(self, plan: Plan, now: datetime) -> bool:
        """Post the status comment. If two runs both did, the lowest id wins. Return whether that is ours."""
        body = self._body(plan, now)
        try:
            posted = self._place.post(body, plan)
        except NoAnswer:
            self._unanswered_post = body
            raise
        self._comments, self._holds_our_intents = [posted], True
        self._timer.sleep(SETTLE_SECONDS)
        listed = [comment for comment in self._place.read() if comment.id < posted.id]
        self._comments = self._place.in_order([*listed, posted])
        if self._comments[0] != posted:
            self._holds_our_intents = False
            self._place.remove(self._comments.pop(), self._comments[0])
        return self._comments[0] == posted

    def _edit(self, plan: Plan, now: datetime) -> None:
        body = self._body(plan, now)
        try:
            self._place.edit(self._comments[0], body)
        except NotFound as gone:
            raise LostRace("The status comment was deleted in the meantime.") from gone
        self._comments[0] = replace(self._comments[0], body=body)

    def _body(self, plan: Plan, now: datetime) -> str:
        return body_of(replace(plan, state=plan.state.pruned(now)), self._prose)

    def _history(self) -> EditHistory:
        try:
            return self._place.history(self._comments[0])
        except NotFound as gone:
            raise LostRace("The status comment was deleted in the meantime.") from gone

    def _states_before(self, nonce: str, started_from: str) -> list[State]:
        for _ in range(_HISTORY_READS):
            history = self._history()
            ours = [index for index, body in enumerate(history.revisions) if _claims(body, nonce)]
            if ours and same_text(history.revisions[0], history.body):
                # A later run may have copied our intents, so our own revision is the oldest that has them.
                older = history.revisions[ours[-1] + 1 :]
                if len(history.revisions) == REVISIONS and not any(same_text(body, started_from) for body in older):
                    raise LostRace("Too many other runs edited the status comment to tell who was first.")
                return _states(older)
            self._timer.sleep(SETTLE_SECONDS / 2)
        if len(history.revisions) == REVISIONS and not ours:
            raise LostRace("Too many other runs edited the status comment to tell who was first.")
        return self._states_by_reading_back(nonce)

    def _states_by_reading_back(self, nonce: str) -> list[State]:
        log.warning("%s: the comment's edit history is unavailable; reading its body back instead.", self._place)
        body = self._history().body
        if not _claims(body, nonce):
            raise LostRace("Another run overwrote our claim.")
        return [_without(state, nonce) for state in _states([body])]

    def _delete_duplicates(self) -> None:
        """Delete all status comments but the first, which by now holds their ledgers."""
        for duplicate in self._comments[1:]:
            self._place.remove(duplicate, self._comments[0])
        del self._comments[1:]


def _states(newest_first: Iterable[str]) -> list[State]:
    """Return the revisions' states, oldest first and without the damaged ones."""
    states = ((state_in(body), was_edited(body)) for body in reversed(list(newest_first)))
    return [state.without_quotes() if is_edited else state for state, is_edited in states if state]


def _claims(body: str, nonce: str) -> bool:
    return any(entry.nonce == nonce for state in _states([body]) for entry in state.ledger)


def _without(state: State, nonce: str) -> State:
    return replace(state, ledger=tuple(entry for entry in state.ledger if entry.nonce != nonce))
