"""The review loop: which replies are owed, and whether a fix round is to start, is under way, or may not."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import Decision, any_implies
from pr_steward.domain.effects import AnswerReview, Effect, StartFix
from pr_steward.domain.evidence import LookupFailed, Unavailable
from pr_steward.domain.fixes import MAX_ITEMS, FixItem
from pr_steward.domain.pulls import WORKFLOW_BOT, Comment
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.fixes import oversized
from pr_steward.pulls.fixes.commit_message import HEADLINES
from pr_steward.pulls.fixes.history import FixHistory
from pr_steward.pulls.fixes.items import (
    MAX_REPLIES,
    FailureItems,
    beyond_fixing,
    failed_jobs,
    failures_by_cause,
    is_capped,
    reopen_oversized,
    wants_work,
)
from pr_steward.pulls.fixes.proposal_file import fingerprint
from pr_steward.pulls.fixes.publish import decide_publish, task_for
from pr_steward.pulls.fixes.review_threads import ReviewThreads
from pr_steward.pulls.needs import CanPush, PullCommits
from pr_steward.pulls.refresh_state import progress
from pr_steward.pulls.slash_commands import SlashCommands
from pr_steward.pulls.work import Failures


class FixDecisions(Struct, frozen=True):
    """`being_fixed` holds the thread ids and check labels that a fix round has taken, or is about to take.

    `confirmed` are our commits and replies that GitHub shows, for the state.
    """

    decisions: list[Decision]
    being_fixed: frozenset[str] = frozenset()
    confirmed: Sequence[Effect] = ()


def decide_fixes(
    decisions: list[Decision], failures: Failures, commands: SlashCommands, context: DecisionContext
) -> FixDecisions:
    if not context.requested:
        return FixDecisions(list(oversized.decide(oversized.granted_by(commands, context), context)))
    fix = context.settings.fix
    threads = ReviewThreads(context, commands.fix_requests, with_bodies="reviews" in fix)
    loop = _FixLoop(decisions, failures, threads, context)
    try:
        decided = list(loop.decide(oversized.granted_by(commands, context)))
    except LookupFailed as failed:
        decided = list(loop.put_off(failed.error))
    being_fixed = frozenset(loop.being_fixed)
    return FixDecisions([*decided, *_listing(threads, being_fixed, context)], being_fixed, loop.confirmed)


def _listing(threads: ReviewThreads, being_fixed: frozenset[str], context: DecisionContext) -> Iterator[Decision]:
    fixing = "reviews" in context.settings.fix
    groups = dict[tuple[DecisionId, str], list[FixItem]]()
    for conversation in threads.conversations:
        if conversation.escalation:
            groups.setdefault((DecisionId.REVIEW_ESCALATED, conversation.escalation), []).append(conversation.item)
        elif fixing and is_capped(conversation):
            groups.setdefault((DecisionId.REVIEW_CAPPED, ""), []).append(conversation.item)
        elif (conversation.waits or conversation.is_left) and conversation.item.id not in being_fixed:
            groups.setdefault((DecisionId.REVIEW_OPEN, ""), []).append(conversation.item)
    for (decision_id, why), items in groups.items():
        links = {item.name: item.url for item in items}
        facts = {"links": links, "count": len(items), "why": why, "limit": MAX_REPLIES}
        yield Decision(decision_id, tuple(links), facts)
    if threads.ignored:
        yield Decision(DecisionId.REVIEW_IGNORED, tuple(threads.ignored))


class _FixLoop:
    def __init__(
        self, decisions: list[Decision], failures: Failures, threads: ReviewThreads, context: DecisionContext
    ) -> None:
        self.being_fixed: set[str] = set()
        self.confirmed: list[Effect] = []
        self._context = context
        self._threads = threads
        self._triaged = decisions
        self._failed = failures
        self._fixes_ci = "ci" in context.settings.fix
        self._conversations = [
            each for each in threads.conversations if "reviews" in context.settings.fix or each.is_a_command
        ]
        self._failures: FailureItems = {}
        self._oversized = False

    def put_off(self, error: Unavailable) -> Iterator[Decision]:
        """Keep the work from others until a later round can tell whether a fix round takes it."""
        if self._context.settings.fix:
            self.being_fixed.update(conversation.item.id for conversation in self._conversations)
            self.being_fixed.update(job.label for job in self._failed.by_job if self._fixes_ci)
            yield Decision(DecisionId.FIX_UNREAD, facts={"reason": error.reason}, unread=error)

    def decide(self, size_grants: list[Comment]) -> Iterator[Decision]:
        context = self._context
        yield from oversized.decide(size_grants, context)
        if size_grants:
            self._oversized = True
            reopen_oversized(self._threads.conversations)
        if not context.settings.fix:
            return
        if self._threads.unread:
            raise LookupFailed(self._threads.unread)

        if self._fixes_ci:
            optional = self._failed.optional()
            self._failures = failures_by_cause(self._failed.facts(without=optional), context.pull.head)
            if optional:
                yield Decision(DecisionId.FIX_DROPPED, optional, {"count": 0})
        if self._conversations or self._failures or self._may_have_had_a_fix():
            commits = context.evidence.require(PullCommits(context.pull.number))
            yield from self._rounds(FixHistory(self._threads.conversations, commits, context))

    def _rounds(self, history: FixHistory) -> Iterator[Decision]:
        context = self._context
        self.confirmed += history.confirmed
        yield from self._replies(history)
        for head in history.last_commits(1):
            about = {"round": head.round, "limit": context.settings.max_fix_rounds, "comments": len(head.answers)}
            yield Decision(DecisionId.FIX_PUSHED, facts=about | {"checks": tuple(sorted(head.checks))})
            if head.author == WORKFLOW_BOT and any_implies(self._triaged, Trait.NO_CI_YET):
                yield Decision(DecisionId.FIX_CI_WAITS)
        beyond = dict(beyond_fixing(self._failures, history, oversized=self._oversized))
        yield from beyond.values()
        items = [conversation.item for conversation in self._conversations if wants_work(conversation)]
        items = [item for item in items if item.id not in self.being_fixed]
        yield from self._next_step([*items, *(item for item in self._failures if item not in beyond)], history)

    def _may_have_had_a_fix(self) -> bool:
        """Whether a fix round may have run here. If not, the commits need not be looked up."""
        context = self._context
        is_fix = any(headline.startswith(HEADLINES) for _, headline in context.snapshot.last_commits[-1:])
        unsettled = any(entry.outcome.open for entry in context.state.ledger)
        return is_fix or unsettled or context.round.request.proposal is not None

    def _replies(self, history: FixHistory) -> Iterator[Decision]:
        """Yield the replies that are due. A reply waits until GitHub lists the commit that it refers to."""
        conversations = {conversation.item.id: conversation for conversation in self._conversations}
        for result, answer in ((each, answer) for each in history.results for answer in each.answers):
            if (conversation := conversations.get(answer.id)) is None:
                continue
            effect = AnswerReview(answer.comment_id, result.round, conversation.thread_root_id)
            if any(mark.round >= result.round for mark in conversation.marks):
                self.confirmed.append(effect)
                continue
            stage = progress(effect, self._context)
            # A deleted reply must not silence later comments.
            if stage != "over" or answer.comment_id == conversation.item.comment_id:
                self.being_fixed.add(answer.id)
            if stage == "due":
                facts = {"answer": answer, "commit": result.commit, "in_thread": bool(conversation.thread_root_id)}
                facts["is_command"] = conversation.item.kind == "command"
                link = {"commit_url": f"{self._context.pull.url}/commits/{result.commit}" if result.commit else ""}
                yield Decision(DecisionId.REVIEW_ANSWER, (conversation.item.name,), facts | link, effect)

    def _next_step(self, items: list[FixItem], history: FixHistory) -> Iterator[Decision]:
        context, proposal = self._context, self._context.round.request.proposal
        if proposal and history.has_published(fingerprint(proposal)):
            proposal = None
        if history.unconfirmed:
            self.being_fixed.update(self._names(items))
            yield Decision(DecisionId.FIX_CONFIRMING)
        elif not items and not proposal:
            return
        elif why := _barrier(context):
            yield Decision(DecisionId.FIX_REFUSED if proposal else DecisionId.FIX_BARRED, facts={"why": why})
        elif history.used >= context.settings.max_fix_rounds and not self._may_finish(history):
            yield Decision(DecisionId.FIX_SPENT, facts={"limit": context.settings.max_fix_rounds})
        else:
            self.being_fixed.update(self._names(items))
            number = history.used + (not self._may_finish(history))
            if proposal:
                yield decide_publish(proposal, items, number, context, oversized=self._oversized)
            elif context.round.request.wants_task:
                taken = items[:MAX_ITEMS]
                jobs = failed_jobs({item: self._failures.get(item, ()) for item in taken}, self._triaged, self._failed)
                task = task_for(taken, jobs, context, oversized=self._oversized)
                yield Decision(DecisionId.FIX_WANTED, facts=self._about(items, number) | {"payload": task})
            else:
                yield from self._start(items, number, history)

    def _may_finish(self, history: FixHistory) -> bool:
        """Whether a round has been started that this process is to finish, or to wait for."""
        request = self._context.round.request
        return history.started is not None and bool(request.proposal or request.wants_task or history.is_running)

    def _start(self, items: list[FixItem], number: int, history: FixHistory) -> Iterator[Decision]:
        about, fixer = self._about(items, number), self._context.round.fixer
        yield Decision(DecisionId.FIX_RUNNING if history.is_running else DecisionId.FIX_WANTED, facts=about)
        if fixer and not history.is_running:
            yield Decision(DecisionId.FIX_START, facts=about, effect=StartFix(number, fixer))

    def _about(self, items: list[FixItem], number: int) -> dict[str, object]:
        checks = tuple(label for item in items for label in self._failures.get(item, ()))
        comments = sum(item.kind != "failure" for item in items)
        limit = self._context.settings.max_fix_rounds
        return {"round": number, "limit": limit, "comments": comments, "checks": checks}

    def _names(self, items: list[FixItem]) -> list[str]:
        return [name for item in items for name in self._failures.get(item, (item.id,))]


def _barrier(context: DecisionContext) -> str:
    """Return why nothing can be fixed on this pull request, or an empty string."""
    pull, snapshot = context.pull, context.snapshot
    if pull.fork and (context.round.in_actions or not _can_push(context)):
        return "fork"
    if pull.head_branch in (pull.base, snapshot.default_branch):
        return "main-line"
    if snapshot.in_merge_queue:
        return "merge-queue"
    return "" if context.may_comment else "no-comments"


def _can_push(context: DecisionContext) -> bool:
    fork = context.pull.head_repository
    answer = context.evidence[CanPush(fork)] if fork else False
    if isinstance(answer, Unavailable) and answer.transient:
        raise LookupFailed(answer)
    return answer is True
