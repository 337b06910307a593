"""Decides which flakes get an issue, and when one closes or reopens. It uses no network, environment or clock."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.attempts import is_evidence, without_lone_forks
from pr_steward.ci.issues.inputs import IssueInputs
from pr_steward.domain.checks import CheckState
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, Plan
from pr_steward.domain.findings import FailedTest
from pr_steward.domain.history import KEPT_FOR, FailedAttempt, History, RunRecord, failure_digest
from pr_steward.domain.issues import Flakiness
from pr_steward.flakes.ranking import runs_of

FEWEST_PASSES = 30
SHORTEST_CALM = timedelta(days=7)
_LUCK = 0.05
_FAILURES_KEPT = 100
_PLACES_KEPT = 20


class Flake(Struct, frozen=True):
    """Failures with one error that come together, and the attempts in which they did, newest first."""

    failures: tuple[FailedTest, ...]
    attempts: tuple[FailedAttempt, ...]

    @property
    def cost(self) -> tuple[float, int]:
        return sum(attempt.minutes for attempt in self.attempts), len(self.attempts)

    def only(self, failures: Sequence[FailedTest]) -> "Flake":
        keys = {failure.key for failure in failures}
        attempts = (each for each in self.attempts if any(flake.key in keys for flake in each.flakes))
        return Flake(tuple(failures), tuple(attempts))


def flakes_in(history: History, now: datetime) -> list[Flake]:
    """Return the flakes of the last 30 days, the costliest first."""
    failures, found = {}, defaultdict(list)
    recent = without_lone_forks(attempt for attempt in history.attempts if now - attempt.at <= KEPT_FOR)
    for attempt in sorted(recent, key=lambda attempt: attempt.at):
        for position, failure in enumerate(attempt.flakes):
            failures[failure.key] = failure
            found[failure.key].append((attempt, position))
    groups: dict[str, list[tuple[list[FailedTest], set[FailedAttempt]]]] = defaultdict(list)
    for key in sorted(found, key=lambda key: (-len(found[key]), key)):
        failure, attempts = failures[key], {attempt for attempt, _ in found[key]}
        if not (failure.id or failure.fingerprint) or not is_evidence(found[key]):
            continue
        alike = groups[failure.fingerprint]
        together = next((group for group in alike if 2 * len(attempts & group[1]) > len(attempts)), None)
        if together and len(attempts) > 1:
            together[0].append(failure)
            together[1].update(attempts)
        else:
            alike.append(([failure], attempts))
    flakes = [Flake(tuple(members), _newest_first(seen_in)) for alike in groups.values() for members, seen_in in alike]
    return sorted(flakes, key=lambda flake: flake.cost, reverse=True)


def _newest_first(attempts: Iterable[FailedAttempt]) -> tuple[FailedAttempt, ...]:
    return tuple(sorted(attempts, key=lambda attempt: (attempt.at, attempt.job), reverse=True))


def deserves_an_issue(flake: Flake, history: History) -> bool:
    runs = (history.runs.get(attempt.run_id) for attempt in flake.attempts)
    return len({run.commit for run in runs if run}) > 1


def joined(flakes: Sequence[Flake]) -> Flake | None:
    """Return the flakes of one issue as one."""
    attempts = {attempt for flake in flakes for attempt in flake.attempts}
    failures = tuple(failure for flake in flakes for failure in flake.failures)
    return Flake(failures, _newest_first(attempts)) if flakes else None


def decide(flake: Flake | None, history: History, inputs: IssueInputs) -> Plan:
    """`flake` is what the history has about the issue's failures."""
    issue, state = inputs.issue, inputs.state
    known = state.issue if isinstance(state.issue, Flakiness) else None
    effects = []
    if issue and issue.closed_at:
        attempts = flake.attempts if flake and not issue.is_not_planned else ()
        if not any(_is_on_a_commit_after(issue.closed_at, attempt, history) for attempt in attempts):
            return Plan((), state, read_only=not state.ledger)
        effects = inputs.set_state(issue.closed_at.isoformat(), is_open=True)
    known = _brought_up_to_date(known, flake, history) if flake else known
    if known is None:
        return Plan((), state, read_only=True)

    if issue and issue.is_open and not known.passes and (passes := _passes_that_end_it(known, history)):
        known = replace(known, passes=passes)
    if known.passes and not effects:
        effects = inputs.set_state(known.last_at.isoformat(), is_open=False)
    first = known.failures[0]
    facts = {name: getattr(known, name) for name in ("flakes", "runs", "minutes", "last_at", "passes")}
    facts |= {"test": first.id, "other_tests": len(known.failures) - 1, "error": first.message}
    status = Decision(DecisionId.FLAKY_OVER if known.passes else DecisionId.FLAKY_OPEN, facts=facts)
    return Plan((status, *effects), replace(state, head=known.last_at.isoformat(), issue=known))


def _is_on_a_commit_after(moment: datetime, attempt: FailedAttempt, history: History) -> bool:
    run = history.runs.get(attempt.run_id)
    if run is None or attempt.at <= moment:
        return False
    return all(other.committed_at > moment for other in history.runs.values() if other.commit == run.commit)


def _brought_up_to_date(known: Flakiness | None, flake: Flake, history: History) -> Flakiness:
    """The figures change only with a new flake, and not as old ones leave the history."""
    latest = flake.attempts[0]
    jobs = dict.fromkeys((attempt.path, attempt.job) for attempt in flake.attempts)
    flakes = len({attempt.run_id for attempt in flake.attempts})
    runs = runs_of({path for path, _ in jobs}, history.runs, latest.at - KEPT_FOR, latest.at)
    runs = max(runs, flakes)
    if known and latest.at <= known.last_at and flakes <= known.flakes and runs <= known.runs:
        return known
    failures = {failure.key: failure for failure in (*(known.failures if known else ()), *flake.failures)}
    places = (f"{each.label} ({each.platform})" if each.platform else each.label for each in flake.attempts)
    with_a_pass = next((attempt for attempt in flake.attempts if attempt.passed and attempt.rerun_url), latest)
    return Flakiness(
        failures=tuple(failures.values())[:_FAILURES_KEPT],
        flakes=flakes,
        runs=runs,
        minutes=round(flake.cost[0]),
        last_at=latest.at,
        jobs=tuple(jobs)[:_PLACES_KEPT],
        places=tuple(dict.fromkeys(places))[:_PLACES_KEPT],
        failed_url=with_a_pass.url,
        passed_url=with_a_pass.rerun_url,
    )


def _passes_that_end_it(known: Flakiness, history: History) -> int:
    """Return the passes since the last failure, if they are too many to be luck at the former rate, and otherwise 0."""
    failed_at = (history.failed_at.get(failure_digest(each)) for each in known.failures)
    since = max([known.last_at, *filter(None, failed_at)])
    paths = {path for path, _ in known.jobs}
    later = [run for run in history.runs.values() if run.path in paths and run.created_at >= since]
    if history.gaps or any(run.passed is None and run.state.finished for run in later):
        return 0  # what has not been read may hold a flake
    times = [run.updated_at for run in later if any(_has_passed(run, *job) for job in known.jobs)]
    rate = min(known.flakes / known.runs, 0.5)
    needed = max(FEWEST_PASSES, math.log(_LUCK) / math.log(1 - rate))
    return len(times) if len(times) >= needed and max(times) - since >= SHORTEST_CALM else 0


def _has_passed(run: RunRecord, path: str, job: str) -> bool:
    """A flake from a test report names no job, and then the whole run must have passed."""
    if run.path != path or not run.passed:
        return False
    return job in run.passed if job else run.state is CheckState.PASSED
