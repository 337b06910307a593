"""Checks that each job that runs the Action has what it needs, and no more."""

from collections.abc import Iterator, Sequence

from pr_steward.domain.cards import TrackerTraits
from pr_steward.settings.table import Settings
from pr_steward.settings.yaml_nodes import Node, at, entries, texts
from pr_steward.setup.action_ref import ActionRef
from pr_steward.setup.ci_workflows import reaches_topic_branches, runs_on_pull_requests
from pr_steward.setup.doctor.input_checks import StepSettings, is_expression, may_be_the_workflows_token
from pr_steward.setup.doctor.problems import Problem
from pr_steward.setup.permissions import Permission, keeps_an_artifact, permissions_for, read_only, reruns_jobs
from pr_steward.setup.workflows import Step, Workflow, Workflows

ConfiguredStep = tuple[Step, StepSettings]

_NEEDED_BY_SETTING = {"auto-rerun", "rules", "tracker", "comments", "open-issues"}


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
    missing = [command for command in ("propose", "apply") if command not in commands]
    for step, configured in jobs:
        fix, place = configured.settings.fix, step.node.place
        if step.command == "watch" and fix and missing and not step.is_a_trial:
            yield Problem("fix.no-jobs", configured.place_of("fix"), {"missing": missing})
        if step.command in ("propose", "apply") and not fix and "fix" not in configured.unknown:
            yield Problem("fix.not-set", place, {"job": step.job_id})
        if step.command == "propose" and "ci" in fix and not step.input("agent-command"):
            yield Problem("fix.no-agent", place, {"job": step.job_id})
        reads_bots = "reviews" in fix and configured.settings.review_bots
        if step.command == "propose" and reads_bots and not step.input("agent-command"):
            yield Problem("fix.bots-unread", place, {"job": step.job_id})
        if step.command == "apply" and may_be_the_workflows_token(step.input("token")):
            has_a_fallback = "||" in step.input("token")
            yield Problem("fix.token-fallback" if has_a_fallback else "fix.token", place, {"job": step.job_id})


def _permissions(step: Step, configured: StepSettings, tracker: TrackerTraits) -> Iterator[Problem]:
    wanted = permissions_for(step.command, configured.settings, tracker)
    written = step.inherited("permissions")
    wanted = read_only(wanted) if step.is_a_trial else wanted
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
    written, shared = step.groups, step.shared_groups
    cancelling = [each for each in written if (at(each, "cancel-in-progress").text or "").lower() == "true"]
    queues = any(each.child("queue") for each in shared)
    has_only_timers = set(step.workflow.triggers) <= {"schedule", "workflow_dispatch"}
    only_sweeps = has_only_timers or step.input("command").lower() == "sweep"
    if keeps_an_artifact(settings):
        if not shared:
            yield Problem("concurrency.artifact", (written[0] if written else step.job).place, {"job": step.job_id})
    elif shared and step.command == "watch" and not (queues or only_sweeps):
        yield Problem("concurrency.loses-events", shared[0].place, {"cancels": False})
    yield from (Problem("concurrency.loses-events", each.place, {"cancels": True}) for each in cancelling)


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
    if step.unrelated_jobs and runs_on_pull_requests(step.workflow):
        yield Problem("workflow.shared", step.workflow.path, {"jobs": step.unrelated_jobs})


def check_wakeups(step: Step, settings: Settings, workflows: Workflows) -> Iterator[Problem]:
    """Report what misses the end of our reruns. With the workflow's own token, that raises no event."""
    if step.is_a_trial:
        return
    if not reruns_jobs(settings) or not may_be_the_workflows_token(step.input("token")) or _uses_an_app(step):
        return
    if followers := sorted(each.name for each in workflows.others if _follows_ci(each)):
        yield Problem("token.followers", step.node.place, {"names": followers})
    is_reusable = "workflow_call" in step.workflow.triggers
    if settings.wait_for_rerun and not is_reusable and "workflow_dispatch" not in step.workflow.triggers:
        yield Problem("trigger.no-dispatch", step.workflow.path)


def _uses_an_app(step: Step) -> bool:
    """Whether the token is another step's output, with the workflow's own only for events that get no secrets."""
    return "steps." in step.input("token")


def _follows_ci(workflow: Workflow) -> bool:
    trigger = workflow.triggers.get("workflow_run")
    if trigger is None:
        return False
    return "completed" in (texts(at(trigger, "types")) or ["completed"]) and reaches_topic_branches(trigger)
