"""Saves the logs of the failed jobs for the agent, redacted and outside its checkout."""

import logging
from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path

from pr_steward.ci.logs.reading.lines import without_stamps
from pr_steward.domain.errors import NoAnswer, Refused
from pr_steward.domain.fixes import FailedJob
from pr_steward.github.actions.job_logs import streamed
from pr_steward.github.client import Client
from pr_steward.text.redact import redact

log = logging.getLogger(__name__)

MAX_LOGS = 20
MAX_BYTES = 5_000_000


def save_logs(client: Client, jobs: Sequence[FailedJob], folder: Path, secrets: Sequence[str]) -> dict[int, str]:
    """Return the file of each log that could be read, by the job's id."""
    files = {}
    for job in [job for job in jobs if job.item and job.id][:MAX_LOGS]:
        try:
            with streamed(client, job.id) as chunks:
                text = _end_of(chunks).decode(errors="replace")
        except (Refused, NoAnswer) as error:
            log.warning("The agent gets no log of %s. %s", job.label, error)
            continue
        (path := folder / f"{job.id}.log").write_text(redact(without_stamps(text), secrets), encoding="utf-8")
        files[job.id] = str(path)
    return files


def _end_of(chunks: Iterable[bytes]) -> bytes:
    """Return at most the last `MAX_BYTES`, from the start of a line, so that no secret is cut in two."""
    kept, size, is_cut = deque[bytes](), 0, False
    for chunk in chunks:
        kept.append(chunk)
        size += len(chunk)
        while size > MAX_BYTES and len(kept) > 1:
            size, is_cut = size - len(kept.popleft()), True
    return b"".join(kept).partition(b"\n")[2] if is_cut else b"".join(kept)
