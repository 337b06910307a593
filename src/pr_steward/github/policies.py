"""The files that may hold a project's policy, from its default branch and from its owner's `.github` repository."""

import base64
from collections.abc import Iterator
from urllib.parse import quote

from pr_steward.direction.case import Document
from pr_steward.direction.policy_files import USUAL_PATHS, Place, by_name, is_usual, linked_from
from pr_steward.domain.errors import BadInput
from pr_steward.github.graph import Answer, Graph, dig
from pr_steward.github.replies import Json, graphql_failure
from pr_steward.settings.document import decode

FILES_PER_REQUEST = 40
MAX_REQUESTS = 3
_USUAL, _NAMED = 3, 1  # on the scale of linked_from
_PURPOSE = "read the contribution policy"
_FOLDERS = {
    "top": "",
    "dotGithub": ".github/",
    "docs": "docs/",
    "doc": "doc/",
    "pullTemplates": ".github/PULL_REQUEST_TEMPLATE/",
}


def list_folders(graph: Graph) -> Answer:
    return graph.ask("Policy", _PURPOSE)


def read_documents(graph: Graph, listing: Answer) -> list[Document]:
    """`listing` answers any query with the PolicyFolders fragment. Links are followed two deep."""
    require_whole(listing, _PURPOSE)
    last_request = graph.client.requests + MAX_REQUESTS
    repository = graph.client.repository
    has_shared = bool(listing.data.get("shared")) and repository.name != ".github"
    named = [Place(path) for path in _named(listing.data["repository"])]
    named += [Place(path, shared=True) for path in _named(listing.data["shared"])] if has_shared else []
    # The owner's files are only defaults, unless one of the repository's own points to them.
    own = {place for place in named if not place.shared}
    wanted = {place: _USUAL if is_usual(place) else _NAMED for place in named}
    texts: dict[Place, str | None] = {}
    asked: set[Place] = set()
    while wanted and graph.client.requests < last_request:
        batch = _likeliest(wanted)
        asked.update(batch)
        for place, text in _blobs(graph, batch):
            if text is None and graph.client.requests < last_request:
                text = _from_bytes(graph, place)
            texts[place] = text
            links = linked_from(place, text or "", str(repository))
            own.update(links if place in own else ())
            wanted |= {link: max(rank, wanted.get(link, 0)) for link, rank in links.items()}
        wanted = {
            place: rank for place, rank in wanted.items() if place not in asked and (has_shared or not place.shared)
        }
    return [
        Document(f"{repository.owner}/.github/{place.path}" if place.shared else place.path, text, place not in own)
        for place, text in texts.items()
    ]


def require_whole(answer: Answer, purpose: str) -> None:
    """Most owners have no `.github` repository, and a token need not see a private one."""
    for error in answer.errors:
        if (error.get("path") or [""])[0] != "shared" or error.get("type") not in ("NOT_FOUND", "FORBIDDEN"):
            raise graphql_failure(error, purpose)


def _likeliest(ranks: dict[Place, int]) -> list[Place]:
    """One file's many links must not crowd out another's link to the policy."""
    chosen = set(sorted(ranks, key=ranks.__getitem__, reverse=True)[:FILES_PER_REQUEST])
    return [place for place in ranks if place in chosen]


def _named(repository: Json) -> list[str]:
    """Where the top folder is not listed, the usual names are tried."""
    entries = {folder: dig(repository, alias, "entries") or () for alias, folder in _FOLDERS.items()}
    paths = by_name(folder + entry["name"] for folder, inside in entries.items() for entry in inside)
    return paths if entries[""] else list(dict.fromkeys([*paths, *USUAL_PATHS]))


def _blobs(graph: Graph, places: list[Place]) -> Iterator[tuple[Place, str | None]]:
    numbers = {path: number for number, path in enumerate(dict.fromkeys(place.path for place in places), 1)}
    variables: Json = {f"path{number}": f"HEAD:{path}" for path, number in numbers.items()}
    variables["withShared"] = any(place.shared for place in places)
    answer = graph.ask("PolicyFiles", _PURPOSE, numbers.values(), **variables)
    require_whole(answer, _PURPOSE)
    for place in places:
        if blob := dig(answer.data, "shared" if place.shared else "repository", f"file{numbers[place.path]}"):
            yield place, None if "\0" in (blob["text"] or "") else blob["text"]


def _from_bytes(graph: Graph, place: Place) -> str | None:
    """GraphQL serves only UTF-8 as text."""
    client = graph.client
    url = client.url(f"/contents/{quote(place.path)}", f"{client.repository.owner}/.github" if place.shared else "")
    try:
        return decode(base64.b64decode(client.get(url, _PURPOSE, "contents: read").body["content"]), place.path)
    except BadInput:
        return None
