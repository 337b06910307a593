"""Decides where the Action waits for a rerun: in this job, in a new run of its workflow, or not at all."""

import logging
from collections.abc import Callable

from pr_steward.commands.support.process import Process
from pr_steward.domain.effects import Cancel, Rerun
from pr_steward.domain.errors import NoAnswer, Refused, RunStopped
from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.domain.reports import PullReport, Report
from pr_steward.engine.waiting import RerunWait
from pr_steward.engine.watcher import Watcher
from pr_steward.github.actions import control, runs
from pr_steward.setup.own_job import FOLLOW_INPUT, OwnJob, own_job

log = logging.getLogger(__name__)

# The jobs of other events show as checks, or are the one sweep that all pull requests rely on.
_MAY_WAIT_ON = ("workflow_run", "check_run", "check_suite", "status", "issue_comment", "workflow_dispatch")
_SPARE_SECONDS = 150  # for the steps before ours, and for a last round


def follow_reruns(
    report: Report, watcher: Watcher, process: Process, began: float, on_round: Callable[[Report], None]
) -> None:
    """Wait for the reruns that this run started or was handed. `began` is the timer's reading at its start."""
    connection, event = watcher.connection, process.variable("GITHUB_EVENT_NAME")
    is_dispatched = event == "workflow_dispatch"
    pulls = [pull for pull in report.pulls if pull.awaited and (is_dispatched or _started_a_rerun(pull))]
    if not pulls or not _gets_no_event(watcher) or not (wait := RerunWait(watcher, pulls)).waiting:
        return
    job = own_job(connection.own_workflow, connection.settings_file.own_workflow)
    deadline = began + job.minutes * 60 - _SPARE_SECONDS
    if job.holds_up_others or job.minutes * 60 <= 2 * _SPARE_SECONDS:
        return  # a new run could wait no better than this one
    if event in _MAY_WAIT_ON and not report.has_work_for_later_jobs:
        wait.until(deadline, on_round)
    if wait.waiting and job.can_be_dispatched:
        try:
            _hand_on(sorted(wait.waiting), job, watcher, process)
        except (Refused, NoAnswer, RunStopped) as error:
            log.warning("The next sweep acts on the rerun in %s. %s", connection.client.repository, error)


def _started_a_rerun(pull: PullReport) -> bool:
    sent = (action.decision.effect for action in pull.actions if action.outcome and action.outcome.spends)
    return any(isinstance(effect, Rerun | Cancel) for effect in sent)


def _gets_no_event(watcher: Watcher) -> bool:
    """Whether this is a workflow with its own token. One whose state is an artifact cannot store it before it waits."""
    connection = watcher.connection
    has_its_own_token = connection.graph.viewer in ("", WORKFLOW_BOT)
    stores_at_once = watcher.stores.kind != "artifact" and not connection.client.read_only
    return bool(connection.own_workflow) and has_its_own_token and stores_at_once


def _hand_on(numbers: list[int], job: OwnJob, watcher: Watcher, process: Process) -> None:
    client, workflow = watcher.connection.client, watcher.connection.own_workflow
    if not job.takes_numbers and _is_taken_over(watcher, process):
        return
    inputs = {FOLLOW_INPUT: " ".join(map(str, numbers))} if job.takes_numbers else {}
    control.dispatch(client, workflow, watcher.default_branch, inputs)
    log.info("A new run of this workflow waits for the rerun.")


def _is_taken_over(watcher: Watcher, process: Process) -> bool:
    """Whether this is a dispatched sweep, and a later one is under way. Each follows all reruns, so one is enough."""
    this_run = process.variable("GITHUB_RUN_ID")
    if process.variable("GITHUB_EVENT_NAME") != "workflow_dispatch" or not this_run.isdecimal():
        return False
    listed = runs.dispatched(watcher.connection.client, watcher.connection.own_workflow)
    return any(run.id > int(this_run) and run.state.pending for run in listed)
