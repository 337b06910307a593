"""Runs git in the user's clone."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from pr_steward.system.shell import CommandResult

TIMEOUT_SECONDS = 120
HEADS = "refs/heads/"


class Git:
    def __init__(self, environ: Mapping[str, str], folder: Path | None = None) -> None:
        self._environ = {**environ, "GIT_TERMINAL_PROMPT": "0"}
        self._folder = folder

    def current_branch(self) -> str:
        """Return the branch, or an empty string when detached, outside a repository or without git."""
        return (self._output("symbolic-ref", "--quiet", "HEAD") or "").removesuffix("\n").removeprefix(HEADS)

    def remotes(self) -> dict[str, str]:
        """Map each remote to its first URL, which git fetches from, before any `insteadOf`."""
        entries = self._output("config", "--null", "--get-regexp", r"^remote\..*\.url$") or ""
        remotes: dict[str, str] = {}
        for entry in filter(None, entries.split("\0")):
            key, _, url = entry.partition("\n")
            remotes.setdefault(key.removeprefix("remote.").removesuffix(".url"), url)
        return remotes

    def has_commit(self, commit: str) -> bool:
        return commit.isalnum() and self._succeeds("cat-file", "-e", commit)

    def is_plain_name(self, name: str) -> bool:
        """Whether the name is a valid branch name, and not an option or a shorthand such as `@{-1}`."""
        is_special = name.startswith("-") or name in ("@", "HEAD")
        return not is_special and self._succeeds("check-ref-format", HEADS + name)

    def _succeeds(self, *arguments: str) -> bool:
        return self._output(*arguments) is not None

    def _output(self, *arguments: str) -> str | None:
        """Return a git command's output, or None if it fails. Its error is dropped: it may quote a URL with a token."""
        ran = self._run(*arguments)
        return ran.stdout if ran.code == 0 else None

    def _run(self, *arguments: str, seconds: int = TIMEOUT_SECONDS) -> CommandResult:
        done = run_git(arguments, self._environ, self._folder, seconds)
        return CommandResult(
            done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
        )


def run_git(
    arguments: Sequence[str], environ: Mapping[str, str], folder: Path | None, seconds: int, given: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    """Run git. If it cannot be started or takes too long, that counts as a failure, with the reason as its error."""
    command = ["git", *arguments]
    try:
        return subprocess.run(command, cwd=folder, env=environ, input=given, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        reason = f"git took more than {seconds} seconds"
    except (OSError, ValueError) as error:
        reason = f"git could not be started: {error}"
    return subprocess.CompletedProcess(command, -1, b"", reason.encode(errors="replace"))
