"""What the rounds of one process share: the gate, the state stores and the cached look-ups."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from pr_steward.ci.issues.links import our_issues
from pr_steward.connection import Connection
from pr_steward.domain.cards import TrackerTraits
from pr_steward.domain.checks import Run
from pr_steward.domain.decisions import Plan
from pr_steward.domain.effects import Fixer
from pr_steward.domain.errors import Forbidden, NotFound
from pr_steward.domain.issues import Issue
from pr_steward.domain.pulls import PullRequest, is_a_person
from pr_steward.domain.reports import PullReport, Report
from pr_steward.engine.gate import Gate
from pr_steward.engine.lookups import Lookups
from pr_steward.engine.perform import Performer
from pr_steward.flakes.store import HistoryLocation, HistoryStore
from pr_steward.github.actions import runs
from pr_steward.pulls.options import RunOptions
from pr_steward.render import status_comment
from pr_steward.stores.archive import ArtifactStorage
from pr_steward.stores.select import Stores
from pr_steward.trackers.base import traits_in


class Watcher:
    """`on_merge` is called as soon as a round reads a merged pull request, before it acts."""

    def __init__(
        self,
        connection: Connection,
        options: RunOptions,
        storage: ArtifactStorage,
        history: HistoryLocation,
        on_merge: Callable[[PullRequest], None] | None = None,
    ) -> None:
        self.connection = connection
        self.options = options
        self.on_merge = on_merge
        self.default_branch = ""
        """As the latest round has read it."""
        self.gate = Gate(connection.client)
        self.performer = Performer(connection)
        self.history = HistoryStore(history)
        self.lookups = Lookups(connection, self.history)
        self.stores = Stores(connection, storage, self._render_status_comment)
        self.no_issues = ""
        """Why our issues can be neither read nor written, once that has turned out."""
        self._earlier_polls = 0
        self._note = ""

    @property
    def retrying(self) -> bool:
        """Whether a pull request that has reached `max-retries` gets another try. Only the first poll gives one."""
        return self.options.retry_stuck and not self._earlier_polls

    @property
    def fixer(self) -> Fixer | None:
        """Who would run a fix round that starts now. Each poll of a local watch counts as another attempt."""
        first = self.options.fixer
        return first and replace(first, attempt=first.attempt + self._earlier_polls)

    def next_poll(self) -> None:
        """Get ready for a local watch's next round."""
        self._earlier_polls += 1
        self.forget_reads()

    def forget_reads(self) -> None:
        self.gate.probes_made = 0
        self.gate.failing_channels.clear()
        self.lookups.clear()
        self.history.forget()
        self.stores.next_poll()

    @cached_property
    def tracker(self) -> TrackerTraits:
        return traits_in(self.connection)

    @cached_property
    def newest_runs(self) -> tuple[Run, ...]:
        return runs.page(self.connection.client)

    @property
    def acts_for_the_repository(self) -> bool:
        """Whether to rerun branches and keep issues. On a person's own machine, their token needs `any-author`."""
        connection = self.connection
        return connection.in_actions or connection.settings.any_author or not is_a_person(connection.graph.viewer)

    def issues(self, kind: str) -> tuple[Issue, ...]:
        """Return our issues, if this kind of them is wanted and they can be read."""
        return self._issues if kind in self.connection.settings.open_issues and not self.no_issues else ()

    @cached_property
    def _issues(self) -> tuple[Issue, ...]:
        try:
            return self.lookups.refresh(our_issues(self.connection.settings, self.connection.graph.viewer))
        except (Forbidden, NotFound) as refusal:
            self.no_issues = str(refusal)
            return ()

    def stop_writing_if_state_would_be_lost(self) -> None:
        client = self.connection.client
        if self.stores.would_be_lost and not client.read_only:
            client.read_only, self._note = True, "note.untrusted-run"

    def report(self, pulls: list[PullReport], note: str = "") -> Report:
        client = self.connection.client
        return Report(
            repository=client.repository,
            pulls=tuple(sorted(pulls, key=lambda pull: pull.number)),
            dry_run=client.read_only,
            note=note or self._note,
            no_issues=self.no_issues,
            requests=client.requests,
            writes=client.writes,
        )

    def _render_status_comment(self, plan: Plan, room: int) -> str:
        return status_comment.prose(plan, room, self.connection.messages)
