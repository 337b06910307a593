"""The last line of a watch that has ended. It stays English, since scripts read it."""

from msgspec.structs import replace

from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import any_implies
from pr_steward.domain.reports import PullReport, Report
from pr_steward.render.escape import one_line

_NEXT_STEPS = {
    DecisionId.SKIP_STOPPED: "comment /steward watch to resume",
    DecisionId.WATCH_SILENT: "run pr-steward watch {number} to resume",
    DecisionId.ERROR_STUCK: "fix the error above, then run pr-steward watch {number}",
}
_FOR_A_KEPT_CARD = {
    **dict.fromkeys(("partial", "shared"), "close {} once the rest is merged"),
    "stacked": "close {} once its base branch is merged",
    "stranded": "open a new pull request for {}",
}


def with_status_lines(report: Report) -> Report:
    lines = (status_line(pull, ending) for pull in report.pulls if (ending := ending_of(pull)))
    return replace(report, status=tuple(lines))


def ending_of(report: PullReport) -> str:
    """Return `merged`, `closed`, `stopped` or `blocked`, or an empty string while the watch goes on."""
    ids = {decision.id for decision in report.decisions}
    closed = report.pull is not None and report.pull.state != "open"
    has_failed = report.failure and report.failure.phase != "notify"
    if ids & {DecisionId.ERROR_STUCK, DecisionId.HOLD_CLOSING} or (closed and has_failed):
        return "blocked"
    if report.pull and closed and not any_implies(report.decisions, Trait.CARD_UNSETTLED):
        return report.pull.state
    return "stopped" if DecisionId.SKIP_STOPPED in ids else ""


def status_line(report: PullReport, ending: str, *, deleted: bool = False, next_step: str = "") -> str:
    cards = [each for each in report.decisions if each.id.topic == "card" and each.subjects[0] == report.card]
    state = (cards[0].facts.get("state") or "unknown") if cards else "unchanged"
    card = f"{report.card or 'none'} → {state}"
    parts = (ending, f"PR #{report.number}", f"card {card}", f"branch {'deleted' if deleted else 'kept'}")
    return "Status: " + " · ".join(
        one_line(part).replace("·", "-") for part in (*parts, next_step or _next(report, ending))
    )


def _next(report: PullReport, ending: str) -> str:
    by_id = {decision.id: decision for decision in report.decisions}
    if DecisionId.HOLD_CLOSING in by_id:
        return "unlock the conversation, or settle the card by hand"
    if ending == "closed":
        return "decide whether to keep the branch"
    if ending == "merged":
        for kept in report.decisions:
            if kept.id is DecisionId.CARD_KEPT and kept.facts["why"] != "mentioned":
                return _FOR_A_KEPT_CARD.get(kept.facts["why"], "close {} by hand").format(kept.subjects[0])
        if report.card and not any(name.topic == "card" for name in by_id):
            return f"check {report.card} by hand"
        decisions = (*report.decisions, *(action.decision for action in report.actions))
        moved_a_file = any(decision.facts.get("needs_commit") for decision in decisions)
        return "commit the moved task file" if moved_a_file else "nothing left to do"
    fallback = _NEXT_STEPS[DecisionId.ERROR_STUCK if ending == "blocked" else DecisionId.WATCH_SILENT]
    step = next((step for name, step in _NEXT_STEPS.items() if name in by_id and ending != "blocked"), fallback)
    return step.format(number=report.number)
