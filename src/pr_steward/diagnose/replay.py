"""Builds what `diagnose` shows from a round's inputs and evidence, whether it has just run or was saved."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from pr_steward.diagnose import live
from pr_steward.diagnose.dashboard import Dashboard
from pr_steward.diagnose.observation import PullObservation
from pr_steward.diagnose.records import Anomaly, Record
from pr_steward.domain.cards import TrackerTraits
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.evidence import Evidence, Need, Unavailable
from pr_steward.domain.pulls import FullReview
from pr_steward.engine.saved_round import SavedRound
from pr_steward.pulls.decide import context_of
from pr_steward.pulls.fixes.history import FixHistory
from pr_steward.pulls.notices.timeouts import reviewers_at_work
from pr_steward.pulls.options import Inputs
from pr_steward.stores.marker import status_comments

_NOT_LOOKED_UP = Unavailable("the round did not need it", missing=True)


def replayed(rounds: list[SavedRound]) -> Dashboard:
    """Decide the rounds of one repository again, and return their dashboard."""
    records = tuple(_replayed_record(saved) for saved in rounds)
    first = rounds[0]
    return Dashboard(
        source=first.repository,
        max_retries=first.inputs.settings.max_retries,
        records=records,
        live=True,
        general=tuple(Anomaly(first.repository, name) for name in first.repository_anomalies),
    )


def _replayed_record(saved: SavedRound) -> Record:
    name = f"{saved.repository}#{saved.inputs.snapshot.pull.number}"
    seen = observe(name, saved.inputs, saved.replay().decisions, saved.answers(), saved.tracker)
    seen = replace(seen, flaws=saved.flaws, reviews=saved.reviews or seen.reviews, problem=saved.problem)
    return live.record_of(seen, saved.inputs.settings)


def observe(
    name: str,
    inputs: Inputs,
    decisions: tuple[Decision, ...],
    answers: Mapping[Need[Any], object],
    tracker: TrackerTraits,
) -> PullObservation:
    snapshot, settings = inputs.snapshot, inputs.settings
    context = context_of(inputs, tracker, Evidence(lambda need: answers.get(need, _NOT_LOOKED_UP)))
    ours = status_comments(snapshot.comments, settings.state_author)
    fixes = FixHistory([], (), context)
    # `fix` may be an input that only the Action has. Then no round looks for the fixer, and the clock must tell.
    fixing = any(decision.id is DecisionId.FIX_RUNNING for decision in decisions) if settings.fix else fixes.is_running
    return PullObservation(
        name=name,
        snapshot=snapshot,
        stored=inputs.state,
        comment_id=ours[0].id if ours else None,
        decisions=decisions,
        reviews=tuple(map(FullReview, snapshot.reviews)),
        checks=context.current_checks.checks,
        reviewers=reviewers_at_work(context),
        fix_began_at=fixes.started.at if fixes.started else None,
        fixing=fixing,
        pushed_at=context.pushed_at,
    )
