"""`diagnose`: every tracked pull request and its anomalies, or one in full. It writes nothing."""

import contextlib
import dataclasses
import logging
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.commands.support import flags, targets
from pr_steward.commands.support.connect import connect, overrides_of
from pr_steward.commands.support.output import add_to_summary, print_blocks
from pr_steward.commands.support.process import Process
from pr_steward.commands.support.storage import artifact_storage, history_to_read
from pr_steward.diagnose.collect import diagnose
from pr_steward.diagnose.dashboard import Dashboard
from pr_steward.diagnose.render import dashboard
from pr_steward.diagnose.render.json import JsonObject, no_single_match_json, record_json, summary_json
from pr_steward.diagnose.render.parts import DashboardParts
from pr_steward.diagnose.render.record import record_blocks
from pr_steward.diagnose.replay import replayed
from pr_steward.diagnose.state_file import locate
from pr_steward.domain.errors import BadInput
from pr_steward.engine import saved_round
from pr_steward.engine.saved_round import SavedRound
from pr_steward.engine.watcher import Watcher
from pr_steward.pulls.options import RunOptions
from pr_steward.render.blocks import Block, SourceMarkdown, as_markdown
from pr_steward.render.escape import Medium, Plain
from pr_steward.render.reports import MAX_SUMMARY_BYTES, as_json
from pr_steward.render.wording import Messages
from pr_steward.settings.sources import resolve
from pr_steward.settings.table import SETTINGS

log = logging.getLogger(__name__)

ANOMALIES_FOUND = 3
_ROWS_IN_A_TERMINAL = 50
_ROWS_IN_A_JOB_SUMMARY = (1000, 300, 30)

EXAMPLES = """\
pr-steward diagnose
pr-steward diagnose 7
pr-steward diagnose --strict --json
pr-steward diagnose 7 --save round.json
pr-steward diagnose --replay round.json
pr-steward diagnose octo-org/widgets#7 --state-file data/state.json"""


class _View(Struct, frozen=True):
    blocks: Callable[[DashboardParts], Iterable[Block]]
    document: Callable[[], JsonObject]
    has_anomalies: bool = False
    exit_code: int = 0


def add_arguments(parser: ArgumentParser) -> None:
    default = locate.DEFAULT_STATE_FILE
    parser.add_argument("pull_request", metavar="PR", nargs="?", help=f"{flags.PULL_REQUEST_FORMS}; default: all")
    parser.add_argument(
        "--state-file",
        metavar="FILE",
        nargs="?",
        const=default,
        help=f"read a review service's state file, offline; with no value: {default}",
    )
    parser.add_argument(
        "--service-config", metavar="FILE", help="where review.maxRetries is; default: config.yaml, if it is there"
    )
    parser.add_argument("--save", metavar="FILE", help="write what the round on PR read, without secrets")
    parser.add_argument("--replay", metavar="FILE", help="decide a saved round again, offline")
    parser.add_argument("--strict", action="store_true", help="exit with 3 on any anomaly")
    flags.add_common(parser)
    flags.add_settings(parser, [name for name in flags.WATCH_SETTINGS if name not in ("any-author", "handoff-on")])


def main(arguments: Namespace, process: Process) -> int:
    _tell_file_from_pull_request(arguments)
    if arguments.save is not None and not (arguments.pull_request and arguments.state_file is None):
        raise BadInput("--save needs one pull request on GitHub: pr-steward diagnose 7 --save round.json.")
    target = targets.pull_request(arguments.pull_request) if arguments.pull_request else None
    if arguments.replay is not None:
        return _replay(arguments, process, target)
    source = _from_github if arguments.state_file is None else _from_a_file
    board, messages = source(arguments, process, target)
    return _show(board, target, messages, arguments, process)


def _show(
    board: Dashboard, target: targets.Target | None, messages: Messages, arguments: Namespace, process: Process
) -> int:
    view = _view(board, target)
    if arguments.json:
        process.stdout.write(as_json(view.document()))
    else:

        def blocks(medium: Medium) -> Iterable[Block]:
            return view.blocks(
                DashboardParts(medium, messages, _ROWS_IN_A_TERMINAL if isinstance(medium, Plain) else None)
            )

        print_blocks(process, blocks)
    if process.variable("GITHUB_STEP_SUMMARY"):
        tries = (_markdown(view, messages, rows) for rows in _ROWS_IN_A_JOB_SUMMARY)
        add_to_summary(process, next((text for text in tries if len(text.encode()) <= MAX_SUMMARY_BYTES), ""))
    for problem in board.problems:
        process.complain(problem)
    if board.problems or view.exit_code:
        return view.exit_code or 1
    return ANOMALIES_FOUND if arguments.strict and view.has_anomalies else 0


