"""Sorts each failure of a job into one group: on the base, flaky or new."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pr_steward.domain.checks import Job
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.findings import FailedTest, FailedTests, FailureGroup, FailureGroups, Finding
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures import base_branch, history
from pr_steward.pulls.failures.diff import relation_to_diff
from pr_steward.pulls.failures.job_logs import JobLogs

T = TypeVar("T")

NEW_SHOWN = 25
OTHERS_SHOWN = 10
MESSAGES_SHOWN = 5


class FailureSorter:
    """Sorts one job's failures, and stores the result. `doubts` names the look-ups that failed or were cut short."""

    def __init__(self, check: Job, logs: JobLogs, context: DecisionContext) -> None:
        self.doubts: list[str] = []
        self._check = check
        self._logs = logs
        self._context = context
        self._finding = logs[check].finding

    def sort(self, *, with_history: bool) -> FailureGroups:
        """Return the groups. They are sorted again only if the base has begun to fail since they were stored."""
        known, all_new = self._context.diagnosis(self._check), FailureGroups(FailureGroup(self._count()))
        if not self._finding.fingerprint:
            return all_new
        if known.groups and known.base in ("same", "other", "unread"):
            self.doubts += ["base"] * (known.base == "unread")
            return known.groups
        base = self._answer("base", base_branch.failed_jobs(self._check, self._finding, self._context))
        if known.groups and not (base and base.failed):
            self._remember_base(base, None)
            return known.groups
        if (failures := self._answer("log", self._logs.failures(self._check))) is None:
            return known.groups or all_new
        on_base = self._on_base(failures, base)
        groups = _for_storage(self._grouped(failures, on_base, with_history=with_history))
        if not self.doubts:
            self._context.remember(self._check, groups=groups)
        if on_base:
            self._remember_base(base, on_base)
            self.doubts += ["base"] * on_base.unread
        return groups

    def sort_in_full(self) -> FailureGroups | None:
        """Return the groups with every failure and its error, which are too large to store."""
        known = self._context.diagnosis(self._check).groups
        if not (failures := self._answer("log", self._logs.failures(self._check))):
            return known
        base = self._answer("base", base_branch.failed_jobs(self._check, self._finding, self._context))
        return self._grouped(failures, self._on_base(failures, base), with_history=bool(known and known.flaky.count))

    def _on_base(self, failures: Sequence[FailedTest], base: base_branch.BaseJobs | None) -> base_branch.OnBase | None:
        shared = base_branch.shared_failures(self._check, failures, base, self._logs, self._context) if base else None
        return self._answer("base", shared) if shared else None

    def _grouped(
        self, failures: Sequence[FailedTest], on_base: base_branch.OnBase | None, *, with_history: bool
    ) -> FailureGroups:
        base_keys = on_base.keys if on_base else set()
        rest = [failure for failure in failures if failure.key not in base_keys]
        if base_keys:
            self._context.remember(self._check, diff="")  # it may have been about the base's failures too
        flaky = (
            self._flaky(rest, with_history=with_history and not (on_base and on_base.unread))
            if rest
            else history.Flaky()
        )
        return FailureGroups(
            new=_group([failure for failure in rest if failure.key not in flaky.keys], ()),
            base=_group(
                [failure for failure in failures if failure.key in base_keys],
                [job.url for job in on_base.jobs] if on_base else (),
            ),
            flaky=_group([failure for failure in rest if failure.key in flaky.keys], flaky.links),
        )

    def _flaky(self, failures: list[FailedTest], *, with_history: bool) -> history.Flaky:
        """An error that follows from the source, a whole matrix or a changed test is not excused by other runs."""
        check, context = self._check, self._context
        here = self._answer("history", history.absent_from_another_attempt(check, self._finding, failures, context))
        here = here or history.Flaky()
        rest = [failure for failure in failures if failure.key not in here.keys]
        if not rest or self._finding.deterministic or self._logs.fails_across_its_matrix(check):
            return here
        is_changed = (
            self._finding.kind == "test" and self._answer("diff", relation_to_diff(check, rest, context)) == "named"
        )
        if is_changed or self.doubts or not (with_history and self._finding.complete):
            return here
        lately = self._answer("history", history.passed_on_a_rerun(check, rest, context)) or history.Flaky()
        return history.Flaky(here.keys | lately.keys, (*here.links, *lately.links))

    def _remember_base(self, base: base_branch.BaseJobs | None, on_base: base_branch.OnBase | None) -> None:
        if on_base and on_base.jobs:
            self._context.remember(self._check, base_job=on_base.jobs[0].name, base_url=on_base.jobs[0].url)
        if base and not base.pending:
            found = on_base and ("unread" if on_base.unread else "same" if on_base.jobs else "other")
            self._context.remember(self._check, base=found if base.failed and found else "green")

    def _count(self) -> int:
        return self._finding.tests.found if self._finding.tests and self._finding.has_tests else 1

    def _answer(self, doubt: str, answer: T | Unavailable) -> T | None:
        if isinstance(answer, Unavailable):
            self.doubts.append(doubt)
            return None
        return answer


def every_failing_test(checks: Sequence[Job], context: DecisionContext) -> dict[Job, FailureGroups | None]:
    """Return all the failing tests of each check that has some, sorted into their groups."""
    found: dict[Job, FailureGroups | None] = {}
    for run in {check.run for check in checks}:
        jobs = [check for check in checks if check.run == run]
        logs = JobLogs(jobs, context)
        with_tests = (job for job in jobs if logs[job].finding.has_tests)
        found |= {job: FailureSorter(logs[job].like or job, logs, context).sort_in_full() for job in with_tests}
    return found


def _group(failures: Sequence[FailedTest], links: Sequence[str]) -> FailureGroup:
    return FailureGroup(len(failures), tuple(failures), tuple(links))


def _for_storage(groups: FailureGroups) -> FailureGroups:
    new = _shortened(groups.new, NEW_SHOWN, MESSAGES_SHOWN)
    return FailureGroups(new, _shortened(groups.base, OTHERS_SHOWN), _shortened(groups.flaky, OTHERS_SHOWN))


def _shortened(group: FailureGroup, shown: int, with_messages: int = 0) -> FailureGroup:
    """Keep only what is shown: the first names, and the errors of fewer still."""
    kept = (
        FailedTest(each.id[:200], each.message[:200] if index < with_messages or not each.id else "")
        for index, each in enumerate(group.shown[:shown])
    )
    return FailureGroup(group.count, tuple(kept), group.links)


def describe_failures(finding: Finding, groups: FailureGroups | None) -> dict[str, Any]:
    """Return a decision's facts about the failure. Beside excused failures, the cause and excerpt are the new ones'."""
    tests = finding.tests or FailedTests()
    facts: dict[str, Any] = {name: getattr(finding, name) for name in ("category", "kind", "cause", "excerpt")}
    facts |= {"tests": None, "unread_reports": tests.unread_reports}
    if groups is None or not finding.has_tests:
        return facts
    if groups.new.shown and (groups.base.count or groups.flaky.count):
        lines = [": ".join(filter(None, (each.id, each.message))) for each in groups.new.shown[:MESSAGES_SHOWN]]
        facts |= {"cause": lines[0][:300], "excerpt": "\n".join(lines)}
    listed = {
        name: {
            "count": group.count,
            "tests": [{"id": each.id, "message": each.message} for each in group.shown],
            "evidence": group.links,
        }
        for name, group in (("new", groups.new), ("base", groups.base), ("flaky", groups.flaky))
    }
    return facts | {"tests": {"count": tests.count, "complete": tests.complete, **listed}}
