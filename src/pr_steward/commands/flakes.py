"""`flakes`: the repository's flaky tests and jobs, worst first. It writes nothing to GitHub."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from pr_steward.ci.issues.links import our_issues
from pr_steward.commands.support import flags
from pr_steward.commands.support.connect import connect
from pr_steward.commands.support.history import reading, require_days
from pr_steward.commands.support.output import add_to_summary, print_blocks
from pr_steward.commands.support.process import Process
from pr_steward.domain.errors import NoAnswer, RateLimited, Refused
from pr_steward.domain.history import KEPT_FOR
from pr_steward.domain.issues import Issue
from pr_steward.flakes.ranking import ranking_of
from pr_steward.flakes.render import report_blocks
from pr_steward.github import issues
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
    require_days(days, KEPT_FOR.days)
    connection = connect(arguments, process, read_only=True)
    connection.configure(read_settings_file(connection.graph))
    with reading(connection, process, days) as result:
        history, error, messages = result.history, result.error, connection.messages
    ours: tuple[Issue, ...] = ()
    if any(attempt.flakes for attempt in history.attempts) and not error:
        with suppress(Refused, NoAnswer, RateLimited):  # then only the links are lacking
            ours = issues.ours(connection.client, our_issues(connection.settings, ""), state="open")
    ranking = ranking_of(str(connection.client.repository), history, connection.client.now, days, error, ours)
    if arguments.json:
        process.stdout.write(as_json(ranking))
    else:
        print_blocks(process, lambda medium: report_blocks(ranking, medium, messages))
    add_to_summary(process, as_markdown(report_blocks(ranking, SourceMarkdown(), messages)))
    return 0
