"""The fix rounds so far, from the ledger and, in case that is lost, from commit trailers and our replies."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property

from msgspec import Struct

from pr_steward.ci.needs import RunAttempt
from pr_steward.domain.effects import Effect, Fixer, PublishFix, StartFix
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.fixes import Answer, LoggedCommit
from pr_steward.domain.state import IN_DOUBT_FOR, Entry
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.fixes import commit_message
from pr_steward.pulls.fixes.commit_message import FixCommit
from pr_steward.pulls.fixes.review_threads import Conversation
from pr_steward.settings.table import Settings

_UNLIMITED_COMMAND = timedelta(hours=1)


def longest_round(settings: Settings) -> timedelta:
    """Return how long a fix round can take, if each of its commands uses all of `agent-timeout`."""
    commands = 6 + 3 * settings.agent_tries  # a setup and a check first, after each try, and twice last
    return (settings.agent_timeout or _UNLIMITED_COMMAND) * commands + IN_DOUBT_FOR


class FixResult(Struct, frozen=True):
    """A finished round. `commit` is empty if it changed nothing."""

    round: int
    answers: tuple[Answer, ...]
    commit: str = ""


class FixHistory:
    """The rounds of one pull request.

    `unconfirmed` is true if a commit was sent and GitHub does not list it yet, and `confirmed` are those that it lists.
    """

    def __init__(
        self, conversations: list[Conversation], logged: Sequence[LoggedCommit], context: DecisionContext
    ) -> None:
        self._conversations = conversations
        self._context = context
        self._spent = [entry for entry in context.state.ledger if entry.outcome.spends]
        self._log = [commit_message.read(commit) for commit in logged]
        self._log_is_current = bool(logged) and logged[-1].id == context.pull.head
        self.unconfirmed = False
        self.confirmed: list[Effect] = []
        self.results = self._results()

    def _results(self) -> list[FixResult]:
        commits = {commit.round: commit for commit in self._log if commit}
        results = {number: FixResult(number, commit.answers, commit.id) for number, commit in commits.items()}
        for entry, publish in ((e, e.effect) for e in self._spent if isinstance(e.effect, PublishFix)):
            if not publish.sends_request:
                results[publish.round] = FixResult(publish.round, publish.answers)
            elif commit := commits.get(publish.round):
                results[publish.round] = FixResult(publish.round, publish.answers, commit.id)
                self.confirmed.append(publish)
            else:
                self.unconfirmed |= self._context.now - entry.at < IN_DOUBT_FOR
        return [results[number] for number in sorted(results)]

    def last_commits(self, count: int) -> list[FixCommit]:
        """Return the last `count` commits if all of them are fix commits, and otherwise nothing."""
        fixes = [commit for commit in self._log[-count:] if commit]
        return fixes if self._log_is_current and len(fixes) == count else []

    def has_published(self, proposal: str) -> bool:
        sent = (entry.effect for entry in self._spent if isinstance(entry.effect, PublishFix))
        has_a_result = self.unconfirmed or any(result.round == self.used for result in self.results)
        return has_a_result and any((publish.round, publish.proposal) == (self.used, proposal) for publish in sent)

    @cached_property
    def _finished(self) -> int:
        rounds = [entry.effect.round for entry in self._spent if isinstance(entry.effect, PublishFix)]
        rounds += [mark.round for conversation in self._conversations for mark in conversation.marks]
        return max((*rounds, *(result.round for result in self.results)), default=0)

    @cached_property
    def used(self) -> int:
        """The number of rounds used. Every round that started counts, since its agent may have cost money."""
        return max([self._finished, *(e.effect.round for e in self._spent if isinstance(e.effect, StartFix))])

    @cached_property
    def started(self) -> Entry | None:
        """The ledger entry that started the latest round, if that has no result and the head has not moved."""
        starts = (e for e in self._spent if isinstance(e.effect, StartFix) and e.effect.round == self.used)
        start = next(starts, None)
        return start if start and self.used > self._finished and start.head == self._context.pull.head else None

    @property
    def is_running(self) -> bool:
        start, context = self.started, self._context
        if start is None or not isinstance(start.effect, StartFix):
            return False
        at_work = self._is_at_work(start.effect.fixer)
        return context.now - start.at < longest_round(context.settings) if at_work is None else at_work

    def _is_at_work(self, fixer: Fixer) -> bool | None:
        """Whether the fixer is still running, or None if only elapsed time can tell.

        Starting a new local watch is taken to mean that the previous one has ended.
        """
        this_round = self._context.round
        if fixer.run_id and fixer != this_round.fixer:
            run = self._context.evidence[RunAttempt(fixer.run_id, fixer.attempt)]
            return None if isinstance(run, Unavailable) else run.state.pending
        if fixer.watch and this_round.fixer and this_round.fixer.watch and fixer != this_round.fixer:
            return False if fixer.watch == this_round.fixer.watch or this_round.retrying else None
        return True if fixer.run_id else None
