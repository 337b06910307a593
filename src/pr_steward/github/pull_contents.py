"""What a description is drafted from."""

import base64
from urllib.parse import quote

from pr_steward.domain.errors import BadInput, NotFound
from pr_steward.domain.work import Touched
from pr_steward.github.client import Client
from pr_steward.github.graph import Graph, dig
from pr_steward.settings.document import decode

_READ = "pull-requests: read"
_NEAR_THE_TOP = {"top": "", "dotGithub": ".github/", "docs": "docs/"}


def messages(client: Client, number: int) -> tuple[str, ...]:
    """Oldest first, without merges. GitHub lists at most 250."""
    pages = client.pages(client.url(f"/pulls/{number}/commits"), "list the commits", _READ)
    commits = (commit for page in pages for commit in page if len(commit.get("parents") or ()) < 2)
    return tuple(dig(commit, "commit", "message") or "" for commit in commits)


def files(client: Client, number: int) -> tuple[Touched, ...]:
    """GitHub lists at most 3,000, and leaves out the patch of a large or binary one."""
    pages = client.pages(client.url(f"/pulls/{number}/files"), "list the changed files", _READ)
    return tuple(
        Touched(
            file["filename"],
            file.get("status") or "modified",
            (file.get("additions") or 0) + (file.get("deletions") or 0),
            file.get("patch") or "",
        )
        for page in pages
        for file in page
    )


def text_file(client: Client, path: str, repository: str = "") -> str:
    """From the default branch. Empty if it is missing or is not text."""
    try:
        reply = client.get(client.url(f"/contents/{quote(path)}", repository), f"read {path}", "contents: read")
        return decode(base64.b64decode(reply.body.get("content") or ""), path) if isinstance(reply.body, dict) else ""
    except (NotFound, BadInput):
        return ""


def near_the_top(graph: Graph, name: str) -> list[str]:
    """The paths at the top of one of the owner's repositories, in `.github` and in `docs`, and one folder deeper."""
    try:
        data = graph.whole("TemplateFolders", "look for a pull request template", name=name)
    except NotFound:
        return []
    paths = []
    for alias, folder in _NEAR_THE_TOP.items():
        for entry in dig(data, "repository", alias, "entries") or ():
            path, inside = folder + entry["name"], dig(entry, "object", "entries")
            if f"{path}/" not in _NEAR_THE_TOP.values():  # seen from the top, its folders would pass for files
                paths += [f"{path}/{each['name']}" for each in inside] if inside else [path]
    return paths


def issue_title(client: Client, reference: str) -> str:
    """Of `#9` or `owner/name#9`."""
    repository, _, number = reference.partition("#")
    reply = client.get(client.url(f"/issues/{number}", repository), f"read issue {reference}", "issues: read")
    if reply.body.get("pull_request"):
        raise NotFound(f"{reference} is a pull request, not an issue.")
    return str(reply.body["title"])
