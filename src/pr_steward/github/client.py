"""The HTTP client for GitHub. Reads are retried. Writes are paced, sent once, and refused in a dry run.

A URL without a host, such as `/pulls/7`, is a path below the repository's own.
"""

import logging
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pr_steward import __version__
from pr_steward.domain.errors import NoAnswer, RateLimited, RunStopped
from pr_steward.domain.pulls import Repository
from pr_steward.github.errors import (
    NOT_MODIFIED,
    READ_PERMISSIONS,
    GitHubResponse,
    Json,
    decoded,
    mutation_failure,
    raise_for_status,
)

if TYPE_CHECKING:
    from github.Requester import Requester

log = logging.getLogger(__name__)

API_VERSION = "2022-11-28"
SECONDS_BETWEEN_WRITES = 1.0
READ_PAUSES = (1.0, 3.0)
MAX_PAGES = 50
RESERVE = 0.1


@dataclass(frozen=True)
class Hosts:
    rest: str
    graphql: str
    web: str


@dataclass(frozen=True)
class Timer:
    """Sleeps and measures pauses. The time of day comes from GitHub's `Date` header instead."""

    sleep: Callable[[float], None] = time.sleep
    elapsed: Callable[[], float] = time.monotonic


class Client:
    def __init__(self, hosts: Hosts, token: str, repository: Repository, timer: Timer, *, read_only: bool) -> None:
        self.hosts = hosts
        self.repository = repository
        self.timer = timer
        self.read_only = read_only
        self.now = datetime.now(UTC).replace(microsecond=0)
        self.requests = 0
        self.writes = 0
        self.secrets = [token]
        self.token = token
        self._requesters: dict[str, Requester] = {}
        self._next_write = timer.elapsed()
        self._polled: dict[str, tuple[str, Json]] = {}
        self._low_until: dict[bool, datetime | None] = {}

    def for_repository(self, repository: Repository) -> "Client":
        """Return a read-only client for another repository, with the same token."""
        return Client(self.hosts, self.token, repository, self.timer, read_only=True)

    @property
    def web_url(self) -> str:
        return f"{self.hosts.web}/{self.repository}"

    def url(self, path: str, repository: str = "") -> str:
        return f"{self.hosts.rest}/repos/{repository or self.repository}{path}"

    def get(self, url: str, purpose: str, permission: str, **parameters: Any) -> GitHubResponse:
        def send() -> GitHubResponse:
            reply = self._send("GET", url, purpose, permission, parameters=parameters)
            if reply.status == 200 and reply.body is None:
                raise _cut_short(purpose)
            return reply

        return self._with_retries(send)

    def get_once(self, url: str, purpose: str, permission: str) -> GitHubResponse:
        return self._send("GET", url, purpose, permission)

    def poll(self, url: str, purpose: str, permission: str) -> Json:
        """Return the body with a conditional request, which uses no quota while nothing has changed."""
        etag, body = self._polled.get(url, ("", None))
        reply = self._send("GET", url, purpose, permission, headers={"If-None-Match": etag} if etag else None)
        if reply.status != NOT_MODIFIED:
            body = reply.body
            self._polled[url] = (reply.headers.get("etag", ""), body)
        return body

    def pages(self, url: str, purpose: str, permission: str, per_page: int = 100, **parameters: Any) -> Iterator[Json]:
        for page in range(1, MAX_PAGES + 1):
            reply = self.get(url, purpose, permission, per_page=per_page, page=page, **parameters)
            yield reply.body
            if 'rel="next"' not in reply.headers.get("link", ""):
                return

    def query(self, text: str, variables: dict[str, Any], purpose: str, *, retry: bool = True) -> GitHubResponse:
        """Send a GraphQL query. The response may hold errors beside its data."""

        def send() -> GitHubResponse:
            body = {"query": text, "variables": variables}
            return self._send("POST", self.hosts.graphql, purpose, READ_PERMISSIONS, body=body)

        return self._with_retries(send) if retry else send()

    def write(self, method: str, url: str, purpose: str, permission: str, body: Json = None) -> Json:
        return self.write_for_reply(method, url, purpose, permission, body).body

    def create(self, url: str, purpose: str, permission: str, body: Json) -> dict[str, Json]:
        """POST a new thing, and return it as GitHub shows it."""
        created = self.write("POST", url, purpose, permission, body)
        if not isinstance(created, dict):
            raise _cut_short(purpose)
        return created

    def write_for_reply(
        self, method: str, url: str, purpose: str, permission: str, body: Json = None
    ) -> GitHubResponse:
        if self.read_only:
            raise RunStopped(f"Refused to {purpose} in a run that must not write. Please report this as a bug.")
        self.wait_for_turn()
        self.writes += 1
        try:
            return self._send(method, url, purpose, permission, body=body)
        finally:
            self._next_write = self.timer.elapsed() + SECONDS_BETWEEN_WRITES

    def mutate(self, text: str, variables: dict[str, Any], purpose: str, permission: str) -> Json:
        """Send a GraphQL mutation, and return its data."""
        body = self.write("POST", self.hosts.graphql, purpose, permission, {"query": text, "variables": variables})
        reply = GitHubResponse(200, {}, body)
        if reply.errors or not isinstance(body, dict) or not body.get("data"):
            raise mutation_failure(next(iter(reply.errors), {}), purpose, permission)
        return body["data"]

    def require_reserve(self) -> None:
        """Raise `RateLimited` if little quota is left.

        All of a repository's workflows share it, so optional work stops.
        """
        if (until := max(filter(None, self._low_until.values()), default=self.now)) > self.now:
            raise RateLimited(until, "The last tenth of GitHub's rate limit is left to the repository's other work.")

    def wait_for_turn(self) -> None:
        """Sleep until a second has passed since the last write, as GitHub asks."""
        if (pause := self._next_write - self.timer.elapsed()) > 0:
            self.timer.sleep(pause)

    def take_turn(self) -> None:
        """Pace a write to another service like one to GitHub."""
        self.wait_for_turn()
        self._next_write = self.timer.elapsed() + SECONDS_BETWEEN_WRITES

    def _with_retries(self, read: Callable[[], GitHubResponse]) -> GitHubResponse:
        for pause in READ_PAUSES:
            try:
                return read()
            except NoAnswer:
                self.timer.sleep(pause)
        return read()

    def _send(
        self,
        method: str,
        url: str,
        purpose: str,
        permission: str,
        *,
        parameters: Json = None,
        body: Json = None,
        headers: Json = None,
    ) -> GitHubResponse:
        url = url if urlsplit(url).netloc else self.url(url)
        self.requests += 1
        try:
            status, headers, text = self._requester(url).requestJson(method, url, parameters, headers, input=body)
            # After a rename or a transfer GitHub redirects a write with 307, which PyGithub does not follow.
            if status == 307 and (moved := headers.get("location", "")).startswith(f"{self.hosts.rest}/"):
                self.requests += 1
                status, headers, text = self._requester(moved).requestJson(method, moved, input=body)
        except (OSError, RuntimeError) as error:
            # The errors of `requests` are OSErrors; PyGithub raises RuntimeError for a redirect to another host.
            host = urlsplit(url).netloc
            raise NoAnswer(f"Could not {purpose}: no answer from {host} ({type(error).__name__}).") from error
        log.debug("%s %s: %d", method, url, status)
        self._set_clock(headers.get("date", ""))
        reply = GitHubResponse(status, headers, decoded(text, self.secrets), text)
        self._low_until[url == self.hosts.graphql] = reply.quota_below(RESERVE)
        raise_for_status(reply, self.now, purpose, permission)
        return reply

    def _set_clock(self, header: str) -> None:
        try:
            self.now = parsedate_to_datetime(header).astimezone(UTC)
        except ValueError:
            self.now = datetime.now(UTC).replace(microsecond=0)

    def _requester(self, url: str) -> "Requester":
        origin = "{0.scheme}://{0.netloc}".format(urlsplit(url))
        if origin not in self._requesters:
            from github import Auth, Github  # most of the start-up time, so not paid for --help or a bad flag

            # PyGithub's own retry resends POSTs, and its throttle counts every GraphQL read as a write.
            self._requesters[origin] = Github(
                auth=Auth.Token(self.token),
                base_url=origin,
                user_agent=f"pr-steward/{__version__}",
                api_version=API_VERSION,
                retry=None,
                seconds_between_requests=None,
                seconds_between_writes=None,
            ).requester
        return self._requesters[origin]


def _cut_short(purpose: str) -> NoAnswer:
    return NoAnswer(f"Could not {purpose}: GitHub's reply was cut short.")
