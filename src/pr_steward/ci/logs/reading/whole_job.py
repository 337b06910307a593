"""Gathers what a log shows about the job as a whole, while its blocks pass by."""

import re
from collections.abc import Iterable, Iterator

from pr_steward.ci.logs.reading.lines import cleaned, read_lines, split_echo
from pr_steward.ci.logs.reading.script import script_of

_STEP = b"##[group]Run "
_LONGEST_SCRIPT = 32 * 1024
_FIRST_OUTPUT = 600  # npm prints the script that it runs here
_MAX_STEPS = 500
_NO_SECRETS = re.compile(rb"[ \n]Secret source: (?:Dependabot|None)\b")


class WholeJob:
    def __init__(self) -> None:
        self.lacks_secrets = False
        """Whether the job ran without the repository's secrets, as Dependabot's and a fork's do."""
        self._openings: list[bytes] = []

    def watch(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        unfinished = b""
        for block in blocks:
            if not self._openings and not unfinished:
                self.lacks_secrets |= _NO_SECRETS.search(block.partition(_STEP)[0]) is not None
            if len(self._openings) < _MAX_STEPS:
                unfinished = self._keep_openings(unfinished + block)
            yield block

    def commands(self) -> list[str]:
        """Return the commands of every step that has begun."""
        commands: list[str] = []
        for opening in self._openings:
            echo, output = split_echo(cleaned(b"\n" + opening))
            commands += script_of(echo, read_lines(output)).all_commands
        return commands

    def _keep_openings(self, text: bytes) -> bytes:
        """Keep the script that each step starts with. Return the last one if it goes on in the next block."""
        start = text.find(_STEP)
        while start >= 0 and len(self._openings) < _MAX_STEPS:
            end = text.find(b"##[endgroup]", start, start + _LONGEST_SCRIPT)
            if end < 0 and len(text) < start + _LONGEST_SCRIPT:
                return text[start:]
            if end < 0:
                self._openings.append(text[start : start + _LONGEST_SCRIPT] + b"\n##[endgroup]")
            else:
                self._openings.append(text[start : end + _FIRST_OUTPUT])
            start = text.find(_STEP, start + 1)
        return b""
