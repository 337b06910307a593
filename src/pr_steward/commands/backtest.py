"""`backtest`: what the Action would have done about the repository's past failures. It writes nothing to GitHub."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from pr_steward.commands.support import flags
from pr_steward.commands.support.connect import connect
from pr_steward.commands.support.history import Reading, reading, require_days
from pr_steward.commands.support.output import deliver_blocks
from pr_steward.commands.support.process import Process
from pr_steward.connection import Connection
from pr_steward.domain.errors import NoAnswer, RateLimited
from pr_steward.flakes.backtest import Backtest, PastJob, judge_attempts, runs_to_judge, totals_of
from pr_steward.flakes.past import Timeline
from pr_steward.flakes.render import backtest_blocks
from pr_steward.github.repository import read_repository
from pr_steward.pulls.scope import is_requested, skip_if_not_ready

_MOST_DAYS = 400  # the longest that GitHub keeps a log

EXAMPLES = """\
pr-steward backtest
pr-steward backtest --repo octo-org/widgets --days 30 --auto-rerun evidence --json"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--days", type=int, default=14, metavar="N", help="how far to look back. Default: 14")
    flags.add_common(parser)
    flags.add_settings(parser, flags.WATCH_SETTINGS)


def main(arguments: Namespace, process: Process) -> int:
    require_days(arguments.days, _MOST_DAYS)
    connection = connect(arguments, process, read_only=True)
    repository = read_repository(connection.graph)
    connection.configure(repository.settings_file)
    jobs: list[PastJob] = []
    with reading(connection, process, arguments.days) as read:
        try:
            for job in _past_jobs(read, connection, arguments.days, repository.default_branch):
                jobs.append(job)
        except (RateLimited, NoAnswer) as stop:
            read.error = read.error or str(stop)
    result = Backtest(
        repository=str(connection.client.repository),
        days=arguments.days,
        complete=read.error is None,
        error=read.error,
        totals=totals_of(jobs),
        jobs=jobs,
    )
    deliver_blocks(result, lambda medium: backtest_blocks(result, medium, connection.messages), arguments, process)
    return 0


def _past_jobs(read: Reading, connection: Connection, days: int, default_branch: str) -> Iterator[PastJob]:
    if read.reader is None:
        return
    settings = connection.settings
    timeline = Timeline(read.history, read.reader, connection.client.now - timedelta(days=days))
    runs = runs_to_judge(timeline, settings, default_branch)
    said = partial(connection.messages.plain.message, "backtest.progress", total=len(runs))
    for done, run in enumerate(runs):
        read.show(partial(said, done=done), done, len(runs))
        is_a_branchs = run.is_of_its_branch and settings.watches(run.branch, default_branch)
        origin = None if is_a_branchs else read.reader.origin_of(run, runs[done : done + 100])
        if origin and origin.number and skip_if_not_ready(origin, settings, is_requested(origin, settings)):
            continue
        if origin or is_a_branchs or not run.is_of_its_branch:
            yield from judge_attempts(read.reader.with_its_name(run), origin, timeline, settings)
