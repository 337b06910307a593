"""The table of decision ids. All that an id implies stands in its one row."""

from enum import Enum, StrEnum, auto
from typing import Self


class Tone(StrEnum):
    """How a decision is shown. Only a problem or an action starts a status comment; the others just update one."""

    PROBLEM = "problem"
    ACTION = "action"
    WAITING = "waiting"
    GOOD = "good"
    NOTE = "note"

    @property
    def tells(self) -> bool:
        """Whether such a decision is worth a comment."""
        return self in (Tone.PROBLEM, Tone.ACTION)

    @property
    def holds_up(self) -> bool:
        """Whether such a decision stands between a pull request and its merge."""
        return self in (Tone.PROBLEM, Tone.ACTION, Tone.WAITING)


class BlockerReason(StrEnum):
    """Why only a person can move the pull request on. It is the `reason` of the `locked` notice.

    `BLOCKED` counts only when no reason above it holds.
    """

    CONFLICT = "conflict"
    PERSISTENT_FAILURE = "persistent-failure"
    NEEDS_PERSON = "needs-person"
    BASE_FIXED = "base-fixed"
    ESCALATION = "escalation"
    FIX_ROUNDS = "fix-rounds"
    RULE_BUDGET = "rule-budget"
    APPROVAL = "approval"
    REVIEWER = "reviewer"
    STUCK = "stuck"
    BLOCKED = "blocked"
    MERGE_QUEUE = "merge-queue"


class Trait(Enum):
    """What a decision means to the code that runs after its decider."""

    IN_FLIGHT = auto()
    """A rerun or a fix is due or under way, so the `approved` notice waits."""
    RERUNNING = auto()
    """Its checks are being rerun, or will be when their run ends."""
    STOPS_CLOCKS = auto()
    """A fix round is starting or running, or the next step waits for a service, so no timeout fires."""
    UNDECIDED = auto()
    """A check's final result is not in, so a blocker on a failure does not clear yet."""
    NO_CI_YET = auto()
    """CI has not started on this commit."""
    FAILURE = auto()
    """The pull request is at fault, and gets the `failed` notice."""
    BUDGET_SPENT = auto()
    """A used-up budget stands in the way, which `diagnose` reports."""
    BLOCKS_FIX = auto()
    """`propose` and `apply` cannot do their work, and fail with this reason."""
    CARD_UNSETTLED = auto()
    """The card needs another round, so the watch does not end yet."""
    NOT_WATCHING = auto()
    """The pull request is skipped, over or stuck."""
    NOT_OURS = auto()
    """Only a change of settings would let us act, so a local watch ends."""
    DORMANT = auto()
    """It is skipped only for lack of activity, which `diagnose` does not list as a skip."""
    ONLY_HOLDS_READY = auto()
    """It withholds `ready`, but does not explain why GitHub calls the pull request blocked."""
    NO_NEWS = auto()
    """GitHub shows it too, so a comment says it only if there is nothing else to say."""
    AUTHORS_TURN = auto()
    """The `silence` notice says that it is the author's turn."""
    CI_TURN = auto()
    """The `silence` notice says that it is CI's turn."""


