"""Tells who can move a pull request on."""

from collections.abc import Sequence

from pr_steward.domain.decision_ids import DecisionId, LockReason, Tone, Trait
from pr_steward.domain.decisions import Decision, any_implies
from pr_steward.domain.pulls import is_bot
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.notices import approvals


def whose_turn(decisions: Sequence[Decision], context: DecisionContext) -> str:
    """Return `author`, `maintainer`, `ci`, `reviewer`, `parent` or `merger`."""
    has_failed = any_implies(decisions, Trait.FAILURE)
    decisions = [decision for decision in decisions if not decision.facts.get("optional")]
    ids, reviewers = {decision.id for decision in decisions}, approvals.awaited_reviewers(context)
    threads = [decision for decision in decisions if decision.id is DecisionId.MERGE_UNRESOLVED]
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
    return "author" if has_failed else "parent" if DecisionId.MERGE_STACKED in ids else "merger"


def who_can_act(reason: str, turn: str, about: Sequence[Decision], context: DecisionContext) -> tuple[str, ...]:
    """Return the people to name in a notice with this lock reason and this turn. Either may be empty."""
    pull, reviewers = context.pull, approvals.awaited_reviewers(context)
    maintainers = context.settings.escalate_to or reviewers
    if turn == "reviewer":
        in_threads = [name for each in about if each.id is DecisionId.MERGE_UNRESOLVED for name in each.subjects]
        # With no review requested, it is for the author to ask for one.
        people = reviewers or in_threads or (() if context.snapshot.has_unnamed_reviewer else (pull.author,))
    elif reason == LockReason.MERGE_QUEUE:
        people = (context.snapshot.queued_by or pull.author,)
    elif turn == "parent":
        people = ()
    elif reason == LockReason.APPROVAL and pull.fork:
        people = maintainers
    elif reason == LockReason.ESCALATION or any(
        each.facts.get("why") in ("authorization", "account", "secret", "advisory") for each in about
    ):
        people = maintainers or (pull.author,)
    else:
        people = (pull.author,)
    return tuple(name for name in people if not is_bot(name) and name != "ghost")
