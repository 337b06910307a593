"""Follows our reruns to their end. One that the workflow's own token asked for raises no event."""

import logging
from collections.abc import Callable

from msgspec.structs import replace

from pr_steward.domain.errors import NoAnswer, Refused, RunStopped
from pr_steward.domain.reports import PullReport, Report
from pr_steward.engine.sweep import watch
from pr_steward.engine.watcher import Watcher
from pr_steward.github.actions.runs import has_ended
from pr_steward.github.pulls import open_head

log = logging.getLogger(__name__)

POLL_SECONDS = 30
_POLLS_PER_SLOW_TURN = 3


class RerunWait:
    """`waiting` are the pull requests whose reruns are still followed, as their last rounds left them."""

    def __init__(self, watcher: Watcher, pulls: list[PullReport]) -> None:
        self._watcher = watcher
        self._client = watcher.connection.client
        self.waiting = {pull.number: pull for pull in pulls if self._is_followed(pull)}

    def until(self, deadline: float, on_round: Callable[[Report], None]) -> None:
        """Poll, and run a round whenever a run ends. Stop at the timer's `deadline`, or when later jobs have work."""
        polls = 0
        while self.waiting and self._client.timer.elapsed() + POLL_SECONDS <= deadline:
            self._client.timer.sleep(POLL_SECONDS)
            polls += 1
            try:
                due = [pull.number for pull in list(self.waiting.values()) if self._has_news(pull, polls)]
            except (RunStopped, Refused) as error:
                log.warning("The wait for a rerun ends here, and the next sweep goes on. %s", error)
                self.waiting.clear()
                return
            if due:
                on_round(report := self._round(due))
                if report.has_work_for_later_jobs:
                    return

    def _has_news(self, pull: PullReport, polls: int) -> bool:
        """A pull request whose head has moved is dropped, since the new commit raises events of its own."""
        if pull.awaited is None or pull.pull is None:
            return False
        # A pull request's body holds the time of the repository's last push, so its poll is not always free.
        is_slow_turn = polls % _POLLS_PER_SLOW_TURN == 0
        try:
            if is_slow_turn and open_head(self._client, pull.number) != pull.pull.head:
                del self.waiting[pull.number]
                return False
            a_run_has_ended = any(has_ended(self._client, *run) for run in pull.awaited.runs.items())
        except NoAnswer:
            a_run_has_ended = False
        is_due = pull.awaited.needs_rounds and is_slow_turn
        return a_run_has_ended or is_due or not self._is_followed(pull)

    def _round(self, numbers: list[int]) -> Report:
        self._watcher.forget_reads()
        report = watch(self._watcher, numbers)
        for pull in report.pulls:
            before = self.waiting.pop(pull.number)
            if pull.failure and pull.failure.transient and before.awaited:
                pull = replace(before, awaited=replace(before.awaited, needs_rounds=True))
            if self._is_followed(pull):
                self.waiting[pull.number] = pull
        if report.stopped:
            self.waiting.clear()
        return report

    def _is_followed(self, pull: PullReport) -> bool:
        limit = self._watcher.connection.settings.wait_for_rerun
        return pull.awaited is not None and limit is not None and self._client.now < pull.awaited.since + limit
