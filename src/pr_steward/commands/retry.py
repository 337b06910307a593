"""`retry`: runs a command, and retries or excuses the failures that are known."""

import shlex
import shutil
import tempfile
from argparse import REMAINDER, SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pr_steward.commands.support import flags
from pr_steward.commands.support.process import Process
from pr_steward.domain.errors import BadInput
from pr_steward.render.escape import inert_for_runner, one_line
from pr_steward.retry import running
from pr_steward.retry.running import INPUT_PREFIX, CommandRun
from pr_steward.text.redact import masked

EXAMPLES = """\
pr-steward retry -- pytest -q
pr-steward retry --tries 1 --when any -- npm test"""

_NOT_FOUND = 127


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--tries", type=int, choices=running.TRIES, default=2, metavar="N", help="retries; default: 2")
    parser.add_argument("--when", choices=running.WHEN, default="known", help="any: retry every failure")
    parser.add_argument("--resume", nargs=2, help=SUPPRESS)  # the exit code and output of the Action's first run
    parser.add_argument("words", nargs=REMAINDER, metavar="-- COMMAND", help="a program and its arguments, or a script")
    parser.set_defaults(repo=None, dry_run=False)
    flags.add_settings(parser, ["state-author"])


def main(arguments: Namespace, process: Process) -> int:
    words = arguments.words[1:] if arguments.words[:1] == ["--"] else arguments.words
    if not "".join(words).strip():
        raise BadInput("no command. Give it after two dashes: pr-steward retry -- pytest -q")
    is_script = len(words) == 1 and (arguments.resume or not shutil.which(words[0]))
    script = words[0] if is_script else ""
    command = running.in_a_shell(script) if script else words
    with tempfile.TemporaryDirectory(prefix="pr-steward-", dir=process.variable("RUNNER_TEMP") or None) as folder:
        if arguments.resume:
            first = CommandRun(int(arguments.resume[0]), Path(arguments.resume[1]))
        else:
            try:
                first = _run(command, process, folder)
            except OSError as error:
                process.complain(f"could not run {command[0]} ({error.strerror}). Check its name and PATH.")
                return _NOT_FOUND
        if first.exit_code == 0 or first.cut_short:
            return first.exit_code
        return _after_a_failure(first, command, script, folder, arguments, process)


def _run(command: Sequence[str], process: Process, folder: str) -> CommandRun:
    process.stderr.flush()
    return running.run_captured(
        command, running.without_inputs(process.environ), Path(tempfile.mkdtemp(dir=folder), "log")
    )


def _after_a_failure(
    first: CommandRun, command: list[str], script: str, folder: str, arguments: Namespace, process: Process
) -> int:
    # Imported here, so that a green run does not pay for the log reader and the client.
    from pr_steward.commands.support.connect import connect, overrides_of
    from pr_steward.retry.annotations import closing_lines
    from pr_steward.retry.direct_call import arguments_of, direct_call
    from pr_steward.retry.lookups import StepLookups
    from pr_steward.retry.step import RetryStep
    from pr_steward.system.shell import keys_in

    token = process.variable(f"{INPUT_PREFIX}TOKEN") or process.variable("GITHUB_TOKEN")
    reader = replace(process, environ={**process.environ, "GITHUB_TOKEN": token})
    overrides = overrides_of(arguments, process)
    lookups = StepLookups(lambda: connect(arguments, reader, read_only=True), overrides, process.environ)
    secrets = [*reader.secrets, *keys_in(process.environ)]
    words = arguments_of(script, running.without_inputs(process.environ)) if script else command

    def say(message: str) -> None:
        print(f"\n{inert_for_runner(one_line(masked(message, secrets), 2000))}", file=process.stderr)

    def run(again: Sequence[str]) -> CommandRun:
        if arguments.resume:
            process.stderr.write(running.step_heading(script))
        return _run(again, process, folder)

    step = RetryStep(
        command=command,
        script=shlex.join(words) or script,
        call=direct_call(words, process.environ),
        tries=arguments.tries,
        retries_any=arguments.when == "any",
        lookups=lookups,
        secrets=secrets,
        run=run,
        say=say,
    )
    exit_code = step.exit_code(first)
    for line in closing_lines(step.records.values(), lookups, in_actions=process.in_actions):
        print(f"\n{line}", file=process.stdout if process.in_actions else process.stderr)
    return exit_code
