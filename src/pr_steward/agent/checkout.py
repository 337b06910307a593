"""A temporary checkout of a pull request's head, for the agent to work in."""

import base64
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pr_steward.domain.errors import StewardError
from pr_steward.domain.fixes import MAX_FILE_BYTES, MAX_FILES, Changes, File, Files
from pr_steward.system import shell
from pr_steward.system.git import run_git

TIMEOUT_SECONDS = 600
_DEPTH, _DEEPER = 50, 2000
_IDENTITY = ("-c", "user.name=PR Steward", "-c", "user.email=pr-steward@localhost")
# Files must be the bytes that are committed, whatever .gitattributes says.
_VERBATIM = "* -text -eol -filter -ident -working-tree-encoding\n"
_IGNORED = "__pycache__/\nnode_modules/\n.venv/\n.mypy_cache/\n.pytest_cache/\n.ruff_cache/\n.DS_Store\n"


class FetchSource(NamedTuple):
    """A repository that may have the commit, and the environment needed to fetch from it."""

    url: str
    environ: Mapping[str, str]
    folder: Path | None = None


class _TreeEntry(NamedTuple):
    mode: str
    sha: str
    size: int


def authenticated_source(url: str, token: str, environ: Mapping[str, str]) -> FetchSource:
    """Return a source that sends the token. It is passed in git's environment, never in an argument or a file."""
    count = environ.get("GIT_CONFIG_COUNT", "")
    slot = int(count) if count.isdecimal() else 0
    header = "Authorization: Basic " + base64.b64encode(f"x-access-token:{token}".encode()).decode()
    added = {f"GIT_CONFIG_KEY_{slot}": f"http.{url}.extraHeader", f"GIT_CONFIG_VALUE_{slot}": header}
    return FetchSource(url, {**environ, **added, "GIT_CONFIG_COUNT": str(slot + 1)})


@contextmanager
def checked_out(commit: str, sources: Sequence[FetchSource], environ: Mapping[str, str]) -> Iterator["Checkout"]:
    with (
        tempfile.TemporaryDirectory(prefix="pr-steward-", ignore_cleanup_errors=True) as folder,
        shell.if_we_are_killed('sleep 1; rm -rf -- "$1"', folder),
    ):
        yield Checkout(Path(folder), commit, sources, environ)


