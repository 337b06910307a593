"""What `doctor` finds. The wording of each, and of its remedy, is in `templates/`."""

import re
from typing import Any

from msgspec import Struct

# With an error something cannot work. Any other finding is a warning: it works late, wastefully, or not as was meant.
ERRORS = (
    "settings.invalid",
    "settings.is-workflow",
    "input.invalid",
    "input.not-text",
    "input.unknown",
    "input.secret-in-plain",
    "input.as-variable",
    "workflow.missing",
    "workflow.invalid",
    "workflow.placeholder",
    "workflow.no-checkout",
    "trigger.no-ci",
    "trigger.no-schedule",
    "permission.missing",
    "permission.agent-can-write",
    "concurrency.artifact",
    "fix.no-jobs",
    "fix.not-set",
    "fix.no-comments",
    "tracker.no-key",
    "token.refused",
    "token.cannot-read",
)


class Problem(Struct, frozen=True):
    """One finding. `place` is usually a file and its line."""

    id: str
    place: str
    facts: dict[str, Any] = {}

    @classmethod
    def from_error(cls, problem_id: str, place: str, error: object) -> "Problem":
        """Build a problem from an error. If its message starts with a file and a line, that becomes the place."""
        found = re.fullmatch(r"(\S+\.ya?ml(?:, line \d+)?)[,:] (.*)", str(error), re.DOTALL)
        return cls(problem_id, found[1] if found else place, {"error": found[2] if found else str(error)})

    @property
    def is_error(self) -> bool:
        return self.id in ERRORS

    @property
    def is_bad_input(self) -> bool:
        """Whether it would make any other command refuse to start."""
        return self.id in ("settings.invalid", "settings.is-workflow", "input.invalid")
