"""Finds and downloads artifacts.

Any run can upload any name, a fork's too, so an artifact is trusted only if its run is.
"""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import pairwise

from pr_steward.ci.needs import RunArtifacts
from pr_steward.domain.checks import Artifact
from pr_steward.domain.errors import NoAnswer, NotFound, StewardError
from pr_steward.github import parse
from pr_steward.github.actions import runs
from pr_steward.github.actions.downloads import signed_download
from pr_steward.github.client import Client
from pr_steward.github.errors import Json

MAX_ARCHIVE_BYTES = 10_000_000
MAX_FILE_BYTES = 50_000_000
MAX_RUNS_CHECKED = 50
MAX_SECONDS = 60
_SHUFFLED_WITHIN = timedelta(hours=2)

# Each of these runs a workflow file that only a writer can have changed, provided that the run's head is in this
# repository. The two review events are left out: they run a fork's file, in a run that need not name the fork.
TRUSTED_EVENTS = frozenset({
    "check_run", "check_suite", "issue_comment", "issues", "pull_request", "pull_request_target", "push",
    "repository_dispatch", "schedule", "status", "workflow_dispatch", "workflow_run",
})  # fmt: skip


class Unusable(StewardError):
    """The archive is too large or damaged, or is not of one file. Asking again will not help."""


def newest(client: Client, name: str, workflow: str, *, run_id: int | None = None) -> bytes | None:
    """Return the file in the newest trusted artifact, or None. Raise `Unusable`."""
    for artifact in trusted(client, name, workflow, run_id=run_id):
        if (content := download(client, artifact)) is not None:
            return content
    return None


def trusted(client: Client, name: str, workflow: str, *, run_id: int | None = None) -> Iterator[Artifact]:
    """Yield the unexpired artifacts that this repository's own runs uploaded on trusted events, newest first.

    An empty `workflow` accepts any workflow. With `run_id`, yield that run's artifacts with no further check.
    """
    if run_id is not None:
        listed = _newest_first(client, f"/actions/runs/{run_id}/artifacts", name)
        yield from (_artifact(item, run_id) for item in listed)
        return
    verdicts: dict[int, bool] = {}
    for artifact in named(client, name):
        if artifact.run_id not in verdicts:
            if len(verdicts) == MAX_RUNS_CHECKED:
                raise NoAnswer(
                    f"The newest artifacts named {name} come from {MAX_RUNS_CHECKED} runs that cannot be trusted. "
                    "Delete them, under Actions."
                )
            verdicts[artifact.run_id] = is_trusted(client, artifact.run_id, workflow)
        if verdicts[artifact.run_id]:
            yield artifact


def named(client: Client, name: str) -> Iterator[Artifact]:
    """Yield the unexpired artifacts of this name, newest first, without those of runs that name a fork."""
    return _not_of_forks(_newest_first(client, "/actions/artifacts", name))


def latest(client: Client) -> list[Artifact]:
    """Return the last 100 artifacts of any name, without those of runs that name a fork."""
    items = client.get("/actions/artifacts", "list the artifacts", "actions: read", per_page=100).body
    return list(_not_of_forks(item for item in items["artifacts"] if item["created_at"] and not item["expired"]))


def _not_of_forks(items: Iterable[Json]) -> Iterator[Artifact]:
    for item in items:
        run = item.get("workflow_run") or {}
        if run.get("repository_id") and run["repository_id"] == run.get("head_repository_id"):
            yield _artifact(item, run["id"])


def of_run(client: Client, need: RunArtifacts) -> tuple[Artifact, ...]:
    pages = client.pages(f"/actions/runs/{need.run_id}/artifacts", "list the artifacts", "actions: read")
    items = (item for page in pages for item in page["artifacts"] if item["created_at"] and not item["expired"])
    return tuple(_artifact(item, need.run_id) for item in sorted(items, key=_recency, reverse=True))


def download(client: Client, artifact: Artifact) -> bytes | None:
    """Return the artifact's one file, or None if it has expired or been deleted since it was listed."""
    try:
        with _opened(client, artifact) as archive:
            if len(entries := _entries(archive)) != 1:
                raise _unusable(artifact, f"holds {len(entries)} files in place of one")
            return _content(archive, entries[0], artifact, MAX_FILE_BYTES)
    except NotFound:
        return None


