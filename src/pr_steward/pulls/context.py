"""Everything that a decider may look at."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from msgspec.structs import replace

from pr_steward.ci.reruns.budget import Ledger
from pr_steward.ci.respond import RerunPolicy
from pr_steward.ci.triage import Triage
from pr_steward.ci.verdicts import Change
from pr_steward.domain.cards import TrackerTraits
from pr_steward.domain.checks import CheckState
from pr_steward.domain.evidence import Evidence, Unavailable
from pr_steward.domain.pulls import WORKFLOW_BOT, MergeState, PullRequest, Snapshot, is_a_person
from pr_steward.domain.state import State
from pr_steward.pulls.current_checks import CurrentChecks
from pr_steward.pulls.needs import AddedHosts, CanPush, ChangedFiles, EarlierCommits, HeadPush, Push
from pr_steward.pulls.options import RoundInfo, RunOptions
from pr_steward.settings.table import Settings

HEAD_SEEN = "head-seen"


@dataclass(frozen=True)
class DecisionContext:
    """The inputs of the deciders, with the state brought up to date. A decider changes nothing here.

    `requested` says whether the pull request has opted in, and `had_state` whether it had stored state.
    """

    snapshot: Snapshot
    state: State
    settings: Settings
    evidence: Evidence
    options: RunOptions
    round: RoundInfo
    tracker: TrackerTraits
    requested: bool = False
    had_state: bool = False

    @property
    def pull(self) -> PullRequest:
        return self.snapshot.pull

    @property
    def now(self) -> datetime:
        return self.snapshot.now

    @property
    def may_comment(self) -> bool:
        return self.settings.comments and not self.lacks_consent and not self.pull.locked

    @property
    def lacks_consent(self) -> bool:
        return self.options.lacks_consent and is_a_person(self.snapshot.viewer)

    @property
    def lacks_write_access(self) -> bool:
        """Whether this is a contributor's own watch of their fork's pull request."""
        is_possible = self.pull.fork and is_a_person(self.snapshot.viewer)
        return is_possible and self.evidence[CanPush(self.pull.repository)] is False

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
    def current_checks(self) -> CurrentChecks:
        return CurrentChecks.looked_up(self.snapshot, self.state, self.settings.ignore_checks, self.evidence)

    @cached_property
    def ledger(self) -> Ledger:
        reports = Counter(check.identity for check in self.snapshot.checks)
        return Ledger(self.state.on_head(), self.snapshot.runs, reports, self.evidence)

    @cached_property
    def policy(self) -> RerunPolicy:
        return RerunPolicy(
            self.settings,
            may_rerequest=self.snapshot.viewer != WORKFLOW_BOT,
            may_probe=not self.round.probes_so_far,
            may_probe_unlisted=self.round.request.sweeping,
        )

    @cached_property
    def triage(self) -> Triage:
        pull = self.pull
        change = Change(
            base=pull.base,
            base_commit=pull.base_commit,
            head=pull.head,
            branch=pull.head_branch,
            fork=pull.head_repository if pull.fork else "",
            pushed_at=self.pushed_at,
            as_of=self.now,
            files=ChangedFiles(pull.number, pull.head),
            added_hosts=AddedHosts(pull.number, pull.head),
            earlier_heads=EarlierCommits(pull.number, pull.head),
        )
        restarting = (replace(job, state=CheckState.RESTARTING) for job in self.current_checks.restarting)
        jobs = (*self.current_checks.checks, *restarting)
        return Triage(jobs, change, self.policy, self.evidence, self.state.cache.diagnoses, self.state.may_quote)

    @property
    def merge(self) -> MergeState:
        """The merge state. A conflict or an outdated base still counts while GitHub is recomputing it."""
        return next((merge for merge in MergeState if merge in self.state.conditions), self.pull.merge)

    @cached_property
    def pushed_at(self) -> datetime:
        """When this commit became the head. A commit's own dates are the author's to set, so they are not used."""
        arrived = self.snapshot.first_suite_at or self._arrival_without_suites()
        return max(arrived, self.pull.created_at, self.snapshot.force_pushed_at or arrived)

    @property
    def head_push(self) -> Push | Unavailable:
        return self.evidence[HeadPush(self.pull.head_repository, self.pull.head_branch, self.pull.head)]

    def _arrival_without_suites(self) -> datetime:
        pushed = self.head_push
        if isinstance(pushed, Unavailable):
            return min([self.state.conditions[HEAD_SEEN], *(check.started_at for check in self.snapshot.checks)])
        return pushed.at
