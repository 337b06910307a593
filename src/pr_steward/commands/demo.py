"""`demo`: replays saved rounds of a few pull requests through the real deciders."""

from argparse import ArgumentParser, Namespace

from msgspec.structs import replace
from rich.console import Console
from rich.padding import Padding
from rich.syntax import Syntax
from rich.text import Text

from pr_steward.commands.support.output import print_blocks
from pr_steward.commands.support.process import Process
from pr_steward.demo.play import play, play_branch
from pr_steward.demo.script import DemoScript, load
from pr_steward.diagnose.render import dashboard
from pr_steward.diagnose.render.parts import DashboardParts
from pr_steward.diagnose.replay import replayed
from pr_steward.domain.history import KEPT_FOR
from pr_steward.flakes.ranking import ranking_of
from pr_steward.flakes.render import report_blocks
from pr_steward.render.wording import ENGLISH

EXAMPLES = """\
pr-steward demo
pr-steward demo --all"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="play every story, then show flakes and diagnose")


def main(arguments: Namespace, process: Process) -> int:
    console = Console(file=process.stdout, highlight=False)
    console.width = min(console.width, 110)
    script = load()
    console.print("The real deciders, with no settings, on rounds that were saved from a stand-in for GitHub.\n")
    for story in script.first_stories:
        play(story, console)
    if not arguments.all:
        console.print("More stories: pr-steward demo --all. On your repository: pr-steward backtest.")
        return 0

    console.print("From here on, lint and e2e are required checks, and .github/pr-steward.yml says:")
    console.print(Padding(Syntax(script.settings.strip(), "yaml", background_color="default"), (1, 2)))
    for story in script.other_stories:
        play(story, console)
    play_branch(script.on_main, console)
    _show_reports(script, console, process)
    return 0


def _show_reports(script: DemoScript, console: Console, process: Process) -> None:
    board = replace(replayed(script.last_rounds), attempts=tuple(script.history.attempts))
    ranking = ranking_of(board.source, script.history, script.now, KEPT_FOR.days)
    console.rule(Text("pr-steward flakes", "bold"), align="left")
    print_blocks(process, lambda medium: report_blocks(ranking, medium, ENGLISH))
    console.rule(Text("pr-steward diagnose", "bold"), align="left")
    print_blocks(process, lambda medium: dashboard.summary(board, DashboardParts(medium, ENGLISH)))
