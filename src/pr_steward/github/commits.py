"""The checks of other commits than the head, and a pull request's commits and files."""

from collections import defaultdict

from msgspec.structs import replace

from pr_steward.ci import hosts
from pr_steward.ci.needs import BaseCommits, ChangedSince, ChecksAt, CommitsBetween, JobResults
from pr_steward.domain.checks import Job
from pr_steward.domain.fixes import LoggedCommit
from pr_steward.domain.issues import CommitRange, Suspect
from pr_steward.domain.pulls import ChangedFile
from pr_steward.github import parse
from pr_steward.github.client import Client
from pr_steward.github.errors import Json
from pr_steward.github.graphql import GraphQL, dig, nodes_of
from pr_steward.pulls.needs import AddedHosts, ChangedFiles, EarlierCommits, FileDiffs, LatestMerges, PullCommits

_COMMITS_TRACED = 100


def checks_at(graph: GraphQL, need: ChecksAt) -> dict[str, tuple[Job, ...]]:
    """A commit that is gone has no checks."""
    found = graph.query_each("ChecksAt", f"read the checks of {need.commits[0][:7]}", "commit", need.commits)
    return _by_commit(graph, [node or {"oid": commit} for commit, node in zip(need.commits, found, strict=True)])


def base_commits(graph: GraphQL, need: BaseCommits) -> dict[str, tuple[Job, ...]]:
    data = graph.query_strict("BaseCommits", f"read the checks of {need.branch}", branch=f"refs/heads/{need.branch}")
    return _by_commit(graph, nodes_of(dig(data, "repository", "ref", "target", "history")))


def earlier_commits(graph: GraphQL, need: EarlierCommits) -> dict[str, tuple[Job, ...]]:
    pull = graph.query_strict("EarlierCommits", "read earlier commits", number=need.number)["repository"]["pullRequest"]
    commits = [node["beforeCommit"] for node in nodes_of(pull["timelineItems"])]
    commits += [node["commit"] for node in nodes_of(pull["commits"])]
    return _by_commit(graph, [commit for commit in reversed(commits) if commit and commit["oid"] != need.head])


def _by_commit(graph: GraphQL, commits: list[Json]) -> dict[str, tuple[Job, ...]]:
    return {commit["oid"]: checks_of(graph, commit) for commit in commits}


def checks_of(graph: GraphQL, commit: Json) -> tuple[Job, ...]:
    """Return all checks of a commit that was read with the first page of them."""
    first_page = dig(commit, "statusCheckRollup", "contexts") or {"nodes": []}
    path = ("repository", "object", "statusCheckRollup", "contexts")
    purpose = f"read the checks of {commit['oid'][:7]}"
    contexts = list(graph.nodes(first_page, "Checks", path, purpose, head=commit["oid"]))
    return parse.checks(contexts, parse.runs([context.get("checkSuite") for context in contexts], {}))


def pull_commits(graph: GraphQL, need: PullCommits) -> tuple[LoggedCommit, ...]:
    pull = graph.query_strict("PullCommits", "read the commits", number=need.number)["repository"]["pullRequest"]
    commits = (node["commit"] for node in nodes_of(pull["commits"]))
    return tuple(LoggedCommit(each["oid"], dig(each, "author", "name") or "", each["message"]) for each in commits)


def latest_merges(graph: GraphQL, need: LatestMerges) -> dict[str, bool]:
    pull = graph.query_strict("LatestMerges", "read the commits", number=need.number)["repository"]["pullRequest"]
    parents = {
        each["commit"]["oid"]: nodes_of(each["commit"]["parents"]) for each in reversed(nodes_of(pull["commits"]))
    }
    # A commit that was merged in is listed among the pull request's own, unless the base has it.
    return {commit: len(pair) > 1 and pair[1]["oid"] not in parents for commit, pair in parents.items()}


def pull_files(client: Client, number: int) -> tuple[ChangedFile, ...]:
    """Return the changed files. GitHub lists at most 3,000, with no patch for a large or binary one."""
    pages = client.pages(f"/pulls/{number}/files", "list the changed files", "pull-requests: read")
    return tuple(
        ChangedFile(
            file["filename"],
            file.get("status") or "modified",
            (file.get("additions") or 0) + (file.get("deletions") or 0),
            file.get("patch") or "",
        )
        for page in pages
        for file in page
    )


def changed_files(client: Client, need: ChangedFiles) -> tuple[str, ...]:
    return tuple(file.path for file in pull_files(client, need.number))


def added_hosts(client: Client, need: AddedHosts) -> dict[str, str]:
    return hosts.added_by({file.path: file.patch for file in pull_files(client, need.number)})


def file_diffs(client: Client, need: FileDiffs) -> tuple[ChangedFile, ...]:
    return pull_files(client, need.number)


def changed_since(client: Client, need: ChangedSince) -> tuple[str, ...]:
    url = f"/compare/{need.commit}...{need.head}"
    # The files come whole with the first page; the page size only limits the commits.
    comparison = client.get(url, f"compare {need.commit[:7]} with the head", "contents: read", per_page=1).body
    return tuple(file["filename"] for file in comparison.get("files") or ())


def between(graph: GraphQL, need: CommitsBetween) -> CommitRange:
    client, purpose = graph.client, f"list the commits since {need.base[:7]}"
    url = f"/compare/{need.base}...{need.head}"
    comparison = client.get(url, purpose, "contents: read", per_page=_COMMITS_TRACED).body
    commits = comparison["commits"][:_COMMITS_TRACED]
    nodes = graph.query_each("MergedPulls", purpose, "commit", [commit["sha"] for commit in commits])
    suspects = []
    for commit, node in zip(commits, nodes, strict=True):
        pulls = nodes_of(dig(node, "associatedPullRequests"))
        if pull := next((pull for pull in pulls if pull["state"] == "MERGED"), None):
            suspects.append(
                Suspect(f"#{pull['number']}", pull["title"][:100], pull["url"], parse.login(pull["author"]))
            )
        else:
            subject = commit["commit"]["message"].partition("\n")[0]
            author = dig(commit, "author", "login")
            suspects.append(Suspect(commit["sha"][:7], subject[:100], commit["html_url"], author or ""))
    return CommitRange(comparison["total_commits"], comparison["html_url"], tuple(dict.fromkeys(suspects)))


def job_results(graph: GraphQL, need: JobResults) -> dict[int, tuple[Job, ...]]:
    """A commit with more than a page of checks is left out."""
    by_run: dict[int, list[Job]] = defaultdict(list)
    for commit in graph.query_each("JobResults", "read the results of jobs", "commit", need.commits):
        page = dig(commit, "statusCheckRollup", "contexts")
        nodes = [] if dig(page, "pageInfo", "hasNextPage") else [each for each in nodes_of(page) if "name" in each]
        jobs = parse.checks(nodes, parse.runs([node["checkSuite"] for node in nodes], {}))
        for node, job in zip(nodes, jobs, strict=True):
            if job.run:
                notes = "\n".join(note["message"] for note in nodes_of(node["annotations"]))
                by_run[job.run.id].append(replace(job, summary=notes))
    return {run_id: tuple(jobs) for run_id, jobs in by_run.items()}
