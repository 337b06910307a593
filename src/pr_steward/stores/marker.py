"""The hidden first line of the status comment, which marks it as ours and holds the state."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from pr_steward.domain.decision_ids import BlockerReason
from pr_steward.domain.decisions import Plan
from pr_steward.domain.effects import Notify, digest
from pr_steward.domain.errors import StewardError
from pr_steward.domain.notices import EVENTS
from pr_steward.domain.pulls import MARKER, Comment, Snapshot, is_bot
from pr_steward.domain.state import Cache, Entry, Outcome, State
from pr_steward.stores import codec

MAX_BODY = 65_000
_MIN_PROSE = 1_000
_USUAL_PROSE = 10_000
_NOTICES_TAKEN = 20

CommentRenderer = Callable[[Plan, int], str]


def status_comments(comments: Iterable[Comment], trusted: Iterable[str]) -> list[Comment]:
    """Return our status comments. Both the marker and the author must match, since neither is unique.

    The oldest is first, but a local watch's own comment gives way to one that the Action trusts.
    """
    authors = {author.casefold() for author in trusted}
    marked = (comment for comment in comments if comment.body.startswith(MARKER))
    ours = (comment for comment in marked if comment.ours or comment.author.casefold() in authors)
    return sorted(ours, key=lambda each: (not is_bot(each.author) and each.author.casefold() not in authors, each.id))


def notices_of_the_author(snapshot: Snapshot, channels: Collection[str]) -> State:
    """Return what the author's own local watch has sent to these channels, so that it is not sent again.

    Nothing else in that comment is trusted. An author who forges it gains less than `/steward stop` gives them.
    """
    theirs = (each for each in snapshot.comments if each.author == snapshot.pull.author and not each.ours)
    for comment in theirs:
        with suppress(StewardError):
            if state := state_in(comment.body):
                sent = [_bare(entry) for entry in state.only_spent().ledger if _is_a_notice(entry, channels)]
                return State(ledger=tuple(sent[-_NOTICES_TAKEN:]))
    return State()


def _is_a_notice(entry: Entry, channels: Collection[str]) -> bool:
    notice = entry.effect
    if not isinstance(notice, Notify) or notice.channel not in channels:
        return False
    return notice.event in EVENTS and notice.reason in ("", *BlockerReason) and len(notice.occasion) < 200


def _bare(entry: Entry) -> Entry:
    head, nonce = entry.head[:64], entry.nonce[:16]
    return Entry(effect=entry.effect, attempt=entry.attempt, nonce=nonce, head=head, at=entry.at, outcome=Outcome.DONE)


def body_of(plan: Plan, prose: CommentRenderer) -> str:
    plan = plan if plan.state.may_quote else replace(plan, state=plan.state.without_quotes())
    for state in _ever_smaller(plan.state):
        if (room := MAX_BODY - len(_first_line(state, "").encode())) >= _USUAL_PROSE:
            break
    if room < _MIN_PROSE:
        raise StewardError("The state no longer fits in a comment. Lower max-actions-per-head, or push a commit.")
    text = prose(plan, room)
    return _first_line(state, text) + text


def _first_line(state: State, text: str) -> str:
    return f"{MARKER} {codec.encode(state, _digest_of(text))} -->\n"


def was_edited(body: str) -> bool:
    """Whether someone has changed the visible text since we wrote it."""
    return codec.shown_in(_hidden(body)) not in ("", _digest_of(body.partition("-->")[2]))


def _digest_of(text: str) -> str:
    """Leave out whitespace, which GitHub and browsers change."""
    return digest(*text.split())


def _ever_smaller(state: State) -> Iterator[State]:
    """Yield the state with less and less of what can be looked up again: first the excerpts, then whole diagnoses."""
    yield state
    kept = [
        (key, replace(known, finding=known.finding and replace(known.finding, excerpt="")))
        for key, known in sorted(state.cache.diagnoses.items())
    ]
    while kept:
        yield replace(state, cache=replace(state.cache, diagnoses=dict(kept)))
        kept = kept[: len(kept) * 3 // 4]
    yield replace(state, cache=Cache())


def state_in(body: str) -> State | None:
    if not body.startswith(MARKER):
        return None
    return codec.decode(_hidden(body), "delete the status comment")


def flaw_in(body: str) -> codec.Flaw | None:
    return codec.flaw_in(_hidden(body))


def _hidden(body: str) -> str:
    return body.removeprefix(MARKER).partition("-->")[0]
