"""Git operations on the user's clone for `create`: reading the branch, and pushing it."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from pr_steward.authoring.model import BranchCommit
from pr_steward.domain.errors import StewardError
from pr_steward.domain.pulls import ChangedFile
from pr_steward.system.git import TIMEOUT_SECONDS, Git, run_git
from pr_steward.text.redact import redact

MOST_COMMITS, HISTORY, HISTORY_WITH_BOTS = 250, 50, 500
SLOW_SECONDS = 900  # for what runs the user's hooks, or moves a whole history

_STATUSES = {"A": "added", "D": "removed", "R": "renamed"}
_PLAIN_LOG = ("--no-merges", "--no-show-signature", "--encoding=UTF-8", "--topo-order")
_PLAIN_PATCH = ("-p", "-M", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "--no-prefix")
_BOT = re.compile(
    r"\[bot\]|(?:^|[\s<._-])(?:ro)?bot(?:$|[\s@>])|dependabot|renovate|greenkeeper|github[ -]actions?|release-please",
    re.IGNORECASE,
)
_HELPER = '!f() { echo username=x-access-token; echo "password=$STEWARD_GIT_TOKEN"; }; f'


class GitFailed(StewardError):
    """A git command failed. The message is its output, redacted."""


class Clone(Git):
    def __init__(self, environ: Mapping[str, str], folder: Path, secrets: Sequence[str] = ()) -> None:
        super().__init__({**environ, "GIT_MERGE_AUTOEDIT": "no"}, folder)
        self._secrets = secrets
        self._credentials: tuple[str, ...] = ()

    def has_credentials_for(self, web: str) -> bool:
        if self._environ.get("GIT_ASKPASS") or self.setting("core.askPass"):
            return True
        has_any = any(name.startswith("credential.") for name in self._settings)
        return has_any and bool((self._output("config", "--get-urlmatch", "credential.helper", web) or "").strip())

    def sign_in(self, web: str, token: str) -> None:
        """Let git use the token, for that host only. Nothing is stored."""
        self._environ["STEWARD_GIT_TOKEN"] = token
        self._credentials = ("-c", f"credential.{web}.helper=", "-c", f"credential.{web}.helper={_HELPER}")

    def root(self) -> Path | None:
        top = self._output("rev-parse", "--show-toplevel")
        return Path(top.removesuffix("\n")) if top else None

    def setting(self, name: str) -> str:
        """Return a git setting, from a list that is read once. Git ignores the case of a name's last part."""
        section, _, key = name.rpartition(".")
        return self._settings.get(f"{section}.{key.lower()}", "").strip()

    def head(self) -> str:
        """Return the head commit, or an empty string before the first commit."""
        return (self._output("rev-parse", "--verify", "--quiet", "HEAD") or "").strip()

    def uncommitted(self) -> dict[str, str]:
        """Map each changed path to its two-letter code from `git status`."""
        listed = self._must("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
        return {entry[3:]: entry[:2] for entry in listed.split("\0") if entry}

    def commit_all(self, message: str, but: str) -> None:
        self._must("add", "--all", "--", *_everything(but))
        self._must("commit", f"--message={message}", seconds=SLOW_SECONDS)

    def stash(self, but: str) -> None:
        self._must("stash", "push", "--include-untracked", "--message=pr-steward create", "--", *_everything(but))

    def fetch(self, source: str, branch: str) -> str:
        """Fetch the branch and return its tip. A shallow clone is deepened, or it would have no common commit."""
        deepen = ["--unshallow"] if self._output("rev-parse", "--is-shallow-repository") == "true\n" else []
        only = ("--no-tags", "--no-recurse-submodules", "--no-auto-gc", *deepen)
        self._must(*self._credentials, "fetch", *only, "--", source, f"refs/heads/{branch}", seconds=SLOW_SECONDS)
        return self._must("rev-parse", "--verify", "FETCH_HEAD").strip()

    def remote_tip(self, remote: str, branch: str) -> str:
        """Return the branch's tip at the remote's push URL, or an empty string if the branch is not there."""
        is_apart = any(name.endswith((".pushurl", ".pushinsteadof")) for name in self._settings)
        where = self._must("remote", "get-url", "--push", "--", remote).strip() if is_apart else remote
        listed = self._must(*self._credentials, "ls-remote", "--", where, f"refs/heads/{branch}")
        return next((line.split()[0] for line in listed.splitlines() if line.endswith(f"\trefs/heads/{branch}")), "")

    def contains(self, commit: str, ancestor: str) -> bool:
        return self._succeeds("merge-base", "--is-ancestor", ancestor, commit)

    def fork_point(self, base: str, head: str) -> str:
        return (self._output("merge-base", base, head) or "").strip()

    def count(self, since: str, until: str) -> int:
        return int(self._must("rev-list", "--count", f"{since}..{until}", "--"))

    def conflicts(self, base: str, head: str) -> list[str] | None:
        """Return the paths that would conflict, without touching the work tree.

        Return None if git is older than 2.38.
        """
        ran = self._run("merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", base, head)
        if ran.code not in (0, 1):
            return None
        return (list(filter(None, ran.stdout.split("\0")[1:])) or ["a folder"]) if ran.code else []

    def commits(self, base: str, head: str) -> list[BranchCommit]:
        """Return the branch's commits, oldest first and without merges."""
        span = f"{base}..{head}"
        log = ("log", *_PLAIN_LOG, f"--max-count={MOST_COMMITS}", "--format=tformat:commit", *_PLAIN_PATCH, "-U0")
        diffs = re.split(r"(?m)^commit$", self._must(*log, span, "--"))[1:]
        return list(map(BranchCommit, self._log("%B", MOST_COMMITS, span), map(_patches_in, diffs)))[::-1]

    def subjects(self, tip: str) -> list[str]:
        """Return the subjects of the latest commits that people wrote."""
        entries = (entry.partition("\n") for entry in self._log("%an <%ae>%n%s", HISTORY_WITH_BOTS, tip))
        return [subject for author, _, subject in entries if not _BOT.search(author)][:HISTORY]

    def changed(self, since: str, head: str) -> tuple[ChangedFile, ...]:
        names = iter(self._must("diff-tree", "-r", "-z", "-M", "--name-status", since, head).split("\0"))
        files = []
        for patch in _patches_in(self._must("diff-tree", "-r", *_PLAIN_PATCH, since, head)).values():
            status, path = next(names), next(names)
            if status.startswith("R"):
                path = next(names)  # a rename has its old path first
            lines = patch.count("\n+") + patch.count("\n-")
            files.append(ChangedFile(path, _STATUSES.get(status[0], "modified"), lines, patch))
        return tuple(files)

    def paths_at(self, commit: str) -> list[str]:
        """Return the paths of the commit's regular files, without symbolic links."""
        entries = self._must("ls-tree", "-r", "-z", "--full-tree", commit).split("\0")
        return [entry.partition("\t")[2] for entry in entries if entry.startswith("100")]

    def content(self, commit: str, path: str) -> bytes:
        return run_git(("cat-file", "blob", f"{commit}:{path}"), self._environ, self._folder, TIMEOUT_SECONDS).stdout

    def merge(self, commit: str, message: str) -> None:
        try:
            self._must("merge", "--no-ff", f"--message={message}", commit, seconds=SLOW_SECONDS)
        except GitFailed:
            self._succeeds("merge", "--abort")
            raise

    def push(self, remote: str, commit: str, branch: str) -> None:
        """Push exactly this commit, with no tags and no force."""
        refspec = f"{commit}:refs/heads/{branch}"
        self._must(*self._credentials, "push", "--no-follow-tags", "--", remote, refspec, seconds=SLOW_SECONDS)

    def track(self, remote: str, branch: str) -> None:
        """Set the branch's upstream, unless it already tracks a branch of its own name."""
        if self.setting(f"branch.{branch}.merge") != f"refs/heads/{branch}":
            self._succeeds("branch", f"--set-upstream-to=refs/remotes/{remote}/{branch}", "--", branch)

    @cached_property
    def _settings(self) -> dict[str, str]:
        entries = (entry.partition("\n") for entry in (self._output("config", "--list", "--null") or "").split("\0"))
        return {name: value for name, _, value in entries}

    def _log(self, form: str, most: int, commits: str) -> list[str]:
        log = ("log", "-z", *_PLAIN_LOG, f"--format={form}", f"--max-count={most}")
        return self._must(*log, commits, "--").split("\0")[:-1]

    def _must(self, *arguments: str, seconds: int = TIMEOUT_SECONDS) -> str:
        ran = self._run(*arguments, seconds=seconds)
        if ran.code:
            said = (line for line in (ran.stdout + ran.stderr).splitlines() if not line.startswith("hint:"))
            raise GitFailed(" ".join(redact("\n".join(said), self._secrets).split())[-800:])
        return ran.stdout


def _everything(but: str) -> list[str]:
    return [":/", *([f":(top,exclude,literal){but}"] if but else [])]


def _patches_in(diff: str) -> dict[str, str]:
    """Map the line that names each file of a diff to its hunks."""
    parts = f"\n{diff}".split("\ndiff --git ")[1:]
    return {part.partition("\n")[0]: "".join(part.partition("\n@@")[1:]).strip("\n") for part in parts}
