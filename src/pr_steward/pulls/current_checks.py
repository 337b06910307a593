"""The checks and runs of the head commit that count, without replaced, ignored or our own ones."""

from datetime import timedelta

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.cancels import with_true_states
from pr_steward.ci.graph.graph import JobGraph
from pr_steward.ci.job_logs import Diagnoses, positions_in
from pr_steward.ci.reruns.budget import rerun_budget
from pr_steward.domain.checks import CheckState, Job, Run, jobs_of
from pr_steward.domain.effects import Cancel, Rerequest, Rerun
from pr_steward.domain.evidence import Evidence, LookupFailed, Unavailable
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.state import Entry, Outcome, State
from pr_steward.pulls.checks.latest import (
    PullsOfRuns,
    contested_workflows,
    ended_with_their_runs,
    latest_checks,
    runs_of_the_pull,
    with_summaries_pending,
)
from pr_steward.pulls.needs import RunPulls
from pr_steward.settings.patterns import Pattern, any_matches

STARTER_WORKFLOW = ".github/workflows/pr-steward.yml"
_STARTS_WITHIN = timedelta(minutes=30)


class CurrentChecks(Struct, frozen=True):
    """The head's checks and runs.

    `left_out` are the ignored checks and our own. `in_flight` are the ledger entries of our reruns that are under way,
    and `restarting` their checks. GitHub shows those first as failed and then as queued, so they are kept out of
    `checks` to avoid needless edits of the status comment.

    `unread` are the runs whose result cannot be told, since a look-up failed. Their jobs are left out too.
    """

    checks: tuple[Job, ...]
    runs: tuple[Run, ...]
    left_out: tuple[Job, ...] = ()
    restarting: tuple[Job, ...] = ()
    in_flight: tuple[Entry, ...] = ()
    unread: dict[Run, LookupFailed] = {}

    @classmethod
    def looked_up(
        cls, snapshot: Snapshot, state: State, ignored: tuple[Pattern, ...], evidence: Evidence
    ) -> "CurrentChecks":
        """Return the checks after the look-ups that tell whose a run is, and why a job was cancelled."""
        contested = set() if snapshot.pull.fork else contested_workflows(runs_of_the_pull(snapshot))
        run_ids = tuple(run.id for run in snapshot.runs if run.lineage in contested)
        pulls_of = evidence[RunPulls(snapshot.pull.head, run_ids)] if contested else {}
        if isinstance(pulls_of, Unavailable):
            current = cls.of(snapshot, state, ignored)
            failed = LookupFailed(pulls_of, "runs")
            current = current._without({run: failed for run in current.runs if run.lineage in contested})
        else:
            current = cls.of(snapshot, state, ignored, pulls_of)
        return current.with_true_states(snapshot.pull.head, evidence, state.cache.diagnoses)

    @classmethod
    def of(
        cls, snapshot: Snapshot, state: State, ignored: tuple[Pattern, ...], pulls_of: PullsOfRuns | None = None
    ) -> "CurrentChecks":
        own = state.own_workflows or (STARTER_WORKFLOW,)
        theirs = [run for run in runs_of_the_pull(snapshot) if run.path not in own]
        runs, checks = latest_checks(theirs, snapshot.checks, snapshot.pull.number, pulls_of or {})
        left_out = {check for check in checks if any_matches(ignored, check.name, check.label)}
        checks = [check for check in checks if check not in left_out]
        checks.sort(key=lambda check: (check.label, check.identity))
        flights = {
            entry: restarted
            for entry in _latest_per_target(state)
            if (restarted := _restarted_by(entry, checks, runs, snapshot)) is not None
        }
        restarting = {check: None for restarted in flights.values() for check in restarted}
        rerunning = {entry.effect.run_id for entry in flights if isinstance(entry.effect, Rerun | Cancel)}
        runs = [replace(run, state=CheckState.RESTARTING) if run.id in rerunning else run for run in runs]
        checks = ended_with_their_runs([check for check in checks if check not in restarting], runs)
        return cls(
            checks=tuple(with_summaries_pending(checks, runs, snapshot.now)),
            runs=tuple(runs),
            left_out=(*left_out, *(check for check in snapshot.checks if check.run and check.run.path in own)),
            restarting=tuple(restarting),
            in_flight=tuple(flights),
        )

    def with_true_states(self, commit: str, evidence: Evidence, known: Diagnoses) -> "CurrentChecks":
        """Return the checks with the states that the jobs of cancelled runs really have."""
        graph = JobGraph(self.checks, commit, evidence, positions_in(known))
        corrected: dict[Job, Job] = {}
        unread = {}
        for run in self.runs:
            # Runs for a push and for its pull request cancel each other if they share a concurrency group.
            is_superseded = any(other.path == run.path and other.id > run.id for other in self.runs)
            try:
                jobs = with_true_states(run, graph, evidence, known, is_superseded=is_superseded)
                corrected.update(zip(self.jobs(run), jobs, strict=True))
            except LookupFailed as failed:
                unread[run] = failed
        checks = tuple(corrected.get(check, check) for check in self.checks)
        return replace(self, checks=checks)._without(unread)

    def _without(self, unread: dict[Run, LookupFailed]) -> "CurrentChecks":
        jobs = [job for run in unread for job in self.jobs(run)]
        return replace(
            self,
            checks=tuple(check for check in self.checks if check not in jobs),
            left_out=(*self.left_out, *jobs),
            unread=self.unread | unread,
        )

    def is_being_cancelled(self, check: Job) -> bool:
        cancelled = {entry.effect.run_id for entry in self.in_flight if isinstance(entry.effect, Cancel)}
        return check.run is not None and check.run.id in cancelled

    @property
    def with_left_out(self) -> tuple[Job, ...]:
        return (*self.checks, *self.left_out)

    def having(self, *states: CheckState) -> list[Job]:
        return [check for check in self.checks if check.state in states]

    def has_left_out_jobs(self, run: Run) -> bool:
        return bool(jobs_of(run, self.left_out))

    def jobs(self, run: Run) -> list[Job]:
        return jobs_of(run, self.checks)


