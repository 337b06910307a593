"""The sandbox's HTTP entry point: authentication, the Date header, a record of all traffic, and injected faults."""

import hashlib
import threading
from collections.abc import Callable
from datetime import datetime, timedelta
from email.utils import format_datetime
from enum import StrEnum

from tests.sandbox import rest
from tests.sandbox.graphql import server
from tests.sandbox.messages import Refusal, Request, Response
from tests.sandbox.quota import Quota
from tests.sandbox.repo import Repo
from tests.sandbox.routes import actions, artifacts

LANDS_AFTER = timedelta(seconds=90)


class Fault(StrEnum):
    REFUSED = "refused"
    RATE_LIMITED = "rate-limited"
    SECONDARY_LIMIT = "secondary-limit"
    ERROR_BEFORE = "5xx-before"
    ERROR_AFTER = "5xx-after"
    DROPPED_BEFORE = "dropped-before"
    DROPPED_AFTER = "dropped-after"
    KILLED_BEFORE = "killed-before"
    KILLED_AFTER = "killed-after"
    LANDS_LATE = "lands-late"


class Dropped(ConnectionError):
    """The client gets no reply."""


class Killed(BaseException):
    """Simulates the death of the client's process. The client's own handlers must not catch it."""


Interceptor = Callable[[Request], Fault | Response | None]


class Gateway:
    """Serves requests. `intercept` sees each one first, and may change the repository, answer it, or name a fault."""

    def __init__(self, repo: Repo) -> None:
        self.repo = repo
        self.intercept: Interceptor = lambda request: None
        self.quota = Quota(repo.clock)
        self.requests: list[Request] = []
        self.served: list[tuple[Request, Response]] = []
        self._in_transit: list[tuple[datetime, Request]] = []
        self._lock = threading.RLock()

    def handle(self, request: Request) -> Response:
        with self._lock:
            self.land_late_writes()
            self.requests.append(request)
            special = self.intercept(request)
            response = self._faulty(request, special) if isinstance(special, Fault) else special or self._serve(request)
            response.headers["date"] = format_datetime(self.repo.clock.now, usegmt=True)
            response.headers["content-type"] = "application/json; charset=utf-8"
            return response

    def land_late_writes(self) -> None:
        while self._in_transit and self._in_transit[0][0] <= self.repo.clock.now:
            self._serve(self._in_transit.pop(0)[1])
        for run in self.repo.runs():
            run.land_cancel()
        self.repo.clock.run_what_is_due()

    def _faulty(self, request: Request, fault: Fault) -> Response:
        if fault is Fault.REFUSED:
            return Refusal(403, "Resource not accessible by integration").response
        if fault is Fault.RATE_LIMITED:
            return _rate_limited(request, self.repo.clock.now + timedelta(minutes=20))
        if fault is Fault.SECONDARY_LIMIT:
            return Refusal(403, "You have exceeded a secondary rate limit.", retry_after="60").response
        if fault.endswith("after"):
            self._serve(request)
        if fault is Fault.LANDS_LATE:
            self._in_transit.append((self.repo.clock.now + LANDS_AFTER, request))
        if fault.startswith("5xx"):
            return Refusal(502, "Server Error").response
        raise Killed if fault.startswith("killed") else Dropped

    def _other_host(self, request: Request) -> Response | None:
        """Answer for blob storage, chat webhooks and Linear, which are told apart by their paths."""
        if request.path.startswith(actions.LOG_STORAGE):
            return actions.download_log(self.repo, request)
        if request.path.startswith(artifacts.STORAGE):
            return artifacts.serve_storage(self.repo, request)
        if request.path.startswith("/hooks/"):
            channel = request.path.split("/")[2]
            self.repo.chat.append((channel, request.body))
            self.repo.effects.append(f"notify {channel}")
            return Response(200, b"ok")
        return self.repo.linear.answer(request) if request.path.startswith("/linear/") else None

    def _unless_unchanged(self, request: Request, response: Response) -> Response:
        """Answer a conditional request with 304 if the body is the same. That uses no quota."""
        if request.method != "GET" or response.status != 200:
            return response
        response.headers["etag"] = etag = f'W/"{hashlib.sha256(response.content).hexdigest()}"'
        if request.if_none_match != etag:
            return response
        self.quota.used["core"] -= 1
        return Response(304, headers={"etag": etag})

    def _serve(self, request: Request) -> Response:
        token = self.repo.tokens.get(request.authorization.rpartition(" ")[2])
        resource = "graphql" if request.path == "/graphql" else "core"
        try:
            if elsewhere := self._other_host(request):
                return elsewhere
            if token is None:
                raise Refusal(401, "Bad credentials")
            if request.path == "/rate_limit":
                return Response(200, self.quota.overview())
            if not self.quota.charge(resource, server.cost(request.body) if resource == "graphql" else 1):
                return _rate_limited(request, self.quota.resets_at)
            if resource == "graphql":
                response = server.answer(self.repo, token, request.body)
            else:
                response = self._unless_unchanged(request, rest.answer(rest.Call(self.repo, token, request)))
        except Refusal as refusal:
            response = refusal.response
        response.headers |= self.quota.headers(resource)
        self.served.append((request, response))
        return response


def _rate_limited(request: Request, until: datetime) -> Response:
    headers = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(until.timestamp()))}
    if request.path == "/graphql":
        return Response(200, {"errors": [{"type": "RATE_LIMITED", "message": "API limit exceeded"}]}, headers)
    return Response(403, {"message": "API rate limit exceeded"}, headers)
