"""Runs a GraphQL request against the sandbox."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from graphql import DocumentNode, GraphQLError, GraphQLSchema, build_schema, execute_sync, parse, validate

from tests.sandbox.graphql import mutations
from tests.sandbox.graphql.nodes import Nodes
from tests.sandbox.messages import Response
from tests.sandbox.quota import points
from tests.sandbox.repo import Repo, Token


@cache
def schema(without: tuple[str, ...] = ()) -> GraphQLSchema:
    text = "\n".join(path.read_text(encoding="utf-8") for path in sorted(Path(__file__).with_name("schema").iterdir()))
    return build_schema("\n".join(line for line in text.split("\n") if line.strip().partition(":")[0] not in without))


@lru_cache(maxsize=256)
def _parsed(query: str) -> DocumentNode:
    return parse(query)


@lru_cache(maxsize=256)
def _problems(query: str, served: GraphQLSchema) -> list[GraphQLError]:
    return validate(served, _parsed(query))


def cost(request: dict[str, Any]) -> int:
    switches = tuple((name, v) for name, v in (request.get("variables") or {}).items() if isinstance(v, int))
    return _points(request["query"], switches)


@lru_cache(maxsize=256)
def _points(query: str, variables: tuple[tuple[str, int], ...]) -> int:
    return points(_parsed(query), dict(variables))


def answer(repo: Repo, token: Token, request: dict[str, Any]) -> Response:
    served = schema(repo.quirks.unknown_fields)
    document = _parsed(request["query"])
    if problems := _problems(request["query"], served):
        return Response(200, {"errors": [{"message": problem.message} for problem in problems]})
    nodes = Nodes(repo, token)
    root = nodes.root() | mutations.root(repo, token)
    result = execute_sync(served, document, root, variable_values=request.get("variables"))
    if repo.quirks.heaviest_query is not None and nodes.pulls_served > repo.quirks.heaviest_query:
        return _too_heavy(result.data, repo.quirks.when_too_heavy)
    errors = [_error(error) for error in result.errors or ()]
    return Response(200, {"data": result.data} | ({"errors": errors} if errors else {}))


def _too_heavy(data: Any, way: str) -> Response:
    """GitHub times out, or answers 200 with every pull request null, with an error or without."""
    if way == "timeout":
        return Response(504, {"message": "We couldn't respond to your request in time."})
    for name, found in data["repository"].items():
        if isinstance(found, dict) and "nodes" in found:
            found["nodes"] = [None] * len(found["nodes"])
        elif isinstance(found, dict) and "headRefOid" in found:
            data["repository"][name] = None
    error = {"type": "RESOURCE_LIMITS_EXCEEDED", "message": "Resource limits for this query exceeded."}
    return Response(200, {"data": data} | ({"errors": [error]} if way == "error" else {}))


def _error(error: GraphQLError) -> dict[str, Any]:
    if error.original_error and not isinstance(error.original_error, GraphQLError):
        raise error.original_error
    return {"message": error.message, "path": error.path} | (error.extensions or {})
