"""Text files of a branch."""

import base64
from urllib.parse import quote

from pr_steward.ci.needs import WorkflowFiles
from pr_steward.domain.checks import WORKFLOWS_FOLDER
from pr_steward.domain.errors import BadInput, NotFound
from pr_steward.github.client import Client
from pr_steward.github.errors import Json
from pr_steward.github.graphql import GraphQL, dig
from pr_steward.pulls.needs import Texts
from pr_steward.text.encoding import decode


def file_text(client: Client, path: str, repository: str = "") -> str | None:
    """Read a file of the default branch over REST, in any encoding. Return None if it is missing or is not text."""
    try:
        return _downloaded(client, path, repository)
    except NotFound:
        return None


def _downloaded(client: Client, path: str, repository: str = "", ref: str = "HEAD") -> str | None:
    url = client.url(f"/contents/{quote(path)}", repository)
    at: Json = {} if ref == "HEAD" else {"ref": ref}
    file = client.get(url, f"read {path}", "contents: read", **at).body
    try:
        return decode(base64.b64decode(file.get("content") or ""), path) if isinstance(file, dict) else None
    except BadInput:
        return None


def utf8_text(blob: Json) -> str | None:
    """Return a blob's text, or None where GraphQL leaves it out or garbles it. It knows only UTF-8."""
    text: str | None = blob["text"]
    return None if text is None or "\ufffd" in text or "\0" in text else text


def text_of(client: Client, blob: Json, path: str, ref: str = "HEAD") -> str | None:
    """Return the text of what GraphQL found at the path, or None if that is no text file."""
    if not blob or "text" not in blob:
        return None
    text = utf8_text(blob)
    return _downloaded(client, path, ref=ref) if text is None else text


def _blobs_in(graph: GraphQL, ref: str, path: str, repository: str = "") -> dict[str, Json]:
    """Return the entries of a folder and of its direct subfolders, by their path inside it."""
    elsewhere: Json = dict(zip(("owner", "name"), repository.split("/"), strict=True)) if repository else {}
    data = graph.query_strict("Folder", f"read {path}", folder=f"{ref}:{path}", **elsewhere)
    blobs = {}
    for entry in dig(data, "repository", "object", "entries") or ():
        blobs[entry["name"]] = entry["object"]
        for inner in dig(entry, "object", "entries") or ():
            blobs[f"{entry['name']}/{inner['name']}"] = inner["object"]
    return blobs


def folder(graph: GraphQL, path: str, suffixes: tuple[str, ...]) -> dict[str, str]:
    """Read the default branch's files with these suffixes, in a folder and in its direct subfolders."""
    blobs = {name: blob for name, blob in _blobs_in(graph, "HEAD", path).items() if name.casefold().endswith(suffixes)}
    found = {name: text_of(graph.client, blob, f"{path}/{name}") for name, blob in blobs.items()}
    return {name: text for name, text in found.items() if text is not None}


def workflow_files(graph: GraphQL, need: WorkflowFiles) -> dict[str, str]:
    blobs = _blobs_in(graph, need.ref, WORKFLOWS_FOLDER, need.repository)
    return {name: blob["text"] for name, blob in blobs.items() if "/" not in name and dig(blob, "text") is not None}


def texts(graph: GraphQL, need: Texts) -> dict[str, str]:
    paths = [path.removeprefix("./") for path in need.paths]
    blobs = graph.query_each("Texts", f"read {', '.join(paths)}", "path", [f"{need.branch}:{path}" for path in paths])
    found = (text_of(graph.client, blob, path, need.branch) for path, blob in zip(paths, blobs, strict=True))
    return {path: text for path, text in zip(need.paths, found, strict=True) if text}
