"""Holds REST traffic against GitHub's OpenAPI description."""

import json
from functools import cache

from openapi_schema_validator import OAS30Validator

from tests.sandbox import rest
from tests.support.tools import TOOLS

DESCRIPTION = TOOLS / "specs" / "openapi" / "generated" / "api.github.com.json"

_seen = set()


@cache
def _description():
    return json.loads(DESCRIPTION.read_bytes())


def _resolved(item):
    while "$ref" in item:
        _, section, kind, name = item["$ref"].split("/")
        item = _description()[section][kind][name]
    return item


def _validate(value, described):
    schema = _resolved(described)["content"]["application/json"]["schema"]
    errors = OAS30Validator(schema | {"components": _description()["components"]}).iter_errors(value)
    # The description marks enums as nullable without listing null among their values.
    errors = (error for error in errors if not (error.instance is None and error.schema.get("nullable")))
    problems = [f"{error.json_path}: {error.message}" for error in errors]
    assert not problems, problems


def check(request, response):
    """Refusals are held only to their request, since the description lists few of them."""
    template, _, _, _ = rest.match(request)
    operation = _description()["paths"][template][request.method.lower()]
    parameters = {p["name"] for p in map(_resolved, operation["parameters"]) if p["in"] == "query"}
    assert set(request.query) <= parameters, f"{request} has an undocumented parameter"
    if request.body is not None:
        _validate(request.body, operation["requestBody"])
    else:
        assert not operation.get("requestBody", {}).get("required"), f"{request} needs a body"
    if response.status < 400 and response.status != 304:  # any read may be conditional
        assert str(response.status) in operation["responses"], f"{request} cannot answer {response.status}"
        if response.body is not None:
            _validate(response.body, operation["responses"][str(response.status)])


def check_traffic(served):
    """Checks each new kind of exchange once."""
    for request, response in served:
        route = None if request.path == "/graphql" or "/repos/" not in request.path else rest.match(request) or ()
        assert route != (), f"the sandbox has no route for {request}"
        if route and DESCRIPTION.exists():
            kind = (request.method, route[0], tuple(request.query), response.status, len(response.content) // 200)
            if kind not in _seen:
                check(request, response)
                _seen.add(kind)
