"""What the Action's own workflow allows: how long its job may wait, and whether it may start itself again."""

from collections.abc import Mapping

from msgspec import Struct

from pr_steward.settings.yaml_nodes import at, entries
from pr_steward.setup.workflows import OWN_PATHS, Step, Workflows

FOLLOW_INPUT = "follow"
_RELEASED_TIMEOUT = 15  # also the most that ubuntu-slim allows


class OwnJob(Struct, frozen=True):
    minutes: float = _RELEASED_TIMEOUT
    holds_up_others: bool = False
    """Whether all its runs share a concurrency group."""
    can_be_dispatched: bool = False
    takes_numbers: bool = False
    """Whether a dispatch can name pull requests. Otherwise it starts a sweep."""


def own_job(path: str, files: Mapping[str, str]) -> OwnJob:
    """`files` are the default branch's workflows. If ours is not among them, only the one of `init` is relied on."""
    workflows = Workflows.read({path: files.get(path.rpartition("/")[2], "")})
    steps = [step for step in workflows.our_steps if step.command == "watch"]
    if not steps:
        return OwnJob(can_be_dispatched=path in OWN_PATHS)
    step = steps[0]
    timeouts = (at(node, "timeout-minutes").text or "" for node in (step.job, step.node))
    return OwnJob(
        minutes=min([_RELEASED_TIMEOUT, *(int(text) for text in timeouts if text.isdecimal())]),
        holds_up_others=bool(step.shared_groups),
        can_be_dispatched=can_be_dispatched(step),
        takes_numbers=FOLLOW_INPUT in entries(at(step.workflow.root, "on", "workflow_dispatch", "inputs")),
    )


def can_be_dispatched(step: Step) -> bool:
    """Whether a dispatch would run this watch, and no job that has nothing to do with it."""
    trigger = step.workflow.triggers.get("workflow_dispatch")
    if trigger is None or step.input("target") or step.input("command").lower() == "watch":
        return False
    inputs = entries(at(trigger, "inputs")).values()
    needs_an_input = any(at(each, "required").text == "true" and at(each, "default").empty for each in inputs)
    return not needs_an_input and not step.unrelated_jobs
