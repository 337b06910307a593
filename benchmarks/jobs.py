"""Jobs of the Action, run in this process on the sandbox's clock, for work that takes many of them."""

import io
import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from rig import Rig

from pr_steward.commands import cli
from pr_steward.commands.support.process import Process
from pr_steward.github.client import Timer
from tests.sandbox.pulls import Pull


class Usage(NamedTuple):
    """`requests` are all of them, with downloads from storage. `rest` are those that use the REST quota."""

    requests: int
    rest: int
    points: int
    edits: int
    reruns: int


Sleep = Callable[[float], None]


def job(
    rig: Rig, event: str = "schedule", payload: dict[str, Any] | None = None, sleep: Sleep | None = None, **inputs: str
) -> None:
    """Run the Action's step, and then its upload steps."""
    repo, run = rig.gateway.repo, rig.gateway.repo.artifacts.run(event)
    with tempfile.TemporaryDirectory() as folder:
        (outputs := Path(folder, "outputs")).touch()
        runner = {"GITHUB_OUTPUT": str(outputs), "GITHUB_RUN_ID": str(run.id), "RUNNER_TEMP": folder}
        environ = rig.event(event, json.dumps(payload or {})) | runner | {"STEWARD_HANDOFF_ON": "none"} | inputs
        command(rig, ["run"], environ, sleep)
        given = dict(line.split("=", 1) for line in outputs.read_text("utf-8").splitlines())
        for kind in (kind for kind in ("state", "artifact") if f"{kind}-path" in given):
            file = Path(given[f"{kind}-path"])
            repo.artifacts.upload(given[f"{kind}-name"], {file.name: file.read_bytes()}, run)


def command(rig: Rig, words: list[str], environ: dict[str, str], sleep: Sleep | None = None) -> None:
    clock, output = rig.gateway.repo.clock, io.StringIO()
    if cli.main(words, Process(environ, output, output, Timer(sleep or clock.sleep, clock.elapsed))):
        raise SystemExit(output.getvalue())


def ci_event(rig: Rig, pull: Pull, **inputs: str) -> None:
    job(rig, "workflow_run", {"workflow_run": {"pull_requests": [{"number": pull.number}]}}, **inputs)


def take_usage(rig: Rig) -> Usage:
    """Return what was used since the last call."""
    gateway = rig.gateway
    usage = Usage(
        requests=len(gateway.requests),
        rest=gateway.quota.used["core"],
        points=gateway.quota.used["graphql"],
        edits=sum(request.method == "PATCH" for request in gateway.requests),
        reruns=sum(effect.startswith("rerun") for effect in gateway.repo.effects),
    )
    for record in (gateway.requests, gateway.served, gateway.quota.used, gateway.repo.effects):
        record.clear()
    return usage
