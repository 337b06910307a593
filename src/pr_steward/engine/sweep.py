"""Rounds over several pull requests: those that an event names, or all that may need something."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from msgspec import structs

from pr_steward.domain.effects import digest
from pr_steward.domain.errors import NoAnswer, RateLimited, Refused, RunStopped
from pr_steward.domain.fixes import FixProposal
from pr_steward.domain.pulls import queued_pull
from pr_steward.domain.reports import IssueReport, PullReport, Report
from pr_steward.engine.branch import sweep_branches
from pr_steward.engine.flaky_issues import sweep_flakes
from pr_steward.engine.pull_request import MERGEABILITY_PAUSES, PullSubject
from pr_steward.engine.watcher import Watcher
from pr_steward.github import pulls
from pr_steward.github.graphql import GraphQL
from pr_steward.github.scan import scan
from pr_steward.pulls.options import RoundRequest
from pr_steward.pulls.scope import decide_from_scan

log = logging.getLogger(__name__)

BATCH_SIZE = 25
BATCH_WEIGHT = 1500
BATCH_KEEPS_SECONDS = 60
_SERVED_IN_ORDER = 10
UNKNOWN_WEIGHT = 200

# A pull request's number, and the batch that already holds its snapshot, if one does.
PendingRound = tuple[int, pulls.Batch | None]
# Called with the number of pull requests that are done, and their total.
SweepProgress = Callable[[int, int], None]


def watch(
    watcher: Watcher, numbers: Iterable[int], *, proposal: FixProposal | None = None, live_since: datetime | None = None
) -> Report:
    """Run one round on each of these pull requests."""
    request = RoundRequest(proposal=proposal, live_since=live_since)
    return _run_rounds(watcher, ((number, None) for number in numbers), request, [])


def sweep(watcher: Watcher, on_progress: SweepProgress) -> Report:
    """Scan the repository, run a round on each pull request that the scan cannot settle.

    The watched branches and the flaky tests follow.
    """
    settled: list[PullReport] = []
    report = _run_rounds(watcher, _pending_rounds(watcher, settled, on_progress), RoundRequest(sweeping=True), settled)
    branches: list[IssueReport] = []
    flakes: list[IssueReport] = []
    try:
        if not report.stopped:
            with only_a_warning("The watched branches were not read."):
                branches += sweep_branches(watcher)
            with only_a_warning("The history of flaky tests is not up to date."):
                flakes += sweep_flakes(watcher)
    except RunStopped as stop:
        report = stopped(report, stop)
    client = watcher.connection.client
    return structs.replace(
        report,
        pulls=tuple(filter(_is_news, report.pulls)),
        branches=tuple(branches),
        flakes=tuple(flakes),
        no_issues=watcher.no_issues,
        requests=client.requests,
        writes=client.writes,
    )


@contextmanager
def only_a_warning(consequence: str) -> Iterator[None]:
    try:
        yield
    except (RateLimited, Refused, NoAnswer) as error:
        log.warning("%s %s", consequence, error)


def _is_news(report: PullReport) -> bool:
    """Whether to list the pull request. A closed one is listed only by the sweep that does something about it."""
    return not report.pull or report.pull.state == "open" or bool(report.changed or report.actions or report.failure)


def _run_rounds(
    watcher: Watcher, pending: Iterable[PendingRound], request: RoundRequest, reports: list[PullReport]
) -> Report:
    try:
        for number, batch in pending:
            subject = PullSubject(watcher, number, request, batch)
            try:
                subject.run()
            finally:
                reports.append(subject.report)
    except RunStopped as stop:
        return stopped(watcher.report([report for report in reports if report.pull or report.failure]), stop)
    return watcher.report(reports)


def stopped(begun: Report, stop: RunStopped) -> Report:
    return structs.replace(begun, stopped=str(stop), retry_at=stop.retry_at if isinstance(stop, RateLimited) else None)


def _pending_rounds(watcher: Watcher, settled: list[PullReport], on_progress: SweepProgress) -> Iterator[PendingRound]:
    connection = watcher.connection

    def hands_off_threads() -> bool:
        return "review" in watcher.options.handoff_reasons(connection.settings)

    seen = scan(connection.graph, connection.configure, wants_threads=hands_off_threads)
    watcher.default_branch = seen.default_branch
    weights = dict.fromkeys(seen.unclear, UNKNOWN_WEIGHT)
    failed_in_the_queue = set()
    with only_a_warning("Failures in the merge queue were not looked for."):
        failed_in_the_queue = {queued_pull(run.branch) for run in watcher.newest_runs if run.failed}
    for scanned in seen.results:
        pull = scanned.snapshot.pull
        if pull.number in failed_in_the_queue:
            scanned = structs.replace(scanned, green=False)
        has_state = watcher.stores.have_state_of(scanned.snapshot)
        decision = decide_from_scan(
            scanned, connection.settings, watcher.options, connection.own_workflow, has_state=has_state
        )
        if decision:
            settled.append(PullReport(number=pull.number, pull=pull, decisions=(decision,)))
        else:
            weights[pull.number] = scanned.weight
    in_turn = _rotated(weights, connection.client.now)
    for done, pending in enumerate(_once_mergeability_is_known(connection.graph, in_turn)):
        on_progress(done, len(weights))
        connection.client.require_reserve()
        yield pending


def _once_mergeability_is_known(graph: GraphQL, weights: dict[int, int]) -> Iterator[PendingRound]:
    """Put off the pull requests whose mergeability is unknown, and read them once more after the others."""
    put_off = {}
    for number, batch in in_batches(graph, weights):
        if batch and batch.awaits_mergeability(number):
            put_off[number] = weights[number]
        else:
            yield number, batch
    if put_off:
        graph.client.timer.sleep(sum(MERGEABILITY_PAUSES))
        yield from in_batches(graph, put_off)


def _rotated(weights: dict[int, int], now: datetime) -> dict[int, int]:
    """Rotate the order of a large sweep, so that sweeps that stop early do not always miss the same pull requests."""
    numbers = list(weights)
    start = int(digest(now), 16) % len(numbers) if len(numbers) > _SERVED_IN_ORDER else 0
    return {number: weights[number] for number in (*numbers[start:], *numbers[:start])}


def in_batches(graph: GraphQL, weights: dict[int, int]) -> Iterator[PendingRound]:
    """Read the pull requests in batches of limited weight, halving the size whenever that is too much for GitHub."""
    waiting, size = deque(weights), BATCH_SIZE
    while waiting:
        numbers = _next_batch(waiting, weights, size)
        if len(numbers) == 1:
            yield waiting.popleft(), None
            continue
        try:
            batch = pulls.read(graph, numbers)
        except NoAnswer:
            size = len(numbers) // 2
            continue
        for _ in numbers:
            yield waiting.popleft(), batch
            if batch.age > BATCH_KEEPS_SECONDS:
                break


def _next_batch(waiting: deque[int], weights: dict[int, int], size: int) -> list[int]:
    numbers: list[int] = []
    weight = 0
    for number in waiting:
        weight += weights[number]
        if numbers and (len(numbers) == size or weight > BATCH_WEIGHT):
            break
        numbers.append(number)
    return numbers
