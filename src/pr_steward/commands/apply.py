"""`apply`: the second half of a fix round. It verifies the proposal, and runs none of the pull request's code."""

from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from pr_steward.agent.loop import obstacle_in, published_in
from pr_steward.commands.support import flags
from pr_steward.commands.support.fix import (
    FIX_SETTINGS,
    add_pull_request_argument,
    proposal_artifact_name,
    watcher_for_fix,
)
from pr_steward.commands.support.output import add_to_summary, deliver, set_outputs
from pr_steward.commands.support.process import Process
from pr_steward.domain.errors import BadInput, StewardError
from pr_steward.domain.fixes import FixProposal
from pr_steward.domain.reports import PullReport, RoundFailure
from pr_steward.engine.sweep import watch
from pr_steward.engine.watcher import Watcher
from pr_steward.github.actions import artifacts
from pr_steward.pulls.fixes import proposal_file
from pr_steward.pulls.fixes.verify import STOPS
from pr_steward.render import reports
from pr_steward.render.wording import ENGLISH
from pr_steward.system.files import read_text
from pr_steward.text.encoding import decode

EXAMPLES = """\
pr-steward apply 7 proposal.json --fix reviews --dry-run
pr-steward apply 7 proposal.json --fix reviews"""


def add_arguments(parser: ArgumentParser) -> None:
    add_pull_request_argument(parser)
    parser.add_argument(
        "file", metavar="FILE", nargs="?", help="the proposal; in Actions, default: this run's artifact"
    )
    flags.add_settings(parser, [name for name in FIX_SETTINGS if name not in flags.AGENT_SETTINGS])


def main(arguments: Namespace, process: Process) -> int:
    if not (arguments.file or process.variable("GITHUB_RUN_ID").isdecimal()):
        raise BadInput("apply needs the proposal: pr-steward apply PR FILE.")
    place = arguments.file or "the proposal"
    given = _read(arguments.file) if arguments.file else None
    watcher, number = watcher_for_fix(arguments, process)
    proposal = given or proposal_file.decode(_download(watcher, number, process), place)
    meant = f"{proposal.repository}#{proposal.number}"
    asked = f"{watcher.connection.client.repository}#{number}"
    if meant.casefold() != asked.casefold():
        raise StewardError(f"{place} is for {meant}, and not for {asked}, so it was refused.")
    has_content = bool(proposal.proposed_answers or proposal.changes)
    report = watch(watcher, [number], proposal=proposal if has_content else None)
    report = replace(report, pulls=tuple(map(_with_shortfall, report.pulls)) if has_content else report.pulls)
    event = process.variable("GITHUB_EVENT_NAME")
    add_to_summary(process, reports.for_job_summary(report, watcher.connection.messages, event))
    set_outputs(process, {"actions": report.actions_done})
    return deliver(report, watcher.connection.messages, arguments, process)


def _read(path: str) -> FixProposal:
    text = read_text(path, proposal_file.MAX_BYTES, remedy="Make so large a change by hand.")
    return proposal_file.decode(text, path)


def _download(watcher: Watcher, number: int, process: Process) -> str:
    name = proposal_artifact_name(number)
    run_id = int(process.variable("GITHUB_RUN_ID"))
    if (content := artifacts.newest(watcher.connection.client, name, "", run_id=run_id)) is None:
        raise StewardError(f"This run has no artifact {name}. See why the job with command: propose made none.")
    return decode(content, name)


def _with_shortfall(report: PullReport) -> PullReport:
    """Mark the report as failed if the proposal was refused, or a guard stopped part of it."""
    if report.failure:
        return report
    if (published := published_in(report)) is None:
        obstacle = obstacle_in(report.decisions)
        return replace(report, failure=obstacle and RoundFailure("apply", ENGLISH.plain.say(obstacle)))
    stopped = (each for each in published.answers if each.why in STOPS and not each.by_model)
    reasons = dict.fromkeys(ENGLISH.plain.message(f"because.{answer.why}", answer=answer) for answer in stopped)
    if not reasons:
        return report
    return replace(report, failure=RoundFailure("apply", f"Not all was applied: {' '.join(reasons)}"))
