"""Keeps the sandbox, and every query that we send, true to GitHub's published specs."""

import json
from functools import cache

import pytest
from graphql import build_client_schema, parse, validate

from pr_steward.github.graphql import FOLDER, document, for_each
from tests.sandbox.graphql import server
from tests.sandbox.messages import Request, Response
from tests.support import openapi
from tests.support.tools import installed

OPERATIONS = [path.stem for path in sorted(FOLDER.glob("*.graphql")) if f" {path.stem}($" in path.read_text()]


@cache
def published():
    introspection = json.loads(installed("specs/graphql-schema/schema.json").read_bytes())
    return build_client_schema(introspection.get("data", introspection), assume_valid=True)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_every_query_is_valid_on_github(operation):
    assert validate(published(), parse(for_each(document(operation), [7, 10]))) == []


def test_an_invented_field_would_be_caught():
    assert validate(published(), parse(document("Heads").replace("headRefOid", "headSha")))


def test_the_sandboxs_schema_is_part_of_githubs():
    for name, ours in server.schema().type_map.items():
        if name.startswith("__"):
            continue
        theirs = published().type_map[name]
        assert type(ours) is type(theirs), name
        assert set(getattr(ours, "values", ())) <= set(getattr(theirs, "values", ())), name
        for field_name, field in getattr(ours, "fields", {}).items():
            original = theirs.fields[field_name]
            assert (str(field.type), original.deprecation_reason) == (str(original.type), None), (name, field_name)
            for argument, declared in getattr(field, "args", {}).items():
                assert str(declared.type) == str(original.args[argument].type), (name, field_name, argument)


@pytest.mark.parametrize(
    ("paging", "kind"), [("", "MISSING_PAGINATION_BOUNDARIES"), ("(first: 500)", "EXCESSIVE_PAGINATION")]
)
def test_the_sandbox_enforces_the_page_limits_that_validation_misses(stage, paging, kind):
    stage.open_pull()
    query = '{repository(owner: "octo-org", name: "widgets") {pullRequest(number: 1) {labels? {nodes {name}}}}}'
    query = query.replace("?", paging)
    reply = stage.gateway.handle(
        Request("POST", "/graphql", stage.environ["GITHUB_TOKEN"], json.dumps({"query": query}))
    )
    assert reply.body["errors"][0]["type"] == kind


def test_rest_traffic_that_strays_from_the_description_is_caught():
    """Every test's REST traffic passes this check when its stage is torn down."""
    installed("specs/openapi/generated/api.github.com.json")
    url = "/repos/o/r/issues/1/comments"
    with pytest.raises(AssertionError, match="'body' is a required property"):
        openapi.check(Request("POST", url, content='{"text": "x"}'), Response(403))
    with pytest.raises(AssertionError, match="is a required property"):
        openapi.check(Request("POST", url, content='{"body": "x"}'), Response(201, {"id": 1}))
    with pytest.raises(AssertionError, match="undocumented parameter"):
        openapi.check(Request("GET", "/repos/o/r/actions/runs?sha=1"), Response(403))
