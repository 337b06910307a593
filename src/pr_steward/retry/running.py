"""Runs a command with live output, and keeps a copy of that in a file.

The Action's launcher imports this before anything is installed: use only the standard library of Python 3.8.
"""

from __future__ import annotations

import os
import shutil
import signal
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from typing import IO, NamedTuple

from pr_steward.render.escape import inert_for_runner

INPUT_PREFIX = "STEWARD_RETRY_"
TRIES = range(11)
WHEN = ("known", "any")

_FORWARDED = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]
_CHUNK_BYTES = 64 * 1024
_LINGER_SECONDS = 1.0


class CommandRun(NamedTuple):
    """One run of a command. It is `cut_short` if a signal was passed on to it, or some of its output was lost."""

    exit_code: int
    output: Path
    cut_short: bool = False


def in_a_shell(script: str) -> list[str]:
    """Return the arguments that run a script as a step with `shell: bash` does."""
    return [shutil.which("bash") or "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]


def step_heading(script: str, marker: str = "::{}::") -> str:
    """Return what the runner prints before a `run:` step. The log reader takes the commands from there."""
    shown = inert_for_runner(script.strip())
    return f"{marker.format('group')}Run {shown.splitlines()[0]}\n{shown}\nshell: bash\n{marker.format('endgroup')}\n"


def without_inputs(environ: Mapping[str, str]) -> dict[str, str]:
    """Return the command's environment, which lacks the Action's inputs and so its token."""
    return {name: value for name, value in environ.items() if not name.startswith(INPUT_PREFIX)}


def run_captured(arguments: Sequence[str], environ: Mapping[str, str], output: Path) -> CommandRun:
    """Run the command, and pass signals on to its process group. The exit code is the one that a shell would give."""
    # Only one pipe keeps the order of both streams, so use one if they go to the same place anyway.
    errors = STDOUT if os.path.sameopenfile(1, 2) else PIPE
    with output.open("wb", buffering=0) as copy:
        child = Popen(arguments, bufsize=0, env=environ, stdout=PIPE, stderr=errors, start_new_session=True)
        with _forwarding_signals(child.pid) as received:
            relays = [_Relay(pipe, stream, copy) for pipe, stream in ((child.stdout, 1), (child.stderr, 2)) if pipe]
            code = child.wait()
            for relay in relays:
                relay.finish()
        cut_short = bool(received) or any(relay.lost_output for relay in relays)
    return CommandRun(128 - code if code < 0 else code, output, cut_short)


@contextmanager
def _forwarding_signals(group: int) -> Iterator[list[int]]:
    received: list[int] = []

    def forward(number: int, _: object) -> None:
        received.append(number)
        if hasattr(os, "killpg"):  # on Windows, the console has told the child already
            with suppress(OSError):
                os.killpg(group, number)

    handled = [number for number in _FORWARDED if signal.getsignal(number) != signal.SIG_IGN]
    handlers = {number: signal.signal(number, forward) for number in handled}
    try:
        yield received
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


class _Relay(threading.Thread):
    """Passes a pipe on to one of our own streams, and copies it in whole lines, since two relays share the copy."""

    def __init__(self, pipe: IO[bytes], stream: int, copy: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self._pipe, self._stream, self._copy = pipe, stream, copy
        self._is_writing = self.lost_output = False
        self.start()

    def run(self) -> None:
        unfinished = b""
        with suppress(BrokenPipeError), self._pipe, open(self._stream, "wb", closefd=False) as stream:
            while chunk := self._pipe.read(_CHUNK_BYTES):
                self._is_writing = True
                text = unfinished + chunk
                end = len(text) if len(text) > 2 * _CHUNK_BYTES else text.rfind(b"\n") + 1
                self._keep(text[:end])
                unfinished = text[end:]
                stream.write(chunk)
                stream.flush()
                self._is_writing = False
        self._keep(unfinished)

    def finish(self) -> None:
        """Wait for the rest of the output, but not for a background process that holds the pipe open."""
        self.join(_LINGER_SECONDS)
        while self._is_writing and self.is_alive():
            self.join(_LINGER_SECONDS)

    def _keep(self, lines: bytes) -> None:
        try:
            self.lost_output |= self._copy.write(lines) < len(lines)
        except (OSError, ValueError):  # the disk is full, or the run is over
            self.lost_output = True
