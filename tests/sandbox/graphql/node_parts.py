"""What all GraphQL nodes are made of."""

from collections.abc import Callable, Sequence
from typing import Any

from graphql import GraphQLError

GraphNode = dict[str, Any]
MAX_PAGE = 100


def error(kind: str, message: str) -> GraphQLError:
    return GraphQLError(message, extensions={"type": kind})


def unavailable(_: Any) -> None:
    raise error("SERVICE_UNAVAILABLE", "Something went wrong while executing your query.")


def page(items: Sequence[Any], node: Callable[[Any], GraphNode], paging: dict[str, Any]) -> GraphNode:
    """Return one page of a connection, enforcing the limits on page size that schema validation misses."""
    size = paging.get("first") or paging.get("last")
    if size is None:
        raise error("MISSING_PAGINATION_BOUNDARIES", "You must provide a `first` or `last` value.")
    if size > MAX_PAGE:
        raise error("EXCESSIVE_PAGINATION", f"Requesting {size} records exceeds the limit of {MAX_PAGE}.")
    start = int(paging.get("after") or 0) if "first" in paging else max(len(items) - size, 0)
    return {
        "nodes": lambda _: [node(item) for item in items[start : start + size]],
        "totalCount": len(items),
        "pageInfo": {"hasNextPage": start + size < len(items), "endCursor": str(start + size)},
    }


def connection(items: Sequence[Any], node: Callable[[Any], GraphNode]) -> Callable[..., GraphNode]:
    return lambda _, **paging: page(items, node, paging)


def actor(login: str) -> GraphNode | None:
    if login == "ghost":
        return None
    return {"__typename": "Bot" if login.endswith("[bot]") else "User", "login": login.removesuffix("[bot]")}
