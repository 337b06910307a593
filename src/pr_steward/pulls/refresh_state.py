"""Brings stored state up to date with what GitHub shows now."""

from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from pr_steward.domain.diagnosis import Diagnosis
from pr_steward.domain.effects import Effect
from pr_steward.domain.pulls import MergeState, Snapshot
from pr_steward.domain.state import IN_DOUBT_FOR, Cache, Entry, Outcome, State
from pr_steward.pulls.context import HEAD_SEEN, DecisionContext
from pr_steward.pulls.options import Inputs


def refreshed(inputs: Inputs) -> State:
    state = inputs.state
    snapshot = inputs.snapshot
    pull = inputs.snapshot.pull
    state = state if state.may_quote else state.without_quotes()
    if inputs.round.failure:
        # The snapshot may lack its checks, and then shows nothing about our effects.
        state = replace(state, error=inputs.round.error_before)
    else:
        state = replace(state, ledger=tuple(_settled(entry, snapshot) for entry in state.ledger))
    if state.head != pull.head:
        state = State(head=pull.head, ledger=state.ledger, own_workflows=state.own_workflows, watch=state.watch)
    if state.base != pull.base:
        findings = {key: Diagnosis(finding=known.finding) for key, known in state.cache.diagnoses.items()}
        state = replace(state, base=pull.base, cache=Cache(diagnoses=findings))
    watch = replace(state.watch, named_cards=None, cards={}) if pull.state == "open" else state.watch
    return replace(
        state,
        watch=replace(watch, requested=watch.requested or inputs.options.requested),
        conditions=_conditions(state.conditions, snapshot),
        own_workflows=tuple(sorted({*state.own_workflows, inputs.round.own_workflow} - {""})),
    )


def _settled(entry: Entry, snapshot: Snapshot) -> Entry:
    """Resolve an entry whose outcome is unknown: done if GitHub shows the effect, lost if it is long overdue."""
    if not entry.outcome.open or (entry.head != snapshot.pull.head and not entry.is_unsent):
        return entry
    if entry.effect.find(snapshot):
        return replace(entry, outcome=Outcome.DONE, detail="")
    return entry.lost_if_overdue(snapshot.now)


def progress(effect: Effect, context: DecisionContext) -> Literal["due", "in-doubt", "over"]:
    """Tell whether an effect that is sent once per pull request, and not per commit, is still due."""
    attempts = [entry for entry in context.state.ledger if entry.effect.key == effect.key]
    if effect.find(context.snapshot) or any(e.outcome in (Outcome.DONE, Outcome.IMPOSSIBLE) for e in attempts):
        return "over"
    return "in-doubt" if any(e.outcome.open and context.now - e.at < IN_DOUBT_FOR for e in attempts) else "due"


def _conditions(known: dict[str, datetime], snapshot: Snapshot) -> dict[str, datetime]:
    """Return since when each condition has held. An UNKNOWN merge state changes nothing: GitHub is still computing."""
    # A push moves the pull request's update time, so that time is never before the push.
    seen = {HEAD_SEEN: known.get(HEAD_SEEN, snapshot.pull.updated_at)}
    merge = snapshot.pull.merge
    if merge is MergeState.UNKNOWN:
        return known | seen
    if merge in (MergeState.CONFLICT, MergeState.BEHIND):
        return seen | {merge.value: known.get(merge, snapshot.now)}
    return seen
