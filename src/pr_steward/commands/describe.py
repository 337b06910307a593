"""`describe`: writes what a reviewer cannot get from the diff."""

from argparse import ArgumentParser, Namespace

from pr_steward.authoring.describe import DescribePull
from pr_steward.commands.support import authoring, flags, targets
from pr_steward.commands.support.connect import connect
from pr_steward.commands.support.process import Process

EXAMPLES = """\
pr-steward describe 7
pr-steward describe 7 --confirm TOKEN
pr-steward describe 7 --model NAME --model-url http://127.0.0.1:8080/v1"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("pull_request", metavar="PR", help=flags.PULL_REQUEST_FORMS)
    text = parser.add_mutually_exclusive_group()
    text.add_argument("--replace", action="store_true", help="drop the author's text, except its links to issues")
    text.add_argument("--body-file", metavar="FILE", help="set exactly this text, such as a previous description")
    authoring.add_policy_flag(parser)
    authoring.add_arguments(parser, *flags.MODEL_SETTINGS, "ignore-checks", "tracker")


def main(arguments: Namespace, process: Process) -> int:
    target = targets.pull_request(arguments.pull_request)
    body = authoring.body_file(arguments.body_file)

    def describe(run: authoring.AuthoringRun) -> int:
        command = DescribePull(
            run.connection, run.previews, target.number, body, arguments.replace, arguments.policy_allows_ai
        )
        return run.deliver(run.preview_or_write(command))

    return authoring.run_command(lambda: connect(arguments, process, target), describe, arguments, process)
