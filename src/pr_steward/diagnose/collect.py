"""Builds the dashboard from GitHub, with a read-only round on each pull request."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta

from msgspec.structs import replace

from pr_steward.diagnose import live
from pr_steward.diagnose.dashboard import Dashboard
from pr_steward.diagnose.observation import PullObservation
from pr_steward.diagnose.records import Anomaly, Record
from pr_steward.diagnose.reviews import FullReview, may_be_a_reply
from pr_steward.domain.checks import CheckState
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.errors import NoAnswer, NotFound, RateLimited, Refused, RunStopped
from pr_steward.domain.evidence import Evidence
from pr_steward.domain.history import KEPT_FOR, FailedAttempt
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.state import State
from pr_steward.engine.round import Round
from pr_steward.engine.sweep import UNKNOWN_WEIGHT, in_batches
from pr_steward.engine.watcher import Watcher
from pr_steward.flakes.update import SWEEP_BUDGET, HistoryUpdate
from pr_steward.github import parse, pulls
from pr_steward.github.graphql import GraphQL, dig, nodes_of
from pr_steward.github.scan import MISSED_CLOSE_WITHIN, scan
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.fixes.history import FixHistory
from pr_steward.pulls.notices.timeouts import reviewers_at_work
from pr_steward.pulls.options import RoundRequest
from pr_steward.pulls.refresh_state import refreshed
from pr_steward.stores.marker import status_comments

log = logging.getLogger(__name__)

CLOSED_WITHIN = timedelta(days=30)
_PULL = ("repository", "pullRequest")


def diagnose(watcher: Watcher, number: int | None) -> Dashboard:
    """Return the dashboard of one pull request or of all. If the run is stopped, return what it had read by then."""
    records: list[Record] = []
    stopped = []
    try:
        for record in _all(watcher) if number is None else _one(watcher, number):
            records.append(record)
    except RunStopped as stop:
        if not records:
            raise
        stopped.append(str(stop))
    flaws = watcher.stores.archive(only_to_look=True).flaws if watcher.stores.kind == "artifact" else set()
    source = str(watcher.connection.client.repository)
    unread = [f"{a.pr}: {a.facts['problem']}" for record in records for a in record.anomalies if a.id == "unreadable"]
    return Dashboard(
        source=source,
        max_retries=watcher.connection.settings.max_retries,
        records=tuple(sorted(records, key=lambda record: record.number or 0)),
        live=True,
        general=tuple(Anomaly(source, f"{flaw}-state") for flaw in sorted(flaws)),
        attempts=_rerun_jobs(watcher) if number is None and not stopped else (),
        problems=(*stopped, *unread),
    )


def _rerun_jobs(watcher: Watcher) -> tuple[FailedAttempt, ...]:
    """Return the history's reruns, with as many newer ones as a sweep would read. Nothing is stored."""
    history = watcher.history.load()
    try:
        HistoryUpdate(watcher.connection, budget=SWEEP_BUDGET).read_into(history)
    except (RateLimited, Refused, NoAnswer) as error:
        log.warning("The flakiest checks are not up to date. %s", error)
    oldest = watcher.connection.client.now - KEPT_FOR
    return tuple(attempt for attempt in history.attempts if attempt.job_id and attempt.at >= oldest)


def _one(watcher: Watcher, number: int) -> Iterator[Record]:
    batch = pulls.read(watcher.connection.graph, [number])
    watcher.connection.configure(batch.settings_file())
    try:
        batch.snapshot(number)
    except NotFound:
        return
    watcher.stores.archive(only_to_look=True)
    round_ = Round(watcher, number, RoundRequest())
    round_.run(batch)
    yield _record(watcher, round_, in_full=True)


def _all(watcher: Watcher) -> Iterator[Record]:
    """Yield every open pull request, the recently closed ones, and older closed ones that have state."""
    seen = scan(watcher.connection.graph, watcher.connection.configure, CLOSED_WITHIN)
    watcher.stores.archive(only_to_look=True)
    weights = dict.fromkeys(seen.unclear, UNKNOWN_WEIGHT)
    for scanned in seen.results:
        pull = scanned.snapshot.pull
        if pull.state == "open" or scanned.has_older_comments or watcher.stores.have_state_of(scanned.snapshot):
            weights[pull.number] = scanned.weight
        elif _is_recent(scanned.snapshot):
            observation = PullObservation(name=_name(watcher, pull.number), snapshot=scanned.snapshot, stored=State())
            yield live.record_of(observation, watcher.connection.settings)
    for number, batch in in_batches(watcher.connection.graph, weights):
        # Failures are costly to look into. Like a sweep, leave those of a long idle pull request with no state.
        round_ = Round(watcher, number, RoundRequest(sweeping=_has_failures(batch, number)))
        round_.run(batch)
        if not round_.snapshot or _is_recent(round_.snapshot) or watcher.stores.have_state_of(round_.snapshot):
            yield _record(watcher, round_, in_full=False)


