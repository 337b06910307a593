"""What `create`, `describe` and `link` share: their flags, connecting, and reporting the result."""

import json
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pr_steward.authoring import confirm
from pr_steward.authoring.model import MAX_BODY, Blocked, NothingToDo, WriteResult
from pr_steward.authoring.preview_store import PreviewStore
from pr_steward.authoring.read_back import error_kind
from pr_steward.authoring.render import preview
from pr_steward.commands.support import flags
from pr_steward.commands.support.output import add_to_summary, keep_artifact, set_outputs
from pr_steward.commands.support.process import Process
from pr_steward.commands.support.prompts import Terminal, is_attended
from pr_steward.connection import Connection
from pr_steward.domain.errors import BadInput, NoToken, StewardError
from pr_steward.github.repository import read_repository
from pr_steward.render.reports import as_json
from pr_steward.render.wording import ENGLISH, Messages
from pr_steward.system.files import read_text

_PREVIEW_DAYS = 14
_OLD_BODY_DAYS = 30


def add_arguments(parser: ArgumentParser, *settings: str) -> None:
    parser.add_argument("--confirm", metavar="TOKEN", help="carry out the preview that printed this token")
    flags.add_common(parser)
    flags.add_settings(parser, [*settings, "language", "templates-dir"])


def add_policy_flag(parser: ArgumentParser) -> None:
    meaning = "you read the project's unclear policy on AI, and it lets a model write"
    parser.add_argument("--policy-allows-ai", action="store_true", help=meaning)


def body_file(name: str | None) -> str | None:
    if name is None:
        return None
    most_bytes = 4 * MAX_BODY + 4  # a character takes up to four bytes, and a byte order mark may come first
    if len(text := read_text(name, most_bytes, limit=f"{MAX_BODY:,} characters", remedy="Shorten it.")) > MAX_BODY:
        raise BadInput(f"--body-file: {name} has more than the {MAX_BODY:,} characters that GitHub takes. Shorten it.")
    return text


class AuthoringRun:
    """One run of `create`, `describe` or `link`. Constructing it reads the repository and its settings."""

    def __init__(self, connection: Connection, arguments: Namespace, process: Process) -> None:
        repository = read_repository(connection.graph)
        connection.configure(repository.settings_file)
        self.connection = connection
        self.arguments = arguments
        self.process = process
        self.default_branch = repository.default_branch
        self._in_a_workflow = process.in_actions and bool(process.variable("GITHUB_OUTPUT"))
        upload = partial(keep_artifact, process, days=_PREVIEW_DAYS) if self._in_a_workflow else None
        self.previews = PreviewStore(connection.client, connection.state_folder, upload)
        out = process.stderr if arguments.json else process.stdout
        has_browser = not getattr(arguments, "no_web", False)
        self.terminal = Terminal(process, connection.messages, out, has_browser) if is_attended(process) else None

    def preview_or_write(self, command: confirm.AuthoringCommand) -> WriteResult:
        """Show the command's preview, or make its change if a person or `--confirm` has agreed to it."""
        return attempt(lambda: confirm.run(command, self.previews, self.terminal, self.arguments.confirm))

    def deliver(self, outcome: WriteResult) -> int:
        """Report the outcome, and return the exit code."""
        return _deliver(outcome, self._restore_command(outcome), self.connection.messages, self.arguments, self.process)

    def _restore_command(self, outcome: WriteResult) -> str:
        """Return the command that restores the previous description. In a workflow, that is kept as an artifact."""
        if not (outcome.kept and outcome.change):
            return ""
        repository, number = self.connection.client.repository, outcome.change.number
        if not self._in_a_workflow:
            return shlex.join(["pr-steward", "describe", f"{repository}#{number}", "--body-file", outcome.kept])
        name = f"pr-steward-previous-{Path(outcome.kept).stem}"
        run = self.process.variable("GITHUB_RUN_ID")
        try:
            keep_artifact(
                self.process, name, json.dumps({"body": outcome.change.old_body}).encode(), days=_OLD_BODY_DAYS
            )
        except StewardError as error:
            self.process.complain(str(error))  # the write has happened, and the summary still holds the body
        home = self.process.variable("GITHUB_REPOSITORY") or repository
        download = f"gh run download {run} --repo {home} --name {name}"
        return f"{download} && gh api --method PATCH repos/{repository}/pulls/{number} --input {name}.json"


def run_command(
    connect: Callable[[], Connection], command: Callable[[AuthoringRun], int], arguments: Namespace, process: Process
) -> int:
    """Connect and run the command, and return its exit code. A failure to connect is reported as `blocked`."""
    try:
        run = AuthoringRun(connect(), arguments, process)
    except StewardError as error:
        return _deliver(_blocked(error), "", ENGLISH, arguments, process)
    return command(run)


def attempt(work: Callable[[], WriteResult]) -> WriteResult:
    """Run the work, and turn whatever stops it into a result. Only bad usage is still raised."""
    try:
        return work()
    except NothingToDo as end:
        return WriteResult(result="no-op", pull=end.pull, notes=end.notes)
    except StewardError as error:
        return _blocked(error)


def _blocked(error: StewardError) -> WriteResult:
    if isinstance(error, NoToken):
        return WriteResult(result="blocked", kind="no-token", cause=str(error))
    if isinstance(error, BadInput):
        raise error
    pull = error.pull if isinstance(error, Blocked) else None
    return WriteResult(result="blocked", kind=error_kind(error), cause=str(error), pull=pull)


def _deliver(outcome: WriteResult, restore: str, messages: Messages, arguments: Namespace, process: Process) -> int:
    add_to_summary(process, preview.for_job_summary(outcome, messages, restore))
    set_outputs(process, {"result": outcome.result, "confirm": outcome.token, "url": outcome.link})
    if arguments.json:
        process.stdout.write(as_json(preview.document(outcome, restore)))
    else:
        process.stdout.write(preview.for_terminal(outcome, messages, restore))
    process.stdout.flush()
    if outcome.kind:
        process.complain(preview.failure_line(outcome))
    return outcome.exit_code
