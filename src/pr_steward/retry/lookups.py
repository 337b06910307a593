"""What the step reads from GitHub after a failure: the settings, our issues, and the files that the change touches."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path

from pr_steward.ci.diff import FILES_COMPARED, FILES_LISTED
from pr_steward.ci.issues.flaky import failures_in
from pr_steward.ci.issues.links import our_issues
from pr_steward.ci.needs import ChangedSince
from pr_steward.connection import Connection
from pr_steward.domain.errors import StewardError
from pr_steward.domain.issues import Issue
from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.github import commits, issues
from pr_steward.github.errors import Json
from pr_steward.github.graphql import dig
from pr_steward.github.repository import read_settings_file
from pr_steward.settings.sources import Overrides, resolve
from pr_steward.settings.table import Settings
from pr_steward.text import versioned


class StepLookups:
    """Reads each thing once, when it is first needed. A look-up that fails raises a `StewardError`."""

    def __init__(self, connect: Callable[[], Connection], overrides: Overrides, environ: Mapping[str, str]) -> None:
        self._connect = connect
        self._overrides = overrides
        self._environ = environ

    @cached_property
    def connection(self) -> Connection:
        return self._connect()

    @cached_property
    def settings(self) -> Settings:
        """The settings. An infra fault is retried even if their file is out of reach."""
        try:
            return resolve(self._overrides, read_settings_file(self.connection.graph))
        except StewardError:
            return resolve(self._overrides, None)

    @cached_property
    def issues(self) -> dict[tuple[str, str], Issue]:
        """Our open issues, by the keys of their failures. Of two for one failure, a quarantined one counts."""
        listed = issues.ours(self.connection.client, our_issues(self.settings, WORKFLOW_BOT), state="open")
        in_order = sorted((issue for issue in listed if issue.is_open), key=lambda issue: issue.is_quarantined)
        return {failure.key: issue for issue in in_order for failure in failures_in(issue.body)}

    def changed_files(self) -> tuple[str, ...] | None:
        """Return the files of the change under test, or None if the event does not say, or GitHub lists only some."""
        name = self._environ.get("GITHUB_EVENT_NAME")
        event = self._event()
        client = self.connection.client
        if number := dig(event, "pull_request", "number"):
            listed = tuple(file.path for file in commits.pull_files(client, number))
            return listed if len(listed) < FILES_LISTED else None
        default = dig(event, "repository", "default_branch")
        is_on_default = event.get("ref") == f"refs/heads/{default}"
        if name == "schedule" or (name == "workflow_dispatch" and is_on_default):
            return ()
        if name == "merge_group":
            base, head = dig(event, name, "base_sha"), dig(event, name, "head_sha")
        elif name in ("push", "workflow_dispatch"):
            base = event.get("before") if is_on_default else default
            head = event.get("after") or self._environ.get("GITHUB_SHA")
        else:
            return None
        compared = commits.changed_since(client, ChangedSince(base, head)) if base and head else None
        return compared if compared is not None and len(compared) < FILES_COMPARED else None

    def _event(self) -> dict[str, Json]:
        try:
            return versioned.decode(Path(self._environ.get("GITHUB_EVENT_PATH", "")).read_bytes(), dict[str, Json])
        except (OSError, versioned.Damaged):
            return {}
