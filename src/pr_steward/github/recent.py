"""The pull requests that were updated last, with their checks."""

from pr_steward.domain.checks import Check
from pr_steward.github import shapes
from pr_steward.github.graph import Graph, dig, nodes_of
from pr_steward.github.replies import Json
from pr_steward.setup.recent import Recent

_PURPOSE = "read the recent pull requests and their checks"
_PAGE_OF_CHECKS = ("repository", "object", "statusCheckRollup", "contexts")


def read_recent(graph: Graph) -> Recent:
    nodes = nodes_of(dig(graph.whole("Recent", _PURPOSE), "repository", "pullRequests"))
    heads = [each["commit"] for node in nodes for each in nodes_of(node["commits"])]
    return Recent(tuple(map(shapes.pull_request, nodes)), tuple(c for head in heads for c in _checks(graph, head)))


def _checks(graph: Graph, commit: Json) -> tuple[Check, ...]:
    if not (first := dig(commit, "statusCheckRollup", "contexts")):
        return ()
    contexts = list(graph.nodes(first, "Checks", _PAGE_OF_CHECKS, _PURPOSE, head=commit["oid"]))
    return shapes.checks(contexts, shapes.runs([dig(context, "checkSuite") for context in contexts], {}))
