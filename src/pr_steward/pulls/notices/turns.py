"""Tells who can move a pull request on."""

from collections.abc import Sequence

from pr_steward.domain.decision_ids import BlockerReason, DecisionId, Tone, Trait
from pr_steward.domain.decisions import Decision, any_implies, with_id
from pr_steward.domain.pulls import is_bot
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.notices import approvals

_FOR_A_MAINTAINER = ("authorization", "account", "secret", "advisory")


def whose_turn(decisions: Sequence[Decision], context: DecisionContext) -> str:
    """Return `author`, `maintainer`, `ci`, `reviewer`, `parent` or `merger`."""
    has_failed = any_implies(decisions, Trait.FAILURE)
    decisions = [decision for decision in decisions if not decision.facts.get("optional")]
    ids = {decision.id for decision in decisions}
    reviewers = approvals.awaited_reviewers(context)
    threads = with_id(decisions, DecisionId.MERGE_UNRESOLVED)
    owes_an_answer = any(not decision.facts["answered"] for decision in threads) or approvals.changes_requested(context)
    if any_implies(decisions, Trait.AUTHORS_TURN) or context.pull.draft or (owes_an_answer and not reviewers):
        return "author"
    if any(decision.tone is Tone.PROBLEM and decision.id is not DecisionId.REVIEW_STUCK for decision in decisions):
        return "maintainer"
    if any_implies(decisions, Trait.CI_TURN):
        return "ci"
    is_asked = (reviewers or context.snapshot.has_unnamed_reviewer) and not approvals.approval(context)
    if is_asked or threads or DecisionId.MERGE_BLOCKED in ids:
        return "reviewer"
    if has_failed:
        return "author"
    return "parent" if DecisionId.MERGE_STACKED in ids else "merger"


def who_can_act(reason: str, turn: str, about: Sequence[Decision], context: DecisionContext) -> tuple[str, ...]:
    """Return the people to name in a notice with this blocker reason and this turn. Either may be empty."""
    pull, reviewers = context.pull, approvals.awaited_reviewers(context)
    maintainers = context.settings.escalate_to or reviewers
    if turn == "reviewer":
        in_threads = [name for each in with_id(about, DecisionId.MERGE_UNRESOLVED) for name in each.subjects]
        # With no review requested, it is for the author to ask for one.
        people = reviewers or in_threads or (() if context.snapshot.has_unnamed_reviewer else (pull.author,))
    elif reason == BlockerReason.MERGE_QUEUE:
        people = (context.snapshot.queued_by or pull.author,)
    elif turn == "parent":
        people = ()
    elif reason == BlockerReason.APPROVAL and pull.fork:
        people = maintainers
    elif reason == BlockerReason.ESCALATION or any(each.facts.get("why") in _FOR_A_MAINTAINER for each in about):
        people = maintainers or (pull.author,)
    else:
        people = (pull.author,)
    return tuple(name for name in people if not is_bot(name) and name != "ghost")
