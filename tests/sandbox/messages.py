"""HTTP requests and responses."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    url: str
    authorization: str = ""
    content: str | bytes | None = None
    if_none_match: str = ""

    @property
    def path(self) -> str:
        """The URL's path, without the prefix of GitHub Enterprise Server."""
        return urlsplit(self.url).path.removeprefix("/api/v3").replace("/api/graphql", "/graphql")

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.url).query))

    @cached_property
    def body(self) -> Any:
        return json.loads(self.content) if self.content else None

    @property
    def is_write(self) -> bool:
        return self.method != "GET" and (self.path != "/graphql" or str(self).startswith("mutation"))

    def __str__(self) -> str:
        if self.path == "/graphql":
            named = re.search(r"^(query|mutation) ?\w*", self.body["query"], re.MULTILINE)
            return named[0] if named else "query"
        return f"{self.method} {self.path}"


@dataclass
class Response:
    status: int
    body: Any = None
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def content(self) -> bytes:
        if isinstance(self.body, bytes):
            return self.body
        return b"" if self.body is None else json.dumps(self.body).encode()


class Refusal(Exception):
    def __init__(self, status: int, message: str, **headers: str) -> None:
        body = {"message": message, "documentation_url": "https://docs.github.com/rest"}
        self.response = Response(status, body, {name.replace("_", "-"): value for name, value in headers.items()})
