"""Snapshots of pull requests."""

from collections.abc import Collection, Sequence
from typing import Any

from pr_steward.domain.errors import NoAnswer
from pr_steward.domain.history import BranchPull
from pr_steward.domain.pulls import PullOutline, Snapshot
from pr_steward.github import comments, parse
from pr_steward.github.actions.runs import attempts
from pr_steward.github.client import Client
from pr_steward.github.errors import Json, graphql_failure
from pr_steward.github.graphql import GraphQL, QueryResult, dig, nodes_of
from pr_steward.github.repository import settings_file
from pr_steward.pulls.needs import LastPullOf, OpenPulls, Parent, ParentPull, PullFate, PullsOfBranches
from pr_steward.settings.sources import SettingsFile

_MAX_HEADS_SEARCHED = 1000
_BASE_CHANGES = ("BaseRefChangedEvent", "AutomaticBaseChangeSucceededEvent")


class Batch:
    """The response to one query about several pull requests. An error about one does not affect the others."""

    def __init__(self, graph: GraphQL, answer: QueryResult) -> None:
        self._graph = graph
        self._answer = answer
        self._read_at = graph.client.now
        self._read_on_timer = graph.client.timer.elapsed()

    @property
    def age(self) -> float:
        return self._graph.client.timer.elapsed() - self._read_on_timer

    def settings_file(self) -> SettingsFile | None:
        return settings_file(self._answer, self._graph.client)

    def awaits_mergeability(self, number: int) -> bool:
        """Whether GitHub is still computing if the pull request conflicts. Asking is what starts that."""
        node = self._answer.data["repository"].get(f"pr{number}")
        return bool(node) and (node["state"], node["mergeable"]) == ("OPEN", "UNKNOWN")

    def snapshot(self, number: int) -> Snapshot:
        node = self._node(number)
        pull = parse.pull_request(node)
        events = nodes_of(node["timelineItems"])
        pushes = [event for event in events if dig(event, "afterCommit", "oid") == pull.head]
        removals = [event for event in events if event["__typename"] == "RemovedFromMergeQueueEvent"]
        base_changes = [event for event in events if event["__typename"] in _BASE_CHANGES]
        asked = [parse.reviewer(request["requestedReviewer"]) for request in nodes_of(node["reviewRequests"])]
        commits = [item["commit"] for item in nodes_of(node["lastCommits"])]
        return Snapshot(
            pull=pull,
            now=self._read_at,
            viewer=self._graph.viewer,
            comments=comments.read(self._graph, number, node["comments"]),
            body=node["body"],
            default_branch=dig(self._answer.data, "repository", "defaultBranchRef", "name") or "",
            last_commits=tuple((commit["oid"][:7], commit["messageHeadline"]) for commit in commits),
            reviews=parse.reviews(node["reviews"]),
            writers_verdicts=parse.reviews(node["latestOpinionatedReviews"]),
            asked_to_review=tuple(filter(None, asked)),
            has_unnamed_reviewer=not all(asked),
            in_merge_queue=node["isInMergeQueue"],
            queued_by=next((dig(each, "enqueuer", "login") or "" for each in events[::-1] if "enqueuer" in each), ""),
            insiders=parse.insiders([*nodes_of(node["comments"]), *nodes_of(node["reviews"])]),
            removals=tuple(map(parse.removal, removals)),
            stack_base=dig(node, "stack", "baseRefName") or "",
            base_changed_at=parse.moment(base_changes[-1]["createdAt"]) if base_changes else None,
            has_threads=parse.has_open_threads(node),
            force_pushed_at=parse.moment(pushes[-1]["createdAt"]) if pushes else None,
            **(self._checks(node) if "commits" in node else {}),
        )

    def _node(self, number: int) -> Json:
        """Return one pull request's data.

        Any error about it raises, since a gap could hide a failed check or our comment.
        """
        purpose = f"read {self._graph.client.repository}#{number}"
        for error in self._answer.errors:
            path = error.get("path") or ()
            if not path or f"pr{number}" in path:
                raise graphql_failure(error, purpose)
        if node := self._answer.data["repository"].get(f"pr{number}"):
            return node
        raise NoAnswer(f"Could not {purpose}: GitHub sent no data for it.")

    def _checks(self, node: Json) -> dict[str, Any]:
        contexts, suites = self._pages_of_head(node)
        all_suites = [*suites, *(context.get("checkSuite") for context in contexts)]
        runs = parse.runs(all_suites, {})
        if runs and "runAttempt" in self._graph.refused_fields:
            runs = parse.runs(all_suites, attempts(self._graph.client, node["headRefOid"], runs))
        first_suite_at = min((parse.moment(suite["createdAt"]) for suite in suites), default=None)
        return {"checks": parse.checks(contexts, runs), "runs": tuple(runs.values()), "first_suite_at": first_suite_at}

    def _pages_of_head(self, node: Json) -> tuple[list[Json], list[Json]]:
        head = node["headRefOid"]
        # Just after a push, the commit list can still end with the previous commit.
        commit = next((item["commit"] for item in nodes_of(node["commits"]) if item["commit"]["oid"] == head), None)
        empty: Json = {"nodes": []} if commit else None

        def every(operation: str, *path: str) -> list[Json]:
            first = dig(commit, *path) or empty
            purpose = f"read the checks of {head[:7]}"
            return list(self._graph.nodes(first, operation, ("repository", "object", *path), purpose, head=head))

        return every("Checks", "statusCheckRollup", "contexts"), every("Suites", "checkSuites")


