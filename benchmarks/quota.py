"""An hour under the workflow token's quota, with the starter workflow: 15 workflows and two outside statuses a push.

uv run benchmarks/quota.py [PUSHES ...]

One push in ten meets a network fault, whose rerun passes four minutes later and raises no event. Another one in ten has
a real failure. One sweep runs in the hour.
"""

import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from busy import REAL, WORKFLOWS, repository
from jobs import job
from rig import ROOT, Rig, rigged
from timeline import Timeline

from tests.sandbox.ci import Fails, WorkflowRun
from tests.sandbox.pulls import Pull

OWN_PATH = ".github/workflows/pr-steward.yml"
FLAKE = Fails("npm error code ECONNRESET")
SECONDS_BETWEEN_RESULTS = 20
SECONDS_OF_A_RERUN = 240


class Hour:
    def __init__(self, rig: Rig) -> None:
        self.rig, self.repo = rig, rig.gateway.repo
        self.timeline = Timeline(self.repo.clock)
        self.counts: Counter[str] = Counter()
        self.most_used: Counter[str] = Counter()
        self._groups: dict[str, Callable[[], None] | None] = {}

    def push(self, pull: Pull, third_result: str) -> None:
        pull.push()
        runs = [pull.ci({f"job {n}": "in_progress"}, f"Workflow {n}", minutes=0) for n in range(WORKFLOWS)]
        self.raise_event("pull_request", {"pull_request": {"number": pull.number}})
        for number, run in enumerate(runs):
            self.timeline.sleep(SECONDS_BETWEEN_RESULTS)
            run.report({f"job {number}": third_result if number == 2 else "success"})
            ended = {"conclusion": run.conclusion, "pull_requests": [{"number": pull.number}]}
            self.raise_event("workflow_run", {"workflow_run": ended}, group=run.sha)
            if number == 2 and third_result is FLAKE:
                self.timeline.start(partial(self._serve_a_rerun, pull, run))
        for context in ("coverage", "preview"):
            self.timeline.sleep(SECONDS_BETWEEN_RESULTS)
            pull.set_status(context, "success")
            branches = [{"name": pull.name, "commit": {"sha": pull.head.sha}}]
            self.raise_event("status", {"sha": pull.head.sha, "state": "success", "branches": branches}, pull.head.sha)

    def raise_event(self, event: str, payload: dict[str, Any], group: str = "") -> None:
        """A concurrency group runs one job, and keeps only the newest of those that wait."""
        work = partial(self._job, event, payload, group)
        if group in self._groups:
            self._groups[group] = work
            return
        if group:
            self._groups[group] = None
        self.timeline.start(work)

    def _job(self, event: str, payload: dict[str, Any], group: str) -> None:
        workflow = f"{self.repo.full_name}/{OWN_PATH}@refs/heads/main"
        self.counts["runs"] += 1
        try:
            job(self.rig, event, payload, self.timeline.sleep, GITHUB_WORKFLOW_REF=workflow)
        except SystemExit:
            self.counts["failed runs"] += 1
        self.most_used |= self.rig.gateway.quota.used
        while self.repo.dispatches:
            self.raise_event("workflow_dispatch", {"inputs": self.repo.dispatches.pop()})
        if waiting := self._groups.pop(group, None):
            self._groups[group] = None
            self.timeline.start(waiting)

    def _serve_a_rerun(self, pull: Pull, run: WorkflowRun) -> None:
        self.counts["flakes"] += 1
        self.timeline.sleep(SECONDS_OF_A_RERUN)
        if run.attempt > 1:
            self.counts["rerun"] += 1
            was_waiting = _is_waiting(pull)
            run.report({"job 2": "success"})
            self.timeline.sleep(120)
            self.counts["followed"] += was_waiting and not _is_waiting(pull)


def _is_waiting(pull: Pull) -> bool:
    return any("Rerunning it" in comment.body for comment in pull.comments)


def play(pushes: int) -> Hour:
    repo = repository(pushes)
    repo.files[OWN_PATH] = (ROOT / "templates/workflows/pr-steward.yml").read_bytes()
    with rigged(repo) as rig:
        job(rig)
        rig.gateway.quota.limit = 1000
        hour = Hour(rig)
        for index, pull in enumerate(repo.pulls.values()):
            result = {0: FLAKE, 5: REAL}.get(index % 10, "success")
            hour.timeline.start(partial(hour.push, pull, result), after=index * 3600 / pushes)
        hour.timeline.start(partial(hour.raise_event, "schedule", {}), after=23 * 60)
        hour.timeline.play()
    return hour


def main() -> None:
    print("| pushes | runs | failed runs | flakes | rerun | result told in 2 minutes | REST requests | points |")
    print("|---" * 8 + "|")
    for pushes in map(int, sys.argv[1:] or ("60", "600")):
        hour = play(pushes)
        counts = (hour.counts[name] for name in ("runs", "failed runs", "flakes", "rerun", "followed"))
        row = (pushes, *counts, hour.most_used["core"], hour.most_used["graphql"])
        print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
