"""`flakes`: the repository's flaky tests and jobs, worst first. It writes nothing to GitHub."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from pr_steward.ci.issues.links import our_issues
from pr_steward.commands.support import flags
from pr_steward.commands.support.connect import connect
from pr_steward.commands.support.history import reading, require_days
from pr_steward.commands.support.output import deliver_blocks
from pr_steward.commands.support.process import Process
from pr_steward.domain.errors import NoAnswer, RateLimited, Refused
from pr_steward.domain.history import KEPT_FOR
from pr_steward.domain.issues import Issue
from pr_steward.flakes.ranking import ranking_of
from pr_steward.flakes.render import report_blocks
from pr_steward.github import issues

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
    require_days(days, KEPT_FOR.days)
    connection = connect(arguments, process, read_only=True)
    connection.read_settings()
    with reading(connection, process, days) as result:
        history, error = result.history, result.error
    ours: tuple[Issue, ...] = ()
    if any(attempt.flakes for attempt in history.attempts) and not error:
        with suppress(Refused, NoAnswer, RateLimited):  # then only the links are lacking
            ours = issues.ours(connection.client, our_issues(connection.settings, ""), state="open")
    ranking = ranking_of(str(connection.client.repository), history, connection.client.now, days, error, ours)
    deliver_blocks(ranking, lambda medium: report_blocks(ranking, medium, connection.messages), arguments, process)
    return 0
