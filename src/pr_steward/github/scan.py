"""Lists the open and recently closed pull requests, with a cheap query."""

from collections.abc import Callable, Iterator
from datetime import timedelta

from msgspec import Struct

from pr_steward.domain.errors import NoAnswer
from pr_steward.domain.pulls import MergeState, ScanResult, Snapshot
from pr_steward.github import parse
from pr_steward.github.errors import Json, graphql_failure
from pr_steward.github.graphql import GraphQL, QueryResult, dig, nodes_of
from pr_steward.github.repository import settings_file
from pr_steward.settings.sources import SettingsFile

MISSED_CLOSE_WITHIN = timedelta(days=3)
_CLOSED_SEEN = 150
_CHECKS_PER_SUITE = 8
_PAGE_SIZES = (50, 25, 10, 5)  # GitHub refuses a page of 100 as too heavy


class Scan(Struct, frozen=True):
    """The result of a scan. `unclear` lists the pull requests that came back incomplete."""

    results: list[ScanResult]
    unclear: list[int]
    default_branch: str


def scan(
    graph: GraphQL,
    configure: Callable[[SettingsFile | None], None],
    closed_within: timedelta = MISSED_CLOSE_WITHIN,
    wants_threads: Callable[[], bool] = lambda: False,
) -> Scan:
    """List the open and the recently closed pull requests.

    The settings file comes with the first page, so `wants_threads` is asked only after that.
    """
    sizes = list(_PAGE_SIZES)
    after: str | None = None
    answer = _page(graph, "Scan", sizes, after=after, withThreads=True)
    configure(settings_file(answer, graph.client))
    default_branch = dig(answer.data, "repository", "defaultBranchRef", "name") or ""
    result = Scan(list(_recently_closed(graph, closed_within)), [], default_branch)
    while True:
        page = answer.data["repository"]["pullRequests"]
        whole = _whole_nodes(answer)
        result.results.extend(_scan_result(node, graph) for node in whole)
        if len(whole) < len(page["nodes"]):
            seen = {node["number"] for node in whole}
            result.unclear.extend(number for number in _numbers(graph, sizes[0], after) if number not in seen)
        if not page["pageInfo"]["hasNextPage"]:
            return result
        graph.client.require_reserve()
        after = page["pageInfo"]["endCursor"]
        answer = _page(graph, "Scan", sizes, after=after, withThreads=wants_threads())


def _recently_closed(graph: GraphQL, within: timedelta) -> Iterator[ScanResult]:
    """Yield the recently closed pull requests, in case a close event was lost."""
    sizes, after, seen = list(_PAGE_SIZES), None, 0
    while seen < _CLOSED_SEEN:
        answer = _page(graph, "Closed", sizes, after=after)
        page = answer.data["repository"]["pullRequests"]
        for node in _whole_nodes(answer):
            pull = parse.pull_request(node)
            if graph.client.now - pull.updated_at > within:
                return
            if pull.closed_at and graph.client.now - pull.closed_at <= within:
                yield _scan_result(node | {"statusCheckRollup": None}, graph)
        if not page["pageInfo"]["hasNextPage"]:
            return
        after, seen = page["pageInfo"]["endCursor"], seen + sizes[0]


def _whole_nodes(answer: QueryResult) -> list[Json]:
    damaged = {path[3] for error in answer.errors if len(path := error.get("path") or []) > 3}
    nodes = answer.data["repository"]["pullRequests"]["nodes"]
    return [node for index, node in enumerate(nodes) if node and index not in damaged]


def _numbers(graph: GraphQL, size: int, after: str | None) -> list[int]:
    """List a page's numbers alone. An error in a required field makes the whole node null, including its number."""
    data = graph.query_strict("Numbers", f"list the pull requests of {graph.client.repository}", size=size, after=after)
    return [node["number"] for node in nodes_of(data["repository"]["pullRequests"])]


def _page(graph: GraphQL, operation: str, sizes: list[int], **given: Json) -> QueryResult:
    """Read one page. If it is too heavy for GitHub, drop to the next smaller size for the rest of the scan."""
    purpose = f"list the pull requests of {graph.client.repository}"
    while True:
        try:
            answer = graph.ask(operation, purpose, retry=len(sizes) == 1, size=sizes[0], **given)
            nodes = dig(answer.data, "repository", "pullRequests", "nodes")
            if nodes is None or (len(sizes) > 1 and answer.was_too_heavy(nodes)):
                raise graphql_failure(answer.errors[0] if answer.errors else {}, purpose)
            return answer
        except NoAnswer:
            if len(sizes) == 1:
                raise
            sizes.pop(0)


def _scan_result(node: Json, graph: GraphQL) -> ScanResult:
    pull = parse.pull_request(node)
    comments, rollup = nodes_of(node["comments"]), node["statusCheckRollup"]
    suites = dig(rollup, "commit", "checkSuites", "totalCount") or 0
    return ScanResult(
        snapshot=Snapshot(
            pull=pull,
            now=graph.client.now,
            viewer=graph.viewer,
            comments=tuple(map(parse.comment, comments)),
            has_threads="reviewThreads" in node and parse.has_open_threads(node),
        ),
        green=pull.merge is MergeState.CLEAN and dig(rollup, "commit", "oid") == pull.head and _all_passed(rollup),
        reporters=_reporters(dig(rollup, "commit")),
        has_older_comments=node["comments"]["totalCount"] > len(comments),
        weight=min(node["comments"]["totalCount"], 100) + min(suites * _CHECKS_PER_SUITE, 100),
    )


def _reporters(commit: Json) -> frozenset[str]:
    suites = [suite for suite in nodes_of(dig(commit, "checkSuites")) if suite["status"] == "COMPLETED"]
    suites = [suite for suite in suites if not _is_held_after_a_review(suite)]
    statuses = bool(dig(commit, "status")) or not nodes_of(dig(commit, "checkSuites"))
    return frozenset([dig(suite, "workflowRun", "file", "path") or "" for suite in suites] + [""] * statuses)


def _all_passed(rollup: Json) -> bool:
    """Whether all checks and runs have passed. The rollup omits runs with no job, so the suites are checked too.

    It can also stay red after everything has passed, which only costs a full read.
    """
    suites = rollup["commit"]["checkSuites"]
    runs = [suite for suite in nodes_of(suites) if suite["workflowRun"] and not _is_held_after_a_review(suite)]
    runs_passed = all(parse.progress(suite).passing for suite in runs)
    return rollup["state"] == "SUCCESS" and runs_passed and dig(suites, "totalCount") == len(nodes_of(suites))


def _is_held_after_a_review(suite: Json) -> bool:
    event = dig(suite, "workflowRun", "event") or ""
    return event.startswith("pull_request_review") and suite["conclusion"] == "ACTION_REQUIRED"
