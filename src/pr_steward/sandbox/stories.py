"""The lives of a few pull requests. Each story changes the repository, then yields what just happened."""

from collections.abc import Callable, Iterator

from pr_steward.sandbox.pulls import Pull
from pr_steward.sandbox.repo import Repo

SETTINGS = """\
flaky-checks: [e2e*]
rules:
  - on: missing
    match: ci/prow/*
    act: comment(/test all)
"""

Story = Callable[[Repo], Iterator[tuple[Pull, str]]]


def quiet(repo: Repo) -> Iterator[tuple[Pull, str]]:
    pull = repo.open_pull("Fix a typo in the README")
    pull.ci({"lint": "success", "e2e": "success"})
    yield pull, "CI passes. There is nothing to tell, so there is no comment."


def flaky(repo: Repo) -> Iterator[tuple[Pull, str]]:
    pull = repo.open_pull("Cache the widget list")
    run = pull.ci({"lint": "success", "e2e": "failure"})
    yield pull, "A job that is known to be flaky fails."
    yield pull, "The same event arrives a second time."
    run.report({"e2e": "success"}, minutes=7)
    yield pull, "The rerun passes."


def failing_twice(repo: Repo) -> Iterator[tuple[Pull, str]]:
    pull = repo.open_pull("Move checkout to the new API")
    run = pull.ci({"lint": "in_progress", "e2e": "failure"})
    yield pull, "The flaky job fails while another is still running."
    run.report({"lint": "success"}, minutes=1)
    yield pull, "The run ends."
    run.report({"e2e": "failure"}, minutes=7)
    yield pull, "The rerun fails too."


def conflicting(repo: Repo) -> Iterator[tuple[Pull, str]]:
    pull = repo.open_pull("Rename Widget to Part", mergeable="CONFLICTING")
    repo.clock.advance(minutes=15)
    yield pull, "The branch conflicts, so the required checks never start."


def never_reporting(repo: Repo) -> Iterator[tuple[Pull, str]]:
    release = repo.add_branch("release-2", required_by_protection=["ci/prow/unit"])
    pull = repo.open_pull("Backport the cache fix", base=release)
    pull.ci({"lint": "success"}, minutes=12)
    yield pull, "A required check of the outside CI never starts. Rule 1 nudges it."
    pull.set_status("ci/prow/unit", "success")
    yield pull, "The outside CI obeys, and passes."


def set_up(repo: Repo) -> list[Story]:
    repo.files[".github/pr-steward.yml"] = SETTINGS.encode()
    repo.main.required_by_ruleset = ["lint", "e2e"]
    return [quiet, flaky, failing_twice, never_reporting, conflicting]
