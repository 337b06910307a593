"""The checks of other commits than the head, and a pull request's commits and files."""

from pr_steward.ci import hosts
from pr_steward.ci.needs import BaseCommits, ChangedSince, ChecksAt
from pr_steward.domain.checks import Job
from pr_steward.domain.fixes import LoggedCommit
from pr_steward.domain.pulls import ChangedFile
from pr_steward.github import parse
from pr_steward.github.client import Client
from pr_steward.github.errors import Json
from pr_steward.github.graphql import GraphQL, dig, nodes_of
from pr_steward.pulls.needs import AddedHosts, ChangedFiles, EarlierCommits, FileDiffs, LatestMerges, PullCommits


def checks_at(graph: GraphQL, need: ChecksAt) -> dict[str, tuple[Job, ...]]:
    """A commit that is gone has no checks."""
    given: Json = {f"commit{number}": commit for number, commit in enumerate(need.commits, 1)}
    purpose = f"read the checks of {need.commits[0][:7]}"
    data = graph.query_strict("ChecksAt", purpose, each=range(1, len(given) + 1), **given)
    return _by_commit(graph, [dig(data, "repository", name) or {"oid": commit} for name, commit in given.items()])


def base_commits(graph: GraphQL, need: BaseCommits) -> dict[str, tuple[Job, ...]]:
    data = graph.query_strict("BaseCommits", f"read the checks of {need.branch}", branch=f"refs/heads/{need.branch}")
    return _by_commit(graph, nodes_of(dig(data, "repository", "ref", "target", "history")))


def earlier_commits(graph: GraphQL, need: EarlierCommits) -> dict[str, tuple[Job, ...]]:
    pull = graph.query_strict("EarlierCommits", "read earlier commits", number=need.number)["repository"]["pullRequest"]
    commits = [node["beforeCommit"] for node in nodes_of(pull["timelineItems"])]
    commits += [node["commit"] for node in nodes_of(pull["commits"])]
    return _by_commit(graph, [commit for commit in reversed(commits) if commit and commit["oid"] != need.head])


def _by_commit(graph: GraphQL, commits: list[Json]) -> dict[str, tuple[Job, ...]]:
    return {
        c["oid"]: _checks(graph, c["oid"], dig(c, "statusCheckRollup", "contexts") or {"nodes": []}) for c in commits
    }


def _checks(graph: GraphQL, commit: str, first_page: Json) -> tuple[Job, ...]:
    path = ("repository", "object", "statusCheckRollup", "contexts")
    contexts = list(graph.nodes(first_page, "Checks", path, f"read the checks of {commit[:7]}", head=commit))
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
    pages = client.pages(client.url(f"/pulls/{number}/files"), "list the changed files", "pull-requests: read")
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
    url = client.url(f"/compare/{need.commit}...{need.head}")
    # The files come whole with the first page; the page size only limits the commits.
    comparison = client.get(url, f"compare {need.commit[:7]} with the head", "contents: read", per_page=1).body
    return tuple(file["filename"] for file in comparison.get("files") or ())
