"""Issues."""

from dataclasses import dataclass, field

from pr_steward.sandbox.pulls import Comment


@dataclass(eq=False)
class Issue:
    number: int
    state: str = "open"
    comments: list[Comment] = field(default_factory=list)
