"""`create`: a pull request for the current branch."""

import dataclasses
import logging
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pr_steward.authoring.branch_checks import BranchChecks
from pr_steward.authoring.check_results import wait_for
from pr_steward.authoring.clone import Clone
from pr_steward.authoring.create import CreateOptions, CreatePull
from pr_steward.authoring.model import MAX_TITLE, Blocked, PullText, WriteResult
from pr_steward.commands import cli
from pr_steward.commands.support import authoring, flags, targets
from pr_steward.commands.support.connect import connect
from pr_steward.commands.support.process import Process
from pr_steward.commands.support.remotes import choose_remotes
from pr_steward.connection import Connection
from pr_steward.domain.errors import BadInput, NoAnswer, Refused, StewardError
from pr_steward.domain.notes import Note
from pr_steward.domain.pulls import ChangedFile
from pr_steward.github.repository import parent_of
from pr_steward.settings import values
from pr_steward.settings.yaml_nodes import Node
from pr_steward.text import file_kinds

log = logging.getLogger(__name__)

_SHARED_WITH_WATCH = ("watch-label", "ignore-checks", "tracker")

EXAMPLES = """\
pr-steward create
pr-steward create --draft --ai-assisted --hand-over
pr-steward create --quick --base develop
pr-steward create --confirm TOKEN"""


def add_arguments(parser: ArgumentParser) -> None:
    def switch(flag: str, meaning: str, group: Any = parser) -> None:
        group.add_argument(flag, action="store_true", help=meaning)

    switch("--quick", "no template, check-command or browser; merge the base in, and wait for the checks")
    parser.add_argument("--title", help="in place of one made from the commits")
    parser.add_argument("--body-file", metavar="FILE", help="the description; - for standard input")
    parser.add_argument("--base", metavar="BRANCH", default="", help="default: the default branch, or the draft's base")
    parser.add_argument("--template", metavar="NAME", default="", help="which of several templates to fill")
    switch("--draft", "open it as a draft, even if check-command fails")
    maker = parser.add_mutually_exclusive_group()
    switch("--ai-assisted", "say that AI helped", maker)
    switch("--human", "no AI helped, so no disclosure is added", maker)
    existing = parser.add_mutually_exclusive_group()
    existing.add_argument("--update", metavar="PR", help=f"the open draft to update: {flags.PULL_REQUEST_FORMS}")
    switch("--recreate", "close the branch's open pull request, and open a new one", existing)
    switch("--merge-base", "merge the base in first, if the branch is behind")
    switch("--no-web", "do not open the browser")
    switch("--no-wait", "with --quick: do not wait for the checks")
    parser.add_argument("--wait-timeout", default="30m", metavar="DURATION", help="with --quick; default: 30m")
    switch("--watch", "go on to watch it from here")
    switch("--hand-over", "add the watch label, so that the Action takes over")
    authoring.add_policy_flag(parser)
    authoring.add_arguments(parser, "check-command", "agent-timeout", *flags.MODEL_SETTINGS, *_SHARED_WITH_WATCH)


def main(arguments: Namespace, process: Process) -> int:
    target = targets.pull_request(arguments.update) if arguments.update else None
    options = _options(arguments, process, target)
    wait_limit = values.duration(Node("--wait-timeout", arguments.wait_timeout))

    def create(run: authoring.AuthoringRun) -> int:
        outcome = authoring.attempt(lambda: _create_and_wait(run, options, wait_limit))
        exit_code = run.deliver(outcome)
        if outcome.result == "success" and run.terminal and not arguments.quick:
            run.terminal.browse(outcome.link)
        if (pull := _resulting_pull(outcome, arguments)) and arguments.watch:
            return _watch(pull, run)
        return exit_code

    return authoring.run_command(lambda: _connect(arguments, process, target), create, arguments, process)


def _create_and_wait(run: authoring.AuthoringRun, options: CreateOptions, wait_limit: timedelta | None) -> WriteResult:
    arguments, branch_checks = run.arguments, _branch_checks(run)
    person = None if arguments.dry_run or arguments.confirm is not None else run.terminal
    outcome = run.preview_or_write(CreatePull(run.connection, run.previews, branch_checks, options, person))
    if (pull := _resulting_pull(outcome, arguments)) and arguments.quick and not arguments.no_wait:
        return _with_checks(outcome, pull, run, branch_checks.clone, wait_limit)
    return outcome


