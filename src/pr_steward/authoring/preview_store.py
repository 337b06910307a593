"""Stores previews until they are confirmed, and the descriptions that a write replaced."""

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import Struct

from pr_steward.authoring.model import TOKEN_LENGTH, Submission
from pr_steward.domain.errors import NoAnswer, Refused, StewardError
from pr_steward.github.actions import artifacts
from pr_steward.github.client import Client
from pr_steward.text import versioned

log = logging.getLogger(__name__)

PREVIEWS_KEPT = 50
_TOKEN = re.compile(f"[0-9a-f]{{{TOKEN_LENGTH}}}")


class StoredPreview(Struct, frozen=True):
    """A previewed change. `request` holds the options that produced it."""

    request: dict[str, str]
    change: Submission


@dataclass(frozen=True)
class PreviewStore:
    """Keeps previews on disk. In a workflow it also uploads them, since the next run is on another machine."""

    client: Client
    folder: Path
    upload: Callable[[str, bytes], None] | None = None

    @property
    def repository(self) -> str:
        """The repository's name as a `Submission` spells it."""
        return str(self.client.repository).lower()

    def store(self, stored: StoredPreview) -> None:
        content, token = msgspec.json.encode(stored), stored.change.token
        if self.upload:
            self.upload(_artifact(token), content)
        self._write(self._path(token), content)
        by_age = sorted(self._path(token).parent.glob("*.json"), key=_modified)
        for path in by_age[:-PREVIEWS_KEPT]:
            path.unlink(missing_ok=True)

    def find(self, token: str) -> StoredPreview | None:
        """Return the preview for this token. One that was altered no longer hashes to its token, and is ignored."""
        if not _TOKEN.fullmatch(token):
            return None
        try:
            stored = versioned.decode(self._read(token), StoredPreview)
        except versioned.Damaged:
            return None
        return stored if stored.change.token == token else None

    def keep_body(self, change: Submission) -> Path:
        """Save the previous description to a file that is never pruned, and return its path."""
        path = self.folder / "previous" / f"{change.number}-{change.token[:8]}.md"
        self._write(path, change.old_body.encode())
        return path

    def _read(self, token: str) -> bytes:
        try:
            return self._path(token).read_bytes()
        except OSError:
            pass
        try:
            return (self.upload and artifacts.newest(self.client, _artifact(token), "")) or b""
        except (Refused, NoAnswer, artifacts.Unusable) as error:
            log.warning("The stored preview is out of reach, so it is made again. %s", error)
            return b""

    def _path(self, token: str) -> Path:
        return self.folder / "previews" / f"{token}.json"

    def _write(self, path: Path, content: bytes) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            raise StewardError(
                f"Could not write {path} ({error.strerror or error}). "
                "Point XDG_STATE_HOME at a folder that you can write to."
            ) from error


def _artifact(token: str) -> str:
    return f"pr-steward-preview-{token}"


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
