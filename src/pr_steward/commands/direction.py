"""`direction`: is this issue worth a pull request?"""

from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime

from msgspec.structs import replace

from pr_steward.commands.support import flags, targets
from pr_steward.commands.support.output import add_to_summary, set_outputs
from pr_steward.commands.support.process import Process
from pr_steward.direction import render
from pr_steward.direction.evidence import as_input
from pr_steward.direction.json_input import MAX_BYTES, moment, read_case
from pr_steward.direction.model import Gathered
from pr_steward.direction.reader import DirectionReader
from pr_steward.direction.verdict import DirectionVerdict, Policy, VerdictStatus
from pr_steward.domain.errors import BadInput
from pr_steward.render.reports import as_json
from pr_steward.render.wording import Messages
from pr_steward.settings.sources import read_overrides, resolve
from pr_steward.system.files import read_text
from pr_steward.system.llm import configured_model

NOT_PROCEEDING = 3
_SETTINGS = (*flags.MODEL_SETTINGS, "language")

EXAMPLES = """\
pr-steward direction octo-org/widgets#12
pr-steward direction 12 --strict && git switch -c fix-12
pr-steward direction --input issue.json --now 2026-12-01T00:00:00Z --json"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("issue", nargs="?", metavar="ISSUE", help=flags.PULL_REQUEST_FORMS)
    parser.add_argument("--input", metavar="FILE", help="read the issue from JSON, not GitHub; - is standard input")
    parser.add_argument("--now", metavar="TIME", help="with --input: the time to judge at. Default: now")
    parser.add_argument("--human", action="store_true", help="no AI will write the patch, so skip the policy on it")
    parser.add_argument("--user", default="", metavar="LOGIN", help="whose claim is your own. Default: the token's")
    parser.add_argument("--strict", action="store_true", help="exit with 3 unless the verdict is proceed")
    parser.add_argument("--evidence", action="store_true", help="print what was gathered, in the format of --input")
    parser.add_argument("--on-comment", action="store_true", help="answer a comment on the issue, as `run` does")
    flags.add_common(parser)
    flags.add_settings(parser, _SETTINGS)


def main(arguments: Namespace, process: Process) -> int:
    if arguments.issue is None and arguments.input is None and process.variable("GITHUB_EVENT_NAME"):
        raise BadInput("this event is not about an issue. Name one in the input 'target', or give --input FILE.")
    if (arguments.issue is None) == (arguments.input is None):
        raise BadInput("give either an issue or --input FILE. See 'pr-steward direction --help'.")
    if arguments.input is not None:
        return _offline(arguments, process)
    if arguments.now:
        raise BadInput("--now goes with --input. An issue on GitHub is judged by GitHub's clock.")
    return _on_a_comment(arguments, process) if arguments.on_comment else _live(arguments, process)


def _offline(arguments: Namespace, process: Process) -> int:
    given = {name: typed[-1] for name in _SETTINGS if (typed := getattr(arguments, name.replace("-", "_")))}
    settings = resolve(read_overrides(given, process.environ), None)
    now = moment(arguments.now, "--now") if arguments.now else datetime.now(UTC)
    source = "standard input" if arguments.input == "-" else arguments.input
    try:
        text = read_text(
            arguments.input, MAX_BYTES, limit=f"{MAX_BYTES >> 20} MiB", remedy="Leave out the oldest comments."
        )
        case, documents, notes = gathered = read_case(text, source, now)
    except BadInput as error:  # It quotes the input, and a script may search both streams for the verdict.
        raise BadInput(render.defused(str(error))) from None
    if arguments.evidence:
        return _print_evidence(gathered, process)
    reader = DirectionReader(configured_model(settings, process.environ), notes)
    policy = Policy() if arguments.human else reader.policy(documents)
    verdict = reader.verdict(replace(case, user=arguments.user or case.user), reader.thread(case), policy)
    return _deliver(verdict, Messages(settings.language), arguments, process)


def _live(arguments: Namespace, process: Process) -> int:
    # The engine takes longer to load than an offline verdict takes in all.
    from pr_steward.commands.support.connect import connect
    from pr_steward.direction.check import evidence_on, verdict_on

    target = targets.issue(arguments.issue)
    connection = connect(arguments, process, target)
    if arguments.evidence:
        gathered = evidence_on(connection, target.number, human=arguments.human, user=arguments.user)
        return _print_evidence(gathered, process)
    verdict = verdict_on(connection, target.number, human=arguments.human, user=arguments.user)
    return _deliver(verdict, connection.messages, arguments, process)


def _print_evidence(gathered: Gathered, process: Process) -> int:
    process.stdout.write(render.as_defused_json(as_input(gathered)))
    return 0


def _on_a_comment(arguments: Namespace, process: Process) -> int:
    from pr_steward.commands.support import events
    from pr_steward.commands.support.connect import connect
    from pr_steward.direction.check import open_issue, verdict_from
    from pr_steward.direction.reply import answer
    from pr_steward.github.permissions import can_write
    from pr_steward.pulls.needs import CanWrite
    from pr_steward.pulls.slash_commands import command_in, may_hold_a_command

    target = targets.issue(arguments.issue)
    payload = events.payload_at(process.variable("GITHUB_EVENT_PATH"))
    command = events.comment(payload)
    if command is None or not may_hold_a_command(command) or command_in(command.body) != "direction":
        return _ignored("the comment is not the command /steward direction", arguments, process)
    connection = connect(arguments, process, target)
    home = events.repository("issue_comment", payload) or str(connection.client.repository)
    if not connection.client.repository.is_named(home):
        return _ignored(f"the comment is not in {connection.client.repository}", arguments, process)
    if not can_write(connection.client, CanWrite(command.author)):
        return _ignored("only someone with write permission may give /steward direction", arguments, process)
    issue = open_issue(connection, target.number)
    verdict = verdict_from(connection, issue, human=arguments.human, user=command.author)
    try:
        answer(connection, issue, command, verdict)
    finally:
        code = _deliver(verdict, connection.messages, arguments, process)
    return code


def _ignored(reason: str, arguments: Namespace, process: Process) -> int:
    process.stdout.write(as_json({"ignored": reason}) if arguments.json else f"Nothing to do: {reason}.\n")
    return 0


def _deliver(verdict: DirectionVerdict, messages: Messages, arguments: Namespace, process: Process) -> int:
    outputs = {"verdict": verdict.status, "reason": render.reason_of(verdict)}
    facts = {"disclosure-required": verdict.disclosure_required, "needs-reading": verdict.needs_reading}
    set_outputs(process, outputs | facts)
    if process.variable("GITHUB_STEP_SUMMARY"):
        add_to_summary(process, render.for_job_summary(verdict, messages))
    if arguments.json:
        process.stdout.write(render.as_document(verdict, messages))
        process.stdout.flush()
        process.stderr.write(render.last_line(verdict))
    else:
        process.stdout.write(render.for_terminal(verdict, messages))
    return NOT_PROCEEDING if arguments.strict and verdict.status is not VerdictStatus.PROCEED else 0
