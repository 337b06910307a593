"""Every review of a pull request, with what each one said in the threads."""

from collections import defaultdict

from pr_steward.diagnose.reviews import FullReview
from pr_steward.github import shapes
from pr_steward.github.graph import Graph, dig, nodes_of

_PULL = ("repository", "pullRequest")


def read(graph: Graph, number: int) -> tuple[FullReview, ...]:
    purpose = f"read the reviews of #{number}"
    opened, answered = defaultdict[str, list[str]](list), set[str]()
    for thread in graph.nodes(None, "ReviewRemarks", (*_PULL, "reviewThreads"), purpose, number=number):
        for position, comment in enumerate(nodes_of(thread["comments"])):
            review_id = dig(comment, "pullRequestReview", "id")
            if position == 0:
                opened[review_id].append(comment["body"])
            else:
                answered.add(review_id)
    nodes = list(graph.nodes(None, "ReviewHistory", (*_PULL, "reviews"), purpose, number=number))
    numbers = {node["id"]: str(node.get("fullDatabaseId") or "") for node in nodes}
    return tuple(
        FullReview(review, numbers[review.id], tuple(opened[review.id]), review.id in answered)
        for review in shapes.reviews({"nodes": nodes})
    )
