"""The demo's scripted pull requests. Each story changes the repository, then yields what just happened."""

from collections.abc import Callable, Iterator

from tests.sandbox.ci import Fails
from tests.sandbox.pulls import Pull
from tests.sandbox.repo import Repo

SETTINGS = """\
flaky-checks: [e2e*]
fix: reviews
open-issues: broken-branch
rules:
  - on: missing
    match: ci/prow/*
    act: comment(/test all)
"""

_ONE_FAILED = "1 failed, 211 passed in 41.20s"
_SLOW_UPLOAD = "FAILED tests/test_upload.py::test_resume - TimeoutError: the upload did not finish"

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
    run.report({"e2e": Fails("FAILED tests/test_search.py::test_ranking - assert 2 == 1", _ONE_FAILED)}, minutes=7)
    yield pull, "The rerun fails too."


def _flake_on_main(repo: Repo) -> None:
    repo.main.push()
    earlier = repo.main.ci({"unit (3.12)": Fails(_SLOW_UPLOAD, _ONE_FAILED)}, "Tests", "push")
    earlier.rerun_failed("maintainer")
    earlier.report({"unit (3.12)": "success"}, minutes=6)


def on_main(repo: Repo) -> Iterator[str]:
    repo.main.push()
    run = repo.main.ci({"api": Fails("curl: (56) Recv failure: Connection reset by peer")}, "Integration", "push")
    yield "A download fails."
    run.report({"api": "success"}, minutes=6)
    for title in ("Round prices", "Rename the cart"):
        repo.land(repo.open_pull(title))
    failure = Fails("FAILED tests/test_cart.py::test_total - assert 9 == 10", _ONE_FAILED)
    repo.main.ci({"api": failure}, "Integration", "push")
    yield "Two pull requests are merged, and a test fails."
    repo.land(repo.open_pull("Fix the total"))
    repo.main.ci({"api": "success"}, "Integration", "push")
    yield "The fix is merged."


def known_flake(repo: Repo) -> Iterator[tuple[Pull, str]]:
    _flake_on_main(repo)
    pull = repo.open_pull("Sort widgets by name")
    pull.ci({"lint": "success", "e2e": "success"}, minutes=0)
    run = pull.ci({"unit (3.13)": Fails(_SLOW_UPLOAD, _ONE_FAILED)}, "Tests")
    yield pull, "A test fails. It failed the same way on main this morning, and passed on a rerun."
    run.report({"unit (3.13)": "success"}, minutes=6)
    yield pull, "The rerun passes."


def sorted_tests(repo: Repo) -> Iterator[tuple[Pull, str]]:
    """One job fails three tests: one that is flaky, one that is broken on main, and one that the change broke."""
    broken = "FAILED tests/test_tax.py::test_rates - KeyError: 'NL'"
    new = "FAILED tests/test_cart.py::test_total - assert 19.99 == 20.0"
    repo.main.required_by_ruleset = ["unit (3.13)"]
    _flake_on_main(repo)
    repo.main.push()
    repo.main.ci({"unit (3.13)": Fails(broken, _ONE_FAILED)}, "Tests", "push")
    pull = repo.open_pull("Round the cart's total", files=["src/cart.py"])
    pull.ci({"unit (3.13)": Fails(new, broken, _SLOW_UPLOAD, "3 failed, 209 passed in 43.05s")}, "Tests")
    yield pull, "Three tests fail in one job. Only one of them is this change's."
    repo.main.push()
    repo.main.ci({"unit (3.13)": "success"}, "Tests", "push")
    repo.main.required_by_ruleset = []


def conflicting(repo: Repo) -> Iterator[tuple[Pull, str]]:
    pull = repo.open_pull("Rename Widget to Part", mergeable="CONFLICTING")
    repo.clock.advance(minutes=15)
    yield pull, "The branch conflicts, so the required checks never start."


