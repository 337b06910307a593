"""Judges the failed jobs of one commit, run by run, and responds to each verdict."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.case import Case
from pr_steward.ci.consequences import role_in_its_run
from pr_steward.ci.graph.graph import JobGraph
from pr_steward.ci.job_logs import Diagnoses, RunEvidence, diagnosis_key, positions_in
from pr_steward.ci.judge import judge, left_open
from pr_steward.ci.reruns.budget import Ledger
from pr_steward.ci.respond import RerunPolicy, RerunRequest, is_rerun_unjudged, report, respond
from pr_steward.ci.verdicts import Cause, Change, Reason, Verdict
from pr_steward.domain.checks import Job
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.diagnosis import Diagnosis, Role
from pr_steward.domain.evidence import Evidence, LookupFailed
from pr_steward.domain.findings import FailureGroups

_UNJUDGED = Verdict(Cause.UNKNOWN, Reason.DEFAULT)


class Triaged(Struct):
    """What became of the failed jobs. `consequences` failed only because others did, and get no response."""

    verdicts: dict[Job, Verdict] = {}
    responses: dict[Job, Decision | RerunRequest] = {}
    consequences: list[Job] = []
    diagnoses: dict[str, Diagnosis] = {}

    @property
    def decisions(self) -> list[Decision]:
        return [each for each in self.responses.values() if isinstance(each, Decision)]

    @property
    def requests(self) -> list[RerunRequest]:
        return [each for each in self.responses.values() if isinstance(each, RerunRequest)]

    def to_fix(self) -> dict[Job, dict[str, Any]]:
        """Return the facts of each failure that whoever made the change should look at now."""
        return {
            job: response.facts
            for job, response in self.responses.items()
            if isinstance(response, Decision) and response.id is DecisionId.CHECK_FAILED and not response.unread
        }


@dataclass(frozen=True)
class Triage:
    """`jobs` are the commit's jobs that count, and `known` the diagnoses of earlier rounds."""

    jobs: Sequence[Job]
    change: Change
    policy: RerunPolicy
    evidence: Evidence
    known: Diagnoses
    may_quote: bool = True

    @cached_property
    def graph(self) -> JobGraph:
        return JobGraph(self.jobs, self.change.head, self.evidence, positions_in(self.known))

    def run(self, failed: Sequence[Job], ledger: Ledger | None) -> Triaged:
        """Judge the jobs. With a ledger, also respond to each."""
        triaged = Triaged()
        diagnoses = {}
        for group in _by_run(failed):
            unjudged = [job for job in group if ledger and self._needs_no_verdict(job, ledger)]
            evidence = self._evidence_about([job for job in group if job not in unjudged])
            for job in group:
                log = evidence.log_of(job)
                verdict = replace(_UNJUDGED, diagnosis=log.diagnosis)
                if job not in unjudged:
                    verdict = judge(job, self.change, evidence)
                if not self.may_quote:
                    verdict = replace(verdict, finding=verdict.finding.without_quotes(), failures=None)
                if verdict.cause is Cause.CONSEQUENCE:
                    triaged.consequences.append(job)
                else:
                    if ledger:
                        verdict, triaged.responses[job] = self._respond(job, verdict, ledger)
                    triaged.verdicts[job] = verdict
                diagnoses[job] = log.diagnosis if log.like else _to_keep(verdict)

        for job, diagnosis in diagnoses.items():
            position = self.graph.positions.get(job.id) if job.run else None
            diagnosis = replace(diagnosis, position=position, was_cut_off=job.was_cut_off)
            if diagnosis != Diagnosis():
                triaged.diagnoses[diagnosis_key(job)] = diagnosis
        return triaged

    def failing_tests(self, failed: Sequence[Job]) -> dict[Job, FailureGroups | None]:
        """Return every failing test of each job that has some. Where a look-up fails, only the first few are known."""
        found = {}
        for group in _by_run(failed):
            evidence = self._evidence_about(group)
            for job in group:
                case = Case(job, self.change, evidence)
                if case.finding.has_tests:
                    found[job] = case.diagnosis.groups
                    with suppress(LookupFailed):
                        found[job] = case.groups_in_full()
        return found

    def _respond(self, job: Job, verdict: Verdict, ledger: Ledger) -> tuple[Verdict, Decision | RerunRequest]:
        """Return the response, with the verdict that it rests on. That is left open if the reruns cannot be counted."""
        try:
            response = respond(job, verdict, self.policy, ledger)
        except LookupFailed as failed:
            verdict = left_open(verdict, failed, self.change.as_of)
            response = report(job, verdict)
        return verdict, replace(response, facts=response.facts | {"base": self.change.base})

    def _needs_no_verdict(self, job: Job, ledger: Ledger) -> bool:
        try:
            return is_rerun_unjudged(job, self.policy, ledger)
        except LookupFailed:
            return True  # `respond` meets the same failure

    def _evidence_about(self, failed: list[Job]) -> RunEvidence:
        worth_reading = [job for job in failed if not self._only_sums_up(job)]
        settings, now = self.policy.settings, self.change.as_of
        return RunEvidence(worth_reading, self.graph, self.evidence, self.known, settings, now)

    def _only_sums_up(self, job: Job) -> bool:
        try:
            return role_in_its_run(job, self.graph) is Role.SUMS_UP
        except LookupFailed:
            return False  # `judge` meets the same failure


def _to_keep(verdict: Verdict) -> Diagnosis:
    return verdict.diagnosis if verdict.unseen else replace(verdict.diagnosis, pending_since=None, pending_on="")


def _by_run(jobs: Sequence[Job]) -> list[list[Job]]:
    """Group the jobs by run, oldest first. Each outside check is a group of its own."""
    run_ids = sorted({job.run.id for job in jobs if job.run})
    groups = [[job for job in jobs if job.run and job.run.id == run_id] for run_id in run_ids]
    return groups + [[job] for job in jobs if job.run is None]
