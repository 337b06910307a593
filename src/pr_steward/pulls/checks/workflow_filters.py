"""Whether a workflow's `paths` or `branches` filter keeps it from running on a pull request."""

import re
from collections.abc import Callable, Sequence

from pr_steward.domain.errors import BadInput
from pr_steward.settings.patterns import compile_filter
from pr_steward.settings.yaml_nodes import Node, at, entries, parse

_EVENTS = ("pull_request", "pull_request_target")


def excluding_filter(text: str, check: str, base: str, changed: Callable[[], Sequence[str] | None]) -> str | None:
    """Return `branches` or `paths` if the workflow has this job and that filter excludes the pull request."""
    try:
        workflow = parse(text, "workflow")
        trigger = next(filter(None, map(at(workflow, "on").child, _EVENTS)), None)
        if trigger is None or not _has_job(workflow, check):
            return None
        if not _lets_through(trigger, "branches", lambda: [base]):
            return "branches"
        return None if _lets_through(trigger, "paths", changed) else "paths"
    except (BadInput, re.error):
        return None


def _has_job(workflow: Node, check: str) -> bool:
    """Whether a job reports this check. A matrix adds ` (values)` to the name, and a reusable workflow ` / job`."""
    for key, job in entries(at(workflow, "jobs")).items():
        fixed, expression, _ = (at(job, "name").text or key).partition("${{")
        if fixed and (check == fixed or check.startswith(fixed if expression else (f"{fixed} (", f"{fixed} / "))):
            return True
    return False


def _lets_through(trigger: Node, kind: str, candidates: Callable[[], Sequence[str] | None]) -> bool:
    only, ignored = trigger.child(kind), trigger.child(f"{kind}-ignore")
    written = only or ignored
    if written is None or (names := candidates()) is None:
        return True
    selects = compile_filter(item.text or "" for item in written.items or (written,))
    return any(selects(name) == (written is only) for name in names)
