"""Each failed check, and each condition of a rule: a command first, then a user's rule, then triage."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from pr_steward.domain.checks import Check, CheckState
from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import digest
from pr_steward.domain.pulls import Comment
from pr_steward.watch import nudges, reruns, rules
from pr_steward.watch.picture import labels, links
from pr_steward.watch.readings import Readings
from pr_steward.watch.required import Unreported
from pr_steward.watch.reruns import Wish
from pr_steward.watch.riders import gate_likeness
from pr_steward.watch.situation import Situation
from pr_steward.watch.triage import Triage, Verdict, is_listed_as_flaky, needs_no_log

_WAITS_FOR_A_LOG = timedelta(minutes=15)


def decide(situation: Situation, unreported: Unreported, rerun_commands: list[Comment]) -> Iterator[Decision]:
    commanded = _commanded(rerun_commands, situation)
    cases = [case for case in rules.cases(situation, unreported) if case.condition.check not in commanded]
    ruled = {*commanded, *(case.condition.check for case in cases)}
    failed = [check for check in situation.picture.having(CheckState.FAILED) if check not in ruled]
    groups = [[job for job in failed if job.run and job.run.id == run.id] for run in situation.picture.runs]
    groups += [[check] for check in failed if check.run is None]
    verdicts = [*commanded.values(), *nudges.decide(cases, situation)]
    riders: list[Check] = []
    for group in filter(None, groups):
        judged, riding = _triage(group, situation)
        verdicts += judged
        riders += riding
    yield from reruns.under_way(situation)
    yield from (verdict for verdict in verdicts if isinstance(verdict, Decision))
    yield from reruns.grant([verdict for verdict in verdicts if isinstance(verdict, Wish)], riders, situation)
    if riders:
        yield Decision("check.rides-along", labels(riders))


def blamed(decisions: list[Decision], situation: Situation) -> dict[str, dict[str, Any]]:
    """The facts of each check that is the pull request's to mend. A log that is unavailable may yet clear it."""
    fresh = {check.label for check in situation.picture.checks if situation.now - check.changed_at < _WAITS_FOR_A_LOG}
    failed = ((label, d.facts) for d in decisions if d.id == "check.failed" for label in d.subjects)
    return {label: facts for label, facts in failed if not (label in fresh and "log" in facts["unavailable"])}


def _commanded(commands: list[Comment], situation: Situation) -> dict[Check, Wish]:
    """`/steward rerun` means what had failed by then, so it is carried out once even if the state is lost."""
    wishes = {}
    spent = {budget for entry in situation.state.spent() for budget in entry.spends}
    for check in situation.picture.having(CheckState.FAILED, CheckState.CANCELLED) if commands else ():
        budget = digest("command", commands[-1].id, *check.identity)
        if (
            check.changed_at <= commands[-1].created_at
            and budget not in spent
            and reruns.can_be_rerun(check, situation)
        ):
            wishes[check] = Wish(check, {"why": "command", "links": links([check])}, budget)
    return wishes


def _triage(failures: list[Check], situation: Situation) -> tuple[list[Verdict], list[Check]]:
    """The verdicts on the failures of one run, and the gate jobs that need none."""
    siblings = situation.picture.jobs(failures[0].run) if failures[0].run else []
    likeness = {job: None if is_listed_as_flaky(job, situation) else gate_likeness(job, siblings) for job in failures}
    to_read = [job for job in failures if likeness[job] != "sure" and not needs_no_log(job, situation)]
    readings = Readings(to_read, situation)

    def rides_along(job: Check) -> bool:
        silent = readings[job].finding.category == "unknown" and not readings[job].unread
        return likeness[job] == "sure" or (likeness[job] == "likely" and silent)

    riders = list(filter(rides_along, failures))
    return [Triage(job, readings, situation).verdict() for job in failures if job not in riders], riders
