"""The permissions that each feature needs. `init` grants exactly these, and `doctor` checks for them."""

from msgspec import Struct

from pr_steward.domain.cards import TrackerTraits
from pr_steward.settings.table import Settings

LEVELS = ("none", "read", "write")
_WRITES_OF_A_FIX = {"contents": "the commit", "pull-requests": "the replies"}


class Permission(Struct, frozen=True):
    scope: str
    level: str = "read"
    purpose: str = ""

    def __str__(self) -> str:
        return f"{self.scope}: {self.level}"

    def is_met_by(self, level: str) -> bool:
        return level in LEVELS[LEVELS.index(self.level) :]


def permissions_for(
    command: str, settings: Settings, tracker: TrackerTraits, *, direction: bool = False
) -> list[Permission]:
    """Return the permissions that a `watch`, `propose` or `apply` job needs."""
    reads = {"actions", "checks", "contents", "pull-requests", "statuses"}
    if tracker.needs_issues_permission:
        reads.add("issues")
    by_command = {"watch": _writes_of_a_watch(settings, tracker, direction), "propose": {}, "apply": _WRITES_OF_A_FIX}
    writes = by_command[command]
    return [
        Permission(scope, "write", writes[scope]) if scope in writes else Permission(scope)
        for scope in sorted({*reads, *writes})
    ]


def _writes_of_a_watch(settings: Settings, tracker: TrackerTraits, direction: bool) -> dict[str, str]:
    on_issues = ["comment on a card, or close it"] * tracker.needs_issues_permission
    on_issues += ["open issues"] * bool(settings.open_issues)
    on_issues += ["answer /steward direction"] * (direction and settings.comments)
    purposes = {
        "actions": "rerun jobs" * reruns_jobs(settings),
        "issues": "; ".join(on_issues),
        "pull-requests": "the status comment" * settings.comments,
    }
    return {scope: purpose for scope, purpose in purposes.items() if purpose}


def read_only(permissions: list[Permission]) -> list[Permission]:
    return [Permission(each.scope) for each in permissions]


def with_a_commit(permissions: list[Permission]) -> list[Permission]:
    """Add what a job needs in order to commit task files."""
    commit = Permission("contents", "write", "commit finished task files")
    return [commit if each.scope == commit.scope else each for each in permissions]


def keeps_an_artifact(settings: Settings) -> bool:
    """Whether the state is kept in an artifact, in which case all runs need one concurrency group."""
    return settings.state == "artifact" or (not settings.comments and settings.state != "file")


def reruns_jobs(settings: Settings) -> bool:
    return settings.auto_rerun != "off" or any(not rule.body for rule in settings.rules)


def needs_review_events(settings: Settings) -> bool:
    """Whether a feature acts on reviews at once.

    Copilot's review leaves a run that awaits approval for each workflow that listens to reviews, so none does for
    nothing. With state in an artifact, a review's run could only read.
    """
    is_for_many = settings.notify_for == "all" or settings.pull_requests == "requested" or bool(settings.watch_authors)
    tells_of_approvals = is_for_many and not {"approved", "ready"}.isdisjoint(settings.notify_on)
    return ("reviews" in settings.fix or tells_of_approvals) and not keeps_an_artifact(settings)
