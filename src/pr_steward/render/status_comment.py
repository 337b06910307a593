"""The visible part of the status comment."""

from msgspec.structs import asdict

from pr_steward.domain.cards import TrackerTraits
from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import Decision, Plan, any_implies
from pr_steward.domain.effects import Notify
from pr_steward.domain.notices import TO_TERMINAL
from pr_steward.domain.state import Entry, Outcome
from pr_steward.render.wording import Messages
from pr_steward.settings.table import Settings

_LINES_SHOWN = (30, 10, 3, 0)
_UNFOLDED = 2
_CHECKS_NAMED = 3


def prose(plan: Plan, room: int, settings: Settings, tracker: TrackerTraits, messages: Messages) -> str:
    """Render the comment's text, with fewer and fewer lines until it fits in `room` bytes."""
    entries = plan.state.on_head()
    latest = {entry.effect.key: entry for entry in entries}
    done = [entry for entry in entries if _is_listed(entry, latest[entry.effect.key] is entry)]
    watching = plan.requested and not any_implies(plan.decisions, Trait.NOT_WATCHING)
    for shown in _LINES_SHOWN:
        text = messages.markdown.post(
            "status_comment.md.j2",
            opening={"reruns": settings.auto_rerun != "off", "card": tracker.notation is not None}
            if watching
            else None,
            burst=plan.state.watch.burst,
            decisions=_decisions_to_show(plan),
            shown=shown,
            done=[(entry, asdict(entry.grounds)) for entry in done],
            folded=len(done) > _UNFOLDED and all(entry.outcome is Outcome.DONE for entry in done),
            head=plan.state.head,
            budgets=plan.budgets[:shown],
            used=sum(entry.is_action for entry in entries),
            limit=settings.max_actions_per_head,
        )
        if len(text.encode()) <= room:
            break
    return text.encode()[:room].decode(errors="ignore")


def _decisions_to_show(plan: Plan) -> list[Decision]:
    """Return the decisions to show, without what changes each time that one more of many checks ends.

    After `silence-after` or `blocked-after`, the unfinished checks are named again.
    """
    shown = [each for each in plan.decisions if not each.in_the_background]
    shown = [each for each in shown if each.id is not DecisionId.CHECK_RIDES_ALONG]
    has_many = any(each.id is DecisionId.CHECKS_RUNNING and each.facts["of"] > _CHECKS_NAMED for each in shown)
    if not has_many or plan.has(DecisionId.WATCH_SILENT) or plan.has(DecisionId.MERGE_LONG_BLOCKED):
        return shown
    return [
        Decision(DecisionId.CHECKS_UNFINISHED) if each.id is DecisionId.CHECKS_RUNNING else each
        for each in shown
        if each.id is not DecisionId.CHECKS_SKIPPED
    ]


def _is_listed(entry: Entry, is_latest: bool) -> bool:
    """Whether to list the entry as done. Unconfirmed and failed notices are listed too, since they may be lost."""
    if isinstance(entry.effect, Notify):
        was_sent = entry.outcome.spends and not entry.is_unsent
        return entry.effect.channel != TO_TERMINAL and (was_sent or (is_latest and entry.outcome is Outcome.FAILED))
    return entry.outcome in (Outcome.DONE, Outcome.UNKNOWN) and entry.effect.listed
