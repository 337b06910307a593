"""A job of the Action, in process: the command, and then the upload step of action.yml."""

import json
import tempfile
from pathlib import Path


def outputs_in(path):
    lines = Path(path).read_text(encoding="utf-8").splitlines() if Path(path).exists() else []
    return dict(line.split("=", 1) for line in lines)


def upload_from(stage, output_file, run=None, kind="artifact", **facts):
    """Stores the artifact of this kind that this GITHUB_OUTPUT names, if it names one."""
    outputs = outputs_in(output_file)
    if not (outputs.get(f"{kind}-name") and outputs.get(f"{kind}-path")):
        return None
    file = Path(outputs[f"{kind}-path"])
    return stage.artifacts.upload(outputs[f"{kind}-name"], {file.name: file.read_bytes()}, run, **facts)


def job(stage, event="schedule", payload=None, *flags, run=None, from_fork=False, **environ):
    """Inputs are given as STEWARD_* variables. Jobs that are given the same `run` share its artifacts.

    The result also has `outputs`, `summary`, `run`, and `artifact` and `state`: what was uploaded, or None.
    """
    run, temp = run or stage.artifacts.run(event), Path(tempfile.mkdtemp(dir=stage.folder))
    (temp / "event.json").write_text(
        json.dumps({"repository": {"id": stage.id, "full_name": stage.full_name}} | (payload or {}))
    )
    (summary := temp / "summary").touch()
    runner = {
        "GITHUB_EVENT_NAME": event,
        "GITHUB_EVENT_PATH": str(temp / "event.json"),
        "GITHUB_OUTPUT": str(temp / "output"),
        "GITHUB_RUN_ID": str(run.id),
        "GITHUB_STEP_SUMMARY": str(summary),
        "GITHUB_WORKFLOW_REF": f"{stage.full_name}/{run.path}@refs/heads/main",
        "RUNNER_TEMP": str(temp),
    }
    try:
        result = stage.cli("run", "--json", *flags, **runner | environ)
    finally:
        state = upload_from(stage, temp / "output", run, "state", from_fork=from_fork)
    result.state = state
    result.outputs, result.summary, result.run = outputs_in(temp / "output"), summary.read_text(encoding="utf-8"), run
    result.artifact = upload_from(stage, temp / "output", run, from_fork=from_fork)
    return result
