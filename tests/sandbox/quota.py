"""What requests cost, by GitHub's published formula, and the hourly limits."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any

from graphql import DocumentNode, FieldNode, FragmentDefinitionNode, FragmentSpreadNode, OperationDefinitionNode
from graphql.utilities import value_from_ast_untyped

from tests.sandbox.clock import Clock


class Quota:
    """The hourly limit, which applies separately to REST requests (`core`) and GraphQL points. None is no limit."""

    def __init__(self, clock: Clock) -> None:
        self.limit: int | None = None
        self.used: Counter[str] = Counter()
        self._clock = clock
        self.resets_at = clock.now

    def charge(self, resource: str, cost: int) -> bool:
        """Use up quota. Return false if none was left."""
        if self.limit is not None and self._clock.now >= self.resets_at:
            self.used, self.resets_at = Counter(), self._clock.now + timedelta(hours=1)
        if self.limit is not None and self.used[resource] >= self.limit:
            return False
        self.used[resource] += cost
        return True

    def overview(self) -> dict[str, Any]:
        """Return the body of `/rate_limit`."""
        self.charge("core", 0)
        limit, reset = self.limit or 1000, int(self.resets_at.timestamp())
        used = {name: min(self.used[name], limit) if self.limit else 0 for name in ("core", "graphql", "search")}
        told = {name: {"limit": limit, "used": n, "remaining": limit - n, "reset": reset} for name, n in used.items()}
        return {"resources": told, "rate": told["core"]}

    def headers(self, resource: str) -> dict[str, str]:
        if self.limit is None:
            return {}
        left, reset = max(self.limit - self.used[resource], 0), int(self.resets_at.timestamp())
        told = {"resource": resource, "limit": self.limit, "remaining": left, "reset": reset}
        return {f"x-ratelimit-{name}": str(value) for name, value in told.items()}


def points(document: DocumentNode, variables: Mapping[str, Any]) -> int:
    """Return a query's cost: one point per hundred connection fetches, with every parent page assumed full."""
    fragments = {each.name.value: each for each in document.definitions if isinstance(each, FragmentDefinitionNode)}

    def values(node: Any) -> dict[str, Any]:
        return {each.name.value: value_from_ast_untyped(each.value, dict(variables)) for each in node.arguments or ()}

    def fetches(node: Any, times: int) -> Iterator[int]:
        for child in node.selection_set.selections if node.selection_set else ():
            if all(bool(values(each)["if"]) == (each.name.value == "include") for each in child.directives or ()):
                given = values(child) if isinstance(child, FieldNode) else {}
                size = given.get("first") or given.get("last")
                yield times if size else 0
                inner = fragments[child.name.value] if isinstance(child, FragmentSpreadNode) else child
                yield from fetches(inner, times * (size or 1))

    operations = (each for each in document.definitions if isinstance(each, OperationDefinitionNode))
    return max(1, (sum(sum(fetches(operation, 1)) for operation in operations) + 50) // 100)
