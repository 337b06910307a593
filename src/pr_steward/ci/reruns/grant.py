"""Turns rerun requests into effects. GitHub takes one rerun call per workflow run, and only after the run ends."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from msgspec.structs import replace

from pr_steward.ci.cancels import was_cancelled_on_purpose
from pr_steward.ci.graph.graph import JobGraph
from pr_steward.ci.job_logs import diagnosis_key
from pr_steward.ci.job_names import matrix_of
from pr_steward.ci.reruns.budget import Ledger, rerun_budget
from pr_steward.ci.reruns.hazards import Hazard, Hazards, hazard
from pr_steward.ci.reruns.outages import Hold, hold_on
from pr_steward.ci.respond import RerunRequest
from pr_steward.ci.triage import Triage, Triaged
from pr_steward.domain.checks import CheckState, Job, Run, jobs_of, labels, links
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, unread_checks
from pr_steward.domain.diagnosis import Diagnosis
from pr_steward.domain.effects import Cancel, Effect, Rerequest, Rerun
from pr_steward.domain.evidence import LookupFailed
from pr_steward.domain.state import Outcome

RERUN_WINDOW = timedelta(days=30)
_MATRICES_EXAMINED = 2


class Reruns:
    """Grants the rerun requests of one commit. Afterwards, `diagnoses` also hold the hazards and outages found."""

    def __init__(self, triage: Triage, ledger: Ledger, ignored: Sequence[Job], viewer: str, triaged: Triaged) -> None:
        self._triage = triage
        self._policy = triage.policy
        self._ledger = ledger
        self._consequences = triaged.consequences
        self._viewer = viewer
        # A rerun also restarts the jobs that are ignored.
        self._graph = JobGraph([*triage.jobs, *ignored], triage.change.head, triage.evidence, {})
        self._hazards = Hazards(self._graph, triage.policy, {**triage.known, **triaged.diagnoses}, triage.evidence)
        self.diagnoses = self._hazards.diagnoses

    def grant(self, requests: list[RerunRequest], runs: Sequence[Run]) -> list[Decision]:
        """Return the effects for these requests, or the decisions that say why one must wait or cannot be made."""
        decisions = []
        for run in (*runs, None):
            of_run = [request for request in requests if _run_id(request.job.run) == _run_id(run)]
            try:
                decisions += list(self._for_the_safe_ones(run, of_run))
            except LookupFailed as failed:
                decisions.append(unread_checks(labels(_jobs(of_run)), failed))
        return decisions

    def _for_the_safe_ones(self, run: Run | None, requests: list[RerunRequest]) -> Iterator[Decision]:
        allowed, refused = [], []
        for request in requests:
            if found := self._reason_to_refuse(request):
                refused.append(request.job)
                yield _about([request], DecisionId.RERUN_UNSAFE, **found)
            else:
                allowed.append(request)
        yield from self._for_run(run, allowed, refused) if run else map(self._for_outside_check, allowed)

    def _reason_to_refuse(self, request: RerunRequest) -> Hazard:
        job = request.job
        if request.is_a_command:
            return {}
        if job.run and was_cancelled_on_purpose(job, self._graph) and not self._graph.can_cancel_itself(job.run):
            return hazard("cancelled", job)
        return {} if request.facts["why"] == "rule" else self._hazards.of(job)

    def _for_run(self, run: Run, requests: list[RerunRequest], refused: list[Job]) -> Iterator[Decision]:
        if hanging := [request for request in requests if request.job.state.pending]:
            yield self._cancel(run, hanging)
        requests = [request for request in requests if request not in hanging]

        accounted_for = {*self._consequences, *refused, *_jobs(requests)}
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

        unsuccessful = [job for job in jobs_of(run, self._graph.jobs) if not job.state.passing]
        restarted = self._graph.with_dependents(unsuccessful)
        if (beside_others and len(requests) == 1) or self._obstacle(restarted, requests):
            yield from self._one_job_at_a_time(run, requests)
        else:
            yield self._start(DecisionId.RERUN_START, Rerun(run.id, run.attempt), requests, unsuccessful)

    def _is_too_old(self, run: Run) -> bool:
        return self._triage.change.as_of - run.created_at >= RERUN_WINDOW

    def _cancel(self, run: Run, requests: list[RerunRequest]) -> Decision:
        """A cancel stops every job of the run, and the rerun after it restarts all that had not passed."""
        if self._is_too_old(run):
            return _about(requests, DecisionId.RERUN_TOO_OLD)
        stopped = [job for job in jobs_of(run, self._graph.jobs) if not job.state.passing]
        if found := self._obstacle(stopped, requests):
            return _about(requests, DecisionId.RERUN_UNSAFE, **found)
        return self._start(DecisionId.RULE_CANCEL, Cancel(run.id, run.attempt), requests, [])

    def _hold(self, requests: list[RerunRequest]) -> Hold | None:
        """Look at one job of each of the first matrices. A rerun restarts them all, so one in an outage holds all."""
        if any(request.rule_budget for request in requests):
            return None
        faults = [each.job for each in requests if each.facts["why"] == "infra"]
        read = (job for job in faults if self.diagnoses.get(diagnosis_key(job), Diagnosis()).finding)
        by_matrix = {matrix_of(job.name): job for job in read}
        for job in list(by_matrix.values())[:_MATRICES_EXAMINED]:
            known = self.diagnoses[diagnosis_key(job)]
            if hold := hold_on(job, known, self._triage.change, self._policy, self._triage.evidence):
                self.diagnoses[diagnosis_key(job)] = replace(known, outage=hold.outage)
                return hold
        return None

    def _obstacle(self, restarted: list[Job], requests: list[RerunRequest]) -> Hazard:
        """Return why these jobs must not be restarted together, if there is a reason.

        On a pull request, a job that has not run may start: that is the workflow's normal course.
        """
        for job in restarted:
            starters = self._graph.runner_starters(job)
            if any(starter not in restarted for starter in starters):
                return hazard("runner", job)
        if any(request.is_a_command for request in requests):
            return {}
        others = [job for job in restarted if job not in _jobs(requests)]
        if not self._policy.may_start_deployments:
            # A pattern that happens to match a deployment does not ask for it. Its very name does.
            named = {pattern.text.casefold() for pattern in self._policy.settings.flaky_checks}
            unnamed = (job for job in _jobs(requests) if named.isdisjoint((job.name.casefold(), job.label.casefold())))
            unasked = [*others, *unnamed]
            if found := next(filter(None, map(self._hazards.if_it_ran_through, unasked)), None):
                return found
        have_run = (job for job in others if job.state not in (CheckState.SKIPPED, CheckState.QUEUED))
        return next(filter(None, map(self._hazards.of, have_run)), {})

    def _one_job_at_a_time(self, run: Run, requests: list[RerunRequest]) -> Iterator[Decision]:
        """Rerun one job with its dependents, since GitHub's other call restarts the failed jobs and no others.

        For a job on a one-off runner, that is the job which starts the runner.
        """
        possible = {}
        for request in requests:
            first = next(iter(self._graph.runner_starters(request.job)), request.job)
            restarted = self._graph.with_dependents([first])
            if found := self._obstacle(restarted, requests):
                yield _about([request], DecisionId.RERUN_UNSAFE, **found)
            else:
                possible[request.job] = (request, restarted)
        if not possible:
            return
        _, restarted = next(iter(possible.values()))
        covered = [request for request, _ in possible.values() if request.job in restarted]
        unsuccessful = [job for job in restarted if not job.state.passing]
        yield self._start(DecisionId.RERUN_START, Rerun(run.id, run.attempt, restarted[0].id), covered, unsuccessful)
        if later := [request for request, _ in possible.values() if request.job not in restarted]:
            yield _about(later, DecisionId.RERUN_WAITING, workflow=run.workflow)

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


def _run_id(run: Run | None) -> int:
    return run.id if run else 0
