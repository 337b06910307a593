"""Review threads."""

from pr_steward.domain.evidence import OpenThreads
from pr_steward.domain.pulls import Thread
from pr_steward.github import shapes
from pr_steward.github.graph import Graph, nodes_of


def open_threads(graph: Graph, need: OpenThreads) -> tuple[Thread, ...]:
    path = ("repository", "pullRequest", "reviewThreads")
    threads = []
    for node in graph.nodes(None, "Threads", path, "read the review threads", number=need.number):
        submitted = [comment for comment in nodes_of(node["comments"]) if comment["state"] != "PENDING"]
        if submitted and not node["isResolved"]:
            comments = tuple(map(shapes.comment, submitted))
            threads.append(Thread(node["id"], node["path"], node["line"], submitted[-1]["url"], comments))
    return tuple(threads)
