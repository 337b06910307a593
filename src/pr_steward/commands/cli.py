"""The command line."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from pr_steward import __version__
from pr_steward.commands.process import Process
from pr_steward.domain.errors import BadInput, StewardError
from pr_steward.render.reports import as_json
from pr_steward.settings import values
from pr_steward.settings.spelling import nearest, quoted, spelled, suggestion
from pr_steward.settings.table import SETTINGS

INTERRUPTED = 130
_SWITCHES = (values.switch, values.switch_or_auto)

_COMMANDS = {
    "demo": "Play a few pull requests through the real engine, with no token and no network.",
    "run": "Handle the GitHub Actions event at GITHUB_EVENT_PATH. This is what the Action calls.",
    "watch": "Look after one pull request until it is merged, closed or falls silent.",
    "sweep": "Play one round over every open pull request of the repository.",
    "triage": "Say why a job failed, from its log.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}. See '{self.prog} --help'.")

    @property
    def flags(self) -> list[str]:
        return [flag for action in self._actions for flag in action.option_strings if flag.startswith("--")]


def main(argv: Sequence[str] | None = None, process: Process | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    process = process or _this_process()
    try:
        arguments = _parse(words)
        with process.logging(verbose=arguments.verbose):
            command = importlib.import_module(f"pr_steward.commands.{arguments.command}")
            return int(command.main(arguments, process))
    except StewardError as error:
        if "--json" in words:
            process.stdout.write(as_json({"error": str(error)}))
        process.complain(str(error))
        return error.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return 1


def _this_process() -> Process:
    """A console that cannot show a character gets a question mark; a pipe always gets UTF-8."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    return Process()


def _parse(words: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="pr-steward", description="Looks after pull requests, with no server.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"pr-steward {__version__}")
    choices = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    parsers = {
        name: choices.add_parser(name, help=job, description=job, allow_abbrev=False) for name, job in _COMMANDS.items()
    }
    for name, command in parsers.items():
        _add_arguments(name, command)
    if words and not words[0].startswith("-"):
        if words[0] not in parsers:
            raise BadInput(f"unknown command {quoted(words[0])}. {suggestion(words[0], parsers)}")
        words = _with_switches_closed([_proper_flag(word, parsers[words[0]]) for word in words])
    return parser.parse_args(words)


def _proper_flag(word: str, parser: _Parser) -> str:
    flag, equals, value = word.partition("=")
    if not flag.startswith("--") or flag == "--":
        return word
    if proper := spelled(flag, parser.flags):
        return proper + equals + value
    if (name := spelled(flag, SETTINGS)) and SETTINGS[name].secret:
        raise BadInput(f"{name} is a secret, and others could read a flag. Set {SETTINGS[name].variable} instead.")
    close = nearest(flag, parser.flags)
    hint = f"Did you mean '{close}'?" if close else f"See '{parser.prog} --help'."
    raise BadInput(f"unknown flag {quoted(flag)}. {hint}")


def _with_switches_closed(words: list[str]) -> list[str]:
    """`--skip-drafts no` takes the next word, but `--any-author 7` must not."""
    switches = {f"--{name}" for name, setting in SETTINGS.items() if setting.read in _SWITCHES}
    followers = [*words[1:], ""]
    return [
        f"{word}=true" if word in switches and not follower.isalpha() else word
        for word, follower in zip(words, followers, strict=True)
    ]


def _add_arguments(name: str, parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--verbose", action="store_true", help="log every request, and tracebacks")
    if name == "demo":
        return
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    if name == "triage":
        parser.add_argument("log", metavar="LOG", help="a file, - for standard input, or a job's URL")
        _add_settings(parser, ["log-signatures"])
        return
    parser.add_argument("--repo", metavar="OWNER/NAME", help="default: GITHUB_REPOSITORY, or the git remote")
    parser.add_argument("--dry-run", action="store_true", help="read everything, write nothing, print the decisions")
    if name == "watch":
        forms = "7, #7, owner/repo#7 or a URL; default: that of the current branch"
        parser.add_argument("pull_request", metavar="PR", nargs="?", help=forms)
        parser.add_argument("--once", action="store_true", help="play one round and end")
        parser.add_argument("--interval", default="3m", metavar="DURATION", help="between rounds; default: 3m")
        parser.add_argument(
            "--until", choices=["attention"], type=str.casefold, help="end at the first handoff, and print it"
        )
    _add_settings(
        parser, [key for key, each in SETTINGS.items() if not each.secret and (name, key) != ("sweep", "handoff-on")]
    )


def _add_settings(parser: argparse.ArgumentParser, names: list[str]) -> None:
    group = parser.add_argument_group("settings", "Also read from STEWARD_* variables and .github/pr-steward.yml.")
    for name in names:
        setting = SETTINGS[name]
        meaning = setting.meaning + (f" Default: {setting.default}." if setting.default else "")
        if setting.read in _SWITCHES:
            group.add_argument(f"--{name}", action="append", nargs="?", const="true", metavar="BOOL", help=meaning)
        else:
            group.add_argument(f"--{name}", action="append", metavar="VALUE", help=meaning)
