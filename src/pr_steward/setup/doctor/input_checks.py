"""The settings that a step of the workflow will run with, and what is wrong with its inputs."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from pr_steward.domain.errors import BadInput
from pr_steward.settings import values
from pr_steward.settings.sources import Overrides
from pr_steward.settings.suggest import nearest
from pr_steward.settings.table import SETTINGS, Settings
from pr_steward.settings.yaml_nodes import Node, at, entries
from pr_steward.setup.doctor.problems import Problem
from pr_steward.setup.workflows import Step

OTHER_INPUTS = ("token", "repo", "command", "target", "confirm", "dry-run", "error-level")


@dataclass(frozen=True)
class StepSettings:
    """The settings of one step. `given` holds each one's node. `unknown` names those set by an expression."""

    settings: Settings
    given: Mapping[str, Node]
    unknown: frozenset[str] = frozenset()

    def place_of(self, name: str) -> str:
        return self.given[name].place if name in self.given else f"setting {name}"


def is_expression(node: Node) -> bool:
    return "${{" in (node.text or "")


def may_be_the_workflows_token(written: str) -> bool:
    return not written or bool(re.search(r"\b(github\.token|secrets\.github_token)\b", written, re.IGNORECASE))


def with_inputs(base: StepSettings, step: Step) -> tuple[StepSettings, list[Problem]]:
    """Apply a step's inputs to the settings. A secret that is given as an expression counts as set."""
    inputs = {name: node for name, node in step.inputs.items() if name in SETTINGS and node.text}
    unknown = frozenset(name for name, node in inputs.items() if is_expression(node))
    given: Overrides = {SETTINGS[name].attribute: inputs[name].text for name in unknown if SETTINGS[name].secret}
    problems = list(_misplaced(step))
    for name, node in inputs.items():
        if name not in unknown:
            try:
                given[SETTINGS[name].attribute] = value = SETTINGS[name].read(node.about(name))
                problems += _about_a_literal(name, node, value, base)
            except BadInput as error:
                problems.append(Problem.from_error("input.invalid", step.workflow.path, error))
    return StepSettings(replace(base.settings, **given), {**base.given, **inputs}, unknown), problems


def check_other_inputs(step: Step, commands: Collection[str]) -> Iterator[Problem]:
    """Check the inputs that are not settings: `token`, `command` and `dry-run`."""
    literal = {name: node for name, node in step.inputs.items() if node.text and not is_expression(node)}
    if token := literal.get("token"):
        yield _in_plain("token", token, "STEWARD_TOKEN")
    try:
        if command := literal.get("command"):
            _read_command(command.about("command"), commands)
        dry_run = literal.get("dry-run")
        if dry_run and values.switch(dry_run.about("dry-run")) and step.command == "watch" and not step.is_a_trial:
            yield Problem("input.dry-run", dry_run.place)
    except BadInput as error:
        yield Problem.from_error("input.invalid", step.workflow.path, error)


def _read_command(node: Node, commands: Collection[str]) -> None:
    name, *flags = values.text(node).split()
    if values.Choice(tuple(commands))(Node(node.place, name)) in ("watch", "sweep") and flags:
        raise node.wrong(f"{name} takes no flags. Give its settings as inputs.")


def _in_plain(name: str, node: Node, secret: str) -> Problem:
    return Problem("input.secret-in-plain", node.place, {"name": name, "wanted": f"${{{{ secrets.{secret} }}}}"})


def _about_a_literal(name: str, node: Node, value: object, base: StepSettings) -> Iterator[Problem]:
    if SETTINGS[name].secret:
        yield _in_plain(name, node, SETTINGS[name].attribute.upper())
    elif name in base.given and value != SETTINGS[name].read(base.given[name]):
        yield Problem("input.hides-file", node.place, {"name": name, "hidden": base.given[name].place})


def _misplaced(step: Step) -> Iterator[Problem]:
    """Report unknown inputs, which GitHub only warns of, and settings in `env`, which the Action overwrites."""
    known = [*SETTINGS, *OTHER_INPUTS]
    for name, node in step.inputs.items():
        if name not in known:
            yield Problem("input.unknown", node.place, {"name": name, "close": nearest(name, known) or ""})
        if node.text is None:
            yield Problem("input.not-text", node.place, {"name": name})
    names = {setting.variable: name for name, setting in SETTINGS.items()}
    token = at(step.node, "env", "GITHUB_TOKEN")
    if not may_be_the_workflows_token(token.text or "") and "token" not in step.inputs:
        yield Problem("input.as-variable", token.place, {"variable": "GITHUB_TOKEN", "name": "token"})
    for scope in (step.node, step.job, step.workflow.root):
        for variable, node in entries(at(scope, "env")).items():
            if variable in names and names[variable] not in step.inputs:
                yield Problem("input.as-variable", node.place, {"variable": variable, "name": names[variable]})
