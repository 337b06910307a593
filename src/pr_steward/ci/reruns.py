"""Turns rerun requests into effects. GitHub takes one rerun call per workflow run, and only after the run ends."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from msgspec.structs import replace

from pr_steward.ci.budget import Ledger, rerun_budget
from pr_steward.ci.job_logs import diagnosis_key
from pr_steward.ci.job_names import matrix_of
from pr_steward.ci.outages import Hold, hold_on
from pr_steward.ci.respond import RerunRequest
from pr_steward.ci.side_effects import Hazard, hazard_of, known_finding, must_stay_stopped
from pr_steward.ci.triage import Triage
from pr_steward.domain.checks import CheckState, Job, Run, jobs_of, labels, links
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, unread_checks
from pr_steward.domain.effects import Cancel, Effect, Rerequest, Rerun
from pr_steward.domain.evidence import LookupFailed
from pr_steward.domain.state import Outcome

RERUN_WINDOW = timedelta(days=30)
_MATRICES_EXAMINED = 2


class Reruns:
    """Grants the rerun requests of one commit. Afterwards, `diagnoses` also hold the outages that were found."""

    def __init__(self, triage: Triage, ledger: Ledger, aggregate_jobs: Sequence[Job], viewer: str) -> None:
        self.diagnoses = dict(triage.known)
        self._triage = triage
        self._policy = triage.policy
        self._ledger = ledger
        self._aggregate_jobs = aggregate_jobs
        self._viewer = viewer

    def grant(self, requests: list[RerunRequest], runs: Sequence[Run]) -> list[Decision]:
        """Return the effects for these requests, or the decisions that say why one must wait or cannot be made."""
        decisions, allowed, refused = [], [], []
        for request in requests:
            hazard = hazard_of(request.job, self._policy, known_finding(request.job, self.diagnoses))
            if hazard and not request.rule_budget:
                refused.append(request.job)
                decisions.append(_about([request], DecisionId.RERUN_UNSAFE, **hazard))
            else:
                allowed.append(request)

        for run in runs:
            of_run = [request for request in allowed if request.job.run and request.job.run.id == run.id]
            try:
                decisions += list(self._for_run(run, of_run, refused))
            except LookupFailed as failed:
                decisions.append(unread_checks(labels(_jobs(of_run)), failed))
        return decisions + [self._for_outside_check(request) for request in allowed if request.job.run is None]

    def _for_run(self, run: Run, requests: list[RerunRequest], refused: list[Job]) -> Iterator[Decision]:
        if hanging := [request for request in requests if request.job.state.pending]:
            yield self._cancel(run, hanging)
        requests = [request for request in requests if request not in hanging]

        accounted_for = {*self._aggregate_jobs, *refused, *_jobs(requests)}
        others = [job for job in jobs_of(run, self._triage.jobs) if job.failed and job not in accounted_for]
        unasked = [request for request in requests if not request.rule_budget]
        if others and unasked:
            yield _about(unasked, DecisionId.RERUN_OTHER_FAILURE, others=labels(others))
            requests = [request for request in requests if request.rule_budget]
        if requests:
            yield from self._when_its_time_has_come(run, requests, beside_others=bool(others))

    def _when_its_time_has_come(
        self, run: Run, requests: list[RerunRequest], *, beside_others: bool
    ) -> Iterator[Decision]:
        if not run.state.finished:
            yield _about(requests, DecisionId.RERUN_WAITING, workflow=run.workflow)
            return
        if self._is_too_old(run):
            yield _about(requests, DecisionId.RERUN_TOO_OLD)
            return
        if hold := self._hold(requests):
            if not hold.probe:
                about = {"evidence": hold.outage.links, "on_base": hold.outage.on_base, "until": hold.until}
                yield _about(requests, DecisionId.RERUN_HELD, **about, probe=False)
                return
            requests = [replace(each, facts=each.facts | {"probe": True}) for each in requests]

        unsafe = self._unsafe(run, _jobs(requests))
        if unsafe or (beside_others and len(requests) == 1):
            yield from self._one_job_at_a_time(run, requests, unsafe)
        else:
            restarted = [job for job in jobs_of(run, self._triage.jobs) if not job.state.passing]
            yield self._start(DecisionId.RERUN_START, Rerun(run.id, run.attempt), requests, restarted)

    def _is_too_old(self, run: Run) -> bool:
        return self._triage.change.as_of - run.created_at >= RERUN_WINDOW

    def _cancel(self, run: Run, requests: list[RerunRequest]) -> Decision:
        """A cancel stops every job of the run, and the rerun after it restarts all that had not passed."""
        if self._is_too_old(run):
            return _about(requests, DecisionId.RERUN_TOO_OLD)
        asked = _jobs(requests)
        begun = (job for job in jobs_of(run, self._triage.jobs) if job.state is not CheckState.QUEUED)
        stopped = [job for job in begun if not job.state.passing and job not in asked]
        for hazard in self._hazards(stopped, asked).values():
            return _about(requests, DecisionId.RERUN_UNSAFE, **hazard)
        return self._start(DecisionId.RULE_CANCEL, Cancel(run.id, run.attempt), requests, [])

    def _hold(self, requests: list[RerunRequest]) -> Hold | None:
        """Look at one job of each of the first matrices. A rerun restarts them all, so one in an outage holds all."""
        if any(request.rule_budget for request in requests):
            return None
        faults = [each.job for each in requests if each.facts["why"] == "infra"]
        by_matrix = {matrix_of(job.name): job for job in faults if known_finding(job, self.diagnoses)}
        for job in list(by_matrix.values())[:_MATRICES_EXAMINED]:
            known = self.diagnoses[diagnosis_key(job)]
            if hold := hold_on(job, known, self._triage.change, self._policy, self._triage.evidence):
                self.diagnoses[diagnosis_key(job)] = replace(known, outage=hold.outage)
                return hold
        return None

    def _unsafe(self, run: Run, asked: list[Job]) -> dict[Job, Hazard]:
        """Return the jobs that have run once, must not run again, and would or might with a rerun of the failed jobs.

        A skipped job has not run, so it may start: that is the workflow's normal course once the failure is gone.
        """
        others = (job for job in jobs_of(run, self._triage.jobs) if job not in asked)
        ran = [job for job in others if job.state is not CheckState.SKIPPED]
        exposed = [job for job in ran if not job.state.passing or any(_may_depend_on(job, each) for each in asked)]
        return self._hazards(exposed, [*asked, *self._aggregate_jobs])

    def _hazards(self, jobs: list[Job], asked: list[Job]) -> dict[Job, Hazard]:
        return must_stay_stopped(jobs, asked, self._policy, self.diagnoses, self._triage.evidence)

    def _one_job_at_a_time(
        self, run: Run, requests: list[RerunRequest], unsafe: dict[Job, Hazard]
    ) -> Iterator[Decision]:
        """Rerun one job, since GitHub's other call restarts every failed one. It restarts the job's dependents too."""
        possible = []
        for request in requests:
            if dependent := next((job for job in unsafe if _may_depend_on(job, request.job)), None):
                yield _about([request], DecisionId.RERUN_UNSAFE, **unsafe[dependent])
            else:
                possible.append(request)
        if possible:
            job = possible[0].job
            yield self._start(DecisionId.RERUN_START, Rerun(run.id, run.attempt, job.id), possible[:1], [job])
        if possible[1:]:
            yield _about(possible[1:], DecisionId.RERUN_WAITING, workflow=run.workflow)

    def _for_outside_check(self, request: RerunRequest) -> Decision:
        check = request.job
        if check.state.pending or not self._policy.can_rerun(check):
            return _about([request], DecisionId.RERUN_UNSUPPORTED, app=check.app, pending=check.state.pending)
        if not check.suite_finished:
            return _about([request], DecisionId.RERUN_WAITING, workflow=check.app)
        effect = Rerequest(check.id, own_check=self._viewer == f"{check.app}[bot]", failed_at=check.changed_at)
        return self._start(DecisionId.RERUN_START, effect, [request], [check])

    def _start(
        self, decision_id: DecisionId, effect: Effect, requests: list[RerunRequest], restarted: list[Job]
    ) -> Decision:
        for entry in (entry for entry in self._ledger.entries if entry.effect.key == effect.key):
            if entry.outcome is Outcome.IMPOSSIBLE:
                return _about(requests, DecisionId.RERUN_REFUSED, reason=entry.detail)
            if entry.outcome.spends and not isinstance(effect, Rerequest):
                return _about(requests, DecisionId.RERUN_REFUSED, reason="it accepted the request, but nothing started")
        rule_budgets = [request.rule_budget for request in requests if request.rule_budget]
        spends = (*rule_budgets, *map(rerun_budget, restarted))
        return replace(_about(requests, decision_id), effect=effect, spends=spends)


def _jobs(requests: list[RerunRequest]) -> list[Job]:
    return [request.job for request in requests]


def _about(requests: list[RerunRequest], decision_id: DecisionId, **facts: Any) -> Decision:
    jobs = _jobs(requests)
    return Decision(decision_id, labels(jobs), requests[0].facts | {"links": links(jobs)} | facts)


def _may_depend_on(job: Job, other: Job) -> bool:
    """The API does not show `needs`, but a job cannot need one that was still running when it began."""
    return job.started_at >= other.changed_at and job.started_at > other.started_at
