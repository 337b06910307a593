"""`run`: what the Action calls."""

import logging
import shlex
from argparse import ArgumentParser, Namespace
from functools import partial
from typing import Any

from msgspec.structs import replace

from pr_steward.commands import cli
from pr_steward.commands.support import events, flags, targets
from pr_steward.commands.support.branch_event import branch_round
from pr_steward.commands.support.connect import connect
from pr_steward.commands.support.output import add_to_summary, can_set_outputs, deliver, set_report_outputs
from pr_steward.commands.support.process import Process
from pr_steward.commands.support.progress import sweep_with_progress
from pr_steward.commands.support.rerun_wait import follow_reruns
from pr_steward.commands.support.storage import watcher_for
from pr_steward.connection import Connection
from pr_steward.domain.effects import Fixer
from pr_steward.domain.errors import BadInput, StewardError
from pr_steward.domain.reports import Report
from pr_steward.engine.sweep import watch
from pr_steward.engine.watcher import Watcher
from pr_steward.github import pulls
from pr_steward.github.repository import share_of_quota_left
from pr_steward.pulls.options import RunOptions
from pr_steward.render import reports
from pr_steward.render.status_line import with_status_lines
from pr_steward.settings import values
from pr_steward.settings.sources import Overrides, SettingsFile
from pr_steward.settings.yaml_nodes import Node
from pr_steward.setup.own_job import own_job

log = logging.getLogger(__name__)

_QUOTA_FOR_GOOD_NEWS = 1 / 3

EXAMPLES = """\
GITHUB_EVENT_NAME=schedule pr-steward run --repo octo-org/widgets --dry-run"""


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_common(parser)
    flags.add_settings(parser, flags.WATCH_SETTINGS)


def main(arguments: Namespace, process: Process) -> int:
    dry_run, command = _input(process, "dry-run"), _input(process, "command")
    arguments.dry_run |= not dry_run.empty and values.switch(dry_run)
    arguments.repo = arguments.repo or process.variable("STEWARD_REPO")
    event = process.variable("GITHUB_EVENT_NAME")
    payload = events.payload_at(process.variable("GITHUB_EVENT_PATH"))
    chosen, *options = _words(command) or [""]
    if not chosen and event == "issue_comment" and events.is_command_on_an_issue(payload):
        chosen, options = "direction", ["--on-comment"]
    if chosen not in ("", "watch", "sweep"):
        return cli.dispatch(cli.parse([chosen, *_from_inputs(chosen, arguments, payload, process), *options]), process)
    if options:
        raise BadInput(f"command: {chosen} takes no flags. Give its settings as inputs.")
    return _watch(chosen, event, payload, arguments, process)


def _words(command: Node) -> list[str]:
    """Split the `command` input as a shell would, without running one."""
    try:
        words = shlex.split(values.text(command))
    except ValueError as error:
        raise command.wrong(f"{str(error).lower()}. Write it as you would in a shell.") from None
    return [values.Choice(events.COMMANDS)(Node(command.place, words[0])), *words[1:]] if words else []


def _from_inputs(chosen: str, arguments: Namespace, payload: dict[str, Any], process: Process) -> list[str]:
    given = {"repo": arguments.repo, "confirm": process.variable("STEWARD_CONFIRM")}
    words = [f"--{name}={value}" for name, value in given.items() if value]
    words += ["--dry-run"] * arguments.dry_run + ["--json"] * arguments.json
    target = process.variable("STEWARD_TARGET")
    target = target or (events.subject(payload) if chosen in events.COMMANDS_ON_THE_SUBJECT else "")
    return [*words, target] if target else words


def _watch(chosen: str, event: str, payload: dict[str, Any], arguments: Namespace, process: Process) -> int:
    target = targets.pull_request(typed) if (typed := process.variable("STEWARD_TARGET")) else None
    if chosen == "sweep" and target:
        raise BadInput("command: sweep takes no target. Drop one of the two inputs.")
    began = process.timer.elapsed()
    read_only = events.is_read_only(event, payload)
    connection = connect(arguments, process, target, read_only=read_only)
    connection.defaults_for = partial(_defaults_for, connection.own_workflow)
    this_run = _handoff_run(process, connection)
    options = RunOptions(
        requested=target is not None,
        retry_stuck=target is not None,
        handoff_run=this_run,
        fixer=Fixer(*this_run) if this_run else None,
    )
    watcher = watcher_for(connection, options, process)
    if target:
        report = watch(watcher, [target.number])
    elif chosen == "sweep":
        report = sweep_with_progress(watcher, process)
    else:
        report = _follow(_route(event, payload, connection, process), watcher, process, may_sweep=not chosen)
    if read_only or (events.may_be_read_only(event, process.variable("GITHUB_ACTOR")) and _could_not_store(report)):
        excused = report.pulls if read_only else tuple(replace(pull, failure=None) for pull in report.pulls)
        report = replace(report, pulls=excused, note="note.read-only")
    for trigger in own_job(connection.own_workflow, connection.settings_file.own_workflow).lacking_triggers:
        log.warning("%s", connection.messages.plain.message(f"note.lacks.{trigger}", path=connection.own_workflow))
    report = _told(report, report, connection, process)

    def add_round(later: Report) -> None:
        nonlocal report
        report = _told(later, report.followed_by(later), connection, process)

    follow_reruns(report, watcher, process, began, add_round)
    report = replace(report, requests=connection.client.requests, writes=connection.client.writes)
    return deliver(report, connection.messages, arguments, process)


