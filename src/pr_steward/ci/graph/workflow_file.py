"""A workflow file's jobs. The text is a pull request's to write, so it is only ever matched, within limits."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.graph.names import NamePattern, uncut, without_expressions
from pr_steward.domain.checks import Run
from pr_steward.domain.errors import BadInput
from pr_steward.domain.evidence import Unavailable
from pr_steward.settings.yaml_nodes import Node, at, entries, parse, scalars, texts

_MAX_JOBS = 500
_MATRIX_VALUES_COMPARED = 256
_OUTPUT_OF = re.compile(r"""needs(?:\.|\[['"])([\w-]{1,100})""")
_HOSTED = re.compile(r"(?:ubuntu|windows|macos)-[\w.-]{1,40}", re.IGNORECASE)
_ONLY_FOR_PULLS = re.compile(r"(?<!!\()github\.event_name *== *'pull_request")
_STATUS_FUNCTION = re.compile(r"\b(?:always|failure|cancelled|success)\s*\(")


class WrittenStep(Struct, frozen=True):
    """`lines` are its script, or its action and that action's inputs, as a log echoes them."""

    name: str
    lines: tuple[str, ...]
    uses: str = ""

    @property
    def shown_name(self) -> NamePattern:
        return NamePattern.of(self.name or f"Run {self.lines[0]}")

    @property
    def script(self) -> list[str]:
        return [without_expressions(line) for line in self.lines]


class Definition(Struct, frozen=True, kw_only=True):
    """One job of a workflow file, which stands for all the legs of its matrix."""

    key: str
    name: str
    needs: tuple[str, ...]
    steps: tuple[WrittenStep, ...]
    calls: str
    """The reusable workflow that it calls."""
    has_matrix: bool
    matrix_values: tuple[str, ...]
    """Empty if an expression gives the matrix."""
    runner_from: tuple[str, ...]
    """The jobs whose outputs name its runner."""
    has_a_hosted_runner: bool
    runs_after_failures: bool
    is_only_for_pulls: bool
    may_fail: bool
    """Whether it has `continue-on-error`, so that the jobs that need it may run as if it had passed."""
    has_environment: bool
    has_services: bool

    def likeness_to(self, shown: str, *, is_cut: bool) -> int:
        """Return 0 unless one of its jobs may be shown under this name, and more the better that fits."""
        pattern = NamePattern.of(self.name)
        is_leg = self.has_matrix and pattern.with_matrix_values().fits(shown, is_cut=is_cut)
        if not (is_leg or pattern.fits(shown, is_cut=is_cut)):
            return 0
        fixed = pattern.fixed_length
        if shown == self.name:
            return 2 * fixed + 1
        values = sum(len(value) for value in self.matrix_values if value in shown)
        if self.matrix_values and not (fixed or values):
            return 0
        if is_leg and not self.matrix_values and len(pattern.parts) == 1:
            values = len(shown) - fixed - len(" ()") - 1  # unknown values explain less than known ones
        return 2 * min(fixed + values, len(shown) - 1) + 1


class Match(Struct, frozen=True):
    """A definition and the part of a job's name that it gives. `rest` is the name within the workflow that it calls."""

    definition: Definition
    shown: str
    rest: str = ""


class WorkflowFile(Struct, frozen=True, dict=True):
    definitions: dict[str, Definition]
    events: frozenset[str]
    name: str
    has_a_run_name: bool

    @property
    def runs_on_branches(self) -> bool:
        return not self.events.isdisjoint(("push", "schedule"))

    def match(self, name: str) -> Match | None:
        """Return the definition of the job with this name, unless none or several fit it best."""
        if name not in self._matches:
            ranked = sorted(self._candidates(name), key=lambda pair: pair[0], reverse=True)
            best = {match.definition.key: match for likeness, match in ranked if 0 < likeness == ranked[0][0]}
            self._matches[name] = next(iter(best.values())) if len(best) == 1 else None
        return self._matches[name]

    def needed_by(self, key: str) -> set[str]:
        """Return the keys of the jobs that this one needs, directly or through others."""
        if key not in self._needed:
            found: set[str] = set()
            waiting = list(self.definitions[key].needs)
            while waiting:
                needed = waiting.pop()
                if needed in self.definitions and needed not in found:
                    found.add(needed)
                    waiting += self.definitions[needed].needs
            self._needed[key] = found
        return self._needed[key]

    @cached_property
    def _matches(self) -> dict[str, Match | None]:
        return {}

    @cached_property
    def _needed(self) -> dict[str, set[str]]:
        return {}

    def _candidates(self, name: str) -> Iterator[tuple[int, Match]]:
        whole, is_cut = uncut(name)
        parts = name.split(" / ")
        splits = [(" / ".join(parts[:count]), " / ".join(parts[count:])) for count in range(1, len(parts))]
        for definition in self.definitions.values():
            # A call that was skipped, or that could not start, shows under the caller's name alone.
            yield definition.likeness_to(whole, is_cut=is_cut), Match(definition, name)
            for caller, rest in splits if definition.calls else ():
                if likeness := definition.likeness_to(caller, is_cut=False):
                    yield likeness + 1, Match(definition, caller, rest)


@lru_cache(maxsize=512)
def read_workflow(text: str) -> WorkflowFile | None:
    """Return None if the text is too large, is not YAML, or has no jobs."""
    try:
        root = parse(text.removeprefix("\ufeff"), "workflow")
    except BadInput:
        return None
    jobs = entries(at(root, "jobs"))
    triggers = at(root, "on")
    if not 0 < len(jobs) <= _MAX_JOBS:
        return None
    definitions = {key.casefold(): _definition(key, job) for key, job in jobs.items()}
    events = frozenset((*texts(triggers), *entries(triggers)))
    return WorkflowFile(definitions, events, at(root, "name").text or "", not at(root, "run-name").empty)


def _definition(key: str, job: Node) -> Definition:
    matrix = at(job, "strategy", "matrix")
    runs_on = " ".join(scalars(at(job, "runs-on")))
    values = dict.fromkeys(scalars(matrix))
    condition = at(job, "if").text or ""
    is_written_out = not any("${{" in value for value in values)
    return Definition(
        key=key.casefold(),
        name=(at(job, "name").text or key).strip(),
        needs=tuple(needed.casefold() for needed in texts(at(job, "needs"))),
        steps=tuple(map(_step, at(job, "steps").items or ())),
        calls=(at(job, "uses").text or "").strip(),
        has_matrix=not matrix.empty,
        matrix_values=tuple(values)[:_MATRIX_VALUES_COMPARED] if is_written_out else (),
        runner_from=tuple(needed.casefold() for needed in _OUTPUT_OF.findall(runs_on)),
        has_a_hosted_runner=_HOSTED.fullmatch(runs_on) is not None,
        runs_after_failures=_STATUS_FUNCTION.search(condition) is not None,
        is_only_for_pulls="||" not in condition and _ONLY_FOR_PULLS.search(condition) is not None,
        may_fail=(at(job, "continue-on-error").text or "false").casefold() != "false",
        has_environment=not at(job, "environment").empty,
        has_services=not at(job, "services").empty,
    )


def _step(step: Node) -> WrittenStep:
    name = at(step, "name").text or ""
    uses = (at(step, "uses").text or "").strip()
    inputs = (f"{key}: {value.text or ''}" for key, value in entries(at(step, "with")).items())
    written = "\n".join([uses, *inputs]) if uses else (at(step, "run").text or "").strip()
    return WrittenStep(name, tuple(written.splitlines()) or ("",), uses)


def with_their_names(runs: Iterable[Run], files: Mapping[str, str] | Unavailable) -> list[Run]:
    """Name the runs after their workflows. With `run-name`, REST gives a run's title in place of that."""
    named = []
    for run in runs:
        file = None if isinstance(files, Unavailable) else read_workflow(files.get(run.file_name, ""))
        named.append(replace(run, workflow=file.name or run.path) if file and file.has_a_run_name else run)
    return named
