"""A pull request's status comments, as the place of its state."""

from pr_steward.domain.decisions import Plan
from pr_steward.domain.pulls import Comment, Snapshot
from pr_steward.github import comments
from pr_steward.github.graphql import GraphQL
from pr_steward.stores.comment import REVISIONS
from pr_steward.stores.marker import status_comments


class StatusComments:
    def __init__(self, graph: GraphQL, snapshot: Snapshot, trusted: tuple[str, ...]) -> None:
        self.found = status_comments(snapshot.comments, trusted)
        self._graph = graph
        self._number = snapshot.pull.number
        self._trusted = trusted

    def __str__(self) -> str:
        return f"#{self._number}"

    def read(self) -> list[Comment]:
        return status_comments(comments.read(self._graph, self._number), self._trusted)

    def post(self, body: str, plan: Plan) -> Comment:
        return comments.post(self._graph.client, self._number, body)

    def in_order(self, found: list[Comment]) -> list[Comment]:
        return status_comments(found, self._trusted)

    def edit(self, comment: Comment, body: str) -> None:
        comments.edit(self._graph.client, comment, body)

    def history(self, comment: Comment) -> comments.EditHistory:
        return comments.history(self._graph, comment, REVISIONS)

    def remove(self, duplicate: Comment, original: Comment) -> None:
        comments.delete(self._graph.client, duplicate)
