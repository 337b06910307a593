"""The settings that a step of the workflow will run with, and what is wrong with its inputs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from pr_steward.domain.errors import BadInput
from pr_steward.settings.document import Node
from pr_steward.settings.sources import Overrides
from pr_steward.settings.spelling import nearest
from pr_steward.settings.table import SETTINGS, Settings
from pr_steward.setup.problems import Problem
from pr_steward.setup.workflows import Step, at, entries

OTHER_INPUTS = ("token", "repo", "command", "target", "confirm", "dry-run")


@dataclass(frozen=True)
class Configured:
    """`given` is where each setting stands. `unknown` are given as expressions, which only a run can work out."""

    settings: Settings
    given: Mapping[str, Node]
    unknown: frozenset[str] = frozenset()

    def place_of(self, name: str) -> str:
        return self.given[name].place if name in self.given else f"setting {name}"


def is_expression(node: Node) -> bool:
    return "${{" in (node.text or "")


def with_inputs(base: Configured, step: Step) -> tuple[Configured, list[Problem]]:
    """A secret that is given as an expression counts as set."""
    inputs = {name: node for name, node in step.inputs.items() if name in SETTINGS}
    unknown = frozenset(name for name, node in inputs.items() if is_expression(node))
    values: Overrides = {SETTINGS[name].attribute: inputs[name].text for name in unknown if SETTINGS[name].secret}
    problems = list(_misplaced(step))
    for name, node in inputs.items():
        if name not in unknown:
            try:
                values[SETTINGS[name].attribute] = value = SETTINGS[name].read(node.about(name))
                problems += _about_a_literal(name, node, value, base)
            except BadInput as error:
                problems.append(Problem.from_error("input.invalid", step.workflow.path, error))
    return Configured(replace(base.settings, **values), {**base.given, **inputs}, unknown), problems


def _about_a_literal(name: str, node: Node, value: object, base: Configured) -> Iterator[Problem]:
    if SETTINGS[name].secret:
        secret = SETTINGS[name].attribute.upper()
        yield Problem("input.secret-in-plain", node.place, {"name": name, "wanted": f"${{{{ secrets.{secret} }}}}"})
    elif name in base.given and value != SETTINGS[name].read(base.given[name]):
        yield Problem("input.hides-file", node.place, {"name": name, "hidden": base.given[name].place})


def _misplaced(step: Step) -> Iterator[Problem]:
    """GitHub only warns of an unknown input. The Action sets each of its variables, if only to nothing."""
    known = [*SETTINGS, *OTHER_INPUTS]
    for name, node in step.inputs.items():
        if name not in known:
            yield Problem("input.unknown", node.place, {"name": name, "close": nearest(name, known) or ""})
    names = {setting.variable: name for name, setting in SETTINGS.items()}
    for scope in (step.node, step.job):
        for variable, node in entries(at(scope, "env")).items():
            if variable in names and names[variable] not in step.inputs:
                yield Problem("input.as-variable", node.place, {"variable": variable, "name": names[variable]})
