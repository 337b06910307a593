"""Each failed check, and each other condition that a rule is about: a user's rule first, then the built-in rerun."""

from collections.abc import Iterator

from pr_steward.domain.checks import Check, CheckState
from pr_steward.domain.decisions import Decision
from pr_steward.settings.patterns import any_matches
from pr_steward.watch import nudges, reruns, rules
from pr_steward.watch.budgets import reruns_of
from pr_steward.watch.picture import labels
from pr_steward.watch.required import Unreported
from pr_steward.watch.reruns import Wish
from pr_steward.watch.riders import gate_likeness
from pr_steward.watch.situation import Situation


def decide(situation: Situation, unreported: Unreported) -> Iterator[Decision]:
    cases = list(rules.cases(situation, unreported))
    ruled = {case.condition.check for case in cases}
    failed = situation.picture.having(CheckState.FAILED)
    unruled = [check for check in failed if check not in ruled]
    suspects = [check for check in failed if check in ruled or _is_flaky(check, situation)]
    riders = [check for check in unruled if check not in suspects and _rides_along(check, suspects, situation)]
    results = [*nudges.decide(cases, situation), *(_built_in(c, situation) for c in unruled if c not in riders)]
    yield from reruns.under_way(situation)
    yield from (result for result in results if isinstance(result, Decision))
    yield from reruns.grant([result for result in results if isinstance(result, Wish)], riders, situation)
    if riders:
        yield Decision("check.rides-along", labels(riders))


def _is_flaky(check: Check, situation: Situation) -> bool:
    return any_matches(situation.settings.flaky_checks, check.name, check.label)


def _rides_along(check: Check, suspects: list[Check], situation: Situation) -> bool:
    jobs = situation.picture.jobs(check.run) if check.run else []
    return gate_likeness(check, jobs) is not None


def _built_in(check: Check, situation: Situation) -> Decision | Wish:
    facts = {"url": check.url}
    if not _is_flaky(check, situation):
        return Decision("check.failed", (check.label,), facts)
    if reruns_of(check, situation):
        return Decision("rerun.spent", (check.label,), facts | {"used": 1, "limit": 1})
    return Wish(check, facts | {"why": "listed", "used": 0, "limit": 1})
