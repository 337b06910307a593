"""Whose failure is it? Steps 3 to 10 of docs/triage.md; the first that matches decides."""

from datetime import timedelta
from typing import Any

from pr_steward.domain.checks import Check
from pr_steward.domain.decisions import Decision
from pr_steward.domain.evidence import Unavailable
from pr_steward.settings.patterns import any_matches
from pr_steward.watch import base_branch, precedents
from pr_steward.watch.budgets import rerun_budget, reruns_of
from pr_steward.watch.readings import Readings
from pr_steward.watch.reruns import Wish, can_be_rerun
from pr_steward.watch.situation import Situation

QUICK = timedelta(minutes=5)

Verdict = Decision | Wish


def is_listed_as_flaky(check: Check, situation: Situation) -> bool:
    return any_matches(situation.settings.flaky_checks, check.name, check.label)


def needs_no_log(check: Check, situation: Situation) -> bool:
    """A check that is listed as flaky gets its rerun whatever its log says."""
    rerun_allowed = situation.settings.auto_rerun != "off" and not reruns_of(check, situation)
    return is_listed_as_flaky(check, situation) and rerun_allowed


class Triage:
    def __init__(self, check: Check, readings: Readings, situation: Situation) -> None:
        self._check = check
        self._readings = readings
        self._situation = situation
        self._finding = readings[check].finding
        self._rerun_used = reruns_of(check, situation) > 0
        self._doubts = ["log"] if readings[check].unread else []
        if readings[check].assumed and not self._doubts and self._finding.category == "unknown":
            self._doubts.append("sample")

    def verdict(self) -> Verdict:
        steps = (
            self._flaky_or_infrastructure,
            self._broken_base,
            self._shared_by_several_jobs,
            self._deterministic_or_in_the_diff,
            self._recovered_before,
            self._soon_after_the_push,
            self._green_earlier,
        )
        return next(filter(None, (step() for step in steps)), None) or self._the_pull_requests("default")

    def _flaky_or_infrastructure(self) -> Verdict | None:
        listed, infra = is_listed_as_flaky(self._check, self._situation), self._finding.category == "infra"
        if not self._rerun_used and self._situation.settings.auto_rerun == "off":
            return self._decision("rerun.off", "infra") if infra else None
        if not self._rerun_used:
            return self._wish("listed" if listed else "infra") if listed or infra else None
        if infra:
            return self._decision("rerun.spent", "infra")
        if (listed or self._was_rerun_as_infrastructure()) and not self._finding.deterministic:
            return self._decision("rerun.spent", "unrelated") if self._in_diff() == "unrelated" else None
        return None

    def _broken_base(self) -> Verdict | None:
        found = base_branch.compare(self._check, self._readings, self._situation)
        if isinstance(found, base_branch.BrokenBase):
            facts = {"base": self._situation.pull.base, "evidence": (found.url,)}
            return self._decision("base.fixed" if found.fixed else "base.broken", "base", **facts)
        if found is not None:
            self._doubts.append("base")
        return None

    def _shared_by_several_jobs(self) -> Verdict | None:
        several = self._readings.fails_across_its_matrix(self._check)
        return self._the_pull_requests("matrix") if several else None

    def _deterministic_or_in_the_diff(self) -> Verdict | None:
        if self._finding.deterministic:
            return self._the_pull_requests("deterministic")
        changed_test = self._finding.kind == "test" and self._in_diff() == "named"
        return self._the_pull_requests("changed-test") if changed_test else None

    def _recovered_before(self) -> Verdict | None:
        if not self._may_guess("likely", "evidence"):
            return None
        links = precedents.recoveries(self._check, self._readings, self._situation)
        if isinstance(links, Unavailable):
            self._doubts.append("history")
            return None
        return self._wish("history", evidence=links) if links else None

    def _soon_after_the_push(self) -> Verdict | None:
        soon = self._check.changed_at - self._situation.pushed_at <= QUICK
        return self._the_pull_requests("quick") if soon else None

    def _green_earlier(self) -> Verdict | None:
        if not self._may_guess("likely"):
            return None
        commit = precedents.green_earlier(self._check, self._situation)
        if isinstance(commit, Unavailable):
            self._doubts.append("history")
            return None
        return self._wish("green-earlier", commit=commit) if commit else None

    def _may_guess(self, *modes: str) -> bool:
        """A look-up that failed, or a log that was not read, never clears the pull request."""
        sure = not self._doubts and not self._readings[self._check].assumed
        possible = not self._rerun_used and can_be_rerun(self._check, self._situation)
        return sure and possible and self._situation.settings.auto_rerun in modes

    def _in_diff(self) -> str:
        relation = precedents.in_diff(self._check, self._finding, self._situation)
        if isinstance(relation, Unavailable):
            self._doubts.append("diff")
            return "unclear"
        return relation

    def _was_rerun_as_infrastructure(self) -> bool:
        budget = rerun_budget(self._check)
        return any(entry.grounds.why == "infra" and budget in entry.spends for entry in self._situation.state.spent())

    def _facts(self, why: str) -> dict[str, Any]:
        kin = self._readings.sharing_a_cause_with(self._check)
        finding = self._readings[kin[0]].finding if kin else self._finding
        return {
            "why": why,
            "category": finding.category,
            "kind": finding.kind,
            "cause": finding.cause,
            "excerpt": finding.excerpt,
            "links": {self._check.label: self._check.url},
            "used": int(self._rerun_used),
            "limit": 1,
            "unavailable": tuple(dict.fromkeys(self._doubts)),
        }

    def _decision(self, decision_id: str, why: str, **facts: Any) -> Decision:
        return Decision(decision_id, (self._check.label,), self._facts(why) | facts)

    def _the_pull_requests(self, why: str) -> Decision:
        return self._decision("check.failed", why)

    def _wish(self, why: str, **facts: Any) -> Wish:
        return Wish(self._check, self._facts(why) | facts)
