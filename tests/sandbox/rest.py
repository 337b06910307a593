"""The table of REST routes, each with the permission that GitHub asks for. The handlers are in `routes/`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import unquote

from tests.sandbox.messages import Refusal, Request, Response
from tests.sandbox.repo import Repo, Token

T = TypeVar("T")


@dataclass
class Call:
    repo: Repo
    token: Token
    request: Request


Handler = Callable[..., Response]
ROUTES: list[tuple[str, str, str, Handler]] = []


def route(method: str, template: str, permission: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        ROUTES.append((method, template, permission, handler))
        return handler

    return register


def match(request: Request) -> tuple[str, str, Handler, dict[str, str]] | None:
    """The route's path as the OpenAPI description has it, its permission, its handler and its arguments."""
    for method, template, permission, handler in ROUTES:
        template = "/repos/{owner}/{repo}" + template
        pattern = re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", re.sub(r"{(path|ref)}$", r"(?P<\1>.+)", template))
        if method == request.method and (matched := re.fullmatch(pattern, request.path)):
            return template, permission, handler, {name: unquote(value) for name, value in matched.groupdict().items()}
    return None


def answer(call: Call) -> Response:
    _, permission, handler, arguments = found([match(call.request)])
    call.repo = found([call.repo.named(arguments.pop("owner"), arguments.pop("repo"))])
    require(call, permission)
    return handler(call, **arguments)


def require(call: Call, permission: str) -> None:
    if permission == "actions=write" and call.token.login in call.repo.outsiders:
        raise Refusal(403, "Must have admin rights to Repository.")
    if not call.token.allows(permission):
        raise Refusal(403, "Resource not accessible by integration", x_accepted_github_permissions=permission)


def found(candidates: Iterable[T | None]) -> T:
    for candidate in candidates:
        if candidate is not None:
            return candidate
    raise Refusal(404, "Not Found")


def paged(call: Call, items: list[Any], key: str = "") -> Response:
    size, page = min(int(call.request.query.get("per_page", 30)), 100), int(call.request.query.get("page", 1))
    shown = items[(page - 1) * size : page * size]
    link = {"link": f'<{call.request.path}?page={page + 1}>; rel="next"'} if page * size < len(items) else {}
    return Response(200, {"total_count": len(items), key: shown} if key else shown, link)
