"""Builds the task for `propose`, and turns a proposal into the commit for `apply`."""

from msgspec.structs import replace

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import PublishFix
from pr_steward.domain.evidence import LookupFailed, Unavailable
from pr_steward.domain.fixes import PLAIN, FailedJob, FixItem, FixProposal, FixTask, Guards, NewCommit
from pr_steward.domain.pulls import ChangedFile
from pr_steward.pulls.cards.references import cards_in
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.fixes import commit_message, verify
from pr_steward.pulls.fixes.proposal_file import fingerprint
from pr_steward.pulls.needs import CardRead, FileDiffs, FilesAt, Texts
from pr_steward.text import file_kinds


def task_for(
    items: list[FixItem], jobs: tuple[FailedJob, ...], context: DecisionContext, *, oversized: bool
) -> FixTask:
    has_an_agent = bool(context.settings.agent_command)
    task = _task(items, (), context, with_sources=has_an_agent, oversized=oversized)
    if not has_an_agent:
        return task
    return replace(task, failed_jobs=jobs, changed_paths=tuple(file.path for file in _diffs(context)))


def decide_publish(
    proposal: FixProposal, open_items: list[FixItem], number: int, context: DecisionContext, *, oversized: bool
) -> Decision:
    pull, answered = context.pull, {proposed.id for proposed in proposal.proposed_answers}
    if proposal.head != pull.head:
        return _refused("moved")
    if verify.unasked(proposal, tuple(open_items)):
        return _refused("unasked")
    items = [item for item in open_items if item.id in answered]
    quotes = any(answer.quote for answer in proposal.proposed_answers)
    asked = _task(items, tuple(proposal.changes), context, with_sources=quotes, oversized=oversized)
    verified = verify.verify(proposal, asked)
    if verified.refusal:
        return _refused(verified.refusal)
    touched = (*verified.changes.values(), *map(asked.files.get, verified.changes))
    commit = NewCommit(
        repository=pull.head_repository,
        branch=pull.head_branch,
        parent=pull.head,
        message=commit_message.compose(proposal.summary, items, verified.answers, number),
        changes=verified.changes,
        has_plain_modes=all(file is None or file.mode == PLAIN for file in touched),
    )
    effect = PublishFix(number, fingerprint(proposal), verified.answers)
    facts = {"round": number, "paths": tuple(verified.changes), "payload": commit}
    return Decision(DecisionId.FIX_PUBLISH, (), facts, effect, spends=("fix",) if verified.changes else ())


def _task(
    items: list[FixItem], more_paths: tuple[str, ...], context: DecisionContext, *, with_sources: bool, oversized: bool
) -> FixTask:
    pull, paths = context.pull, {*more_paths, *(item.path for item in items if item.suggestions)}
    files = context.evidence.require(FilesAt(pull.head_repository, pull.head, tuple(sorted(paths))))
    sources = _sources(context) if with_sources else {}
    guards = _guards(items, context, oversized=oversized)
    description = context.snapshot.body
    return FixTask(pull=pull, items=tuple(items), guards=guards, description=description, sources=sources, files=files)


def _guards(items: list[FixItem], context: DecisionContext, *, oversized: bool) -> Guards:
    """A failed check's log names the failing test's file, so only comments can ask for a deletion."""
    pull = context.pull
    settings = context.settings
    comments = [item for item in items if item.kind != "failure"]
    requests = (text for item in comments for text in (item.path, item.text, *(text for _, text in item.history)))
    guards = Guards(settings.protected_paths, requests=tuple(requests))
    if oversized or settings.size_budget is None:
        return guards
    diffs = context.evidence.require(FileDiffs(pull.number, pull.head))
    texts = context.evidence.require(Texts(pull.base, (".gitattributes",)))
    attributes = texts.get(".gitattributes", "")
    generated = file_kinds.of_kind(file_kinds.with_attributes(diffs, attributes), "lock", "generated")
    used = pull.changed_lines - sum(file.lines for file in generated)
    return replace(guards, room=settings.size_budget - used, gitattributes=attributes)


def _diffs(context: DecisionContext) -> tuple[ChangedFile, ...]:
    diffs = context.evidence[FileDiffs(context.pull.number, context.pull.head)]
    return () if isinstance(diffs, Unavailable) else diffs


def _sources(context: DecisionContext) -> dict[str, str]:
    """Read the guidelines and the cards. Guidelines come from the base, so a pull request cannot write its own."""
    sources = dict(context.evidence.require(Texts(context.pull.base, context.settings.guidelines)))
    for card in (card for card in cards_in(context.snapshot, context.tracker) if card.source != "mention"):
        status = context.evidence[CardRead(card.id, 0, False)]
        if not isinstance(status, Unavailable):
            sources[card.id] = status.text
        elif status.transient:
            raise LookupFailed(status)
    return sources


def _refused(why: str) -> Decision:
    return Decision(DecisionId.FIX_REFUSED, facts={"why": why})
