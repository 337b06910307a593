"""Text files of a branch."""

from pr_steward.ci.needs import WorkflowFiles
from pr_steward.github.errors import Json
from pr_steward.github.graphql import GraphQL, dig
from pr_steward.pulls.needs import Texts


def folder(graph: GraphQL, branch: str, path: str, repository: str = "") -> dict[str, str]:
    """The files of a folder and of its direct subfolders, by their path inside it."""
    elsewhere: Json = dict(zip(("owner", "name"), repository.split("/"), strict=True)) if repository else {}
    data = graph.query_strict("Folder", f"read {path}", folder=f"{branch}:{path}", **elsewhere)
    files = {}
    for entry in dig(data, "repository", "object", "entries") or ():
        inner = dig(entry, "object", "entries") or ()
        files[entry["name"]] = dig(entry, "object", "text")
        files |= {f"{entry['name']}/{each['name']}": dig(each, "object", "text") for each in inner}
    return {name: text for name, text in files.items() if text is not None}


def workflow_files(graph: GraphQL, need: WorkflowFiles) -> dict[str, str]:
    files = folder(graph, need.ref, ".github/workflows", need.repository)
    return {name: text for name, text in files.items() if "/" not in name}


def texts(graph: GraphQL, need: Texts) -> dict[str, str]:
    paths = dict(enumerate(need.paths, 1))
    places: Json = {f"path{number}": f"{need.branch}:{path.removeprefix('./')}" for number, path in paths.items()}
    data = graph.query_strict("Texts", f"read {', '.join(need.paths)}", each=paths, **places) if paths else None
    found = {path: dig(data, "repository", f"file{number}", "text") for number, path in paths.items()}
    return {path: text for path, text in found.items() if text}
