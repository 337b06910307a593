"""Selects the items for a fix round, and the failures that it should no longer try."""

from collections.abc import Iterator
from typing import Any

from pr_steward.domain.checks import Job, labels
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import digest
from pr_steward.domain.fixes import FailedJob, FixItem
from pr_steward.pulls.fixes.commit_message import inert
from pr_steward.pulls.fixes.history import FixHistory
from pr_steward.pulls.fixes.review_threads import Conversation
from pr_steward.pulls.work import Failures

MAX_REPLIES = 3
FIXES_PER_CHECK = 2

FailureItems = dict[FixItem, tuple[str, ...]]


def is_capped(conversation: Conversation) -> bool:
    return conversation.waits and len(conversation.marks) >= MAX_REPLIES


def wants_work(conversation: Conversation) -> bool:
    """Whether the conversation needs a fix round. A thread that was already left for the author does not."""
    was_left = any(mark.verdict == "left" for mark in conversation.marks) and not conversation.item.suggestions
    return conversation.waits and not (conversation.escalation or was_left or is_capped(conversation))


def reopen_oversized(conversations: list[Conversation]) -> None:
    for conversation in conversations:
        if conversation.marks and (conversation.marks[-1].verdict, conversation.marks[-1].why) == ("escalated", "size"):
            conversation.waits, conversation.last_answer = True, None


def failures_by_cause(failures: dict[Job, dict[str, Any]], head: str) -> FailureItems:
    """Return one item for each cause, with the labels of the checks that failed from it."""
    groups: dict[str, list[Job]] = {}
    for job in sorted(failures, key=lambda job: job.label):
        groups.setdefault(failures[job]["cause"] or job.label, []).append(job)
    items = {}
    for cause, jobs in groups.items():
        text = failures[jobs[0]]["excerpt"] or "No log could be read."
        item = FixItem(
            kind="failure", id=f"check-{digest(cause)[:6]}", comment_id=head[:12], author=jobs[0].label, text=text
        )
        items[item] = labels(jobs)
    return items


def failed_jobs(items: FailureItems, decisions: list[Decision], failures: Failures) -> tuple[FailedJob, ...]:
    """Return the failed checks of these items, and those that are the base's, flaky or being rerun."""
    item_of = {label: item.id for item, checks in items.items() for label in checks}
    excused = {label for each in decisions if each.id.topic in ("base", "rerun") for label in each.subjects}
    checks = [check for check in failures.context.current_checks.checks if check.label in {*item_of, *excused}]
    tests = failures.in_full(checks)
    return tuple(
        FailedJob(
            item=item_of.get(check.label, ""),
            label=check.label,
            id=check.id if check.run else 0,
            tests=tests.get(check),
        )
        for check in checks
    )


def beyond_fixing(
    failures: FailureItems, history: FixHistory, *, oversized: bool
) -> Iterator[tuple[FixItem, Decision]]:
    """Yield the failures that get no further try: each gets one per commit, and `FIXES_PER_CHECK` commits in a row."""
    answers = {(answer.id, answer.comment_id): answer for result in history.results for answer in result.answers}
    tries = history.last_commits(FIXES_PER_CHECK)
    for item, checks in failures.items():
        answer = answers.get((item.id, item.comment_id))
        if tries and all(commit.checks & set(map(inert, checks)) for commit in tries):
            yield item, Decision(DecisionId.FIX_GAVE_UP, checks, {"count": FIXES_PER_CHECK})
        elif answer and not (oversized and answer.why == "size"):
            ending = DecisionId.FIX_ESCALATED if answer.verdict == "escalated" else DecisionId.FIX_UNFIXED
            yield item, Decision(ending, checks, {"answer": answer})
