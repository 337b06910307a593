"""Shows the progress of long work. It goes to standard error, so that `--json` stays one document."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from pr_steward.commands.support.process import Process
from pr_steward.domain.reports import Report
from pr_steward.engine.sweep import sweep
from pr_steward.engine.watcher import Watcher

log = logging.getLogger(__name__)

SECONDS_BETWEEN_LINES = 15
FEWEST_WORTH_A_LINE = 10

# Called with what renders the text, how much is done, and the total if that is known.
ShowProgress = Callable[[Callable[[], str], int, int | None], None]


def sweep_with_progress(watcher: Watcher, process: Process) -> Report:
    connection = watcher.connection
    with progress_line(process, lambda: connection.messages.plain.message("sweep.listing")) as show:

        def on_progress(done: int, total: int) -> None:
            show(lambda: connection.messages.plain.message("sweep.progress", done=done, total=total), done, total)

        return sweep(watcher, on_progress)


def progress_line(process: Process, first: Callable[[], str]) -> AbstractContextManager[ShowProgress]:
    """Show a progress bar at a terminal, and occasional log lines elsewhere.

    The Action never gets the bar: it has no rich, though act does give it a terminal. Nor does `--verbose`.
    """
    draws = process.stderr.isatty() and not process.in_actions and not log.isEnabledFor(logging.DEBUG)
    return _bar(process, first()) if draws else _lines(process)


@contextmanager
def _bar(process: Process, first: str) -> Iterator[ShowProgress]:
    from rich import progress
    from rich.console import Console

    columns = (progress.TextColumn("{task.description}", markup=False), progress.BarColumn())
    console = Console(file=process.stderr)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(first, total=None)
        yield lambda text, done, total: bar.update(task, completed=done, total=total, description=text())


@contextmanager
def _lines(process: Process) -> Iterator[ShowProgress]:
    """Log the progress now and then. Short work logs nothing."""
    last = process.timer.elapsed()

    def tell(text: Callable[[], str], done: int, total: int | None) -> None:
        nonlocal last
        if (total is None or total >= FEWEST_WORTH_A_LINE) and process.timer.elapsed() - last >= SECONDS_BETWEEN_LINES:
            last = process.timer.elapsed()
            log.info("%s", text())

    yield tell
