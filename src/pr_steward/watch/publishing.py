"""The two halves of a fix round: the task that goes to `propose`, and the commit that comes out of `apply`."""

from typing import Any

from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import PublishFix
from pr_steward.domain.evidence import CardRead, FilesAt, Texts, Unavailable
from pr_steward.domain.fixes import PLAIN, Files, Guards, Item, NewCommit, Proposal, Task
from pr_steward.fix import message, verify
from pr_steward.fix.proposals import fingerprint
from pr_steward.watch.cards import cards_of
from pr_steward.watch.situation import Situation


def guards(situation: Situation, *, oversized: bool) -> Guards:
    budget = None if oversized else situation.settings.size_budget
    return Guards(situation.settings.protected_paths, None if budget is None else budget - situation.pull.changed_lines)


def task(items: list[Item], guards: Guards, about: dict[str, Any], situation: Situation) -> Decision:
    needs_judgement = any(not item.suggestions for item in items)
    made = _task(items, guards, (), situation, with_sources=needs_judgement and bool(situation.settings.agent_command))
    return _unread(made) if isinstance(made, Unavailable) else Decision("fix.wanted", facts=about | {"payload": made})


def publish(proposal: Proposal, open_items: list[Item], guards: Guards, number: int, situation: Situation) -> Decision:
    pull, answered = situation.pull, {claim.id for claim in proposal.claims}
    if proposal.head != pull.head:
        return _refused("moved")
    if verify.unasked(proposal, tuple(open_items)):
        return _refused("unasked")
    items, quotes = [item for item in open_items if item.id in answered], any(c.quote for c in proposal.claims)
    asked = _task(items, guards, tuple(proposal.changes), situation, with_sources=quotes)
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
        message=message.compose(proposal.summary, items, verified.answers, number),
        changes=verified.changes,
        has_plain_modes=all(file is None or file.mode == PLAIN for file in touched),
    )
    effect = PublishFix(number, fingerprint(proposal), verified.answers)
    facts = {"round": number, "paths": tuple(verified.changes), "payload": commit}
    return Decision("fix.publish", (), facts, effect, spends=("fix",) if verified.changes else ())


def _task(
    items: list[Item], guards: Guards, more_paths: tuple[str, ...], situation: Situation, *, with_sources: bool
) -> Task | Unavailable:
    pull, paths = situation.pull, {*more_paths, *(item.path for item in items if item.suggestions)}
    files: Files | Unavailable = situation.evidence[FilesAt(pull.head_repository, pull.head, tuple(sorted(paths)))]
    sources = _sources(situation) if with_sources else {}
    if isinstance(files, Unavailable):
        return files
    if isinstance(sources, Unavailable):
        return sources
    description = situation.snapshot.body
    return Task(pull=pull, items=tuple(items), guards=guards, description=description, sources=sources, files=files)


def _sources(situation: Situation) -> dict[str, str] | Unavailable:
    """From the base branch, so that a pull request cannot write its own guidelines."""
    pull, settings = situation.pull, situation.settings
    guidelines = situation.evidence[Texts(pull.base, settings.guidelines)]
    if isinstance(guidelines, Unavailable):
        return guidelines
    cards = cards_of(pull.title, situation.snapshot.body, pull.head_branch, settings.tracker, pull.repository)
    read = {card.id: situation.evidence[CardRead(card.id, 0, False)] for card in cards if card.source != "mention"}
    return guidelines | {name: card.text for name, card in read.items() if not isinstance(card, Unavailable)}


def _refused(why: str) -> Decision:
    return Decision("fix.refused", facts={"why": why})


def _unread(problem: Unavailable) -> Decision:
    return Decision("fix.unread", facts={"reason": problem.reason})
