"""`propose`: the first half of a fix round. It writes nothing to GitHub."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from pr_steward.agent.loop import obstacle_in, plan_fix, task_in
from pr_steward.agent.prompt import Briefing, prompt
from pr_steward.agent.propose import items_for_the_agent, propose
from pr_steward.commands.support import flags
from pr_steward.commands.support.fix import (
    FIX_SETTINGS,
    add_pull_request_argument,
    proposal_artifact_name,
    watcher_for_fix,
)
from pr_steward.commands.support.output import keep_artifact
from pr_steward.commands.support.process import Process
from pr_steward.domain.decisions import Plan
from pr_steward.domain.errors import BadInput, StewardError
from pr_steward.domain.fixes import FixProposal, FixTask
from pr_steward.pulls.fixes import proposal_file
from pr_steward.render.escape import inert_for_runner, one_line, printable
from pr_steward.render.reports import as_json
from pr_steward.render.wording import ENGLISH

_KEPT_FOR_DAYS = 3  # the next job reads it, and a person may run that job again

EXAMPLES = """\
pr-steward propose 7 --fix reviews --out proposal.json
pr-steward propose 7 --fix reviews,ci --agent-command 'codex exec --sandbox workspace-write -' --out proposal.json
pr-steward propose 7 --fix reviews --dry-run"""


def add_arguments(parser: ArgumentParser) -> None:
    add_pull_request_argument(parser)
    parser.add_argument("--out", metavar="FILE", help="where to write the proposal; in Actions, default: an artifact")
    flags.add_settings(parser, FIX_SETTINGS)


def main(arguments: Namespace, process: Process) -> int:
    _check_destination(arguments, process)
    watcher, number = watcher_for_fix(arguments, process, read_only=True)
    plan = plan_fix(watcher, number)
    if (task := task_in(plan)) is None:
        _require_nothing_in_the_way(plan)
    if arguments.dry_run:
        return _show_task(task, arguments, process)
    nothing = FixProposal(repository=str(watcher.connection.client.repository), number=number, head=plan.state.head)
    proposal = propose(task, watcher.connection, process.environ) if task else nothing
    _store(proposal, arguments.out, process)
    process.stdout.write(as_json(_document(proposal, arguments.out)) if arguments.json else _lines(proposal, task))
    return 0


def _check_destination(arguments: Namespace, process: Process) -> None:
    """Check that the proposal can be written, before the agent does work that would be lost."""
    if not (arguments.out or arguments.dry_run or process.variable("GITHUB_OUTPUT")):
        raise BadInput("propose needs --out FILE, to write the proposal to.")
    if arguments.out and (Path(arguments.out).is_dir() or not Path(arguments.out).parent.is_dir()):
        raise BadInput(f"--out: {arguments.out} cannot be written. Name a file in a folder that exists.")


def _require_nothing_in_the_way(plan: Plan) -> None:
    if obstacle := obstacle_in(plan.decisions):
        raise StewardError(ENGLISH.plain.say(obstacle))


def _show_task(task: FixTask | None, arguments: Namespace, process: Process) -> int:
    items = items_for_the_agent(task) if task else []
    text = prompt(task, items, Briefing(base_commit=task.pull.base_commit)) if task and items else ""
    if arguments.json:
        process.stdout.write(as_json({"dry_run": True, "items": task.items if task else [], "task": text}))
    else:
        shown = "".join(f"{printable(line)}\n" for line in text.splitlines()) or "There is nothing for an agent.\n"
        process.stdout.write(inert_for_runner(shown))
    return 0


def _store(proposal: FixProposal, out: str | None, process: Process) -> None:
    if not out:
        keep_artifact(
            process, proposal_artifact_name(proposal.number), proposal_file.encode(proposal), days=_KEPT_FOR_DAYS
        )
        return
    try:
        Path(out).write_bytes(proposal_file.encode(proposal))
    except OSError as error:
        raise StewardError(f"Could not write {out} ({error.strerror}). Name a file that can be written.") from None


def _document(proposal: FixProposal, out: str | None) -> dict[str, object]:
    about = {"repository": proposal.repository, "number": proposal.number, "head": proposal.head}
    return about | {"file": out, "answers": proposal.proposed_answers, "paths": sorted(proposal.changes)}


def _lines(proposal: FixProposal, task: FixTask | None) -> str:
    lines = [f"{proposal.repository}#{proposal.number} at {proposal.head[:7]}"]
    for item, proposed in zip(task.items if task else (), proposal.proposed_answers, strict=True):
        lines.append(f"  {one_line(item.name)}: {proposed.action} {one_line(proposed.reason)}".rstrip())
    changed = one_line(", ".join(sorted(proposal.changes)), 2000) or "no file"
    lines.append(f"The proposal changes {changed}. Nothing is published yet." if task else "There is nothing to fix.")
    return inert_for_runner("\n".join(lines) + "\n")