def _latest_per_target(state: State) -> list[Entry]:
    """Return the latest action per workflow run.

    A rerun supersedes an earlier cancel, even if GitHub rejected the rerun.
    """
    entries = [entry for entry in state.on_head() if entry.outcome.spends or entry.outcome is Outcome.IMPOSSIBLE]
    entries.sort(key=lambda entry: (getattr(entry.effect, "run_attempt", 0), isinstance(entry.effect, Rerun), entry.at))
    latest = {e.effect.run_id if isinstance(e.effect, Rerun | Cancel) else e.effect.key: e for e in entries}
    return [entry for entry in latest.values() if entry.outcome.spends]


def _restarted_by(entry: Entry, checks: list[Job], runs: list[Run], snapshot: Snapshot) -> list[Job] | None:
    """Return the checks that the entry is restarting, or None unless it is a rerun or a cancel still under way."""
    effect, fresh = entry.effect, snapshot.now - entry.at < _STARTS_WITHIN
    run = next((run for run in runs if run.id == getattr(effect, "run_id", None)), None)
    if isinstance(effect, Cancel) and run and run.attempt == effect.run_attempt:
        jobs = [job for job in jobs_of(run, checks) if job.state is not CheckState.PASSED]
        ended_by_itself = run.state.finished and CheckState.CANCELLED not in (run.state, *(job.state for job in jobs))
        return None if ended_by_itself else jobs
    if isinstance(effect, Rerun) and run:
        starting = run.attempt == effect.run_attempt and fresh
        if starting or (run.attempt == effect.run_attempt + 1 and run.state.pending):
            asked = (job for job in jobs_of(run, checks) if not effect.job_id or rerun_budget(job) in entry.spends)
            old = [job for job in asked if _is_old_result(job, entry)]
            return [job for job in jobs_of(run, checks) if job.state.pending or job in old]
    if isinstance(effect, Rerequest):
        identities = {check.identity for check in snapshot.checks if check.id == effect.check_id}
        for check in (check for check in checks if check.identity in identities):
            if check.state.pending or (fresh and check.id == effect.check_id and _is_old_result(check, entry)):
                return [check]
    return None


def _is_old_result(check: Job, entry: Entry) -> bool:
    return check.state is not CheckState.PASSED and check.changed_at <= entry.at
