"""Jobs that failed only because another job of their run did."""

import re
from datetime import timedelta

from pr_steward.domain.checks import Check

_GATE_NAME = re.compile(
    r"\b(gate|gatekeeper|alls?[ _-]?(green|checks|jobs|tests|passed|good|done|ok|required)|required|conclusion"
    r"|summary|status|results?|success(ful)?|passe[ds]|complete[d]?|finish(ed)?|ci[ _-]?(ok|done))\b",
    re.IGNORECASE,
)
_QUICK = timedelta(seconds=45)


def is_gate(job: Check, failures: list[Check], jobs: list[Check]) -> bool:
    """The API does not show `needs`, so a gate is known by its timing and its name.

    It ended after one of the failures and is named like a gate, or it began once all others had ended and was quick.
    """
    if job.finished_at is None or not any(other.changed_at <= job.finished_at for other in failures if other != job):
        return False
    if _GATE_NAME.search(job.name.replace("_", " ")):
        return True
    others = [other for other in jobs if other != job and not other.state.passing]
    came_last = all(other.started_at < job.started_at and other.changed_at <= job.started_at for other in others)
    return came_last and job.finished_at - job.started_at <= _QUICK
