"""`watch`: one pull request."""

from argparse import Namespace

from pr_steward.commands import targets
from pr_steward.commands.connect import connect
from pr_steward.commands.output import deliver
from pr_steward.commands.process import Process
from pr_steward.engine.sweep import watch


def main(arguments: Namespace, process: Process) -> int:
    target = targets.pull_request(arguments.pull_request)
    return deliver(watch(connect(arguments, process, target), [target.number]), arguments, process)
