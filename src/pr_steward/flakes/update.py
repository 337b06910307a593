"""Brings the history up to date: lists the runs that it has not seen, and reads those that were rerun."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from pr_steward.connection import Connection
from pr_steward.domain.checks import Artifact, Run
from pr_steward.domain.errors import NoAnswer
from pr_steward.domain.history import KEPT_FOR, History, RunRecord
from pr_steward.domain.issues import Flakiness
from pr_steward.flakes.passes import count_passes
from pr_steward.flakes.reader import RunReader
from pr_steward.flakes.store import HistoryStore
from pr_steward.github.actions import artifacts, runs
from pr_steward.settings.patterns import any_matches

SWEEP_BUDGET = 60
_LARGEST_STEP = 8  # a log with its redirect and its annotations, and reads that are tried again
_PAGES_PER_FILTER = 10
_LONGEST_RUN = timedelta(hours=6)

# Called with the number of runs that have been listed, and of reruns that have been read.
ReadingProgress = Callable[[int, int], None]


class _OutOfBudget(Exception):
    pass


def keep_up(
    connection: Connection, store: HistoryStore, newest: tuple[Run, ...], open_flakes: Sequence[Flakiness] | None
) -> None:
    """Update the history after a sweep, within `SWEEP_BUDGET` requests. Only issues need counted passes."""
    update = HistoryUpdate(connection, budget=SWEEP_BUDGET, newest=newest)
    if open_flakes is not None or update.has_news(store.load):
        with store.changing() as history:
            if not store.is_newer:
                update.read_into(history, open_flakes)


class HistoryUpdate:
    """One update, of the last `reach`. It stops at its `budget` of requests, and at the quota's reserve."""

    def __init__(
        self,
        connection: Connection,
        *,
        budget: int | None = None,
        reach: timedelta = KEPT_FOR,
        newest: tuple[Run, ...] | None = None,
        on_progress: ReadingProgress = lambda *_: None,
    ) -> None:
        self._connection = connection
        self._client = connection.client
        self._last_request = None if budget is None else connection.client.requests + budget
        self._began = connection.client.now
        self._since = self._began - reach
        self._on_progress = on_progress
        self._reader: RunReader | None = None
        self._listed: dict[int, Run] = {run.id: run for run in newest or ()}
        self._newest = self._page() if newest is None else newest

    def has_news(self, stored: Callable[[], History]) -> bool:
        """Whether there may be anything to read. The stored history is fetched only if the newest runs cannot tell."""
        if not (self._has_older_runs or self._reports or any(run.attempt > 1 for run in self._newest)):
            return False
        history = stored()
        if self._unread(self._newest, history) or self._unread_reports(history):
            return True
        until = history.listed_until
        is_behind = not until or any(run.created_at > until for run in self._theirs(self._newest))
        return self._has_older_runs and bool(is_behind or history.gaps or self._new_gap(history))

    def read_into(self, history: History, open_flakes: Sequence[Flakiness] | None = None) -> None:
        """Read the new runs into the history. If the reading stops early, the history says where to go on."""
        if (days := (self._began - self._since).days) > history.days:
            history.days, history.listed_until = days, None
        reader = self.reader_of(history)
        oldest = self._began - timedelta(days=history.days)
        try:
            self._take(self._newest, history, reader)
            gaps = (*self._new_gap(history), *history.gaps) if len(self._newest) == runs.PAGE_SIZE else ()
            history.gaps = [(max(start, oldest), end) for start, end in gaps if end >= oldest]
            history.listed_until = self._settled_until()
            self._read_late_reruns(history, reader)
            while history.gaps and history.gaps[0][1] >= self._since:
                self._read_gap(history, reader)
            reader.read_reports(self._unread_reports(history))
            if open_flakes is not None:
                count_passes(history, reader, open_flakes)
        except _OutOfBudget:
            return
        for error in reader.passed_over.values():
            raise error

    def reader_of(self, history: History) -> RunReader:
        """Return the one reader of this update. With no budget, it keeps what it reads in the history."""
        keeps_readings = self._last_request is None
        self._reader = self._reader or RunReader(
            self._connection, history, self._make_room, keeps_readings=keeps_readings
        )
        return self._reader

    @property
    def _has_older_runs(self) -> bool:
        return len(self._newest) == runs.PAGE_SIZE and self._newest[-1].created_at >= self._since

    @cached_property
    def _reports(self) -> list[Artifact]:
        patterns = self._connection.settings.test_reports
        listed = artifacts.latest(self._client) if patterns else ()
        return [each for each in listed if any_matches(patterns, each.name) and each.created_at >= self._since]

    def _new_gap(self, history: History) -> list[tuple[datetime, datetime]]:
        """Return the stretch between what was listed before and the newest page, if there is one."""
        start = history.listed_until or self._began - timedelta(days=history.days)
        end = self._newest[-1].created_at
        return [(start, end)] if start < end else []

    def _settled_until(self) -> datetime:
        """Return the time before which no listed run is still in its first attempt."""
        running = (run for run in self._theirs(self._newest) if run.state.pending and run.attempt == 1)
        recent = [run.created_at for run in running if self._began - run.created_at < _LONGEST_RUN]
        return min(recent, default=self._newest[0].created_at if self._newest else self._began - KEPT_FOR)

    def _read_gap(self, history: History, reader: RunReader) -> None:
        """List the newest gap from its end, which moves back with each page that has been read."""
        start, end = history.gaps[0]
        for page in self._pages_back(start, end, has_a_run_at_its_end=True):
            self._take(page, history, reader)
            if len(page) == runs.PAGE_SIZE and page[-1].created_at >= start:
                history.gaps[0] = (start, min(page[-1].created_at, end))
                if page[-1].created_at < self._since:
                    return
        del history.gaps[0]

    def _read_late_reruns(self, history: History, reader: RunReader) -> None:
        """A rerun keeps its place in the list. So a late one shows only in that its run is no longer a failed one."""
        unseen = {run: at for run, at in history.may_be_rerun.items() if run not in self._listed and at >= self._since}
        if not unseen:
            return
        for page in self._pages_back(min(unseen.values()), max(unseen.values()), status="failure"):
            self._take(page, history, reader)
        for run_id in (run_id for run_id in unseen if run_id not in self._listed):
            self._make_room()
            if run := runs.one(self._client, run_id):
                self._take([run], history, reader)
            else:
                history.may_be_rerun.pop(run_id, None)

    def _pages_back(
        self, start: datetime, end: datetime, *, has_a_run_at_its_end: bool = False, **filters: Any
    ) -> Iterator[tuple[Run, ...]]:
        """Yield the runs of a stretch of time, newest first. Each page is asked for from where the last one ended.

        So it must begin with a run that is known, which shows that GitHub's search index is not behind.
        """
        number = 1
        while True:
            asked = {"created": f"{start:%Y-%m-%dT%H:%M:%SZ}..{end:%Y-%m-%dT%H:%M:%SZ}", "page": number, **filters}
            page = self._page(**asked)
            if has_a_run_at_its_end and number == 1 and not (page and page[0].created_at >= end):
                # If that run has been deleted, a second answer is the same as the first.
                first, page = page, self._page(**asked)
                if not page or (page != first and page[0].created_at < end):
                    raise NoAnswer("Could not list older runs: GitHub's list lacks runs that exist. Try again later.")
            yield page
            if len(page) < runs.PAGE_SIZE or page[-1].created_at < start:
                return
            if page[-1].created_at < end:
                end, number, has_a_run_at_its_end = page[-1].created_at, 1, True
            elif number < _PAGES_PER_FILTER:
                number += 1
            else:  # more runs in one second than a filter serves
                end = end - timedelta(seconds=1)
                number = 1
                has_a_run_at_its_end = False

    def _take(self, listed: Sequence[Run], history: History, reader: RunReader) -> None:
        for run in self._theirs(listed):
            known = history.runs.get(run.id)
            record = RunRecord.of(run)
            if known is None or (known.attempt, known.state) != (record.attempt, record.state):
                history.runs[run.id] = record
        reader.read_reruns(self._unread(listed, history))
        for run in self._theirs(listed):
            # A first attempt on the newest page is listed again anyway: see `_settled_until`.
            is_under_way = run.state.pending and (run.attempt > 1 or run not in self._newest)
            if run.failed or is_under_way or run.id in reader.passed_over:
                history.may_be_rerun[run.id] = run.created_at
            else:
                history.may_be_rerun.pop(run.id, None)
        self._on_progress(len(self._listed), len(history.read_runs))

    def _theirs(self, listed: Iterable[Run]) -> Iterator[Run]:
        return (run for run in listed if not self._connection.is_ours(run.path))

    def _unread(self, listed: Iterable[Run], history: History) -> list[Run]:
        """Return the runs with a rerun that has not been read. Older ones than `reach` too, so that no hole is left."""
        recent = (run for run in self._theirs(listed) if (self._began - run.created_at).days < history.days)
        return [run for run in recent if run.attempt > history.read_runs.get(run.id, (1,))[0]]

    def _unread_reports(self, history: History) -> list[tuple[Artifact, Run]]:
        unread = (
            (each, self._listed.get(each.run_id)) for each in self._reports if each.id not in history.read_reports
        )
        return [(report, run) for report, run in unread if run and not run.state.pending]

    def _page(self, **filters: Any) -> tuple[Run, ...]:
        self._make_room()
        page = runs.page(self._client, **filters)
        self._listed |= {run.id: run for run in page}
        return page

    def _make_room(self) -> None:
        self._client.require_reserve()
        if self._last_request is not None and self._client.requests + _LARGEST_STEP > self._last_request:
            raise _OutOfBudget
