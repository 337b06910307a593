"""What a job's steps are for, as far as its workflow file shows."""

import re
from collections.abc import Sequence

from pr_steward.ci.graph.workflow_file import Definition, WrittenStep
from pr_steward.ci.logs.commands import purposes, runners_of_tests, side_effect
from pr_steward.ci.logs.reading.script import commands_in

_INERT = {"shell", "setup"}
_ROUTINE = {*_INERT, "builds", "tests", "rehearsal"}
_STARTS_A_RUNNER = re.compile(
    r"(?:start|create|launch|provision|spin.?up|deploy).{0,30}(?:runner(?!s?.(?:matrix|list|label))|ec2|\bvm\b)", re.I
)


def commands_of(steps: Sequence[WrittenStep]) -> list[str]:
    return [command for step in steps for command in commands_in(step.script)]


def kinds_of(steps: Sequence[WrittenStep]) -> set[str]:
    """Return the kinds in commands.yml of all the steps' commands."""
    return set().union(*purposes(commands_of(steps)))


def side_effect_of(commands: Sequence[str], definition: Definition) -> str:
    """Return the words of one of these commands of the job that changes the outside world."""
    kinds = kinds_of(definition.steps)
    has_a_database = "tests" in kinds or definition.has_services
    return side_effect(
        commands,
        has_tests=has_a_database and not definition.has_environment,
        has_a_cluster="starts-a-cluster" in kinds,
    )


def only_sets_up_its_tests(words: str, definition: Definition) -> bool:
    """Whether a side effect that the log shows concerns the job's own database or cluster."""
    return bool(side_effect([words])) and not side_effect_of([words], definition)


def is_routine(step: WrittenStep) -> bool:
    """Whether the step is known to do nothing but set up, build or test."""
    return _does_only(step, _ROUTINE)


def only_sums_up(definition: Definition) -> bool:
    """Whether the job runs no program that could fail by itself, like a gate that reads `needs.*.result`."""
    return all(_does_only(step, {"shell"}) for step in definition.steps)


def only_watches_checks(definition: Definition) -> bool:
    others = [step for step in definition.steps if "watches-checks" not in kinds_of([step])]
    return len(others) < len(definition.steps) and all(_does_only(step, _INERT) for step in others)


def says_it_starts_a_runner(definition: Definition) -> bool:
    names = (definition.key, definition.name, *(step.name for step in definition.steps))
    return any(map(_STARTS_A_RUNNER.search, names)) or any("github-runner" in step.uses for step in definition.steps)


def do_the_same(one: Definition, other: Definition) -> bool:
    """Whether two jobs of different workflows are one job: they run the same commands, or share a name and some."""
    ours, theirs = _work_of(one), _work_of(other)
    if one.name != other.name and one.key != other.key:
        return bool(ours) and ours == theirs
    share_a_test_runner = bool(runners_of_tests(ours) & runners_of_tests(theirs))
    return ours == theirs or share_a_test_runner or not ours.isdisjoint(theirs)


def _work_of(definition: Definition) -> set[str]:
    """Return the job's commands and actions, without those that only prepare it."""
    commands = [command for step in definition.steps for command in _own_commands(step)]
    pairs = zip(commands, purposes(commands), strict=True)
    return {command for command, kinds in pairs if not kinds & {*_INERT, "rehearsal"}}


def _does_only(step: WrittenStep, kinds: set[str]) -> bool:
    return all(found & kinds for found in purposes(_own_commands(step)))


def _own_commands(step: WrittenStep) -> list[str]:
    return [step.uses] if step.uses else commands_of([step])
