"""Builds the task for `propose`, and turns a proposal into the commit for `apply`."""

from typing import Any

from msgspec.structs import replace

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import PublishFix
from pr_steward.domain.evidence import CardRead, FileDiffs, FilesAt, Texts, Unavailable
from pr_steward.domain.fixes import PLAIN, FailedJob, Files, FixItem, FixProposal, FixTask, Guards, NewCommit
from pr_steward.domain.pulls import ChangedFile
from pr_steward.pulls.cards.references import cards_in
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.fixes import commit_message, verify
from pr_steward.pulls.fixes.proposal_file import fingerprint
from pr_steward.text import file_kinds


def decide_task(
    items: list[FixItem],
    jobs: tuple[FailedJob, ...],
    about: dict[str, Any],
    context: DecisionContext,
    *,
    oversized: bool,
) -> Decision:
    has_an_agent = bool(context.settings.agent_command)
    made = _task(items, (), context, with_sources=has_an_agent, oversized=oversized)
    if has_an_agent and not isinstance(made, Unavailable):
        made = replace(made, failed_jobs=jobs, changed_paths=tuple(file.path for file in _diffs(context)))
    return (
        _unread(made)
        if isinstance(made, Unavailable)
        else Decision(DecisionId.FIX_WANTED, facts=about | {"payload": made})
    )


def decide_publish(
    proposal: FixProposal, open_items: list[FixItem], number: int, context: DecisionContext, *, oversized: bool
) -> Decision:
    pull, answered = context.pull, {proposed.id for proposed in proposal.proposed_answers}
    if proposal.head != pull.head:
        return _refused("moved")
    if verify.unasked(proposal, tuple(open_items)):
        return _refused("unasked")
    items, quotes = (
        [item for item in open_items if item.id in answered],
        any(c.quote for c in proposal.proposed_answers),
    )
    asked = _task(items, tuple(proposal.changes), context, with_sources=quotes, oversized=oversized)
    if isinstance(asked, Unavailable):
        return _unread(asked)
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
) -> FixTask | Unavailable:
    pull, paths = context.pull, {*more_paths, *(item.path for item in items if item.suggestions)}
    files: Files | Unavailable = context.evidence[FilesAt(pull.head_repository, pull.head, tuple(sorted(paths)))]
    sources = _sources(context) if with_sources else {}
    if isinstance(files, Unavailable):
        return files
    if isinstance(sources, Unavailable):
        return sources
    if isinstance(guards := _guards(items, context, oversized=oversized), Unavailable):
        return guards
    description = context.snapshot.body
    return FixTask(pull=pull, items=tuple(items), guards=guards, description=description, sources=sources, files=files)


def _guards(items: list[FixItem], context: DecisionContext, *, oversized: bool) -> Guards | Unavailable:
    """A failed check's log names the failing test's file, so only comments can ask for a deletion."""
    pull, settings, comments = context.pull, context.settings, [item for item in items if item.kind != "failure"]
    requests = (text for item in comments for text in (item.path, item.text, *(text for _, text in item.history)))
    guards = Guards(settings.protected_paths, requests=tuple(requests))
    if oversized or settings.size_budget is None:
        return guards
    diffs = context.evidence[FileDiffs(pull.number, pull.head)]
    texts = context.evidence[Texts(pull.base, (".gitattributes",))]
    if isinstance(diffs, Unavailable):
        return diffs
    if isinstance(texts, Unavailable):
        return texts
    attributes = texts.get(".gitattributes", "")
    generated = file_kinds.of_kind(file_kinds.with_attributes(diffs, attributes), "lock", "generated")
    used = pull.changed_lines - sum(file.lines for file in generated)
    return replace(guards, room=settings.size_budget - used, gitattributes=attributes)


def _diffs(context: DecisionContext) -> tuple[ChangedFile, ...]:
    diffs = context.evidence[FileDiffs(context.pull.number, context.pull.head)]
    return () if isinstance(diffs, Unavailable) else diffs


def _sources(context: DecisionContext) -> dict[str, str] | Unavailable:
    """Read the guidelines and the cards. Guidelines come from the base, so a pull request cannot write its own."""
    pull, settings = context.pull, context.settings
    guidelines = context.evidence[Texts(pull.base, settings.guidelines)]
    if isinstance(guidelines, Unavailable):
        return guidelines
    cards = cards_in(context.snapshot, context.tracker)
    read = {card.id: context.evidence[CardRead(card.id, 0, False)] for card in cards if card.source != "mention"}
    return guidelines | {name: card.text for name, card in read.items() if not isinstance(card, Unavailable)}


def _refused(why: str) -> Decision:
    return Decision(DecisionId.FIX_REFUSED, facts={"why": why})


def _unread(problem: Unavailable) -> Decision:
    return Decision(DecisionId.FIX_UNREAD, facts={"reason": problem.reason})
