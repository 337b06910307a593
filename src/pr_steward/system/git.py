"""Reads the user's clone, and cleans up its branch after a merge."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from pr_steward.system.shell import CommandResult

TIMEOUT_SECONDS = 120
_HEADS = "refs/heads/"


class CleanupResult(Struct, frozen=True):
    """Whether the branch was deleted, and one sentence about it for the terminal."""

    deleted: bool
    note: str


class Git:
    def __init__(self, environ: Mapping[str, str], folder: Path | None = None) -> None:
        self._environ = {**environ, "GIT_TERMINAL_PROMPT": "0"}
        self._folder = folder

    def current_branch(self) -> str:
        """Return the branch, or an empty string when detached, outside a repository or without git."""
        return (self._output("symbolic-ref", "--quiet", "HEAD") or "").removesuffix("\n").removeprefix(_HEADS)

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

    def tidy_after_merge(self, remote: str, base: str, branch: str) -> CleanupResult:
        if not (self.is_plain_name(base) and self.is_plain_name(branch)):
            return CleanupResult(
                False, "Changed nothing locally, since git is missing or a branch name is not safe to use."
            )
        if not self._has_branch(branch):
            return CleanupResult(False, f"Changed nothing locally, since there is no local branch {branch}.")
        reason = self._reason_to_stay(remote, base, branch) or self._update(remote, base) or self._delete(base, branch)
        if reason:
            return CleanupResult(False, f"Kept the branch {branch}, since {reason}.")
        return CleanupResult(True, f"Checked out {base}, pulled it and deleted the local branch {branch}.")

    def _reason_to_stay(self, remote: str, base: str, branch: str) -> str:
        current = self.current_branch()
        if branch == base:
            return "it has the name of the base branch"
        if current not in (base, branch):
            return f"you are on {current or 'a detached HEAD'}, and changed nothing"
        if self._output("status", "--porcelain", "--untracked-files=normal") != "":
            return "the working tree has uncommitted changes; commit or stash them first"
        if remote.startswith("-") or remote not in self.remotes():
            return f"there is no remote to pull {base} from; add one with 'git remote add'"
        return ""

    def _update(self, remote: str, base: str) -> str:
        """Check out the base and pull it. Return why that failed, or an empty string."""
        if not self._has_branch(base):
            self._succeeds("fetch", "--", remote, _HEADS + base)
            self._succeeds("branch", "--track", "--", base, f"refs/remotes/{remote}/{base}")
        if not self._succeeds("switch", "--no-guess", "--no-overwrite-ignore", "--", base):
            return f"{base} could not be checked out; run 'git switch' to see why"
        if not self._succeeds("pull", "--ff-only", "--no-rebase", "--", remote, _HEADS + base):
            return f"{base}, now checked out, could not be fast-forwarded; run 'git pull --ff-only' to see why"
        return ""

    def _delete(self, base: str, branch: str) -> str:
        """Delete the merged branch. Return why that failed, or an empty string."""
        # On its own, -d also accepts a branch that is merged only into its upstream.
        if not self._succeeds("merge-base", "--is-ancestor", _HEADS + branch, _HEADS + base):
            return f"{base} lacks its commits, as after a squash or rebase merge; 'git branch -D' deletes it anyway"
        if not self._succeeds("branch", "-d", "--", branch):
            return "git refused to delete it; run 'git branch -d' to see why"
        return ""

    def is_plain_name(self, name: str) -> bool:
        """Whether the name is a valid branch name, and not an option or a shorthand such as `@{-1}`."""
        is_special = name.startswith("-") or name in ("@", "HEAD")
        return not is_special and self._succeeds("check-ref-format", _HEADS + name)

    def _has_branch(self, name: str) -> bool:
        return self._succeeds("show-ref", "--verify", "--quiet", _HEADS + name)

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
