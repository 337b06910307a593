"""Counts the passes of the jobs that have flaked, and what the retry step did inside green jobs."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from pr_steward.ci.attempts import flakes_of, without_lone_forks
from pr_steward.ci.needs import Annotations, JobFinding, JobResults, RunJobs
from pr_steward.ci.retry_records import records_in
from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.history import History, failure_digest
from pr_steward.domain.issues import Flakiness
from pr_steward.flakes.reader import RunReader

_RUNS_PER_SWEEP = 100
_RUNS_PER_QUERY = 25
_FAILURES_READ = 3
_RETRY_STEP = re.compile(r"/retry\b|steward retry\b")


def count_passes(history: History, reader: RunReader, open_flakes: Sequence[Flakiness]) -> None:
    """Read the jobs of the oldest runs that are not counted yet, so that a later pass never hides a failure."""
    tracked = {(attempt.path, attempt.job) for attempt in without_lone_forks(history.attempts) if attempt.flakes}
    # A rare flake's issue needs passes for longer than the history keeps the flake.
    tracked |= {job for flake in open_flakes for job in flake.jobs}
    times = (*(attempt.at for attempt in history.attempts), *(flake.last_at for flake in open_flakes))
    first_flake = min(times, default=None)
    uncounted = {run_id: run for run_id, run in history.runs.items() if run.passed is None and run.state.finished}
    files = reader.workflow_files if uncounted else {}
    retrying = set() if isinstance(files, Unavailable) else {name for name in files if _RETRY_STEP.search(files[name])}
    paths = {path for path, _ in tracked}
    runs = [
        run.as_run(run_id, reader.url)
        for run_id, run in sorted(uncounted.items())
        if run.path.rpartition("/")[2] in retrying
        or (run.path in paths and first_flake and run.updated_at > first_flake)
    ][:_RUNS_PER_SWEEP]

    for start in range(0, len(runs), _RUNS_PER_QUERY):
        batch = runs[start : start + _RUNS_PER_QUERY]
        by_run = reader.evidence.require(JobResults(tuple(dict.fromkeys(run.commit for run in batch))))
        for index, run in enumerate(batch):
            jobs = by_run.get(run.id) or _read_one_by_one(run, tracked, reader)
            retried = [job for job in jobs if _record_retries(job, batch[index:], history, reader)]
            tracked |= {(run.path, job.name) for job in retried}
            ours = [job for job in jobs if {(run.path, job.name), (run.path, "")} & tracked and not run.fork]
            for job in [job for job in ours if job.failed][:_FAILURES_READ]:
                for failure in flakes_of(reader.evidence.require(JobFinding(job.id))):
                    history.failed_at[failure_digest(failure)] = job.changed_at
            passed = (job.name for job in ours if job.state is CheckState.PASSED and job not in retried)
            history.runs[run.id] = replace(history.runs[run.id], passed=tuple(dict.fromkeys(passed)))


def _read_one_by_one(run: Run, tracked: set[tuple[str, str]], reader: RunReader) -> list[Job]:
    """A commit's checks lack scheduled runs."""
    jobs = [job for job in reader.evidence.require(RunJobs(run)) if job.attempt == run.attempt]
    wanted = (job for job in jobs if (run.path, job.name) in tracked and job.state is not CheckState.SKIPPED)
    return [replace(job, summary="\n".join(reader.evidence.require(Annotations(job.id, "notice")))) for job in wanted]


def _record_retries(job: Job, upcoming: Sequence[Run], history: History, reader: RunReader) -> bool:
    """Record what passed on a retry or was excused in this job of the first run. Return whether there was any."""
    run, lines = upcoming[0], job.summary.splitlines()
    records = [record for line in lines for record in records_in(line) if record.outcome != "failed"]
    is_known = bool(records) and any(
        attempt.run_id == run.id and attempt.job == job.name and attempt.at == job.changed_at
        for attempt in history.attempts
    )
    if records and not is_known and (origin := reader.origin_of(run, upcoming)):
        flakes = list({record.failure.key: record.failure for record in records}.values())
        attempt = reader.reruns.record_of(reader.with_its_name(run), origin, flakes, (job, job))
        is_excused = any(record.outcome == "excused" for record in records)
        history.attempts.append(
            replace(attempt, minutes=0, rerun_url="", result="excused" if is_excused else "success")
        )
    return bool(records)
