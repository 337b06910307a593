"""Builds the dashboard from GitHub, with a read-only round on each pull request."""

from collections.abc import Callable, Iterator
from datetime import timedelta

from msgspec.structs import replace

from pr_steward.diagnose import live
from pr_steward.diagnose.dashboard import Dashboard
from pr_steward.diagnose.observation import PullObservation
from pr_steward.diagnose.records import Anomaly, Record
from pr_steward.diagnose.replay import observe
from pr_steward.diagnose.reviews import may_be_a_reply
from pr_steward.domain.checks import CheckState
from pr_steward.domain.errors import NoAnswer, NotFound, Refused, RunStopped
from pr_steward.domain.history import KEPT_FOR, FailedAttempt
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.reports import IssueReport
from pr_steward.domain.state import State
from pr_steward.engine.branch import sweep_branches
from pr_steward.engine.pull_request import PullSubject
from pr_steward.engine.saved_round import SavedRound, capture
from pr_steward.engine.sweep import UNKNOWN_WEIGHT, in_batches, only_a_warning
from pr_steward.engine.watcher import Watcher
from pr_steward.flakes.update import SWEEP_BUDGET, HistoryUpdate
from pr_steward.github import pulls, reviews
from pr_steward.github.scan import MISSED_CLOSE_WITHIN, scan
from pr_steward.pulls.options import RoundRequest

CLOSED_WITHIN = timedelta(days=30)


def diagnose(watcher: Watcher, number: int | None, keep: Callable[[SavedRound], None] = lambda _: None) -> Dashboard:
    """Return the dashboard of one pull request or of all. If the run is stopped, return what it had read by then.

    `keep` is given the round of the one pull request.
    """
    records: list[Record] = []
    stopped = []
    try:
        for record in _all(watcher) if number is None else _one(watcher, number, keep):
            records.append(record)
    except RunStopped as stop:
        if not records:
            raise
        stopped.append(str(stop))
    flaws = watcher.stores.archive(only_to_look=True).flaws if watcher.stores.kind == "artifact" else set()
    source = str(watcher.connection.client.repository)
    return Dashboard(
        source=source,
        max_retries=watcher.connection.settings.max_retries,
        records=tuple(sorted(records, key=lambda record: record.number or 0)),
        live=True,
        general=tuple(Anomaly(source, f"{flaw}-state") for flaw in sorted(flaws)),
        attempts=_rerun_jobs(watcher) if number is None and not stopped else (),
        branches=_branches(watcher) if number is None and not stopped else (),
        stopped=tuple(stopped),
    )


def _branches(watcher: Watcher) -> tuple[IssueReport, ...]:
    with only_a_warning("The watched branches were not read."):
        return tuple(sweep_branches(watcher))
    return ()


def _rerun_jobs(watcher: Watcher) -> tuple[FailedAttempt, ...]:
    """Return the history's reruns, with as many newer ones as a sweep would read. Nothing is stored."""
    history = watcher.history.load()
    with only_a_warning("The flakiest checks are not up to date."):
        HistoryUpdate(watcher.connection, budget=SWEEP_BUDGET, newest=watcher.newest_runs).read_into(history)
    oldest = watcher.connection.client.now - KEPT_FOR
    return tuple(attempt for attempt in history.attempts if attempt.job_id and attempt.at >= oldest)


def _one(watcher: Watcher, number: int, keep: Callable[[SavedRound], None]) -> Iterator[Record]:
    batch = pulls.read(watcher.connection.graph, [number])
    watcher.connection.configure(batch.settings_file())
    try:
        batch.snapshot(number)
    except NotFound:
        return
    watcher.stores.archive(only_to_look=True)
    subject = PullSubject(watcher, number, RoundRequest(), batch)
    subject.run()
    yield _record(watcher, subject, keep)


def _all(watcher: Watcher) -> Iterator[Record]:
    """Yield every open pull request, the recently closed ones, and older closed ones that have state."""
    seen = scan(watcher.connection.graph, watcher.connection.configure, CLOSED_WITHIN)
    watcher.default_branch = seen.default_branch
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
        subject = PullSubject(watcher, number, RoundRequest(sweeping=_has_failures(batch, number)), batch)
        subject.run()
        snapshot = subject.inputs and subject.inputs.snapshot
        if not snapshot or _is_recent(snapshot) or watcher.stores.have_state_of(snapshot):
            yield _record(watcher, subject, None)


def _is_recent(snapshot: Snapshot) -> bool:
    return snapshot.now - (snapshot.pull.closed_at or snapshot.now) <= MISSED_CLOSE_WITHIN


def _has_failures(batch: pulls.Batch | None, number: int) -> bool:
    try:
        return batch is not None and any(check.state is CheckState.FAILED for check in batch.snapshot(number).checks)
    except (Refused, NoAnswer):
        return False  # the round meets the same error, and reports it


def _name(watcher: Watcher, number: int) -> str:
    return f"{watcher.connection.client.repository}#{number}"


def _record(watcher: Watcher, subject: PullSubject, keep: Callable[[SavedRound], None] | None) -> Record:
    """Return the record. Without `keep` it is one of many, and its reviews are read only if its status needs them."""
    report = subject.report
    inputs = subject.inputs
    plan = subject.progress.plan
    failure = report.failure
    if inputs is None:
        name = _name(watcher, report.number)
        anomaly = Anomaly(name, "unreadable", {"problem": failure.message if failure else ""})
        return Record(name=name, status=None, number=report.number, anomalies=(anomaly,))

    snapshot, stores = inputs.snapshot, watcher.stores
    flaws = frozenset(stores.open(stores.kind_for(snapshot), snapshot).flaws())
    problem = failure.message if failure and failure.phase != "act" and "newer" not in flaws else ""
    full_reviews = None
    try:
        if _needs_threads(snapshot, in_full=keep is not None):
            full_reviews = reviews.full_reviews(watcher.connection.graph, report.number)
    except (Refused, NoAnswer) as error:
        problem = problem or str(error)

    if keep and plan:
        saved = capture(inputs, subject.answers, plan, watcher.connection)
        keep(replace(saved, flaws=flaws, reviews=full_reviews, problem=problem))
    observation = observe(_name(watcher, report.number), inputs, report.decisions, subject.answers, watcher.tracker)
    observation = replace(observation, flaws=flaws, reviews=full_reviews or observation.reviews, problem=problem)
    return live.record_of(observation, inputs.settings)


def _needs_threads(snapshot: Snapshot, *, in_full: bool) -> bool:
    """Whether to read each review's comments. The status depends on them if every review may be just a reply."""
    pull = snapshot.pull
    others = [review for review in snapshot.reviews if review.author != pull.author]
    on_head = [review for review in others if review.commit == pull.head and review.state != "dismissed"]
    is_in_doubt = pull.state == "open" and bool(on_head) and all(map(may_be_a_reply, on_head))
    return is_in_doubt or (in_full and bool(others))
