"""Tells which jobs must not run again unasked, because a step that has run changed the outside world."""

from msgspec.structs import replace

from pr_steward.ci.graph import purposes
from pr_steward.ci.graph.graph import JobGraph
from pr_steward.ci.graph.workflow_file import Definition, WrittenStep
from pr_steward.ci.job_logs import Diagnoses, diagnosis_key
from pr_steward.ci.job_names import changes_the_outside, matrix_of, only_tests_or_builds, says_it_deploys
from pr_steward.ci.needs import JobFinding, RunJobs
from pr_steward.ci.respond import RerunPolicy
from pr_steward.domain.checks import CheckState, Job, JobStep
from pr_steward.domain.diagnosis import Diagnosis
from pr_steward.domain.evidence import Evidence, looking_up
from pr_steward.domain.findings import NO_LOG, Finding
from pr_steward.settings.patterns import any_matches

_LOGS_READ = 3

Hazard = dict[str, str]
"""The facts that say why a job must not be rerun. Empty if it may be."""


def hazard(kind: str, job: Job, command: str = "") -> Hazard:
    return {"unsafe": kind, "job": job.label, "command": command}


class Hazards:
    """Afterwards, `diagnoses` also hold what was found about the jobs that they are of."""

    def __init__(self, graph: JobGraph, policy: RerunPolicy, known: Diagnoses, evidence: Evidence) -> None:
        self.diagnoses = dict(known)
        self._graph = graph
        self._policy = policy
        self._evidence = evidence
        self._matrices_read: dict[str, Job] = {}

    @looking_up("safety")
    def of(self, job: Job) -> Hazard:
        if self._policy.lists_as_flaky(job):
            return {}  # listing it is asking for the rerun
        if any_matches(self._policy.settings.never_rerun, job.name, job.label):
            return hazard("setting", job)
        known = self.diagnoses.get(diagnosis_key(job), Diagnosis())
        if known.hazard is not None:
            return known.hazard
        found = self._in_its_steps(job, known.finding)
        if job.failed and job.run:
            self.diagnoses[diagnosis_key(job)] = replace(known, hazard=found)
        return found

    @looking_up("safety")
    def if_it_ran_through(self, job: Job) -> Hazard:
        """Return why the job must not be started at all, whichever of its steps have run before."""
        if any_matches(self._policy.settings.never_rerun, job.name, job.label):
            return hazard("setting", job)
        if changes_the_outside(job):
            return hazard("name", job)
        for definition in self._graph.definitions_under(job):
            if definition.has_environment:
                return hazard("environment", job)
            if command := purposes.side_effect_of(purposes.commands_of(definition.steps), definition):
                return hazard("command", job, command)
            unknown = (step for step in definition.steps if not purposes.is_routine(step))
            names = (definition.calls.rpartition("/")[2], *(step.name or _local_action(step) for step in unknown))
            if any(map(says_it_deploys, names)):
                return hazard("name", job)
        return {}

    def _in_its_steps(self, job: Job, finding: Finding | None) -> Hazard:
        """The log shows the commands that ran. The file also has those of a job whose log was not read."""
        definition = self._graph.definition_of(job)
        if finding is None and (definition is None or not all(map(purposes.is_routine, definition.steps))):
            finding = self._log_of(job)
        logged = finding.side_effect if finding else ""
        if logged and not (definition and purposes.only_sets_up_its_tests(logged, definition)):
            return hazard("command", job, logged)
        if definition is None:
            return hazard("name", job) if changes_the_outside(job) else {}
        return self._in_its_definition(job, definition, has_a_log=finding is not None and finding.kind != NO_LOG)

    def _in_its_definition(self, job: Job, definition: Definition, *, has_a_log: bool) -> Hazard:
        def command_among(steps: list[WrittenStep]) -> str:
            return purposes.side_effect_of(purposes.commands_of(steps), definition)

        deploys = changes_the_outside(job) or (definition.has_environment and not only_tests_or_builds(job))
        unknown = [step for step in definition.steps if not purposes.is_routine(step)]
        suspects = [step for step in unknown if deploys or says_it_deploys(step.name or _local_action(step))]
        if not suspects and not command_among(list(definition.steps)):
            return {}

        shown = self._steps_of(job)
        if not shown and job.state is CheckState.CANCELLED:
            return {}  # it never got a runner
        ran = [step for step in definition.steps if _has_run(step, shown, if_not_shown=not has_a_log)]
        if command := command_among(ran):
            return hazard("command", job, command)
        return hazard("name", job) if any(_has_run(step, shown, if_not_shown=True) for step in suspects) else {}

    def _steps_of(self, job: Job) -> tuple[JobStep, ...]:
        listed = self._evidence.require(RunJobs(job.run)) if job.run else ()
        return next((other.steps for other in listed if other.id == job.id), ())

    def _log_of(self, job: Job) -> Finding | None:
        """Read one log of each of the first few matrices. The legs of one that triage has read do what it does."""
        if job.run is None or not job.state.finished or not self._policy.settings.read_logs:
            return None
        matrix = matrix_of(job.name)
        for leg in (other for other in self._graph.siblings(job) if matrix_of(other.name) == matrix):
            if finding := self.diagnoses.get(diagnosis_key(leg), Diagnosis()).finding:
                return finding
        if matrix not in self._matrices_read and len(self._matrices_read) >= _LOGS_READ:
            return None
        return self._evidence.require(JobFinding(self._matrices_read.setdefault(matrix, job).id))


def _has_run(step: WrittenStep, shown: tuple[JobStep, ...], *, if_not_shown: bool) -> bool:
    namesakes = [each for each in shown if step.shown_name.fits(each.name)]
    return any(each.has_begun for each in namesakes) if namesakes else if_not_shown


def _local_action(step: WrittenStep) -> str:
    return step.uses.rstrip("/").rpartition("/")[2] if step.uses.startswith("./") else ""
