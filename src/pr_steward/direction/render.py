"""The direction check's verdict for the terminal, as JSON, for the job summary and as a reply."""

import re

from pr_steward.direction.verdict import DirectionVerdict, Signal, VerdictStatus
from pr_steward.render.escape import inert_for_runner, one_line
from pr_steward.render.reports import as_json
from pr_steward.render.wording import Messages, Rendered

SIGNALS_SHOWN = 12

_LOGIN = re.compile(r"[A-Za-z\d][\w-]{0,38}", re.ASCII)
_FORGERY = re.compile(r"(?i)(?<=DIRECTION)_(?=VERDICT)")


def reason_of(verdict: DirectionVerdict) -> str:
    return _inert(verdict.reason)


def last_line(verdict: DirectionVerdict) -> str:
    return f"DIRECTION_VERDICT: {verdict.status} | {reason_of(verdict)}\n"


def for_terminal(verdict: DirectionVerdict, messages: Messages) -> str:
    """Render the verdict, with the signals that its last line does not already give."""
    lines = [f"Also ({signal.status}): {signal.reason}" for signal in _further(verdict)]
    lines += [f"Note: {note}" for note in verdict.notes]
    lines += [f"Check-in to post: {text}"] if (text := check_in(verdict, messages)) else []
    return "".join(f"{_inert(line)}\n" for line in lines) + last_line(verdict)


def as_document(verdict: DirectionVerdict, messages: Messages) -> str:
    document = {
        "status": verdict.status,
        "reason": reason_of(verdict),
        "needs_reading": verdict.needs_reading,
        "policy": verdict.policy.kind,
        "policy_evidence": verdict.policy.evidence,
        "disclosure_required": verdict.disclosure_required,
        "autonomous_agents_barred": verdict.policy.agents_barred is not None,
        "signals": verdict.signals,
        "check_in": check_in(verdict, messages) or None,
        "reader": verdict.reader,
        "notes": verdict.notes,
    }
    return as_defused_json(document)


def as_defused_json(document: object) -> str:
    """Return the same value to a JSON reader, but nothing that a search for the verdict's line would find."""
    return _FORGERY.sub(r"\\u005f", as_json(document))


def for_job_summary(verdict: DirectionVerdict, messages: Messages) -> str:
    return "## PR Steward\n\n" + defused(messages.markdown.page("direction.md.j2", **_facts(verdict, messages)))


def for_reply(verdict: DirectionVerdict, messages: Messages) -> str:
    return defused(messages.markdown.post("direction.md.j2", **_facts(verdict, messages)))


def check_in(verdict: DirectionVerdict, messages: Messages) -> str:
    """Return a polite question for whoever holds a stale claim. It is only suggested, and never posted."""
    claim = next((signal for signal in verdict.signals if signal.status is VerdictStatus.STALE_CLAIM), None)
    if claim is None or verdict.status is not VerdictStatus.STALE_CLAIM:
        return ""
    return messages.plain.message("direction.check-in", who=Rendered(claim.who if _LOGIN.fullmatch(claim.who) else ""))


def _facts(verdict: DirectionVerdict, messages: Messages) -> dict[str, object]:
    url = next((signal.url for signal in verdict.signals if signal.reason in verdict.reason), "")
    return {"verdict": verdict, "url": url, "further": _further(verdict), "check_in": check_in(verdict, messages)}


def _further(verdict: DirectionVerdict) -> list[Signal]:
    """Return the signals that the reason does not already give. A disagreement cites the acceptance."""
    cited = ("acceptance",) if verdict.status is VerdictStatus.DISAGREEMENT else ()
    further = [signal for signal in verdict.signals if signal.reason not in verdict.reason and signal.id not in cited]
    return further[:SIGNALS_SHOWN]


def _inert(text: str) -> str:
    return inert_for_runner(defused(one_line(text, 1200)))


def defused(text: str) -> str:
    """Alter any `DIRECTION_VERDICT` in the text, so that a script cannot take it for the last line."""
    return re.sub(r"(?i)(?<=DIRECTION)\\?_(?=VERDICT)", " ", text)
