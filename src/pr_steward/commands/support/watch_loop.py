"""The local watch: a round every few minutes, until the pull request ends or needs someone."""

import contextlib
import math
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from typing import TextIO

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.agent.loop import watch_and_fix
from pr_steward.commands.support.local_watch import opening_line, warn_of_a_language_that_we_lack
from pr_steward.commands.support.output import ring_for_notices
from pr_steward.commands.support.process import Process
from pr_steward.connection import Connection
from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import NextAction, any_implies, with_id
from pr_steward.domain.errors import NoAnswer, Refused, RunStopped
from pr_steward.domain.notices import TO_TERMINAL
from pr_steward.domain.pulls import is_a_person
from pr_steward.domain.reports import PullReport, Report
from pr_steward.engine.watcher import Watcher
from pr_steward.pulls.notices.delivery import channels_for
from pr_steward.render import reports
from pr_steward.render.escape import inert_for_runner
from pr_steward.render.status_line import ending_of


class Ending(Struct, frozen=True):
    status: str
    next_step: str = ""


SETTLED = Ending("")  # The caller will act and watch again, so there is no last line.


class LiveWatch:
    def __init__(self, watcher: Watcher, number: int, process: Process, out: TextIO) -> None:
        self._watcher = watcher
        self._connection = watcher.connection
        self._number = number
        self._process = process
        self._out = out
        self._report = watcher.report([PullReport(number=number)])
        self._began: datetime | None = None
        self._failures = 0

    def until_it_ends(self, interval: float, timeout: float | None) -> tuple[Report, Ending]:
        timer, is_for_an_agent = self._process.timer, self._watcher.options.wants_next_step
        deadline = timer.elapsed() + (math.inf if timeout is None else timeout)
        try:
            self._open(interval)
            with self._view() as show:
                while (ending := self._round(show)) is None:
                    if (left := deadline - timer.elapsed()) <= self._rate_limit_lasts():
                        ending = SETTLED if is_for_an_agent else Ending("stopped")
                        break
                    timer.sleep(max(min(interval, left), self._rate_limit_lasts()))
                    self._watcher.next_poll()
        except KeyboardInterrupt:
            self._report = replace(self._report, stopped="", pulls=(replace(self._report.pulls[0], failure=None),))
            ending = Ending("stopped")
        if ending.status == "stopped" and not (self._report.pulls[0].handoffs or is_for_an_agent):
            self._say("watch.ends")
        return self._report, ending

    def _open(self, interval: float) -> None:
        """Say what the watch will do. If the settings cannot be read, the first round reports why."""
        with contextlib.suppress(RunStopped, NoAnswer, Refused):
            self._connection.read_settings()
            every = f"{interval / 60:g} min" if interval >= 60 else f"{interval:g} s"
            print(opening_line(self._connection, self._number, every), file=self._out, flush=True)
            warn_of_a_language_that_we_lack(self._connection)
            if self._watcher.options.lacks_consent and is_a_person(self._connection.graph.viewer):
                self._say("watch.no-consent")

    def _round(self, show: Callable[[Report], None]) -> Ending | None:
        report = watch_and_fix(self._watcher, self._number, self._process.environ, self._began)
        self._report = replace(report, pulls=report.pulls or self._report.pulls, remarks=())
        if report.pulls and (pull := report.pulls[0].pull) and self._began is None:
            self._began = self._connection.client.now
            channels = channels_for(self._connection.settings, pull, self._connection.graph.viewer)
            if channels == [TO_TERMINAL] and not self._watcher.options.wants_next_step:
                self._say("watch.terminal-only")
        show(report)
        ring_for_notices(report, self._out)
        if report.stopped:
            return None if report.retry_at else Ending("blocked")
        return self._ending(report.pulls[0])

    def _ending(self, outcome: PullReport) -> Ending | None:
        failure = outcome.failure if outcome.failure and outcome.failure.phase != "notify" else None
        self._failures = self._failures + (not failure.transient) if failure else 0
        if outcome.handoffs:
            return Ending("stopped", f"act on the {outcome.handoffs[0].facts['reason']} above, then watch again")
        if status := ending_of(outcome):
            return Ending(status)
        if failure and (self._began is None or self._failures >= self._connection.settings.max_retries):
            return Ending("blocked")
        if outcome.next_step and outcome.next_step.action is not NextAction.WAIT:
            return SETTLED
        if any_implies(outcome.decisions, Trait.NOT_OURS):
            return Ending("stopped", "change the setting named above, then watch again")
        return Ending("stopped") if with_id(outcome.decisions, DecisionId.WATCH_SILENT) else None

    def _rate_limit_lasts(self) -> float:
        retry_at = self._report.retry_at
        return max((retry_at - self._connection.client.now).total_seconds(), 0) if retry_at else 0

    def _say(self, message_id: str) -> None:
        print(self._connection.messages.plain.message(message_id, number=self._number), file=self._out, flush=True)

    @contextlib.contextmanager
    def _view(self) -> Iterator[Callable[[Report], None]]:
        """Yield a function that shows a round.

        Actions are printed; the status is redrawn, or printed when it changes.
        """
        if (is_for_an_agent := self._watcher.options.wants_next_step) or not self._out.isatty():
            write = partial(print, end="", file=self._out, flush=True)
            yield _Lines(self._connection, write, status=not is_for_an_agent).show
            return
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        with Live(console=Console(file=self._out, highlight=False), auto_refresh=False) as live:
            lines = _Lines(self._connection, lambda text: live.console.print(Text(text), end=""), status=False)

            def show(report: Report) -> None:
                lines.show(report)
                clock = self._connection.messages.plain.message("watch.checked", at=self._connection.client.now)
                live.update(Text.assemble(lines.last_status, (clock, "dim")), refresh=True)

            yield show


class _Lines:
    def __init__(self, connection: Connection, write: Callable[[str], None], *, status: bool = True) -> None:
        self._connection = connection
        self._write = write
        self._prints_status = status
        self.last_status = ""

    def show(self, report: Report) -> None:
        messages = self._connection.messages
        status = reports.for_terminal(replace(report, pulls=tuple(map(_without_actions, report.pulls))), messages)
        is_a_repeated_plan = report.dry_run and self.last_status
        acted = not is_a_repeated_plan and any(pull.actions or pull.handoffs or pull.burst for pull in report.pulls)
        if acted or (self._prints_status and status != self.last_status):
            shown = report if self._prints_status else replace(report, pulls=tuple(map(_only_actions, report.pulls)))
            self._write(f"{self._connection.client.now:%H:%M} UTC {reports.for_terminal(shown, messages)}")
        for line in (*reports.problems(report), *report.remarks):
            self._write(inert_for_runner(f"{line}\n"))
        self.last_status = status


def _without_actions(report: PullReport) -> PullReport:
    return replace(report, actions=(), handoffs=(), burst=0)


def _only_actions(report: PullReport) -> PullReport:
    return replace(report, decisions=())
