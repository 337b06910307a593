"""`sweep`: one round over the repository."""

from argparse import Namespace

from pr_steward.commands.connect import connect
from pr_steward.commands.output import deliver
from pr_steward.commands.process import Process
from pr_steward.engine.sweep import sweep


def main(arguments: Namespace, process: Process) -> int:
    return deliver(sweep(connect(arguments, process)), arguments, process)