def _tell_file_from_pull_request(arguments: Namespace) -> None:
    """Read `--state-file 7` as the default file and pull request 7, unless a file named `7` exists."""
    typed = arguments.state_file
    if typed and not arguments.pull_request and not os.path.lexists(typed):
        with contextlib.suppress(BadInput):
            if targets.pull_request(typed) and not typed.endswith(".json"):
                arguments.pull_request, arguments.state_file = typed, ""


def _from_a_file(arguments: Namespace, process: Process, target: targets.Target | None) -> tuple[Dashboard, Messages]:
    overrides = overrides_of(arguments, process)
    limit = overrides.get("max_retries") or locate.retry_limit(arguments.service_config)
    repository = (target and target.repository) or (arguments.repo and targets.repository(arguments.repo).repository)
    file = arguments.state_file or locate.DEFAULT_STATE_FILE
    return locate.dashboard_of(file, limit, str(repository or "")), Messages(resolve(overrides, None).language)


def _from_github(arguments: Namespace, process: Process, target: targets.Target | None) -> tuple[Dashboard, Messages]:
    """Build the dashboard as the Action would see it, whoever owns the token. It opts no pull request in."""
    if arguments.service_config:
        raise BadInput("--service-config goes with --state-file. For live pull requests the limit is max-retries.")
    connection = connect(arguments, process, target, read_only=True, overrides={"any_author": True})
    # The dashboard may run in a workflow of its own, so state from any of the repository's workflows counts.
    storage = dataclasses.replace(artifact_storage(connection.client, process), workflow="")
    watcher = Watcher(connection, RunOptions(), storage, history_to_read(connection, process))
    rounds: list[SavedRound] = []
    board = diagnose(watcher, target.number if target else None, rounds.append)
    if arguments.save is not None and rounds:
        saved = replace(rounds[0], repository_anomalies=tuple(anomaly.id for anomaly in board.general))
        _save(saved_round.without_secrets(saved, [*connection.client.secrets, *process.secrets]), arguments.save)
    elif arguments.save is not None:
        process.complain("Nothing was saved, since no round could be run on that pull request.")
    return board, connection.messages


def _save(document: object, path: str) -> None:
    try:
        Path(path).write_text(as_json(document), encoding="utf-8")
    except (OSError, ValueError) as error:
        raise BadInput(f"--save: {path} cannot be written ({error}). Name a file in a folder that exists.") from None
    log.info("Saved the round to %s. It quotes comments and logs, so read it before you share it.", path)


def _replay(arguments: Namespace, process: Process, target: targets.Target | None) -> int:
    extra = [f"--{name}" for name, setting in SETTINGS.items() if getattr(arguments, setting.attribute, None)]
    if target:
        extra.append("the pull request")
    if arguments.state_file is not None:
        extra.append("--state-file")
    if extra:
        raise BadInput(f"--replay takes the pull request and the settings from its file. Drop {extra[0]}.")
    with saved_round.blamed_on(arguments.replay):
        saved = saved_round.read(arguments.replay)
        target = targets.Target(number=saved.inputs.snapshot.pull.number)
        return _show(replayed([saved]), target, Messages(saved.inputs.settings.language), arguments, process)


def _view(board: Dashboard, target: targets.Target | None) -> _View:
    if target is None or board.empty != "none":
        return _View(lambda parts: dashboard.summary(board, parts), lambda: summary_json(board), bool(board.anomalies))
    matches = board.find(target.number)
    asked = f"{target.repository or ''}#{target.number}"
    if len(matches) != 1:
        return _View(
            lambda parts: dashboard.no_single_match(board, matches, asked, parts),
            lambda: no_single_match_json(board, matches, asked),
            exit_code=BadInput.exit_code if matches else 1,
        )
    record, anomalies = matches[0], [*board.general, *matches[0].anomalies]
    return _View(
        lambda parts: record_blocks(record, anomalies, board.max_retries, parts),
        lambda: record_json(record, anomalies, board),
        bool(anomalies),
    )


def _markdown(view: _View, messages: Messages, most_rows: int) -> str:
    return as_markdown(view.blocks(DashboardParts(SourceMarkdown(), messages, most_rows)))
