"""Who may do what in the repository."""

from urllib.parse import quote

from pr_steward.domain.errors import Forbidden, NotFound
from pr_steward.github.client import Client
from pr_steward.github.graphql import dig
from pr_steward.pulls.needs import CanPush, CanWrite, Writers


def can_write(client: Client, need: CanWrite) -> bool | None:
    """Ask for the person's permission. An author association is not enough: any organisation member is a MEMBER."""
    url = f"/collaborators/{quote(need.login, safe='')}/permission"
    try:
        reply = client.get(url, f"read the permission of {need.login}", "metadata: read")
    except NotFound:
        return False
    except Forbidden as refusal:
        if "push access" in refusal.reason.casefold():
            return None
        raise
    return reply.body["permission"] in ("admin", "maintain", "write")


def writers(client: Client, need: Writers) -> frozenset[str]:
    pages = client.pages("/collaborators?permission=push", "list who can write", "metadata: read")
    return frozenset(person["login"] for page in pages for person in page if dig(person, "permissions", "push"))


def can_push(client: Client, need: CanPush) -> bool:
    repository = client.get(client.url("", need.repository), f"read {need.repository}", "metadata: read").body
    return bool((repository.get("permissions") or {}).get("push"))
