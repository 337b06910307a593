"""Chooses the store for a pull request, and merges in what the other two hold."""

import logging
import os
from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from pr_steward.connection import Connection
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Plan
from pr_steward.domain.effects import Effect, Notify, Rerun
from pr_steward.domain.errors import NewerState, NoAnswer, Refused, RunStopped
from pr_steward.domain.notices import TO_TERMINAL
from pr_steward.domain.pulls import Comment, Snapshot, is_a_person
from pr_steward.domain.state import State, Watch
from pr_steward.github.permissions import can_push
from pr_steward.pulls.needs import CanPush
from pr_steward.stores.archive import Archive, ArtifactStorage
from pr_steward.stores.artifact import ArtifactStore
from pr_steward.stores.comment import CommentStore
from pr_steward.stores.file import FileStore
from pr_steward.stores.marker import CommentRenderer, notices_of_the_author, state_in, status_comments
from pr_steward.stores.protocol import Store
from pr_steward.stores.status_comments import StatusComments

log = logging.getLogger(__name__)


class Stores:
    def __init__(self, connection: Connection, storage: ArtifactStorage, prose: CommentRenderer) -> None:
        self._connection = connection
        self._graph = connection.graph
        self._storage = storage
        self._prose = prose
        self._archive: Archive | None = None

    @property
    def kind(self) -> str:
        """The store that the settings choose: `comment`, `file` or `artifact`."""
        settings = self._connection.settings
        by_default = "comment" if self._connection.in_actions else "file"
        chosen = by_default if settings.state == "auto" else settings.state
        return chosen if settings.comments or settings.state == "file" else "artifact"

    @property
    def would_be_lost(self) -> bool:
        """Whether the next run would ignore what this one stores."""
        return self.kind == "artifact" and self._storage.distrusted

    def kind_for(self, snapshot: Snapshot) -> str:
        """Return the pull request's kind of store.

        A local run uses the status comment if there is one, and a file in place of the artifact.
        """
        if self.kind == "artifact" and (self._storage.keep or self._only_reads_the_artifact(snapshot)):
            return "artifact"
        joins = self.kind == "file" and self._connection.settings.comments and self._may_edit_a_comment(snapshot)
        return "comment" if self.kind == "comment" or joins else "file"

    def _may_edit_a_comment(self, snapshot: Snapshot) -> bool:
        """A contributor from a fork may edit only their own."""
        comments = self._status_comments(snapshot)
        return bool(comments) and (comments[0].ours or not snapshot.pull.fork or self._can_push)

    @cached_property
    def _can_push(self) -> bool:
        client = self._graph.client
        return not is_a_person(self._graph.viewer) or can_push(client, CanPush(str(client.repository)))

    def can_do_without(self, snapshot: Snapshot, preview: Callable[[State], Plan]) -> bool:
        """Whether a round may leave the artifact unfetched, which saves several requests.

        It may while CI runs for the first time and all is well, if even a requested pull request with an empty ledger
        would have nothing to do. `preview` decides with a given state.
        """
        states = [check.state for check in snapshot.checks] + [run.state for run in snapshot.runs]
        is_going_well = all(state.pending or state.passing for state in states)
        is_first = all(run.attempt == 1 for run in snapshot.runs)
        if self.kind != "artifact" or self._archive is not None or not (is_going_well and is_first):
            return False
        if not any(state.pending for state in states) or snapshot.pull.state != "open":
            return False
        plan = replace(preview(State(watch=Watch(requested=True))), requested=False)
        return plan.has(DecisionId.CHECKS_RUNNING) and not plan.actions and not plan.worth_keeping

    def open(self, kind: str, snapshot: Snapshot) -> Store:
        if kind == "artifact":
            return ArtifactStore(self.archive(), snapshot.pull, self._publish)
        if kind == "comment":
            place = StatusComments(self._graph, snapshot, self._connection.settings.state_author)
            return CommentStore(place, self._graph.client.timer, self._prose)
        return self._file(snapshot)

    def load(self, snapshot: Snapshot, store: Store) -> State:
        """Load the store's state, with the other stores' ledgers merged in.

        An empty store starts from the Action's state.
        """
        shared = [] if store.in_comment else [state_in(comment.body) for comment in self._status_comments(snapshot)]
        if not isinstance(store, ArtifactStore) and (archive := self._archive_at_hand()):
            shared.insert(0, archive.state_of(snapshot.pull.number))
        others = [state.only_spent() for state in shared if state]
        own = store.load()
        start = own if own.head else next(iter(others), own)
        if not isinstance(store, FileStore) and self._has_a_file(snapshot):
            others.append(self._file(snapshot).load().only_spent())
        others.append(notices_of_the_author(snapshot, self._connection.settings.channels))
        return start.after([start, *others])

    def have_state_of(self, snapshot: Snapshot) -> bool:
        archive = self._archive_at_hand()
        return self._in_comment_or_file(snapshot) or (archive is not None and snapshot.pull.number in archive)

    def find_more_for(self, snapshot: Snapshot, plan: Plan) -> bool:
        """Whether the artifact, left from a change of store, holds state for this pull request.

        Looking costs a request, so it is done only when the plan would act or start storing state.
        """
        if self._archive is not None or plan.read_only or _is_a_first_rerun(snapshot, plan):
            return False
        acts = not all(_only_prints(decision.effect) for decision in plan.actions.values())
        begins = replace(plan, requested=False).worth_keeping and not self._in_comment_or_file(snapshot)
        return (acts or begins) and snapshot.pull.number in self.archive()

    def is_to_be_shared(self, snapshot: Snapshot, plan: Plan) -> bool:
        """Whether a local watch now starts a status comment, to record for others what it sends to a channel.

        Any write may end in a notice within its round, as a card's move does.
        """
        settings = self._connection.settings
        may_comment = settings.state == "auto" and self.kind == "file" and not snapshot.pull.locked
        writes = any(decision.effect and decision.effect.sends_request for decision in plan.decisions)
        # A contributor's watch leaves the Action's comment alone.
        return may_comment and writes and bool(settings.channels) and not self._status_comments(snapshot)

    def archive(self, *, only_to_look: bool = False) -> Archive:
        """Fetch the artifacts once.

        An error stops the run only if the state is kept there. With `only_to_look`, a newer version is just a flaw.
        """
        if self._archive is None:
            archive = Archive()
            try:
                archive.fetch(self._storage)
            except (Refused, NoAnswer, NewerState) as error:
                if only_to_look and isinstance(error, NewerState):
                    archive.flaws.add("newer")
                elif self.kind == "artifact":
                    raise RunStopped(str(error)) from error
                log.debug("No state artifact is carried over. %s", error)
            self._archive = archive
            if self.kind == "artifact" and archive.due:
                self._publish()
        return self._archive

    def next_poll(self) -> None:
        """Forget the artifacts in a local watch, since the Action may have uploaded newer ones."""
        self._archive = self._archive if self._storage.keep else None

    def _only_reads_the_artifact(self, snapshot: Snapshot) -> bool:
        """Whether a read-only run should use the artifact.

        It does, unless only the local file has this pull request.
        """
        only_local = snapshot.pull.number not in self.archive() and self._has_a_file(snapshot)
        return self._graph.client.read_only and not only_local

    def _archive_at_hand(self) -> Archive | None:
        return self.archive() if self.kind == "artifact" else self._archive

    def _publish(self) -> None:
        if self._storage.keep and not self._storage.distrusted and not self._graph.client.read_only:
            self._storage.keep(self.archive().encoded(self._graph.client.now))

    def _in_comment_or_file(self, snapshot: Snapshot) -> bool:
        return bool(self._status_comments(snapshot)) or self._has_a_file(snapshot)

    def _status_comments(self, snapshot: Snapshot) -> list[Comment]:
        return status_comments(snapshot.comments, self._connection.settings.state_author)

    def _file(self, snapshot: Snapshot) -> FileStore:
        return FileStore(self._connection.state_folder, snapshot.pull.number)

    def _has_a_file(self, snapshot: Snapshot) -> bool:
        return os.path.lexists(self._file(snapshot).path)


def _is_a_first_rerun(snapshot: Snapshot, plan: Plan) -> bool:
    """Whether the plan only reruns runs that are in their first attempt. No ledger could forbid that."""
    effects = [decision.effect for decision in plan.actions.values()]
    only_reruns = bool(effects) and all(isinstance(effect, Rerun) for effect in effects)
    return only_reruns and all(run.attempt == 1 for run in snapshot.runs)


def _only_prints(effect: Effect | None) -> bool:
    return isinstance(effect, Notify) and effect.channel == TO_TERMINAL
