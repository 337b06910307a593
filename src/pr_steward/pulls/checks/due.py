"""The checks that are not required, and have not reported, but probably will."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from pr_steward.domain.checks import Job
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.evidence import Unavailable
from pr_steward.pulls.checks.missing import why_none
from pr_steward.pulls.checks.required import requirements
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.current_checks import STARTER_WORKFLOW
from pr_steward.pulls.needs import EarlierCommits

_INSTANT = timedelta(minutes=1)
_LONGEST_WAIT = timedelta(minutes=10)  # where `missing-after` is off
_RAISED_BY_A_PUSH = ("push", "pull_request", "pull_request_target", "dynamic")


def still_due(context: DecisionContext) -> Decision | None:
    """Say what to wait for, when all that has reported has passed and the push is recent."""
    hands_off = "passed" in context.options.handoff_reasons(context.settings)
    if not (context.has_readers or hands_off):
        return None
    wait = context.settings.missing_after or _LONGEST_WAIT
    until = max(context.pushed_at, context.snapshot.base_changed_at or context.pushed_at) + wait
    if context.now >= until:
        return None
    previous = _of_the_previous_commit(context) if context.now < context.pushed_at + wait else []
    if isinstance(previous, Unavailable):
        return Decision(DecisionId.CHECKS_DUE, (), {"why": "unread", "until": until}, unread=previous)
    current = context.current_checks
    reported = {*map(_source, current.with_left_out), *(run.path for run in current.runs)}
    absent = {check.run.workflow if check.run else check.name for check in previous if _source(check) not in reported}
    if absent:
        return Decision(DecisionId.CHECKS_DUE, tuple(sorted(absent)), {"why": "previous", "until": until})
    knows_its_ci = any(check.run or check.changed_at - check.started_at >= _INSTANT for check in previous)
    if not knows_its_ci and _are_instant(current.checks, context.pushed_at) and not requirements(context).checks:
        facts = {"why": why_none(context).why or "instant", "detail": context.pull.base, "until": until}
        return Decision(DecisionId.CHECKS_DUE, (), facts)
    return None


def _are_instant(checks: Sequence[Job], pushed_at: datetime | None = None) -> bool:
    """Whether all of them ended within seconds of the push, or else of the first one's start."""
    began = min([*(check.started_at for check in checks), *filter(None, [pushed_at])], default=None)
    return began is None or all(check.state.finished and check.changed_at - began < _INSTANT for check in checks)


def _of_the_previous_commit(context: DecisionContext) -> list[Job] | Unavailable:
    """Return the checks of the last head before this one. A push of several commits starts CI only on its last."""
    snapshot = context.snapshot
    is_the_only_commit = len(snapshot.last_commits) == 1 and context.pull.head.startswith(snapshot.last_commits[0][0])
    if is_the_only_commit and not snapshot.force_pushed_at:
        return []
    commits = context.evidence[EarlierCommits(context.pull.number, context.pull.head)]
    if isinstance(commits, Unavailable):
        return commits
    heads = ([check for check in checks if _comes_with_a_push(check, context)] for checks in commits.values())
    newest_first = sorted(filter(None, heads), key=lambda checks: min(each.started_at for each in checks), reverse=True)
    # A head that was replaced within seconds may never have had its CI.
    short_lived = len(list(takewhile(_are_instant, newest_first)))
    return [check for checks in newest_first[: short_lived + 1] for check in checks]


def _comes_with_a_push(check: Job, context: DecisionContext) -> bool:
    own = context.state.own_workflows or (STARTER_WORKFLOW,)
    if check.run and (check.run.path in own or check.run.event not in _RAISED_BY_A_PUSH):
        return False
    return not context.settings.ignores(check)


def _source(check: Job) -> str:
    """Return the workflow, whose jobs may differ from one commit to the next, or else the check's name."""
    return check.run.path if check.run else check.name
