"""What the Action's own workflow allows: how long its job may wait, and whether it may start itself again."""

import re

from msgspec import Struct

from pr_steward.settings.yaml_nodes import at, entries
from pr_steward.setup.workflows import OWN_PATHS, Step, Workflows

FOLLOW_INPUT = "follow"
_NEEDED = ("workflow_run", "schedule")
_READS_HANDOFFS = re.compile(r"handoff(?!-on)|needs-attention|tojson\(", re.IGNORECASE)
_LONGEST_JOB_MINUTES = 15  # the most that ubuntu-slim allows


class OwnJob(Struct, frozen=True):
    minutes: float = _LONGEST_JOB_MINUTES
    holds_up_others: bool = False
    """Whether all its runs share a concurrency group."""
    can_be_dispatched: bool = False
    takes_numbers: bool = False
    """Whether a dispatch can name pull requests. Otherwise it starts a sweep."""
    may_read_handoffs: bool = True
    lacking_triggers: tuple[str, ...] = ()


def own_job(path: str, text: str) -> OwnJob:
    """`text` is the workflow on the default branch. If our step is not in it, only the one of `init` is relied on."""
    workflows = Workflows.read({path: text})
    steps = [step for step in workflows.our_steps if step.command == "watch"]
    if not steps:
        return OwnJob(can_be_dispatched=path in OWN_PATHS)
    step = steps[0]
    is_narrowed = any(map(step.input, ("repo", "target", "command"))) or "workflow_call" in step.workflow.triggers
    timeouts = (at(node, "timeout-minutes").text or "" for node in (step.job, step.node))
    return OwnJob(
        minutes=min([_LONGEST_JOB_MINUTES, *(int(text) for text in timeouts if text.isdecimal())]),
        holds_up_others=bool(step.shared_groups),
        can_be_dispatched=can_be_dispatched(step),
        takes_numbers=FOLLOW_INPUT in entries(at(step.workflow.root, "on", "workflow_dispatch", "inputs")),
        may_read_handoffs=not at(step.node, "id").empty and _READS_HANDOFFS.search(text) is not None,
        lacking_triggers=() if is_narrowed else tuple(name for name in _NEEDED if name not in step.workflow.triggers),
    )


def can_be_dispatched(step: Step) -> bool:
    """Whether a dispatch would run this watch, and no job that has nothing to do with it."""
    trigger = step.workflow.triggers.get("workflow_dispatch")
    if trigger is None or step.input("target") or step.input("command").lower() == "watch":
        return False
    inputs = entries(at(trigger, "inputs")).values()
    needs_an_input = any(at(each, "required").text == "true" and at(each, "default").empty for each in inputs)
    return not needs_an_input and not step.unrelated_jobs
