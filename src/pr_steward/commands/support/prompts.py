"""Asks the person at a terminal."""

import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from pr_steward.authoring.model import Preview
from pr_steward.authoring.render.preview import preview_for_terminal
from pr_steward.commands.support.process import Process
from pr_steward.domain.errors import StewardError
from pr_steward.domain.notes import Note
from pr_steward.render.wording import Messages
from pr_steward.text.encoding import decode

_YES, _NO = ("y", "yes", "oui"), ("n", "no", "non", "q", "quit")


def is_attended(process: Process) -> bool:
    return not process.in_actions and all(stream and stream.isatty() for stream in (process.stdin, process.stdout))


@dataclass(frozen=True)
class Terminal:
    process: Process
    messages: Messages
    out: TextIO
    has_browser: bool = True

    def show(self, preview: Preview) -> None:
        print(preview_for_terminal(preview, self.messages), file=self.out)

    def tell(self, note: Note) -> None:
        print(self.messages.plain.note(note), file=self.out, flush=True)

    def choose(self, question: Note, *answers: str) -> str:
        """Ask until the input is the unambiguous start of an answer.

        "No", or the end of input, gives the last answer.
        """
        while (line := self._line(f"{self.messages.plain.note(question)} [{'/'.join(answers)}] ")) is not None:
            typed = line.casefold()
            if typed in _NO:
                break
            if typed in _YES and answers[0] in ("yes", "confirm"):
                return answers[0]
            if len(matching := [answer for answer in answers if answer.startswith(typed)]) == 1:
                return matching[0]
        return answers[-1]

    def ask(self, question: Note) -> str:
        return self._line(f"{self.messages.plain.note(question)} ") or ""

    def edit(self, text: str) -> str:
        windows = sys.platform == "win32"
        editor = self.process.variable("EDITOR") or self.process.variable("VISUAL") or ("notepad" if windows else "vi")
        try:
            with tempfile.TemporaryDirectory(prefix="pr-steward-") as folder:
                (path := Path(folder, "PULL_REQUEST.md")).write_bytes(text.encode())
                command = f'{editor} "{path}"' if windows else f"{editor} {shlex.quote(str(path))}"
                subprocess.run(command, shell=True, env=self.process.environ, check=True)
                return decode(path.read_bytes(), "The edited text")
        except subprocess.CalledProcessError as error:
            raise StewardError(f"{editor} ended with exit code {error.returncode}. Check EDITOR.") from None
        except OSError as error:
            raise StewardError(f"Could not edit the text ({error}). Check EDITOR and TMPDIR.") from None

    def browse(self, url: str) -> None:
        """Open the URL in a browser, but not without a display: Python would start a text browser in this terminal."""
        import webbrowser

        has_display = any(map(self.process.variable, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
        has_display |= sys.platform in ("darwin", "win32")
        if self.has_browser and has_display and url.startswith(("https://", "http://")):
            webbrowser.open(url)

    def _line(self, prompt: str) -> str | None:
        print(prompt, end="", file=self.out, flush=True)
        try:
            line = self.process.stdin.readline()
        except (OSError, UnicodeDecodeError):
            line = ""
        if not line:
            print(file=self.out)
        return line.strip() if line else None