def read(graph: GraphQL, numbers: Sequence[int], *, with_checks: bool = True) -> Batch:
    """Read the pull requests. Only a query for a single one is retried, since a heavy one would time out again."""
    purpose = f"read the pull requests of {graph.client.repository}"
    answer = graph.ask("Pulls", purpose, numbers, retry=len(numbers) == 1, withChecks=with_checks)
    if len(numbers) > 1 and answer.was_too_heavy([answer.data["repository"].get(f"pr{number}") for number in numbers]):
        raise NoAnswer(f"Could not {purpose}: GitHub found the query too heavy.")
    return Batch(graph, answer)


def with_head(graph: GraphQL, head: str, branch: str | None) -> list[int]:
    """Return the open pull requests at this commit, for events that name none, such as statuses and forks' runs."""
    found: list[int] = []
    given = {"branch": branch} if branch else {}
    path = ("repository", "pullRequests")
    for seen, node in enumerate(graph.nodes(None, "Heads", path, f"find the pull request of {head[:7]}", **given), 1):
        if node["headRefOid"] == head:
            found.append(node["number"])
        if seen % 100 == 0 and (found or seen >= _MAX_HEADS_SEARCHED):
            break
    return found


def from_branches(client: Client, branches: Sequence[str], head: str) -> list[int]:
    """Return the open pull requests from these branches of the repository itself, if they are at this commit."""
    found = []
    for branch in branches:
        wanted = {"head": f"{client.repository.owner}:{branch}", "state": "open"}
        listed = client.get("/pulls", f"find the pull request of {branch}", "pull-requests: read", **wanted)
        found += [pull["number"] for pull in listed.body if pull["head"]["sha"] == head]
    return found


def parent(graph: GraphQL, need: ParentPull) -> Parent | None:
    purpose = f"find the pull request of {need.branch}"
    nodes = graph.nodes(None, "Heads", ("repository", "pullRequests"), purpose, branch=need.branch)
    return next((Parent(node["number"], node["url"]) for node in nodes if not node["isCrossRepository"]), None)


def last_of(graph: GraphQL, need: LastPullOf) -> PullFate | None:
    data = graph.query_strict("BranchPulls", f"find the pull request of {need.branch}", branch=need.branch)
    ours = [node for node in nodes_of(data["repository"]["pullRequests"]) if not node["isCrossRepository"]]
    if not ours:
        return None
    node = max(ours, key=lambda node: (node["state"] == "OPEN", node["number"]))
    closed_at = None if node["state"] == "OPEN" else parse.moment(node["closedAt"])
    return PullFate(node["baseRefName"], node["state"] == "MERGED", closed_at)


def of_branches(graph: GraphQL, need: PullsOfBranches) -> dict[str, tuple[BranchPull, ...]]:
    names = {f"branch{index}": branch for index, branch in enumerate(need.branches)}
    purpose = "find the pull requests of recent runs"
    repository = graph.query_strict("PullsOfBranches", purpose, each=range(len(names)), **names)["repository"]
    found = {branch: tuple(map(_branch_pull, nodes_of(repository[alias]))) for alias, branch in names.items()}
    if (default := dig(repository, "defaultBranchRef", "name")) in found:
        found[default] += (BranchPull(0, "", None, ()),)
    return found


def _branch_pull(node: Json) -> BranchPull:
    files = tuple(file["path"] for file in nodes_of(node["files"]))
    return BranchPull(
        node["number"],
        node["headRefOid"],
        parse.optional_moment(node["closedAt"]),
        files if len(files) == dig(node, "files", "totalCount") else None,
        node["baseRefName"],
        (dig(node, "headRepository", "nameWithOwner") or parse.DELETED_FORK) if node["isCrossRepository"] else "",
        parse.login(node["author"]),
        title=node["title"],
        draft=node["isDraft"],
        labels=tuple(label["name"] for label in nodes_of(node["labels"])),
        changed_lines=node["additions"] + node["deletions"],
    )


def open_pulls(graph: GraphQL, need: OpenPulls) -> tuple[PullOutline, ...]:
    nodes = graph.nodes(None, "OpenPulls", ("repository", "pullRequests"), "list the open pull requests")
    return tuple(
        PullOutline(node["number"], node["title"], node["body"], node["headRefName"], node["isCrossRepository"])
        for node in nodes
    )


def of_branch(graph: GraphQL, branch: str, repositories: Collection[str]) -> int | None:
    """Return the open pull request from this branch of one of these repositories, or else the latest closed one."""
    data = graph.query_strict("BranchPulls", f"find the pull request of {branch}", branch=branch)
    nodes = nodes_of(data["repository"]["pullRequests"])
    ours = [node for node in nodes if (dig(node, "headRepository", "nameWithOwner") or "").casefold() in repositories]
    return int(min(ours, key=lambda node: node["state"] != "OPEN")["number"]) if ours else None


def open_head(client: Client, number: int) -> str:
    """Return the pull request's head commit, or an empty string once it is closed."""
    pull = client.poll(f"/pulls/{number}", f"read #{number}", "pull-requests: read")
    return str(pull["head"]["sha"]) if pull["state"] == "open" else ""
