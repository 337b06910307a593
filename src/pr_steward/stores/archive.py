"""The state of all of a repository's pull requests, as the one file of an artifact.

Overlapping runs each upload their own. So each file names the newest artifact that its run had seen, and the next run
merges all that came after that one.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from pr_steward.domain.checks import Artifact
from pr_steward.domain.issues import Moment
from pr_steward.domain.state import VERSION, State
from pr_steward.github.actions import artifacts
from pr_steward.github.client import Client
from pr_steward.stores import codec
from pr_steward.stores.codec import Flaw
from pr_steward.text import versioned

log = logging.getLogger(__name__)

MAX_MERGED = 20
MAX_BYTES = 8_000_000  # even if it did not compress, a reader would take it
CLOSED_KEPT_FOR = timedelta(days=30)
_RESET = "delete the state artifacts"

Position = tuple[Moment, int]


@dataclass(frozen=True)
class ArtifactStorage:
    """Where the state artifacts are.

    An empty `workflow` accepts any workflow's. `keep` passes the next one to the upload step, if this process has one.
    `distrusted` means that later runs would ignore this run's upload.
    """

    client: Client
    name: str
    workflow: str = ""
    keep: Callable[[bytes], None] | None = None
    distrusted: bool = False


class _ArchivedState(Struct, frozen=True, omit_defaults=True):
    saved_at: Moment
    state: Raw
    closed_at: Moment | None = None


class _ArchiveFile(Struct, frozen=True):
    version: int
    follows: Position | None
    pulls: dict[int, _ArchivedState]


class Archive:
    """The merged artifacts. `flaws` concern whole artifacts. `due` asks for an upload even if no state changes."""

    def __init__(self) -> None:
        self.flaws: set[Flaw] = set()
        self.due = False
        self._pulls: dict[int, _ArchivedState] = {}
        self._newest: Position | None = None

    def fetch(self, storage: ArtifactStorage) -> None:
        """Download and merge the artifacts. Raise `NewerState`."""
        covered: Position | None = None
        for count, artifact in enumerate(artifacts.trusted(storage.client, storage.name, storage.workflow)):
            position = (artifact.created_at, artifact.id)
            if count == MAX_MERGED or (covered and position <= covered):
                return
            self._newest = self._newest or position
            self.due |= count > 0 or _is_half_expired(artifact, storage.client.now)
            if file := self._file_in(artifact, storage.client):
                self._merge(file)
                covered = max(filter(None, (covered, file.follows)), default=None)

    def __contains__(self, number: int) -> bool:
        return number in self._pulls

    def state_of(self, number: int) -> State | None:
        """Return a pull request's state, or None if it is absent or damaged."""
        return _decoded(self._pulls[number]) if number in self else None

    def flaw_of(self, number: int) -> Flaw | None:
        return codec.flaw_in(_line(self._pulls[number])) if number in self else None

    def put(self, number: int, state: State, now: datetime, closed_at: datetime | None) -> None:
        self._pulls[number] = _ArchivedState(now, Raw(codec.encode(state)), closed_at)

    def note_closing(self, number: int, closed_at: datetime | None) -> bool:
        """Record when the pull request was closed. Return whether that changed anything."""
        if is_news := number in self and self._pulls[number].closed_at != closed_at:
            self._pulls[number] = replace(self._pulls[number], closed_at=closed_at)
        return is_news

    def encoded(self, now: datetime) -> bytes:
        """Return the file. If it is too large, drop closed pull requests first, then those that changed longest ago."""
        recent = [pair for pair in self._pulls.items() if now - (pair[1].closed_at or now) < CLOSED_KEPT_FOR]
        kept, size = {}, 0
        for number, each in sorted(recent, key=lambda pair: (not pair[1].closed_at, pair[1].saved_at), reverse=True):
            if (size := size + len(each.state) + 100) <= MAX_BYTES:
                kept[number] = each
        return msgspec.json.encode(_ArchiveFile(VERSION, self._newest, kept))

    def _file_in(self, artifact: Artifact, client: Client) -> _ArchiveFile | None:
        try:
            if (content := artifacts.download(client, artifact)) is None:
                return None
            return versioned.decode_up_to(VERSION, content, _ArchiveFile)
        except versioned.LaterVersion as later:
            raise codec.newer_state(later.version, _RESET) from None
        except artifacts.Unusable as error:
            log.warning("%s", error)
        except versioned.Damaged:
            log.warning("The state artifact of run %d is damaged; going on without it.", artifact.run_id)
        self.flaws.add("corrupt")
        self.due = True
        return None

    def _merge(self, file: _ArchiveFile) -> None:
        for number, theirs in file.pulls.items():
            ours = self._pulls.setdefault(number, theirs)
            if ours.state != theirs.state:
                later, earlier = (theirs, ours) if theirs.saved_at > ours.saved_at else (ours, theirs)
                states = [state for kept in (later, earlier) if (state := _decoded(kept))] or [State()]
                self._pulls[number] = replace(later, state=Raw(codec.encode(states[0].merged_with(states[1:]))))


def _line(kept: _ArchivedState) -> str:
    return bytes(kept.state).decode(errors="replace")


def _decoded(kept: _ArchivedState) -> State | None:
    return codec.decode(_line(kept), _RESET)


def _is_half_expired(artifact: Artifact, now: datetime) -> bool:
    return artifact.expires_at is not None and now - artifact.created_at >= artifact.expires_at - now
