"""Where the history is kept: an artifact in a workflow, and a file elsewhere. Trouble with it is only a warning."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from pr_steward.domain.errors import NoAnswer, NotFound, Refused
from pr_steward.domain.history import HISTORY_VERSION, History, Readings
from pr_steward.github.actions import artifacts
from pr_steward.github.client import Client
from pr_steward.system.files import write_atomically
from pr_steward.text import versioned

log = logging.getLogger(__name__)

MAX_BYTES = 8_000_000  # even if it did not compress, a reader would take it
_MAX_FILE_BYTES = 400_000_000
_PASSES_KEPT_FOR = timedelta(days=180)
_FILE_IS_FRESH_FOR = timedelta(days=1)
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class HistoryLocation:
    """An empty `workflow` accepts any workflow's artifact. With `upload`, the file is not used."""

    client: Client
    name: str
    workflow: str
    file: Path
    upload: Callable[[bytes], None] | None = None
    would_be_lost: bool = False


class HistoryStore:
    """Reads the history once in a process."""

    def __init__(self, location: HistoryLocation) -> None:
        self.would_be_lost = location.would_be_lost
        self._location = location
        self._history: History | None = None
        self._newer_places: set[str] = set()

    @property
    def is_newer(self) -> bool:
        """Whether a later release wrote the history where ours would go, so that it is left alone."""
        return bool(self._newer_places) if self._location.upload else str(self._location.file) in self._newer_places

    def load(self, *, strict: bool = False) -> History:
        """Return the history, or an empty one if there is none that can be used.

        With `strict`, raise if GitHub fails to serve it, since an empty one would say that nothing has flaked.
        """
        if self._history is None:
            self._history = self._freshest(strict=strict)
        return self._history

    def _freshest(self, *, strict: bool) -> History:
        own = self._in_the_file()
        if own and own.listed_until and self._location.client.now - own.listed_until < _FILE_IS_FRESH_FOR:
            return own
        try:
            uploaded = self._in_an_artifact()
        except (Refused, NoAnswer) as error:
            if strict and not isinstance(error, NotFound):
                raise
            log.warning("The history is passed over. %s", error)
            uploaded = None
        found = filter(None, (own, uploaded))
        freshest = max(found, key=lambda each: each.listed_until or _LONG_AGO, default=History(version=HISTORY_VERSION))
        freshest.readings = own.readings if own else Readings()
        return freshest

    def forget(self) -> None:
        self._history = None

    @contextmanager
    def changing(self) -> Iterator[History]:
        """Yield the history, and store it afterwards if it has changed, also if the work on it was cut short."""
        before = msgspec.json.encode(history := self.load())
        try:
            yield history
        finally:
            if not self.is_newer and msgspec.json.encode(history) != before:
                room = MAX_BYTES if self._location.upload else _MAX_FILE_BYTES
                self._save(_encoded(history, self._location.client.now, room))

    def _save(self, content: bytes) -> None:
        file = self._location.file
        if self._location.upload:
            self._location.upload(content)
            return
        try:
            file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            write_atomically(file, content)
        except OSError as error:
            log.warning("The history could not be kept in %s (%s). Check XDG_STATE_HOME.", file, error.strerror)

    def _in_the_file(self) -> History | None:
        if self._location.upload:
            return None
        try:
            with self._location.file.open("rb") as file:
                return self._decoded(file.read(_MAX_FILE_BYTES), str(self._location.file))
        except OSError:
            return None

    def _in_an_artifact(self) -> History | None:
        """Any run can upload this name, a fork's too. Such an artifact is never downloaded."""
        client = self._location.client
        for artifact in artifacts.trusted(client, self._location.name, self._location.workflow):
            try:
                content = artifacts.download(client, artifact)
            except artifacts.Unusable:
                content = b""
            if content is not None:
                return self._decoded(content if len(content) <= MAX_BYTES else b"", f"run {artifact.run_id}")
        return None

    def _decoded(self, content: bytes, place: str) -> History | None:
        try:
            return _migrated(versioned.decode_up_to(HISTORY_VERSION, content, History))
        except versioned.Damaged:
            log.warning("The history of %s is passed over: it is damaged or too large. A sweep rebuilds it.", place)
        except versioned.LaterVersion:
            self._newer_places.add(place)
            log.warning("The history of %s is passed over: a later release wrote it. Upgrade PR Steward.", place)
        return None


def _migrated(history: History) -> History:
    """Version 1 has no record of each run, and no fork's flakes. So what it had listed is to be listed again."""
    if history.version == 1:
        history.version, history.listed_until = HISTORY_VERSION, None
    return history


def _encoded(history: History, now: datetime, room: int) -> bytes:
    """Drop what is too old, and then the oldest runs and attempts until the rest fits. Forks' go first."""
    oldest = now - timedelta(days=history.days)
    attempts = history.attempts
    runs = history.runs
    kept = history.readings
    history.read_runs = {run: read for run, read in history.read_runs.items() if read[1] >= oldest}
    history.read_reports = {report: at for report, at in history.read_reports.items() if at >= oldest}
    history.may_be_rerun = {run: at for run, at in history.may_be_rerun.items() if at >= oldest}
    history.failed_at = {key: at for key, at in history.failed_at.items() if now - at <= _PASSES_KEPT_FOR}
    runs = {
        run_id: run
        for run_id, run in sorted(runs.items(), reverse=True)
        if run.created_at >= oldest or (run.passed and now - run.created_at <= _PASSES_KEPT_FOR)
    }
    kept.jobs = {run_id: jobs for run_id, jobs in kept.jobs.items() if run_id in runs}
    kept.origins = {run_id: origin for run_id, origin in kept.origins.items() if run_id in runs}
    commits = {run.commit for run in runs.values()}
    kept.diffs = {key: paths for key, paths in kept.diffs.items() if key.partition("...")[2] in commits}
    job_ids = {job.id for jobs in kept.jobs.values() for _, job in jobs}
    kept.findings = {job_id: finding for job_id, finding in kept.findings.items() if job_id in job_ids}

    history.attempts, history.runs = [], {}
    room -= len(msgspec.json.encode(history)) + 100
    for attempt in sorted(attempts, key=lambda attempt: (not attempt.fork, attempt.at), reverse=True):
        if attempt.at >= oldest and (size := len(msgspec.json.encode(attempt)) + 1) <= room:
            history.attempts.append(attempt)
            room -= size
    for run_id, run in runs.items():
        if (room := room - len(msgspec.json.encode({run_id: run}))) >= 0:
            history.runs[run_id] = run
    return msgspec.json.encode(history)
