"""Hands a report to whoever ran the command."""

import json
from argparse import Namespace
from pathlib import Path

from pr_steward.commands.process import Process
from pr_steward.domain.reports import Report
from pr_steward.render import reports


def deliver(report: Report, arguments: Namespace, process: Process) -> int:
    text = reports.as_json(reports.report_document(report)) if arguments.json else reports.for_terminal(report)
    if text.strip():
        process.stdout.write(text)
        process.stdout.flush()
    for pull in report.pulls:
        if pull.failure:
            process.complain(f"{report.repository}#{pull.number}: {pull.failure.message}")
    if report.stopped:
        process.complain(report.stopped)
    return report.exit_code


def deliver_to_workflow(report: Report, process: Process) -> None:
    _append(process, "GITHUB_STEP_SUMMARY", reports.for_job_summary(report))
    items = reports.handoff_items(report)
    outputs = {"actions": report.actions_done, "needs-attention": bool(items), "handoff": items}
    # JSON on one line needs no delimiter that a value could contain.
    _append(process, "GITHUB_OUTPUT", "".join(f"{name}={json.dumps(value)}\n" for name, value in outputs.items()))


def _append(process: Process, variable: str, text: str) -> None:
    if path := process.variable(variable):
        try:
            with Path(path).open("a", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            process.complain(f"Could not write to {variable} ({error}). Point it at a file that can be written.")
