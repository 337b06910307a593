"""`describe`: writes what a reviewer cannot get from the diff."""

from argparse import ArgumentParser, Namespace

from pr_steward.commands import flags, gated, targets
from pr_steward.commands.connect import connect
from pr_steward.commands.process import Process
from pr_steward.domain.changes import Outcome
from pr_steward.engine.writing.describing import Describing

EXAMPLES = """\
pr-steward describe 7
pr-steward describe 7 --confirm TOKEN
pr-steward describe 7 --model NAME --model-url http://127.0.0.1:8080/v1"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("pull_request", metavar="PR", help=flags.PULL_REQUEST_FORMS)
    text = parser.add_mutually_exclusive_group()
    text.add_argument("--replace", action="store_true", help="drop the author's text, except its links to issues")
    text.add_argument("--body-file", metavar="FILE", help="set exactly this text, such as a previous description")
    gated.add_arguments(parser, *flags.MODEL_SETTINGS, "ignore-checks", "tracker")


def main(arguments: Namespace, process: Process) -> int:
    target, body = targets.pull_request(arguments.pull_request), gated.body_file(arguments.body_file, process)
    sitting = gated.Sitting(arguments, process)

    def describe() -> Outcome:
        sitting.open(connect(arguments, process, target))
        job = Describing(sitting.steward, sitting.previews, target.number, body, arguments.replace)
        return sitting.through_the_gate(job)

    return sitting.deliver(sitting.attempt(describe))
