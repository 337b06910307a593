"""Explains why a required check has not reported."""

import difflib
from collections.abc import Collection
from datetime import timedelta

from pr_steward.ci.needs import WorkflowFiles
from pr_steward.domain.checks import CheckState
from pr_steward.domain.diagnosis import Absence
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.pulls import WORKFLOW_BOT, MergeState
from pr_steward.pulls.checks.workflow_filters import excluding_filter
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.needs import ChangedFiles

_STARTS_WITHIN = timedelta(minutes=1)


def why_expected(context: DecisionContext) -> Absence:
    for why, state in (("approval", CheckState.AWAITING_PERSON), ("queued", CheckState.QUEUED)):
        for run in (run for run in context.current_checks.runs if run.state is state):
            by_token = why == "approval" and _pushed_by_the_workflow_token(context) is True
            return Absence("workflow-token" if by_token else why, run.workflow)
    return Absence("conflict") if context.merge is MergeState.CONFLICT else why_none(context)


def why_none(context: DecisionContext) -> Absence:
    """Name a change of base since the push, which starts no workflow unless that listens for `edited`."""
    changed_at = context.snapshot.base_changed_at
    if changed_at is None or changed_at < context.pushed_at:
        return Absence()
    since = (run for run in context.current_checks.runs if run.event == "pull_request" and run.created_at >= changed_at)
    # One that began at once listens for `edited`, as a check of the title does. A later one shows that CI was started.
    ci_came = any(run.state.pending or run.created_at - changed_at > _STARTS_WITHIN for run in since)
    return Absence() if ci_came else Absence("base-changed", context.pull.base)


def why_missing(name: str, required: Collection[str], context: DecisionContext) -> tuple[Absence, Absence | None]:
    """Return the reason, and the result of its look-ups for later rounds."""
    current, known = context.current_checks, context.state.cache.absences.get(name)
    if context.merge is MergeState.CONFLICT:
        return Absence("conflict"), known
    for run in (run for run in current.runs if run.failed and not current.jobs(run) and run not in current.unread):
        return Absence("failed-to-start", run.workflow), known
    known = known or _looked_up(name, context)
    if known and known.why:
        return known, known
    if (retargeted := why_none(context)).why:
        return retargeted, known
    twin = _near_identical(name, required, context)
    return Absence("renamed", twin) if twin else Absence(), known


def _looked_up(name: str, context: DecisionContext) -> Absence | None:
    """Check the reasons that cost requests. Return None if a look-up failed, so that the next round tries again."""
    by_token = not context.current_checks.runs and _pushed_by_the_workflow_token(context)
    if by_token is True:
        return Absence("workflow-token")
    files = context.evidence[WorkflowFiles(context.pull.base)]
    failed = [answer for answer in (by_token, files) if isinstance(answer, Unavailable)]

    def changed() -> tuple[str, ...] | None:
        answer = context.evidence[ChangedFiles(context.pull.number, context.pull.head)]
        failed.extend([answer] if isinstance(answer, Unavailable) else [])
        return None if isinstance(answer, Unavailable) else answer

    ran = {run.file_name for run in context.current_checks.runs}
    for file, text in () if isinstance(files, Unavailable) else files.items():
        if file not in ran and (kind := excluding_filter(text, name, context.pull.base, changed)):
            return Absence(kind, file)
    return None if failed else Absence()


def _pushed_by_the_workflow_token(context: DecisionContext) -> bool | Unavailable:
    pull = context.pull
    if pull.fork:
        return False
    push = context.head_push
    return push if isinstance(push, Unavailable) else push.by == WORKFLOW_BOT


def _near_identical(name: str, required: Collection[str], context: DecisionContext) -> str | None:
    """Return a reported check whose name suggests that this one was renamed. Required checks are not candidates."""
    others = {check.name.casefold(): check for check in context.current_checks.checks if check.name not in required}
    wanted = name.casefold()
    extended = [key for key, check in others.items() if _extends(key, wanted) or check.label.casefold() == wanted]
    close = extended or difflib.get_close_matches(wanted, others, n=1, cutoff=0.75)
    return others[close[0]].name if close else None


def _extends(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return longer.startswith((f"{shorter} (", f"{shorter} / ")) or longer.endswith(f" / {shorter}")
