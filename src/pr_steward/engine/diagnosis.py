"""The dashboard of a repository: a read-only round on each pull request, and what its store holds."""

import dataclasses
from collections.abc import Iterator
from datetime import timedelta

from msgspec.structs import replace

from pr_steward.diagnose import flakes, live
from pr_steward.diagnose.dashboard import Dashboard
from pr_steward.diagnose.records import Anomaly, Record
from pr_steward.diagnose.reviews import FullReview, may_be_a_reply
from pr_steward.diagnose.sightings import Sighting
from pr_steward.domain.checks import CheckState
from pr_steward.domain.errors import NoAnswer, NotFound, Refused, RunStopped
from pr_steward.domain.evidence import ChecksAt, Evidence
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.state import State
from pr_steward.engine.round import Round
from pr_steward.engine.steward import Steward
from pr_steward.engine.sweep import UNKNOWN_WEIGHT, in_batches
from pr_steward.github import commits, pulls, review_history
from pr_steward.github.scan import MISSED_CLOSE_WITHIN, scan
from pr_steward.stores.marker import status_comments
from pr_steward.watch.clocks import reviewers_at_work
from pr_steward.watch.fix_history import History
from pr_steward.watch.memory import refreshed
from pr_steward.watch.situation import Situation

CLOSED_WITHIN = timedelta(days=30)


def diagnose(steward: Steward, number: int | None) -> Dashboard:
    """Of all tracked pull requests, or of one. A run that is stopped on the way still shows what it has seen."""
    records: list[Record] = []
    stopped = []
    try:
        for record in _all(steward) if number is None else _one(steward, number):
            records.append(record)
    except RunStopped as stop:
        if not records:
            raise
        stopped.append(str(stop))
    flaws = steward.stores.archive(only_to_look=True).flaws if steward.stores.kind == "artifact" else set()
    source = str(steward.client.repository)
    unread = [f"{a.pr}: {a.facts['problem']}" for record in records for a in record.anomalies if a.id == "unreadable"]
    return Dashboard(
        source=source,
        max_retries=steward.settings.max_retries,
        records=tuple(sorted(records, key=lambda record: record.number or 0)),
        live=True,
        general=tuple(Anomaly(source, f"{flaw}-state") for flaw in sorted(flaws)),
        problems=(*stopped, *unread),
    )


def _one(steward: Steward, number: int) -> Iterator[Record]:
    batch = pulls.read(steward.graph, [number])
    steward.configure(batch.settings_file())
    try:
        batch.snapshot(number)
    except NotFound:
        return
    steward.stores.archive(only_to_look=True)
    visit = Round(steward, number)
    visit.play(batch)
    yield _record(steward, visit, in_full=True)


def _all(steward: Steward) -> Iterator[Record]:
    """Every open pull request, those closed in the last few days, and those closed before that which have state."""
    seen = scan(steward.graph, steward.configure, CLOSED_WITHIN)
    steward.stores.archive(only_to_look=True)
    weights = dict.fromkeys(seen.unclear, UNKNOWN_WEIGHT)
    for glance in seen.glances:
        pull = glance.snapshot.pull
        if pull.state == "open" or glance.has_older_comments or steward.stores.hold_state_of(glance.snapshot):
            weights[pull.number] = glance.weight
        elif _is_recent(glance.snapshot):
            sighting = Sighting(name=_name(steward, pull.number), snapshot=glance.snapshot, stored=State())
            yield live.record_of(sighting, steward.settings)
    for visit, batch in in_batches(steward, weights):
        # Failures are costly to look into. Like a sweep, leave those of a long idle pull request with no state.
        steward.occasion = dataclasses.replace(steward.occasion, sweeping=_has_failures(batch, visit.report.number))
        visit.play(batch)
        if not visit.snapshot or _is_recent(visit.snapshot) or steward.stores.hold_state_of(visit.snapshot):
            yield _record(steward, visit, in_full=False)


def _is_recent(snapshot: Snapshot) -> bool:
    return snapshot.now - (snapshot.pull.closed_at or snapshot.now) <= MISSED_CLOSE_WITHIN


def _has_failures(batch: pulls.Batch | None, number: int) -> bool:
    try:
        return batch is not None and any(check.state is CheckState.FAILED for check in batch.snapshot(number).checks)
    except (Refused, NoAnswer):
        return False  # the round meets the same error, and reports it


def _name(steward: Steward, number: int) -> str:
    return f"{steward.client.repository}#{number}"


def _record(steward: Steward, visit: Round, *, in_full: bool) -> Record:
    report, snapshot = visit.report, visit.snapshot
    name, problem = _name(steward, report.number), report.failure.message if report.failure else ""
    if snapshot is None:
        anomaly = Anomaly(name, "unreadable", {"problem": problem})
        return Record(name=name, status=None, number=report.number, anomalies=(anomaly,))
    seen = _sighting(steward, visit, snapshot)
    if report.failure and report.failure.phase != "act" and "newer" not in seen.flaws:
        seen = replace(seen, problem=problem)
    try:
        seen = _with_history(steward, seen, in_full=in_full)
    except (Refused, NoAnswer) as error:
        seen = replace(seen, problem=seen.problem or str(error))
    return live.record_of(seen, steward.settings)


def _sighting(steward: Steward, visit: Round, snapshot: Snapshot) -> Sighting:
    settings, occasion = steward.settings, steward.occasion
    state = refreshed(visit.stored, snapshot, occasion)
    situation = Situation(snapshot, state, settings, Evidence(closed=True), occasion)
    ours = status_comments(snapshot.comments, settings.state_author)
    fixes, decisions = History([], situation), visit.report.decisions
    # `fix` may be an input that only the Action has. Then no round looks for the fixer, and the clock must tell.
    fixing = any(decision.id == "fix.running" for decision in decisions) if settings.fix else fixes.is_running
    return Sighting(
        name=_name(steward, snapshot.pull.number),
        snapshot=snapshot,
        stored=visit.stored,
        flaws=frozenset(steward.stores.for_pull(snapshot).flaws()),
        comment_id=ours[0].id if ours else None,
        decisions=decisions,
        reviews=tuple(map(FullReview, snapshot.reviews)),
        checks=situation.picture.checks,
        reviewers=reviewers_at_work(situation),
        fix_began_at=fixes.started.at if fixes.started else None,
        fixing=fixing,
        pushed_at=situation.pushed_at,
    )


def _with_history(steward: Steward, seen: Sighting, *, in_full: bool) -> Sighting:
    """For the dashboard, the threads are read only if the status hangs on whether a review is a mere reply."""
    pull = seen.snapshot.pull
    others = [review for review in seen.snapshot.reviews if review.author != pull.author]
    on_head = [review for review in others if review.commit == pull.head and review.state != "dismissed"]
    in_doubt = pull.state == "open" and on_head and all(map(may_be_a_reply, on_head))
    if in_doubt or (in_full and others):
        seen = replace(seen, reviews=review_history.read(steward.graph, pull.number))
    earlier = set() if in_full else {entry.head for entry in flakes.our_reruns(seen.stored)} - {pull.head}
    return replace(seen, earlier_checks={head: commits.checks_at(steward.graph, ChecksAt(head)) for head in earlier})
