"""GraphQL queries: paging, partial data, and servers or tokens that lack a field.

Each file in `queries/` holds one operation or fragment.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from pr_steward.domain.errors import NoAnswer
from pr_steward.github.client import MAX_PAGES, Client
from pr_steward.github.errors import Json, graphql_failure

_DISPENSABLE = ("app", "branch", "file", "headRepository", "requestedReviewer")
# An older server lacks the first two, and the third needs a scope for teams. Each stands on a line of its own.
_OPTIONAL_FIELDS = ("runAttempt", "stack", "combinedSlug")
FOLDER = Path(__file__).with_name("queries")

_SPREAD = re.compile(r"\.\.\.(\w+)")
_EACH = re.compile(r"^.*# each$", re.MULTILINE)
_ZERO = re.compile(r"(?<!\d)0(?!\d)")


class QueryResult(Struct, frozen=True):
    data: Json
    errors: list[Json]

    def was_too_heavy(self, nodes: Sequence[Json]) -> bool:
        """Whether GitHub gave up on the query. It then says so, or just leaves most of the nodes null."""
        kinds = {error.get("type") for error in self.errors}
        are_hidden = bool(kinds & {"FORBIDDEN", "NOT_FOUND"})
        are_lost = sum(node is None for node in nodes) > max(len(nodes) / 2, 1) and not are_hidden
        return are_lost or "RESOURCE_LIMITS_EXCEEDED" in kinds


class GraphQL:
    def __init__(self, client: Client, own_workflow: str = "") -> None:
        self.client = client
        self._own_workflow = own_workflow
        self.viewer = ""
        self.refused_fields: set[str] = set() if own_workflow else {"ownWorkflow"}
        self._ask_for_viewer = True

    def ask(
        self, operation: str, purpose: str, each: Iterable[int] = (), *, retry: bool = True, **given: Any
    ) -> QueryResult:
        """Run a query and return its data with its errors. Raise only if there is no data at all."""
        each = list(each)
        while True:
            text = for_each(document(operation), each)
            text = text.replace('"HEAD:OWN_WORKFLOW"', json.dumps(f"HEAD:{self._own_workflow}"))
            for name in self.refused_fields:
                text = re.sub(rf".*\b{name}\b.*", "", text)
            reply = self.client.query(text, self._variables(text, given), purpose, retry=retry)
            if not self._learn_from(reply.errors):
                break
        data = reply.body.get("data") if isinstance(reply.body, dict) else None
        if not data or not any(value for name, value in data.items() if name != "viewer"):
            if reply.errors:
                raise graphql_failure(reply.errors[0], purpose)
            raise NoAnswer(f"Could not {purpose}: {self.client.hosts.graphql} sent no GraphQL data. Check that URL.")
        self.viewer = dig(data, "viewer", "login") or self.viewer
        return QueryResult(data, [error for error in reply.errors if not _dispensable(error)])

    def query_strict(self, operation: str, purpose: str, **variables: Any) -> Json:
        """Run a query and return its data. Raise on any error."""
        answer = self.ask(operation, purpose, **variables)
        if answer.errors:
            raise graphql_failure(answer.errors[0], purpose)
        return answer.data

    def query_each(self, operation: str, purpose: str, name: str, values: Sequence[str]) -> list[Json]:
        """Ask for several things of the repository at once. `name` and a number give each its variable and alias."""
        given: Json = {f"{name}{number}": value for number, value in enumerate(values, 1)}
        data = self.query_strict(operation, purpose, each=range(1, len(given) + 1), **given) if given else None
        return [dig(data, "repository", alias) for alias in given]

    def nodes(self, first: Json, operation: str, path: tuple[str, ...], purpose: str, **given: Any) -> Iterator[Json]:
        """Yield every node of a connection. `first` is its first page, or None if that has yet to be read."""
        page = first or dig(self.query_strict(operation, purpose, **given), *path)
        for _ in range(MAX_PAGES):
            yield from nodes_of(page)
            if not dig(page, "pageInfo", "hasNextPage"):
                return
            page = dig(self.query_strict(operation, purpose, after=page["pageInfo"]["endCursor"], **given), *path)
        raise NoAnswer(f"Could not {purpose}: there are more than {MAX_PAGES * 100}.")

    def _variables(self, text: str, given: dict[str, Any]) -> dict[str, Any]:
        repository = self.client.repository
        common = {"owner": repository.owner, "name": repository.name, "withViewer": self._ask_for_viewer}
        return {name: value for name, value in common.items() if f"${name}:" in text} | given

    def _learn_from(self, errors: list[Json]) -> bool:
        """Note a field that the server lacks or forbids, which fails the whole query.

        Return whether to retry without it.
        """
        words = {word for error in errors for word in re.findall(r"\w+", str(error.get("message")))}
        if named := words.intersection(_OPTIONAL_FIELDS) - self.refused_fields:
            self.refused_fields |= named
            return True
        # Only an App's token can be refused `viewer`; a person's always has one.
        refused = (error for error in errors if error.get("type") == "FORBIDDEN")
        if self._ask_for_viewer and any(error.get("path") == ["viewer"] for error in refused):
            self._ask_for_viewer = False
            return True
        return False


def _dispensable(error: Json) -> bool:
    """Whether the error only hides something optional: a private app, fork or team, or a workflow's file."""
    return error.get("type") == "FORBIDDEN" and (error.get("path") or [""])[-1] in _DISPENSABLE


def dig(data: Json, *path: str) -> Json:
    """The value at the path, or None if GitHub left null on the way."""
    for name in path:
        data = data.get(name) if data else None
    return data


def nodes_of(connection: Json) -> list[Json]:
    return [node for node in dig(connection, "nodes") or () if node]


@cache
def document(operation: str) -> str:
    """Return the text of an operation, with all the fragments that it uses."""
    texts: dict[str, str] = {}
    wanted = [operation]
    while wanted:
        name = wanted.pop()
        if name not in texts:
            texts[name] = (FOLDER / f"{name}.graphql").read_text(encoding="utf-8")
            wanted += _SPREAD.findall(texts[name])
    return "\n".join(texts.values())


def for_each(text: str, numbers: Iterable[int]) -> str:
    """Repeat each line that ends in `# each` once per number, with the number in place of a lone `0`."""
    return _EACH.sub(lambda line: "\n".join(_ZERO.sub(str(number), line[0]) for number in numbers), text)
