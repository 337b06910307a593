"""Checks that the workflow starts whenever there is something to do."""

import re
from collections.abc import Collection, Iterator, Sequence

from pr_steward.domain.checks import CheckState
from pr_steward.settings.patterns import compile_filter, literal_filter
from pr_steward.settings.suggest import nearest
from pr_steward.settings.table import Settings
from pr_steward.settings.yaml_nodes import Node, at, texts
from pr_steward.setup.ci_workflows import branch_workflows, ci_names, reaches_topic_branches, runs_on_pull_requests
from pr_steward.setup.doctor.problems import Problem
from pr_steward.setup.doctor.recent import RecentActivity
from pr_steward.setup.workflows import Step, Workflow, Workflows, as_listed

_ROUND_MINUTES = ("0", "00")
_TYPES_THAT_END_A_WAIT = ("unlabeled", "dequeued")


def check_triggers(
    watchers: Sequence[Workflow], everyone: Workflows, recent: RecentActivity, *, one_group: bool, needs_reviews: bool
) -> Iterator[Problem]:
    """Check the triggers of all watching workflows together.

    A reusable one is passed over: its caller's are unknown.
    """
    triggers = {event: filters for watcher in watchers for event, filters in watcher.triggers.items()}
    if "workflow_call" in triggers:
        return
    path = watchers[0].path
    listeners = [each.triggers["workflow_run"] for each in watchers if "workflow_run" in each.triggers]
    yield from _actions_ci(list(filter(_hears_pull_requests_end, listeners)), path, everyone, recent)
    for watcher in watchers:
        listed = at(watcher.triggers.get("workflow_run", Node("")), "workflows")
        if _selects(texts(listed), watcher.name):
            yield Problem("trigger.hears-itself", listed.place, {"pattern": f"!{literal_filter(watcher.name)}"})
    yield from _outside_ci(triggers, path, recent)
    yield from _schedule(triggers.get("schedule"), path)
    yield from _people(triggers, path, one_group=one_group, needs_reviews=needs_reviews)


def check_branches(step: Step, settings: Settings, everyone: Workflows) -> Iterator[Problem]:
    """Report runs on a branch that only the sweep would see, where an issue is to be opened for them."""
    listed = at(step.workflow.triggers.get("workflow_run", Node("")), "workflows")
    if "broken-branch" not in settings.open_issues or not texts(listed):
        return
    unheard = [name for name in branch_workflows(everyone, settings) if not _selects(texts(listed), name)]
    if unheard or "workflow_run.head_branch !=" in (at(step.job, "if").text or ""):
        yield Problem("trigger.branches", listed.place if unheard else step.job.place, {"names": unheard})


def check_routing(step: Step, handled: Collection[str]) -> Iterator[Problem]:
    """Report events that the Action does not handle, unless a command, a target or a condition may deal with them."""
    routed = not (step.input("command") or step.input("target") or step.job.child("if") or step.node.child("if"))
    for event in step.workflow.triggers:
        if routed and event not in (*handled, "workflow_call"):
            yield Problem("trigger.unhandled", step.workflow.path, {"event": event})


def _has_type(trigger: Node, wanted: str) -> bool:
    return wanted in (texts(at(trigger, "types")) or [wanted])


def _hears_pull_requests_end(listener: Node) -> bool:
    """Whether a `workflow_run` trigger fires when a pull request's run ends. Its `branches` match the head branch."""
    return _has_type(listener, "completed") and reaches_topic_branches(listener)


def _actions_ci(listeners: list[Node], path: str, everyone: Workflows, recent: RecentActivity) -> Iterator[Problem]:
    ci = ci_names(everyone)
    lists = [at(listener, "workflows") for listener in listeners if texts(at(listener, "workflows"))]
    if not lists:
        if ci or listeners:
            yield Problem("trigger.no-ci", path, {"wanted": as_listed(ci)})
        return
    # A workflow for pushes to `develop` also tests a pull request from that branch, which only its runs can show.
    on_pushes = {each.name for each in everyone.others if not runs_on_pull_requests(each)}
    failing = {check.run.workflow for check in recent.checks if check.run and check.state is CheckState.FAILED}
    wanted = sorted({*ci, *(on_pushes & failing)})
    if unheard := [name for name in wanted if not any(_selects(texts(each), name) for each in lists)]:
        yield Problem("trigger.ci-unheard", lists[0].place, {"names": unheard, "wanted": as_listed(unheard)})
    if everyone.unreadable:
        return
    known = {each.name for each in everyone.parsed} | {check.run.workflow for check in recent.checks if check.run}
    for listed in lists:
        for pattern in texts(listed):
            if not pattern.startswith("!") and not any(_selects([pattern], name) for name in known):
                close = literal_filter(nearest(pattern, sorted(known)) or "")
                yield Problem("trigger.unknown-ci", listed.place, {"name": pattern, "close": close})


def _selects(patterns: list[str], name: str) -> bool:
    try:
        return compile_filter(patterns)(name)
    except re.error:
        return False


def _outside_ci(triggers: dict[str, Node], path: str, recent: RecentActivity) -> Iterator[Problem]:
    outside = [check for check in recent.checks if check.run is None and check.app != "github-actions"]
    heard = {"status": "status" in triggers, "check_run": "check_run" in triggers or "check_suite" in triggers}
    for event, is_heard in heard.items():
        names = sorted({check.name for check in outside if check.is_status == (event == "status")})
        if names and not is_heard:
            yield Problem("trigger.outside-ci", path, {"names": names, "event": event})


def _schedule(schedule: Node | None, path: str) -> Iterator[Problem]:
    crons = [at(item, "cron") for item in (schedule and schedule.items) or () if at(item, "cron").text]
    if not crons:
        yield Problem("trigger.no-schedule", path)
    for cron in crons:
        if (cron.text or "").strip().partition(" ")[0] in _ROUND_MINUTES:
            yield Problem("trigger.on-the-hour", cron.place)


def _people(triggers: dict[str, Node], path: str, *, one_group: bool, needs_reviews: bool) -> Iterator[Problem]:
    """Report missing triggers for closes, reviews and comments. `closed` is not a default type."""
    on_pulls = [triggers[event] for event in ("pull_request", "pull_request_target") if event in triggers]
    types = {kind for trigger in on_pulls for kind in texts(at(trigger, "types"))}
    if (lacking := [kind for kind in _TYPES_THAT_END_A_WAIT if kind not in types]) and not one_group:
        yield Problem("trigger.types", path, {"types": lacking})
    heard = {
        "pull_request": "closed" in types,
        "pull_request_review": "pull_request_review" in triggers or not needs_reviews,
        "issue_comment": "issue_comment" in triggers and _has_type(triggers["issue_comment"], "created"),
    }
    yield from (Problem("trigger.missing", path, {"event": event}) for event, is_heard in heard.items() if not is_heard)
    if "pull_request_target" in triggers:
        yield Problem("trigger.target", path)
