"""Cards as Markdown files in a checkout. A later step of the job, or the user, commits the changes."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from pr_steward.connection import Connection
from pr_steward.domain.cards import CardNotation, CardStatus, TrackerTraits
from pr_steward.domain.errors import BadInput, Impossible, NoAnswer, NotFound, Refused, StewardError
from pr_steward.github.files import texts
from pr_steward.pulls.needs import Texts
from pr_steward.settings.yaml_nodes import parse
from pr_steward.system.files import read_yaml_text, write_atomically
from pr_steward.trackers.base import Tracker
from pr_steward.trackers.ids import ID_END

_NUMBER = r"\d{1,9}(?:\.\d{1,4}){0,3}"
_TASK_FILE = re.compile(rf"(?P<prefix>[a-z][a-z0-9]{{0,19}})-{_NUMBER}(?:[-_ ].*)?\.md", re.IGNORECASE)
_DEFAULT_FOLDER, _BACKLOG_FOLDER = "tasks", "backlog/tasks"
_BACKLOG_DONE = ("done", "completed", "complete", "finished", "shipped")
_FRONT_MATTER = re.compile(r"\ufeff?---[ \t]*(?P<newline>\r?\n)(?P<fields>(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)")
_STATUS = re.compile(
    r"""^status[ \t]*:(?P<gap>[ \t]*)"""
    r"""(?P<value>"(?:\\.|[^"\\\n])*"|'(?:''|[^'\n])*'|(?:[^\s#]\S*(?:[ \t]+[^\s#]\S*)*)?)""",
    re.MULTILINE,
)
_NEEDS_NO_QUOTES = re.compile(r"\w[\w /-]*")


