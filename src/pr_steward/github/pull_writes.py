"""Pull requests as the commands that write them see them. Each write is sent once, and its reply is not believed."""

from typing import Any

from pr_steward.domain.changes import Proposal, Written
from pr_steward.github.client import Client
from pr_steward.github.graph import dig
from pr_steward.github.replies import Json

_READ, _WRITE = "pull-requests: read", "pull-requests: write"


def read(client: Client, number: int) -> Written:
    return _written(client.get(client.url(f"/pulls/{number}"), f"read {client.repository}#{number}", _READ).body)


def open_from(client: Client, head_repository: str, branch: str) -> list[Written]:
    """A branch can have one open pull request for each base."""
    owner = head_repository.partition("/")[0]
    purpose = f"look for an open pull request from {branch}"
    pages = client.pages(client.url("/pulls"), purpose, _READ, state="open", head=f"{owner}:{branch}")
    return [pull for page in pages for pull in map(_written, page) if is_from(pull, head_repository, branch)]


def last_ended(client: Client, head_repository: str, branch: str) -> Written | None:
    """GitHub lists the newest first, so one page will do."""
    head, purpose = f"{head_repository.partition('/')[0]}:{branch}", f"look for earlier pull requests from {branch}"
    listed = map(_written, client.get(client.url("/pulls"), purpose, _READ, state="closed", head=head).body)
    ended = (pull for pull in listed if pull.state != "open" and is_from(pull, head_repository, branch))
    return max(ended, key=lambda pull: pull.number, default=None)


def is_from(pull: Written, head_repository: str, branch: str) -> bool:
    """By its owner, since a fork may have been renamed since it was cloned."""
    owners = {name.partition("/")[0].casefold() for name in (pull.head_repository, head_repository)}
    return pull.branch == branch and len(owners) == 1


def create(client: Client, proposal: Proposal, body: str) -> int:
    """The new number, or 0 if the reply has none."""
    owner, _, name = proposal.head_repository.partition("/")
    fields = {"title": proposal.title, "body": body, "base": proposal.base, "draft": proposal.draft}
    fields["head"] = proposal.branch
    if proposal.head_repository.casefold() != str(client.repository).casefold():
        fields["head"] = f"{owner}:{proposal.branch}"
        if owner.casefold() == client.repository.owner.casefold():
            fields["head_repo"] = name  # the owner alone does not tell a fork inside one organisation
    reply = client.write("POST", client.url("/pulls"), "open the pull request", _WRITE, fields)
    return int(dig(reply, "number") or 0)


def edit(client: Client, number: int, **fields: Any) -> None:
    client.write("PATCH", client.url(f"/pulls/{number}"), f"edit #{number}", _WRITE, fields)


def add_label(client: Client, number: int, label: str) -> None:
    client.write("POST", client.url(f"/issues/{number}/labels"), f"label #{number}", _WRITE, {"labels": [label]})


def _written(pull: Json) -> Written:
    head = pull["head"]
    return Written(
        number=pull["number"],
        url=pull["html_url"],
        state="merged" if pull.get("merged_at") else pull["state"],
        title=pull["title"],
        body=pull.get("body") or "",
        draft=bool(pull.get("draft")),
        head=head["sha"],
        branch=head["ref"],
        head_repository=dig(head, "repo", "full_name") or (head.get("label") or "").partition(":")[0],
        base=pull["base"]["ref"],
        author=dig(pull, "user", "login") or "ghost",
        labels=tuple(label["name"] for label in pull.get("labels") or ()),
    )