class Checkout:
    """A work tree whose real git directory lies outside it.

    The agent gets a copy as `.git`, so no hook or setting that it writes can affect our own git commands. `environ` is
    for the commands that run in the tree: with it, git, gh and ssh find none of the user's credentials.
    """

    def __init__(self, folder: Path, commit: str, sources: Sequence[FetchSource], environ: Mapping[str, str]) -> None:
        self.scratch = folder
        self.tree = folder / "checkout"
        self._store = folder / "git"
        self._commit = self._baseline = commit
        self.environ = shell.without_logins(environ, folder) | {"PWD": str(self.tree)}
        self._sources = sources
        self._base: tuple[str, str] | None = None
        self._ignored_before: set[str] = set()
        self._set_up()

    def _set_up(self) -> None:
        self.tree.mkdir()
        self._run(["init", "--quiet", "--template=", str(self.tree)], self.environ, self.scratch)
        (self.tree / ".git").rename(self._store)
        (self._store / "info").mkdir()
        (self._store / "info" / "attributes").write_text(_VERBATIM, encoding="utf-8")
        (self._store / "info" / "exclude").write_text(_IGNORED, encoding="utf-8")
        if not self._fetch(self._commit):
            raise StewardError(
                f"Could not fetch commit {self._commit[:7]} from this clone, its remotes or the server. "
                "The token needs contents: read."
            )
        self._git("checkout", "--quiet", "--detach", self._commit)
        self._share_git_directory()

    def _share_git_directory(self) -> None:
        shutil.rmtree(self.tree / ".git", ignore_errors=True)
        shutil.copytree(self._store, self.tree / ".git")

    def _fetch(self, *commits: str, depth: int = _DEPTH) -> bool:
        options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--update-shallow", f"--depth={depth}"]
        for source in self._sources:
            environ = {**source.environ, "GIT_TERMINAL_PROMPT": "0"}
            with suppress(StewardError):
                fetch = [f"--git-dir={self._store}", "fetch", *options, "--", source.url, *commits]
                self._run(fetch, environ, source.folder or self.scratch)
                return True
        return False

    def add_base(self, branch: str, commit: str) -> str:
        """Fetch the base, and return the commit at which the head left it, or an empty string.

        The base's usual names point there too, so that a diff against any of them shows only the pull request.
        """
        for depth in (_DEPTH, _DEEPER):
            with suppress(StewardError):
                self._fetch(commit, self._commit, depth=depth)
                fork_point = self._git("merge-base", commit, self._commit).decode().strip()
                for name in (f"refs/heads/{branch}", f"refs/remotes/origin/{branch}"):
                    self._git("update-ref", name, fork_point)
                self._base = (branch, fork_point)
                self._share_git_directory()
                return fork_point
        return ""

    @contextmanager
    def fresh_copy(self, changes: Changes) -> Iterator["Checkout"]:
        """Yield another checkout that holds the head and these changes, and nothing else."""
        with checked_out(self._commit, [FetchSource(str(self._store), self.environ)], self.environ) as copy:
            if self._base:
                copy.add_base(*self._base)
            copy._commit_locally(changes)
            yield copy

    def _commit_locally(self, changes: Changes) -> None:
        """Commit, since a check such as `git diff --exit-code` expects a clean tree."""
        for path, file in sorted(changes.items(), key=lambda change: change[1] is not None):
            if file is None:
                self._git("update-index", "--force-remove", "--", path)
            else:
                sha = self._git("hash-object", "-w", "--stdin", given=file.content or b"").decode().strip()
                self._git("update-index", "--add", "--cacheinfo", f"{file.mode},{sha},{path}")
        tree = self._git("write-tree").decode().strip()
        commit = self._git(*_IDENTITY, "commit-tree", "-p", self._commit, "-m", "The proposed fix", tree).decode()
        self._git("read-tree", self._commit)
        self._git("reset", "--quiet", "--hard", commit.strip())
        self._share_git_directory()

    def set_baseline(self) -> None:
        """Make the current files the baseline, so that what the setup command changed is not part of the fix."""
        self._baseline = self._snapshot()
        self._ignored_before = self._ignored()

    def diff_since_baseline(self, paths: Iterable[str]) -> str:
        return self._git("diff", self._baseline, self._snapshot(), "--", *paths).decode(errors="replace")

    def new_ignored_paths(self) -> list[str]:
        """Return the files made since the baseline that `.gitignore` keeps out of a commit, apart from caches."""
        caches = set(_IGNORED.replace("/", "").split())
        return sorted(path for path in self._ignored() - self._ignored_before if caches.isdisjoint(path.split("/")))

    def _ignored(self) -> set[str]:
        listed = self._git("ls-files", "-z", "--others", "--ignored", "--exclude-standard")
        return set(filter(None, listed.decode(errors="replace").split("\0")))

    def changes(self) -> Changes:
        """Return what has changed since the baseline. With more than `MAX_FILES` paths, contents are not read."""
        head, given, now = map(self._entries, (self._commit, self._baseline, self._snapshot()))
        touched = (path for path in {*given, *now} if given.get(path) != now.get(path) != head.get(path))
        paths = sorted(path for path in touched if path in head or path not in given)
        too_many = len(paths) > MAX_FILES
        return {path: self._file(now[path]) if path in now and not too_many else None for path in paths}

    def files(self, paths: Iterable[str]) -> Files:
        """Return these files as the head commit has them."""
        head = self._entries(self._commit)
        return {path: self._file(head[path]) for path in paths if path in head}

    def _snapshot(self) -> str:
        self._git("add", "--all")
        return self._git("write-tree").decode().strip()

    def _entries(self, tree: str) -> dict[str, _TreeEntry]:
        rows = (row.partition(b"\t") for row in self._git("ls-tree", "-r", "-z", "--long", tree).split(b"\0") if row)
        listed = ((path.decode(errors="surrogateescape"), facts.decode().split()) for facts, _, path in rows)
        return {path: _TreeEntry(mode, sha, int(size.replace("-", "-1"))) for path, (mode, _, sha, size) in listed}

    def _file(self, entry: _TreeEntry) -> File:
        readable = 0 <= entry.size <= MAX_FILE_BYTES
        return File(self._git("cat-file", "blob", entry.sha) if readable else None, entry.mode)

    def _git(self, *arguments: str, given: bytes = b"") -> bytes:
        place = [f"--git-dir={self._store}", f"--work-tree={self.tree}", "--literal-pathspecs"]
        return self._run([*place, *arguments], self.environ, self.tree, given)

    def _run(self, arguments: list[str], environ: Mapping[str, str], folder: Path, given: bytes = b"") -> bytes:
        done = run_git(arguments, environ, folder, TIMEOUT_SECONDS, given)
        if done.returncode:
            raise StewardError(f"git failed in the temporary checkout: {done.stderr.decode(errors='replace')[-300:]}")
        return done.stdout
