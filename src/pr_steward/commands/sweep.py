"""`sweep`: one round over the repository."""

from argparse import ArgumentParser, Namespace

from pr_steward.commands.support import flags
from pr_steward.commands.support.connect import connect
from pr_steward.commands.support.output import deliver
from pr_steward.commands.support.process import Process
from pr_steward.commands.support.progress import sweep_with_progress
from pr_steward.commands.support.storage import watcher_for
from pr_steward.pulls.options import RunOptions
from pr_steward.render.status_line import with_status_lines

EXAMPLES = """\
pr-steward sweep --dry-run
pr-steward sweep --repo octo-org/widgets --json"""


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_common(parser)
    flags.add_settings(
        parser, [name for name in flags.WATCH_SETTINGS if name not in ("handoff-on", *flags.AGENT_SETTINGS)]
    )


def main(arguments: Namespace, process: Process) -> int:
    connection = connect(arguments, process)
    if arguments.dry_run:
        connection.defaults_for = lambda _: {"any_author": True}  # it shows what the Action would do
    watcher = watcher_for(connection, RunOptions(), process)
    return deliver(with_status_lines(sweep_with_progress(watcher, process)), connection.messages, arguments, process)
