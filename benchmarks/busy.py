"""The cost benchmark's rows for a repository with 15 workflows, a required check and a required review."""

from collections.abc import Iterator

from jobs import Usage, ci_event, job, take_usage
from rig import Rig, rigged

from tests.sandbox.ci import Fails
from tests.sandbox.pulls import Pull
from tests.sandbox.repo import Repo

WORKFLOWS = 15
REAL = Fails("src/list.ts(41,18): error TS2339: Property 'due' does not exist on type 'Widget'.")


def repository(pulls: int, labels: tuple[str, ...] = ()) -> Repo:
    repo = Repo()
    repo.main.required_by_ruleset = ["job 0"]
    for _ in range(pulls):
        pull = repo.open_pull(review_decision="REVIEW_REQUIRED", labels=list(labels))
        for number in range(WORKFLOWS):
            pull.ci({f"job {number}": "success"}, f"Workflow {number}", minutes=0.01)
    return repo


def push(rig: Rig, pull: Pull, *, red: bool = False, **inputs: str) -> None:
    """One event for the push, and one for the end of each workflow. On a red push, the third to end fails."""
    pull.push()
    runs = [pull.ci({f"job {n}": "in_progress"}, f"Workflow {n}", minutes=0) for n in range(WORKFLOWS)]
    job(rig, "pull_request", {"pull_request": {"number": pull.number}}, **inputs)
    for number, run in enumerate(runs):
        run.report({f"job {number}": REAL if red and number == 2 else "success"}, minutes=0.1)
        ci_event(rig, pull, **inputs)


def pushes() -> Iterator[tuple[str, Usage]]:
    for name, labels, inputs in (
        ("a green push, 15 workflows, 16 events", (), {}),
        ("the same with a status comment", ("steward",), {}),
        ("the same with the artifact store", (), {"STEWARD_STATE": "artifact"}),
    ):
        with rigged(repo := repository(1, labels)) as rig:
            repo.open_pull(mergeable="CONFLICTING")  # so that there is some state
            job(rig, **inputs)
            take_usage(rig)
            push(rig, repo.pulls[1], red=False, **inputs)
            yield name, take_usage(rig)


def hour() -> Iterator[tuple[str, Usage]]:
    with rigged(repo := repository(300)) as rig:
        for _ in range(2):
            job(rig)
        take_usage(rig)
        for number in range(1, 31):
            push(rig, repo.pulls[number], red=number % 5 == 0)
        job(rig)
        yield "an hour: 300 pull requests, 30 pushes, one in five red, and a sweep", take_usage(rig)