def infrastructure(repo: Repo) -> Iterator[tuple[Pull, str]]:
    pull = repo.open_pull("Add a dark theme")
    run = pull.ci({"lint": Fails("npm error code ECONNRESET", "npm error network aborted"), "e2e": "success"})
    yield pull, "A job fails. Its log shows a dropped connection."
    run.report({"lint": "success"}, minutes=3)
    yield pull, "The rerun passes."


def real_failure(repo: Repo) -> Iterator[tuple[Pull, str]]:
    pull = repo.open_pull("Show due dates")
    error = "src/list.ts(41,18): error TS2339: Property 'due' does not exist on type 'Widget'."
    pull.ci({"lint": Fails(error), "e2e": "success"})
    yield pull, "The change has a type error. No rerun would help."


def broken_base(repo: Repo) -> Iterator[tuple[Pull, str]]:
    broken = Fails("src/cart.py:12:1: F821 Undefined name `tax_rate`")
    repo.main.push()
    repo.main.ci({"lint": broken}, event="push")
    pull = repo.open_pull("Update the changelog")
    pull.ci({"lint": broken, "e2e": "success"})
    yield pull, "A job fails, and fails the same way on main."
    repo.main.push()
    repo.main.ci({"lint": "success"}, event="push")
    yield pull, "Someone mends main."


def never_reporting(repo: Repo) -> Iterator[tuple[Pull, str]]:
    release = repo.add_branch("release-2", required_by_protection=["ci/prow/unit"])
    pull = repo.open_pull("Backport the cache fix", base=release)
    pull.ci({"lint": "success"}, minutes=12)
    yield pull, "A required check of the outside CI never starts. Rule 1 nudges it."
    pull.set_status("ci/prow/unit", "success")
    yield pull, "The outside CI obeys, and passes."


def reviewed(repo: Repo) -> Iterator[tuple[Pull, str]]:
    pull = repo.open_pull("Compute a widget's area", labels=["steward"])
    code = b"def area(w, h):\n    total = w * h\n    return totl\n"
    pull.head.message = "Add a test for the area"
    files = {"src/widget.py": code, ".github/workflows/ci.yml": b"name: CI\non: pull_request\n"}
    repo.commit(pull, files, "Compute the area")
    pull.ci({"lint": "success", "e2e": "success"})
    pull.review_comment("maintainer", "A typo:\n```suggestion\n    return total\n```")
    trigger = "Run it on pushes too:\n```suggestion\non: [push, pull_request]\n```"
    thread = pull.review_comment("maintainer", trigger, path=".github/workflows/ci.yml", line=2)
    yield pull, "A maintainer suggests two changes. One is to a workflow, which no fix may touch."
    thread.resolved = True
    pull.ci({"lint": "success", "e2e": "success"})
    yield pull, "The maintainer resolves that thread, and CI passes on the fix."


def to_the_end(repo: Repo) -> Iterator[tuple[Pull, str]]:
    repo.open_issue(90)
    pull = repo.open_pull("Export to CSV", body="Closes #90", labels=["steward"], review_decision="REVIEW_REQUIRED")
    pull.head.message = "Add an export button"
    pull.ci({"lint": "success", "e2e": "success"})
    yield pull, "The author adds the label steward, to be told how it goes."
    repo.clock.advance(minutes=2)
    pull.review("maintainer")
    pull.review_decision = "APPROVED"
    yield pull, "A maintainer approves."
    repo.clock.advance(minutes=2)
    repo.merge(pull)
    yield pull, "It is merged."


FIRST: list[Story] = [infrastructure, sorted_tests, to_the_end]
OTHERS: list[Story] = [
    quiet,
    flaky,
    failing_twice,
    known_flake,
    real_failure,
    broken_base,
    never_reporting,
    conflicting,
    reviewed,
]


def configure(repo: Repo) -> None:
    """Give the repository the settings and the required checks that `OTHERS` need."""
    repo.files[".github/pr-steward.yml"] = SETTINGS.encode()
    repo.main.required_by_ruleset = ["lint", "e2e"]
