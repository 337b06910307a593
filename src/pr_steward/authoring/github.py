"""The GitHub requests of `create`, `describe` and `link`. Each write is sent once; callers verify it by a read."""

from contextlib import suppress
from typing import Any

from pr_steward.authoring.model import BranchCommit, NewPull, PullText
from pr_steward.domain.errors import NoAnswer, NotFound, Refused
from pr_steward.github.client import Client
from pr_steward.github.errors import Json
from pr_steward.github.graphql import GraphQL, dig

MOST_DIFFS = 30

_READ, _WRITE = "pull-requests: read", "pull-requests: write"
_TEMPLATE_FOLDERS = {"top": "", "dotGithub": ".github/", "docs": "docs/"}


def get_pull(client: Client, number: int) -> PullText:
    return _pull_text(client.get(f"/pulls/{number}", f"read {client.repository}#{number}", _READ).body)


def open_pulls_from(client: Client, head_repository: str, branch: str) -> list[PullText]:
    """Return the branch's open pull requests. There can be one for each base."""
    owner = head_repository.partition("/")[0]
    purpose = f"look for an open pull request from {branch}"
    pages = client.pages("/pulls", purpose, _READ, state="open", head=f"{owner}:{branch}")
    return [pull for page in pages for pull in map(_pull_text, page) if is_from(pull, head_repository, branch)]


def last_closed_pull(client: Client, head_repository: str, branch: str) -> PullText | None:
    """Return the branch's latest closed or merged pull request. GitHub lists the newest first, so one page does."""
    head = f"{head_repository.partition('/')[0]}:{branch}"
    purpose = f"look for earlier pull requests from {branch}"
    listed = map(_pull_text, client.get("/pulls", purpose, _READ, state="closed", head=head).body)
    ended = (pull for pull in listed if pull.state != "open" and is_from(pull, head_repository, branch))
    return max(ended, key=lambda pull: pull.number, default=None)


def is_from(pull: PullText, head_repository: str, branch: str) -> bool:
    """Whether the pull request is from this branch. Only owners are compared, since a fork may have been renamed."""
    owners = {name.partition("/")[0].casefold() for name in (pull.head_repository, head_repository)}
    return pull.branch == branch and len(owners) == 1


def create_pull(client: Client, proposal: NewPull, body: str) -> int:
    """Open the pull request. Return its number, or 0 if the response has none."""
    owner, _, name = proposal.head_repository.partition("/")
    fields = {"title": proposal.title, "body": body, "base": proposal.base, "draft": proposal.draft}
    fields["head"] = proposal.branch
    if not client.repository.is_named(proposal.head_repository):
        fields["head"] = f"{owner}:{proposal.branch}"
        if owner.casefold() == client.repository.owner.casefold():
            fields["head_repo"] = name  # the owner alone does not tell a fork inside one organisation
    reply = client.write("POST", "/pulls", "open the pull request", _WRITE, fields)
    return int(dig(reply, "number") or 0)


def edit_pull(client: Client, number: int, **fields: Any) -> None:
    client.write("PATCH", f"/pulls/{number}", f"edit #{number}", _WRITE, fields)


def add_label(client: Client, number: int, label: str) -> None:
    client.write("POST", f"/issues/{number}/labels", f"label #{number}", _WRITE, {"labels": [label]})


def _pull_text(pull: Json) -> PullText:
    head = pull["head"]
    return PullText(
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


def commits_of(client: Client, number: int) -> list[BranchCommit]:
    """Return the commits, oldest first and without merges. GitHub lists at most 250.

    Each diff costs a request, so they are read only for 2 to `MOST_DIFFS` commits. If one fails, none is used.
    """
    pages = client.pages(f"/pulls/{number}/commits", "list the commits", _READ)
    listed = (commit for page in pages for commit in page if len(commit.get("parents") or ()) < 2)
    messages = {commit["sha"]: dig(commit, "commit", "message") or "" for commit in listed}
    if 1 < len(messages) <= MOST_DIFFS:
        with suppress(Refused, NoAnswer):
            return [BranchCommit(message, _patches_of(client, sha)) for sha, message in messages.items()]
    return list(map(BranchCommit, messages.values()))


def _patches_of(client: Client, sha: str) -> dict[str, str]:
    commit = client.get(f"/commits/{sha}", f"read commit {sha[:7]}", "contents: read").body
    return {file["filename"]: file.get("patch", "") for file in commit.get("files") or ()}


def template_candidates(graph: GraphQL, name: str) -> list[str]:
    """List the paths in the root, `.github` and `docs` of one of the owner's repositories, and one folder deeper."""
    try:
        data = graph.query_strict("TemplateFolders", "look for a pull request template", name=name)
    except NotFound:
        return []
    paths = []
    for alias, folder in _TEMPLATE_FOLDERS.items():
        for entry in dig(data, "repository", alias, "entries") or ():
            path = folder + entry["name"]
            inside = dig(entry, "object", "entries")
            if f"{path}/" not in _TEMPLATE_FOLDERS.values():  # seen from the top, its folders would pass for files
                paths += [f"{path}/{each['name']}" for each in inside] if inside else [path]
    return paths


def issue_title(client: Client, reference: str) -> str:
    """Return the title of `#9` or `owner/name#9`. Raise `NotFound` if that is a pull request."""
    repository, _, number = reference.partition("#")
    reply = client.get(client.url(f"/issues/{number}", repository), f"read issue {reference}", "issues: read")
    if reply.body.get("pull_request"):
        raise NotFound(f"{reference} is a pull request, not an issue.")
    return str(reply.body["title"])
