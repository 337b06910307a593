"""State in the body of an issue of ours. What people write around our part of it stays."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from pr_steward.domain.decisions import Plan
from pr_steward.domain.effects import Rerun
from pr_steward.domain.errors import LostRace, NewerState
from pr_steward.domain.issues import Issue
from pr_steward.domain.pulls import MARKER, OUR_MARKS, Comment
from pr_steward.domain.state import State
from pr_steward.github import comments, issues
from pr_steward.github.graphql import GraphQL
from pr_steward.render import issue_text
from pr_steward.render.wording import Messages
from pr_steward.stores.comment import REVISIONS, CommentStore
from pr_steward.stores.marker import state_in

_END = f"{OUR_MARKS}end -->"

# Returns those among some issues that are about the same thing as the plan.
Alike = Callable[[Iterable[Issue], Plan], list[Issue]]


class IssueBody:
    """An issue's body as a store's place. `issue` is the one that counts, and `written` what this run did to it."""

    def __init__(
        self, graph: GraphQL, messages: Messages, authors: Sequence[str], found: Sequence[Issue], alike: Alike
    ) -> None:
        self.found = list(map(_our_part, found))
        self.written: Literal["", "opened", "edited"] = ""
        self._graph = graph
        self._messages = messages
        self._authors = authors
        self._alike = alike
        self._issues = {issue.number: issue for issue in found}
        self._plan: Plan | None = None

    def __str__(self) -> str:
        return f"#{self.issue.number}" if self.issue else "A new issue"

    @property
    def issue(self) -> Issue | None:
        return self._issues[min(self._issues)] if self._issues else None

    def refresh(self) -> list[Issue]:
        self._issues = {number: issues.one(self._graph.client, number) for number in sorted(self._issues)}
        return list(self._issues.values())

    def read(self) -> list[Comment]:
        found = self._alike(issues.newest(self._graph.client, self._authors), self._plan) if self._plan else []
        self._issues |= {issue.number: issue for issue in found}
        return list(map(_our_part, found))

    def post(self, body: str, plan: Plan) -> Comment:
        self._plan = plan
        if self.read():
            raise LostRace("Another run has just opened the issue.")
        title, label = issue_text.title_and_label(plan.state, self._messages)
        created = issues.create(self._graph.client, title, body, label)
        self._issues[created.number], self.written = created, "opened"
        return _our_part(created)

    def in_order(self, found: list[Comment]) -> list[Comment]:
        return sorted(found, key=lambda each: each.id)

    def edit(self, comment: Comment, body: str) -> None:
        issue = issues.one(self._graph.client, comment.id)
        before, _, after = _split(issue.body)
        issues.edit(self._graph.client, comment.id, body=before + body + after)
        self._issues[comment.id] = replace(issue, body=before + body + after)
        self.written = self.written or "edited"

    def history(self, comment: Comment) -> comments.EditHistory:
        whole = comments.history(self._graph, comment, REVISIONS)
        return comments.EditHistory(_split(whole.body)[1], tuple(_split(body)[1] for body in whole.revisions))

    def remove(self, duplicate: Comment, original: Comment) -> None:
        """A token cannot delete an issue. Without our marks, it is no longer found."""
        body = self._messages.markdown.post("reply.md.j2", lines=[issue_text.duplicate_of(original.id, self._messages)])
        before, _, after = _split(issues.one(self._graph.client, duplicate.id).body)
        issues.edit(
            self._graph.client, duplicate.id, body=before + body + after, state="closed", state_reason="not_planned"
        )
        if self._issues.pop(duplicate.id, None) and self._plan:
            self.written = ""


class IssueStore(CommentStore):
    """Until there is something to open an issue for, nothing is stored.

    A rerun needs no intent. GitHub counts a run's attempts, and refuses to rerun one that is running.
    """

    def __init__(self, place: IssueBody, graph: GraphQL, messages: Messages) -> None:
        super().__init__(place, graph.client.timer, lambda plan, _: f"{issue_text.body(plan.state, messages)}{_END}")

    def claim(self, plan: Plan, nonce: str, now: datetime) -> State:
        if all(isinstance(decision.effect, Rerun) for decision in plan.actions.values()):
            return State()
        return super().claim(plan, nonce, now)

    def save(self, plan: Plan, now: datetime) -> State | None:
        return super().save(plan, now) if plan.state.issue else None


def state_of(issue: Issue) -> State:
    """Return what the issue holds, or an empty state if that is damaged or a later release's."""
    try:
        return state_in(_split(issue.body)[1]) or State()
    except NewerState:
        return State()


def _split(body: str) -> tuple[str, str, str]:
    """Return what comes before our part of the body, that part, and what comes after it."""
    before, marker, rest = body.partition(MARKER)
    ours, end, after = rest.partition(_END)
    return before if marker else f"{before}\n\n", marker + ours + end, after


def _our_part(issue: Issue) -> Comment:
    body = _split(issue.body)[1]
    return Comment(
        id=issue.number, node_id=issue.node_id, author=issue.author, ours=True, body=body, created_at=issue.created_at
    )
