"""What `create`, `describe` and `link` share: the flags of the gate, and the report of how it ended."""

import json
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property, partial
from pathlib import Path

from pr_steward.commands import flags
from pr_steward.commands.output import add_to_summary, keep_artifact, set_outputs
from pr_steward.commands.process import Process
from pr_steward.commands.terminal import Terminal, is_attended
from pr_steward.domain.changes import MAX_BODY, Blocked, NothingToDo, Outcome
from pr_steward.domain.errors import BadInput, NoToken, StewardError
from pr_steward.engine.steward import Steward
from pr_steward.engine.writing import confirming
from pr_steward.engine.writing.verifying import kind_of
from pr_steward.github.home import read_home
from pr_steward.render import previews
from pr_steward.render.reports import as_json
from pr_steward.render.wording import ENGLISH
from pr_steward.settings.document import decode
from pr_steward.stores.previews import Previews


def add_arguments(parser: ArgumentParser, *settings: str) -> None:
    parser.add_argument("--confirm", metavar="TOKEN", help="carry out the preview that printed this token")
    flags.add_common(parser)
    flags.add_settings(parser, [*settings, "language", "templates-dir"])


def body_file(name: str | None, process: Process) -> str | None:
    if name is None:
        return None
    try:
        with nullcontext(process.stdin.buffer) if name == "-" and process.stdin else Path(name).open("rb") as file:
            text = decode(file.read(4 * MAX_BODY + 8), name)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadInput(f"--body-file: could not read {name} ({reason}). Name a text file, or - for input.") from None
    if len(text) > MAX_BODY:
        raise BadInput(f"--body-file: {name} has more than the {MAX_BODY:,} characters that GitHub takes. Shorten it.")
    return text


class Sitting:
    """One run of a command. Whatever stops it, apart from bad usage, becomes an outcome."""

    steward: Steward
    default_branch: str

    def __init__(self, arguments: Namespace, process: Process) -> None:
        self.arguments = arguments
        self.process = process
        self.voice = ENGLISH

    def open(self, steward: Steward) -> None:
        home = read_home(steward.graph)
        steward.configure(home.settings_file)
        self.steward, self.default_branch, self.voice = steward, home.default_branch, steward.voice

    @cached_property
    def previews(self) -> Previews:
        upload = partial(keep_artifact, self.process) if self._in_a_workflow else None
        return Previews(self.steward.client, self.steward.state_folder, upload)

    @cached_property
    def terminal(self) -> Terminal | None:
        out = self.process.stderr if self.arguments.json else self.process.stdout
        has_browser = not getattr(self.arguments, "no_web", False)
        return Terminal(self.process, self.voice, out, has_browser) if is_attended(self.process) else None

    def through_the_gate(self, job: confirming.Job) -> Outcome:
        return confirming.run(job, self.previews, self.terminal, self.arguments.confirm)

    def attempt(self, work: Callable[[], Outcome]) -> Outcome:
        try:
            return work()
        except NothingToDo as end:
            return Outcome(result="no-op", pull=end.pull, notes=(end.why,))
        except NoToken as error:
            return Outcome(result="blocked", kind="no-token", cause=str(error))
        except BadInput:
            raise
        except StewardError as error:
            pull = error.pull if isinstance(error, Blocked) else None
            return Outcome(result="blocked", kind=kind_of(error), cause=str(error), pull=pull)

    def deliver(self, outcome: Outcome) -> int:
        process, restore = self.process, self._way_back(outcome)
        add_to_summary(process, previews.for_job_summary(outcome, self.voice, restore))
        set_outputs(process, {"result": outcome.result, "confirm": outcome.token, "url": outcome.link})
        if self.arguments.json:
            process.stdout.write(as_json(previews.document(outcome, restore)))
        else:
            process.stdout.write(previews.for_terminal(outcome, self.voice, restore))
        process.stdout.flush()
        if outcome.kind:
            process.complain(previews.verdict(outcome))
        return outcome.exit_code

    @property
    def _in_a_workflow(self) -> bool:
        return self.process.in_actions and bool(self.process.variable("GITHUB_OUTPUT"))

    def _way_back(self, outcome: Outcome) -> str:
        """The command that restores the previous body. A runner's disk does not last, so there it is an artifact."""
        if not (outcome.kept and outcome.change):
            return ""
        repository, number = self.steward.client.repository, outcome.change.number
        if not self._in_a_workflow:
            return shlex.join(["pr-steward", "describe", f"{repository}#{number}", "--body-file", outcome.kept])
        name, run = f"pr-steward-previous-{Path(outcome.kept).stem}", self.process.variable("GITHUB_RUN_ID")
        try:
            keep_artifact(self.process, name, json.dumps({"body": outcome.change.old_body}).encode())
        except StewardError as error:
            self.process.complain(str(error))  # the write has happened, and the summary still holds the body
        home = self.process.variable("GITHUB_REPOSITORY") or repository
        download = f"gh run download {run} --repo {home} --name {name}"
        return f"{download} && gh api --method PATCH repos/{repository}/pulls/{number} --input {name}.json"
