"""Finds settings that are valid but have no effect."""

from collections.abc import Iterator

from pr_steward.settings.patterns import Pattern
from pr_steward.settings.suggest import nearest
from pr_steward.setup.doctor.input_checks import StepSettings
from pr_steward.setup.doctor.problems import Problem
from pr_steward.setup.doctor.recent import RecentActivity


def check_settings(configured: StepSettings, recent: RecentActivity) -> Iterator[Problem]:
    settings, place_of = configured.settings, configured.place_of
    if settings.fix and not settings.comments:
        yield Problem("fix.no-comments", place_of("fix"))
    if settings.flaky_checks and settings.auto_rerun == "off":
        yield Problem("flaky.reruns-off", place_of("flaky-checks"))
    if not settings.comments:
        commenting = dict.fromkeys(rule.position for rule in settings.rules if rule.body)
        yield from (Problem("rule.no-comments", place_of("rules"), {"rule": position}) for position in commenting)
    yield from _patterns(configured, recent)


def _patterns(configured: StepSettings, recent: RecentActivity) -> Iterator[Problem]:
    """Report patterns that match no recent check, provided that there are recent checks."""
    if not recent.checks:
        return
    settings, names = configured.settings, recent.check_names
    written = [("flaky-checks", 0, settings.flaky_checks), ("ignore-checks", 0, settings.ignore_checks)]
    written += dict.fromkeys(("rules", rule.position, rule.match) for rule in settings.rules)
    for setting, position, patterns in written:
        for pattern in (pattern for pattern in patterns if not pattern.matches(*names)):
            facts = {"setting": setting, "rule": position, "pattern": pattern.text, "close": _meant(pattern, names)}
            yield Problem("pattern.unmatched", configured.place_of(setting), facts | {"seen": len(recent.pulls)})


def _meant(pattern: Pattern, names: list[str]) -> str:
    """Suggest what an unmatched pattern meant. Most often a glob lacks the `*` for a matrix job's ` (values)`."""
    if not pattern.is_regex and Pattern(f"{pattern.text}*").matches(*names):
        return f"{pattern.text}*"
    return nearest(pattern.text.strip("*/"), names, cutoff=0.6) or ""
