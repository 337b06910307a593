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


def gate_likeness(job: Check, siblings: list[Check]) -> Literal["named", "timed"] | None:
    """`named`: called a gate, and ended after another job went wrong. `timed`: began after all of those, and quick."""
    wrong = [other for other in siblings if other != job and other.state.finished and not other.state.passing]
    causes = [other for other in wrong if not _named_like_a_gate(other)]
    if not any(other.changed_at <= job.changed_at for other in causes):
        return None
    if _named_like_a_gate(job):
        return "named"
    came_last = all(other.started_at < job.started_at and other.changed_at <= job.started_at for other in causes)
    return "timed" if came_last and job.changed_at - job.started_at <= _QUICK else None


def _named_like_a_gate(job: Check) -> bool:
    return bool(_GATE_NAME.search(job.name.partition("(")[0].strip().casefold().replace("_", "-")))