class DecisionId(StrEnum):
    """A row holds the id, its tone, and any blocker reason and traits.

    The order of the rows is their rank: a round's first decision is its headline. The values are a public interface,
    and each is also the id of its message in `templates/`.
    """

    tone: Tone
    rank: int
    blocker_reason: BlockerReason | None
    traits: frozenset[Trait]

    def __new__(cls, value: str, tone: Tone, *implies: BlockerReason | Trait) -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.tone = tone
        member.rank = len(cls.__members__)
        member.blocker_reason = next((each for each in implies if isinstance(each, BlockerReason)), None)
        member.traits = frozenset(each for each in implies if isinstance(each, Trait))
        return member

    ERROR_STUCK = "error.stuck", Tone.PROBLEM, BlockerReason.STUCK, Trait.NOT_WATCHING
    ERROR_ROUND = "error.round", Tone.PROBLEM
    BRANCH_BROKEN = "branch.broken", Tone.PROBLEM
    BRANCH_FIXED = "branch.fixed", Tone.GOOD
    FLAKY_OPEN = "flaky.open", Tone.PROBLEM
    FLAKY_OVER = "flaky.over", Tone.GOOD
    PULL_MERGED = "pull.merged", Tone.GOOD, Trait.NOT_WATCHING
    PULL_CLOSED = "pull.closed", Tone.NOTE, Trait.NOT_WATCHING
    HOLD_CLOSING = "hold.closing", Tone.PROBLEM
    CARD_ERROR = "card.error", Tone.PROBLEM, Trait.CARD_UNSETTLED
    CARD_MOVE = "card.move", Tone.ACTION, Trait.CARD_UNSETTLED
    CARD_COMMENT = "card.comment", Tone.ACTION, Trait.CARD_UNSETTLED
    CARD_PENDING = "card.pending", Tone.WAITING
    CARD_WAITING = "card.waiting", Tone.WAITING, Trait.CARD_UNSETTLED
    CARD_DONE = "card.done", Tone.GOOD
    CARD_KEPT = "card.kept", Tone.NOTE
    CARD_COMMENTED = "card.commented", Tone.NOTE
    CARD_NOT_FOUND = "card.not-found", Tone.NOTE
    SKIP_STOPPED = "skip.stopped", Tone.NOTE, Trait.BLOCKS_FIX, Trait.NOT_WATCHING
    SKIP_UNVERIFIED_STOP = "skip.unverified-stop", Tone.NOTE, Trait.BLOCKS_FIX, Trait.NOT_WATCHING
    SKIP_CLOSED = "skip.closed", Tone.NOTE, Trait.BLOCKS_FIX, Trait.NOT_WATCHING, Trait.DORMANT
    SKIP_FORK = "skip.fork", Tone.NOTE, Trait.BLOCKS_FIX, Trait.NOT_WATCHING, Trait.NOT_OURS
    SKIP_OTHER_AUTHOR = "skip.other-author", Tone.NOTE, Trait.BLOCKS_FIX, Trait.NOT_WATCHING, Trait.NOT_OURS
    SKIP_NOT_REQUESTED = "skip.not-requested", Tone.NOTE, Trait.BLOCKS_FIX, Trait.NOT_WATCHING
    SKIP_DRAFT = "skip.draft", Tone.NOTE, Trait.BLOCKS_FIX, Trait.NOT_WATCHING
    SKIP_WIP_TITLE = "skip.wip-title", Tone.NOTE, Trait.BLOCKS_FIX, Trait.NOT_WATCHING
    SKIP_DIFF_TOO_LARGE = "skip.diff-too-large", Tone.NOTE, Trait.BLOCKS_FIX, Trait.NOT_WATCHING
    SKIP_IDLE = "skip.idle", Tone.NOTE, Trait.BLOCKS_FIX, Trait.NOT_WATCHING, Trait.DORMANT
    FIX_REFUSED = "fix.refused", Tone.PROBLEM, Trait.BLOCKS_FIX
    MERGE_CONFLICT = "merge.conflict", Tone.PROBLEM, BlockerReason.CONFLICT, Trait.AUTHORS_TURN
    REVIEW_ESCALATED = "review.escalated", Tone.PROBLEM, BlockerReason.ESCALATION
    FIX_ESCALATED = "fix.escalated", Tone.PROBLEM, BlockerReason.ESCALATION
    FIX_GAVE_UP = "fix.gave-up", Tone.PROBLEM, BlockerReason.FIX_ROUNDS
    FIX_SPENT = "fix.spent", Tone.PROBLEM, BlockerReason.FIX_ROUNDS, Trait.BUDGET_SPENT, Trait.BLOCKS_FIX
    FIX_CI_WAITS = "fix.ci-waits", Tone.PROBLEM
    CHECK_FAILED = "check.failed", Tone.PROBLEM, Trait.FAILURE, Trait.AUTHORS_TURN
    FIX_UNFIXED = "fix.unfixed", Tone.PROBLEM
    RUN_FAILED = "run.failed", Tone.PROBLEM, Trait.FAILURE, Trait.AUTHORS_TURN
    CHECK_NEEDS_PERSON = "check.needs-person", Tone.PROBLEM, BlockerReason.NEEDS_PERSON
    RERUN_SPENT = "rerun.spent", Tone.PROBLEM, BlockerReason.PERSISTENT_FAILURE, Trait.BUDGET_SPENT
    BASE_BROKEN = "base.broken", Tone.PROBLEM
    BASE_FIXED = "base.fixed", Tone.PROBLEM, BlockerReason.BASE_FIXED, Trait.AUTHORS_TURN
    RERUN_UNSAFE = "rerun.unsafe", Tone.PROBLEM, BlockerReason.PERSISTENT_FAILURE
    RERUN_OVERDUE = "rerun.overdue", Tone.PROBLEM, BlockerReason.PERSISTENT_FAILURE
    RERUN_OFF = "rerun.off", Tone.PROBLEM, BlockerReason.PERSISTENT_FAILURE
    RERUN_TOO_OLD = "rerun.too-old", Tone.PROBLEM, BlockerReason.PERSISTENT_FAILURE
    RERUN_UNSUPPORTED = "rerun.unsupported", Tone.PROBLEM, BlockerReason.PERSISTENT_FAILURE
    RERUN_REFUSED = "rerun.refused", Tone.PROBLEM, BlockerReason.PERSISTENT_FAILURE
    RULE_SPENT = "rule.spent", Tone.PROBLEM, BlockerReason.RULE_BUDGET, Trait.UNDECIDED, Trait.BUDGET_SPENT
    RULE_UNHEEDED = "rule.unheeded", Tone.PROBLEM, BlockerReason.RULE_BUDGET, Trait.UNDECIDED
    RULE_UNVERIFIED = "rule.unverified", Tone.PROBLEM, Trait.UNDECIDED
    HOLD_CAP_HEAD = "hold.cap-head", Tone.PROBLEM, Trait.BUDGET_SPENT
    HOLD_CAP_HOUR = "hold.cap-hour", Tone.PROBLEM, Trait.BUDGET_SPENT
    HOLD_CAP_RUN = "hold.cap-run", Tone.PROBLEM
    HOLD_LOCKED = "hold.locked", Tone.PROBLEM
    HOLD_NO_COMMENTS = "hold.no-comments", Tone.PROBLEM
    HOLD_ERROR = "hold.error", Tone.PROBLEM
    HOLD_RACE = "hold.race", Tone.WAITING
    HOLD_FIXING = "hold.fixing", Tone.WAITING
    CHECKS_AWAITING_PERSON = "checks.awaiting-person", Tone.PROBLEM, BlockerReason.APPROVAL, Trait.NO_CI_YET
    MERGE_QUEUE_FAILED = "merge.queue-failed", Tone.PROBLEM, BlockerReason.MERGE_QUEUE, Trait.AUTHORS_TURN
    MERGE_DEQUEUED = "merge.dequeued", Tone.PROBLEM, BlockerReason.MERGE_QUEUE, Trait.AUTHORS_TURN, Trait.NO_NEWS
    REVIEW_STUCK = "review.stuck", Tone.PROBLEM, BlockerReason.REVIEWER, Trait.CI_TURN
    CHECKS_MISSING = "checks.missing", Tone.PROBLEM, Trait.NO_CI_YET
    FIX_PUBLISH = "fix.publish", Tone.ACTION, Trait.IN_FLIGHT
    FIX_CONFIRMING = "fix.confirming", Tone.ACTION, Trait.IN_FLIGHT, Trait.BLOCKS_FIX
    FIX_RUNNING = "fix.running", Tone.ACTION, Trait.IN_FLIGHT, Trait.STOPS_CLOCKS
    SIZE_NOTE = "size.note", Tone.ACTION
    SIZE_REVIEW = "size.review", Tone.ACTION
    RERUN_START = "rerun.start", Tone.ACTION, Trait.IN_FLIGHT, Trait.RERUNNING, Trait.UNDECIDED
    RULE_COMMENT = "rule.comment", Tone.ACTION, Trait.UNDECIDED
    RULE_CANCEL = "rule.cancel", Tone.ACTION, Trait.IN_FLIGHT, Trait.UNDECIDED
    RERUN_RESUME = "rerun.resume", Tone.ACTION, Trait.IN_FLIGHT
    RERUN_CANCELLING = "rerun.cancelling", Tone.ACTION, Trait.IN_FLIGHT
    RULE_UNCONFIRMED = "rule.unconfirmed", Tone.ACTION, Trait.UNDECIDED
    RULE_DONE = "rule.done", Tone.ACTION, Trait.UNDECIDED, Trait.CI_TURN
    RULE_WAITING = "rule.waiting", Tone.ACTION, Trait.UNDECIDED
    RERUN_RUNNING = "rerun.running", Tone.ACTION, Trait.IN_FLIGHT, Trait.RERUNNING, Trait.UNDECIDED, Trait.CI_TURN
    RERUN_UNCONFIRMED = "rerun.unconfirmed", Tone.ACTION, Trait.IN_FLIGHT
    FIX_WANTED = "fix.wanted", Tone.WAITING, Trait.IN_FLIGHT
    FIX_UNREAD = "fix.unread", Tone.WAITING, Trait.BLOCKS_FIX
    CHECK_UNREAD = "check.unread", Tone.WAITING, Trait.IN_FLIGHT, Trait.UNDECIDED, Trait.CI_TURN
    RERUN_HELD = "rerun.held", Tone.WAITING, Trait.IN_FLIGHT, Trait.STOPS_CLOCKS, Trait.UNDECIDED, Trait.CI_TURN
    RERUN_WAITING = "rerun.waiting", Tone.WAITING, Trait.IN_FLIGHT, Trait.RERUNNING, Trait.UNDECIDED
    RERUN_SUPERSEDED = "rerun.superseded", Tone.NOTE
    RERUN_OTHER_FAILURE = "rerun.other-failure", Tone.WAITING
    CHECKS_RUNNING = "checks.running", Tone.WAITING, Trait.UNDECIDED, Trait.CI_TURN, Trait.NO_NEWS
    CHECKS_UNFINISHED = "checks.unfinished", Tone.WAITING
    RULE_WATCHING = "rule.watching", Tone.WAITING, Trait.UNDECIDED
    CHECKS_EXPECTED = "checks.expected", Tone.WAITING, Trait.UNDECIDED, Trait.NO_CI_YET, Trait.CI_TURN, Trait.NO_NEWS
    CHECKS_DUE = "checks.due", Tone.WAITING, Trait.UNDECIDED, Trait.CI_TURN, Trait.NO_NEWS
    CHECKS_CANCELLED = "checks.cancelled", Tone.WAITING, Trait.NO_NEWS
    CHECKS_NONE = "checks.none", Tone.WAITING, Trait.UNDECIDED, Trait.NO_CI_YET, Trait.CI_TURN, Trait.NO_NEWS
    MERGE_BEHIND = "merge.behind", Tone.WAITING, Trait.AUTHORS_TURN, Trait.NO_NEWS
    MERGE_HELD = "merge.held", Tone.WAITING, Trait.ONLY_HOLDS_READY, Trait.AUTHORS_TURN
    MERGE_STACKED = "merge.stacked", Tone.WAITING, Trait.ONLY_HOLDS_READY
    MERGE_BLOCKED = "merge.blocked", Tone.WAITING, Trait.NO_NEWS
    MERGE_UNRESOLVED = "merge.unresolved", Tone.WAITING, Trait.ONLY_HOLDS_READY, Trait.NO_NEWS
    MERGE_QUEUED = "merge.queued", Tone.WAITING, Trait.NO_NEWS
    MERGE_LONG_BLOCKED = "merge.long-blocked", Tone.WAITING, BlockerReason.BLOCKED
    CHECKS_REQUIRED_UNKNOWN = "checks.required-unknown", Tone.WAITING
    REVIEW_UNREAD = "review.unread", Tone.WAITING, Trait.ONLY_HOLDS_READY
    CHECKS_PASSED = "checks.passed", Tone.GOOD, Trait.NO_NEWS
    REVIEW_APPROVED = "review.approved", Tone.GOOD, Trait.NO_NEWS
    MERGE_UNKNOWN = "merge.unknown", Tone.NOTE, Trait.NO_NEWS
    FIX_PUSHED = "fix.pushed", Tone.NOTE
    FIX_BARRED = "fix.barred", Tone.NOTE, Trait.BLOCKS_FIX
    FIX_DROPPED = "fix.dropped", Tone.NOTE
    REVIEW_OPEN = "review.open", Tone.NOTE, Trait.NO_NEWS
    REVIEW_CAPPED = "review.capped", Tone.NOTE
    REVIEW_IGNORED = "review.ignored", Tone.NOTE
    WATCH_SILENT = "watch.silent", Tone.NOTE
    CHECKS_SKIPPED = "checks.skipped", Tone.NOTE, Trait.NO_NEWS
    CHECK_RIDES_ALONG = "check.rides-along", Tone.NOTE, Trait.NO_NEWS
    FIX_START = "fix.start", Tone.NOTE, Trait.STOPS_CLOCKS
    REVIEW_ANSWER = "review.answer", Tone.NOTE
    COMMAND_REPLY = "command.reply", Tone.NOTE
    ISSUE_CLOSE = "issue.close", Tone.NOTE
    ISSUE_REOPEN = "issue.reopen", Tone.NOTE
    NOTICE_SEND = "notice.send", Tone.NOTE
    NOTICE_MINIMIZE = "notice.minimize", Tone.NOTE
    HANDOFF_OFFER = "handoff.offer", Tone.NOTE

    @classmethod
    def stored_as(cls, value: str) -> Self:
        """Return the member for an id that was read from stored state."""
        return next(member for member in cls if member == value)

    @property
    def topic(self) -> str:
        """The part before the dot, such as `skip`, `hold` or `card`."""
        return self.partition(".")[0]
