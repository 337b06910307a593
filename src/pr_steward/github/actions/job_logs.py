"""Reads why a job failed, from its log, annotations and steps."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from pr_steward.ci.needs import Annotations
from pr_steward.domain.checks import CheckState, JobStep
from pr_steward.domain.errors import NotFound, Refused
from pr_steward.domain.findings import NO_LOG, TIME_LIMIT, TIMED_OUT, FailedTests, Finding
from pr_steward.github import parse
from pr_steward.github.actions.downloads import signed_download
from pr_steward.github.client import Client
from pr_steward.settings.signatures import Signature
from pr_steward.text.redact import redact

MAX_SECONDS = 120
_STEP_ENDED = "Process completed with exit code"


def read_job(
    client: Client,
    job_id: int,
    signatures: Sequence[Signature],
    *,
    is_judged: bool = False,
    steps: tuple[JobStep, ...] | None = None,
) -> Finding:
    """Classify a job's failure from its log, or else from its annotations.

    A lost runner leaves no log, or one that just stops, and only an annotation says so. So a job that `is_judged`
    needs them, unless its log shows the step's end. Otherwise a token may lack the permission, as a fine-grained does.
    """
    # Imported here, since the log reader's patterns take long to compile.
    from pr_steward.ci.logs.classify import classify_job, classify_notes

    def its_steps() -> tuple[JobStep, ...]:
        return _steps(client, job_id) if steps is None else steps

    step = ""
    try:
        with streamed(client, job_id) as chunks:
            finding = classify_job(chunks, its_steps, signatures, client.secrets)
    except NotFound:
        finding = Finding(kind=NO_LOG)
        step = next((each.name for each in its_steps() if each.state is CheckState.FAILED), "")
    if finding.category != "unknown" or (not is_judged and _STEP_ENDED in finding.excerpt):
        return finding
    try:
        notes = annotations(client, Annotations(job_id))
    except Refused as refusal:
        if is_judged and _STEP_ENDED not in finding.excerpt and not isinstance(refusal, NotFound):
            raise
        notes = ()
    noted = classify_notes(notes, step, signatures, client.secrets)
    kept: dict[str, Any] = {
        "tests": finding.tests or FailedTests(),
        "side_effect": finding.side_effect,
        "had_secrets": finding.had_secrets,
    }
    if noted.category != "unknown":
        return replace(noted, **kept)
    if timed_out := next((note for note in notes if TIME_LIMIT in note), None):
        cause = redact(timed_out, client.secrets)[:300]
        return Finding(cause=cause, fingerprint=TIMED_OUT, excerpt=finding.excerpt, **kept)
    return replace(noted, **kept) if noted.cause and not finding.cause else finding


@contextmanager
def streamed(client: Client, job_id: int) -> Iterator[Iterator[bytes]]:
    """Yield the log as a stream of chunks. Raise `NotFound` if it has expired or was never uploaded."""
    reply = client.get(f"/actions/jobs/{job_id}/logs", "read the job's log", "actions: read")
    if "location" not in reply.headers:
        yield iter([reply.text.encode()])
        return
    with signed_download(client, reply.headers["location"], "the job's log", MAX_SECONDS) as chunks:
        yield chunks


def annotations(client: Client, need: Annotations) -> tuple[str, ...]:
    url = f"/check-runs/{need.job_id}/annotations"
    notes = client.get(url, "read the job's annotations", "checks: read", per_page=50).body
    return tuple(note["message"] or "" for note in notes if note["annotation_level"] == need.level)


def _steps(client: Client, job_id: int) -> tuple[JobStep, ...]:
    return parse.steps(client.get(f"/actions/jobs/{job_id}", "read the job", "actions: read").body)
