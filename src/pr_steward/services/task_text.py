"""Reads and sets the status in a task's front matter and in the index, and changes nothing else."""

import json
import re

_FRONT_MATTER = re.compile(r"\ufeff?---[ \t]*(?P<newline>\r?\n)(?P<fields>(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)")
_STATUS = re.compile(
    r"""^status[ \t]*:(?P<gap>[ \t]*)"""
    r"""(?P<value>"(?:\\.|[^"\\\n])*"|'(?:''|[^'\n])*'|(?:[^\s#]\S*(?:[ \t]+[^\s#]\S*)*)?)""",
    re.MULTILINE,
)
_NEEDS_NO_QUOTES = re.compile(r"\w[\w /-]*")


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
    """None when there is no front matter."""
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