def _is_recent(snapshot: Snapshot) -> bool:
    return snapshot.now - (snapshot.pull.closed_at or snapshot.now) <= MISSED_CLOSE_WITHIN


def _has_failures(batch: pulls.Batch | None, number: int) -> bool:
    try:
        return batch is not None and any(check.state is CheckState.FAILED for check in batch.snapshot(number).checks)
    except (Refused, NoAnswer):
        return False  # the round meets the same error, and reports it


def _name(watcher: Watcher, number: int) -> str:
    return f"{watcher.connection.client.repository}#{number}"


def _record(watcher: Watcher, round_: Round, *, in_full: bool) -> Record:
    report, snapshot = round_.report, round_.snapshot
    name, problem = _name(watcher, report.number), report.failure.message if report.failure else ""
    if snapshot is None:
        anomaly = Anomaly(name, "unreadable", {"problem": problem})
        return Record(name=name, status=None, number=report.number, anomalies=(anomaly,))
    seen = _observation(watcher, round_, snapshot)
    if report.failure and report.failure.phase != "act" and "newer" not in seen.flaws:
        seen = replace(seen, problem=problem)
    try:
        seen = _with_full_reviews(watcher, seen, in_full=in_full)
    except (Refused, NoAnswer) as error:
        seen = replace(seen, problem=seen.problem or str(error))
    return live.record_of(seen, watcher.connection.settings)


def _observation(watcher: Watcher, round_: Round, snapshot: Snapshot) -> PullObservation:
    settings, info = watcher.connection.settings, round_.info
    state = refreshed(round_.stored, snapshot, watcher.options, info)
    context = DecisionContext(snapshot, state, settings, Evidence(closed=True), watcher.options, info)
    ours = status_comments(snapshot.comments, settings.state_author)
    fixes, decisions = FixHistory([], context), round_.report.decisions
    # `fix` may be an input that only the Action has. Then no round looks for the fixer, and the clock must tell.
    fixing = any(decision.id is DecisionId.FIX_RUNNING for decision in decisions) if settings.fix else fixes.is_running
    return PullObservation(
        name=_name(watcher, snapshot.pull.number),
        snapshot=snapshot,
        stored=round_.stored,
        flaws=frozenset(watcher.stores.for_pull(snapshot).flaws()),
        comment_id=ours[0].id if ours else None,
        decisions=decisions,
        reviews=tuple(map(FullReview, snapshot.reviews)),
        checks=context.current_checks.checks,
        reviewers=reviewers_at_work(context),
        fix_began_at=fixes.started.at if fixes.started else None,
        fixing=fixing,
        pushed_at=context.pushed_at,
    )


def _with_full_reviews(watcher: Watcher, seen: PullObservation, *, in_full: bool) -> PullObservation:
    """Add the comments of each review.

    For the dashboard, threads are read only if the status depends on whether a review is just a reply.
    """
    pull = seen.snapshot.pull
    others = [review for review in seen.snapshot.reviews if review.author != pull.author]
    on_head = [review for review in others if review.commit == pull.head and review.state != "dismissed"]
    in_doubt = pull.state == "open" and on_head and all(map(may_be_a_reply, on_head))
    if in_doubt or (in_full and others):
        seen = replace(seen, reviews=_read_reviews(watcher.connection.graph, pull.number))
    return seen


def _read_reviews(graph: GraphQL, number: int) -> tuple[FullReview, ...]:
    """Read every review, with the comments that it made in threads."""
    purpose = f"read the reviews of #{number}"
    opened, answered = defaultdict[str, list[str]](list), set[str]()
    for thread in graph.nodes(None, "ReviewRemarks", (*_PULL, "reviewThreads"), purpose, number=number):
        for position, comment in enumerate(nodes_of(thread["comments"])):
            review_id = dig(comment, "pullRequestReview", "id")
            if position == 0:
                opened[review_id].append(comment["body"])
            else:
                answered.add(review_id)
    nodes = list(graph.nodes(None, "ReviewHistory", (*_PULL, "reviews"), purpose, number=number))
    numbers = {node["id"]: str(node.get("fullDatabaseId") or "") for node in nodes}
    return tuple(
        FullReview(review, numbers[review.id], tuple(opened[review.id]), review.id in answered)
        for review in parse.reviews({"nodes": nodes})
    )
