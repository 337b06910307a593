"""Turns a step's bytes into lines, without timestamps, colours or the prefixes of tools that relay output."""

import re
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from pr_steward.ci.logs.pattern_set import PatternSet
from pr_steward.ci.logs.reading.go_json import as_verbose_text

_MAX_LINE = 2000
_FIRST_LINES = 4000
_LAST_LINES = 6000

_TIME = rb"\[?\d\d\d\d-\d\d-\d\dT\d\d:\d\d:\d\d[.\d]{0,10}+Z\]? ?"
_STAMP = re.compile(rb"\n" + _TIME)
# `gh run view --log` puts the job and the step first, and may spell an escape as ^[.
_JOB_AND_STEP = re.compile(rb"\n[^\t\n]{0,300}+\t[^\t\n]{0,300}+\t" + _TIME)
_ESCAPE = re.compile(rb"\x1b(?:\[[0-9;:?]{0,40}+[A-Za-z]|\][^\x07\x1b\n]{0,500}+(?:\x07|\x1b\\)|\(B)")
_CONTROL = bytes([*range(9), *range(11, 32), 127])
_BYTE_ORDER_MARK = "\ufeff".encode()

_MARKER = r"(?:##)?\[(command)\]|##\[(\w{1,12})\]|::(error|warning|notice|debug|group)(?: .{0,500}?)?::"
_COMMAND = re.compile(_MARKER)
_COMMANDS = re.compile(rf"\n(?=[#:\[])(?:{_MARKER})")
_TASK = r"(?:build|test|lint|typecheck)(?::[\w-]{1,20})?:"
_RELAYED = tuple(
    re.compile(rf"\n(?P<marker>##\[\w{{1,12}}\])?(?:{prefix})")
    for prefix in (
        r"#\d{1,4} \d{1,5}\.\d{1,3} ",  # BuildKit
        r"[\w.-]{1,60}[-_]\d{1,2} {1,40}\| ",  # Compose
        rf"[@\w/.-]{{1,60}}:{_TASK} ",  # Turborepo
        rf"[\w.-]{{1,40}}/[\w./-]{{1,80}} {_TASK}(?: |(?=\n))",  # pnpm
        # Lerna, Yarn and concurrently
        r"(?:@[\w.-]{1,40}/[\w.-]{1,60}:|➤ YN0000: \[[@\w/.-]{1,80}\]:|\[\d\])(?: |(?=\n))",
        r"[│╷╵] ?",  # Terraform
        r" {0,12}\[(?:junit|javac|java|exec)\] ?",  # Ant
    )
)
# Where the runner has not rendered an annotation, it is a second, escaped copy of an error.
_RAW_ANNOTATION = re.compile(r"\n::(?:error|notice) .*")
_UNDERLINE = re.compile(r" {1,9}\| +~+")
_ECHOED = re.compile(r"\n(?:shell: |(?:with|env):\n)")


class Line(Struct, frozen=True):
    """One line. `level` is the runner's marker on it, such as `error`, `warning` or `command`."""

    text: str
    level: str = ""


def cleaned(lines: bytes) -> str:
    """Return the text with only its indentation and the runner's markers. A line feed must come before each line."""
    lines = lines.replace(_BYTE_ORDER_MARK, b"").replace(b"^[[", b"\x1b[")
    if _JOB_AND_STEP.search(lines, 0, 4000):
        lines = _JOB_AND_STEP.sub(b"\n", lines)
    lines = _ESCAPE.sub(b"", _STAMP.sub(b"\n", lines)).translate(None, _CONTROL)
    text = lines.decode(errors="replace")
    for numbers in _relayed_prefixes().fitting([lines]):
        for number in sorted(numbers or ()):
            text = _RELAYED[number].sub(r"\n\g<marker>", text)
    return text


@cache
def _relayed_prefixes() -> PatternSet:
    return PatternSet(prefix.pattern.replace(r"\n", "(?m:^)", 1) for prefix in _RELAYED)


def without_stamps(log: str) -> str:
    """Return the log without its timestamps and colours."""
    return cleaned(f"\n{log}".encode(errors="replace"))[1:]


def split_echo(text: str) -> tuple[list[str], str]:
    """Split off the script, inputs and variables that the runner prints first. A log's tail may start in them."""
    opened = text.lstrip().startswith("##[group]Run ")
    marker = text.find("\n##[", text.find("##[") + 1 if opened else 0)
    if marker < 0 or not text.startswith("\n##[endgroup]", marker) or not (opened or _ECHOED.search(text, 0, marker)):
        return [], text
    rows = text[:marker].lstrip().removeprefix("##[group]Run ").split("\n")
    return [shortened(row.rstrip()) for row in rows if row.strip()], text[marker:]


def read_lines(text: str) -> list[Line]:
    """Return the lines of cleaned text, cut to the first and the last."""
    rows = list(filter(None, map(str.rstrip, as_verbose_text(text).split("\n"))))
    del rows[_FIRST_LINES : max(len(rows) - _LAST_LINES, _FIRST_LINES)]
    lines = [_line(row) if row[0] in "#:[" or len(row) > _MAX_LINE else Line(row) for row in rows]
    lines = [line for line in lines if line.text and line.level not in ("group", "endgroup", "debug")]
    return list(_out_of_gutter(lines)) if "~~" in text else lines


def plain_text(text: str) -> bytes:
    """Return cleaned text without markers, indentation and empty lines, in UTF-8, with a line feed before each line."""
    text = _COMMANDS.sub("\n", _RAW_ANNOTATION.sub("", as_verbose_text(text)))
    lines = filter(None, map(bytes.strip, text.encode(errors="replace").split(b"\n")))
    return b"\n".join([b"", *lines]).replace("\n│ ".encode(), b"\n")


def shortened(row: str, limit: int = _MAX_LINE) -> str:
    """Shorten a long line at spaces, since half a secret would no longer be redacted."""
    if len(row) <= limit:
        return row
    start, end = row[: limit * 3 // 4], row[-limit // 4 :]
    return f"{start.rpartition(' ')[0]} … {end.partition(' ')[2]}"


def _out_of_gutter(lines: list[Line]) -> Iterable[Line]:
    """Yield PowerShell's error as such. It stands below the underlined source, and looks like more of it."""
    for above, line in zip([Line(""), *lines], lines, strict=False):
        gutter, _, message = line.text.partition("| ")
        is_error = gutter.isspace() and message[:1].strip() and _UNDERLINE.fullmatch(above.text)
        yield Line(message, "error") if is_error else line


def _line(row: str) -> Line:
    text = shortened(row)
    command = _COMMAND.match(text)
    return Line(text[command.end() :], command[1] or command[2] or command[3]) if command else Line(text)
