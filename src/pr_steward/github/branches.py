"""What a branch requires, and when it was pushed."""

from collections.abc import Iterator
from urllib.parse import quote

from pr_steward.domain.checks import Requirement
from pr_steward.domain.errors import Forbidden, NoAnswer, NotFound, Refused
from pr_steward.domain.evidence import Unavailable
from pr_steward.github import parse
from pr_steward.github.client import Client
from pr_steward.github.graphql import dig
from pr_steward.pulls.needs import HeadPush, Push, RequiredChecks, Requirements


def required_checks(client: Client, need: RequiredChecks) -> Requirements:
    """Return the checks that rulesets and classic protection require, and the error if either could not be read."""
    found: list[Requirement] = []
    unread = None
    for source in (_from_rulesets, _from_protection):
        try:
            found += source(client, quote(need.branch, safe=""))
        except (Refused, NoAnswer) as error:
            unread = Unavailable.of(error)
    return Requirements(tuple(dict.fromkeys(found)), unread)


def _from_rulesets(client: Client, branch: str) -> Iterator[Requirement]:
    try:
        pages = list(client.pages(f"/rules/branches/{branch}", "read the rulesets", "metadata: read"))
    except Forbidden as refusal:
        if "upgrade" in refusal.reason.casefold():
            return  # private repositories on the free plan have no rulesets
        raise
    for rule in (rule for page in pages for rule in page):
        for check in dig(rule, "parameters", "required_status_checks") or ():
            yield _requirement(check["context"], check.get("integration_id"))


def _from_protection(client: Client, branch: str) -> Iterator[Requirement]:
    """Read classic protection from the branch itself. Its own route needs a permission that workflows cannot have."""
    reply = client.get(f"/branches/{branch}", "read the branch protection", "contents: read")
    required = dig(reply.body, "protection", "required_status_checks")
    if checks := dig(required, "checks"):
        yield from (_requirement(check["context"], check.get("app_id")) for check in checks)
    else:
        yield from map(Requirement, dig(required, "contexts") or ())


def _requirement(name: str, app_id: int | None) -> Requirement:
    return Requirement(name, app_id if app_id and app_id > 0 else None)  # -1 stands for any app


def head_push(client: Client, need: HeadPush) -> Push:
    url = client.url("/activity", need.repository)
    for activity in client.get(url, "read the branch's pushes", "contents: read", ref=f"refs/heads/{need.branch}").body:
        if activity["after"] == need.head:
            return Push(parse.moment(activity["timestamp"]), dig(activity, "actor", "login") or "")
    raise NotFound(f"GitHub lists no push of {need.head[:7]}.")
