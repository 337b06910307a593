"""Ranks the history's tests and jobs by what they cost."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial

from msgspec import Struct

from pr_steward.ci.attempts import is_evidence, without_lone_forks
from pr_steward.ci.issues.flaky import failures_in
from pr_steward.domain.checks import CheckState
from pr_steward.domain.findings import FailedTest
from pr_steward.domain.history import FailedAttempt, History, RunRecord
from pr_steward.domain.issues import Issue

_LINKS = 5


class RankedFlake(Struct, frozen=True, kw_only=True):
    """A flaky test or job. `by_day` ends with today, and `runs` are links to its latest flakes."""

    id: str
    flakes: int
    pull_requests: int
    minutes: float
    last_seen: datetime
    by_day: list[int]
    error: str
    runs: list[str]
    out_of: int
    """How many runs its workflows had."""
    rate: float
    """The share of those in which it flaked."""
    issue: str | None = None


Rank = Callable[[str, Sequence[FailedAttempt], list[FailedTest]], RankedFlake]


class RerunCount(Struct, frozen=True):
    check: str
    reruns: int
    passed: int


class Ranking(Struct, frozen=True, kw_only=True):
    """`error` says why it is not `complete`."""

    repository: str
    days: int
    complete: bool
    error: str | None
    tests: list[RankedFlake]
    jobs: list[RankedFlake]
    left_out: int
    """The flakes that only one person's fork has had."""


def ranking_of(
    repository: str, history: History, now: datetime, days: int, error: str | None = None, issues: Sequence[Issue] = ()
) -> Ranking:
    attempts = _within(history.attempts, now, days)
    counted = without_lone_forks(attempts)
    left_out = sum(len(each.flakes) or each.passed for each in attempts)
    left_out -= sum(len(each.flakes) or each.passed for each in counted)
    urls = {failure.key: issue.url for issue in issues if issue.is_open for failure in failures_in(issue.body)}
    runs = Counter(_paths(history.runs, now - timedelta(days=days), now))
    rank = partial(_ranked, now=now, days=days, runs=runs, issues=urls)
    return Ranking(
        repository=repository,
        days=days,
        complete=error is None,
        error=error,
        tests=_flaky_tests(counted, rank),
        jobs=_flaky_jobs(counted, rank),
        left_out=left_out,
    )


def runs_of(paths: Collection[str], runs: Mapping[int, RunRecord], since: datetime, until: datetime) -> int:
    """Count the runs of these workflows that passed or failed."""
    return sum(path in paths for path in _paths(runs, since, until))


def _paths(runs: Mapping[int, RunRecord], since: datetime, until: datetime) -> Iterator[str]:
    results = (run for run in runs.values() if run.state in (CheckState.PASSED, CheckState.FAILED))
    return (run.path for run in results if since <= run.created_at <= until)


def _flaky_tests(attempts: Iterable[FailedAttempt], rank: Rank) -> list[RankedFlake]:
    by_test = defaultdict(list)
    for attempt in attempts:
        for position, flake in enumerate(attempt.flakes):
            if flake.id:
                by_test[flake.name_key].append((attempt, position))
    ranked = []
    for found in filter(is_evidence, by_test.values()):
        flakes = [attempt.flakes[position] for attempt, position in found]
        ranked.append(rank(flakes[0].id, [attempt for attempt, _ in found], flakes))
    return _worst_first(ranked)


def _flaky_jobs(attempts: Iterable[FailedAttempt], rank: Rank) -> list[RankedFlake]:
    """Rank the jobs that passed on a rerun, whatever had failed in them."""
    by_job = _by_job(attempt for attempt in attempts if attempt.passed)
    return _worst_first(
        rank(label, found, [each.flakes[0] for each in found if each.flakes]) for label, found in by_job.items()
    )


def reruns_by_job(attempts: Iterable[FailedAttempt]) -> list[RerunCount]:
    """Count each job's reruns: first those that most often passed on one, and then those that were most often rerun."""
    counts = [
        RerunCount(label, len(found), sum(each.passed for each in found)) for label, found in _by_job(attempts).items()
    ]
    return sorted(counts, key=lambda each: (-each.passed, -each.reruns, each.check))


def _by_job(attempts: Iterable[FailedAttempt]) -> dict[str, list[FailedAttempt]]:
    """Group by the workflow's file, since its name can change. The label is that of the latest attempt."""
    by_file = defaultdict(list)
    for attempt in attempts:
        by_file[attempt.path, attempt.job].append(attempt)
    by_job: dict[str, list[FailedAttempt]] = defaultdict(list)
    for found in by_file.values():
        by_job[max(found, key=lambda attempt: attempt.at).label] += found
    return by_job


def _within(attempts: Iterable[FailedAttempt], now: datetime, days: int) -> list[FailedAttempt]:
    """Return the attempts of the last days, newest first."""
    recent = (attempt for attempt in attempts if now - attempt.at <= timedelta(days=days))
    return sorted(recent, key=lambda attempt: attempt.at, reverse=True)


def _ranked(
    name: str,
    attempts: Sequence[FailedAttempt],
    failures: list[FailedTest],
    now: datetime,
    days: int,
    runs: Counter[str],
    issues: Mapping[tuple[str, str], str],
) -> RankedFlake:
    flaky_runs = len({attempt.run_id for attempt in attempts})
    out_of = max(sum(runs[path] for path in {attempt.path for attempt in attempts}), flaky_runs)
    errors = Counter(failure.message for failure in failures if failure.message)
    commonest = (key for key, _ in Counter(failure.key for failure in failures).most_common())
    ages = Counter(min((now.date() - attempt.at.date()).days, days - 1) for attempt in attempts)
    return RankedFlake(
        id=name,
        flakes=len(attempts),
        pull_requests=len({attempt.pull for attempt in attempts} - {0}),
        minutes=round(sum(attempt.minutes for attempt in attempts), 1),
        last_seen=attempts[0].at,
        by_day=[ages.get(age, 0) for age in reversed(range(days))],
        error=next((error for error, _ in errors.most_common(1)), ""),
        runs=list(dict.fromkeys(attempt.url for attempt in attempts))[:_LINKS],
        out_of=out_of,
        rate=round(flaky_runs / out_of, 4),
        issue=next((issues[key] for key in commonest if key in issues), None),
    )


def _worst_first(ranked: Iterable[RankedFlake]) -> list[RankedFlake]:
    return sorted(ranked, key=lambda each: (-each.flakes, -each.pull_requests, -each.minutes, each.id))
