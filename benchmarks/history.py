"""The cost benchmark's rows for the history of flakes, and for outages."""

import json
from collections.abc import Iterator

from jobs import Usage, ci_event, command, job, take_usage
from rig import STEWARD, Cost, rigged

from tests.sandbox.ci import Fails
from tests.sandbox.pulls import Branch
from tests.sandbox.repo import Repo

DOWN = Fails("npm error 503 Service Unavailable - GET https://registry.npmjs.org/left-pad")


def failing(*numbers: int) -> Fails:
    return Fails(*(f"FAILED tests/test_{n % 50}.py::test_{n} - assert {n} == 0" for n in numbers))


def flake(branch: Branch, result: Fails) -> None:
    run = branch.ci({"unit": result}, minutes=1)
    run.rerun_failed("maintainer")
    run.report({"unit": "success"}, minutes=1)


def outage() -> Iterator[tuple[str, Usage]]:
    with rigged(repo := Repo()) as rig:
        repo.main.required_by_ruleset = ["unit"]
        for number in range(80):
            if number == 20:  # the base is not the first to fail
                repo.main.ci({"unit": DOWN}, event="push", minutes=0)
            (pull := repo.open_pull()).ci({"unit": DOWN}, minutes=0.35)
            ci_event(rig, pull)
            if pull.head.suites[0].status != "completed":
                pull.head.suites[0].report({"unit": DOWN})
        yield "80 pull requests and the base fail in an outage of 30 minutes", take_usage(rig)
        repo.main.push()
        repo.main.ci({"unit": "success"}, event="push")
        for _ in range(2):
            job(rig)
        yield "the two sweeps after it", take_usage(rig)


def known_flake() -> Iterator[tuple[str, Usage]]:
    with rigged(repo := Repo()) as rig:
        repo.main.required_by_ruleset = ["unit"]
        flake(repo.main, failing(1))
        job(rig)
        take_usage(rig)
        (pull := repo.open_pull()).ci({"unit": failing(1)})
        ci_event(rig, pull)
        yield "a known flake, triaged, rerun and recorded", take_usage(rig)


def report() -> Iterator[tuple[str, Usage]]:
    with rigged(repo := Repo()) as rig:
        for number in range(2000):
            if number % 33 == 32:
                flake(repo.open_pull(), failing(number % 7))
            else:
                repo.main.ci({"unit": "success"}, event="push", minutes=15)
        for name in ("the first `flakes` over 2,000 runs, 60 of them rerun", "the second"):
            command(rig, ["flakes"], rig.environ("octocat"))
            yield name, take_usage(rig)


def known_tests() -> Iterator[tuple[str, Cost]]:
    for count in (1000, 10_000):
        with rigged(repo := Repo()) as rig:
            for first in range(0, count, 1000):
                flake(repo.main, failing(*range(first, first + 1000)))
            job(rig)
            (pull := repo.open_pull()).ci({"unit": failing(count - 1)})
            environ = rig.event("pull_request", json.dumps({"pull_request": {"number": pull.number}}))
            yield f"a round on one of {count:,} known flaky tests", rig.measure([*STEWARD, "run", "--dry-run"], environ)
            yield f"`flakes` with {count:,}", rig.measure([*STEWARD, "flakes", "--json"], rig.environ("octocat"))
