"""A stand-in for the part of Linear's GraphQL API that reads, moves and comments on an issue."""

from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any
from uuid import NAMESPACE_URL, uuid5

from tests.sandbox.messages import Request, Response

if TYPE_CHECKING:
    from graphql import GraphQLSchema

_SCHEMA = """
scalar DateTime
type Query { issue(id: String!): Issue! }
type Mutation {
  issueUpdate(id: String!, input: IssueUpdateInput!): IssuePayload!
  commentCreate(input: CommentCreateInput!): CommentPayload!
}
input IssueUpdateInput { stateId: String }
input CommentCreateInput { issueId: String, body: String }
type IssuePayload { success: Boolean!, issue: Issue }
type CommentPayload { success: Boolean! }
type Issue {
  id: ID!, identifier: String!, url: String!, state: WorkflowState!, team: Team!, title: String!, description: String
  comments(first: Int): CommentConnection!
}
type Team { states(first: Int): WorkflowStateConnection! }
type WorkflowStateConnection { nodes: [WorkflowState!]! }
type WorkflowState { id: ID!, name: String!, type: String!, position: Float! }
type CommentConnection { nodes: [Comment!]! }
type Comment { body: String!, createdAt: DateTime! }
"""

# Name, type and position. Linear does not list them in the order of their positions.
_STATES = (
    ("Released", "completed", 7),
    ("In Review", "started", 1002),
    ("Duplicate", "duplicate", 5),
    ("Canceled", "canceled", 4),
    ("Done", "completed", 3),
    ("In Progress", "started", 2),
    ("Todo", "unstarted", 1),
    ("Backlog", "backlog", 0),
)
_PAGE = 50


@dataclass
class LinearCard:
    key: str
    state: str
    comments: list[str] = field(default_factory=list)
    description: str | None = None


class LinearBoard:
    """With `ignores_updates`, a move answers success and changes nothing."""

    def __init__(self, effects: list[str]) -> None:
        self.effects = effects
        self.cards: dict[str, LinearCard] = {}
        self.ignores_updates = False
        self.api_key = "lin_api_sandbox"
        self._states = {
            name: {"id": _uuid(name), "name": name, "type": kind, "position": position}
            for name, kind, position in _STATES
        }

    def add_card(self, key: str, state: str = "In Progress") -> LinearCard:
        self.cards[key] = LinearCard(key, state)
        return self.cards[key]

    def answer(self, request: Request) -> Response:
        from graphql import graphql_sync

        if request.authorization == f"Bearer {self.api_key}":
            return _rejection(400, "INPUT_ERROR", "Remove the Bearer prefix from the Authorization header.")
        if request.authorization != self.api_key:
            return _rejection(401, "AUTHENTICATION_ERROR", "Authentication required, not authenticated")
        root = {"issue": self._issue, "issueUpdate": self._update, "commentCreate": self._comment}
        result = graphql_sync(_schema(), request.body["query"], root, variable_values=request.body.get("variables"))
        if result.errors and result.errors[0].path is None:
            return _rejection(400, "GRAPHQL_VALIDATION_FAILED", result.errors[0].message)
        return Response(200, result.formatted)

    def _card(self, key_or_uuid: str) -> LinearCard:
        for card in self.cards.values():
            if key_or_uuid.upper() == card.key or key_or_uuid == _uuid(card.key):
                return card
        raise _missing("Issue")

    def _issue(self, _info: object, id: str) -> dict[str, Any]:
        card = self._card(id)
        comments = [
            {"body": body, "createdAt": f"2026-01-01T00:{index // 60:02}:{index % 60:02}.000Z"}
            for index, body in enumerate(card.comments)
        ]
        return {
            "id": _uuid(card.key),
            "identifier": card.key,
            "title": card.key,
            "description": card.description,
            "url": f"https://linear.app/acme/issue/{card.key}",
            "state": self._states[card.state],
            "team": {"states": lambda _info, first=_PAGE: {"nodes": list(self._states.values())[:first]}},
            "comments": lambda _info, first=_PAGE: {"nodes": comments[::-1][:first]},
        }

    def _update(self, info: object, id: str, input: dict[str, str]) -> dict[str, Any]:
        card = self._card(id)
        state = next((name for name in self._states if _uuid(name) == input.get("stateId")), None)
        if state is None:
            raise _missing("WorkflowState")
        if not self.ignores_updates:
            card.state = state
            self.effects.append(f"move {card.key} to {state}")
        return {"success": True, "issue": self._issue(info, id)}

    def _comment(self, _info: object, input: dict[str, str]) -> dict[str, Any]:
        card = self._card(input.get("issueId", ""))
        card.comments.append(input.get("body", ""))
        self.effects.append(f"comment on {card.key}")
        return {"success": True}


@cache
def _schema() -> "GraphQLSchema":
    from graphql import build_schema

    return build_schema(_SCHEMA)


def _uuid(name: str) -> str:
    return str(uuid5(NAMESPACE_URL, name))


def _missing(entity: str) -> Exception:
    from graphql import GraphQLError

    details = {"type": "invalid input", "code": "INPUT_ERROR", "userError": True}
    details["userPresentableMessage"] = f"Could not find referenced {entity}."
    return GraphQLError(f"Entity not found: {entity}", extensions=details)


def _rejection(status: int, code: str, message: str) -> Response:
    return Response(status, {"errors": [{"message": message, "extensions": {"code": code, "userError": True}}]})
