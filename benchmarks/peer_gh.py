"""GitHub's own CLI on the same sandbox. It asks for fields that the sandbox lacks, so those are answered as empty."""

import json
import shutil
from functools import cache
from typing import Any

import graphql
from rig import ROOT, Cost, Rig

from tests.sandbox.graphql.nodes import Nodes
from tests.sandbox.messages import Request, Response
from tests.sandbox.quota import points
from tests.sandbox.repo import Token

SCHEMA = ROOT / ".tools/specs/graphql-schema/schema.json"
_EMPTY = {"Int": 0, "Boolean": False, "DateTime": "2026-01-01T00:00:00Z"}


def is_at_hand() -> bool:
    return bool(shutil.which("gh")) and SCHEMA.exists()


def look_at(rig: Rig, number: int) -> Cost:
    """What a person, or a script, asks of gh to learn how one pull request stands."""
    repo = rig.gateway.repo
    environ = rig.environ() | {"GH_HOST": "github.localhost", "GH_REPO": repo.full_name, "http_proxy": rig.url}
    environ |= {"GH_TELEMETRY": "false", "GH_NO_UPDATE_NOTIFIER": "1", "GH_TOKEN": environ["GITHUB_TOKEN"]}
    environ |= {"HOME": str(rig.folder), "XDG_CACHE_HOME": str(rig.folder), "GITHUB_ACTIONS": ""}
    script = f"gh pr view {number} && gh pr checks {number} && gh api repos/{repo.full_name}/issues/{number}/comments"
    rig.gateway.intercept = lambda request: _answer(rig, request, number) if request.path == "/graphql" else None
    try:
        return rig.measure(["sh", "-c", script], environ)
    finally:
        rig.gateway.intercept = lambda request: None


@cache
def _published() -> graphql.GraphQLSchema:
    introspection = json.loads(SCHEMA.read_bytes())
    return graphql.build_client_schema(introspection.get("data", introspection), assume_valid=True)


def _answer(rig: Rig, request: Request, number: int) -> Response:
    nodes, variables = Nodes(rig.gateway.repo, Token("octocat")), request.body.get("variables") or {}
    pull = {"__typename": "PullRequest"} | nodes.pull(rig.gateway.repo.pulls[number])
    root = {"repository": nodes.repository(), "node": pull}
    document = graphql.parse(request.body["query"])
    rig.gateway.quota.charge("graphql", points(document, variables))
    result = graphql.execute_sync(_published(), document, root, variable_values=variables, field_resolver=_leniently)
    return Response(200, result.formatted)


def _leniently(source: Any, info: Any, **arguments: Any) -> Any:
    unbounded = "first" in info.parent_type.fields[info.field_name].args and not {"first", "last"} & set(arguments)
    value = graphql.default_field_resolver(source, info, **arguments, **({"first": 100} if unbounded else {}))
    if value is not None or not graphql.is_non_null_type(info.return_type):
        return value
    kind = info.return_type.of_type
    if graphql.is_list_type(kind):
        return []
    if graphql.is_enum_type(kind):
        return next(iter(kind.values))
    return _EMPTY.get(kind.name, "x") if graphql.is_scalar_type(kind) else {}
