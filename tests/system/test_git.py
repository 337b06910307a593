import os
import subprocess

import pytest

from pr_steward.commands.support.branch_cleanup import BranchCleaner
from pr_steward.system.git import Git

ENVIRON = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
IDENTITY = ["-c", "user.name=Ada", "-c", "user.email=ada@example.test"]


def git(folder, command):
    arguments = ["git", *IDENTITY, *command.split()]
    return subprocess.run(arguments, cwd=folder, env=ENVIRON, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def origin(tmp_path):
    git(tmp_path, "init --initial-branch=main origin")
    git(tmp_path / "origin", "commit --allow-empty -m start")
    return tmp_path / "origin"


@pytest.fixture
def clone(origin, tmp_path):
    clone = tmp_path / "clone"
    git(tmp_path, "clone origin clone")
    (clone / "work.txt").write_text("work")
    for command in ("switch -c topic", "add work.txt", "commit -m work", "push -u origin topic"):
        git(clone, command)
    return clone


def tidy(clone, remote="origin", base="main", branch="topic"):
    return BranchCleaner(ENVIRON, clone).tidy_after_merge(remote, base, branch)


def branches(clone):
    return git(clone, "branch --format=%(refname:lstrip=2)").split()


def test_it_reads_the_branch_and_the_remotes_as_configured(clone):
    git(clone, "tag topic")
    git(clone, "remote add my.fork hub:me/app")
    git(clone, "config url.https://github.test/.insteadOf hub:")
    assert Git(ENVIRON, clone).current_branch() == "topic"
    assert Git(ENVIRON, clone).remotes()["my.fork"] == "hub:me/app"
    git(clone, "switch --detach")
    assert Git(ENVIRON, clone).current_branch() == ""


@pytest.mark.parametrize("path", [ENVIRON["PATH"], "/nowhere"], ids=["no repository", "no git"])
def test_nothing_fails_without(tmp_path, path):
    lost = BranchCleaner(ENVIRON | {"PATH": path, "GIT_CEILING_DIRECTORIES": str(tmp_path.parent)}, tmp_path)
    assert (lost.current_branch(), lost.remotes()) == ("", {})
    assert not lost.tidy_after_merge("origin", "main", "topic").deleted


@pytest.mark.parametrize("before", ["status", "switch main", "branch -D main", "config pull.rebase true"])
def test_a_merged_branch_is_deleted(origin, clone, before):
    git(origin, "merge --no-ff topic -m merge")
    git(clone, before)
    assert tidy(clone).deleted
    assert branches(clone) == ["main"]
    assert git(clone, "rev-parse HEAD") == git(origin, "rev-parse main")


def test_a_squashed_branch_is_kept_although_its_upstream_has_it(origin, clone):
    git(origin, "merge --squash topic")
    git(origin, "commit -m squashed")
    assert "squash" in tidy(clone).note
    assert branches(clone) == ["main", "topic"]
    assert git(clone, "rev-parse HEAD") == git(origin, "rev-parse main")


KEPT = {
    "dirty tree": (["rm work.txt"], "uncommitted", "topic"),
    "third branch": (["switch -c other"], "you are on other", "other"),
    "detached": (["switch --detach"], "detached", ""),
    "diverged base": (["switch main", "commit --allow-empty -m mine"], "fast-forwarded", "main"),
    "remote gone": (["remote set-url origin ../gone"], "fast-forwarded", "main"),
    "unpushed work": (["commit --allow-empty -m more"], "lacks its commits", "main"),
    "base in another worktree": (["worktree add ../second main"], "could not be checked out", "topic"),
    "branch in another worktree": (["switch main", "worktree add ../second topic"], "refused", "main"),
}


@pytest.mark.parametrize(("commands", "words", "ends_on"), KEPT.values(), ids=KEPT)
def test_the_branch_is_kept_and_the_note_says_why(origin, clone, commands, words, ends_on):
    git(origin, "merge --no-ff topic -m merge")
    for command in commands:
        git(clone, command)
    tidied = tidy(clone)
    assert words in tidied.note
    assert (tidied.deleted, "topic" in branches(clone)) == (False, True)
    assert Git(ENVIRON, clone).current_branch() == ends_on


@pytest.mark.parametrize(
    "names",
    [
        {"branch": "absent"},
        {"branch": "-D"},
        {"base": "--detach"},
        {"base": "@{-1}"},
        {"base": "topic"},
        {"remote": "-f"},
    ],
    ids=str,
)
def test_an_absent_or_unsafe_name_changes_nothing(origin, clone, names):
    git(origin, "merge topic")
    git(clone, "update-ref refs/heads/-D HEAD")
    before = git(clone, "show-ref --head")
    assert not tidy(clone, **names).deleted
    assert git(clone, "show-ref --head") == before
