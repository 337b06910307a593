"""Reads an issue, and the files that may hold the project's policy on AI, from GitHub."""

from collections.abc import Iterator

from msgspec import Struct

from pr_steward.direction.model import Assignee, IssueComment, IssueFacts, PolicyFile, RelatedPull
from pr_steward.direction.policy.files import USUAL_PATHS, Place, by_name, is_usual, linked_from
from pr_steward.domain.errors import Forbidden, NotFound
from pr_steward.domain.pulls import Comment
from pr_steward.github import parse
from pr_steward.github.errors import Json, graphql_failure
from pr_steward.github.files import file_text, utf8_text
from pr_steward.github.graphql import GraphQL, QueryResult, dig, nodes_of

_PERMISSIONS = "issues: read, pull-requests: read and contents: read"
FILES_PER_REQUEST = 40
MAX_POLICY_REQUESTS = 3
_USUAL, _NAMED = 3, 1  # on the scale of linked_from
_PURPOSE = "read the contribution policy"
_FOLDERS = {
    "top": "",
    "dotGithub": ".github/",
    "docs": "docs/",
    "doc": "doc/",
    "pullTemplates": ".github/PULL_REQUEST_TEMPLATE/",
}


class IssueThread(Struct, frozen=True, kw_only=True):
    """An issue with its comments. `answer` also holds the settings file and the listing of the policy folders."""

    case: IssueFacts
    comments: tuple[Comment, ...]
    requests_before: int
    answer: QueryResult


def read_issue(graph: GraphQL, number: int) -> IssueThread:
    purpose = f"read issue #{number}"
    requests_before = graph.client.requests
    answer = graph.ask("Issue", purpose, number=number)
    _require_the_issue(answer, purpose)
    repository = answer.data["repository"]
    issue = repository["issue"]
    comments = nodes_of(issue["comments"])
    case = IssueFacts(
        repository=repository["nameWithOwner"],
        number=number,
        title=issue["title"],
        body=issue["body"] or "",
        author=parse.login(issue["author"]),
        author_role=issue["authorAssociation"],
        now=graph.client.now,
        user=graph.viewer,
        created_at=parse.moment(issue["createdAt"]),
        closed_as="" if issue["state"] == "OPEN" else (issue["stateReason"] or "completed").lower().replace("_", " "),
        labels=tuple(label["name"] for label in nodes_of(issue["labels"])),
        assignees=_assignees(issue),
        comments=tuple(map(_comment, comments)),
        unread_comments=issue["comments"]["totalCount"] - len(comments),
        pulls=_pulls(repository),
    )
    return IssueThread(
        case=case, comments=tuple(map(parse.comment, comments)), requests_before=requests_before, answer=answer
    )


def _require_the_issue(answer: QueryResult, purpose: str) -> None:
    """Raise unless the issue was read. Errors about a linked pull request that the token cannot see are ignored."""
    errors = [error for error in answer.errors if "source" not in (error.get("path") or ())]
    try:
        require_whole(QueryResult(answer.data, errors), purpose)
    except Forbidden:
        raise Forbidden(f"Could not {purpose}. The token needs {_PERMISSIONS}.") from None
    except NotFound:
        pass
    if not dig(answer.data, "repository", "issue"):
        raise NotFound(
            f"Could not {purpose}. Check that it is an issue, not a pull request, and that the token sees it."
        )
    answer.errors.clear()


def _comment(node: Json) -> IssueComment:
    author = parse.login(node["author"])
    at = parse.moment(node["createdAt"])
    return IssueComment(author=author, role=node["authorAssociation"], body=node["body"], at=at, url=node["url"] or "")


def _events(issue: Json, kind: str) -> Iterator[Json]:
    return (event for event in nodes_of(issue["timelineItems"]) if event["__typename"] == kind)


def _assignees(issue: Json) -> tuple[Assignee, ...]:
    since = {dig(e, "assignee", "login"): parse.moment(e["createdAt"]) for e in _events(issue, "AssignedEvent")}
    return tuple(Assignee(user["login"], since.get(user["login"])) for user in nodes_of(issue["assignees"]))


