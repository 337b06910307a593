"""Checks that each job that runs the Action has what it needs, and no more."""

import re
from collections.abc import Iterator, Sequence

from pr_steward.domain.cards import TrackerTraits
from pr_steward.settings.table import Settings
from pr_steward.settings.yaml_nodes import Node, at, entries
from pr_steward.setup.action_ref import ActionRef
from pr_steward.setup.ci_workflows import runs_on_pull_requests
from pr_steward.setup.doctor.input_checks import StepSettings, is_expression, may_be_the_workflows_token
from pr_steward.setup.doctor.problems import Problem
from pr_steward.setup.permissions import Permission, keeps_an_artifact, permissions_for
from pr_steward.setup.workflows import Step

ConfiguredStep = tuple[Step, StepSettings]

_EXPRESSION = re.compile(r"\$\{\{(.*?)}}", re.DOTALL)
_ALIKE_IN_EVERY_RUN = re.compile(r"\s*(github\.(workflow|repository\w*)|vars\.\w+|matrix\.repo\w*)\s*")
_NEEDED_BY_SETTING = {"auto-rerun", "rules", "tracker", "comments"}


def check_job(step: Step, configured: StepSettings, tracker: TrackerTraits, *, running: bool) -> Iterator[Problem]:
    """Check one job. `running` is true inside a workflow, which shows that its `uses` is not a placeholder."""
    if ActionRef(step.uses).is_placeholder and not running:
        yield Problem("workflow.placeholder", step.workflow.path)
    if step.command in ("watch", "propose", "apply"):
        yield from _permissions(step, configured, tracker)
    if step.command in ("watch", "apply"):
        yield from _concurrency(step, configured.settings)
    if step.command == "watch":
        yield from _surroundings(step, configured, tracker)


def check_fixes(jobs: Sequence[ConfiguredStep]) -> Iterator[Problem]:
    commands = {step.command for step, _ in jobs}
    for step, configured in jobs:
        fix, place = configured.settings.fix, step.node.place
        if step.command == "watch" and fix and (missing := sorted({"propose", "apply"} - commands, reverse=True)):
            yield Problem("fix.no-jobs", configured.place_of("fix"), {"missing": missing})
        if step.command in ("propose", "apply") and not fix and "fix" not in configured.unknown:
            yield Problem("fix.not-set", place, {"job": step.job_id})
        if step.command == "propose" and "ci" in fix and not step.input("agent-command"):
            yield Problem("fix.no-agent", place, {"job": step.job_id})
        reads_bots = "reviews" in fix and configured.settings.review_bots
        if step.command == "propose" and reads_bots and not step.input("agent-command"):
            yield Problem("fix.bots-unread", place, {"job": step.job_id})
        if step.command == "apply" and may_be_the_workflows_token(step.input("token")):
            yield Problem(
                "fix.token-fallback" if "||" in step.input("token") else "fix.token", place, {"job": step.job_id}
            )


def _permissions(step: Step, configured: StepSettings, tracker: TrackerTraits) -> Iterator[Problem]:
    wanted, written = permissions_for(step.command, configured.settings, tracker), step.inherited("permissions")
    matter = may_be_the_workflows_token(step.input("token")) and not configured.unknown & _NEEDED_BY_SETTING
    if written is None:
        if matter:
            yield Problem("permission.unset", step.job.place, {"job": step.job_id, "wanted": _listed(wanted)})
        return
    missing = [each for each in wanted if not each.is_met_by(_level(written, each.scope))]
    if missing and matter:
        yield Problem("permission.missing", written.place, {"job": step.job_id, "wanted": _listed(missing)})
    yield from _too_many_permissions(step, written, wanted)


def _level(permissions: Node, scope: str) -> str:
    """Return the level granted for a scope. Naming any scope sets the others to none."""
    return (permissions.text or "").removesuffix("-all") or at(permissions, scope).text or "none"


def _listed(permissions: Sequence[Permission]) -> list[str]:
    return [str(each) for each in permissions]


def _too_many_permissions(step: Step, written: Node, wanted: list[Permission]) -> Iterator[Problem]:
    """Report write permissions that the job does not need.

    Slash commands and the job's other steps may need more than the settings do, and an agent may need a model.
    """
    scopes = entries(written) or (("contents",) if written.text else ())
    writes = [scope for scope in scopes if _level(written, scope) == "write"]
    if step.command == "propose":
        if risky := [f"{scope}: write" for scope in writes if scope not in ("copilot-requests", "id-token")]:
            yield Problem("permission.agent-can-write", written.place, {"job": step.job_id, "granted": risky})
    elif len(at(step.job, "steps").items or ()) == 1:
        useful = {"actions", "issues", *(each.scope for each in wanted if each.level == "write")}
        if excess := [written.text or f"{scope}: write" for scope in writes if scope not in useful]:
            facts = {"job": step.job_id, "granted": excess, "wanted": _listed(wanted)}
            yield Problem("permission.excess", written.place, facts)


def _concurrency(step: Step, settings: Settings) -> Iterator[Problem]:
    written = [each for each in (step.job.child("concurrency"), step.workflow.root.child("concurrency")) if each]
    shared = [each for each in written if _is_one_group(each)]
    cancelling = [each for each in written if (at(each, "cancel-in-progress").text or "").lower() == "true"]
    queues = any(each.child("queue") for each in shared)
    only_sweeps = step.input("command").lower() == "sweep" or set(step.workflow.triggers) <= {
        "schedule",
        "workflow_dispatch",
    }
    if keeps_an_artifact(settings):
        if not shared:
            yield Problem("concurrency.artifact", (written[0] if written else step.job).place, {"job": step.job_id})
    elif shared and step.command == "watch" and not (queues or only_sweeps):
        yield Problem("concurrency.loses-events", shared[0].place, {"cancels": False})
    yield from (Problem("concurrency.loses-events", each.place, {"cancels": True}) for each in cancelling)


def _is_one_group(concurrency: Node) -> bool:
    group = concurrency.text or at(concurrency, "group").text or ""
    return bool(group) and all(map(_ALIKE_IN_EVERY_RUN.fullmatch, _EXPRESSION.findall(group)))


def _surroundings(step: Step, configured: StepSettings, tracker: TrackerTraits) -> Iterator[Problem]:
    settings, steps = configured.settings, at(step.job, "steps").items or ()
    checked_out = any("checkout" in (at(each, "uses").text or "") for each in steps[: steps.index(step.node)])
    if not checked_out and (tracker.in_checkout or ActionRef(step.uses).is_local):
        yield Problem(
            "workflow.no-checkout", step.node.place, {"tasks": tracker.in_checkout, "tracker": settings.tracker}
        )
    if tracker.key_setting and not step.input(tracker.key_setting):
        yield Problem("tracker.no-key", step.node.place, {"tracker": settings.tracker, "input": tracker.key_setting})
    if (state := configured.given.get("state")) and settings.state == "file" and not is_expression(state):
        yield Problem("state.file", state.place)
    strangers = [
        name for name, job in step.workflow.jobs.items() if not job.child("needs") and not _runs(job, step.uses)
    ]
    if strangers and runs_on_pull_requests(step.workflow):
        yield Problem("workflow.shared", step.workflow.path, {"jobs": strangers})


def _runs(job: Node, uses: str) -> bool:
    return any(at(each, "uses").text == uses for each in at(job, "steps").items or ())
