"""What is known about one failed job. Each fact is looked up when a rule first asks, unless a diagnosis has it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from pr_steward.ci import base_branch, diff, history, hosts
from pr_steward.ci.base_branch import OnBase
from pr_steward.ci.base_results import BaseResults, Twins
from pr_steward.ci.consequences import is_a_consequence, role_in_its_run
from pr_steward.ci.job_logs import RunEvidence
from pr_steward.ci.job_names import may_check_prose
from pr_steward.ci.verdicts import MESSAGES_SHOWN, Change
from pr_steward.domain.checks import WORKFLOWS_FOLDER, Job
from pr_steward.domain.diagnosis import Role
from pr_steward.domain.evidence import LookupFailed, looking_up
from pr_steward.domain.findings import FailedTest, FailureGroup, FailureGroups

NEW_SHOWN = 25
OTHERS_SHOWN = 10


class Case:
    """`diagnosis` grows with each look-up. A method raises `LookupFailed` if one that it needs fails."""

    def __init__(self, job: Job, change: Change, evidence: RunEvidence) -> None:
        # A job whose log was not read is judged by the job of its matrix that it is taken to be like.
        job = evidence.log_of(job).like or job
        self.job = job
        self.change = change
        self.graph = evidence.graph
        self.log = evidence.log_of(job)
        self.finding = self.log.finding
        self.diagnosis = self.log.diagnosis
        self.sorted_so_far: FailureGroups | None = None
        self._evidence = evidence
        self._lookups = evidence.lookups

        self._alike = evidence.sharing_a_cause_with(job)
        # Jobs with one cause are described in the same words, so that they are reported together.
        self.shown_finding = evidence.log_of(self._alike[0]).finding if self._alike else self.finding

    @property
    def fails_across_its_matrix(self) -> bool:
        return len(self._alike) > 1 and len(self._legs_among(self._alike)) > 1

    def fails_on_a_minority_of_legs(self) -> bool:
        siblings = self.graph.siblings(self.job)
        failed = self._legs_among([self.job, *(other for other in siblings if other.failed)])
        return 2 * len(failed) < self.graph.position_of(self.job).legs

    def _legs_among(self, jobs: Sequence[Job]) -> list[Job]:
        matrix = self.graph.position_of(self.job).matrix
        return [other for other in jobs if self.graph.position_of(other).matrix == matrix]

    def is_a_consequence(self) -> bool:
        role = role_in_its_run(self.job, self.graph)
        if role not in (Role.FOLLOWS, Role.MAY_SUM_UP) or self.log.unread:
            return role is Role.SUMS_UP
        finding = self.finding
        if finding.has_tests and not finding.failures:
            finding = self._evidence.finding_of(self.job, self.graph.siblings(self.job))
        follows = is_a_consequence(role, finding, self._evidence.failures_beside(self.job))
        self.graph.settle(self.job, Role.SUMS_UP if follows else Role.WORKS)
        return follows

    @cached_property
    def groups(self) -> FailureGroups:
        """The failures that are new, on the base and flaky, with only the first few of each."""
        if not self.finding.fingerprint:
            tests = self.finding.tests
            self.sorted_so_far = FailureGroups(FailureGroup(tests.found if tests and tests.found else 1))
        elif self.diagnosis.groups and not self._base_has_begun_to_fail():
            self.sorted_so_far = self.diagnosis.groups
        else:
            self.sorted_so_far = _shortened(self.groups_in_full())
            self._learn(groups=self.sorted_so_far)
        return self.sorted_so_far

    def groups_in_full(self) -> FailureGroups:
        """Sort every failure into its group."""
        failures = self._evidence.failures_of(self.job)
        base = self._base_results(thorough=self.diagnosis.base != "green")
        on_base = base_branch.shared_failures(self.job, failures, base, self._evidence)
        flaked_there = self._flaked_on_the_base(failures, on_base, base)
        shared = on_base.keys - flaked_there.keys
        rest = [failure for failure in failures if failure.key not in on_base.keys]
        if on_base.jobs:
            # The relation was about the base's failures too.
            self._learn(base_job=base.name_of(on_base.jobs[0]), diff="", changed_file="")

        flaky = flaked_there | (self._flaky(rest, may_be_on_base=on_base.unread) if rest else history.Flaky())
        if not base.is_pending:
            self._learn(base=on_base.summary if base.failed else "green")
        self._note_a_pass(base, on_base.passed_in)
        return FailureGroups(
            new=_group([failure for failure in rest if failure.key not in flaky.keys], ()),
            base=_group([each for each in failures if each.key in shared], [job.url for job in on_base.jobs if shared]),
            flaky=_group([failure for failure in failures if failure.key in flaky.keys], flaky.links),
        )

    def _base_results(self, *, thorough: bool) -> BaseResults:
        shards = self.finding.has_tests
        return BaseResults(self.job, self.change, self._lookups, self._twins, shards=shards, thorough=thorough)

    def _twins(self) -> Twins:
        if self.diagnosis.twins is None:
            self._learn(twins=self.graph.twins_of(self.job))
        return self.diagnosis.twins or ()

    def _note_a_pass(self, base: BaseResults, passed_in: Job | None = None) -> None:
        result = base.own_result
        if result and (not result.failed or result == passed_in):
            self._learn(passed_on_base=result.url or self.job.url)

    def _base_has_begun_to_fail(self) -> bool:
        """Whether to sort the failures again. If that cannot be told, what was seen before still holds."""
        if self.diagnosis.base not in ("", "green") or (self.diagnosis.base and self._more_rounds_will_come):
            return False
        try:
            base = self._base_results(thorough=not self.diagnosis.base)
        except LookupFailed:
            return False
        if not base.failed and not base.is_pending:
            self._learn(base="green")
            self._note_a_pass(base)
        return bool(base.failed)

    @property
    def _more_rounds_will_come(self) -> bool:
        """While other jobs run, each one's end brings a round. The base is then looked at again only by the last."""
        return any(job.state.pending and job.run for job in self.graph.jobs)

    def passed_on_the_base(self) -> str:
        """Return the link to a job of the base in which this passed, or an empty string."""
        if not self.finding.fingerprint and not self.diagnosis.base:
            base = self._base_results(thorough=True)
            self._note_a_pass(base)
            if not base.is_pending:
                self._learn(base="other" if base.failed else "green")
        return self.diagnosis.passed_on_base

    def _flaky(self, failures: list[FailedTest], *, may_be_on_base: bool) -> history.Flaky:
        """Find the flaky failures. Other commits excuse neither a whole matrix, nor an error in a changed file."""
        here = history.passed_in_another_attempt(self.job, self.finding, failures, self._evidence)
        rest = [failure for failure in failures if failure.key not in here.keys]
        if not rest or self.fails_across_its_matrix or self._is_in_a_changed_file(rest):
            return here
        had_none_before = self.diagnosis.groups is not None and not self.diagnosis.groups.flaky.count
        if may_be_on_base or had_none_before or not self.finding.may_be_a_known_flake:
            return here
        if self.finding.deterministic and not history.has_recent_reruns(self.job, self._lookups):
            return here
        elsewhere = history.passed_on_a_rerun(self.job, self.finding, rest, self.change.as_of, self._lookups)
        self._learn(history_was_read=True, flaked_elsewhere=self.diagnosis.flaked_elsewhere or bool(elsewhere.keys))
        return here | elsewhere

    def _flaked_on_the_base(self, failures: Sequence[FailedTest], on_base: OnBase, base: BaseResults) -> history.Flaky:
        """Find the known flakes among the base's failures. One failure there does not show that the base is broken."""
        shared = [failure for failure in failures if failure.key in on_base.keys]
        if not shared or self.finding.deterministic or not self.finding.may_be_a_known_flake:
            return history.Flaky()
        if not history.has_recent_reruns(self.job, self._lookups):
            return history.Flaky()
        known = history.passed_on_a_rerun(self.job, self.finding, shared, self.change.as_of, self._lookups)
        if not known.keys or self.fails_across_its_matrix:
            return history.Flaky()
        keys = known.keys - base_branch.failed_twice(on_base, base, self._evidence)
        if not keys:
            return history.Flaky()
        self._learn(flaked_elsewhere=True)
        return history.Flaky(keys, known.links)

    def _is_in_a_changed_file(self, failures: Sequence[FailedTest]) -> bool:
        if self.finding.deterministic:
            return self.relation(failures) in ("named", "subject")
        return self.finding.kind == "test" and self.relation(failures) == "named"

    def look_whether_the_base_is_fixed(self) -> None:
        with suppress(LookupFailed):  # then the last answer stands
            base = self._base_results(thorough=True)
            self._learn(base_is_fixed=base_branch.is_fixed(self.job, self.diagnosis.base_job, base))

    def relation(self, failures: Sequence[FailedTest] = ()) -> str:
        """Return how the failures' files relate to the change: see `diff.relation_to`."""
        failures = failures or self.finding.failures
        if not self.diagnosis.diff and any(failure.paths for failure in failures):
            relation, file = diff.relation_to(self.change, failures, self._lookups)
            self._learn(diff=relation, changed_file=file)
        return self.diagnosis.diff or "unclear"

    def scope(self) -> str:
        """Return what kind of files the change touches: see `diff.scope_of`."""
        if not self.diagnosis.scope:
            self._learn(scope=diff.scope_of(self.change, self._lookups))
        return self.diagnosis.scope

    def cannot_be_the_change(self) -> bool:
        """Whether the change is only to prose that this job has no concern with."""
        if self.finding.deterministic or (may_check_prose(self.job) and not self.finding.has_tests):
            return False
        return self.scope() == "prose" and self.relation() != "named"

    @looking_up("diff")
    def added_host(self) -> str:
        """Return the host that did not answer, if the change adds it."""
        if self.diagnosis.added_host is None:
            silent = hosts.that_did_not_answer(self.finding)
            if not silent or self.change.added_hosts is None:
                return ""
            added = self._lookups.require(self.change.added_hosts)
            host = next((host for host in silent if host in added and self._may_use(added[host])), "")
            self._learn(added_host=host, changed_file=added.get(host, ""))
        return self.diagnosis.added_host or ""

    def _may_use(self, path: str) -> bool:
        return not path.startswith(f"{WORKFLOWS_FOLDER}/") or path == self.job.workflow_path

    def is_unrelated(self) -> bool:
        """Whether the job has new failures that may be flaky, all in files that the change does not touch."""
        has_new_failures = self.sorted_so_far is not None and self.sorted_so_far.new.count > 0
        may_be_flaky = self.finding.may_be_a_known_flake and not self.finding.deterministic
        return has_new_failures and may_be_flaky and self.relation() == "unrelated"

    def green_on(self) -> str:
        """Return the latest earlier commit on which the job passed, or an empty string."""
        if self.diagnosis.green_on is None and self.change.earlier_heads:
            self._learn(green_on=history.green_earlier(self.job, self.change, self._lookups))
        return self.diagnosis.green_on or ""

    def is_touched_since(self, commit: str) -> bool:
        """Whether later commits touch what fails. They are compared only if the change as a whole does."""
        if self.relation() in ("named", "subject"):
            failures = self._evidence.failures_of(self.job)
            if diff.touched_since(commit, self.change, failures, self._lookups):
                self._learn(diff="touched")
        return self.diagnosis.diff == "touched"

    def _learn(self, **results: Any) -> None:
        self.diagnosis = replace(self.diagnosis, **results)


def _group(failures: Sequence[FailedTest], links: Sequence[str]) -> FailureGroup:
    return FailureGroup(len(failures), tuple(failures), tuple(links))


def _shortened(groups: FailureGroups) -> FailureGroups:
    return FailureGroups(
        new=_first_of(groups.new, NEW_SHOWN, MESSAGES_SHOWN),
        base=_first_of(groups.base, OTHERS_SHOWN),
        flaky=_first_of(groups.flaky, OTHERS_SHOWN),
    )


def _first_of(group: FailureGroup, names: int, messages: int = 0) -> FailureGroup:
    """Keep only what is shown: the first names, and the errors of fewer still."""
    kept = []
    for index, failure in enumerate(group.shown[:names]):
        shows_its_error = index < messages or not failure.id
        kept.append(FailedTest(failure.id[:200], failure.message[:200] if shows_its_error else ""))
    return replace(group, shown=tuple(kept))
