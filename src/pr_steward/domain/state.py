"""What is remembered between rounds. A new field outside `Cache` means a new version."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from pr_steward.domain.cards import Card
from pr_steward.domain.checks import Requirement
from pr_steward.domain.diagnosis import Absence, Diagnosis
from pr_steward.domain.effects import Effect, HandOff, Notify, PublishFix, StartFix
from pr_steward.domain.issues import Break, Flakiness, Moment

VERSION = 3  # each only adds to the one before, which therefore opens as it is
HOUR = timedelta(hours=1)
QUOTES = "quotes"
UNSENT = "not sent yet"
_LONGEST_BACKOFF = timedelta(hours=2)

# A write that timed out may still land. Only after this long does its absence mean that it never will.
IN_DOUBT_FOR = timedelta(minutes=5)
OLD_NEWS = timedelta(days=1)
_MAX_ATTEMPTS = 5
_HANDOFFS_KEPT = 20


class Outcome(StrEnum):
    """How an attempt at an effect ended. When two records of one attempt are merged, the later member here wins."""

    INTENDED = "intended"
    UNKNOWN = "unknown"
    LOST = "lost"
    DROPPED = "dropped"
    FAILED = "failed"
    IMPOSSIBLE = "impossible"
    DONE = "done"

    @property
    def open(self) -> bool:
        """Whether it is unknown if the effect happened."""
        return self in (Outcome.INTENDED, Outcome.UNKNOWN)

    @property
    def spends(self) -> bool:
        """Whether the effect happened or may have, and so uses up its budgets."""
        return self.open or self is Outcome.DONE


_RANK = {outcome: rank for rank, outcome in enumerate(Outcome)}


class Grounds(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Why an action was taken: the facts of its decision that the status comment goes on showing."""

    why: str = ""
    rule: int = 0
    used: int = 0
    limit: int = 1
    category: str = "unknown"
    kind: str = "unknown"
    cause: str = ""
    commit: str = ""
    evidence: tuple[str, ...] = ()
    url: str = ""
    test: str = ""
    other_tests: int = 0
    checked: tuple[str, ...] = ()
    issue: str = ""


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A ledger entry: one attempt at one effect.

    `spends` names the budgets that it counts against. `subjects` to `detail` are only for display.
    """

    effect: Effect
    attempt: int
    nonce: str
    head: str
    at: Moment
    outcome: Outcome
    spends: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()
    more_subjects: int = 0
    grounds: Grounds = Grounds()
    detail: str = ""
    retry_at: Moment | None = None
    """When a service that could not take the effect may be asked again."""

    @property
    def is_action(self) -> bool:
        """Whether it counts against the caps. The rerun after a cancel does not, since the cancel already did."""
        return self.outcome.spends and self.effect.capped and bool(self.spends)

    @property
    def facts(self) -> dict[str, Any]:
        """The facts for a message about it."""
        links = dict.fromkeys(self.subjects[:1], self.grounds.url)
        return asdict(self.grounds) | {"more": self.more_subjects, "links": links}

    @property
    def is_unsent(self) -> bool:
        """Whether it is the intent for a chat message, and the run that owns it has not set about sending it."""
        return self.outcome is Outcome.INTENDED and self.detail == UNSENT

    def lost_if_overdue(self, now: datetime) -> Self:
        """Return this entry as lost, if its effect does not show long after it was sent, and may be sent again."""
        is_overdue = self.outcome.open and now - self.at >= IN_DOUBT_FOR
        is_lost = is_overdue and (self.effect.retried or self.is_unsent)
        return replace(self, outcome=Outcome.LOST, spends=()) if is_lost else self

    @property
    def slot(self) -> tuple[str, int]:
        """The key of this attempt. Only the run that stores it first may perform the effect."""
        return (self.effect.key, self.attempt)


class RoundError(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The last round's error. `count` is of the errors in a row that will repeat, such as a refusal."""

    phase: str
    message: str
    head: str
    at: Moment
    count: int
    trouble_since: Moment | None = None
    """When a service began to give no answer, if that is the error."""

    @property
    def retry_at(self) -> datetime:
        """The wait is as long as the trouble has lasted, so it doubles however many events come."""
        return self.at + min(self.at - (self.trouble_since or self.at), _LONGEST_BACKOFF)


