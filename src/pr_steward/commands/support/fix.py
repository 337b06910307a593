"""What `propose` and `apply` share."""

from argparse import ArgumentParser, Namespace

from pr_steward.commands.support import flags, targets
from pr_steward.commands.support.connect import connect
from pr_steward.commands.support.process import Process
from pr_steward.commands.support.storage import watcher_for
from pr_steward.domain.errors import BadInput
from pr_steward.engine.watcher import Watcher
from pr_steward.pulls.options import RunOptions

_WATCH_ONLY_NAME_PARTS = ("-after", "notify-", "handoff-", "approval-", "close-issues", "done-state", "lookback")
FIX_SETTINGS = tuple(name for name in flags.WATCH_SETTINGS if not any(part in name for part in _WATCH_ONLY_NAME_PARTS))


def add_pull_request_argument(parser: ArgumentParser) -> None:
    parser.add_argument("pull_request", metavar="PR", help=flags.PULL_REQUEST_FORMS)
    flags.add_common(parser)


def watcher_for_fix(arguments: Namespace, process: Process, *, read_only: bool = False) -> tuple[Watcher, int]:
    """Connect for `propose` or `apply`, without opting the pull request in to watching. Also return its number."""
    target = targets.pull_request(arguments.pull_request)
    connection = connect(arguments, process, target, read_only=read_only)
    watcher = watcher_for(connection, RunOptions(retry_stuck=True, only_fixes=True), process)
    connection.read_settings()
    if not connection.settings.fix:
        raise BadInput("fix is not set, so nothing may be fixed. Pass --fix reviews, or set fix in the settings file.")
    return watcher, target.number


def proposal_artifact_name(number: int) -> str:
    return f"pr-steward-proposal-{number}"
