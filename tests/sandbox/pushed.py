"""What was really pushed to the bare repository behind a sandbox repository, where it has one."""

import subprocess
from typing import NamedTuple

from tests.sandbox.ci import Commit
from tests.sandbox.pulls import Pull
from tests.sandbox.repo import Repo

_STATUSES = {"A": "added", "D": "removed", "R": "renamed"}


class Logged(NamedTuple):
    sha: str
    parents: list[str]
    message: str


class Changed(NamedTuple):
    path: str
    status: str = "modified"
    patch: str = ""


def fork_of(repo: Repo, owner: str) -> Repo | None:
    return repo.named(owner, repo.full_name.partition("/")[2])


def tip(repo: Repo | None, branch: str) -> str:
    """Return the branch's tip, or an empty string if there is no such branch."""
    return _git(repo, "rev-parse", "--verify", "--quiet", f"refs/heads/{branch}").strip()


def follow(repo: Repo, pull: Pull) -> Pull:
    """Move an open pull request to its branch's tip."""
    sha = tip(_home(repo, pull), pull.name) if pull.state == "OPEN" else ""
    if sha and sha not in (commit.sha for commit in pull.commits):
        pull.commits.append(Commit(sha, repo.clock.now))
    return pull


def commits(repo: Repo, pull: Pull) -> list[Logged]:
    """Return the commits, oldest first. If the branch was never pushed, they have no messages."""
    log = _git(_home(repo, pull), "log", "--reverse", "-z", "--format=%H %P%n%B", f"{pull.base.name}..{pull.head.sha}")
    entries = [entry.partition("\n") for entry in log.split("\0") if entry]
    logged = [Logged(shas.split()[0], shas.split()[1:], message.strip()) for shas, _, message in entries]
    return logged or [Logged(commit.sha, [], "") for commit in pull.commits]


def files(repo: Repo, pull: Pull) -> list[Changed] | None:
    """Return the changed files, or None if the branch was never pushed."""
    home, span = _home(repo, pull), f"{pull.base.name}...{pull.head.sha}"
    if not _git(home, "cat-file", "-t", pull.head.sha):
        return None
    return _changed(home, span)


def find_commit(repo: Repo, sha: str) -> tuple[Logged, list[Changed]] | None:
    """Return a commit of any pull request, with its own changes."""
    for pull in repo.pulls.values():
        for commit in commits(repo, pull):
            if commit.sha == sha:
                return commit, _changed(_home(repo, pull), f"{sha}^..{sha}")
    return None


def _changed(home: Repo | None, span: str) -> list[Changed]:
    lines = [line.split("\t") for line in _git(home, "diff", "--name-status", span).splitlines()]
    patches = ("\n" + _git(home, "diff", span)).split("\ndiff --git ")[1:]
    return [
        Changed(line[-1], _STATUSES.get(line[0][0], "modified"), "".join(patch.partition("\n@@")[1:]).strip("\n"))
        for line, patch in zip(lines, patches, strict=True)
    ]


def _home(repo: Repo, pull: Pull) -> Repo | None:
    return fork_of(repo, pull.author) if pull.fork else repo


def _git(repo: Repo | None, *arguments: str) -> str:
    if repo is None or repo.git_dir is None:
        return ""
    command = ["git", "--git-dir", str(repo.git_dir), "-c", "core.quotePath=false", *arguments]
    done = subprocess.run(command, capture_output=True, check=False)
    return "" if done.returncode else done.stdout.decode(errors="replace")
