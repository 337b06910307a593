"""Reruns, cancels and starts workflow runs, and re-requests other apps' checks."""

import re
from urllib.parse import quote

from pr_steward.domain.effects import Cancel, Rerequest, Rerun
from pr_steward.domain.errors import Forbidden, Impossible, LostRace, Refused
from pr_steward.github.client import Client

_ALREADY_RUNNING = re.compile(r"already running|is running|in progress|current attempt|not complete", re.IGNORECASE)
_NEVER = re.compile(r"cannot be (retried|re-?run)|over a month|too old|maximum", re.IGNORECASE)


def rerun(client: Client, effect: Rerun) -> None:
    one_job = f"/actions/jobs/{effect.job_id}/rerun"
    all_failed = f"/actions/runs/{effect.run_id}/rerun-failed-jobs"
    url = one_job if effect.job_id else all_failed
    try:
        client.write("POST", url, "rerun the failed jobs", "actions: write")
    except Refused as refusal:
        # GitHub answers 403 for these too, though they have nothing to do with permissions.
        if _ALREADY_RUNNING.search(refusal.reason):
            raise LostRace(refusal.reason) from refusal
        if _NEVER.search(refusal.reason):
            raise Impossible(refusal.reason) from refusal
        raise


def cancel(client: Client, effect: Cancel) -> None:
    try:
        client.write("POST", f"/actions/runs/{effect.run_id}/cancel", "cancel the run", "actions: write")
    except Refused as refusal:
        if refusal.status == 409:  # it has ended in the meantime
            raise LostRace(refusal.reason) from refusal
        raise


def dispatch(client: Client, workflow: str, branch: str, inputs: dict[str, str]) -> None:
    """Start a workflow. This is one of the few things with which the workflow's own token starts a run."""
    url = f"/actions/workflows/{quote(workflow.rpartition('/')[2], safe='')}/dispatches"
    body = {"ref": branch, "inputs": inputs} if inputs else {"ref": branch}
    client.write("POST", url, "hand the wait on to a new run", "actions: write", body)


def rerequest(client: Client, effect: Rerequest) -> None:
    try:
        client.write("POST", f"/check-runs/{effect.check_id}/rerequest", "re-request the check", "checks: write")
    except Refused as refusal:
        if effect.own_check and isinstance(refusal, Forbidden):
            raise
        raise Impossible("only the app that owns a check may re-request it") from refusal
