"""Reads the results of a commit's checks, and waits for them to finish."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from itertools import chain, repeat

from msgspec.structs import replace

from pr_steward.authoring.model import CheckResults, PullText
from pr_steward.ci.needs import ChecksAt
from pr_steward.connection import Connection
from pr_steward.domain.checks import CheckState
from pr_steward.domain.errors import NoAnswer, Refused
from pr_steward.domain.notes import Note
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.state import State
from pr_steward.github import branches, commits, pulls
from pr_steward.pulls.current_checks import STARTER_WORKFLOW, CurrentChecks
from pr_steward.pulls.needs import RequiredChecks
from pr_steward.settings.patterns import any_matches

# How long a first check may take to show, with and without a sign of CI in the branch's files.
GRACE = {True: timedelta(seconds=60), False: timedelta(seconds=10)}
_PAUSES = (2, 3, 5, 5, 5, 10, 10, 10, 10)
_LONGEST_PAUSE = 20


def snapshot_of(connection: Connection, number: int) -> Snapshot | None:
    """Read the pull request. Return None on an error, since a description can do without it."""
    try:
        return pulls.read(connection.graph, [number]).snapshot(number)
    except (Refused, NoAnswer):
        return None


def results_in(connection: Connection, snapshot: Snapshot) -> CheckResults:
    """Group the snapshot's checks by state. A run that has yet to start some jobs is listed by its own name."""
    own = State(own_workflows=(connection.own_workflow, STARTER_WORKFLOW))
    current = CurrentChecks.of(snapshot, own, connection.settings.ignore_checks)
    named = [(check.label, check.state) for check in current.checks]
    for run in current.runs:
        jobs = current.jobs(run)
        has_jobs_to_come = run.state.pending and all(job.state.finished for job in jobs)
        if (has_jobs_to_come or not jobs) and not current.has_left_out_jobs(run):
            named.append((run.workflow, run.state))
    return _by_state(named)


def results_at(connection: Connection, head: str) -> CheckResults | None:
    """Read the checks of a commit that has no pull request yet. Return None on an error."""
    try:
        checks = commits.checks_at(connection.graph, ChecksAt((head,)))[head]
    except (Refused, NoAnswer):
        return None
    latest = {check.identity: check for check in sorted(checks, key=lambda check: check.id)}
    theirs = (check for check in latest.values() if not (check.run and connection.is_ours(check.run.path)))
    return _by_state((check.label, check.state) for check in theirs if not connection.settings.ignores(check))


def wait_for(
    connection: Connection, pull: PullText, limit: timedelta | None, tell: Callable[[Note], None], *, has_ci: bool
) -> CheckResults:
    """Poll until the checks have finished or the limit has passed.

    Two reads in a row must agree, since a quick check can end before a slow one has appeared.
    """
    client, last = connection.client, None
    began, began_at = client.timer.elapsed(), client.now
    required = branches.required_checks(client, RequiredChecks(pull.base)).checks
    required = tuple(each for each in required if not any_matches(connection.settings.ignore_checks, each.name))
    pauses = chain(_PAUSES, repeat(_LONGEST_PAUSE))
    while True:
        snapshot = pulls.read(connection.graph, [pull.number]).snapshot(pull.number)
        waited = max(timedelta(seconds=client.timer.elapsed() - began), client.now - began_at)
        results = results_in(connection, snapshot)
        absent = tuple(each.name for each in required if not any(map(each.met_by, snapshot.checks)))
        over = not results.pending and results == last and (results.state != "none" or waited >= GRACE[has_ci])
        overdue = results.failed or results.held or waited >= (connection.settings.missing_after or timedelta.max)
        if (over and (overdue or not absent)) or (limit is not None and waited >= limit):
            return replace(results, pending=results.pending + (() if results.held else absent))
        if results.pending and results != last:
            tell(Note("wait.running", {"checks": results.pending}))
        last = results
        client.timer.sleep(next(pauses))


def _by_state(named: Iterable[tuple[str, CheckState]]) -> CheckResults:
    named = sorted(set(named))

    def having(*states: CheckState) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for name, state in named if state in states))

    return CheckResults(
        passed=having(CheckState.PASSED),
        skipped=having(CheckState.SKIPPED),
        failed=having(CheckState.FAILED, CheckState.CANCELLED),
        pending=having(CheckState.QUEUED, CheckState.RUNNING),
        held=having(CheckState.AWAITING_PERSON),
    )
