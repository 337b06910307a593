"""`run`: what the Action calls."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pr_steward.commands import events, targets
from pr_steward.commands.connect import connect
from pr_steward.commands.output import deliver, deliver_to_workflow
from pr_steward.commands.process import Process
from pr_steward.domain.errors import BadInput
from pr_steward.domain.reports import Report
from pr_steward.engine.steward import Steward
from pr_steward.engine.sweep import sweep, watch
from pr_steward.github import pulls
from pr_steward.github.graph import dig
from pr_steward.settings import values
from pr_steward.settings.document import Node

COMMANDS = ("watch", "sweep")


def main(arguments: Namespace, process: Process) -> int:
    dry_run, command = _input(process, "dry-run"), _input(process, "command")
    arguments.dry_run |= not dry_run.empty and values.switch(dry_run)
    arguments.repo = arguments.repo or process.variable("STEWARD_REPO")
    chosen = "" if command.empty else values.choice(*COMMANDS)(command)
    target = targets.pull_request(typed) if (typed := process.variable("STEWARD_TARGET")) else None
    if chosen == "sweep" and target:
        raise BadInput("command: sweep takes no target. Drop one of the two inputs.")
    steward = connect(arguments, process, target)
    if target:
        report = watch(steward, [target.number])
    elif chosen == "sweep":
        report = sweep(steward)
    else:
        report = _follow_event(steward, process, may_sweep=not chosen)
    deliver_to_workflow(report, process)
    return deliver(report, arguments, process)


def _input(process: Process, name: str) -> Node:
    return Node(f"input {name}", process.variable("STEWARD_" + name.upper().replace("-", "_")))


def _follow_event(steward: Steward, process: Process, *, may_sweep: bool) -> Report:
    event = process.variable("GITHUB_EVENT_NAME")
    route = _route(event, steward, process)
    if route.sweep and not may_sweep:
        raise BadInput(f"command: watch needs a target, since this {event} event names no pull request.")
    if route.sweep:
        return sweep(steward)
    numbers = route.numbers or (pulls.with_head(steward.graph, route.head, route.branch) if route.head else ())
    if not numbers:
        return steward.report([], note=route.note)
    steward.client.read_only |= route.read_only
    report = watch(steward, numbers)
    if route.read_only:
        return replace(report, note="note.read-only")
    if events.may_be_read_only(event, process.variable("GITHUB_ACTOR")) and _could_not_store(report):
        excused = tuple(replace(pull, failure=None) for pull in report.pulls)
        return replace(report, pulls=excused, note="note.read-only")
    return report


def _could_not_store(report: Report) -> bool:
    return all(pull.failure and pull.failure.forbidden and pull.failure.phase == "state" for pull in report.pulls)


def _route(event: str, steward: Steward, process: Process) -> events.Route:
    if not event:
        raise BadInput("GITHUB_EVENT_NAME is not set. 'run' is for GitHub Actions; use 'watch' or 'sweep' elsewhere.")
    payload = _payload(process)
    home = dig(payload, "repository", "full_name") or process.variable("GITHUB_REPOSITORY")
    if process.variable("STEWARD_REPO") and home.casefold() != str(steward.client.repository).casefold():
        return events.Route(sweep=True)  # the event's numbers belong to another repository
    return events.route(event, payload, steward.occasion.own_workflow)


def _payload(process: Process) -> dict[str, Any]:
    path = process.variable("GITHUB_EVENT_PATH")
    try:
        payload = json.loads(Path(path).read_bytes()) if path else {}
    except (OSError, ValueError, RecursionError) as error:
        raise BadInput(
            f"GITHUB_EVENT_PATH must name the event's JSON file, but {path} is unreadable: {error}"
        ) from None
    if not isinstance(payload, dict):
        raise BadInput(f"GITHUB_EVENT_PATH must name the event's JSON file, but {path} holds no JSON object.")
    return payload
