"""Gate jobs, which fail only because another job of their run did. The API does not show `needs`."""

import re
from datetime import timedelta
from typing import Literal

from pr_steward.domain.checks import Check

_GATE_NAME = re.compile(
    r"\b(gate|gatekeeper|alls?[ -]?(green|checks|jobs|tests|passed|good|done|ok|required)|required[ -](checks|jobs)"
    r"|ci[ -]?(ok|done|status|results?|success|passe[ds]|complete|required))\b"
    r"|^(required|conclusion|summary|status|results?|success)$"
)
_QUICK = timedelta(seconds=45)


def gate_likeness(job: Check, siblings: list[Check]) -> Literal["sure", "likely"] | None:
    """`sure`: called a gate, and began after another job went wrong. `likely`: its log must tell."""
    wrong = [other for other in siblings if other != job and other.state.finished and not other.state.passing]
    causes = [other for other in wrong if not _named_like_a_gate(other)]
    if not any(other.changed_at <= job.changed_at for other in causes):
        return None
    if _named_like_a_gate(job):
        return "sure" if any(other.changed_at <= job.started_at for other in causes) else "likely"
    came_last = all(other.started_at < job.started_at and other.changed_at <= job.started_at for other in causes)
    return "likely" if came_last and job.changed_at - job.started_at <= _QUICK else None


def _named_like_a_gate(job: Check) -> bool:
    return bool(_GATE_NAME.search(job.name.partition("(")[0].strip().casefold().replace("_", "-")))
