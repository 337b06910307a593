"""Sends each notice to each channel at most once, and minimises the comments that a newer notice has outdated."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from pr_steward.domain.decision_ids import BlockerReason, DecisionId
from pr_steward.domain.decisions import Decision, with_id
from pr_steward.domain.effects import Minimize, Notify
from pr_steward.domain.notices import AS_COMMENT, IN_STATUS, TO_TERMINAL
from pr_steward.domain.pulls import OUR_MARKS, PullRequest
from pr_steward.domain.state import OLD_NEWS, State
from pr_steward.pulls.cards.decide import card_links
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.notices.decide import DueNotices, Notice
from pr_steward.pulls.notices.turns import who_can_act
from pr_steward.settings.table import Settings

_MINIMIZED_PER_ROUND = 10
_ALWAYS_MENTIONED = (BlockerReason.BASE_FIXED, BlockerReason.MERGE_QUEUE)


def decide_sends(due: DueNotices, state: State, context: DecisionContext) -> tuple[list[Decision], State]:
    """Return the writes for these notices, and the state with all that concerns notices brought up to date."""
    wanted = [notice for notice in due.notices if notice.event in context.settings.notify_on]
    muted = {*state.watch.muted, *due.put_off, *(notice.name for notice in wanted if _is_old_news(notice, context))}
    audible = (notice for notice in wanted if context.requested or notice.name not in muted)
    decisions = [send for notice in audible for send in _sends(notice, context)]
    watch = replace(state.watch, blockers=due.blockers, muted=tuple(sorted(muted)))
    return [*decisions, *_minimize_outdated(context)], replace(state, watch=watch, failed_notices=due.failed_notices)


def _sends(notice: Notice, context: DecisionContext) -> Iterator[Decision]:
    people = who_can_act(notice.reason, notice.turn, notice.about, context)
    for channel in _channels_of(notice, context):
        effect = Notify(notice.event, notice.reason, notice.occasion, channel)
        if _is_owed(effect, context) and channel == AS_COMMENT and not people:
            effect = replace(effect, channel=IN_STATUS)
        if _is_owed(effect, context) and not _is_left_alone(channel, context):
            yield Decision(DecisionId.NOTICE_SEND, (), _facts(notice, effect.channel, people, context), effect)


def _channels_of(notice: Notice, context: DecisionContext) -> list[str]:
    settings, viewer = context.settings, context.snapshot.viewer
    channels = channels_for(settings, context.pull, viewer) if context.followed else []
    is_a_mention = notice.reason in _ALWAYS_MENTIONED and viewer.casefold() != context.pull.author.casefold()
    if is_a_mention and settings.notify_comment is not False and context.may_comment:
        return list(dict.fromkeys((*channels, AS_COMMENT)))
    if AS_COMMENT in channels and not (context.may_comment and _is_news_on_github(notice, context)):
        channels.remove(AS_COMMENT)
        return channels if channels or context.round.in_actions else [TO_TERMINAL]
    return channels


def _is_news_on_github(notice: Notice, context: DecisionContext) -> bool:
    if notice.event in ("merged", "closed"):
        return any(decision.is_unexpected for decision in notice.about)
    is_quiet = bool(notice.about) and all(decision.is_quiet for decision in notice.about)
    return not is_quiet or (context.requested and notice.reason != BlockerReason.NEEDS_PERSON)


def _is_old_news(notice: Notice, context: DecisionContext) -> bool:
    """Old events found at first sight are muted, so that installing sends no flood."""
    if context.requested or context.had_state:
        return False
    last_activity = max([context.pull.updated_at, *(check.changed_at for check in context.current_checks.checks)])
    return context.now - (notice.at or last_activity) >= OLD_NEWS


def channels_for(settings: Settings, pull: PullRequest, viewer: str) -> list[str]:
    """Return where notices go.

    With the author's own token a comment is not the default, since GitHub notifies nobody of their own mention.
    """
    by_default = not settings.channels and viewer.casefold() != pull.author.casefold()
    wants_a_comment = by_default if settings.notify_comment is None else settings.notify_comment
    if wants_a_comment and settings.comments and not pull.locked:
        return [*settings.channels, AS_COMMENT]
    return list(settings.channels) or [TO_TERMINAL]


def _is_owed(effect: Notify | Minimize, context: DecisionContext) -> bool:
    is_due = context.state.may_try(effect, context.now) and effect.key not in context.round.just_failed
    return is_due and not effect.find(context.snapshot)


def _is_left_alone(channel: str, context: DecisionContext) -> bool:
    """Whether the channel has just failed, or has asked us to wait."""
    return channel in {*context.round.failing_channels, *context.state.waiting_channels(context.now)}


def _facts(notice: Notice, channel: str, people: tuple[str, ...], context: DecisionContext) -> dict[str, Any]:
    pull, checks = context.pull, (*context.current_checks.checks, *context.current_checks.restarting)
    ci = {
        "passed": sum(check.state.passing for check in checks),
        "failed": sum(check.failed and check.label not in notice.consequences for check in checks),
        "pending": sum(not check.state.finished for check in checks),
    }
    tried = [entry for entry in context.state.spent() if entry.is_action]
    in_queue = with_id(notice.about, DecisionId.MERGE_QUEUE_FAILED)
    return {
        "event": notice.event,
        "reason": notice.reason,
        "channel": channel,
        "people": people,
        "turn": notice.turn,
        "about": tuple(notice.about[:8]),
        "tried": tuple(tried[-5:]) if notice.event == "locked" and notice.turn != "reviewer" else (),
        "pull": {name: getattr(pull, name) for name in ("number", "title", "url", "author", "head_branch")},
        "cards": card_links(context),
        "ci": ci,
        "commits": context.snapshot.last_commits,
        "live": context.options.live,
        "assumed": bool(notice.about) and not any(map(_is_blamed, notice.about)),
        "requeue": bool(in_queue) and all(decision.facts["requeue"] for decision in in_queue),
    }


def _is_blamed(decision: Decision) -> bool:
    return not (decision.facts.get("assumed") or decision.facts.get("optional"))


def _minimize_outdated(context: DecisionContext) -> Iterator[Decision]:
    ours = (comment for comment in context.snapshot.comments if comment.ours or context.settings.trusts(comment.author))
    notices = [each for each in ours if each.body.rstrip().rpartition("\n")[2].startswith(f"{OUR_MARKS}notice ")]
    effects = (Minimize(comment.node_id) for comment in notices[:-1] if context.may_comment)
    due = [effect for effect in effects if _is_owed(effect, context) and not context.lacks_write_access]
    yield from (Decision(DecisionId.NOTICE_MINIMIZE, effect=effect) for effect in due[:_MINIMIZED_PER_ROUND])
