"""Gives a run's output to the log reader."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from pr_steward.ci.logs.classify import classify
from pr_steward.ci.logs.reading.blocks import blocks
from pr_steward.ci.logs.reading.lines import cleaned, plain_text
from pr_steward.domain.findings import Finding
from pr_steward.retry.running import CommandRun, step_heading
from pr_steward.settings.signatures import Signature

# The reader takes one time off each line. Without the runner's, it would take a test's own, and find another error.
_STAMP = b"\n2000-01-01T00:00:00.0000000Z "


def finding_in(run: CommandRun, script: str, signatures: Sequence[Signature], secrets: Sequence[str]) -> Finding:
    """Read the output as the job's log will show it, so that a failure gets the same id and fingerprint."""
    heading = step_heading(script, "##[{}]").encode(errors="replace")
    ending = f"\n##[error]Process completed with exit code {run.exit_code}.\n".encode()
    return classify(chain([heading], _logged(run), [ending]), signatures, secrets)


def found_in(run: CommandRun, pattern: str) -> Iterator[str]:
    """Yield the matches in the output, which is searched without its colours and indentation."""
    for block in _logged(run):
        yield from re.findall(pattern, plain_text(cleaned(block)).decode(), re.MULTILINE)


def skipped_instead(earlier: CommandRun, later: CommandRun) -> bool:
    """Whether the runner's counts show that the later run skipped more tests, and passed no more."""

    def rise(result: str) -> int:
        before, after = (sum(map(int, found_in(run, rf"\b(\d{{1,9}}) {result}\b"))) for run in (earlier, later))
        return after - before

    return rise("skipped") > 0 >= rise("passed")


def _logged(run: CommandRun) -> Iterator[bytes]:
    with run.output.open("rb") as file:
        for block in blocks(iter(partial(file.read, 1 << 20), b"")):
            yield block.replace(b"\n", _STAMP)
