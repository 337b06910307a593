"""Decides whether a failure is the pull request's fault: the steps of docs/triage.md, from the third on."""

from datetime import timedelta
from typing import Any

from pr_steward.domain.checks import Job
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.findings import FailureGroups
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.failures import history
from pr_steward.pulls.failures.base_branch import is_fixed
from pr_steward.pulls.failures.budgets import rerun_budget, reruns_of
from pr_steward.pulls.failures.diff import relation_to_diff, touched_since
from pr_steward.pulls.failures.groups import FailureSorter, describe_failures
from pr_steward.pulls.failures.job_logs import JobLogs
from pr_steward.pulls.failures.job_names import checks_an_agreement
from pr_steward.pulls.failures.reruns import RerunRequest, can_be_rerun
from pr_steward.settings.patterns import any_matches

QUICK = timedelta(minutes=5)
# The reasons for blame that rest on no evidence.
_ASSUMPTIONS = ("quick", "default", "incomplete")

TriageResult = Decision | RerunRequest


def is_listed_as_flaky(check: Job, context: DecisionContext) -> bool:
    return any_matches(context.settings.flaky_checks, check.name, check.label)


def needs_no_log(check: Job, context: DecisionContext) -> bool:
    """Whether the check is listed as flaky and has its rerun left, which it gets whatever its log says."""
    rerun_allowed = context.settings.auto_rerun != "off" and not reruns_of(check, context)
    return is_listed_as_flaky(check, context) and rerun_allowed


