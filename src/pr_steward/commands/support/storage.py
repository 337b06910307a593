"""Where this process finds the state and the history, and how it hands the next ones to action.yml to upload."""

import dataclasses
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pr_steward.commands.support import events, targets
from pr_steward.commands.support.output import keep_artifact, set_outputs, upload_path
from pr_steward.commands.support.process import Process
from pr_steward.connection import Connection
from pr_steward.domain.errors import RunStopped
from pr_steward.domain.pulls import PullRequest
from pr_steward.engine.watcher import Watcher
from pr_steward.flakes.store import HistoryLocation
from pr_steward.github.actions.artifacts import TRUSTED_EVENTS
from pr_steward.github.client import Client
from pr_steward.pulls.options import RunOptions
from pr_steward.stores.archive import ArtifactStorage
from pr_steward.system.files import write_atomically

NAME = "pr-steward-state"
HISTORY_NAME = "pr-steward-history"
_HISTORY_DAYS = 14  # each sweep that learns something uploads it anew, and a lost one is rebuilt


def watcher_for(
    connection: Connection, options: RunOptions, process: Process, on_merge: Callable[[PullRequest], None] | None = None
) -> Watcher:
    storage = artifact_storage(connection.client, process)
    return Watcher(connection, options, storage, history_location(connection, process), on_merge)


def artifact_storage(client: Client, process: Process) -> ArtifactStorage:
    """Return where the state artifact is. A run uploads to its own repository, also when it watches another."""
    if not process.variable("GITHUB_OUTPUT"):
        return ArtifactStorage(client, NAME)
    watched, name = client.repository, NAME
    home = targets.repository(process.variable("GITHUB_REPOSITORY") or str(watched)).repository or watched
    if not watched.is_named(str(home)):
        client = client.for_repository(home)
        name = f"{NAME}-{watched.owner}-{watched.name}".casefold()
    return ArtifactStorage(client, name, process.workflow_in(home), _Upload(process, name), _is_distrusted(process))


def history_location(connection: Connection, process: Process) -> HistoryLocation:
    """Return where the history is. It lies beside the state artifact, and is trusted on the same terms."""
    state = artifact_storage(connection.client, process)
    name = HISTORY_NAME + state.name.removeprefix(NAME)
    upload = partial(keep_artifact, process, name, days=_HISTORY_DAYS) if state.keep else None
    # The upload step does not work on Enterprise Server, and a history that no later run has is not worth its requests.
    is_lost = upload is not None and (state.distrusted or connection.client.hosts.rest.endswith("/api/v3"))
    file = connection.state_folder / "history.json"
    return HistoryLocation(state.client, name, state.workflow, file, upload, would_be_lost=is_lost)


def history_to_read(connection: Connection, process: Process) -> HistoryLocation:
    """A command that only reads may run in a workflow of its own, so the history of any workflow counts."""
    return dataclasses.replace(history_location(connection, process), workflow="", upload=None)


def _is_distrusted(process: Process) -> bool:
    event = process.variable("GITHUB_EVENT_NAME")
    if event in ("pull_request", "pull_request_target"):
        return events.is_about_a_fork(event, events.payload_at(process.variable("GITHUB_EVENT_PATH")))
    return bool(event) and event not in TRUSTED_EVENTS


class _Upload:
    """Writes the state for the upload step. It does so at every change, in case the process is killed."""

    def __init__(self, process: Process, name: str) -> None:
        self._process = process
        self._name = name
        self._path: Path | None = None

    def __call__(self, content: bytes) -> None:
        try:
            path = self._path or upload_path(self._process, "state.json")
            write_atomically(path, content)
        except OSError as error:
            raise RunStopped(f"Could not write the state artifact ({error}). Check RUNNER_TEMP.") from error
        if self._path is None:
            set_outputs(self._process, {"state-name": self._name, "state-path": str(path)})
        self._path = path
