"""The command line."""

import argparse
import atexit
import gc
import importlib
import io
import os
import signal
import sys
import textwrap
from collections.abc import Sequence
from itertools import pairwise, takewhile
from types import ModuleType
from typing import NoReturn

from pr_steward import __version__
from pr_steward.commands.support.flags import SWITCHES
from pr_steward.commands.support.process import Process
from pr_steward.domain.errors import BadInput, StewardError
from pr_steward.render.reports import as_json
from pr_steward.settings.suggest import nearest, quoted, spelled, suggestion
from pr_steward.settings.table import SETTINGS
from pr_steward.text.redact import masked

INTERRUPTED = 130

_GROUPS = {
    "try it": {
        "demo": "Play a few stories, with no token and no network.",
        "backtest": "Show what it would have done about your past failures.",
    },
    "set it up": {
        "init": "Write the workflow that watches this repository.",
        "doctor": "Check the settings, the workflow and the token.",
    },
    "keep CI green": {
        "watch": "Look after one pull request until it ends.",
        "sweep": "Look at every open pull request and watched branch once.",
        "flakes": "Rank the flaky tests and jobs by what they cost.",
        "retry": "Run a command, and retry the failures that are known flakes.",
    },
    "find out why": {
        "diagnose": "Say what it did about a pull request and why, or list all.",
        "triage": "Say why a job failed, from its log.",
    },
    "write a pull request": {
        "direction": "Say whether an issue is worth a pull request.",
        "create": "Open a pull request for the current branch, after a preview.",
        "describe": "Write a pull request's description, after a preview.",
        "link": "Add an issue and a ticket to a description, after a preview.",
    },
    "used by the Action": {
        "run": "Handle the event at GITHUB_EVENT_PATH.",
        "propose": "Run the agent, and write a proposal. Publishes nothing.",
        "apply": "Verify a proposal, commit it and answer its threads.",
    },
}
_COMMANDS = {name: job for group in _GROUPS.values() for name, job in group.items()}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}. See '{self.prog} --help'.")


def main(argv: Sequence[str] | None = None, process: Process | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    process = process or _this_process()
    try:
        try:
            return _exit_code(words, process)
        finally:
            process.stdout.flush()
    except BrokenPipeError:
        if process.stdout is sys.stdout:  # Python would flush it again at the exit, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _exit_code(words: list[str], process: Process) -> int:
    try:
        arguments = parse(words)
        with process.logging(verbose=arguments.verbose):
            return _without_a_traceback(arguments, process)
    except StewardError as error:
        if "--json" in words:
            process.stdout.write(as_json({"error": masked(str(error), process.secrets)}))
        process.complain(str(error))
        return error.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED


def _without_a_traceback(arguments: argparse.Namespace, process: Process) -> int:
    try:
        return dispatch(arguments, process)
    except (StewardError, BrokenPipeError):
        raise
    except Exception as error:
        from pr_steward.text.unexpected_errors import describe_error

        raise StewardError(describe_error(error, process.secrets)) from None


def _this_process() -> Process:
    """Set up the real process. A pipe always gets UTF-8; a console shows `?` for a character that it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    # As an exception, a signal lets a run end its agent, remove the checkout and store what it knows.
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
        if (ending := getattr(signal, name, None)) and signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    # Nearly all that a run allocates is imported code, which no collection frees, at the start or at the exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    return Process()


def parse(words: list[str]) -> argparse.Namespace:
    """Parse the arguments. Only the chosen command's module is imported, since start-up is most of a run's time."""
    parser = _Parser(
        prog="pr-steward",
        usage="pr-steward [--version] COMMAND ...",
        description=_overview(),
        epilog="Each command has a --help of its own.",
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"pr-steward {__version__}")
    choices = parser.add_subparsers(
        dest="command", required=True, metavar="COMMAND", prog="pr-steward", help=argparse.SUPPRESS
    )
    if not words or words[0].startswith("-"):
        for name in _COMMANDS:
            choices.add_parser(name)
        return parser.parse_args(words)
    if words[0] not in _COMMANDS:
        raise BadInput(f"unknown command {quoted(words[0])}. {suggestion(words[0], _COMMANDS)}")
    module = _module(words[0])
    chosen = choices.add_parser(
        words[0],
        description=_COMMANDS[words[0]],
        epilog="examples:\n" + textwrap.indent(module.EXAMPLES, "  "),
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    chosen.set_defaults(command=words[0])
    module.add_arguments(chosen)
    chosen.add_argument("--verbose", action="store_true", help="log every request, and tracebacks")
    operand_names = (f"[{each.metavar}]" if each.nargs == "?" else each.metavar for each in _operands(chosen))
    chosen.usage = chosen.usage or " ".join(map(str, ("%(prog)s [options]", *operand_names)))
    arguments, unknown = chosen.parse_known_args(_with_switches_closed(words[1:]))
    # argparse takes an unknown `--flag=a b` for an operand, because of the space.
    operands = (getattr(arguments, each.dest) for each in _operands(chosen))
    unknown += [each for each in operands if str(each).startswith("--")]
    if unknown:
        _refuse(unknown, chosen)
    return arguments


def _overview() -> str:
    lines = ["Keeps pull requests moving and CI trustworthy, with no server."]
    for purpose, commands in _GROUPS.items():
        lines += ["", f"{purpose}:", *(f"  {name:<11}{job}" for name, job in commands.items())]
    return "\n".join(lines)


def _operands(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    return [each for each in parser._actions if not each.option_strings]


def dispatch(arguments: argparse.Namespace, process: Process) -> int:
    return int(_module(arguments.command).main(arguments, process))


def _module(command: str) -> ModuleType:
    """Import a command's module, which has `EXAMPLES`, `add_arguments(parser)` and `main(arguments, process)`."""
    return importlib.import_module(f"pr_steward.commands.{command}")


def _refuse(unknown: list[str], parser: argparse.ArgumentParser) -> NoReturn:
    """Name the first unknown flag, and not its value, which may be a secret."""
    flag = next((word.partition("=")[0] for word in unknown if word.startswith("--")), None)
    if flag is None:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if (name := spelled(flag, SETTINGS)) and SETTINGS[name].secret:
        raise BadInput(f"{name} is a secret, and others could read a flag. Set {SETTINGS[name].variable} instead.")
    close = nearest(flag, [name for each in parser._actions for name in each.option_strings])
    hint = f"Did you mean '{close}'?" if close else f"See '{parser.prog} --help'."
    raise BadInput(f"unknown flag {quoted(flag)}. {hint}")


def _with_switches_closed(words: list[str]) -> list[str]:
    """Add `=true` to a switch with no value, so that `--any-author 7` does not take `7` for its value."""
    switches = {f"--{name}" for name, setting in SETTINGS.items() if setting.read in SWITCHES}
    ours = list(takewhile(lambda word: word != "--", words))
    closed = [
        f"{word}=true" if word in switches and not follower.isalpha() else word
        for word, follower in pairwise([*ours, ""])
    ]
    return closed + words[len(ours) :]