class Cache(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What can be looked up again. It is dropped if it cannot be read, so a new field here needs no new version.

    `required` are the required checks as last read, which serve while CI runs.
    """

    diagnoses: dict[str, Diagnosis] = {}
    absences: dict[str, Absence | None] = {}
    required: tuple[Requirement, ...] | None = None


class Blocker(Struct, frozen=True, omit_defaults=True):
    """Whether a blocker reason holds now, and how many times it has come up. `turn` says who was waited for."""

    episode: int = 0
    open: bool = False
    turn: str = ""
    head: str = ""
    """The commit on which it last held."""
    raised_under: tuple[str, ...] = ()
    """Digests of the settings of the runs that found it, as far as those bear on it."""


class FailedNotice(Struct, frozen=True):
    """What one `failed` notice told, as digests: the labels not passed since, and each label with its cause."""

    checks: tuple[str, ...]
    causes: tuple[str, ...]


class SettledCard(Struct, frozen=True, omit_defaults=True):
    """What became of a card after the pull request ended. `outcome` is a decision id."""

    outcome: str
    state: str = ""
    url: str = ""
    why: str = ""


class Watch(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The part of the state that survives a push.

    `requested` is set once a command has named the pull request. `muted` lists the notices that were recorded but not
    sent or put off, and has `QUOTES` once a person has edited our comment.
    """

    requested: bool = False
    blockers: dict[str, Blocker] = field(default={}, name="locks")
    muted: tuple[str, ...] = ()
    seen_until: Moment | None = None
    burst: int = 0
    named_cards: tuple[Card, ...] | None = None
    cards: dict[str, SettledCard] = {}


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Everything stored about one pull request, or in one issue of ours.

    `counted_comment_ids` maps a rule's budget to the comments that count against it but are not in the ledger.
    `conditions` and `first_seen_at` hold the times when things that GitHub does not date were first seen.
    """

    head: str = ""
    base: str = ""
    ledger: tuple[Entry, ...] = ()
    conditions: dict[str, Moment] = {}
    counted_comment_ids: dict[str, tuple[int, ...]] = field(default={}, name="credits")
    first_seen_at: dict[str, Moment] = field(default={}, name="sightings")
    failed_notices: tuple[FailedNotice, ...] = ()
    watch: Watch = field(default_factory=Watch)
    own_workflows: tuple[str, ...] = ()
    error: RoundError | None = None
    issue: Break | Flakiness | None = None
    cache: Cache = field(default_factory=Cache)

    def recording(self, entries: Iterable[Entry]) -> Self:
        """Return this state with the entries merged into its ledger. For equal outcomes the existing entry stays.

        A run that gave up its claim to a slot does not thereby release another run's.
        """
        slots = {entry.slot: entry for entry in self.ledger}
        for entry in entries:
            known = slots.get(entry.slot)
            may_replace = known and (entry.nonce == known.nonce or entry.outcome is Outcome.DONE)
            if known is None or (may_replace and _RANK[entry.outcome] > _RANK[known.outcome]):
                slots[entry.slot] = entry
        return replace(self, ledger=tuple(sorted(slots.values(), key=lambda entry: (entry.at, entry.slot))))

    def confirming(self, effects: Iterable[Effect]) -> Self:
        """Return this state with each attempt at these effects recorded as done, if its outcome was unknown."""
        keys = {effect.key for effect in effects}
        found = (entry for entry in self.ledger if entry.outcome.open and entry.effect.key in keys)
        return self.recording(replace(entry, outcome=Outcome.DONE) for entry in found)

    def after(self, earlier: Iterable["State"]) -> Self:
        """Return this state with the ledgers of earlier states merged in. The first state to name a slot keeps it."""
        recorded = [entry for state in earlier for entry in state.ledger]
        return replace(self, ledger=()).recording([*recorded, *self.ledger])

    def merged_with(self, others: Sequence["State"]) -> Self:
        """Return this state with what other runs have put in the same store. Each merged field only ever grows."""
        everyone: list[State] = [self, *others]
        on_head = [state for state in everyone if state.head == self.head]
        blockers: dict[str, Blocker] = {}
        for reason, blocker in (pair for state in everyone for pair in state.watch.blockers.items()):
            blockers[reason] = max(
                blockers.get(reason, blocker), blocker, key=lambda each: (each.episode, not each.open)
            )
        counted: dict[str, tuple[int, ...]] = {}
        for budget, ids in (pair for state in on_head for pair in state.counted_comment_ids.items()):
            counted[budget] = tuple(sorted({*counted.get(budget, ()), *ids}))
        watch = replace(
            self.watch,
            requested=any(state.watch.requested for state in everyone),
            blockers=blockers,
            muted=tuple(sorted({name for state in everyone for name in state.watch.muted})),
        )
        return replace(
            self.after(others),
            watch=watch,
            counted_comment_ids=counted,
            failed_notices=max((state.failed_notices for state in on_head), key=len),
            own_workflows=tuple(sorted({path for state in everyone for path in state.own_workflows})),
        )

    def pruned(self, now: datetime) -> Self:
        """Return this state without the ledger entries of earlier commits that no longer matter.

        It keeps the last hour's entries for the hourly cap, review handoffs, the latest fix and each blocker's notice.
        """
        effects = [entry.effect for entry in self.ledger]
        notices = {(each.reason, each.channel): each for each in effects if isinstance(each, Notify) and each.reason}
        handoffs = [each for each in effects if isinstance(each, HandOff) and each.lasting][-_HANDOFFS_KEPT:]
        spent = (entry.effect for entry in self.ledger if entry.outcome.spends)
        fixes = {each.kind: each for each in spent if isinstance(each, StartFix | PublishFix)}
        lasting: list[Effect] = [*notices.values(), *handoffs, *fixes.values()]
        keys = {each.key for each in lasting}
        kept = (
            each for each in self.ledger if each.head == self.head or now - each.at < HOUR or each.effect.key in keys
        )
        state = replace(self, ledger=tuple(kept))
        return state if state.may_quote else state.without_quotes()

    @property
    def may_quote(self) -> bool:
        return QUOTES not in self.watch.muted

    def muting(self, *names: str) -> Self:
        return replace(self, watch=replace(self.watch, muted=tuple(sorted({*self.watch.muted, *names}))))

    def without_quotes(self) -> Self:
        """Return this state with no text from a log, for good. Whatever a person removed from our comment was that."""
        ledger = tuple(replace(entry, grounds=replace(entry.grounds, cause="")) for entry in self.ledger)
        diagnoses = {key: known.without_quotes() for key, known in self.cache.diagnoses.items()}
        cache = replace(self.cache, diagnoses=diagnoses)
        issue = self.issue and self.issue.without_quotes()
        return replace(self.muting(QUOTES), ledger=ledger, cache=cache, issue=issue)

    def only_spent(self) -> Self:
        """Return this state with only the entries that may be copied to another store.

        An abandoned attempt stays behind, since its slot could clash with a live attempt there.
        """
        over = {reason for reason, blocker in self.watch.blockers.items() if not blocker.open}
        # The other store counts the episodes of a blocker afresh, so the notice of one that is over must stay behind.
        live = (e for e in self.ledger if not (isinstance(e.effect, Notify) and e.effect.reason in over))
        return replace(self, ledger=tuple(entry for entry in live if entry.outcome.spends))

    def on_head(self) -> list[Entry]:
        return [entry for entry in self.ledger if entry.head == self.head]

    def spent(self) -> list[Entry]:
        """Return the entries on this head whose effect happened or may have."""
        return [entry for entry in self.on_head() if entry.outcome.spends]

    def waiting_channels(self, now: datetime) -> set[str]:
        """Return the channels that may not be asked again yet."""
        waits = (entry.effect for entry in self.ledger if entry.retry_at and now < entry.retry_at)
        return {effect.channel for effect in waits if isinstance(effect, Notify)}

    def may_try(self, effect: Effect, now: datetime) -> bool:
        """Whether the effect has neither happened, nor failed so often that it is given up."""
        attempts = [entry for entry in self.ledger if entry.effect.key == effect.key]
        failed = [entry for entry in attempts if entry.outcome is Outcome.FAILED]
        was_refused = sum(entry.retry_at is None for entry in failed) >= _MAX_ATTEMPTS
        is_too_late = any(entry.retry_at and now - entry.at >= OLD_NEWS for entry in failed)
        return not (was_refused or is_too_late or any(entry.outcome.spends for entry in attempts))

    def next_attempt(self, effect: Effect) -> int:
        return 1 + max((entry.attempt for entry in self.ledger if entry.effect.key == effect.key), default=0)
