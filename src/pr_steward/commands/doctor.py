"""`doctor`: checks the settings, the workflow and the token. It writes nothing, and works offline as far as it can."""

from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from pr_steward.commands.support import flags, targets
from pr_steward.commands.support.connect import connect, overrides_of, workspace
from pr_steward.commands.support.events import COMMANDS, EVENTS
from pr_steward.commands.support.output import add_to_summary
from pr_steward.commands.support.process import Process
from pr_steward.commands.support.repository_files import settings_file_in, stray_settings_files_in, workflows_in
from pr_steward.domain.errors import BadInput, StewardError
from pr_steward.render.reports import as_json
from pr_steward.render.wording import Messages
from pr_steward.setup.doctor import render as views
from pr_steward.setup.doctor.checks import Collected, DoctorReport, Supported, Unchecked, run_checks
from pr_steward.setup.doctor.collect import collect_from_github
from pr_steward.setup.doctor.problems import Problem
from pr_steward.system.git import Git
from pr_steward.trackers.base import traits_of

WARNINGS_FOUND = 3

EXAMPLES = """\
pr-steward doctor
pr-steward doctor --offline --strict
pr-steward doctor --repo octo-org/widgets --json"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--offline", action="store_true", help="check only the files on this disk")
    parser.add_argument("--strict", action="store_true", help="exit with 3 on a warning")
    flags.add_common(parser)
    flags.add_settings(parser, flags.WATCH_SETTINGS)


def main(arguments: Namespace, process: Process) -> int:
    overrides = overrides_of(arguments, process)
    elsewhere = _is_about_another_repository(arguments, process)
    if elsewhere and arguments.offline:
        raise BadInput(f"this is no clone of {arguments.repo}, so there is nothing to check offline. Drop a flag.")
    here = Collected() if elsewhere else _on_the_disk(process)
    there = _on_github(arguments, process)
    if elsewhere and process.in_actions:
        there = replace(there, workflows=None)  # this workflow watches it, so it needs none of its own
    report = run_checks(here, there, overrides, Supported(EVENTS, COMMANDS, traits_of), running=process.in_actions)
    if here.workflows is None and not there.reached and not report.errors:
        reason = next((gap.reason for gap in there.gaps if gap.reason), "")
        raise StewardError(f"nothing could be checked: the files are not here, and GitHub was not read. {reason}")
    messages = Messages(report.language)
    process.stdout.write(as_json(views.as_document(report)) if arguments.json else views.for_terminal(report, messages))
    add_to_summary(process, views.for_job_summary(report, messages))
    return _exit_code(report, strict=arguments.strict)


def _is_about_another_repository(arguments: Namespace, process: Process) -> bool:
    """Whether `--repo` names a repository that this folder is no clone of. With no remotes, it is taken to be one."""
    if not arguments.repo:
        return False
    named = str(targets.repository(arguments.repo).repository).casefold()
    homes = [process.variable("GITHUB_REPOSITORY")] if process.in_actions else Git(process.environ).remotes().values()
    names = [home.casefold().rstrip("/").removesuffix(".git").replace(":", "/") for home in homes if home]
    return bool(names) and not any(f"/{name}".endswith(f"/{named}") for name in names)


def _on_the_disk(process: Process) -> Collected:
    """Read the settings file and the workflows from the workspace. A job without a checkout has none."""
    root = workspace(process)
    if process.in_actions and not (root / ".github").is_dir():
        return Collected()
    workflows = workflows_in(root)
    strays = tuple(Problem("settings.misplaced", path) for path in stray_settings_files_in(root))
    try:
        return Collected(settings_file=settings_file_in(root), workflows=workflows, problems=strays)
    except BadInput as error:
        return Collected(workflows=workflows, problems=(Problem.from_error("settings.invalid", ".github", error),))


def _on_github(arguments: Namespace, process: Process) -> Collected:
    if arguments.offline:
        return Collected(gaps=(Unchecked("github", ""),))
    try:
        connection = connect(arguments, process, read_only=True)
    except BadInput as error:
        return Collected(gaps=(Unchecked("github", str(error)),))
    return collect_from_github(connection)


def _exit_code(report: DoctorReport, *, strict: bool) -> int:
    if any(problem.is_bad_input for problem in report.problems):
        return BadInput.exit_code
    if report.errors:
        return 1
    return WARNINGS_FOUND if strict and report.problems else 0
