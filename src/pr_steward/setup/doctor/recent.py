"""The recent pull requests and checks that settings and triggers are compared with."""

from msgspec import Struct

from pr_steward.domain.checks import Job
from pr_steward.domain.pulls import Comment, PullRequest, Review


class RecentPull(Struct, frozen=True):
    """A recent pull request, with its latest comments and reviews."""

    pull: PullRequest
    body: str
    comments: tuple[Comment, ...]
    reviews: tuple[Review, ...]


class RecentActivity(Struct, frozen=True):
    """Recent pull requests, the checks of their heads, and the names of the required checks."""

    pulls: tuple[RecentPull, ...] = ()
    checks: tuple[Job, ...] = ()
    required: tuple[str, ...] = ()
    writers: frozenset[str] = frozenset()
    """Those who gave a slash command and have write permission."""

    @property
    def check_names(self) -> list[str]:
        """Every name that a pattern could match."""
        return sorted({*self.required, *(name for check in self.checks for name in (check.name, check.label))})
