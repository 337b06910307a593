"""All of `doctor`'s checks, over what could be read."""

from collections.abc import Callable, Collection, Iterator

from msgspec import Struct

from pr_steward.domain.cards import TrackerTraits
from pr_steward.domain.checks import WORKFLOWS_FOLDER
from pr_steward.domain.errors import BadInput
from pr_steward.settings.sources import Overrides, SettingsFile, given_in, resolve
from pr_steward.setup.doctor.bot_checks import check_review_bots
from pr_steward.setup.doctor.forecast import Forecast, forecast
from pr_steward.setup.doctor.input_checks import StepSettings, check_other_inputs, with_inputs
from pr_steward.setup.doctor.job_checks import ConfiguredStep, check_fixes, check_job, check_wakeups
from pr_steward.setup.doctor.problems import Problem
from pr_steward.setup.doctor.pull_checks import SCOPE_SETTINGS, check_pulls
from pr_steward.setup.doctor.recent import RecentActivity
from pr_steward.setup.doctor.settings_checks import check_settings
from pr_steward.setup.doctor.trigger_checks import check_branches, check_routing, check_triggers
from pr_steward.setup.permissions import keeps_an_artifact, needs_review_events
from pr_steward.setup.workflows import OWN_PATHS, Workflows


class Unchecked(Struct, frozen=True):
    """Something that could not be checked, and why."""

    what: str
    reason: str


class Collected(Struct, frozen=True, kw_only=True):
    """What was read from one source, the disk or GitHub. `workflows` is None if they could not be read."""

    settings_file: SettingsFile | None = None
    workflows: Workflows | None = None
    recent: RecentActivity = RecentActivity()
    viewer: str = ""
    reached: bool = False
    problems: tuple[Problem, ...] = ()
    gaps: tuple[Unchecked, ...] = ()


class DoctorReport(Struct, frozen=True):
    """The findings. `checked` names the files that were looked at."""

    problems: tuple[Problem, ...]
    gaps: tuple[Unchecked, ...]
    checked: tuple[str, ...]
    on_github: Collected
    forecast: Forecast | None
    language: str

    @property
    def errors(self) -> int:
        return sum(problem.is_error for problem in self.problems)


class Supported(Struct, frozen=True):
    """The events, commands and trackers that the Action supports."""

    events: Collection[str]
    commands: Collection[str]
    traits_of: Callable[[str], TrackerTraits]


def run_checks(
    here: Collected, there: Collected, overrides: Overrides, supported: Supported, *, running: bool
) -> DoctorReport:
    """Run every check. Files on disk outrank GitHub's, so that they can be checked before they are pushed."""
    file = here.settings_file or there.settings_file
    base, problems = _base(file, overrides)
    problems += [*here.problems, *there.problems, *_not_pushed(here, there)]
    candidates = [each for each in (here.workflows, there.workflows) if each is not None]
    workflows = next((each for each in candidates if each.our_steps or set(each.unreadable) & set(OWN_PATHS)), None)
    workflows = workflows or next(iter(candidates), None)
    jobs: list[ConfiguredStep] = []
    for step in workflows.our_steps if workflows else ():
        configured, wrong = with_inputs(base, step)
        tracker = supported.traits_of(configured.settings.tracker)
        jobs.append((step, configured))
        problems += [*wrong, *check_other_inputs(step, supported.commands)]
        problems += [*check_job(step, configured, tracker, running=running), *check_routing(step, supported.events)]
    watches = [job for job in jobs if job[0].command == "watch" and not job[0].input("repo")]
    if workflows:
        problems += [*_whole_workflow(workflows, watches, there.recent), *check_fixes(jobs)]
    forecasts = []
    for configured in [configured for _, configured in watches] or [base]:
        problems += [*check_settings(configured, there.recent), *check_review_bots(configured, there.recent)]
        if not configured.unknown & SCOPE_SETTINGS:
            forecasts.append(expected := forecast(there.recent, configured.settings))
            problems += check_pulls(configured, supported.traits_of(configured.settings.tracker), expected)
    checked = dict.fromkeys([*([file.path] if file and file.path else []), *(step.workflow.path for step, _ in jobs)])
    distinct = {repr(problem): problem for problem in problems}.values()
    in_order = tuple(sorted(distinct, key=lambda problem: (not problem.is_bad_input, not problem.is_error)))
    widest = max((each for each in forecasts if each.seen), key=lambda each: len(each.watched), default=None)
    return DoctorReport(in_order, (*here.gaps, *there.gaps), tuple(checked), there, widest, base.settings.language)


def _base(file: SettingsFile | None, overrides: Overrides) -> tuple[StepSettings, list[Problem]]:
    """Resolve the settings. If the file is invalid, report that and use the defaults for the other checks."""
    try:
        return StepSettings(resolve(overrides, file), given_in(file)), []
    except BadInput as error:
        problem = Problem.from_error("settings.invalid", file.path if file else "", error)
        if file and any(each.jobs for each in Workflows.read({file.path: file.text}).parsed):
            problem = Problem("settings.is-workflow", file.path)
        return StepSettings(resolve(overrides, None), {}), [problem]


def _not_pushed(here: Collected, there: Collected) -> Iterator[Problem]:
    """Report a local settings file that differs from the default branch's in more than its line endings."""
    ours, theirs = (seen.settings_file.text.lstrip("\ufeff") if seen.settings_file else "" for seen in (here, there))
    if here.settings_file and there.reached and ours.strip().splitlines() != theirs.strip().splitlines():
        yield Problem("settings.not-pushed", here.settings_file.path)


def _whole_workflow(workflows: Workflows, watches: list[ConfiguredStep], recent: RecentActivity) -> Iterator[Problem]:
    for path, error in workflows.unreadable.items():
        yield Problem.from_error("workflow.invalid" if path in OWN_PATHS else "workflow.unreadable", path, error)
    if watches:
        one_group = any(keeps_an_artifact(configured.settings) for _, configured in watches)
        reviews = any(needs_review_events(configured.settings) for _, configured in watches)
        watchers = [step.workflow for step, _ in watches]
        yield from check_triggers(watchers, workflows, recent, one_group=one_group, needs_reviews=reviews)
        for step, configured in watches:
            yield from check_wakeups(step, configured.settings, workflows)
            yield from check_branches(step, configured.settings, workflows)
    elif not set(workflows.unreadable) & set(OWN_PATHS) and not any(step.input("repo") for step in workflows.our_steps):
        taken = next((each.path for each in workflows.parsed if each.path in OWN_PATHS), "")
        yield Problem("workflow.missing", taken or WORKFLOWS_FOLDER, {"taken": bool(taken)})