class Triage:
    def __init__(self, check: Job, logs: JobLogs, context: DecisionContext) -> None:
        self._check = check
        self._logs = logs
        self._context = context
        self._finding = logs[check].finding
        # A job whose log was not read is judged by the job of its matrix that it is taken to be like.
        self._sample = logs[check].like or check
        self._rerun_used = reruns_of(check, context) > 0
        self._doubts = ["log"] if logs[check].unread else []
        if logs[check].assumed and not self._doubts and self._finding.category == "unknown":
            self._doubts.append("sample")

    def result(self) -> TriageResult:
        if result := self._listed_or_infrastructure() or self._needs_a_person():
            return result
        if self._logs[self._check].awaited:
            return self._decision(DecisionId.CHECK_UNREAD, "log")
        sorter = FailureSorter(self._sample, self._logs, self._context)
        groups = sorter.sort(with_history=self._may_guess("likely", "evidence"))
        self._doubts += sorter.doubts
        steps = (self._none_is_new, self._still_unrelated, self._points_to_the_change, self._without_evidence)
        return next(filter(None, (step(groups) for step in steps)))

    def _listed_or_infrastructure(self) -> TriageResult | None:
        listed, infra = is_listed_as_flaky(self._check, self._context), self._finding.category == "infra"
        if self._rerun_used:
            return self._decision(DecisionId.RERUN_SPENT, "infra") if infra else None
        if self._context.settings.auto_rerun == "off":
            return self._decision(DecisionId.RERUN_OFF, "infra") if infra else None
        return self._request_rerun("listed" if listed else "infra") if listed or infra else None

    def _needs_a_person(self) -> TriageResult | None:
        if self._finding.needs_a_person:
            return self._decision(DecisionId.CHECK_NEEDS_PERSON, self._finding.kind)
        by_name = self._finding.category == "unknown" and checks_an_agreement(self._check)
        return self._decision(DecisionId.CHECK_NEEDS_PERSON, "agreement") if by_name else None

    def _none_is_new(self, groups: FailureGroups) -> TriageResult | None:
        if groups.new.count:
            return None
        if not self._finding.complete:
            return self._blame("incomplete", groups)
        if groups.base.count:
            fixed = is_fixed(self._check, self._context.diagnosis(self._sample).base_job, self._context)
            decision_id = DecisionId.BASE_FIXED if fixed else DecisionId.BASE_BROKEN
            return self._decision(decision_id, "base", groups, evidence=groups.base.links)
        if self._rerun_used or self._context.settings.auto_rerun == "off":
            return self._decision(DecisionId.RERUN_SPENT, "flaky", groups, evidence=groups.flaky.links)
        return self._request_rerun("history", groups, evidence=groups.flaky.links)

    def _still_unrelated(self, groups: FailureGroups) -> TriageResult | None:
        suspected = is_listed_as_flaky(self._check, self._context) or self._was_rerun_as_infrastructure()
        if self._rerun_used and suspected and self._finding.complete and not self._finding.deterministic:
            return (
                self._decision(DecisionId.RERUN_SPENT, "unrelated", groups) if self._in_diff() == "unrelated" else None
            )
        return None

    def _points_to_the_change(self, groups: FailureGroups) -> TriageResult | None:
        if self._logs.fails_across_its_matrix(self._check):
            return self._blame("matrix", groups)
        if self._finding.deterministic:
            return self._blame("deterministic", groups)
        if self._finding.kind == "test" and self._in_diff() == "named":
            return self._blame("changed-test", groups)
        return self._blame("new", groups) if groups.base.count or groups.flaky.count else None

    def _without_evidence(self, groups: FailureGroups) -> TriageResult:
        if self._check.changed_at - self._context.pushed_at <= QUICK:
            return self._blame("quick", groups)
        return self._green_earlier(groups) or self._blame("default", groups)

    def _green_earlier(self, groups: FailureGroups) -> TriageResult | None:
        """Rerun a check that passed on an earlier commit, unless the commits since touch what fails."""
        tests = self._finding.tests
        if not self._may_guess("likely") or (tests and 0 < tests.found < tests.count):
            return None
        commit = history.green_earlier(self._check, self._context)
        if isinstance(commit, Unavailable):
            self._doubts.append("history")
            return None
        if commit and self._is_touched_since(commit):
            return self._blame("touched", groups, commit=commit[:7])
        return self._request_rerun("green-earlier", groups, commit=commit[:7]) if commit and not self._doubts else None

    def _is_touched_since(self, commit: str) -> bool:
        """Compare with that commit only if the pull request as a whole touches the failures' files."""
        if (relation := self._in_diff()) not in ("named", "subject"):
            return relation == "touched"
        failures = self._logs.failures(self._check)
        touched = failures if isinstance(failures, Unavailable) else touched_since(commit, failures, self._context)
        if isinstance(touched, Unavailable):
            self._doubts.append("diff")
        elif touched:
            self._context.remember(self._check, diff="touched")
        return touched is True

    def _may_guess(self, *modes: str) -> bool:
        """Whether a rerun on indirect evidence is allowed. It never is after a failed look-up or an unread log."""
        sure = not self._doubts and not self._logs[self._check].assumed
        possible = not self._rerun_used and can_be_rerun(self._check, self._context)
        return sure and possible and self._context.settings.auto_rerun in modes

    def _in_diff(self) -> str:
        relation = relation_to_diff(self._sample, self._finding.failures, self._context)
        if isinstance(relation, Unavailable):
            self._doubts.append("diff")
            return "unclear"
        return relation

    def _was_rerun_as_infrastructure(self) -> bool:
        budget = rerun_budget(self._check)
        return any(entry.grounds.why == "infra" and budget in entry.spends for entry in self._context.state.spent())

    def _facts(self, why: str, groups: FailureGroups | None) -> dict[str, Any]:
        kin = self._logs.sharing_a_cause_with(self._check)
        finding = self._logs[kin[0]].finding if kin else self._finding
        return {
            "why": why,
            **describe_failures(finding, groups),
            "base": self._context.pull.base,
            "links": {self._check.label: self._check.url},
            "used": int(self._rerun_used),
            "limit": 1,
            "unavailable": tuple(dict.fromkeys(self._doubts)),
        }

    def _decision(
        self, decision_id: DecisionId, why: str, groups: FailureGroups | None = None, **facts: Any
    ) -> Decision:
        return Decision(decision_id, (self._check.label,), self._facts(why, groups) | facts)

    def _blame(self, why: str, groups: FailureGroups, **facts: Any) -> Decision:
        return self._decision(DecisionId.CHECK_FAILED, why, groups, assumed=why in _ASSUMPTIONS, **facts)

    def _request_rerun(self, why: str, groups: FailureGroups | None = None, **facts: Any) -> RerunRequest:
        return RerunRequest(self._check, self._facts(why, groups) | facts)
