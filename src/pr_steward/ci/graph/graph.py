"""Maps a commit's jobs to their workflow files. Where a file cannot be read, names and times stand in for it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.graph import guesses, purposes
from pr_steward.ci.graph.workflow_file import Definition, Match, WorkflowFile, read_workflow
from pr_steward.ci.job_names import matrix_of
from pr_steward.ci.needs import WorkflowFiles
from pr_steward.domain.checks import WORKFLOWS_FOLDER, CheckState, Job, Run, jobs_of
from pr_steward.domain.diagnosis import GraphPosition, Role
from pr_steward.domain.evidence import Evidence, LookupFailed, Unavailable

_MAX_DEPTH = 10  # as on GitHub
_CALL = re.compile(r"(?:[.$]|([\w.-]{1,100}/[\w.-]{1,100}))/\.github/workflows/([^/@]{1,255})(?:@([\w./+-]{1,255}))?")


class _Level(Struct, frozen=True):
    """A job's definition in one file. One in a reusable workflow also has a level for each of its callers."""

    file: WorkflowFile
    match: Match

    @property
    def definition(self) -> Definition:
        return self.match.definition


class JobGraph:
    """`jobs` are all the jobs of the commit. A method raises `LookupFailed` while GitHub fails to serve a file.

    `positions` holds those that were `known` and those that were found since, by job id.
    """

    def __init__(
        self, jobs: Sequence[Job], commit: str, evidence: Evidence, known: Mapping[int, GraphPosition]
    ) -> None:
        self.jobs = jobs
        self.positions = dict(known)
        self._commit = commit
        self._evidence = evidence
        self._refusal: Unavailable | None = None

    def siblings(self, job: Job) -> list[Job]:
        """Return the other jobs of its run."""
        return [other for other in jobs_of(job.run, self.jobs) if other != job] if job.run else []

    def unsuccessful_siblings(self, job: Job) -> list[Job]:
        states = (CheckState.FAILED, CheckState.CANCELLED, CheckState.RESTARTING)
        return [other for other in self.siblings(job) if other.state in states]

    def position_of(self, job: Job) -> GraphPosition:
        if job.run is None:
            return GraphPosition()
        if job.id not in self.positions:
            legs = [job, *(other for other in self.siblings(job) if self._are_legs(job, other))]
            self.positions[job.id] = GraphPosition(min(leg.id for leg in legs), len(legs), self._role_of(job))
        return self.positions[job.id]

    def settle(self, job: Job, role: Role) -> None:
        """Record what the job's log has shown about its role."""
        self.positions[job.id] = replace(self.position_of(job), role=role)

    def definition_of(self, job: Job) -> Definition | None:
        """Return the definition that has the job's steps, if that can be read."""
        levels = list(self._levels(job))
        return levels[-1].definition if levels and not levels[-1].definition.calls else None

    def definitions_under(self, job: Job) -> list[Definition]:
        """Return the job's definitions. A skipped call of a reusable workflow is shown as one job, for all in it."""
        levels = list(self._levels(job))
        if job.run is None or not levels:
            if self._refusal:
                raise LookupFailed(self._refusal, "workflow")
            return []
        called, folder = self._called_by(levels[-1].definition, self._folder_of(job.run))
        return [*(level.definition for level in levels), *(self._definitions_in(called, folder) if called else ())]

    def needs(self, job: Job, other: Job) -> bool:
        """Whether the job waits for the other one of its run, directly or not."""
        needs = self._needs_as_written(job, other)
        return guesses.may_need(job, other) if needs is None else needs

    def with_dependents(self, jobs: Sequence[Job]) -> list[Job]:
        """Return these jobs of one run, and those that GitHub restarts with them."""
        others = (other for other in self.siblings(jobs[0]) if other not in jobs) if jobs else ()
        return [*jobs, *(other for other in others if any(self.needs(other, job) for job in jobs))]

    def runner_starters(self, job: Job) -> list[Job]:
        """Return the jobs that start a runner for this one. Such a runner is gone when the run has ended."""
        definition = self.definition_of(job)
        if definition is None or definition.has_a_hosted_runner:
            return []
        needed = (other for other in self.siblings(job) if self._needs_as_written(job, other))
        return [other for other in needed if self._starts_the_runner(other, job, definition)]

    def twins_of(self, job: Job) -> tuple[tuple[str, str], ...]:
        """Return the workflows that run this job on a branch, each with the name that the job has there.

        If the job's own file cannot be read, that is any workflow with a job of its name, which has an empty path.
        """
        levels = list(self._levels(job))
        if job.run is None or not levels:
            return ((job.run.path, job.name), ("", guesses.own_name(job))) if job.run else ()
        ours = levels[-1].definition
        shown = levels[-1].match.rest or levels[-1].match.shown
        folder = self._folder_of(job.run)
        is_on_branches = levels[0].file.runs_on_branches and not levels[0].definition.is_only_for_pulls
        twins = {job.run.path: job.name} if is_on_branches else {}
        for name, text in self._files(folder).items():
            path = f"{WORKFLOWS_FOLDER}/{name}"
            file = read_workflow(text) if "push" in text or "schedule" in text else None
            if file is None or not file.runs_on_branches or path == job.run.path:
                continue
            for theirs in self._definitions_in(file, folder):
                if theirs.calls and theirs.calls in (level.definition.calls for level in levels):
                    twins[path] = shown
                elif not (ours.calls or theirs.calls) and purposes.do_the_same(ours, theirs):
                    is_renamed = shown.startswith(ours.name) and "${{" not in theirs.name
                    twins[path] = theirs.name + shown.removeprefix(ours.name) if is_renamed else shown
        return tuple(twins.items())

    def lacks_a_job(self, run: Run) -> bool:
        """Whether a job of the run's file is not shown at all, as when its matrix could not be worked out."""
        file = self._file_of(run)
        matches = [file.match(job.name) for job in jobs_of(run, self.jobs)] if file else []
        shown = {match.definition.key for match in matches if match}
        return file is not None and all(matches) and shown != set(file.definitions)

    def can_cancel_itself(self, run: Run) -> bool:
        file = self._file_of(run)
        definitions = self._definitions_in(file, self._folder_of(run)) if file else ()
        return any("cancels-the-run" in purposes.kinds_of(each.steps) for each in definitions)

    def _role_of(self, job: Job) -> Role:
        definition = self.definition_of(job)
        unsuccessful = self.unsuccessful_siblings(job)
        written = {other: self._needs_as_written(job, other) for other in unsuccessful}
        if any(needs and not self._tolerates(job, other) for other, needs in written.items()):
            return Role.SUMS_UP if definition and purposes.only_sums_up(definition) else Role.FOLLOWS
        if definition and purposes.only_watches_checks(definition):
            return Role.WATCHES
        if definition is None and not self.siblings(job):
            return guesses.role_alone(job)
        unknown = [other for other, needs in written.items() if needs is None]
        role = guesses.role_after(job, unknown)
        if role is Role.WORKS and self._refusal and any(guesses.may_need(job, other) for other in unknown):
            raise LookupFailed(self._refusal, "workflow")  # the file might have cleared it
        return role

    def _tolerates(self, job: Job, failed: Job) -> bool:
        """Whether the job ran only because the other one has `continue-on-error`."""
        may_fail = any(level.definition.may_fail for level in self._levels(failed))
        return may_fail and not any(level.definition.runs_after_failures for level in self._levels(job))

    def _starts_the_runner(self, starter: Job, job: Job, definition: Definition) -> bool:
        """A job whose output names the runner may also just choose a label. Then no later job has anything to stop."""
        theirs = [level.definition for level in self._levels(starter)]
        if any(map(purposes.says_it_starts_a_runner, theirs)):
            return True
        keys = {each.key for each in theirs}
        if keys.isdisjoint(definition.runner_from):
            return False
        later = (self.definition_of(other) for other in self.siblings(job) if self._needs_as_written(other, job))
        return any(each and each.runs_after_failures and not keys.isdisjoint(each.needs) for each in later)

    def _needs_as_written(self, job: Job, other: Job) -> bool | None:
        """Return None if the files that would tell cannot be read."""
        for ours, theirs in self._side_by_side(job, other):
            if ours is None or theirs is None:
                return None
            if ours.definition.key != theirs.definition.key:
                return theirs.definition.key in ours.file.needed_by(ours.definition.key)
            if ours.match.shown != theirs.match.shown or not ours.definition.calls:
                return False
        return None

    def _are_legs(self, job: Job, other: Job) -> bool:
        for ours, theirs in self._side_by_side(job, other):
            if ours is None or theirs is None:
                break
            if ours.definition.key != theirs.definition.key:
                return False
            if not ours.definition.calls:
                return True
        return matrix_of(job.name) == matrix_of(other.name)

    def _side_by_side(self, job: Job, other: Job) -> Iterable[tuple[_Level | None, _Level | None]]:
        return zip_longest(self._levels(job), self._levels(other))

    def _levels(self, job: Job) -> Iterator[_Level]:
        """Yield the job's definitions, from its run's own file inwards. A called file is read only if it is reached."""
        if job.run is None:
            return
        file = self._file_of(job.run)
        folder = self._folder_of(job.run)
        name = job.name
        for _ in range(_MAX_DEPTH):
            match = file.match(name) if file else None
            if file is None or match is None:
                return
            yield _Level(file, match)
            if not match.rest:
                return
            name = match.rest
            file, folder = self._called_by(match.definition, folder)

    def _definitions_in(self, file: WorkflowFile, folder: WorkflowFiles) -> Iterator[Definition]:
        """Yield the file's jobs, and those of the workflows in its own folder that it calls."""
        waiting, seen = [file], set()
        while waiting:
            for definition in waiting.pop().definitions.values():
                yield definition
                if definition.calls.startswith(("./", "$/")) and definition.calls not in seen:
                    seen.add(definition.calls)
                    waiting += filter(None, self._called_by(definition, folder)[:1])

    def _called_by(self, caller: Definition, folder: WorkflowFiles) -> tuple[WorkflowFile | None, WorkflowFiles]:
        call = _CALL.fullmatch(caller.calls)
        if call is None:
            return None, folder
        repository, name, ref = call.groups()
        if repository:
            folder = WorkflowFiles(ref or "HEAD", repository)
        return read_workflow(self._files(folder).get(name, "")), folder

    def _file_of(self, run: Run) -> WorkflowFile | None:
        if not run.path.startswith(WORKFLOWS_FOLDER):
            return None  # GitHub's own workflows have no file
        return read_workflow(self._files(self._folder_of(run)).get(run.file_name, ""))

    def _folder_of(self, run: Run) -> WorkflowFiles:
        # This one event takes its workflow from the default branch.
        return WorkflowFiles("HEAD" if run.event == "pull_request_target" else self._commit)

    def _files(self, folder: WorkflowFiles) -> dict[str, str]:
        files = self._evidence[folder]
        if not isinstance(files, Unavailable):
            return files
        if files.transient:
            raise LookupFailed(files, "workflow")
        if not (files.missing or folder.repository):
            self._refusal = files
        return {}
