"""A repository's workflow files: their triggers and jobs, and which steps are ours."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from pr_steward.domain.checks import WORKFLOWS_FOLDER
from pr_steward.domain.errors import BadInput
from pr_steward.settings.patterns import literal_filter
from pr_steward.settings.suggest import squashed
from pr_steward.settings.yaml_nodes import Node, at, entries, parse, texts
from pr_steward.text.sanitize import CONTROL

OWN_NAME = "PR Steward"
OWN_PATHS = (f"{WORKFLOWS_FOLDER}/pr-steward.yml", f"{WORKFLOWS_FOLDER}/pr-steward.yaml")

_NOT_PLAIN_IN_YAML = re.compile(rf"{CONTROL.pattern}|[\u2028\u2029\ufeff\ufffe\uffff]")
_EXPRESSION = re.compile(r"\$\{\{(.*?)}}", re.DOTALL)
_ALIKE_IN_EVERY_RUN = re.compile(r"\s*(github\.(workflow|repository\w*)|vars\.\w+|matrix\.repo\w*)\s*")
_TELLTALE_INPUTS = {"auto-rerun", "blocked-after", "flaky-checks", "handoff-on", "silence-after", "watch-label"}


def as_listed(names: Iterable[str], unwanted: Iterable[str] = ()) -> str:
    """Format workflow names for `workflow_run`. With no names, match all workflows but our own and the unwanted."""
    patterns = [literal_filter(name) for name in names]
    patterns = patterns or ["**", *(f"!{literal_filter(name)}" for name in dict.fromkeys((OWN_NAME, *unwanted)))]
    listed = ", ".join(json.dumps(pattern, ensure_ascii=False) for pattern in patterns)
    return _NOT_PLAIN_IN_YAML.sub(lambda found: rf"\u{ord(found[0]):04x}", listed)


class Workflow(Struct, frozen=True):
    path: str
    root: Node

    @property
    def name(self) -> str:
        return (at(self.root, "name").text or "").strip() or self.path

    @property
    def triggers(self) -> dict[str, Node]:
        """Each event and its filters. A key `true` counts as `on`, which is what YAML 1.1 tools make of it."""
        written = self.root.child("on") or at(self.root, "true")
        return entries(written) or dict.fromkeys(texts(written), Node(written.place))

    @property
    def jobs(self) -> dict[str, Node]:
        return entries(at(self.root, "jobs"))


class Step(Struct, frozen=True):
    workflow: Workflow
    job_id: str
    node: Node

    @property
    def job(self) -> Node:
        return self.workflow.jobs[self.job_id]

    @property
    def uses(self) -> str:
        return (at(self.node, "uses").text or "").strip()

    @property
    def inputs(self) -> dict[str, Node]:
        """The step's inputs by lower-case name, since the runner ignores their case."""
        return {name.lower(): value for name, value in entries(at(self.node, "with")).items() if not value.empty}

    def input(self, name: str) -> str:
        return (self.inputs.get(name, Node("")).text or "").strip()

    @property
    def command(self) -> str:
        """The command that the step runs. `sweep` and no command count as `watch`; an expression is left as it is."""
        first = next(iter(self.input("command").lower().split()), "sweep")
        return "watch" if first == "sweep" else first

    @property
    def is_a_trial(self) -> bool:
        """Whether it is a dry run in a job that cannot write, as `init --trial` sets up."""
        granted = self.inherited("permissions")
        can_write = granted is None or any(
            "write" in (each.text or "") for each in (granted, *entries(granted).values())
        )
        return self.input("dry-run").lower() == "true" and not can_write

    def inherited(self, key: str) -> Node | None:
        return self.job.child(key) or self.workflow.root.child(key)

    @property
    def groups(self) -> list[Node]:
        """The `concurrency` of its job and of its workflow."""
        return [each for each in (self.job.child("concurrency"), self.workflow.root.child("concurrency")) if each]

    @property
    def shared_groups(self) -> list[Node]:
        """Those of `groups` that are the same for every run."""
        return list(filter(_is_one_group, self.groups))

    @property
    def unrelated_jobs(self) -> list[str]:
        """The jobs of its workflow that neither run this Action nor follow another job."""

        def runs_the_action(job: Node) -> bool:
            return any(at(each, "uses").text == self.uses for each in at(job, "steps").items or ())

        return [name for name, job in self.workflow.jobs.items() if not (job.child("needs") or runs_the_action(job))]


class Workflows(Struct, frozen=True):
    """A repository's workflows. `unreadable` maps each file that could not be parsed to its error."""

    parsed: tuple[Workflow, ...]
    unreadable: dict[str, str]

    @classmethod
    def read(cls, files: Mapping[str, str]) -> "Workflows":
        parsed, unreadable = [], {}
        for path, text in sorted(files.items()):
            try:
                parsed.append(Workflow(path, parse(text, path)))
            except BadInput as error:
                unreadable[path] = str(error)
        return cls(tuple(parsed), unreadable)

    @property
    def our_steps(self) -> list[Step]:
        """The steps that run this Action. It may be published under any name, so one recognised step identifies all."""
        steps = [step for workflow in self.parsed for step in _steps(workflow) if step.uses]
        ours = {step.uses for step in steps if _is_plainly_ours(step)} or _where_init_puts_ours(steps)
        return [step for step in steps if step.uses in ours]

    @property
    def watching(self) -> list[str]:
        """The paths of the workflows that watch this repository."""
        steps = (step for step in self.our_steps if step.command == "watch" and not step.input("repo"))
        return list(dict.fromkeys(step.workflow.path for step in steps))

    @property
    def others(self) -> list[Workflow]:
        """The workflows that are not PR Steward's watch."""
        own = {*OWN_PATHS, *self.watching}
        return [each for each in self.parsed if each.path not in own]


def _is_one_group(concurrency: Node) -> bool:
    group = concurrency.text or at(concurrency, "group").text or ""
    return bool(group) and all(map(_ALIKE_IN_EVERY_RUN.fullmatch, _EXPRESSION.findall(group)))


def _steps(workflow: Workflow) -> Iterator[Step]:
    for job_id, job in workflow.jobs.items():
        yield from (Step(workflow, job_id, node) for node in at(job, "steps").items or ())


def _is_plainly_ours(step: Step) -> bool:
    is_the_retry_step = step.uses.partition("@")[0].rstrip("/").endswith("/retry")
    return not is_the_retry_step and ("prsteward" in squashed(step.uses) or bool(_TELLTALE_INPUTS & set(step.inputs)))


def _where_init_puts_ours(steps: Iterable[Step]) -> set[str]:
    """Return the `uses` of the step where `init` puts ours, for an Action with another name and no inputs."""
    in_our_job = [step.uses for step in steps if step.workflow.path in OWN_PATHS and step.job_id == "steward"]
    return set([uses for uses in in_our_job if not uses.startswith("actions/")][-1:])
