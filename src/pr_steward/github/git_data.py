"""Reads a commit's files and creates a commit, through the API and with no checkout."""

import base64
from functools import cache
from urllib.parse import quote

from pr_steward.domain.errors import LostRace, Refused
from pr_steward.domain.fixes import MAX_FILE_BYTES, PLAIN, File, Files, NewCommit, folders_of
from pr_steward.github.client import Client
from pr_steward.github.errors import Json
from pr_steward.github.graphql import document
from pr_steward.pulls.needs import FilesAt

_PURPOSE = "commit the fix"
_PERMISSION = "contents: write"


def files_at(client: Client, need: FilesAt) -> Files:
    """Read files through git trees and blobs. The contents route gives no mode, and would follow a link."""
    if not need.paths:
        return {}

    def read(path: str, **parameters: int) -> Json:
        url = client.url(f"/git/{path}", need.repository)
        return client.get(url, f"read the files of {need.commit[:7]}", "contents: read", **parameters).body

    whole = read(f"trees/{need.commit}", recursive=1)
    entries = {entry["path"]: entry for entry in whole["tree"]}
    listing = cache(lambda sha: read(f"trees/{sha}")["tree"])
    folders = sorted({folder for path in need.paths for folder in folders_of(path)})
    for folder in ("", *folders) if whole["truncated"] else ():
        if not folder or entries.get(folder, {}).get("type") == "tree":
            inside = listing(entries[folder]["sha"] if folder else need.commit)
            entries |= {f"{folder}/{entry['path']}".lstrip("/"): entry for entry in inside}

    def file(entry: Json) -> File:
        readable = entry["type"] == "blob" and entry.get("size", 0) <= MAX_FILE_BYTES
        return File(base64.b64decode(read(f"blobs/{entry['sha']}")["content"]) if readable else None, entry["mode"])

    in_the_way = [folder for folder in folders if entries.get(folder, {}).get("type") in ("blob", "commit")]
    return {path: file(entries[path]) for path in (*need.paths, *in_the_way) if path in entries}


def paths_at(client: Client, branch: str) -> tuple[list[str], bool]:
    """Return the paths of the branch's files, and whether they are all. GitHub lists 100,000 at most."""
    url = f"/git/trees/{quote(branch, safe='')}"
    tree = client.get(url, "list the repository's files", "contents: read", recursive=1).body
    return [entry["path"] for entry in tree["tree"] if entry["type"] == "blob"], not tree["truncated"]


def commit(client: Client, new: NewCommit) -> None:
    """Create the commit by a mutation, which GitHub signs. That cannot set a file's mode, so such commits use REST."""
    if not new.has_plain_modes:
        return _commit_by_parts(client, new)
    headline, _, body = new.message.partition("\n\n")
    asked = {
        "branch": {"repositoryNameWithOwner": new.repository, "branchName": new.branch},
        "expectedHeadOid": new.parent,
        "message": {"headline": headline, "body": body},
        "fileChanges": {
            "additions": [{"path": path, "contents": _encoded(file)} for path, file in new.changes.items() if file],
            "deletions": [{"path": path} for path, file in new.changes.items() if not file],
        },
    }
    client.mutate(document("CreateCommit"), {"input": asked}, _PURPOSE, _PERMISSION)
    return None


def _commit_by_parts(client: Client, new: NewCommit) -> None:
    """Create the blobs, the tree and the commit, and then move the branch if that is a fast-forward."""

    def url(path: str) -> str:
        return client.url(f"/git/{path}", new.repository)

    def add(kind: str, **body: Json) -> str:
        return str(client.create(url(kind), _PURPOSE, _PERMISSION, body)["sha"])

    def entry(path: str, file: File | None) -> Json:
        sha = add("blobs", content=_encoded(file), encoding="base64") if file else None
        return {"path": path, "mode": file.mode if file else PLAIN, "type": "blob", "sha": sha}

    base = client.get(url(f"commits/{new.parent}"), _PURPOSE, "contents: read").body["tree"]["sha"]
    tree = add("trees", base_tree=base, tree=[entry(path, file) for path, file in new.changes.items()])
    sha = add("commits", message=new.message, tree=tree, parents=[new.parent])
    try:
        moved = {"sha": sha, "force": False}
        client.write("PATCH", url(f"refs/heads/{quote(new.branch)}"), _PURPOSE, _PERMISSION, moved)
    except Refused as refusal:
        if "fast forward" in refusal.reason.casefold().replace("-", " "):
            raise LostRace(refusal.reason) from refusal
        raise


def _encoded(file: File) -> str:
    return base64.b64encode(file.content or b"").decode()
