"""What the subjects share that keep their state in an issue of ours."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pr_steward.ci.issues.inputs import IssueInputs
from pr_steward.ci.issues.links import our_issues
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, Plan
from pr_steward.domain.effects import Effect, SetIssueState
from pr_steward.domain.issues import Issue
from pr_steward.domain.reports import IssueReport
from pr_steward.domain.state import State
from pr_steward.engine.progress import Progress
from pr_steward.engine.round import run_round
from pr_steward.engine.watcher import Watcher
from pr_steward.stores.issue import IssueBody, IssueStore


class IssueSubject(ABC):
    """It serves one round. A subclass says which issues are its own, and decides."""

    kind = ""
    branch = ""

    def __init__(self, watcher: Watcher) -> None:
        self.progress = Progress()
        self._watcher = watcher
        self._connection = watcher.connection
        self._found: State | None = None
        self._open([])
        watcher.lookups.forget_failures()

    @abstractmethod
    def own_issues(self, issues: Sequence[Issue]) -> list[Issue]:
        """Return those of our issues that are about this subject, oldest first."""

    @abstractmethod
    def alike(self, issues: Iterable[Issue], plan: Plan) -> list[Issue]:
        """Return the issues that another run has opened for this same plan."""

    @abstractmethod
    def plan(self, inputs: IssueInputs) -> Plan:
        """Decide on the subject and its issue."""

    def run(self) -> IssueReport:
        run_round(self, self._watcher.gate, self.progress)
        progress, plan = self.progress, self.progress.plan or Plan((), State())
        failure, written = progress.failure or progress.unsent_notices, self.body.written
        if failure and failure.refused and failure.phase == "state":
            self._watcher.no_issues, failure = failure.message, None
        if self._connection.client.read_only and self._found and plan.state.issue != self._found.issue:
            written = "edited" if self.body.issue else "opened"
        return IssueReport(
            name=str(self),
            branch=self.branch,
            issue=self.body.issue.url if self.body.issue else "",
            written=written,
            decisions=plan.decisions,
            actions=tuple(progress.actions),
            failure=failure,
        )

    def read(self, progress: Progress) -> None:
        if self._found is not None and not progress.failure:
            self._latest = self.body.refresh()

    def load(self, progress: Progress) -> State:
        if progress.failure:
            return progress.state
        if self._found is None:
            self._open(self.own_issues(self._watcher.issues(self.kind)))
            self._found = self.store.load()
            return self._found
        written = self.body.written
        self._open(self._latest)
        self.body.written = written
        return self.store.load().merged_with([progress.state])

    def _open(self, issues: Sequence[Issue]) -> None:
        graph, messages = self._connection.graph, self._connection.messages
        authors = our_issues(self._connection.settings, graph.viewer).authors
        self.body = IssueBody(graph, messages, authors, issues, self.alike)
        self.store = IssueStore(self.body, graph, messages)

    def decide(self, progress: Progress) -> Plan:
        if progress.failure:
            held = (progress.plan or Plan((), progress.state)).holding(DecisionId.HOLD_ERROR)
            return replace(held, state=progress.state, read_only=not progress.has_unsaved_claims)
        now = self._connection.client.now
        settings = self._connection.settings
        issue = self.body.issue
        state = replace(progress.state, ledger=tuple(entry.lost_if_overdue(now) for entry in progress.state.ledger))
        effects = (entry.effect for entry in progress.state.ledger if isinstance(entry.effect, SetIssueState))
        state = state.confirming(each for each in effects if issue and issue.is_open == each.is_open)
        inputs = IssueInputs(
            issue=issue,
            state=state,
            settings=settings,
            now=now,
            may_open=self.kind in settings.open_issues and not self._watcher.no_issues,
            paused_channels=frozenset(self._watcher.gate.failing_channels | state.waiting_channels(now)),
        )
        return self.plan(inputs)

    def perform(self, decision: Decision, effect: Effect) -> None:
        self._watcher.performer.perform(self.body.issue.number if self.body.issue else 0, decision, effect)

    def conclude(self, plan: Plan) -> Plan:
        return plan
