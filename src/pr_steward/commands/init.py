"""`init`: writes the workflow and the settings file. It needs no token and no network."""

import contextlib
import json
import os
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from datetime import datetime, timedelta
from importlib import metadata
from pathlib import Path

from pr_steward.commands.support import flags, targets
from pr_steward.commands.support.connect import connect, workspace
from pr_steward.commands.support.process import Process
from pr_steward.commands.support.repository_files import settings_file_in, workflows_in
from pr_steward.domain.errors import BadInput, StewardError
from pr_steward.render.reports import as_json
from pr_steward.render.wording import Messages
from pr_steward.settings import values
from pr_steward.settings.sources import SettingsFile, given_in, read_overrides, resolve
from pr_steward.settings.table import SETTINGS, Settings
from pr_steward.settings.yaml_nodes import Node
from pr_steward.setup.action_ref import PLACEHOLDER, ActionRef
from pr_steward.setup.ci_workflows import branch_workflows, ci_names, runs_on_pull_requests
from pr_steward.setup.github import read_access
from pr_steward.setup.init import cost, render, schedule
from pr_steward.setup.init.blueprint import Blueprint
from pr_steward.setup.init.settings_file import as_yaml, is_plain_setting, place_settings, watch_inputs
from pr_steward.setup.init.workflow import workflow_text
from pr_steward.setup.workflows import OWN_PATHS, Workflows
from pr_steward.system.files import write_atomically
from pr_steward.trackers.base import traits_of
from pr_steward.trackers.files import tasks_folder

_APP_OUTPUTS = "steps.app.outputs."
_FEATURES = ("fix", "forks", "tracker", "state", "comments", "open-issues")

