"""The table of GitHub's look-ups: which function answers which need."""

import logging
from collections.abc import Callable
from typing import Any

from pr_steward.ci import needs as ci
from pr_steward.domain.errors import NotFound
from pr_steward.domain.evidence import Need
from pr_steward.domain.findings import FailedTests
from pr_steward.github import branches, commits, files, git_data, issues, permissions, pulls, reviews
from pr_steward.github.actions import artifacts, job_logs, runs
from pr_steward.github.client import Client
from pr_steward.github.graphql import GraphQL
from pr_steward.pulls import needs
from pr_steward.settings.table import Settings

log = logging.getLogger(__name__)


def fetch(graph: GraphQL, settings: Settings, need: Need[Any]) -> object:
    client = graph.client
    if isinstance(need, ci.JobFinding):
        return job_logs.read_job(client, need.job_id, settings.log_signatures, is_judged=True)
    if isinstance(need, ci.SummaryFinding):
        from pr_steward.ci.logs.classify import classify_notes

        return classify_notes(need.summary.splitlines(), "", settings.log_signatures, client.secrets)
    if type(need) in BY_GRAPHQL:
        return BY_GRAPHQL[type(need)](graph, need)
    return BY_REST[type(need)](client, need)


def _reported_tests(client: Client, need: ci.ReportedTests) -> FailedTests:
    """Read an artifact's reports. A file that is damaged or in another format is named, and passed over."""
    from pr_steward.ci.logs.failed_tests.junit import BadReport, read_report
    from pr_steward.ci.logs.failed_tests.listing import merged

    parts = []
    try:
        for name, content in artifacts.files_in(client, need.artifact, ".xml"):
            try:
                parts.append(read_report([content], client.secrets))
            except BadReport as error:
                place = f"{need.artifact.name}/{name}"[:200]
                log.warning("The test report %s is passed over: %s.", place, error)
                parts.append(FailedTests(complete=error.is_foreign, unread_reports=(place,)))
    except (artifacts.Unusable, NotFound) as error:
        log.warning("%s", error)
        parts.append(FailedTests(complete=False, unread_reports=(need.artifact.name,)))
    if not parts:
        log.warning("The artifact %s is passed over: it holds no XML file.", need.artifact.name)
    return merged(parts or [FailedTests(unread_reports=(need.artifact.name,))])


BY_REST: dict[type, Callable[[Client, Any], object]] = {
    ci.Annotations: job_logs.annotations,
    ci.BranchRuns: runs.on_branch,
    ci.ChangedSince: commits.changed_since,
    ci.LatestRuns: runs.of_workflow,
    ci.OurIssues: issues.ours,
    ci.ReportedTests: _reported_tests,
    ci.RunArtifacts: artifacts.of_run,
    ci.RunAttempt: runs.attempt,
    ci.RunJobs: runs.jobs,
    needs.AddedHosts: commits.added_hosts,
    needs.CanPush: permissions.can_push,
    needs.CanWrite: permissions.can_write,
    needs.ChangedFiles: commits.changed_files,
    needs.FileDiffs: commits.file_diffs,
    needs.FilesAt: git_data.files_at,
    needs.HeadPush: branches.head_push,
    needs.QueueRuns: runs.of_the_queue,
    needs.RequiredChecks: branches.required_checks,
    needs.RunPulls: runs.run_pulls,
    needs.ThumbsUp: reviews.thumbs_up,
    needs.Writers: permissions.writers,
}
BY_GRAPHQL: dict[type, Callable[[GraphQL, Any], object]] = {
    ci.BaseCommits: commits.base_commits,
    ci.ChecksAt: commits.checks_at,
    ci.CommitsBetween: commits.between,
    ci.JobResults: commits.job_results,
    ci.WorkflowFiles: files.workflow_files,
    needs.EarlierCommits: commits.earlier_commits,
    needs.LastPullOf: pulls.last_of,
    needs.LatestMerges: commits.latest_merges,
    needs.OpenPulls: pulls.open_pulls,
    needs.ParentPull: pulls.parent,
    needs.PullCommits: commits.pull_commits,
    needs.PullsOfBranches: pulls.of_branches,
    needs.Texts: files.texts,
    needs.Threads: reviews.threads,
}
