"""`sweep`: one round over the repository."""

from argparse import Namespace

from pr_steward.commands.connect import connect
from pr_steward.commands.output import deliver
from pr_steward.commands.process import Process
from pr_steward.engine.sweep import sweep
from pr_steward.render.status_line import with_status_lines


def main(arguments: Namespace, process: Process) -> int:
    steward = connect(arguments, process)
    return deliver(with_status_lines(sweep(steward)), steward.voice, arguments, process)
