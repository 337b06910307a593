"""Writes results to the terminal, the job summary and the step's outputs."""

import json
import re
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TextIO

from pr_steward.commands.support.process import Process
from pr_steward.domain.effects import Notify
from pr_steward.domain.errors import StewardError
from pr_steward.domain.notices import TO_TERMINAL
from pr_steward.domain.reports import Report
from pr_steward.render import reports
from pr_steward.render.blocks import Block, SourceMarkdown, as_markdown
from pr_steward.render.escape import Medium, Plain, inert_for_runner, one_line
from pr_steward.render.next_step import next_as_text
from pr_steward.render.wording import Messages
from pr_steward.text.sanitize import INVISIBLE_BREAK

# The runner drops a job's output that looks like a secret: `Bearer X`, `password=X`, `pwd=X` or `scheme://user:pass@`.
_MASKED_IN_JSON = re.compile(r"[=@]|(?<=bearer) ", re.IGNORECASE)
_MASKED_IN_TEXT = re.compile(r"bearer(?= )|(?:password|pwd)(?= *=)|:(?=//[^\s/]*@)", re.IGNORECASE)


def deliver(
    report: Report, messages: Messages, arguments: Namespace, process: Process, *, already_shown: bool = False
) -> int:
    """Print the report, with its status lines last, and return the exit code."""
    if arguments.json:
        text = reports.as_json(reports.report_document(report))
    else:
        text = "" if already_shown else reports.for_terminal(report, messages).lstrip()
        handoffs = reports.handoff_items(report) if getattr(arguments, "until", None) else ()
        text += "".join(map(reports.as_json, handoffs))
        text += "".join(next_as_text(pull.next_step, pull) for pull in report.pulls if pull.next_step)
    process.stdout.write(text)
    process.stdout.flush()
    for problem in reports.problems(report):
        process.complain(problem)
    if not arguments.json:
        last_lines = (*map(one_line, report.remarks), *report.status)
        process.stdout.write(inert_for_runner("".join(f"{line}\n" for line in last_lines)))
    return report.exit_code


def ring_for_notices(report: Report, out: TextIO) -> None:
    """Ring the terminal's bell if a notice has gone nowhere else."""
    sent = (action.decision.effect for pull in report.pulls for action in pull.actions if action.outcome)
    if out.isatty() and any(isinstance(effect, Notify) and effect.channel == TO_TERMINAL for effect in sent):
        print(end="\a", file=out, flush=True)


def set_report_outputs(report: Report, process: Process) -> None:
    items = reports.handoff_items(report)
    outputs = {"actions": report.actions_done, "needs-attention": bool(items), "handoff": items}
    outputs["fix"] = [pull.number for pull in report.pulls if pull.starts_a_fix]
    set_outputs(process, outputs | {"status": "".join(report.status[-1:])})


def print_blocks(process: Process, blocks: Callable[[Medium], Iterable[Block]]) -> None:
    """Draw the blocks at a terminal, and print them as Markdown elsewhere. act gives the Action a terminal."""
    if process.stdout.isatty() and not process.in_actions:
        from pr_steward.render.terminal import draw

        draw(blocks(Plain()), process.stdout)
    else:
        process.stdout.write(inert_for_runner(as_markdown(blocks(SourceMarkdown()))))


def deliver_blocks(
    document: object, blocks: Callable[[Medium], Iterable[Block]], arguments: Namespace, process: Process
) -> None:
    """Print a report as JSON or as blocks, and add the blocks to the job summary."""
    if arguments.json:
        process.stdout.write(reports.as_json(document))
    else:
        print_blocks(process, blocks)
    add_to_summary(process, as_markdown(blocks(SourceMarkdown())))


def add_to_summary(process: Process, markdown: str) -> None:
    """Append to the job summary. Outside a workflow this does nothing."""
    try:
        _append(process, "GITHUB_STEP_SUMMARY", markdown)
    except StewardError as error:
        process.complain(str(error))


def set_outputs(process: Process, outputs: Mapping[str, object]) -> None:
    """Set the step's outputs. Each is written on one line, as text or as JSON, so it needs no delimiter."""
    texts = {name: _text_output(v) if isinstance(v, str) else _json_output(v) for name, v in outputs.items()}
    _append(process, "GITHUB_OUTPUT", "".join(f"{name}={text}\n" for name, text in texts.items()))


def can_set_outputs(process: Process) -> bool:
    try:
        with Path(process.variable("GITHUB_OUTPUT")).open("ab", buffering=0) as file:
            file.write(b"")
    except OSError:
        return False
    return True


def _json_output(value: object) -> str:
    return _MASKED_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value))


def _text_output(text: str) -> str:
    return _MASKED_IN_TEXT.sub(rf"\g<0>{INVISIBLE_BREAK}", one_line(text, 4000))


def upload_path(process: Process, file_name: str) -> Path:
    """Return a path in a new folder of the runner, for a file that action.yml uploads."""
    return Path(tempfile.mkdtemp(prefix="pr-steward-", dir=process.variable("RUNNER_TEMP") or None), file_name)


def keep_artifact(process: Process, name: str, content: bytes, *, days: int) -> None:
    """Write a file for action.yml to upload after this process ends. That step takes one artifact of one file."""
    try:
        path = upload_path(process, f"{name}.json")
        path.write_bytes(content)
    except OSError as error:
        raise StewardError(f"Could not write the artifact {name} ({error}). Check RUNNER_TEMP.") from error
    set_outputs(process, {"artifact-name": name, "artifact-path": str(path), "artifact-days": days})


def _append(process: Process, variable: str, text: str) -> None:
    if path := process.variable(variable):
        try:
            with Path(path).open("a", encoding="utf-8", errors="replace") as file:
                file.write(text)
        except OSError as error:
            problem = f"Could not write to {variable} ({error}). Point it at a file that can be written."
            raise StewardError(problem) from None