def files_in(client: Client, artifact: Artifact, ending: str) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each file with this ending. Together they may have `MAX_FILE_BYTES`."""
    room = MAX_FILE_BYTES
    with _opened(client, artifact) as archive:
        for entry in (entry for entry in _entries(archive) if entry.filename.casefold().endswith(ending)):
            content = _content(archive, entry, artifact, room)
            room -= len(content)
            yield entry.filename, content


def _newest_first(client: Client, path: str, name: str) -> Iterator[Json]:
    """Yield the artifacts newest first, reading no more pages than that takes.

    GitHub lists them by falling id, which is only roughly the order of upload. So one is yielded once the list has
    reached others that are hours older. A list in any other order is read whole.
    """
    held: list[Json] = []
    is_by_falling_id = True
    for page in client.pages(path, "list the artifacts", "actions: read", name=name):
        items = [item for item in page["artifacts"] if item["created_at"]]
        is_by_falling_id &= all(first["id"] > second["id"] for first, second in pairwise(items))
        held = sorted([*held, *items], key=_recency, reverse=True)
        if items and is_by_falling_id:
            horizon = parse.moment(items[-1]["created_at"]) + _SHUFFLED_WITHIN
            settled = [item for item in held if parse.moment(item["created_at"]) > horizon]
            held = held[len(settled) :]
            yield from _available(settled, name)
    yield from _available(held, name)


def _recency(item: Json) -> tuple[str, int]:
    return item["created_at"] or "", item["id"]


def _available(items: list[Json], name: str) -> Iterator[Json]:
    return (item for item in items if item["name"] == name and not item["expired"])


def _artifact(item: Json, run_id: int) -> Artifact:
    created_at = parse.moment(item["created_at"])
    expires_at = parse.optional_moment(item["expires_at"])
    return Artifact(item["id"], item["name"], item["size_in_bytes"], run_id, created_at, expires_at)


def is_trusted(client: Client, run_id: int, workflow: str) -> bool:
    run = runs.one(client, run_id)
    return run is not None and run.event in TRUSTED_EVENTS and workflow in ("", run.path)


def _fetched(client: Client, address: str, artifact: Artifact) -> bytes:
    archive = bytearray()
    with signed_download(client, address, f"the artifact {artifact.name}", MAX_SECONDS) as chunks:
        for chunk in chunks:
            archive += chunk
            if len(archive) > MAX_ARCHIVE_BYTES:
                raise _too_large(artifact, MAX_ARCHIVE_BYTES)
    return bytes(archive)


@contextmanager
def _opened(client: Client, artifact: Artifact) -> Iterator[zipfile.ZipFile]:
    """Download the archive into memory. Nothing is unpacked to disk, so the names in it do no harm."""
    if artifact.size > MAX_ARCHIVE_BYTES:
        raise _too_large(artifact, MAX_ARCHIVE_BYTES)
    url = f"/actions/artifacts/{artifact.id}/zip"
    reply = client.get(url, f"download the artifact {artifact.name}", "actions: read")
    if "location" not in reply.headers:
        raise NoAnswer(f"Could not download the artifact {artifact.name}: GitHub gave no address for it.")
    content = _fetched(client, reply.headers["location"], artifact)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise _unusable(artifact, "is not a readable zip archive") from None


def _entries(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [entry for entry in archive.infolist() if not entry.is_dir()]


def _content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, artifact: Artifact, room: int) -> bytes:
    """Read a file up to the limit, whatever size the archive declares for it."""
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _unusable(artifact, "is packed in a way that puts no bound on its size")
    with archive.open(entry) as file:
        content = file.read(room + 1)
    if len(content) > room:
        raise _too_large(artifact, MAX_FILE_BYTES)
    return content


def _too_large(artifact: Artifact, limit: int) -> Unusable:
    return _unusable(artifact, f"is larger than {limit // 1_000_000} MB")


def _unusable(artifact: Artifact, why: str) -> Unusable:
    return Unusable(f"The artifact {artifact.name} of run {artifact.run_id} {why}. Delete it on that run's page.")