def _defaults_for(own_workflow: str, file: SettingsFile) -> Overrides:
    """Hand nothing off where no later step or job could take it."""
    return {} if own_job(own_workflow, file.own_workflow).may_read_handoffs else {"handoff_on": ()}


def _told(latest: Report, whole: Report, connection: Connection, process: Process) -> Report:
    """Add the latest rounds to the job summary, and set the outputs from all. Return the whole report."""
    whole = with_status_lines(whole)
    event = process.variable("GITHUB_EVENT_NAME")
    add_to_summary(process, reports.for_job_summary(with_status_lines(latest), connection.messages, event))
    try:
        set_report_outputs(whole, process)
    except StewardError as error:
        return replace(whole, stopped=whole.stopped or str(error))
    return whole


def _handoff_run(process: Process, connection: Connection) -> tuple[int, int] | None:
    """Return this workflow run's id and attempt, or None if it has no outputs.

    The id is 0 if the run cannot be looked up in the watched repository.
    """
    if not can_set_outputs(process):
        return None
    run_id = process.variable("GITHUB_RUN_ID")
    attempt = process.variable("GITHUB_RUN_ATTEMPT") or "1"
    at_home = connection.client.repository.is_named(process.variable("GITHUB_REPOSITORY"))
    return (int(run_id), int(attempt)) if at_home and (run_id + attempt).isdecimal() and run_id else (0, 1)


def _input(process: Process, name: str) -> Node:
    return Node(f"input {name}", process.variable("STEWARD_" + name.upper().replace("-", "_")))


def _route(event: str, payload: dict[str, Any], connection: Connection, process: Process) -> events.Route:
    if not event:
        raise BadInput("GITHUB_EVENT_NAME is not set. 'run' is for GitHub Actions; use 'watch' or 'sweep' elsewhere.")
    home = events.repository(event, payload) or process.variable("GITHUB_REPOSITORY")
    if process.variable("STEWARD_REPO") and not connection.client.repository.is_named(home):
        return events.Route(sweep=True)  # the event's numbers belong to another repository
    return events.route(event, payload, connection.own_workflow)


def _follow(route: events.Route, watcher: Watcher, process: Process, *, may_sweep: bool) -> Report:
    if route.sweep and not may_sweep:
        raise BadInput("command: watch needs a target, since this event names no pull request.")
    if route.sweep:
        return sweep_with_progress(watcher, process)
    if route.branch_run and (report := branch_round(route.branch_run, watcher, has_a_pull=bool(route.numbers))):
        # A pull request from a watched branch is listed in the event.
        of_pulls = watch(watcher, route.numbers) if route.numbers else report
        return replace(of_pulls, branches=report.branches, no_issues=report.no_issues)
    if route.is_good_news and share_of_quota_left(watcher.connection.client) < _QUOTA_FOR_GOOD_NEWS:
        return watcher.report([], note="note.low-quota")
    numbers = route.numbers or _at_the_head(route, watcher.connection)
    return watch(watcher, numbers) if numbers else watcher.report([], note=route.note)


def _at_the_head(route: events.Route, connection: Connection) -> list[int]:
    """Find the pull requests of a commit. REST is asked where it can tell, since rounds use up GraphQL's quota."""
    if not route.head:
        return []
    if route.is_at_home and route.branches:
        return pulls.from_branches(connection.client, route.branches, route.head)
    return pulls.with_head(connection.graph, route.head, next(iter(route.branches), None))


def _could_not_store(report: Report) -> bool:
    failures = [pull.failure for pull in report.pulls if pull.failure]
    return bool(failures) and all(failure.forbidden and failure.phase == "state" for failure in failures)
