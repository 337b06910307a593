"""`watch`: one pull request, for one round or until it ends."""

import contextlib
import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from pr_steward.agent.loop import watch_and_fix
from pr_steward.commands.support import flags, targets
from pr_steward.commands.support.branch_cleanup import BranchCleaner, CleanupResult
from pr_steward.commands.support.connect import connect
from pr_steward.commands.support.local_watch import LOCAL_DEFAULTS, has_consent, warn_of_a_language_that_we_lack
from pr_steward.commands.support.output import deliver, ring_for_notices
from pr_steward.commands.support.process import Process
from pr_steward.commands.support.storage import watcher_for
from pr_steward.commands.support.watch_loop import Ending, LiveWatch
from pr_steward.connection import Connection
from pr_steward.domain.decision_ids import Trait
from pr_steward.domain.decisions import NextAction, NextStep, any_implies, in_the_status
from pr_steward.domain.effects import Fixer
from pr_steward.domain.errors import BadInput, NotFound
from pr_steward.domain.pulls import PullRequest
from pr_steward.domain.reports import PullReport, Report
from pr_steward.github import pulls
from pr_steward.github.repository import parent_of
from pr_steward.pulls.options import RunOptions
from pr_steward.render.status_line import ending_of, status_line
from pr_steward.settings import values
from pr_steward.settings.yaml_nodes import Node
from pr_steward.system.git import Git

_FORMS = "Name the pull request: pr-steward watch 7, #7, owner/repo#7 or its URL."


EXAMPLES = """\
pr-steward watch
pr-steward watch 7 --once --dry-run
pr-steward watch octo-org/widgets#7 --until settled --timeout 9m --json"""


def add_arguments(parser: ArgumentParser) -> None:
    forms = f"{flags.PULL_REQUEST_FORMS}; default: that of the current branch"
    parser.add_argument("pull_request", metavar="PR", nargs="?", help=forms)
    parser.add_argument("--once", action="store_true", help="play one round and end")
    parser.add_argument("--interval", metavar="DURATION", help="between rounds; default: 3m, or 1m until settled")
    parser.add_argument(
        "--until",
        choices=["attention", "settled"],
        type=str.casefold,
        help="attention: end at the first handoff. settled: end when there is something to do, and say what",
    )
    parser.add_argument("--timeout", metavar="DURATION", help="end after this long at the latest")
    parser.add_argument("--yes", action="store_true", help="allow comments and commits in your name, without asking")
    flags.add_common(parser)
    flags.add_settings(parser, flags.WATCH_SETTINGS)


def main(arguments: Namespace, process: Process) -> int:
    is_for_an_agent = arguments.until == "settled"
    git = BranchCleaner(process.environ, Path.cwd())
    interval = _seconds("--interval", arguments.interval or ("1m" if is_for_an_agent else "3m"))
    timeout = _seconds("--timeout", arguments.timeout) if arguments.timeout else None
    connection, number = _find_pull_request(arguments, process, git)
    if not process.in_actions:
        connection.defaults_for = lambda _: LOCAL_DEFAULTS
    out = process.stderr if arguments.json or is_for_an_agent else process.stdout
    options = RunOptions(
        lacks_consent=not (arguments.yes or has_consent(connection, process, out)),
        requested=True,
        retry_stuck=True,
        live=not arguments.once,
        handoff_run=(0, 1) if arguments.until == "attention" else None,
        ends_at_handoff=arguments.until == "attention",
        wants_next_step=is_for_an_agent,
        fixer=Fixer(watch=secrets.token_hex(4)),
    )
    cleanup = _BranchCleanup(git)
    on_merge = None if process.in_actions or arguments.dry_run else cleanup
    watcher = watcher_for(connection, options, process, on_merge)
    if arguments.once:
        report = watch_and_fix(watcher, number, process.environ)
        warn_of_a_language_that_we_lack(connection)
        ring_for_notices(report, out)
        ending = Ending(ending_of(report.pulls[0]) if report.pulls else "")
    else:
        report, ending = LiveWatch(watcher, number, process, out).until_it_ends(interval, timeout)
    if ending.status:
        report = _with_last_line(report, ending, cleanup.result)
    if is_for_an_agent:
        report = replace(
            report, pulls=tuple(_with_base_remote(_with_next_step(pull, ending), git) for pull in report.pulls)
        )
    is_shown = is_for_an_agent or not arguments.once
    exit_code = deliver(report, connection.messages, arguments, process, already_shown=is_shown)
    return 1 if ending.status == "blocked" else exit_code


