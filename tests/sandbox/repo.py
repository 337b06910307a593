"""One repository, and who may do what in it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count
from pathlib import Path
from typing import Any, Literal

from tests.sandbox.artifacts import Artifacts
from tests.sandbox.ci import Commit, Suite, WorkflowRun
from tests.sandbox.clock import Clock
from tests.sandbox.issues import Issue, Reaction
from tests.sandbox.linear import LinearBoard
from tests.sandbox.objects import CommitObject, GitFile, Objects
from tests.sandbox.pulls import Branch, Pull

_CLOSING = re.compile(r"(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)")
SCOPES = ("actions", "checks", "contents", "issues", "metadata", "pull-requests", "statuses")


@dataclass
class Token:
    login: str
    permissions: dict[str, str] = field(default_factory=lambda: dict.fromkeys(SCOPES, "write"))

    def allows(self, permission: str) -> bool:
        """Whether the token has a permission, written like `actions=write`."""
        scope, level = permission.split("=")
        return scope == "metadata" or self.permissions.get(scope) in (level, "write")


@dataclass
class Quirks:
    """Ways in which a server may differ from what the design assumes."""

    edit_history: str = "newest-first"
    unknown_fields: tuple[str, ...] = ()
    lists_earlier_attempts: bool = False
    apps_see_viewer: bool = True
    auto_close: bool = True
    cancel_takes: timedelta = timedelta(seconds=4)
    heaviest_query: int | None = None
    when_too_heavy: Literal["timeout", "error", "nulls"] = "timeout"
    actions_may_open_pulls: bool = True
    largest_tree: int = 100_000
    has_issues: bool = True
    issue_list_lags: timedelta = timedelta()
    empty_filtered_pages: int = 0
    """How many of the next filtered lists of runs are wrongly empty."""


class Repo:
    def __init__(self, full_name: str = "octo-org/widgets") -> None:
        self.full_name = full_name
        self.id = 42
        self.web_url = f"https://github.com/{full_name}"
        self.clock = Clock()
        self.quirks = Quirks()
        self.main = Branch(self.clock, "main")
        self.main.push()
        self.branches = {"main": self.main}
        self.files: dict[str, bytes] = {}
        self.pulls: dict[int, Pull] = {}
        self.tokens: dict[str, Token] = {}
        self.writers = {"maintainer"}
        self.outsiders: set[str] = set()
        """People whose tokens may only read, and comment."""
        self.reactions: list[Reaction] = []
        self.issues: dict[int, Issue] = {}
        self.effects: list[str] = []
        self.dispatches: list[dict[str, str]] = []
        self.chat: list[tuple[str, Any]] = []
        self.linear = LinearBoard(self.effects)
        self.artifacts = Artifacts(self.clock)
        self.objects = Objects()
        self.private = False
        self.neighbours: list[Repo] = []
        self.parent: Repo | None = None
        self.git_dir: Path | None = None

    def named(self, owner: str, name: str) -> "Repo | None":
        """This repository, or another one on the same server."""
        wanted = f"{owner}/{name}".casefold()
        return next((repo for repo in (self, *self.neighbours) if repo.full_name.casefold() == wanted), None)

    def add_fork(self, owner: str) -> "Repo":
        """Add a fork, which shares this repository's objects and pull requests."""
        fork = Repo(f"{owner}/fork")
        fork.objects, fork.pulls, fork.effects, fork.writers = self.objects, self.pulls, self.effects, {owner}
        self.neighbours.append(fork)
        return fork

    def lets_push(self, token: Token, full_name: str) -> bool:
        """Whether the token may push to the repository. A fork accepts only its owner."""
        is_an_insider = full_name == self.full_name and token.login not in self.outsiders
        return is_an_insider or full_name.partition("/")[0] == token.login

    def issue_token(self, login: str, **permissions: str) -> str:
        """Return a new token. Naming any permission sets the others to none, as in a workflow."""
        secret = f"{'ghs' if login.endswith('[bot]') else 'ghp'}_sandbox{len(self.tokens)}"
        named = {scope.replace("_", "-"): level for scope, level in permissions.items()}
        self.tokens[secret] = Token(login, named) if named else Token(login)
        return secret

    def add_branch(self, name: str, **facts: Any) -> Branch:
        branch = self.branches[name] = Branch(self.clock, name, **facts)
        branch.push()
        return branch

    def open_pull(self, title: str = "Add a widget", author: str = "octocat", **facts: Any) -> Pull:
        number = next(each for each in count(len(self.pulls) + 1) if each not in self.pulls and each not in self.issues)
        facts.setdefault("base", self.main)
        pull = self.pulls[number] = Pull(
            self.clock, facts.pop("branch", f"topic-{number}"), number=number, title=title, author=author, **facts
        )
        pull.push()
        return pull

    def files_at(self, branch: Branch) -> dict[str, GitFile]:
        """Return the branch's files. A commit that was given no content has those of the default branch."""
        if commit := self.objects.commits.get(branch.head.sha):
            return self.objects.files(commit.tree)
        return {path: GitFile(content) for path, content in self.files.items()}

    def commit(
        self,
        branch: Branch,
        changes: Mapping[str, bytes | GitFile | None],
        message: str = "Work",
        author: str = "octocat",
    ) -> Commit:
        """Pushes a commit with real content. None deletes a file."""
        files = self.files_at(branch) | {path: GitFile(c) if isinstance(c, bytes) else c for path, c in changes.items()}
        tree = self.objects.add_tree({path: file for path, file in files.items() if file})
        parents = (branch.head.sha,) if branch.head.sha in self.objects.commits else ()
        return self.advance(
            branch, self.objects.add_commit(CommitObject(tree, parents, author, message), self.clock.now)
        )

    def advance(self, branch: Branch, sha: str) -> Commit:
        before, made = self.files_at(branch), self.objects.commits[sha]
        commit, branch.pusher = branch.push(), made.author
        commit.sha, commit.message, commit.author = sha, made.message, made.author
        after = self.files_at(branch)
        for thread in branch.threads if isinstance(branch, Pull) else ():
            thread.follow(*(files.get(thread.path, GitFile(b"")).content for files in (before, after)))
        if self.git_dir:
            self.objects.export(self.git_dir, branch.name, sha)
        return commit

    def branch_named(self, name: str) -> Branch | None:
        ours = (pull for pull in self.pulls.values() if pull.name == name)
        return self.branches.get(name) or next(ours, None)

    def open_issue(self, number: int, **facts: Any) -> Issue:
        issue = self.issues[number] = Issue(number, **facts)
        return issue

    def merge(self, pull: Pull) -> None:
        """Merge the pull request. Closing keywords work only on the default branch, with auto-close on."""
        pull.close(merged=True)
        for number in _CLOSING.findall(pull.body) if pull.base is self.main and self.quirks.auto_close else ():
            self.issues[int(number)].state = "closed"

    def land(self, pull: Pull) -> Commit:
        """Merge the pull request as one commit on its base."""
        self.merge(pull)
        pull.merge_commit = pull.base.push()
        return pull.merge_commit

    def enqueue(self, pull: Pull, by: str = "maintainer") -> Branch:
        """Add the pull request to the merge queue, and return the temporary branch on which its CI runs."""
        branch = self.add_branch(f"gh-readonly-queue/{pull.base.name}/pr-{pull.number}-{self.clock.next_id():040x}")
        pull.enqueuings.append((self.clock.now, by))
        pull.in_merge_queue, pull.queue_commit = True, branch.head
        return branch

    def commits(self) -> Iterator[Commit]:
        return (commit for branch in (*self.branches.values(), *self.pulls.values()) for commit in branch.commits)

    def suites(self) -> Iterator[Suite]:
        return (suite for commit in self.commits() for suite in commit.suites)

    def runs(self) -> Iterator[WorkflowRun]:
        return (suite for suite in self.suites() if isinstance(suite, WorkflowRun))
