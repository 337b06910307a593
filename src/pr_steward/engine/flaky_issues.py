"""Flaky tests as the subject of a round, and the part of a sweep that keeps their history and their issues."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from pr_steward.ci.issues.flaky import failures_in
from pr_steward.ci.issues.inputs import IssueInputs
from pr_steward.ci.issues.links import of_flakes
from pr_steward.domain.decisions import Plan
from pr_steward.domain.errors import NoAnswer, Refused
from pr_steward.domain.evidence import LookupFailed
from pr_steward.domain.findings import FailedTest
from pr_steward.domain.history import History
from pr_steward.domain.issues import FLAKY_TESTS, Flakiness, Issue
from pr_steward.domain.reports import IssueReport
from pr_steward.engine.issue import IssueSubject
from pr_steward.engine.watcher import Watcher
from pr_steward.flakes import owners
from pr_steward.flakes.issues import Flake, decide, deserves_an_issue, flakes_in, joined
from pr_steward.flakes.update import SWEEP_BUDGET, HistoryUpdate, keep_up
from pr_steward.github import git_data, issues
from pr_steward.pulls.needs import Texts
from pr_steward.stores.issue import state_of

log = logging.getLogger(__name__)

OPENED_A_DAY = 5


class FlakeSubject(IssueSubject):
    kind = FLAKY_TESTS

    def __init__(self, watcher: Watcher, history: History, flake: Flake | None, found: list[Issue]) -> None:
        super().__init__(watcher)
        self._history = history
        self._flake = flake
        self._issues = found
        self.failures = flake.failures if flake else failures_in(found[0].body)

    def __str__(self) -> str:
        return self.failures[0].id or self.failures[0].message or "a flaky failure"

    def own_issues(self, issues: Sequence[Issue]) -> list[Issue]:
        return self._issues

    def alike(self, issues: Iterable[Issue], plan: Plan) -> list[Issue]:
        return of_flakes(issues, self.failures)

    def plan(self, inputs: IssueInputs) -> Plan:
        return decide(self._flake, self._history, inputs)


def sweep_flakes(watcher: Watcher) -> Iterator[IssueReport]:
    """Bring the history up to date, and then the issues. Yield the rounds that did something."""
    connection, store = watcher.connection, watcher.history
    keeps_issues = FLAKY_TESTS in connection.settings.open_issues and watcher.acts_for_the_repository
    if not (connection.client.read_only or store.would_be_lost):
        keep_up(connection, store, watcher.newest_runs, _open_flakes(watcher) if keeps_issues else None)
    elif keeps_issues and connection.client.read_only:
        HistoryUpdate(connection, budget=SWEEP_BUDGET, newest=watcher.newest_runs).read_into(store.load(strict=True))
    if keeps_issues:
        for subject in _subjects(watcher, store.load(strict=True)):
            connection.client.require_reserve()
            report = subject.run()
            if report.written == "opened" and subject.body.issue:
                _assign(subject.body.issue, subject.failures[0], watcher)
            if report.written or report.actions or report.failure:
                yield report
            if watcher.no_issues:
                return


def _open_flakes(watcher: Watcher) -> list[Flakiness]:
    states = (state_of(issue).issue for issue in watcher.issues(FLAKY_TESTS) if issue.is_open)
    return [state for state in states if isinstance(state, Flakiness)]


def _subjects(watcher: Watcher, history: History) -> Iterator[FlakeSubject]:
    now = watcher.connection.client.now
    ours = sorted(
        (each for each in watcher.issues(FLAKY_TESTS) if failures_in(each.body)), key=lambda each: each.number
    )
    if watcher.no_issues:
        return
    by_failure = {failure.key: issue for issue in reversed(ours) for failure in failures_in(issue.body)}
    flakes: dict[Issue | None, list[Flake]] = defaultdict(list)
    for flake in flakes_in(history, now):
        # A failure stays with its issue. A new one joins no quarantine, which a person gave to the others.
        theirs = (by_failure[each.key] for each in flake.failures if each.key in by_failure)
        shared = next((issue for issue in theirs if not issue.is_quarantined), None)
        members = defaultdict(list)
        for failure in flake.failures:
            members[by_failure.get(failure.key, shared)].append(failure)
        for home, failures in members.items():
            flakes[home].append(flake.only(failures))

    # An issue whose every failure an older one has is a duplicate, left by a run that was cut short.
    duplicates: dict[Issue, list[Issue]] = defaultdict(list)
    for issue in ours:
        firsts = [by_failure[failure.key] for failure in failures_in(issue.body)]
        duplicates[issue if issue in firsts else firsts[0]].append(issue)
    for issue, found in duplicates.items():
        if issue.is_open or flakes[issue]:
            yield FlakeSubject(watcher, history, joined(flakes[issue]), found)
    room = OPENED_A_DAY - sum(now - issue.created_at < timedelta(days=1) for issue in ours)
    for flake in [flake for flake in flakes[None] if deserves_an_issue(flake, history)][: max(room, 0)]:
        yield FlakeSubject(watcher, history, flake, [])


def _assign(issue: Issue, failure: FailedTest, watcher: Watcher) -> None:
    """This is tried once, by the run that opened the issue, so that a person who unassigns themselves stays so."""
    client = watcher.connection.client
    try:
        found = watcher.lookups.evidence().require(Texts("HEAD", owners.FILES))
        if not found:
            return
        codeowners = next(iter(found.values()))
        files, is_complete = git_data.paths_at(client, watcher.default_branch)
        for owner in owners.owners_of(failure, codeowners, files, is_complete=is_complete)[:3]:
            if issues.assign(client, issue.number, owner):
                return
    except (LookupFailed, Refused, NoAnswer) as error:
        log.warning("#%d is not assigned. %s", issue.number, error)