EXAMPLES = """\
pr-steward init --uses your-org/pr-steward
pr-steward init --uses your-org/pr-steward --trial
pr-steward init --uses your-org/pr-steward --frugal --fix --force
pr-steward init --uses your-org/pr-steward --open-issues"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--uses", metavar="OWNER/NAME[@REF]", help="where the Action lives; or ./PATH, inside this one")
    parser.add_argument("--force", action="store_true", help="replace the workflow if there is one")
    parser.add_argument("--frugal", action="store_true", help="the slim runner, failed runs only, working hours only")
    parser.add_argument("--app", action="store_true", help="act as a GitHub App, whose reruns raise events")
    parser.add_argument("--trial", action="store_true", help="a read-only workflow that only writes job summaries")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--public", dest="private", action="store_false", default=None, help="the repository is public")
    kind.add_argument("--private", action="store_true", default=None, help="it is private; default: ask GitHub")
    parser.add_argument("--pulls-per-month", metavar="N", help=f"for the estimate; default: {cost.PULLS_A_MONTH}")
    flags.add_common(parser)
    group = parser.add_argument_group("features", "They are written to .github/pr-steward.yml, unless that exists.")
    group.add_argument("--fix", nargs="?", const="", metavar="WHAT", help="add the jobs that fix reviews, ci or both")
    group.add_argument("--forks", nargs="?", const="watch", metavar="VALUE", help=SETTINGS["forks"].meaning)
    group.add_argument("--open-issues", nargs="?", const="all", metavar="WHAT", help=SETTINGS["open-issues"].meaning)
    group.add_argument("--tracker", metavar="VALUE", help=SETTINGS["tracker"].meaning)
    group.add_argument("--state", metavar="VALUE", help="Where state is kept: comment or artifact.")
    group.add_argument("--comments", metavar="BOOL", help=SETTINGS["comments"].meaning)
    group.add_argument("--direction", action="store_true", help="answer /steward direction, with any tracker")


def main(arguments: Namespace, process: Process) -> int:
    root = workspace(process)
    workflows = workflows_in(root)
    file = settings_file_in(root)
    path = next((path for path in OWN_PATHS if os.path.lexists(root / path)), OWN_PATHS[0])
    replaced = [step for step in workflows.our_steps if step.workflow.path == path]
    inputs = watch_inputs(replaced)
    arguments.app |= any(step.command == "watch" and _APP_OUTPUTS in step.input("token") for step in replaced)
    if arguments.app:
        inputs = {name: text for name, text in inputs.items() if name != "token" and _APP_OUTPUTS not in text}
    if arguments.trial:
        inputs.pop("dry-run", None)
    kept = {name: text for name, text in inputs.items() if is_plain_setting(name, text)}
    chosen = _chosen_settings(arguments, kept, file)
    blueprint = _blueprint(arguments, root, workflows, resolve(read_overrides(kept | chosen, {}), file))
    pulls = values.Count(0)(Node("--pulls-per-month", arguments.pulls_per_month or str(cost.PULLS_A_MONTH)))
    others = [other for other in workflows.watching if other != path]
    if not (arguments.force or arguments.dry_run):
        _refuse_to_replace(root, path, others)
    private = _is_private(arguments, process)
    messages = Messages(blueprint.settings.language)
    settings = place_settings(chosen, file)
    # A dry run writes no settings file, so its workflow must work alone.
    as_inputs = as_yaml(chosen) if arguments.dry_run and not arguments.json and file is None else settings.as_inputs
    blueprint = replace(
        blueprint,
        overrides=as_yaml({name: kept[name] for name in kept if name not in chosen}) | dict(as_inputs),
        watch_inputs=as_yaml({name: inputs[name] for name in inputs if name not in kept}),
    )
    of_other_jobs = (name for step in replaced if step.command != "watch" for name in step.inputs if name in SETTINGS)
    text = workflow_text(blueprint)
    if not arguments.dry_run:
        if settings.text:
            _write(root / settings.path, settings.text)
        _write(root / path, text)
    frugal = replace(blueprint, frugal=True, schedule=_schedule(root, frugal=True))
    done = render.Installation(
        path=_as_seen_from_here(root / path),
        text=text,
        settings=replace(settings, path=_as_seen_from_here(root / settings.path)),
        written=not arguments.dry_run,
        blueprint=blueprint,
        private=private,
        pulls=pulls,
        estimate=cost.estimate(blueprint, pulls),
        if_frugal=cost.estimate(frugal, pulls),
        unreadable=tuple(workflows.unreadable.values()),
        other_watchers=tuple(others),
        lost_inputs=tuple(dict.fromkeys(name for name in of_other_jobs if name not in blueprint.inputs)),
    )
    _tell(done, messages, arguments, process)
    return 0


def _chosen_settings(arguments: Namespace, kept: dict[str, str], file: SettingsFile | None) -> dict[str, str]:
    """Return the settings of the flags. `STEWARD_*` variables are local, and are left out."""
    flagged = read_overrides({name: getattr(arguments, SETTINGS[name].attribute) or "" for name in _FEATURES}, {})
    if flagged.get("state") == "file":
        raise BadInput("--state: a file is gone when the runner is. Use comment or artifact.")
    chosen = {name: _as_text(value) for name, value in flagged.items()}
    if arguments.frugal and "wait-for-rerun" not in (*kept, *given_in(file)):
        chosen["wait-for-rerun"] = "off"
    wants_default_fix = arguments.fix == "" and not resolve(read_overrides(kept | chosen, {}), file).fix
    return chosen | {"fix": "reviews"} if wants_default_fix else chosen


def _as_text(value: object) -> str:
    return (", ".join(value) or "none") if isinstance(value, tuple) else str(value).lower()


def _blueprint(arguments: Namespace, root: Path, workflows: Workflows, settings: Settings) -> Blueprint:
    if arguments.repo:
        targets.repository(arguments.repo)
    if settings.fix and not settings.comments:
        raise BadInput("fixes reply in comments, and comments is false. Drop one of the two.")
    tracker = traits_of(settings.tracker)
    ci = ci_names(workflows)
    tasks = tasks_folder(root, settings.tasks_dir).relative_to(root).as_posix() if tracker.in_checkout else ""
    return Blueprint(
        action=ActionRef.of(arguments.uses) if arguments.uses is not None else _in_use(workflows) or _installed_from(),
        ci=ci,
        not_ci=tuple(each.name for each in workflows.others if each.name not in ci and runs_on_pull_requests(each)),
        schedule=_schedule(root, frugal=arguments.frugal),
        settings=settings,
        tracker=tracker,
        tasks_folder="" if arguments.trial else tasks,
        frugal=arguments.frugal,
        direction=arguments.direction,
        app=arguments.app and not arguments.trial,
        trial=arguments.trial,
        on_branches=branch_workflows(workflows, settings),
    )


def _schedule(root: Path, *, frugal: bool) -> schedule.Schedule:
    minute = schedule.minute_for(root.name)
    offset = datetime.now().astimezone().utcoffset() or timedelta()
    return schedule.in_working_hours(minute, offset // timedelta(hours=1)) if frugal else schedule.hourly(minute)


def _in_use(workflows: Workflows) -> ActionRef | None:
    """Return the Action that the repository's workflows already use, so that a rewritten workflow keeps it.

    A version's tag becomes this version's, since the workflow may have inputs that the other lacks.
    """
    for step in workflows.our_steps:
        with contextlib.suppress(BadInput):
            if not (address := ActionRef.of(step.uses)).is_placeholder:
                return ActionRef.of(address.uses.rpartition("@")[0]) if address.is_version else address
    return None


def _installed_from() -> ActionRef:
    """Return the GitHub repository and commit that this package was installed from (PEP 610), or the placeholder."""
    with contextlib.suppress(metadata.PackageNotFoundError, ValueError, KeyError, BadInput):
        origin = json.loads(metadata.distribution("pr-steward").read_text("direct_url.json") or "{}")
        where = targets.repository(origin["url"])
        if where.host == "github.com":
            return ActionRef.of(f"{where.repository}@{origin['vcs_info']['commit_id']}")
    return PLACEHOLDER


def _refuse_to_replace(root: Path, path: str, other_watchers: list[str]) -> None:
    if os.path.lexists(root / path):
        raise BadInput(f"{path} exists already. Pass --force to replace it, or --dry-run to see the new one.")
    if other_watchers:
        raise BadInput(f"{other_watchers[0]} runs PR Steward already. Remove it, or pass --force to write {path} too.")


def _is_private(arguments: Namespace, process: Process) -> bool | None:
    """Return whether the repository is private, or None if no flag says so and GitHub cannot be asked."""
    if arguments.private is not None:
        return bool(arguments.private)
    try:
        return read_access(connect(Namespace(repo=arguments.repo), process, read_only=True).client).private
    except StewardError:
        return None


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text.encode())
    except OSError as error:
        raise StewardError(f"Could not write {path} ({error.strerror}). Check that path and its folders.") from None


def _as_seen_from_here(path: Path) -> str:
    """Return the path relative to the working folder, or absolute if it is on another Windows drive."""
    with contextlib.suppress(ValueError):
        path = Path(os.path.relpath(path))
    return path.as_posix()


def _tell(done: render.Installation, messages: Messages, arguments: Namespace, process: Process) -> None:
    """Print the result. In a dry run standard output has only the workflow, so that it can be piped."""
    if arguments.json:
        process.stdout.write(as_json(render.as_document(done)))
    elif arguments.dry_run:
        process.stdout.write(done.text)
        process.stderr.write(render.for_terminal(done, messages))
    else:
        process.stdout.write(render.for_terminal(done, messages))
