"""A light look at every open pull request."""

from msgspec import Struct

from pr_steward.domain.errors import NoAnswer
from pr_steward.domain.pulls import Glance, Merge, Snapshot
from pr_steward.github import shapes
from pr_steward.github.graph import Answer, Graph, dig, nodes_of
from pr_steward.github.replies import Json, graphql_failure
from pr_steward.github.settings_file import settings_file
from pr_steward.settings.sources import SettingsFile

_PAGE_SIZES = (100, 50, 25, 10)


class Scan(Struct, frozen=True):
    """`unclear` are the pull requests that the scan saw only in part."""

    settings_file: SettingsFile | None
    glances: list[Glance]
    unclear: list[int]


def scan(graph: Graph) -> Scan:
    sizes = list(_PAGE_SIZES)
    after: str | None = None
    answer = _page(graph, sizes, after)
    result = Scan(settings_file(answer, graph.client), [], [])
    while True:
        page = answer.data["repository"]["pullRequests"]
        damaged = {step for error in answer.errors for step in (error.get("path") or ())[3:4]}
        whole = [node for index, node in enumerate(page["nodes"]) if node and index not in damaged]
        result.glances.extend(_glance(node, graph) for node in whole)
        if len(whole) < len(page["nodes"]):
            seen = {node["number"] for node in whole}
            result.unclear.extend(number for number in _numbers(graph, sizes[0], after) if number not in seen)
        if not page["pageInfo"]["hasNextPage"]:
            return result
        answer = _page(graph, sizes, after := page["pageInfo"]["endCursor"])


def _numbers(graph: Graph, size: int, after: str | None) -> list[int]:
    """An error in one required field leaves null in place of the whole pull request, number and all."""
    data = graph.whole("Numbers", f"list the pull requests of {graph.client.repository}", size=size, after=after)
    return [node["number"] for node in nodes_of(data["repository"]["pullRequests"])]


def _page(graph: Graph, sizes: list[int], after: str | None) -> Answer:
    """Shrinks the page, for good, when GitHub cannot answer in time."""
    purpose = f"list the pull requests of {graph.client.repository}"
    while True:
        try:
            answer = graph.ask("Scan", purpose, patient=len(sizes) == 1, size=sizes[0], after=after)
            if dig(answer.data, "repository", "pullRequests", "nodes") is None:
                raise graphql_failure(answer.errors[0] if answer.errors else {}, purpose)
            return answer
        except NoAnswer:
            if len(sizes) == 1:
                raise
            sizes.pop(0)


def _glance(node: Json, graph: Graph) -> Glance:
    pull = shapes.pull_request(node)
    comments, rollup = nodes_of(node["comments"]), node["statusCheckRollup"]
    unseen_comments = node["comments"]["totalCount"] > len(comments)
    return Glance(
        snapshot=Snapshot(
            pull=pull, now=graph.client.now, viewer=graph.viewer, has_threads=shapes.has_open_threads(node)
        ),
        green=pull.merge is Merge.CLEAN and dig(rollup, "commit", "oid") == pull.head and _all_passed(rollup),
        reporters=_reporters(rollup),
        commenters=frozenset(shapes.login(comment["author"]).casefold() for comment in comments),
        we_may_have_commented=unseen_comments or any(comment["viewerDidAuthor"] for comment in comments),
        weight=len(comments) + min(dig(rollup, "contexts", "totalCount") or 0, 100),
    )


def _reporters(rollup: Json) -> frozenset[str]:
    suites = [suite for suite in nodes_of(dig(rollup, "commit", "checkSuites")) if suite["status"] == "COMPLETED"]
    statuses = any(count["count"] for count in dig(rollup, "contexts", "statusContextCountsByState") or ())
    return frozenset([dig(suite, "workflowRun", "file", "path") or "" for suite in suites] + [""] * statuses)


def _all_passed(rollup: Json) -> bool:
    """The rollup's own state is not used: it can stay red after everything has passed."""
    contexts, suites = rollup["contexts"], rollup["commit"]["checkSuites"]
    counts = [*(contexts["checkRunCountsByState"] or ()), *(contexts["statusContextCountsByState"] or ())]
    passed = sum(count["count"] for count in counts if shapes.state(count["state"]).passing)
    runs_passed = all(shapes.progress(suite).passing for suite in nodes_of(suites) if suite["workflowRun"])
    return 0 < passed == contexts["totalCount"] and runs_passed and dig(suites, "totalCount") == len(nodes_of(suites))
