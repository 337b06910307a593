"""What a step was told to run."""

import re
from collections.abc import Sequence

from msgspec import Struct

from pr_steward.ci.logs.reading.lines import Line

_SEPARATOR = re.compile(r"&&|\|\||[;|]")
_ONLY_TEXT = re.compile(r"""(?:^|(?<=\s))#.*|\b(?:echo|printf|grep)\b(?:"[^"]*+"|'[^']*+'|[^;&|"'])*+""")
# npm, Yarn and `set -x` print the commands that a script goes on to run.
_TRACE = re.compile(r"[>$+] (?:[a-z./]|\w{1,60}=)")
_PACKAGE_SCRIPT = re.compile(r"(?:npm|yarn|pnpm) ")
_ASSIGNS = r"\w{1,40}=\S{0,40}? *(?:;|$)"
_RETRIES = re.compile(rf"\|\|(?! *(?:true|:|exit|echo|{_ASSIGNS}))|\buntil\b|\bretry\b|\battempts?\b|&& break\b")
_LOOP = re.compile(r"\b(?:for|while)\b.{0,500}; *do\b|^ *do$")
_KEEPS_THE_CODE = re.compile(rf"\|\| *{_ASSIGNS}", re.MULTILINE)
# With one of these flags, some runners stop at the first failure and do not say so.
_FAIL_FAST = re.compile(r"[ =](?:--bail|--?fail-?fast|--stop-on-(?:failure|error|defect))(?!=?(?:false|0\b)|[\w-])")


class Script(Struct, frozen=True):
    """`commands` are those of the step's script, and `traced` those that the output shows it to have started."""

    commands: tuple[str, ...] = ()
    traced: tuple[str, ...] = ()
    retries: bool = False
    """Whether it runs a command again if that fails."""
    fails_fast: bool = False
    may_hide_a_failure: bool = False
    """Whether it loops, and so may have stopped at any turn, or gathers the exit codes of several commands."""

    @property
    def all_commands(self) -> tuple[str, ...]:
        return self.commands + self.traced

    @property
    def last_command(self) -> str:
        """For a script of package.json, which is printed whole before it runs, the last command of that."""
        last = self.commands[-1] if self.commands else ""
        return self.traced[-1] if self.traced and _PACKAGE_SCRIPT.match(last) else last


def script_of(echo: Sequence[str], output: Sequence[Line]) -> Script:
    """`echo` is what the runner prints before the output: a title, the script or an action's inputs, and variables."""
    end = next((index for index, row in enumerate(echo) if row.startswith("shell: ") or row == "env:"), len(echo))
    # The title repeats the script's first line.
    written = echo[1:end] if echo[:1] == echo[1:2] else echo[:end]
    traced = [line.text for line in output if line.level == "command" or _TRACE.match(line.text)]
    retries = any(map(_RETRIES.search, (*written, *traced)))
    loops = any(map(_LOOP.search, written)) and not retries
    return Script(
        commands=commands_in(written),
        traced=commands_in(traced),
        retries=retries,
        may_hide_a_failure=loops or len(_KEEPS_THE_CODE.findall("\n".join(written))) > 1,
        fails_fast=any(_FAIL_FAST.search(f" {row}") for row in (*echo, *traced)),
    )


def commands_in(rows: Sequence[str]) -> tuple[str, ...]:
    """Split the lines of a script into commands, without its comments and what it only prints."""
    lines = "\n".join(rows).replace("\\\n", " ").split("\n")
    return tuple(filter(None, (part.strip() for line in lines for part in _SEPARATOR.split(_ONLY_TEXT.sub("", line)))))
