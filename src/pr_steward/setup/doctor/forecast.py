"""What the watch would do with the recent pull requests under the given settings."""

from collections import Counter

from msgspec import Struct

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.pulls import scope
from pr_steward.pulls.slash_commands import commands_among
from pr_steward.settings.table import Settings
from pr_steward.setup.doctor.recent import RecentActivity, RecentPull


class Forecast(Struct, frozen=True):
    """`skipped` counts by decision id. `followed` are the watched pull requests that get notices and card moves."""

    seen: int
    skipped: dict[str, int]
    watched: tuple[RecentPull, ...]
    followed: tuple[RecentPull, ...]


def forecast(recent: RecentActivity, settings: Settings) -> Forecast:
    skipped: Counter[str] = Counter()
    watched, followed = [], []
    for each in recent.pulls:
        commands = commands_among(each.comments, each.pull.author, settings, lambda login: login in recent.writers)
        requested = commands.holds("watch") or scope.is_requested(each.pull, settings)
        if each.pull.fork and settings.forks == "skip" and not commands.lift_the_fork_limit:
            skipped[DecisionId.SKIP_FORK.value] += 1
        elif commands.holds("stop"):
            skipped[DecisionId.SKIP_STOPPED.value] += 1
        elif skip := scope.skip_if_not_ready(each.pull, settings, requested):
            skipped[skip.id.value] += 1
        else:
            watched.append(each)
            followed += [each] if requested or settings.notify_for == "all" else []
    return Forecast(len(recent.pulls), dict(skipped.most_common()), tuple(watched), tuple(followed))
