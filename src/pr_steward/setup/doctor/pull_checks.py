"""Compares the settings with recent pull requests: what is skipped, and what no pull request would use."""

from collections.abc import Iterator

from pr_steward.domain.cards import TrackerTraits
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.pulls.cards.references import cards_of
from pr_steward.settings.table import CHANNEL_SETTINGS
from pr_steward.setup.doctor.forecast import Forecast
from pr_steward.setup.doctor.input_checks import StepSettings
from pr_steward.setup.doctor.problems import Problem
from pr_steward.setup.doctor.recent import RecentPull

# What a forecast rests on. If an expression gives one of them, its value is not known.
SCOPE_SETTINGS = frozenset(
    {"forks", "max-diff-lines", "notify-for", "pull-requests", "skip-drafts", "watch-authors", "watch-label"}
)


def check_pulls(configured: StepSettings, tracker: TrackerTraits, expected: Forecast) -> Iterator[Problem]:
    yield from _skipped(configured, expected)
    yield from _channels(configured, expected)
    yield from _tracker(configured, tracker, expected)


def _skipped(configured: StepSettings, expected: Forecast) -> Iterator[Problem]:
    """Report a setting that skips more pull requests than its author is likely to mean."""
    half = expected.seen / 2
    too_many = {
        DecisionId.SKIP_DIFF_TOO_LARGE: ("max-diff-lines", half),
        DecisionId.SKIP_NOT_REQUESTED: ("pull-requests", expected.seen),
    }
    for reason, (setting, limit) in too_many.items():
        if limit and (count := expected.skipped.get(reason, 0)) >= limit:
            facts = {"setting": setting, "count": count, "seen": expected.seen}
            label = configured.settings.watch_label
            yield Problem("pulls.skipped", configured.place_of(setting), facts | {"label": label})


def _channels(configured: StepSettings, expected: Forecast) -> Iterator[Problem]:
    settings = configured.settings
    if not (names := [CHANNEL_SETTINGS[name].name for name in settings.channels]):
        return
    place, facts = configured.place_of(names[0]), {"channels": names}
    is_used = expected.followed if expected.seen else settings.notify_for == "all" or settings.watch_authors
    if not settings.notify_on:
        yield Problem("channel.no-notices", place, facts)
    elif not is_used:
        yield Problem("channel.no-pulls", place, facts | _why_none_is_followed(configured, expected))


def _tracker(configured: StepSettings, tracker: TrackerTraits, expected: Forecast) -> Iterator[Problem]:
    settings = configured.settings
    if not expected.seen or not tracker.needs_us_to_close(close_issues=settings.close_issues):
        return
    place = configured.place_of("tracker" if "tracker" in configured.given else "close-issues")
    facts = {"tracker": settings.tracker}
    # The prefix of a task file's id is learnt from the checkout, which may not be here.
    naming = [each for each in expected.watched if tracker.in_checkout or _names_a_card(each, tracker)]
    missed = [each for each in naming if each not in expected.followed]
    if not expected.followed:
        yield Problem("tracker.no-pulls", place, facts | _why_none_is_followed(configured, expected))
    elif not naming:
        yield Problem("tracker.no-cards", place, facts)
    elif not tracker.in_checkout and len(missed) > len(naming) / 2:
        counts = {"missed": len(missed), "naming": len(naming)}
        yield Problem("tracker.few-pulls", place, counts | {"label": settings.watch_label})


def _names_a_card(recent: RecentPull, tracker: TrackerTraits) -> bool:
    pull = recent.pull
    return bool(cards_of(pull.title, recent.body, pull.head_branch, tracker, pull.repository))


def _why_none_is_followed(configured: StepSettings, expected: Forecast) -> dict[str, object]:
    all_skipped = bool(expected.seen) and not expected.watched
    return {"label": configured.settings.watch_label, "seen": expected.seen, "all_skipped": all_skipped}
