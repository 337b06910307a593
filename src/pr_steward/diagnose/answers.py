"""For each failed check: the verdict, the evidence, why it was or was not rerun, and what would change that."""

from collections.abc import Sequence

from msgspec import Struct

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.render.wording import Wording

_BY_ID = {
    DecisionId.RERUN_START: "due",
    DecisionId.RERUN_WAITING: "due",
    DecisionId.RERUN_HELD: "due",
    DecisionId.RERUN_RUNNING: "done",
    DecisionId.RERUN_UNCONFIRMED: "done",
    DecisionId.RERUN_OVERDUE: "done",
    DecisionId.RERUN_SPENT: "spent",
    DecisionId.RERUN_OFF: "off",
    DecisionId.RERUN_UNSAFE: "unsafe",
    DecisionId.RERUN_OTHER_FAILURE: "other-failure",
    DecisionId.RERUN_TOO_OLD: "impossible",
    DecisionId.RERUN_REFUSED: "impossible",
    DecisionId.RERUN_UNSUPPORTED: "impossible",
    DecisionId.RUN_FAILED: "impossible",
    DecisionId.CHECK_UNREAD: "unread",
    DecisionId.CHECK_NEEDS_PERSON: "useless",
    DecisionId.BASE_BROKEN: "useless",
    DecisionId.BASE_FIXED: "useless",
    DecisionId.CHECK_RIDES_ALONG: "follows",
    DecisionId.CHECK_FAILED: "blamed",
}
_BY_TOPIC = {"rule": "rule", "hold": "held"}


class CheckAnswer(Struct, frozen=True):
    """`rerun` names the reason why there is a rerun, or none."""

    decision: Decision
    rerun: str


def answers_of(decisions: Sequence[Decision]) -> list[CheckAnswer]:
    return [CheckAnswer(each, reason) for each in decisions if each.subjects and (reason := _reason(each))]


def _reason(decision: Decision) -> str:
    facts = decision.facts
    if obstacle := facts.get("no_rerun"):
        return str(obstacle)
    if decision.id is DecisionId.CHECK_FAILED and facts["used"]:
        return "spent"
    if decision.id is DecisionId.CHECK_FAILED and facts["assumed"]:
        return "no-evidence" if "green-earlier" not in facts["checked"] else "only-likely"
    if decision.id is DecisionId.RERUN_UNSAFE and facts["unsafe"] == "setting":
        return "never-rerun"
    return _BY_ID.get(decision.id) or _BY_TOPIC.get(decision.id.topic, "")


def explained(answer: CheckAnswer, wording: Wording) -> dict[str, str]:
    checked = answer.decision.facts.get("checked")
    return {
        "verdict": wording.say(answer.decision),
        "evidence": wording.message("summary.checked", checked=checked) if checked else "",
        "rerun": wording.message(f"diagnose.rerun.{answer.rerun}"),
    }
