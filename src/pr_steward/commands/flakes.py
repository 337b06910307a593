"""`flakes`: the repository's flaky tests and jobs, worst first. It writes nothing to GitHub."""

import dataclasses
from argparse import ArgumentParser, Namespace
from datetime import timedelta
from functools import partial

from pr_steward.commands.support import flags
from pr_steward.commands.support.connect import connect
from pr_steward.commands.support.output import add_to_summary, print_blocks
from pr_steward.commands.support.process import Process
from pr_steward.commands.support.progress import progress_line
from pr_steward.commands.support.storage import history_location
from pr_steward.domain.errors import BadInput, NoAnswer, RateLimited
from pr_steward.domain.history import KEPT_FOR
from pr_steward.flakes.ranking import ranking_of
from pr_steward.flakes.render import report_blocks
from pr_steward.flakes.store import HistoryStore
from pr_steward.flakes.update import HistoryUpdate
from pr_steward.github.repository import read_settings_file
from pr_steward.render.blocks import SourceMarkdown, as_markdown
from pr_steward.render.reports import as_json

EXAMPLES = """\
pr-steward flakes
pr-steward flakes --repo octo-org/widgets --days 7 --json"""


def add_arguments(parser: ArgumentParser) -> None:
    most = KEPT_FOR.days
    parser.add_argument("--days", type=int, default=most, metavar="N", help=f"how far to look back. Default: {most}")
    flags.add_common(parser)
    flags.add_settings(parser, ("test-reports", "log-signatures", "language"))


def main(arguments: Namespace, process: Process) -> int:
    days = arguments.days
    if not 1 <= days <= KEPT_FOR.days:
        raise BadInput(
            f"--days: the history reaches back {KEPT_FOR.days} days. Give a number from 1 to {KEPT_FOR.days}."
        )
    connection = connect(arguments, process, read_only=True)
    connection.configure(read_settings_file(connection.graph))
    # It may run in a workflow of its own, so the history of any workflow counts. Only a sweep uploads one.
    store = HistoryStore(dataclasses.replace(history_location(connection, process), workflow="", upload=None))
    messages, error = connection.messages, None
    said = partial(messages.plain.message, "flakes.progress")
    with store.changing() as history, progress_line(process, partial(said, runs=0, reruns=0)) as show:

        def on_progress(runs: int, reruns: int) -> None:
            show(partial(said, runs=runs, reruns=reruns), 0, None)

        try:
            HistoryUpdate(connection, reach=timedelta(days=days), on_progress=on_progress).read_into(history)
        except (RateLimited, NoAnswer) as stop:
            error = str(stop)
    ranking = ranking_of(str(connection.client.repository), history.attempts, connection.client.now, days, error)
    if arguments.json:
        process.stdout.write(as_json(ranking))
    else:
        print_blocks(process, lambda medium: report_blocks(ranking, medium, messages))
    add_to_summary(process, as_markdown(report_blocks(ranking, SourceMarkdown(), messages)))
    return 0
