"""Counts a job's reruns, from the ledger and from GitHub, so that losing the state grants no fresh one."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from pr_steward.ci.attempts import without_carried_over
from pr_steward.ci.needs import RunAttempt, RunJobs
from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.effects import Rerun, digest
from pr_steward.domain.evidence import Evidence, looking_up
from pr_steward.domain.state import Entry


class Ledger(Struct, frozen=True):
    """What has been tried on one commit: our `entries`, GitHub's `runs`, and how often each check has reported."""

    entries: Sequence[Entry]
    runs: Sequence[Run]
    reports: Counter[tuple[str, ...]]
    evidence: Evidence

    def reruns_by_us(self, job: Job) -> list[Entry]:
        budget = rerun_budget(job)
        return [entry for entry in self.entries if entry.outcome.spends and budget in entry.spends]


def rerun_budget(job: Job) -> str:
    return digest("rerun", *job.identity)


@looking_up("history")
def reruns_of(job: Job, ledger: Ledger) -> int:
    """Count the job's reruns on this commit, whoever started them."""
    ours = ledger.reruns_by_us(job)
    return max(len(ours), _reruns_by_anyone(job, ledger, ours))


def _reruns_by_anyone(job: Job, ledger: Ledger, ours: list[Entry]) -> int:
    run = job.run
    if run is None:
        return ledger.reports[job.identity] - 1
    reruns = {other.id: other.attempt - 1 for other in ledger.runs if other.lineage == run.lineage}
    others = (entry.effect for entry in ledger.entries if entry.outcome.spends and entry not in ours)
    of_other_jobs = sum(isinstance(each, Rerun) and each.job_id != 0 and each.run_id in reruns for each in others)
    at_most = sum(reruns.values()) - of_other_jobs
    if at_most <= len(ours) or run.attempt == 1:
        return at_most
    return sum(reruns.values()) - _attempts_without(job.name, run, ledger.evidence)


def _attempts_without(name: str, run: Run, evidence: Evidence) -> int:
    """Count the attempts in which the job did not run: it was skipped or carried over, or approval was due."""
    jobs = evidence.require(RunJobs(run))
    namesakes = (job for job in without_carried_over(jobs) if job.name == name)
    ran = {job.attempt for job in namesakes if job.state is not CheckState.SKIPPED}
    listed = {job.attempt for job in jobs if job.attempt <= run.attempt}
    awaited_approval = 1 not in listed and evidence.require(RunAttempt(run.id, 1)).state is CheckState.AWAITING_PERSON
    return len(listed - ran) + awaited_approval
