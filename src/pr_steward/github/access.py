"""What kind of repository this is, and what the token may do in it."""

from msgspec import Struct

from pr_steward.github.client import Client
from pr_steward.github.graph import dig


class Access(Struct, frozen=True):
    """None is what GitHub did not say. Only a classic token has `scopes`."""

    private: bool | None = None
    may_push: bool | None = None
    scopes: frozenset[str] | None = None


def read_access(client: Client) -> Access:
    """Asked once, since whoever is offline should not wait."""
    reply = client.get_once(client.url(""), f"read {client.repository}", "metadata: read")
    listed = reply.headers.get("x-oauth-scopes")
    scopes = None if listed is None else frozenset(listed.replace(",", " ").split())
    body = reply.body if isinstance(reply.body, dict) else None
    return Access(dig(body, "private"), dig(body, "permissions", "push"), scopes)
