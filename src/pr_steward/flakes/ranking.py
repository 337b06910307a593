"""Ranks the history's tests and jobs by what they cost."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from msgspec import Struct

from pr_steward.ci.attempts import is_evidence
from pr_steward.domain.history import FailedAttempt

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


def ranking_of(
    repository: str, attempts: Sequence[FailedAttempt], now: datetime, days: int, error: str | None = None
) -> Ranking:
    tests, jobs = flaky_tests(attempts, now, days), flaky_jobs(attempts, now, days)
    return Ranking(repository=repository, days=days, complete=error is None, error=error, tests=tests, jobs=jobs)


def flaky_tests(attempts: Iterable[FailedAttempt], now: datetime, days: int) -> list[RankedFlake]:
    by_test = defaultdict(list)
    for attempt in _within(attempts, now, days):
        for position, flake in enumerate(attempt.flakes):
            if flake.id:
                by_test[flake.name_key].append((attempt, position))
    ranked = []
    for found in filter(is_evidence, by_test.values()):
        flakes = [attempt.flakes[position] for attempt, position in found]
        messages = [flake.message for flake in flakes]
        ranked.append(_ranked(flakes[0].id, [attempt for attempt, _ in found], messages, now, days))
    return _worst_first(ranked)


def flaky_jobs(attempts: Iterable[FailedAttempt], now: datetime, days: int) -> list[RankedFlake]:
    """Rank the jobs that passed on a rerun, whatever had failed in them."""
    by_job = _by_job(attempt for attempt in _within(attempts, now, days) if attempt.passed)
    return _worst_first(
        _ranked(label, found, [each.flakes[0].message for each in found if each.flakes], now, days)
        for label, found in by_job.items()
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


def _ranked(name: str, attempts: Sequence[FailedAttempt], errors: list[str], now: datetime, days: int) -> RankedFlake:
    ages = Counter(min((now.date() - attempt.at.date()).days, days - 1) for attempt in attempts)
    return RankedFlake(
        id=name,
        flakes=len(attempts),
        pull_requests=len({attempt.pull for attempt in attempts} - {0}),
        minutes=round(sum(attempt.minutes for attempt in attempts), 1),
        last_seen=attempts[0].at,
        by_day=[ages.get(age, 0) for age in reversed(range(days))],
        error=next((error for error, _ in Counter(filter(None, errors)).most_common(1)), ""),
        runs=list(dict.fromkeys(attempt.url for attempt in attempts))[:_LINKS],
    )


def _worst_first(ranked: Iterable[RankedFlake]) -> list[RankedFlake]:
    return sorted(ranked, key=lambda each: (-each.flakes, -each.pull_requests, -each.minutes, each.id))
