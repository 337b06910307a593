"""Brings the history up to date for a command that only reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from msgspec import Struct

from pr_steward.commands.support.process import Process
from pr_steward.commands.support.progress import ShowProgress, progress_line
from pr_steward.commands.support.storage import history_to_read
from pr_steward.connection import Connection
from pr_steward.domain.errors import BadInput, NoAnswer, RateLimited
from pr_steward.domain.history import History
from pr_steward.flakes.reader import RunReader
from pr_steward.flakes.store import HistoryStore
from pr_steward.flakes.update import HistoryUpdate


class Reading(Struct):
    """`error` says why the reading has stopped early."""

    history: History
    show: ShowProgress
    reader: RunReader | None = None
    error: str | None = None


def require_days(days: int, most: int) -> None:
    if not 1 <= days <= most:
        raise BadInput(f"--days: the history reaches back {most} days. Give a number from 1 to {most}.")


@contextmanager
def reading(connection: Connection, process: Process, days: int) -> Iterator[Reading]:
    """Read the last days. What is read, also inside the block, is kept, so that the next call goes on from there."""
    store = HistoryStore(history_to_read(connection, process))
    said = partial(connection.messages.plain.message, "flakes.progress")
    with store.changing() as history, progress_line(process, partial(said, runs=0, reruns=0)) as show:

        def on_progress(runs: int, reruns: int) -> None:
            show(partial(said, runs=runs, reruns=reruns), 0, None)

        result = Reading(history, show)
        try:
            update = HistoryUpdate(connection, reach=timedelta(days=days), on_progress=on_progress)
            result.reader = update.reader_of(history)
            update.read_into(history)
        except (RateLimited, NoAnswer) as stop:
            result.error = str(stop)
        yield result
