"""The visible part of the status comment."""

from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import Decision, Plan, in_the_status
from pr_steward.domain.effects import Rerun
from pr_steward.domain.state import Entry, Outcome
from pr_steward.render.facts import values_of_entry
from pr_steward.render.posts import lost_notices
from pr_steward.render.wording import Messages

_LINES_SHOWN = (30, 10, 3, 1)
_CI_IS_RUNNING = (DecisionId.CHECKS_RUNNING, DecisionId.CHECKS_EXPECTED, DecisionId.CHECKS_DUE)


def prose(plan: Plan, room: int, messages: Messages) -> str:
    """Render the comment's text, with fewer and fewer lines until it fits in `room` bytes."""
    wording, decisions = messages.markdown, news_in(plan.decisions)
    is_about_a_rerun = plan.has(DecisionId.RERUN_RUNNING) or plan.has(DecisionId.RERUN_SPENT)
    opening = []
    if plan.recovered and not any(each.tone.tells for each in decisions):
        opening, is_about_a_rerun = [wording.message("rerun.passed", **values_of_entry(plan.recovered))], True
    elif not any(each.tone.holds_up for each in decisions) and (headline := _headline(plan)) not in decisions:
        opening = [wording.say(headline)]
    closing = lost_notices(plan.state, wording)
    done = [entry for entry in plan.state.on_head() if _is_history(entry)]
    if is_about_a_rerun and len(done) == 1 and isinstance(done[0].effect, Rerun):
        done = []  # the first line has told of it

    for shown in _LINES_SHOWN:
        more = [wording.message("comment.more", count=len(decisions) - shown)] if len(decisions) > shown else []
        lines = [{"text": text, "tests": ""} for text in opening]
        for each in decisions[:shown]:
            lines.append({"text": wording.say(each), "tests": wording.tests(each, folded=True) if shown > 3 else ""})
        lines += [{"text": text, "tests": ""} for text in (*more, *closing)]
        history = [wording.message("did", **values_of_entry(entry)) for entry in done[-shown:]]
        text = wording.post("status_comment.md.j2", lines=lines, history=history, commit=plan.state.head[:7])
        if len(text.encode()) <= room:
            break
    return text.encode()[:room].decode(errors="ignore")


def news_in(decisions: tuple[Decision, ...]) -> list[Decision]:
    """Leave out what GitHub shows itself. After a time limit, whatever holds the pull request up is named again."""
    shown = in_the_status(decisions)
    is_overdue = any(each.id in (DecisionId.WATCH_SILENT, DecisionId.MERGE_LONG_BLOCKED) for each in shown)

    def is_news(decision: Decision) -> bool:
        cannot_start = decision.implies(Trait.NO_CI_YET) and bool(decision.facts.get("why"))
        return not decision.implies(Trait.NO_NEWS) or cannot_start or (is_overdue and decision.tone.holds_up)

    news = list(filter(is_news, shown))
    # That it is blocked for long adds nothing beside the reason.
    return [each for each in news if each.id is not DecisionId.MERGE_LONG_BLOCKED or each.facts["by"] or len(news) == 1]


def _headline(plan: Plan) -> Decision:
    """Return the first decision. Running checks are not named, or the end of each would need an edit."""
    running = Decision(DecisionId.CHECKS_UNFINISHED, facts={"commit": plan.state.head[:7]})
    first = next((each for each in plan.decisions if not each.in_the_background), running)
    return running if first.id in _CI_IS_RUNNING else first


def _is_history(entry: Entry) -> bool:
    return entry.outcome in (Outcome.DONE, Outcome.UNKNOWN) and entry.effect.listed
