"""Reads what the agent wrote. Agents wrap their JSON in prose, in fences, and in their CLI's own envelope."""

import re
from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from pr_steward.domain.fixes import FixItem, ProposedAnswer
from pr_steward.text.embedded_json import embedded_values
from pr_steward.text.sanitize import encodable


class AgentOutput(Struct, frozen=True):
    """The agent's answers. `trouble` is the reason code if none of them can be used."""

    proposed_answers: tuple[ProposedAnswer, ...] = ()
    summary: str = ""
    trouble: str = ""


class _AgentAnswer(Struct):
    id: str
    action: Literal["apply", "choose", "decline", "answer", "escalate"]
    reply: str | None = None
    quote: str | None = None
    alternative: str | None = None
    reason: str | None = None


class _Output(Struct):
    answers: list[_AgentAnswer]
    summary: str | None = None


def read_output(text: str, items: Sequence[FixItem]) -> AgentOutput:
    """Parse the last JSON document that has answers, or else all loose answers. An omitted item is unanswered."""
    try:
        found = [
            {"answers": each} if isinstance(each, list) else each for each in embedded_values(text, _holds_answers)
        ]
        document = next((each for each in reversed(found) if "answers" in each), {"answers": found})
        output = msgspec.convert(document | {"answers": list(map(_normalised, document["answers"]))}, _Output)
    except (ValueError, msgspec.MsgspecError):
        return AgentOutput(trouble="garbled")
    if not found:
        return AgentOutput(trouble="garbled")
    answers = {answer.id: answer for answer in output.answers}
    if not answers.keys() <= {item.id for item in items}:
        return AgentOutput(trouble="unasked")
    return AgentOutput(
        tuple(_proposed_answer(item, answers.get(item.id)) for item in items), _clean_text(output.summary)
    )


def _holds_answers(value: Any) -> bool:
    if isinstance(value, list):
        return bool(value) and all(isinstance(each, dict) and "action" in each for each in value)
    return isinstance(value, dict) and (isinstance(value.get("answers"), list) or {"id", "action"} <= value.keys())


def _normalised(answer: Any) -> Any:
    if not isinstance(answer, dict):
        return answer
    words = {name: answer[name] for name in ("action", "reason") if isinstance(answer.get(name), str)}
    return answer | {name: re.sub("[ _]", "-", word.strip().casefold()) for name, word in words.items()}


def _proposed_answer(item: FixItem, answer: _AgentAnswer | None) -> ProposedAnswer:
    if answer is None:
        return ProposedAnswer(id=item.id, comment_id=item.comment_id, action="fail", reason="unanswered")
    texts = {name: _clean_text(getattr(answer, name)) for name in ("reply", "quote", "alternative", "reason")}
    return ProposedAnswer(id=item.id, comment_id=item.comment_id, action=answer.action, **texts)


def _clean_text(text: str | None) -> str:
    return encodable((text or "")[:5000])
