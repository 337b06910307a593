"""Fetches the evidence that deciders ask for."""

import logging
from collections.abc import Callable
from typing import Any

from pr_steward.connection import Connection
from pr_steward.domain import evidence as needs
from pr_steward.domain.cards import CardStatus
from pr_steward.domain.decisions import Plan
from pr_steward.domain.errors import NoAnswer, NotFound, Refused
from pr_steward.domain.evidence import Evidence, Need, Unavailable
from pr_steward.domain.findings import FailedTests, Finding
from pr_steward.flakes.store import HistoryStore
from pr_steward.github import (
    actions,
    artifacts,
    branches,
    commits,
    files,
    git_data,
    job_logs,
    permissions,
    pulls,
    reviews,
    runs,
)
from pr_steward.github.client import Client
from pr_steward.github.graphql import GraphQL
from pr_steward.github.job_logs import read_job
from pr_steward.trackers.base import open_tracker

log = logging.getLogger(__name__)

MAX_LOOKUPS = 60

Fetcher = Callable[[Connection, Any], object]


class Lookups:
    """Caches each answer, so that the pull requests of one sweep share it."""

    def __init__(self, connection: Connection, history: HistoryStore) -> None:
        self._connection = connection
        self._fetchers = FETCHERS | {needs.FlakeHistory: lambda *_: history.load()}
        self._answers: dict[Need[Any], object] = {}

    def plan(self, decide: Callable[[Evidence], Plan | Need[Any]]) -> Plan:
        """Call `decide` until it returns a plan, fetching each need that it returns instead."""
        fetched = 0
        while isinstance(result := decide(Evidence(self._answers, closed=fetched >= MAX_LOOKUPS)), Need):
            try:
                self._answers[result] = self._fetchers[type(result)](self._connection, result)
            except (Refused, NoAnswer) as error:
                self._answers[result] = Unavailable(
                    str(error), isinstance(error, NotFound), isinstance(error, NoAnswer)
                )
            fetched += 1
        return result

    def clear(self) -> None:
        self._answers.clear()

    def forget_pull_requests(self) -> None:
        """Drop the cached threads and commits, which must be at least as recent as the snapshot."""
        for need in [need for need in self._answers if isinstance(need, needs.Threads | needs.PullCommits)]:
            del self._answers[need]


def _job_finding(connection: Connection, need: needs.JobFinding) -> Finding:
    return read_job(connection.client, need.job_id, connection.settings.log_signatures)


def _summary_finding(connection: Connection, need: needs.SummaryFinding) -> Finding:
    from pr_steward.ci.logs.classify import classify_notes

    return classify_notes(need.summary.splitlines(), "", connection.settings.log_signatures, connection.client.secrets)


def _reported_tests(connection: Connection, need: needs.ReportedTests) -> FailedTests:
    """Read an artifact's reports. A file that is damaged or in another format is named, and passed over."""
    from pr_steward.ci.logs.failed_tests.junit import BadReport, read_report
    from pr_steward.ci.logs.failed_tests.listing import merged

    client, parts = connection.client, []
    try:
        for name, content in artifacts.files_in(client, need.artifact, ".xml"):
            try:
                parts.append(read_report([content], client.secrets))
            except BadReport as error:
                place = f"{need.artifact.name}/{name}"[:200]
                log.warning("The test report %s is passed over: %s.", place, error)
                parts.append(FailedTests(complete=error.is_foreign, unread_reports=(place,)))
    except artifacts.Unusable as error:
        log.warning("%s", error)
        parts.append(FailedTests(complete=False, unread_reports=(need.artifact.name,)))
    if not parts:
        log.warning("The artifact %s is passed over: it holds no XML file.", need.artifact.name)
    return merged(parts or [FailedTests(unread_reports=(need.artifact.name,))])


def _card(connection: Connection, need: needs.CardRead) -> CardStatus:
    return open_tracker(connection).read(need.card)


def _by_rest(read: Callable[[Client, Any], object]) -> Fetcher:
    return lambda connection, need: read(connection.client, need)


def _by_graphql(read: Callable[[GraphQL, Any], object]) -> Fetcher:
    return lambda connection, need: read(connection.graph, need)


FETCHERS: dict[type, Fetcher] = {
    needs.Annotations: _by_rest(job_logs.annotations),
    needs.BaseCommits: _by_graphql(commits.base_commits),
    needs.CanPush: _by_rest(permissions.can_push),
    needs.CanWrite: _by_rest(permissions.can_write),
    needs.CardRead: _card,
    needs.ChangedFiles: _by_graphql(commits.changed_files),
    needs.FileDiffs: _by_rest(commits.file_diffs),
    needs.ChangedSince: _by_rest(commits.changed_since),
    needs.ChecksAt: _by_graphql(commits.checks_at),
    needs.EarlierCommits: _by_graphql(commits.earlier_commits),
    needs.FilesAt: _by_rest(git_data.files_at),
    needs.HeadPush: _by_rest(branches.head_push),
    needs.JobFinding: _job_finding,
    needs.LatestMerges: _by_graphql(commits.latest_merges),
    needs.LatestRuns: _by_rest(runs.of_workflow),
    needs.OpenPulls: _by_graphql(pulls.open_pulls),
    needs.LastPullOf: _by_graphql(pulls.last_of),
    needs.ParentPull: _by_graphql(pulls.parent),
    needs.PastJobs: _by_rest(actions.past_jobs),
    needs.PullCommits: _by_graphql(commits.pull_commits),
    needs.PullsOfBranches: _by_graphql(pulls.of_branches),
    needs.QueueRuns: _by_rest(runs.of_the_queue),
    needs.ReportedTests: _reported_tests,
    needs.RequiredChecks: _by_rest(branches.required_checks),
    needs.RunArtifacts: _by_rest(artifacts.of_run),
    needs.RunAttempt: _by_rest(actions.run_attempt),
    needs.RunPulls: _by_rest(actions.run_pulls),
    needs.SummaryFinding: _summary_finding,
    needs.Texts: _by_graphql(files.texts),
    needs.Threads: _by_graphql(reviews.threads),
    needs.WorkflowFiles: _by_graphql(files.workflow_files),
    needs.Writers: _by_rest(permissions.writers),
}
