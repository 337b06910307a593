"""What is known about one failed job. Each fact is looked up when a rule first asks, unless a diagnosis has it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from pr_steward.ci import base_branch, diff, history
from pr_steward.ci.job_logs import RunEvidence
from pr_steward.ci.job_names import matrix_of
from pr_steward.ci.verdicts import MESSAGES_SHOWN, Change
from pr_steward.domain.checks import Job
from pr_steward.domain.evidence import LookupFailed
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
        self.log = evidence.log_of(job)
        self.finding = self.log.finding
        self.diagnosis = self.log.diagnosis
        self.sorted_so_far: FailureGroups | None = None
        self._evidence = evidence
        self._lookups = evidence.lookups

        alike = evidence.sharing_a_cause_with(job)
        self.fails_across_its_matrix = sum(matrix_of(other.name) == matrix_of(job.name) for other in alike) > 1
        # Jobs with one cause are described in the same words, so that they are reported together.
        self.shown_finding = evidence.log_of(alike[0]).finding if alike else self.finding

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
        base = base_branch.failed_jobs(self.job, self.finding, self.change, self._lookups, self.diagnosis)
        on_base = base_branch.shared_failures(self.job, failures, base, self._evidence)
        rest = [failure for failure in failures if failure.key not in on_base.keys]
        if on_base.jobs:
            self._learn(base_job=on_base.jobs[0].name, diff="")  # the relation was about the base's failures too

        flaky = self._flaky(rest, may_be_on_base=on_base.unread) if rest else history.Flaky()
        if not base.pending:
            self._learn(base=on_base.summary if base.failed else "green")
        return FailureGroups(
            new=_group([failure for failure in rest if failure.key not in flaky.keys], ()),
            base=_group([each for each in failures if each.key in on_base.keys], [job.url for job in on_base.jobs]),
            flaky=_group([failure for failure in rest if failure.key in flaky.keys], flaky.links),
        )

    def _base_has_begun_to_fail(self) -> bool:
        """Whether to sort the failures again. If that cannot be told, what was seen before still holds."""
        if self.diagnosis.base not in ("", "green"):
            return False
        try:
            base = base_branch.failed_jobs(self.job, self.finding, self.change, self._lookups, self.diagnosis)
        except LookupFailed:
            return False
        if not base.failed and not base.pending:
            self._learn(base="green")
        return bool(base.failed)

    def _flaky(self, failures: list[FailedTest], *, may_be_on_base: bool) -> history.Flaky:
        """Find the flaky failures. Other commits excuse no error of the source, a whole matrix or a changed test."""
        here = history.passed_in_another_attempt(self.job, self.finding, failures, self._evidence)
        rest = [failure for failure in failures if failure.key not in here.keys]
        if not rest or self.finding.deterministic or self.fails_across_its_matrix:
            return here
        if self.finding.kind == "test" and self.relation(rest) == "named":
            return here

        had_none_before = self.diagnosis.groups is not None and not self.diagnosis.groups.flaky.count
        if may_be_on_base or had_none_before or not self.finding.may_be_a_known_flake:
            return here
        elsewhere = history.passed_on_a_rerun(self.job, rest, self.change.as_of, self._lookups)
        self._learn(flaked_elsewhere=bool(elsewhere.keys))
        return history.Flaky(here.keys | elsewhere.keys, (*here.links, *elsewhere.links))

    def look_whether_the_base_is_fixed(self) -> None:
        with suppress(LookupFailed):  # then the last answer stands
            is_fixed = base_branch.is_fixed(self.job, self.diagnosis.base_job, self.change, self._lookups)
            self._learn(base_is_fixed=is_fixed)

    def relation(self, failures: Sequence[FailedTest] = ()) -> str:
        """Return how the failures' files relate to the change: see `diff.relation_to`."""
        failures = failures or self.finding.failures
        if not self.diagnosis.diff and any(failure.paths for failure in failures):
            self._learn(diff=diff.relation_to(self.change, failures, self._lookups))
        return self.diagnosis.diff or "unclear"

    def is_unrelated(self) -> bool:
        """Whether the job has new failures that may be flaky, all in files that the change does not touch."""
        has_new_failures = self.sorted_so_far is not None and self.sorted_so_far.new.count > 0
        may_be_flaky = self.finding.may_be_a_known_flake and not self.finding.deterministic
        return has_new_failures and may_be_flaky and self.relation() == "unrelated"

    def green_on(self) -> str:
        """Return the latest earlier commit on which the job passed, or an empty string."""
        if self.diagnosis.green_on is None:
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