def _seconds(flag: str, typed: str) -> float:
    duration = values.duration(Node(flag, f"{typed}s" if typed.replace(".", "", 1).isdecimal() else typed))
    if not duration:
        raise BadInput(f"{flag} must be a time to wait, such as 30s or 3m. For one round, use --once.")
    return duration.total_seconds()


def _with_next_step(report: PullReport, ending: Ending) -> PullReport:
    """Add the step for a pull request that has ended, is skipped or could not be read."""
    if report.next_step and ending.status != "blocked":
        return report
    is_skipped = any_implies(report.decisions, Trait.NOT_WATCHING)
    action = NextAction.ASK_PERSON if ending.status or is_skipped else NextAction.WAIT
    if report.pull and report.pull.state != "open" and ending.status != "blocked":
        action = NextAction.DONE
    reasons = tuple(in_the_status(report.decisions))
    return replace(report, next_step=NextStep(action, reasons))


def _with_base_remote(report: PullReport, git: Git) -> PullReport:
    """Say where to fetch the base. In a clone of a fork that is not `origin`, and may be no remote at all."""
    if report.pull is None or report.next_step is None:
        return report
    remote = _remote_of(report.pull, git) or report.pull.url.rpartition("/pull/")[0]
    return replace(report, next_step=replace(report.next_step, base_remote=remote))


def _find_pull_request(arguments: Namespace, process: Process, git: Git) -> tuple[Connection, int]:
    target = targets.pull_request(arguments.pull_request) if arguments.pull_request else None
    is_named = bool(arguments.repo or process.variable("GITHUB_REPOSITORY") or (target and target.repository))
    if target and (is_named or "upstream" in git.remotes()):
        return connect(arguments, process, target), target.number
    branch = git.current_branch()
    remotes = _repositories(git)
    if not target and not (branch and (remotes or is_named)):
        problem = "this clone has no remote on GitHub" if branch else "no branch is checked out here"
        raise BadInput(f"{problem}. {_FORMS}")
    connection = connect(arguments, process, target)
    heads = {*remotes.values(), str(connection.client.repository).casefold()}
    number = _number_in(connection, target, branch, heads)
    # A contributor's clone may know only their fork, whose pull requests are in its parent.
    if number is None and not is_named and (parent := parent_of(connection.client)):
        connection = connect(arguments, process, targets.repository(parent))
        number = _number_in(connection, target, branch, heads)
    if target:
        return connection, target.number
    if number is None:
        raise BadInput(f"{connection.client.repository} has no pull request from the branch {branch}. {_FORMS}")
    return connection, number


def _number_in(connection: Connection, target: targets.Target | None, branch: str, heads: set[str]) -> int | None:
    if target is None:
        return pulls.of_branch(connection.graph, branch, heads)
    try:
        pulls.open_head(connection.client, target.number)
    except NotFound:
        return None
    return target.number


def _repositories(git: Git) -> dict[str, str]:
    """Map each remote's name to the repository that its URL names."""
    found = {}
    for name, url in git.remotes().items():
        with contextlib.suppress(BadInput):
            found[name] = str(targets.repository(url).repository).casefold()
    return found


class _BranchCleanup:
    """Deletes the local branch after a merge. It runs before a task file is moved, which would dirty the tree."""

    def __init__(self, git: BranchCleaner) -> None:
        self._git = git
        self.result: CleanupResult | None = None

    def __call__(self, pull: PullRequest) -> None:
        remote = _remote_of(pull, self._git)
        is_here = not pull.fork or pull.head_repository.casefold() in _repositories(self._git).values()
        if remote and is_here and self.result is None:
            self.result = self._git.tidy_after_merge(remote, pull.base, pull.head_branch)


def _with_last_line(report: Report, ending: Ending, cleaned: CleanupResult | None) -> Report:
    line = status_line(
        report.pulls[0], ending.status, deleted=bool(cleaned and cleaned.deleted), next_step=ending.next_step
    )
    return replace(report, status=(line,), remarks=(cleaned.note,) if cleaned else report.remarks)


def _remote_of(pull: PullRequest, git: Git) -> str | None:
    """Return the remote that has the base.

    `origin` is used without a matching URL only if the clone has the head commit, since another project may have a
    branch of the same name.
    """
    repositories = _repositories(git)
    named = next((name for name, theirs in repositories.items() if theirs == pull.repository.casefold()), None)
    is_the_fork = pull.fork and repositories.get("origin") == pull.head_repository.casefold()
    return named or ("origin" if "origin" in git.remotes() and not is_the_fork and git.has_commit(pull.head) else None)
