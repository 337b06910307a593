"""What the rounds of one process share."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pr_steward.domain.decisions import Plan
from pr_steward.domain.errors import RunStopped
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.reports import PullReport, Report
from pr_steward.engine.gate import Gate
from pr_steward.engine.lookups import Lookups
from pr_steward.github.client import Client
from pr_steward.github.graph import Graph
from pr_steward.render import status_comment
from pr_steward.settings.sources import Overrides, SettingsFile, resolve
from pr_steward.settings.table import Settings
from pr_steward.stores.comment import CommentStore
from pr_steward.stores.file import FileStore
from pr_steward.stores.marker import status_comments
from pr_steward.stores.protocol import Store
from pr_steward.watch.situation import Occasion


@dataclass
class Steward:
    client: Client
    overrides: Overrides
    state_folder: Path
    in_actions: bool = False
    occasion: Occasion = field(default_factory=Occasion)
    _settings: Settings | None = None

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.client)

    @cached_property
    def gate(self) -> Gate:
        return Gate(self.client)

    @cached_property
    def lookups(self) -> Lookups:
        return Lookups(self.graph, self.settings.log_signatures)

    @property
    def settings(self) -> Settings:
        if self._settings is None:
            raise RunStopped("The settings file could not be read, so nothing was done.")
        return self._settings

    def configure(self, file: SettingsFile | None) -> None:
        """The file comes with the first reply of a run, and holds for all of it."""
        if self._settings is None:
            self._settings = resolve(self.overrides, file)

    def file_store(self, number: int) -> FileStore:
        return FileStore(self.state_folder, number)

    def store_for(self, snapshot: Snapshot) -> Store:
        """A local run joins the status comment where there is one, so that it shares the Action's ledger."""
        settings = self.settings
        by_choice = settings.state == "comment" or (settings.state == "auto" and self.in_actions)
        if by_choice or status_comments(snapshot.comments, settings.state_author):
            return CommentStore(self.graph, snapshot, settings.state_author, self._prose)
        return self.file_store(snapshot.pull.number)

    def occasion_for(self, store: Store) -> Occasion:
        return replace(
            self.occasion,
            state_in_comment=store.in_comment,
            actions_so_far=self.gate.actions_taken,
            handoffs_so_far=self.gate.handoffs_made,
        )

    def report(self, pulls: list[PullReport], stopped: str = "", note: str = "") -> Report:
        return Report(
            repository=self.client.repository,
            pulls=tuple(sorted(pulls, key=lambda pull: pull.number)),
            dry_run=self.client.read_only,
            note=note,
            stopped=stopped,
            requests=self.client.requests,
            writes=self.client.writes,
        )

    def _prose(self, plan: Plan, room: int) -> str:
        return status_comment.prose(plan, room, self.settings)
