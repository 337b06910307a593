"""Turns a step's bytes into lines, without timestamps, colours or the runner's markers."""

import re
from itertools import pairwise

from msgspec import Struct

_MAX_LINE = 2000
_FIRST_LINES = 4000
_LAST_LINES = 6000

# `gh run view --log` puts the job and the step first, and may spell an escape as ^[.
_STAMP = re.compile(
    r"\n(?:[^\t\n]{0,300}+\t[^\t\n]{0,300}+\t)?\ufeff?\[?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?Z\]? ?"
)
_ESCAPE = re.compile(
    r"(?:\x1b|\^\[)\[[0-9;:?]{0,40}[A-Za-z]|\x1b\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|\x1b\(B|[\x00-\x08\x0b-\x1f\x7f\ufeff]"
)
_COMMAND = re.compile(r"(?:##)?\[(command)\]|##\[(\w{1,12})\]|::(error|warning|notice|debug|group)(?: .{0,500}?)?::")
_RELAYED = re.compile(
    r"#\d{1,4} \d{1,5}\.\d{1,3} "  # BuildKit
    r"|[\w.-]{1,60}[-_]\d{1,2} {1,40}\| "  # Compose
    r"|[@\w/.-]{1,60}:(?:build|test|lint|typecheck)(?::[\w-]{1,20})?: "  # Turborepo
    r"|[\w.-]{1,40}/[\w./-]{1,80} (?:build|test|lint|typecheck)(?::[\w-]{1,20})?:(?: |$)"  # pnpm
    r"|(?:@[\w.-]{1,40}/[\w.-]{1,60}:|➤ YN0000: \[[@\w/.-]{1,80}\]:|\[\d\])(?: |$)"  # Lerna, Yarn, concurrently
    r"|[│╷╵] ?"  # Terraform
    r"| {0,12}\[(?:junit|javac|java|exec)\] ?"  # Ant
)
_PREFIXES = re.compile(rf"\n(?:{_COMMAND.pattern})?(?:{_RELAYED.pattern})?[ \t]*(?:│ ?)?", re.MULTILINE)
# Where the runner has not rendered an annotation, it is a second, escaped copy of an error.
_RAW_ANNOTATION = re.compile(r"\n::(?:error|notice) .*")
_UNDERLINE = re.compile(r" {1,9}\| +~+")
_ECHOED = re.compile(r"(?:\x1b|\^\[)\[36;1m|shell: |(?:with|env):$")


class Line(Struct, frozen=True):
    """One line. `level` is the runner's marker on it, such as `error`, `warning` or `command`."""

    text: str
    level: str = ""


def read_lines(step: bytes) -> list[Line]:
    """Return what the step printed, cut to its first and last lines."""
    rows = _rows(step)
    del rows[: _echo_length(rows)]
    if len(rows) > _FIRST_LINES + _LAST_LINES:
        del rows[_FIRST_LINES:-_LAST_LINES]
    lines = [line for row in rows if (line := _line(row)).text and line.level not in ("group", "endgroup", "debug")]
    return [_out_of_gutter(line, above) for above, line in pairwise([Line(""), *lines])]


def echoed_script(step: bytes) -> list[str]:
    """Return the script, or the action and its inputs, as the runner prints them before the step's output."""
    rows = _rows(step)
    echo = [_line(row).text.removeprefix("Run ") for row in rows[: _echo_length(rows)]]
    return echo[: echo.index("env:")] if "env:" in echo else echo


def plain_text(block: str) -> bytes:
    """Return the lines without any prefix, indentation or empty line, in UTF-8. A line feed must come before each."""
    text = _RAW_ANNOTATION.sub("", _ESCAPE.sub("", _STAMP.sub("\n", block)))
    lines = filter(None, map(str.rstrip, _PREFIXES.sub("\n", text).split("\n")))
    return "\n".join(["", *lines]).encode(errors="replace")


def without_stamps(log: str) -> str:
    """Return the log without its timestamps and colours."""
    return _ESCAPE.sub("", _STAMP.sub("\n", f"\n{log}"))[1:]


def shortened(row: str, limit: int = _MAX_LINE) -> str:
    """Shorten a long line at spaces, since half a secret would no longer be redacted."""
    if len(row) <= limit:
        return row
    start, end = row[: limit * 3 // 4], row[-limit // 4 :]
    return f"{start.rpartition(' ')[0]} … {end.partition(' ')[2]}"


def _rows(step: bytes) -> list[str]:
    return [row for raw in _STAMP.sub("\n", step.decode(errors="replace")).split("\n") if (row := raw.rstrip())]


def _echo_length(rows: list[str]) -> int:
    """Count the rows of script, inputs and environment that the runner prints first. A log's tail may start in them."""
    opened = bool(rows) and rows[0].startswith("##[group]Run ")
    for index, row in enumerate(rows[opened:], opened):
        if row.startswith("##[endgroup]") and (opened or any(map(_ECHOED.match, rows[:index]))):
            return index + 1
        if row.startswith("##["):
            break
    return 0


def _out_of_gutter(line: Line, above: Line) -> Line:
    """Return PowerShell's error as such. It stands below the underlined source, and looks like more of it."""
    gutter, _, message = line.text.partition("| ")
    is_error = gutter.isspace() and message[:1].strip() and _UNDERLINE.fullmatch(above.text)
    return Line(message, "error") if is_error else line


def _line(row: str) -> Line:
    text = _ESCAPE.sub("", shortened(row))
    level = ""
    if command := _COMMAND.match(text):
        level, text = command[1] or command[2] or command[3], text[command.end() :]
    if relayed := _RELAYED.match(text):
        text = text[relayed.end() :]
    return Line(text.rstrip(), level)