def _options(arguments: Namespace, process: Process, target: targets.Target | None) -> CreateOptions:
    title = " ".join((arguments.title or "").encode(errors="replace").decode().strip().splitlines())
    if arguments.title is not None and not 0 < len(title) <= MAX_TITLE:
        raise BadInput(f"--title must have 1 to {MAX_TITLE} characters, and has {len(title)}.")
    if arguments.template and (arguments.quick or arguments.body_file):
        raise BadInput("--template has no effect beside --quick or --body-file. Drop one.")
    same = ("quick", "base", "template", "draft", "ai_assisted", "human", "recreate", "merge_base", "hand_over")
    return CreateOptions(
        title=title,
        body=authoring.body_file(arguments.body_file),
        update=target.number if target else 0,
        policy_allows_ai=arguments.policy_allows_ai,
        **{name: getattr(arguments, name) for name in same},
    )


def _connect(arguments: Namespace, process: Process, target: targets.Target | None) -> Connection:
    """Connect to the repository that gets the pull request: the parent, if this is a fork with no `upstream` remote."""
    connection = connect(arguments, process, target)
    is_named = arguments.repo or process.variable("GITHUB_REPOSITORY") or (target and target.repository)
    if not is_named and "upstream" not in Clone(process.environ, Path.cwd()).remotes():
        with suppress(Refused, NoAnswer):
            if parent := parent_of(connection.client):
                return connect(Namespace(**vars(arguments) | {"repo": parent}), process, target)
    return connection


def _branch_checks(run: authoring.AuthoringRun) -> BranchChecks:
    process, client = run.process, run.connection.client
    root = Clone(process.environ, Path.cwd()).root() or Clone(process.environ, run.connection.workspace).root()
    if root is None:
        remedy = "Run this inside the clone; in a workflow, check the branch out first."
        raise Blocked("no-clone", f"This folder is not in a git repository, or git is missing. {remedy}")
    clone = Clone(process.environ, root, client.secrets)
    if process.in_actions or not clone.has_credentials_for(client.hosts.web):
        clone.sign_in(client.hosts.web, client.token)
    body_file = Path(run.arguments.body_file or "-").resolve()
    inside = root.resolve()
    aside = body_file.relative_to(inside).as_posix() if body_file.is_relative_to(inside) else ""
    remotes = choose_remotes(clone, client.repository, run.connection.graph.viewer)
    return BranchChecks(clone, root, remotes, run.default_branch, process.environ, aside)


def _resulting_pull(outcome: WriteResult, arguments: Namespace) -> PullText | None:
    """Return the pull request if it now is as asked for, whether or not this run changed it."""
    as_asked = outcome.result == "success" or Note("write.already") in outcome.notes
    return outcome.pull if as_asked and not arguments.dry_run else None


def _with_checks(
    outcome: WriteResult, pull: PullText, run: authoring.AuthoringRun, clone: Clone, limit: timedelta | None
) -> WriteResult:
    """Wait for the checks and add their results. Whatever goes wrong, the result still reports the pull request."""

    def tell(note: Note) -> None:
        log.info("%s", run.connection.messages.plain.note(note))

    tell(Note("wait.begins", {"url": pull.url}))
    try:
        has_ci = any(
            file_kinds.kind_of(ChangedFile(path)) == "ci" for path in clone.paths_at("HEAD") if path.count("/") < 3
        )
        checks = wait_for(run.connection, pull, limit, tell, has_ci=has_ci)
    except KeyboardInterrupt:
        return replace(outcome, notes=(*outcome.notes, Note("wait.stopped")))
    except StewardError as error:
        return replace(outcome, result="partial-result", kind="checks-unread", cause=str(error))
    ending = Note(f"wait.{checks.state}", {"checks": getattr(checks, checks.state, ())})
    return replace(outcome, checks=checks, notes=(*outcome.notes, ending))


def _watch(pull: PullText, run: authoring.AuthoringRun) -> int:
    """Go on to watch the pull request. With `--json` its output goes to standard error, to keep one document."""
    arguments, process = run.arguments, run.process
    watching = cli.parse(["watch", f"{run.connection.client.repository}#{pull.number}"])
    for name in (*_SHARED_WITH_WATCH, "language", "templates-dir"):
        setattr(watching, attribute := name.replace("-", "_"), getattr(arguments, attribute))
    return cli.dispatch(watching, dataclasses.replace(process, stdout=process.stderr) if arguments.json else process)
