"""A workflow on a watched branch as the subject of a round."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from pr_steward.branches.breaks import end_before_another, needs_a_new_issue
from pr_steward.branches.decide import decide, unread_plan
from pr_steward.ci.graph.workflow_file import with_their_names
from pr_steward.ci.issues.inputs import IssueInputs
from pr_steward.ci.issues.links import break_line, of_the_last_break
from pr_steward.ci.needs import BranchRuns, LatestRuns, WorkflowFiles
from pr_steward.domain.checks import CheckState, Run
from pr_steward.domain.decisions import Plan
from pr_steward.domain.evidence import LookupFailed
from pr_steward.domain.issues import BROKEN_BRANCH, Break, Issue
from pr_steward.domain.reports import IssueReport
from pr_steward.engine.issue import IssueSubject
from pr_steward.engine.progress import Progress
from pr_steward.engine.watcher import Watcher
from pr_steward.github.actions import runs
from pr_steward.stores.issue import state_of

_LONGEST_LOOKBACK = timedelta(days=30)


class BranchSubject(IssueSubject):
    kind = BROKEN_BRANCH

    def __init__(self, watcher: Watcher, path: str, branch: str, just_fixed: Issue | None = None) -> None:
        super().__init__(watcher)
        self._just_fixed = just_fixed
        self.path = path
        self.branch = branch
        self.runs: list[Run] = []
        self.stops_at: Run | None = None
        """The green run that ended the issue's break, if later runs belong to another one."""
        self._unread: LookupFailed | None = None

    def __str__(self) -> str:
        return f"{self.runs[0].workflow if self.runs else self.path} on {self.branch}"

    def read(self, progress: Progress) -> None:
        super().read(progress)
        if progress.failure:
            return
        # GitHub's filtered lists can be behind, so only the whole one tells which run is the newest.
        lookups, need = self._watcher.lookups, LatestRuns(self.path)
        listed = lookups.refresh(need)
        ours = [run for run in listed if run.branch == self.branch and not run.fork and "pull" not in run.event]
        if len(listed) == runs.PAGE_SIZE and not any(run.state is CheckState.PASSED for run in ours):
            older = lookups.refresh(BranchRuns(self.path, self.branch))
            ours += [run for run in older if run.is_of_its_branch and run.id < listed[-1].id]
        if any(run.failed for run in ours):
            ours = with_their_names(ours, lookups.evidence()[WorkflowFiles(ours[0].commit)])
        self.runs = ours

    def own_issues(self, issues: Sequence[Issue]) -> list[Issue]:
        found = [self._just_fixed] if self._just_fixed else of_the_last_break(issues, self.path, self.branch)
        known = state_of(found[0]).issue if found else None
        ended = [run for run in self.runs if run.is_of_its_branch]
        evidence = self._watcher.lookups.evidence()
        if not isinstance(known, Break):
            return found
        try:
            if needs_a_new_issue(known, found[0], ended, evidence):
                return []
            self.stops_at = end_before_another(known, ended, evidence)
        except LookupFailed as failed:
            self._unread = failed
        return found

    def alike(self, issues: Iterable[Issue], plan: Plan) -> list[Issue]:
        line = break_line(self.path, self.branch, int(plan.state.head))
        return [issue for issue in issues if line in issue.body]

    def plan(self, inputs: IssueInputs) -> Plan:
        if self._unread:  # which break these runs belong to is not known
            return unread_plan(self.runs[0], self._unread, inputs)
        gate = self._watcher.gate
        return decide(
            [run for run in self.runs if self.stops_at is None or run.id <= self.stops_at.id],
            inputs,
            self._watcher.lookups.evidence(),
            may_rerun=gate.actions_taken < inputs.settings.max_actions_per_run,
            may_probe=not gate.probes_made,
        )


def branch_rounds(watcher: Watcher, path: str, branch: str) -> Iterator[IssueReport]:
    """Run the workflow's round. If that ends a break and a later run has failed, the next break gets one too."""
    subject = BranchSubject(watcher, path, branch)
    yield subject.run()
    if subject.stops_at and (issue := subject.body.issue) and not subject.progress.failure:
        yield BranchSubject(watcher, path, branch, issue).run()


def sweep_branches(watcher: Watcher) -> Iterator[IssueReport]:
    """Run a round on each workflow that has lately failed on a watched branch, or whose issue is not settled."""
    if watcher.connection.settings.watch_branches == () or not watcher.acts_for_the_repository:
        return
    for path, branch in dict.fromkeys((*_lately_failed(watcher), *_unsettled(watcher))):
        watcher.connection.client.require_reserve()
        yield from (report for report in branch_rounds(watcher, path, branch) if report.decisions or report.failure)


def _lately_failed(watcher: Watcher) -> Iterator[tuple[str, str]]:
    connection = watcher.connection
    settings = connection.settings
    since = connection.client.now - (connection.settings.lookback or _LONGEST_LOOKBACK)
    listed = list(watcher.newest_runs)
    if len(listed) == runs.PAGE_SIZE and listed[-1].created_at > since:
        listed += _older_runs(watcher, since, listed[-1].created_at)
    seen = set()
    for run in sorted(listed, key=lambda run: run.id, reverse=True):
        if run.is_of_its_branch and run.state.finished and (run.lineage, run.branch) not in seen:
            seen.add((run.lineage, run.branch))
            is_watched = settings.watches(run.branch, watcher.default_branch) and not connection.is_ours(run.path)
            if is_watched and run.updated_at >= since and not run.state.passing:
                yield run.path, run.branch


def _older_runs(watcher: Watcher, since: datetime, until: datetime) -> Sequence[Run]:
    """The history has them at no cost, if it has listed all of that time. Otherwise only failed ones are listed."""
    history, connection = watcher.history.load(strict=True), watcher.connection
    has_a_gap = any(end >= since for _, end in history.gaps)
    if history.listed_until and history.listed_until >= until and not has_a_gap:
        return [run.as_run(run_id, "") for run_id, run in history.runs.items() if since <= run.created_at <= until]
    only: dict[str, Any] = {"branch": watcher.default_branch} if connection.settings.watch_branches is None else {}
    return runs.page(connection.client, status="failure", **only)


def _unsettled(watcher: Watcher) -> Iterator[tuple[str, str]]:
    for issue in watcher.issues(BROKEN_BRANCH):
        known = unsettled_break(issue, watcher.connection.client.now)
        if known and watcher.connection.settings.watches(known.branch, watcher.default_branch):
            yield known.path, known.branch


def unsettled_break(issue: Issue, now: datetime) -> Break | None:
    """Return the issue's break, if a green run or a later try may have something to do about it."""
    state = state_of(issue)
    is_recent = issue.closed_at is None or now - issue.closed_at < _LONGEST_LOOKBACK
    if not isinstance(state.issue, Break) or not is_recent:
        return None
    latest = {entry.effect.key: entry for entry in state.ledger}.values()
    is_owed = any(entry.is_unsent or state.may_try(entry.effect, now) for entry in latest)
    return state.issue if issue.is_open or state.issue.jobs or is_owed else None
