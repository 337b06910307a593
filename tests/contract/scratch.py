"""A scratch repository over plain HTTP. Nothing of the product stands between a test and the server."""

from collections.abc import Callable
from dataclasses import dataclass, field

import requests

POLLS = 120


@dataclass
class Scratch:
    """`pause` lets CI get on for a moment."""

    api: str
    graphql: str
    repository: str
    number: int
    token: str = field(repr=False)
    pause: Callable[[], None]
    posted: list[int] = field(default_factory=list)

    def send(self, method, path, body=None):
        return self._request(method, f"{self.api}/repos/{self.repository}{path}", body)

    def rest(self, method, path, body=None):
        reply = self.send(method, path, body)
        assert reply.ok, f"{method} {path}: {reply.status_code} {reply.text}"
        return reply.json() if reply.content else None

    def ask(self, query, **variables):
        return self._request("POST", self.graphql, {"query": query, "variables": variables}).json()

    def data(self, query, **variables):
        answer = self.ask(query, **variables)
        assert "errors" not in answer, answer["errors"]
        return answer["data"]

    def pull(self, fields):
        owner, name = self.repository.split("/")
        place = f'repository(owner: "{owner}", name: "{name}")', f"pullRequest(number: {self.number})"
        return self.data(f"query {{ {place[0]} {{ {place[1]} {{ {fields} }} }} }}")["repository"]["pullRequest"]

    def comment(self, node_id, fields):
        query = f"query ($id: ID!) {{ node(id: $id) {{ ... on IssueComment {{ {fields} }} }} }}"
        return self.data(query, id=node_id)["node"]

    def post(self, body):
        made = self.rest("POST", f"/issues/{self.number}/comments", {"body": body})
        self.posted.append(made["id"])
        return made

    def edit(self, comment, body):
        self.rest("PATCH", f"/issues/comments/{comment['id']}", {"body": body})

    def until(self, read, what):
        for _ in range(POLLS):
            if found := read():
                return found
            self.pause()
        raise AssertionError(f"Waited in vain for {what}. docs/development.md says what the scratch repository needs.")

    def tidy(self):
        while self.posted:
            self.send("DELETE", f"/issues/comments/{self.posted.pop()}")

    def _request(self, method, url, body):
        return requests.request(method, url, json=body, headers={"Authorization": f"Bearer {self.token}"}, timeout=30)