def _pulls(repository: Json) -> tuple[RelatedPull, ...]:
    issue = repository["issue"]
    mentions = [event for event in _events(issue, "CrossReferencedEvent") if dig(event, "source", "number")]
    closing = nodes_of(issue["closedByPullRequestsReferences"])
    closing += [event["source"] for event in mentions if event["willCloseTarget"]]
    linked = {node["url"] for node in closing}
    nodes = [*closing, *(event["source"] for event in mentions), *nodes_of(repository["pullRequests"])]
    unique = {node["url"]: node for node in nodes}
    return tuple(_pull(node, repository["nameWithOwner"], linked=url in linked) for url, node in unique.items())


def _pull(node: Json, here: str, *, linked: bool) -> RelatedPull:
    home = "/".join(node["url"].split("/")[-4:-2])
    return RelatedPull(
        number=node["number"],
        author=parse.login(node["author"]),
        title=node["title"],
        body=node["body"] or "",
        state=node["state"].lower(),
        repository="" if home.casefold() == here.casefold() else home,
        url=node["url"],
        linked=linked,
    )


def list_policy_folders(graph: GraphQL) -> QueryResult:
    return graph.ask("Policy", _PURPOSE)


def read_policy_files(graph: GraphQL, listing: QueryResult) -> list[PolicyFile]:
    """Read the policy files of the repository and of its owner's `.github`, following links two deep.

    `listing` is the result of any query that has the PolicyFolders fragment.
    """
    require_whole(listing, _PURPOSE)
    last_request = graph.client.requests + MAX_POLICY_REQUESTS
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
                text = file_text(graph.client, place.path, f"{repository.owner}/.github" if place.shared else "")
            texts[place] = text
            links = linked_from(place, text or "", str(repository))
            own.update(links if place in own else ())
            wanted |= {link: max(rank, wanted.get(link, 0)) for link, rank in links.items()}
        wanted = {
            place: rank for place, rank in wanted.items() if place not in asked and (has_shared or not place.shared)
        }
    return [
        PolicyFile(f"{repository.owner}/.github/{place.path}" if place.shared else place.path, text, place not in own)
        for place, text in texts.items()
    ]


def require_whole(answer: QueryResult, purpose: str) -> None:
    """Raise on any error, except that the owner's `.github` repository is missing or hidden."""
    for error in answer.errors:
        if (error.get("path") or [""])[0] != "shared" or error.get("type") not in ("NOT_FOUND", "FORBIDDEN"):
            raise graphql_failure(error, purpose)


def _likeliest(ranks: dict[Place, int]) -> list[Place]:
    """Return the best-ranked places that fit in one request, so that many weak links cannot displace a strong one."""
    chosen = set(sorted(ranks, key=ranks.__getitem__, reverse=True)[:FILES_PER_REQUEST])
    return [place for place in ranks if place in chosen]


def _named(repository: Json) -> list[str]:
    """Return the paths whose names suggest a policy. If the root folder was not listed, add the usual names."""
    entries = {folder: dig(repository, alias, "entries") or () for alias, folder in _FOLDERS.items()}
    paths = by_name(folder + entry["name"] for folder, inside in entries.items() for entry in inside)
    return paths if entries[""] else list(dict.fromkeys([*paths, *USUAL_PATHS]))


def _blobs(graph: GraphQL, places: list[Place]) -> Iterator[tuple[Place, str | None]]:
    numbers = {path: number for number, path in enumerate(dict.fromkeys(place.path for place in places), 1)}
    variables: Json = {f"path{number}": f"HEAD:{path}" for path, number in numbers.items()}
    variables["withShared"] = any(place.shared for place in places)
    answer = graph.ask("PolicyFiles", _PURPOSE, numbers.values(), **variables)
    require_whole(answer, _PURPOSE)
    for place in places:
        if blob := dig(answer.data, "shared" if place.shared else "repository", f"file{numbers[place.path]}"):
            yield place, utf8_text(blob)
