"""Everything that a decider may look at."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from pr_steward.domain.cards import TrackerTraits
from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.effects import digest
from pr_steward.domain.evidence import Evidence, HeadPush, RunPulls, Unavailable
from pr_steward.domain.findings import Finding
from pr_steward.domain.pulls import MergeState, PullRequest, Snapshot
from pr_steward.domain.state import Diagnosis, State
from pr_steward.pulls.checks.cancels import mark_unasked_cancels_failed
from pr_steward.pulls.checks.standing import have_rivals, runs_of_the_pull
from pr_steward.pulls.current_checks import CurrentChecks
from pr_steward.pulls.options import RoundInfo, RunOptions
from pr_steward.pulls.state_draft import StateDraft
from pr_steward.settings.table import Settings

HEAD_SEEN = "head-seen"


@dataclass(frozen=True)
class DecisionContext:
    """The inputs of one round's deciders, and the draft of the state that they produce.

    `requested` says whether the pull request has opted in, and `had_state` whether it had stored state.
    """

    snapshot: Snapshot
    state: State
    settings: Settings
    evidence: Evidence
    options: RunOptions
    round: RoundInfo
    requested: bool = False
    had_state: bool = False

    @property
    def pull(self) -> PullRequest:
        return self.snapshot.pull

    @property
    def now(self) -> datetime:
        return self.snapshot.now

    @property
    def tracker(self) -> TrackerTraits:
        return self.round.tracker

    @property
    def may_comment(self) -> bool:
        return self.settings.comments and not self.pull.locked

    @property
    def only_fixes(self) -> bool:
        """Whether this round may do nothing but prepare or publish a fix."""
        return self.options.only_fixes or self.round.request.wants_task

    @property
    def gets_notices(self) -> bool:
        """Whether the pull request gets notices and card moves. By default only requested ones do."""
        return self.requested or self.settings.notify_for == "all"

    @property
    def followed(self) -> bool:
        """Whether this round sends notices and moves cards."""
        return self.gets_notices and not self.only_fixes

    @property
    def has_readers(self) -> bool:
        """Whether a notice or a status comment may say that the checks have passed. A conflict starts a comment."""
        return self.gets_notices or self.had_state or self.merge is MergeState.CONFLICT

    @cached_property
    def commenters(self) -> set[str]:
        """The logins of everyone who commented or reviewed. GitHub lists a comment in a thread as a review too."""
        return {each.author for each in self.snapshot.comments} | {each.author for each in self.snapshot.reviews}

    @cached_property
    def draft(self) -> StateDraft:
        return StateDraft(self.state)

    @cached_property
    def current_checks(self) -> CurrentChecks:
        contested = have_rivals(runs_of_the_pull(self.snapshot)) and not self.pull.fork
        listed = self.evidence[RunPulls(self.pull.head)] if contested else {}
        pulls_of = {} if isinstance(listed, Unavailable) else listed
        as_shown = CurrentChecks.of(self.snapshot, self.state, self.settings.ignore_checks, pulls_of)
        return mark_unasked_cancels_failed(as_shown, self.evidence, self.state.diagnoses)

    @cached_property
    def reports_of(self) -> Counter[tuple[str, ...]]:
        """How often each check has reported on the head."""
        return Counter(check.identity for check in self.snapshot.checks)

    def diagnosis(self, check: Job) -> Diagnosis:
        return self.draft.diagnoses.get(_failure_key(check)) or Diagnosis()

    def start_diagnosis(self, check: Job, finding: Finding) -> None:
        self.draft.diagnoses[_failure_key(check)] = Diagnosis(finding=finding)

    def remember(self, check: Job, **learnt: Any) -> None:
        """Store the result of a look-up about this failure, so that later rounds need not repeat it."""
        self.draft.diagnoses[_failure_key(check)] = replace(self.diagnosis(check), **learnt)

    def forget_resolved(self, failed_in_the_queue: Iterable[Job]) -> None:
        """Drop the stored diagnoses of checks that no longer fail, and the times that no decider asked for."""
        self.draft.prune(set(map(_failure_key, (*self.current_checks.having(CheckState.FAILED), *failed_in_the_queue))))

    @property
    def merge(self) -> MergeState:
        """The merge state. A conflict or an outdated base still counts while GitHub is recomputing it."""
        return next((merge for merge in MergeState if merge in self.state.conditions), self.pull.merge)

    @cached_property
    def pushed_at(self) -> datetime:
        """When this commit became the head. A commit's own dates are the author's to set, so they are not used."""
        arrived = self.snapshot.first_suite_at or self._arrival_without_suites()
        return max(arrived, self.pull.created_at, self.snapshot.force_pushed_at or arrived)

    def _arrival_without_suites(self) -> datetime:
        pushed = self.evidence[HeadPush(self.pull.head_repository, self.pull.head_branch, self.pull.head)]
        if isinstance(pushed, Unavailable):
            return min([self.state.conditions[HEAD_SEEN], *(check.started_at for check in self.snapshot.checks)])
        return pushed.at


def _failure_key(check: Job) -> str:
    """Return the key of a failure's diagnosis. A job's id is enough; other checks can fail again under one id."""
    return str(check.id) if check.run else digest(*check.identity, check.changed_at)
