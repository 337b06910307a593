"""Decides which pull requests are skipped."""

import re

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.history import BranchPull
from pr_steward.domain.pulls import PullRequest, ScanResult, Snapshot, is_a_person
from pr_steward.pulls.current_checks import STARTER_WORKFLOW
from pr_steward.pulls.options import RunOptions
from pr_steward.pulls.slash_commands import may_hold_a_command
from pr_steward.settings.patterns import Pattern, any_matches
from pr_steward.settings.table import Settings

_WIP = re.compile(r"^\W*(wip\b(?!-\d)|draft\s*:|do not merge\b)|[\[(](wip|draft|do not merge)[\])]|^\s*🚧", re.I)


def is_requested(pull: PullRequest | BranchPull, settings: Settings) -> bool:
    labelled = settings.watch_label.casefold() in (label.casefold() for label in pull.labels)
    return labelled or authored_by(pull, settings.watch_authors)


def authored_by(pull: PullRequest | BranchPull, authors: tuple[Pattern, ...]) -> bool:
    return any_matches(authors, pull.author, pull.author.removesuffix("[bot]"))


def skip_if_closed(pull: PullRequest, followed: bool) -> Decision | None:
    """Skip a closed pull request, unless it gets notices and card moves."""
    return None if pull.state == "open" or followed else Decision(DecisionId.SKIP_CLOSED, facts={"state": pull.state})


def skip_if_not_ours(snapshot: Snapshot, settings: Settings, *, forks_too: bool = False) -> Decision | None:
    """Skip forks and other people's pull requests, where nothing at all may be written."""
    pull, viewer = snapshot.pull, snapshot.viewer
    if pull.fork and settings.forks == "skip" and not forks_too:
        return Decision(DecisionId.SKIP_FORK)
    if is_a_person(viewer) and viewer.casefold() != pull.author.casefold() and not settings.any_author:
        return Decision(DecisionId.SKIP_OTHER_AUTHOR, facts={"author": pull.author, "viewer": viewer})
    return None


def skip_if_not_ready(pull: PullRequest | BranchPull, settings: Settings, requested: bool) -> Decision | None:
    """Skip drafts and other pull requests that may qualify later. An existing status comment is updated to say so."""
    if requested:
        return None
    label = {"label": settings.watch_label}
    if settings.pull_requests == "requested":
        return Decision(DecisionId.SKIP_NOT_REQUESTED, facts=label)
    if settings.skip_drafts and pull.draft:
        return Decision(DecisionId.SKIP_DRAFT, facts=label)
    if settings.skip_drafts and _WIP.search(pull.title):
        return Decision(DecisionId.SKIP_WIP_TITLE, facts=label)
    if settings.max_diff_lines is not None and pull.changed_lines > settings.max_diff_lines:
        sizes = {"lines": pull.changed_lines, "limit": settings.max_diff_lines}
        return Decision(DecisionId.SKIP_DIFF_TOO_LARGE, facts=label | sizes)
    return None


def skip_if_idle(snapshot: Snapshot, settings: Settings, requested: bool) -> Decision | None:
    """Skip a pull request with no state that has been idle for longer than `lookback`."""
    if requested or settings.lookback is None or snapshot.now - snapshot.pull.updated_at <= settings.lookback:
        return None
    return Decision(DecisionId.SKIP_IDLE, facts={"since": snapshot.pull.updated_at})


def decide_from_scan(
    scanned: ScanResult, settings: Settings, options: RunOptions, own_workflow: str, *, has_state: bool
) -> Decision | None:
    """Return the decision if the sweep's scan is enough, or None if the pull request needs a full round."""
    snapshot = scanned.snapshot
    requested = is_requested(snapshot.pull, settings)
    followed = requested or settings.notify_for == "all"
    may_have_orders = scanned.has_older_comments or any(map(may_hold_a_command, snapshot.comments))
    if skipped := skip_if_not_ours(snapshot, settings, forks_too=may_have_orders):
        return skipped
    if has_state or may_have_orders:
        return None
    skipped = skip_if_closed(snapshot.pull, followed) or skip_if_not_ready(snapshot.pull, settings, requested)
    if skipped := skipped or skip_if_idle(snapshot, settings, requested):
        return skipped
    wanted = options.handoff_reasons(settings)
    to_hand_off = "passed" in wanted or ("review" in wanted and snapshot.has_threads)
    others_reported = scanned.reporters - {own_workflow or STARTER_WORKFLOW}
    is_settled = scanned.green and others_reported and not (to_hand_off or followed)
    return Decision(DecisionId.CHECKS_PASSED) if is_settled else None