class TaskFiles:
    """The cards in `folder`, which holds the open ones, `INDEX.md` and `done/`.

    `on_default_branch` reads the default branch's copy of a file. It is given in a job, whose checkout is thrown away.
    """

    def __init__(self, folder: Path, done_state: str, on_default_branch: Callable[[Path], str] | None = None) -> None:
        self._folder = folder
        self._done_folder = folder / "done"
        self._index = folder / "INDEX.md"
        self._done_state = " ".join(done_state.split())
        self._on_default_branch = on_default_branch

    def read(self, card_id: str) -> CardStatus:
        status, path = self._in_the_checkout(card_id)
        if self._on_default_branch is None:
            return status
        state = status_of(self._on_default_branch(self._place_when_done(path)))
        if state.casefold() == self._state_when_done(path).casefold():
            return replace(status, state=state, done=True)
        return replace(status, needs_commit=True)

    def _in_the_checkout(self, card_id: str) -> tuple[CardStatus, Path]:
        with self._disk_errors_as(Refused, card_id):
            path = self._find(card_id)
            status = status_of(text := _text_of(path))
            wanted = self._state_when_done(path)
            done = status == wanted and path == self._place_when_done(path) and not self._new_index(card_id, wanted)
            return CardStatus(state=status, done=done, text=text), path

    def finish(self, card_id: str) -> None:
        """Set the status, move the file and update the index.

        Each step is atomic, so a second run completes a crashed one.
        """
        with self._disk_errors_as(Refused, card_id):
            path = self._find(card_id)
            task = self._new_task(path)
            index = self._new_index(card_id, self._state_when_done(path))
            destination = self._place_when_done(path)
            if path != destination and self._done_folder.exists() and not self._done_folder.is_dir():
                raise Refused(f"{self._done_folder} is not a folder. Rename it, so that finished cards can go there.")
        with self._disk_errors_as(NoAnswer, card_id):
            if task:
                _replace(path, task)
            if path != destination:
                self._done_folder.mkdir(exist_ok=True)
                path.rename(destination)
            if index:
                _replace(self._index, index)
        if not self._in_the_checkout(card_id)[0].done:
            raise Refused(f"{card_id} does not read as done after the change. Finish it by hand in {self._folder}.")

    def comment(self, card_id: str, text: str) -> None:
        raise Impossible(f"{card_id} is a file, and takes no comments. Edit it by hand if it needs a note.")

    def _find(self, card_id: str) -> Path:
        for path in (self._folder, self._done_folder, self._index):
            _refuse_link(path)
        if not self._folder.is_dir():
            raise Refused(f"There is no folder {self._folder}. Cards in files need a checkout of the repository.")
        name = re.compile(rf"{re.escape(card_id)}(?:[-_ ].*)?\.md", re.IGNORECASE)
        folders = [folder for folder in (self._folder, self._done_folder) if folder.is_dir()]
        paths = sorted(path for folder in folders for path in folder.iterdir() if name.fullmatch(path.name))
        if not paths:
            raise NotFound(f"{self._folder} has no file {card_id}-*.md. Check the id, and that the checkout is recent.")
        if len(paths) > 1:
            raise Refused(f"{card_id} has several files: {', '.join(map(str, paths))}. Keep only one.")
        _refuse_link(paths[0])
        return paths[0]

    def _is_backlog(self, path: Path) -> bool:
        """Whether the task is one of Backlog.md, whose board lists only the folder itself."""
        in_its_folder = self._folder.parent.name.lstrip(".") == "backlog"
        return in_its_folder or path.name.partition(" ")[2].startswith("- ")

    def _place_when_done(self, path: Path) -> Path:
        """Return where the finished card belongs. No other file is there, since `_find` refuses a second one."""
        return path if self._is_backlog(path) else self._done_folder / path.name

    def _state_when_done(self, path: Path) -> str:
        if self._done_state or not self._is_backlog(path):
            return self._done_state or "done"
        statuses = _backlog_statuses(self._folder.parent / "config.yml") or ["Done"]
        return next((each for each in statuses if each.casefold() in _BACKLOG_DONE), statuses[-1])

    def _new_task(self, path: Path) -> str:
        """Return the task's text with the done status, or an empty string if it already has that."""
        old = _text_of(path)
        new = with_status(old, self._state_when_done(path))
        if new is None:
            raise Refused(f"{path} has no front matter. Start it with id, title and status between two '---' lines.")
        return "" if new == old else new

    def _new_index(self, card_id: str, state: str) -> str:
        """Return the index with the card's done status, or an empty string if it already has that."""
        old = _text_of(self._index) if self._index.exists() else ""
        new = index_with_status(old, card_id, state)
        return "" if new == old else new

    @contextmanager
    def _disk_errors_as(self, kind: type[StewardError], card_id: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = f"The files of {card_id} in {self._folder} could not be used: {error.strerror or error}."
            raise kind(f"{cause} Check the permissions and the free space, then run again.") from None


def _backlog_statuses(config: Path) -> list[str]:
    if not config.is_file():
        return []
    try:
        statuses = parse(read_yaml_text(str(config)), str(config)).child("statuses")
    except BadInput as error:
        raise Refused(f"{error} Correct it, or set done-state.") from None
    return [each.text for each in (statuses and statuses.items) or () if each.text]


def _refuse_link(path: Path) -> None:
    if path.is_symlink():
        raise Refused(f"{path} is a symbolic link, which is never followed. Put the real thing in its place.")


def _text_of(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape")


def _replace(path: Path, text: str) -> None:
    write_atomically(path, text.encode(errors="surrogateescape"))


def status_of(task: str) -> str:
    front = _FRONT_MATTER.match(task)
    field = _STATUS.search(front["fields"]) if front else None
    if field is None:
        return ""
    value = field["value"]
    if value.startswith('"'):
        return re.sub(r"\\(.)", r"\1", value[1:-1])
    return value[1:-1].replace("''", "'") if value.startswith("'") else value


def with_status(task: str, status: str) -> str | None:
    """Set the status in the front matter and change nothing else. Return None if there is no front matter."""
    front = _FRONT_MATTER.match(task)
    if front is None:
        return None
    start, end = front.span("fields")
    field = _STATUS.search(task, start, end)
    if field is None:
        return f"{task[:end]}status: {_scalar(status, like='')}{front['newline']}{task[end:]}"
    rest = task[field.end() :]
    before_comment = " " if rest.startswith("#") else ""
    value = _scalar(status, like=field["value"])
    return f"{task[: field.start('gap')]}{field['gap'] or ' '}{value}{before_comment}{rest}"


def index_with_status(index: str, card_id: str, status: str) -> str:
    line = rf"^(\ufeff?[ \t]*[-*] +{re.escape(card_id)} +·(?:.*·)?[ \t]*)[^·\r\n]*?(?=[ \t]*(?:<!--.*)?\r?$)"
    return re.sub(line, lambda match: match[1] + status, index, flags=re.MULTILINE | re.IGNORECASE)


def _scalar(value: str, like: str) -> str:
    if like.startswith("'"):
        return "'" + value.replace("'", "''") + "'"
    if like.startswith('"') or not _NEEDS_NO_QUOTES.fullmatch(value):
        return json.dumps(value, ensure_ascii=False)
    return value


def tasks_folder(workspace: Path, tasks_dir: str) -> Path:
    """Return `tasks-dir`. If that is the default and is not there, Backlog.md's folder serves."""
    named = workspace / tasks_dir
    backlog = workspace / _BACKLOG_FOLDER
    return backlog if tasks_dir == _DEFAULT_FOLDER and not named.is_dir() and backlog.is_dir() else named


def _on_default_branch(connection: Connection, path: Path) -> str:
    name = path.relative_to(connection.workspace).as_posix()
    return texts(connection.graph, Texts("HEAD", (name,))).get(name, "")


def _connect(connection: Connection) -> TaskFiles:
    folder = tasks_folder(connection.workspace, connection.settings.tasks_dir)
    is_in_a_job = connection.in_actions and folder.is_relative_to(connection.workspace)
    read_remote = partial(_on_default_branch, connection) if is_in_a_job else None
    return TaskFiles(folder, connection.settings.done_state, read_remote)


def _notation(*prefixes: str) -> CardNotation:
    key = rf"(?P<key>(?:{'|'.join(map(re.escape, sorted({'task', *prefixes})))})-{_NUMBER})"
    return CardNotation(
        in_text=re.compile(rf"(?<![\w/.-]){key}{ID_END}", re.I),
        in_branch=re.compile(rf"(?<![^\W_]){key}(?![^\W_]|\.\d)", re.I),
        card_id=lambda match, repository: match["key"].upper(),
        prefilter=re.compile(r"-\d"),
    )


def _prefixes(connection: Connection) -> tuple[str, ...]:
    """Return every prefix that the folder's files have."""
    folder = tasks_folder(connection.workspace, connection.settings.tasks_dir)
    names = (path.name for pattern in ("*.[mM][dD]", "done/*.[mM][dD]") for path in folder.glob(pattern))
    return tuple(sorted({found["prefix"].lower() for found in map(_TASK_FILE.fullmatch, names) if found}))


TRACKER = Tracker(
    TrackerTraits(notation=_notation(), takes_comments=False, in_checkout=True, init_step="init.step.task-files"),
    _connect,
    _prefixes,
    _notation,
)
