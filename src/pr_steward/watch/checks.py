"""What the pull request waits for, apart from checks that failed."""

from collections.abc import Iterator

from msgspec.structs import asdict

from pr_steward.domain.checks import CheckState
from pr_steward.domain.decisions import Decision
from pr_steward.domain.pulls import Merge
from pr_steward.watch import absences
from pr_steward.watch.picture import Picture, labels
from pr_steward.watch.required import Unreported
from pr_steward.watch.situation import Situation


def describe(situation: Situation, unreported: Unreported) -> Iterator[Decision]:
    picture = situation.picture
    outstanding = [*_unfinished(picture), *_unreported(situation, unreported), *_never_started(picture)]
    yield from outstanding
    if skipped := picture.having(CheckState.SKIPPED):
        yield Decision("checks.skipped", labels(skipped))
    if not outstanding and not picture.in_flight and not picture.having(CheckState.FAILED):
        yield from _all_in(situation, unreported)
    yield from _merging(situation)


def _unfinished(picture: Picture) -> Iterator[Decision]:
    for decision_id, states in (
        ("checks.running", (CheckState.QUEUED, CheckState.RUNNING)),
        ("checks.awaiting-person", (CheckState.AWAITING_PERSON,)),
    ):
        checks = picture.having(*states)
        shown = {check.run.id for check in (*checks, *picture.left_out) if check.run and check.state in states}
        runs = [run.workflow for run in picture.runs if run.state in states and run.id not in shown]
        if checks or runs:
            yield Decision(decision_id, (*labels(checks), *sorted(runs)))
    if cancelled := _cancelled(picture):
        yield Decision("checks.cancelled", cancelled)


def _cancelled(picture: Picture) -> tuple[str, ...]:
    """Jobs that fail-fast cancelled are left out: the failure beside them is the news."""
    failing = {check.run.id for check in picture.having(CheckState.FAILED) if check.run}
    checks = [check for check in picture.having(CheckState.CANCELLED) if not (check.run and check.run.id in failing)]
    runs = [run.workflow for run in picture.runs if run.state is CheckState.CANCELLED and not picture.jobs(run)]
    return (*labels(checks), *runs)


def _never_started(picture: Picture) -> Iterator[Decision]:
    for run in (run for run in picture.runs if not picture.has_left_out_jobs(run)):
        if run.state is CheckState.FAILED and all(job.state.passing for job in picture.jobs(run)):
            yield Decision(
                "run.failed", (run.workflow,), {"links": {run.workflow: run.url}, "started": bool(picture.jobs(run))}
            )


def _unreported(situation: Situation, unreported: Unreported) -> Iterator[Decision]:
    for name in unreported.missing:
        facts = asdict(absences.why_missing(name, situation)) | {"pushed_at": situation.pushed_at}
        yield Decision("checks.missing", (name,), facts)
    if unreported.expected:
        yield Decision("checks.expected", unreported.expected, asdict(absences.why_expected(situation)))


def _all_in(situation: Situation, unreported: Unreported) -> Iterator[Decision]:
    if not situation.picture.checks:
        yield Decision("checks.none")
    elif unreported.unread:
        yield Decision("checks.required-unknown", facts={"reason": unreported.unread})
    else:
        yield Decision("checks.passed")


def _merging(situation: Situation) -> Iterator[Decision]:
    pull = situation.pull
    if situation.merge is Merge.CONFLICT:
        yield Decision("merge.conflict", facts={"base": pull.base})
    elif situation.merge is Merge.BEHIND:
        yield Decision("merge.behind", facts={"base": pull.base})
    removal = situation.snapshot.removal
    if situation.snapshot.in_merge_queue:
        yield Decision("merge.queued")
    elif removal and removal.reason.casefold() not in ("merge", "merged") and removal.at >= situation.pushed_at:
        yield Decision("merge.dequeued", facts={"at": removal.at, "reason": removal.reason.replace("_", " ").lower()})
    if pull.review_decision in ("review-required", "changes-requested"):
        yield Decision("merge.blocked", facts={"by": pull.review_decision})
