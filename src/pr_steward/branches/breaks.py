"""Follows a break from run to run: which jobs still fail, since when, and what was merged just before."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import takewhile

from msgspec.structs import replace

from pr_steward.branches.runs import Judged, latest_jobs
from pr_steward.ci.attempts import flakes_of
from pr_steward.ci.job_names import matrix_of
from pr_steward.ci.needs import CommitsBetween, JobFinding, RunJobs, WorkflowFiles
from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import with_id
from pr_steward.domain.evidence import Evidence, LookupFailed, Unavailable
from pr_steward.domain.issues import Break, BrokenJob, CommitRange, Issue
from pr_steward.domain.pulls import is_bot

RUNS_READ = 5
_JOBS_KEPT = 100
_NOBODYS_FAULT = ("flaky", "history", "listed", "account", "secret")
_NIGHTLY_REUSE_WITHIN = timedelta(days=7)


def needs_a_new_issue(known: Break, issue: Issue, runs: Sequence[Run], evidence: Evidence) -> bool:
    """Whether the workflow has broken again since the break of a closed issue. `runs` are newest first."""
    since = list(takewhile(lambda run: run.id > known.seen[0], runs))
    if issue.closed_at is None or not any(run.failed for run in since):
        return False
    newest_failure = next(run for run in since if run.failed)
    if known.jobs:
        # A person has closed it, which holds for as long as the break does.
        before = [run for run in runs if run.id < newest_failure.id]
        lasting = (job for job in known.jobs if not later_pass(job, before, evidence))
        return not any(not job.name or _failed_job(job.name, newest_failure, evidence) for job in lasting)
    is_soon = newest_failure.created_at - issue.closed_at <= _NIGHTLY_REUSE_WITHIN
    return not (known.is_nightly and newest_failure.event == "schedule" and is_soon)


def end_before_another(known: Break, runs: Sequence[Run], evidence: Evidence) -> Run | None:
    """Return the green run that ended the break, if a later one has failed. That is another break."""
    unseen = [run for run in runs if run.id > known.seen[0]] if known.jobs else []
    for position, run in reversed(list(enumerate(unseen))):
        fails_later = run.state is CheckState.PASSED and any(later.failed for later in unseen[:position])
        if fails_later and all(later_pass(job, runs[position:], evidence) for job in known.jobs):
            return run
    return None


def broken_jobs(run: Run, judged: Judged) -> list[BrokenJob]:
    if with_id(judged.decisions, DecisionId.RUN_FAILED):
        return [BrokenJob(name="", url=run.url, run_id=run.id, commit=run.commit)]
    return [
        BrokenJob(name=job.name, url=job.url, run_id=run.id, commit=run.commit, **decision.failure)
        for job, decision in list(judged.failures.items())[:_JOBS_KEPT]
    ]


def later_pass(job: BrokenJob, runs: Sequence[Run], evidence: Evidence) -> Run | None:
    """Return the run in which the job has passed since: on a newer commit, or on a later schedule."""
    later = [run for run in runs if run.id > job.run_id and (run.commit != job.commit or run.event == "schedule")]
    scheduled = [run for run in later if run.event == "schedule"]
    for run in dict.fromkeys((*later[:RUNS_READ], *scheduled[:1])):
        if _has_passed(job.name, run, evidence) or _was_removed(job, run, evidence):
            return run
    return None


def _was_removed(job: BrokenJob, run: Run, evidence: Evidence) -> bool:
    """Whether a green run lacks the job because the workflow file has changed. A skipped matrix has no legs."""
    if run.state is not CheckState.PASSED:
        return False
    jobs = latest_jobs(run, evidence)
    skipped = {matrix_of(each.name) for each in jobs if each.state is CheckState.SKIPPED}
    if job.name in (each.name for each in jobs) or matrix_of(job.name) in skipped:
        return False
    name = run.file_name
    then, now = (evidence.require(WorkflowFiles(commit)).get(name) for commit in (job.commit, run.commit))
    return then is not None and now is not None and then != now


def _has_passed(name: str, run: Run, evidence: Evidence) -> bool:
    if not name:
        return run.state is CheckState.PASSED
    legs = [job for job in latest_jobs(run, evidence) if job.name == name]
    return bool(legs) and all(leg.state is CheckState.PASSED for leg in legs)


def new_break(job: BrokenJob, runs: Sequence[Run], evidence: Evidence, *, reads_logs: bool) -> Break:
    """Trace a failure back to the job's last pass. A run that skipped the job, or failed otherwise, is passed over."""
    first = latest = next(run for run in runs if run.id == job.run_id)
    last_pass = None
    for count, run in enumerate(run for run in runs if run.id < job.run_id):
        if count >= 3 * RUNS_READ:
            break
        if _has_passed(job.name, run, evidence):
            last_pass = run
            break
        if run.failed and (not job.name or _fails_alike(job.name, run, latest, evidence, reads_logs=reads_logs)):
            first = run
    return Break(
        workflow=first.workflow,
        path=first.path,
        branch=first.branch,
        first_run=first.id,
        first_url=first.url,
        since=first.created_at,
        is_nightly=first.event == "schedule",
        range=_between(last_pass, first, evidence) if last_pass else None,
    )


def _failed_job(name: str, run: Run, evidence: Evidence) -> Job | None:
    """Return the job's first failure in the run."""
    failed = (job for job in evidence.require(RunJobs(run)) if job.name == name and job.failed)
    return min(failed, key=lambda job: job.attempt, default=None)


def _fails_alike(name: str, run: Run, latest: Run, evidence: Evidence, *, reads_logs: bool) -> bool:
    """Whether the job failed in that run, unless the logs show that it was for another reason."""
    earlier, now = _failed_job(name, run, evidence), _failed_job(name, latest, evidence)
    if not (earlier and now and reads_logs):
        return earlier is not None
    first, last = ({each.key for each in flakes_of(evidence.require(JobFinding(job.id)))} for job in (earlier, now))
    return not (first and last) or bool(first & last)


def _between(last_pass: Run, first: Run, evidence: Evidence) -> CommitRange | None:
    if last_pass.commit == first.commit:
        return CommitRange(0)
    found = evidence[CommitsBetween(last_pass.commit, first.commit)]
    if isinstance(found, Unavailable) and found.transient:
        raise LookupFailed(found, "history")
    return None if isinstance(found, Unavailable) else found


def with_its_culprit(known: Break, judged: Judged, runs: Sequence[Run], evidence: Evidence) -> Break:
    """Name the author if the range is one commit, and the first failure has been seen again.

    A longer range or a single failure points to the right person only about one time in three.
    """
    first = next((run for run in runs if run.url == known.first_url), None)
    if known.culprit or first is None or not (known.range and known.range.commits == 1 and known.range.suspects):
        return known
    for job, decision in judged.failures.items():
        earlier = _failed_job(job.name, first, evidence)
        if earlier is None or earlier.started_at == job.started_at or decision.facts["why"] in _NOBODYS_FAULT:
            continue
        then, now = (evidence.require(JobFinding(each.id)) for each in (earlier, job))
        author = known.range.suspects[0].author
        if then.fingerprint and then.fingerprint == now.fingerprint and now.category != "infra" and not is_bot(author):
            return replace(known, culprit=author)
    return known
