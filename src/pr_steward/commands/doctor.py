"""`doctor`: checks the settings, the workflow and the token. It writes nothing, and works offline as far as it can."""

from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from pr_steward.commands import flags, targets
from pr_steward.commands.connect import connect, overrides_of, workspace
from pr_steward.commands.events import EVENTS
from pr_steward.commands.output import add_to_summary
from pr_steward.commands.process import Process
from pr_steward.commands.repository_files import settings_file_in, stray_settings_files_in, workflows_in
from pr_steward.commands.run import COMMANDS
from pr_steward.domain.errors import BadInput, StewardError
from pr_steward.engine.checkup import look_at_github
from pr_steward.render import checkup as views
from pr_steward.render.reports import as_json
from pr_steward.render.wording import Voice
from pr_steward.services.git import Git
from pr_steward.setup.checkup import Checkup, Gap, Handled, Seen, examine
from pr_steward.setup.problems import Problem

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
    here, there = Seen() if elsewhere else _on_the_disk(process), _on_github(arguments, process)
    if elsewhere and process.in_actions:
        there = replace(there, workflows=None)  # this workflow watches it, so it needs none of its own
    checkup = examine(here, there, overrides, Handled(EVENTS, COMMANDS), running=process.in_actions)
    if here.workflows is None and not there.reached and not checkup.errors:
        reason = next((gap.reason for gap in there.gaps if gap.reason), "")
        raise StewardError(f"nothing could be checked: the files are not here, and GitHub was not read. {reason}")
    voice = Voice(checkup.language)
    process.stdout.write(as_json(views.as_document(checkup)) if arguments.json else views.for_terminal(checkup, voice))
    add_to_summary(process, views.for_job_summary(checkup, voice))
    return _exit_code(checkup, strict=arguments.strict)


def _is_about_another_repository(arguments: Namespace, process: Process) -> bool:
    """A folder with no remote may be any repository's."""
    if not arguments.repo:
        return False
    named = str(targets.repository(arguments.repo).repository).casefold()
    homes = [process.variable("GITHUB_REPOSITORY")] if process.in_actions else Git(process.environ).remotes().values()
    names = [home.casefold().rstrip("/").removesuffix(".git").replace(":", "/") for home in homes if home]
    return bool(names) and not any(f"/{name}".endswith(f"/{named}") for name in names)


def _on_the_disk(process: Process) -> Seen:
    """A job's workspace is empty unless it has a checkout."""
    root = workspace(process)
    if process.in_actions and not (root / ".github").is_dir():
        return Seen()
    workflows = workflows_in(root)
    strays = tuple(Problem("settings.misplaced", path) for path in stray_settings_files_in(root))
    try:
        return Seen(settings_file=settings_file_in(root), workflows=workflows, problems=strays)
    except BadInput as error:
        return Seen(workflows=workflows, problems=(Problem.from_error("settings.invalid", ".github", error),))


def _on_github(arguments: Namespace, process: Process) -> Seen:
    if arguments.offline:
        return Seen(gaps=(Gap("github", ""),))
    arguments.dry_run = True
    try:
        steward = connect(arguments, process)
    except BadInput as error:
        return Seen(gaps=(Gap("github", str(error)),))
    return look_at_github(steward)


def _exit_code(checkup: Checkup, *, strict: bool) -> int:
    if any(problem.is_bad_input for problem in checkup.problems):
        return BadInput.exit_code
    if checkup.errors:
        return 1
    return WARNINGS_FOUND if strict and checkup.problems else 0
