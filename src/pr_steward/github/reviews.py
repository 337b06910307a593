"""Review threads, replies in them, and requests for review."""

from collections import defaultdict

from pr_steward.domain.errors import Impossible, NotFound, Refused
from pr_steward.domain.pulls import FullReview, Thread
from pr_steward.github import parse
from pr_steward.github.client import Client
from pr_steward.github.errors import Json
from pr_steward.github.graphql import GraphQL, dig, nodes_of
from pr_steward.pulls.needs import Threads, ThumbsUp

_PERMISSION = "pull-requests: write"


def threads(graph: GraphQL, need: Threads) -> tuple[Thread, ...]:
    path = ("repository", "pullRequest", "reviewThreads")
    found = []
    for node in graph.nodes(None, "Threads", path, "read the review threads", number=need.number):
        if submitted := [comment for comment in nodes_of(node["comments"]) if comment["state"] != "PENDING"]:
            comments, url = tuple(map(parse.comment, submitted)), submitted[-1]["url"]
            found.append(Thread(node["id"], node["path"], url, comments, node["isResolved"], _lines(node)))
    return tuple(found)


def _lines(node: Json) -> tuple[int, int] | None:
    """Return the thread's line range in the head, or None if it is outdated, on the old side or on a whole file."""
    on_the_right = node["diffSide"] == "RIGHT" and node["startDiffSide"] != "LEFT"
    if node["isOutdated"] or not node["line"] or not on_the_right or node["subjectType"] == "FILE":
        return None
    return (node["startLine"] or node["line"], node["line"])


def thumbs_up(client: Client, need: ThumbsUp) -> frozenset[str]:
    url = f"/pulls/comments/{need.comment_id}/reactions"
    try:
        pages = list(client.pages(url, "read a comment's reactions", "pull-requests: read", content="+1"))
    except NotFound:
        return frozenset()
    return frozenset(dig(each, "user", "login") or "" for page in pages for each in page if each["content"] == "+1")


def full_reviews(graph: GraphQL, number: int) -> tuple[FullReview, ...]:
    """Read every review, with the comments that it made in threads."""
    purpose = f"read the reviews of #{number}"
    opened = defaultdict[str, list[str]](list)
    answered = set[str]()
    path = ("repository", "pullRequest", "reviewThreads")
    for thread in graph.nodes(None, "ReviewComments", path, purpose, number=number):
        for position, comment in enumerate(nodes_of(thread["comments"])):
            review_id = dig(comment, "pullRequestReview", "id")
            if position == 0:
                opened[review_id].append(comment["body"])
            else:
                answered.add(review_id)
    nodes = list(graph.nodes(None, "ReviewHistory", ("repository", "pullRequest", "reviews"), purpose, number=number))
    numbers = {node["id"]: str(node.get("fullDatabaseId") or "") for node in nodes}
    return tuple(
        FullReview(review, numbers[review.id], tuple(opened[review.id]), review.id in answered)
        for review in parse.reviews({"nodes": nodes})
    )


def reply(client: Client, number: int, first_comment: int, body: str) -> None:
    url = f"/pulls/{number}/comments/{first_comment}/replies"
    try:
        client.write("POST", url, "reply to a review comment", _PERMISSION, {"body": body})
    except NotFound as gone:
        raise Impossible("the comment is gone") from gone


def ask_for_review(client: Client, number: int, reviewers: tuple[str, ...]) -> None:
    """Request reviews from people, and from teams written as `org/team`.

    GitHub refuses the whole request if the token may not see a team, so the people are then asked alone.
    """
    people = tuple(name for name in reviewers if "/" not in name)
    asked = {"reviewers": people, "team_reviewers": [name.partition("/")[2] for name in reviewers if "/" in name]}
    try:
        client.write("POST", f"/pulls/{number}/requested_reviewers", "ask for a review", _PERMISSION, asked)
    except Refused as refusal:
        if refusal.status != 422:
            raise
        if people == reviewers:
            raise Impossible(refusal.reason) from refusal
        if people:
            ask_for_review(client, number, people)
        raise Impossible("a team must have access, and only an App's token with members: read can ask it") from refusal


def set_description(client: Client, number: int, body: str) -> None:
    client.write("PATCH", f"/pulls/{number}", "add the size callout", _PERMISSION, {"body": body})
