"""Tells the author's own agent what to do next. It judges the pull request as it stands, and remembers nothing."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from pr_steward.domain.decision_ids import DecisionId, Tone, Trait
from pr_steward.domain.decisions import Decision, NextAction, NextStep, any_implies, in_the_status, with_id
from pr_steward.domain.evidence import LookupFailed
from pr_steward.domain.findings import FailureGroup, FailureGroups
from pr_steward.domain.pulls import OUR_MARKS, MergeState, is_bot
from pr_steward.pulls.checks.required import requirements
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.fixes.review_threads import Conversation, ReviewThreads, asks_nothing
from pr_steward.pulls.notices.approvals import changes_requested
from pr_steward.pulls.permissions import is_writer
from pr_steward.pulls.slash_commands import may_hold_a_command
from pr_steward.pulls.work import Failures, comment_document

_OUTDATED = (DecisionId.BASE_FIXED, DecisionId.MERGE_BEHIND)
_TIMEOUTS = (DecisionId.REVIEW_STUCK, DecisionId.WATCH_SILENT)
_FOR_A_PERSON = (
    DecisionId.MERGE_HELD,
    DecisionId.MERGE_STACKED,
    DecisionId.MERGE_LONG_BLOCKED,
    DecisionId.CHECKS_CANCELLED,
    DecisionId.WATCH_SILENT,
)
_LONGEST_TEXT = 4_000
_NO_ANSWER = re.compile(r"/.*|(?:(?:cc|ping|fyi|@[\w/-]+)\b\W*)+", re.IGNORECASE)


def next_step(
    decisions: list[Decision], failures: Failures, being_fixed: frozenset[str], context: DecisionContext
) -> NextStep:
    shown = in_the_status(decisions)
    if conflict := with_id(shown, DecisionId.MERGE_CONFLICT):
        return NextStep(NextAction.RESOLVE_CONFLICT, tuple(conflict))
    try:
        if failing := _failures(shown, failures, being_fixed):
            return failing
        if comments := _comments(being_fixed, context):
            return NextStep(NextAction.ANSWER_REVIEW, work=comments)
    except LookupFailed as failed:
        unread = Decision(DecisionId.REVIEW_UNREAD, facts={"reason": failed.error.reason}, unread=failed.error)
        return NextStep(NextAction.WAIT if unread.is_pending else NextAction.ASK_PERSON, (unread,))
    return _with_no_work(shown, context)


def _with_no_work(shown: list[Decision], context: DecisionContext) -> NextStep:
    if outdated := with_id(shown, *_OUTDATED):
        return NextStep(NextAction.UPDATE_BRANCH, tuple(outdated))
    if refused := [each for each in shown if each.id is DecisionId.CHECK_UNREAD and not each.is_pending]:
        return NextStep(NextAction.ASK_PERSON, tuple(refused))
    open_points = [each for each in shown if not _can_be_left(each, context)]
    is_busy = any_implies(open_points, Trait.IN_FLIGHT) or any(each.id is DecisionId.CHECKS_RUNNING for each in shown)
    stuck = [each for each in open_points if each.tone is Tone.PROBLEM or each.id in _FOR_A_PERSON]
    is_busy = is_busy or any(each.is_pending for each in open_points)
    if stuck and (not is_busy or any(each.id in _TIMEOUTS for each in stuck)):
        return NextStep(NextAction.ASK_PERSON, tuple(stuck))
    waiting = [each for each in open_points if each.tone in (Tone.ACTION, Tone.WAITING)]
    if waiting or context.merge is MergeState.UNKNOWN:
        computing = Decision(DecisionId.MERGE_UNKNOWN, facts={"computing": True})
        return NextStep(NextAction.WAIT, tuple(waiting) or (computing,))
    reasons = tuple(each for each in shown if each.tone in (Tone.GOOD, Tone.PROBLEM))
    if changes_from := tuple(review.author for review in changes_requested(context)):
        facts = {"by": "changes-requested", "changes_from": changes_from, "reviewers": (), "is_asked": False}
        reasons = (Decision(DecisionId.MERGE_BLOCKED, facts=facts), *reasons)
    return NextStep(NextAction.ASK_PERSON if context.pull.draft or changes_from else NextAction.DONE, reasons)


def _can_be_left(decision: Decision, context: DecisionContext) -> bool:
    """Whether it is a failure that is being fixed or blocks no merge. Where nothing is required, every check counts."""
    is_optional = decision.facts.get("optional") and requirements(context).checks
    return (decision.id is DecisionId.CHECK_FAILED and not decision.unread) or bool(is_optional)


def _failures(decisions: list[Decision], failures: Failures, being_fixed: frozenset[str]) -> NextStep | None:
    ours = failures.facts(without={*being_fixed, *failures.optional()})
    work = []
    groups = failures.in_full(list(ours))
    for check in sorted(ours, key=lambda check: check.label):
        tests = groups.get(check) or FailureGroups(FailureGroup())
        work.append(
            {
                "check": check.label,
                "url": check.url,
                "job_id": check.id if check.run else None,
                **{name: ours[check][name] for name in ("cause", "excerpt", "assumed")},
                "tests": [{"id": test.id, "message": test.message} for test in tests.new.shown],
                "not_yours": [test.id for test in (*tests.base.shown, *tests.flaky.shown)],
            }
        )
    others = with_id(decisions, DecisionId.RUN_FAILED)
    in_the_queue = with_id(decisions, DecisionId.MERGE_QUEUE_FAILED)
    others += [each for each in in_the_queue if each.facts["why"] not in ("infra", "flaky")]
    return NextStep(NextAction.FIX_CI, tuple(others), tuple(work)) if work or others else None


def _comments(being_fixed: frozenset[str], context: DecisionContext) -> tuple[dict[str, Any], ...]:
    def is_owed(conversation: Conversation) -> bool:
        item = conversation.item
        reviews = (review for review in context.snapshot.reviews if item.kind == "review" and review.id == item.id)
        is_answered = any(_author_has_answered(review.at, context) for review in reviews)
        return conversation.is_for_the_author(context.pull.author, being_fixed) and not is_answered

    threads = ReviewThreads(context, with_bodies=True)
    owed = (*map(_comment, filter(is_owed, threads.conversations)), *_requests_in_the_conversation(context))
    if threads.unread and not owed:
        raise LookupFailed(threads.unread)
    return owed


def _requests_in_the_conversation(context: DecisionContext) -> Iterator[dict[str, Any]]:
    """Yield the writers' comments that the author has not answered, unless their writer has approved since."""
    pull = context.pull
    approvals = [review for review in context.snapshot.reviews if review.state == "approved"]
    for comment in context.snapshot.comments:
        text = comment.body.strip()
        is_chatter = OUR_MARKS in text or comment.minimized or _NO_ANSWER.fullmatch(text) or asks_nothing(text)
        if is_chatter or may_hold_a_command(comment) or comment.author == pull.author or is_bot(comment.author):
            continue
        has_approved = any(each.author == comment.author and each.at >= comment.created_at for each in approvals)
        is_settled = has_approved or _author_has_answered(comment.created_at, context)
        if not is_settled and is_writer(comment.author, context):
            yield {
                "id": f"comment-{comment.id}",
                "url": f"{pull.url}#issuecomment-{comment.id}",
                "author": comment.author,
                "body": text[:_LONGEST_TEXT],
                **dict.fromkeys(("path", "line", "reply_to")),
                "earlier": [],
            }


def _author_has_answered(at: datetime, context: DecisionContext) -> bool:
    """Outside a thread, the author answers with any later comment but a ping or a command."""
    later = (each for each in context.snapshot.comments if each.author == context.pull.author and each.created_at >= at)
    return any(OUR_MARKS not in each.body and not _NO_ANSWER.fullmatch(each.body.strip()) for each in later)


def _comment(conversation: Conversation) -> dict[str, Any]:
    item = conversation.item
    earlier = [{"author": author, "body": text[:_LONGEST_TEXT]} for author, text in item.history]
    return comment_document(item, _LONGEST_TEXT) | {"reply_to": conversation.thread_root_id or None, "earlier": earlier}
